//! VRM's range maps: the eyes turn by a part of the angle to the target, up to a limit for each direction.

use glam::Vec2;

use crate::model::Side;

/// Stands in for an input of zero, at which any look at all gives the whole output.
const LEAST_INPUT: f32 = 0.01;

section! {
    /// How far the eyes turn for a look in each direction.
    EyeRanges {
        /// From the head to where the look's angles are measured, in model space at rest. Without it, between the eyes.
        #[serde(skip_serializing_if = "Option::is_none")]
        origin: Option<[f32; 3]> = None,
        /// Towards the nose. Expressions turn both eyes at once, and do not use it.
        inner: EyeRange = EyeRange::default(),
        outer: EyeRange = EyeRange::default(),
        up: EyeRange = EyeRange::default(),
        down: EyeRange = EyeRange::default(),
    }
}

section! {
    /// A straight line from no look and no turn, which levels off at its end.
    EyeRange {
        /// The angle to the target at its end, in degrees.
        input: f32 = 90.0,
        /// The turn there: a bone's degrees, or an expression's weight.
        output: f32 = 10.0,
    }
}

impl EyeRange {
    /// With the sign of the angle, which is in radians.
    fn map(&self, angle: f32) -> f32 {
        let part = (angle.to_degrees() / self.input.max(LEAST_INPUT)).clamp(-1.0, 1.0);
        part * self.output.clamp(0.0, f32::MAX)
    }
}

impl EyeRanges {
    pub fn are_sound(&self) -> bool {
        [&self.inner, &self.outer, &self.up, &self.down].iter().all(|range| range.input >= 0.0 && range.output >= 0.0)
    }

    /// Both `look` and the result are to the left and up, in radians.
    pub fn turn_of_bone(&self, look: Vec2, eye: Side) -> Vec2 {
        let is_outward = (look.x > 0.0) == (eye == Side::Left);
        let aside = if is_outward { &self.outer } else { &self.inner };
        Vec2::new(aside.map(look.x), self.pitch(look)).map(f32::to_radians)
    }

    /// Of `lookLeft` and `lookUp`, or below 0 of `lookRight` and `lookDown`.
    pub fn weights(&self, look: Vec2) -> Vec2 {
        Vec2::new(self.outer.map(look.x), self.pitch(look)).clamp(Vec2::NEG_ONE, Vec2::ONE)
    }

    fn pitch(&self, look: Vec2) -> f32 {
        if look.y > 0.0 { self.up.map(look.y) } else { self.down.map(look.y) }
    }
}
