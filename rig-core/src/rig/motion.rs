section! {
    /// What moves the body on top of its clip.
    Motion {
        gaze: Gaze = Gaze::default(),
        texture: MotionTexture = MotionTexture::default(),
    }
}

section! {
    /// How a look is shared over the body. It acts only while there is a look target.
    Gaze {
        /// About how long the head takes to arrive. 0 is at once.
        ease_seconds: f32 = 0.4,
        spine: GazePart = GazePart::new(0.10, 20.0, 10.0),
        /// The chest and the upper chest together.
        chest: GazePart = GazePart::new(0.19, 30.0, 15.0),
        neck: GazePart = GazePart::new(0.22, 30.0, 25.0),
        head: GazePart = GazePart::new(0.34, 50.0, 35.0),
        /// Whatever their share, the eyes finish the look as far as their limits let them.
        eyes: GazePart = GazePart::new(0.15, 25.0, 18.0),
    }
}

section! {
    GazePart {
        /// Its part of the turn, relative to the other shares.
        share: f32 = 0.2,
        /// The most that it turns to either side, in degrees.
        max_yaw: f32 = 30.0,
        /// The most that it turns up or down, in degrees.
        max_pitch: f32 = 20.0,
    }
}

impl GazePart {
    pub fn new(share: f32, max_yaw: f32, max_pitch: f32) -> Self {
        Self { share, max_yaw, max_pitch, ..Self::default() }
    }
}

impl Gaze {
    pub const PARTS: [&str; 5] = ["spine", "chest", "neck", "head", "eyes"];

    /// In the order of [`Self::PARTS`].
    pub fn parts(&self) -> [&GazePart; 5] {
        [&self.spine, &self.chest, &self.neck, &self.head, &self.eyes]
    }

    pub fn parts_mut(&mut self) -> [&mut GazePart; 5] {
        [&mut self.spine, &mut self.chest, &mut self.neck, &mut self.head, &mut self.eyes]
    }
}

section! {
    /// Small motion that keeps a still body alive.
    MotionTexture {
        /// Switches breath and sway on.
        enabled: bool = false,
        /// How far the chest tips with each breath, in degrees.
        breath_degrees: f32 = 1.2,
        breaths_per_minute: f32 = 14.0,
        /// How far the spine wanders, in degrees.
        sway_degrees: f32 = 1.0,
        /// Picks one of many different sways.
        seed: u32 = 1,
    }
}
