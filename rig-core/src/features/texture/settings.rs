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
