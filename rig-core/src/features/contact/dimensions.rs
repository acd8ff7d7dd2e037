//! The six lengths that outline a foot or a hand.

use super::settings::ContactGroup;

/// The outline of a sole, or something else for each of its dimensions. It iterates in the order of its fields.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dimensions<T = f32> {
    /// From the joint down to the sole.
    pub bottom: T,
    /// From the joint back to the heel.
    pub back: T,
    /// From the joint forward to the ball.
    pub middle: T,
    /// From the ball forward to the tip.
    pub front: T,
    /// From the joint to the edge on the side of the big toe or the thumb.
    pub in_side: T,
    /// From the joint to the other edge.
    pub out_side: T,
}

impl Dimensions<&'static str> {
    /// As the rig file spells them.
    pub const KEYS: Self = Self {
        bottom: "bottom",
        back: "back",
        middle: "middle",
        front: "front",
        in_side: "inSide",
        out_side: "outSide",
    };
}

#[cfg(feature = "setup")]
impl Dimensions {
    /// The outline that holds both.
    pub fn max(self, other: Self) -> Self {
        Self {
            bottom: self.bottom.max(other.bottom),
            back: self.back.max(other.back),
            middle: self.middle.max(other.middle),
            front: self.front.max(other.front),
            in_side: self.in_side.max(other.in_side),
            out_side: self.out_side.max(other.out_side),
        }
    }
}

impl<T> Dimensions<T> {
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Dimensions<U> {
        Dimensions {
            bottom: change(self.bottom),
            back: change(self.back),
            middle: change(self.middle),
            front: change(self.front),
            in_side: change(self.in_side),
            out_side: change(self.out_side),
        }
    }

    /// Each one after its key in the rig file.
    pub fn keyed(self) -> impl Iterator<Item = (&'static str, T)> {
        Dimensions::KEYS.into_iter().zip(self)
    }
}

impl<T> IntoIterator for Dimensions<T> {
    type Item = T;
    type IntoIter = std::array::IntoIter<T, 6>;

    fn into_iter(self) -> Self::IntoIter {
        [self.bottom, self.back, self.middle, self.front, self.in_side, self.out_side].into_iter()
    }
}

impl ContactGroup {
    pub fn dimensions(&self) -> Dimensions {
        let Self { bottom, back, middle, front, in_side, out_side, .. } = *self;
        Dimensions { bottom, back, middle, front, in_side, out_side }
    }

    pub fn dimensions_mut(&mut self) -> Dimensions<&mut f32> {
        let Self { bottom, back, middle, front, in_side, out_side, .. } = self;
        Dimensions { bottom, back, middle, front, in_side, out_side }
    }
}
