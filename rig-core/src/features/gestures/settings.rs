use crate::features::actions::Mask;

/// The most channels of one gesture.
pub const MAX_CHANNELS: usize = 4;

section! {
    /// A motion of some joints in three stages: it begins, repeats, and ends.
    Gesture {
        mask: Mask = Mask::default(),
        /// Adds the change since the gesture's first frame to the motion, and does not replace the motion.
        additive: bool = false,
        /// How long it takes to come in and to go out.
        fade_seconds: f32 = 0.3,
        /// Ways of doing it, which are mixed by their weights.
        channels: Vec<GestureChannel> = Vec::new(),
    }
}

section! {
    GestureChannel {
        clip: String = String::new(),
        /// Seconds into the clip at which stages 1, 2 and 3 start, and at which 3 ends.
        times: [f32; 4] = [0.0; 4],
        /// Until a game sets another.
        weight: f32 = 1.0,
    }
}
