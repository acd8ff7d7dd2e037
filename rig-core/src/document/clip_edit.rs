//! The clip tools' settings. The studio applies them, so a game gets finished clips.

section! {
    /// What is done to a clip, in the order of these keys. Its file is left alone.
    ClipEdit {
        /// Where the clip starts, in seconds of the take.
        start: f32 = 0.0,
        /// Where it ends, in seconds of the take. Without it, at the take's end.
        end: Option<f32> = None,
        /// Swaps left and right.
        mirror: bool = false,
        travel: ClipTravel = ClipTravel::Keep,
        /// The seconds before the end over which the pose is eased into the first one. 0 leaves the end as it is.
        close_loop: f32 = 0.0,
        /// 2 plays it twice as fast.
        speed: f32 = 1.0,
    }
}

choice! {
    /// What becomes of a clip's way over the floor.
    ClipTravel {
        Keep = "As It Comes",
        /// It is taken out. Sway, height and turns stay.
        InPlace = "In Place",
        /// The root bone makes it, and the hips only sway.
        Root = "On the Root",
    }
}
