//! Adaptive binary arithmetic coding of whole numbers: the model that both sides keep, and the decoder.
//!
//! A number is the bit length of its magnitude in unary, the bits below its leading 1, and its sign. The length, the
//! first of those bits and the sign have probabilities that are learned within a clip, for each [`Context`]. A general
//! compressor cannot use what neighbouring keys say of a number's size, and its decoder would be several times larger.

/// What a number is for.
#[derive(Clone, Copy, Debug)]
pub enum Field {
    Count,
    Kind,
    Index,
    Interpolation,
    Timeline,
    Time,
    Grid,
    Origin,
    /// The first number of a series, and its last.
    First,
    Last,
    /// Any other. It is the last field, since it has several models.
    Miss,
}

/// Expected sizes up to this have a model each. Larger ones share one, shifted by the size.
const OWN_MODELS: usize = 7;
const MODELS: usize = Field::Miss as usize + OWN_MODELS + 1;
/// The bit length of the largest magnitude.
pub const MAX_LENGTH: u32 = u32::BITS;

#[derive(Clone, Copy, Debug)]
pub struct Context {
    field: Field,
    /// A bit length that grows with the expected magnitude, up to [`MAX_LENGTH`].
    size: usize,
}

impl Context {
    pub(super) fn miss(expected: u32) -> Self {
        Self { field: Field::Miss, size: (u32::BITS - expected.leading_zeros()) as usize }
    }
}

impl From<Field> for Context {
    fn from(field: Field) -> Self {
        Self { field, size: 0 }
    }
}

/// The chance that a bit is 1.
#[derive(Clone, Copy, Debug)]
pub struct Probability {
    /// Out of 65,536.
    of_one: u16,
    /// It moves this fraction of the way to each bit that it sees: far at first, and less as it learns.
    divisor: u16,
}

impl Probability {
    pub const EVEN: Self = Self { of_one: 1 << 15, divisor: 3 };
    const LAST_DIVISOR: u16 = 128;

    fn learn(&mut self, bit: bool) {
        if bit {
            self.of_one += (u16::MAX - self.of_one) / self.divisor;
        } else {
            self.of_one -= self.of_one / self.divisor;
        }
        self.divisor = Self::LAST_DIVISOR.min(self.divisor + 1);
    }
}

#[derive(Clone)]
struct Model {
    /// By the length so far, less the context's size.
    is_longer: [Probability; 2 * MAX_LENGTH as usize + 1],
    /// Likewise by the whole length.
    second_bit: [Probability; 2 * MAX_LENGTH as usize + 1],
    is_negative: Probability,
}

/// All that has been learned so far.
pub struct Models(Vec<Model>);

impl Default for Models {
    fn default() -> Self {
        let even = [Probability::EVEN; _];
        Self(vec![Model { is_longer: even, second_bit: even, is_negative: Probability::EVEN }; MODELS])
    }
}

impl Models {
    fn of(&mut self, context: Context) -> &mut Model {
        &mut self.0[context.field as usize + context.size.min(OWN_MODELS)]
    }

    pub fn is_longer(&mut self, context: Context, length: u32) -> &mut Probability {
        &mut self.of(context).is_longer[(MAX_LENGTH + length) as usize - context.size]
    }

    pub fn second_bit(&mut self, context: Context, length: u32) -> &mut Probability {
        &mut self.of(context).second_bit[(MAX_LENGTH + length) as usize - context.size]
    }

    pub fn is_negative(&mut self, context: Context) -> &mut Probability {
        &mut self.of(context).is_negative
    }
}

/// The codes that the bits so far leave open, in the next four bytes of the stream. Both ends are in it.
pub struct Interval {
    pub low: u32,
    high: u32,
}

impl Interval {
    pub const WHOLE: Self = Self { low: 0, high: u32::MAX };

    /// Codes up to this one stand for a 1.
    fn split(&self, probability: Probability) -> u32 {
        self.low + ((u64::from(self.high - self.low) * u64::from(probability.of_one)) >> u16::BITS) as u32
    }

    /// Keeps the bit's part, and teaches it to the probability.
    pub fn narrow(&mut self, probability: &mut Probability, bit: bool) {
        let split = self.split(*probability);
        if bit {
            self.high = split;
        } else {
            self.low = split + 1;
        }
        probability.learn(bit);
    }

    /// Shifts out the leading byte, if both ends agree on it.
    pub fn settled_byte(&mut self) -> Option<u8> {
        let leading = |code: u32| code.to_be_bytes()[0];
        let byte = Some(leading(self.low)).filter(|&byte| byte == leading(self.high))?;
        self.low <<= u8::BITS;
        self.high = self.high << u8::BITS | u32::from(u8::MAX);
        Some(byte)
    }
}

struct BitDecoder<'a> {
    interval: Interval,
    code: u32,
    bytes: &'a [u8],
}

impl BitDecoder<'_> {
    fn bit(&mut self, probability: &mut Probability) -> Option<bool> {
        let bit = self.code <= self.interval.split(*probability);
        self.interval.narrow(probability, bit);
        while self.interval.settled_byte().is_some() {
            self.code = self.code << u8::BITS | u32::from(*self.bytes.split_off_first()?);
        }
        Some(bit)
    }
}

pub(super) struct Decoder<'a> {
    bits: BitDecoder<'a>,
    models: Models,
}

impl<'a> Decoder<'a> {
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let (first, bytes) = bytes.split_first_chunk()?;
        let bits = BitDecoder { interval: Interval::WHOLE, code: u32::from_be_bytes(*first), bytes };
        Some(Self { bits, models: Models::default() })
    }

    /// `None` past the end of the stream.
    pub fn number(&mut self, context: Context) -> Option<i32> {
        let mut length = 0;
        while length < MAX_LENGTH && self.bits.bit(self.models.is_longer(context, length))? {
            length += 1;
        }
        if length == 0 {
            return Some(0);
        }
        let mut magnitude = 1;
        for place in 1..length {
            let mut even = Probability::EVEN;
            let probability = if place == 1 { self.models.second_bit(context, length) } else { &mut even };
            magnitude = magnitude << 1 | i32::from(self.bits.bit(probability)?);
        }
        Some(if self.bits.bit(self.models.is_negative(context))? { magnitude.wrapping_neg() } else { magnitude })
    }

    pub fn is_at_end(&self) -> bool {
        self.bits.bytes.is_empty()
    }
}
