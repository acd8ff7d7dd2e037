//! A looping GIF. A frame stores only the pixels that have changed, with a palette made from those alone. So what
//! stands still takes no room and does not flicker, and what moves has all the colours.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use image::{Rgba, RgbaImage};

/// Players take a delay under two hundredths of a second for a mistake, and slow it to a tenth.
pub const MAX_FPS: u32 = 50;
/// The last of a palette's 256 places leaves a pixel as it was.
const UNCHANGED: u8 = 255;
/// A pixel is left alone while no channel has moved further than this from what was stored, out of 255.
const TOLERANCE: u8 = 3;
/// How many pixels a palette is trained on. With far fewer, it keeps the greys that it starts from.
const TRAINING_PIXELS: usize = 40_000;

pub struct Gif {
    encoder: Encoder<BufWriter<File>>,
    /// Each pixel as it was when it was last stored. It is transparent before the first frame.
    stored: RgbaImage,
    fps: u32,
    frames: u32,
}

impl Gif {
    pub fn new(path: &Path, [width, height]: [u32; 2], fps: u32) -> io::Result<Self> {
        let file = BufWriter::new(File::create(path)?);
        let mut encoder = Encoder::new(file, width as u16, height as u16, &[]).map_err(to_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(to_io)?;
        Ok(Self { encoder, stored: RgbaImage::new(width, height), fps, frames: 0 })
    }

    pub fn add(&mut self, picture: &RgbaImage) -> io::Result<()> {
        let pairs = picture.pixels().zip(self.stored.pixels());
        let changed: Vec<Rgba<u8>> = pairs.filter(|(new, old)| differs(new, old)).map(|(new, _)| *new).collect();
        let palette = palette_of(&changed);
        let mut indices = Vec::with_capacity(picture.len() / 4);
        for (new, old) in picture.pixels().zip(self.stored.pixels_mut()) {
            if differs(new, old) {
                indices.push(palette.index_of(&new.0) as u8);
                *old = *new;
            } else {
                indices.push(UNCHANGED);
            }
        }
        // Delays are whole hundredths of a second. Rounding the times, and not the delays, keeps the length.
        let hundredths = |frames: u32| (100 * frames + self.fps / 2) / self.fps;
        let frame = Frame {
            width: picture.width() as u16,
            height: picture.height() as u16,
            delay: (hundredths(self.frames + 1) - hundredths(self.frames)) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            palette: Some(palette.color_map_rgb()),
            buffer: indices.into(),
            ..Frame::default()
        };
        self.frames += 1;
        self.encoder.write_frame(&frame).map_err(to_io)
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map_err(to_io)?.flush()
    }
}

fn differs(new: &Rgba<u8>, old: &Rgba<u8>) -> bool {
    new.0.iter().zip(old.0).any(|(new, old)| new.abs_diff(old) > TOLERANCE)
}

/// Trained on an even spread of the pixels, which repeats them if they are few.
fn palette_of(pixels: &[Rgba<u8>]) -> NeuQuant {
    let spread = (0..TRAINING_PIXELS as u64).map(|sample| sample * pixels.len() as u64 / TRAINING_PIXELS as u64);
    let samples: Vec<u8> = spread.filter_map(|index| pixels.get(index as usize)).flat_map(|pixel| pixel.0).collect();
    NeuQuant::new(1, usize::from(UNCHANGED), &samples)
}

fn to_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
