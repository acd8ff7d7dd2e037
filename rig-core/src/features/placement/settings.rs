section! {
    /// Places the feet on the ground that a game's rays find.
    Placement {
        /// It moves the legs whose contact is on, but for one that the game gives a floor.
        enabled: bool = false,
        /// The highest step that a foot takes, as a share of the leg. Anything higher is a wall, and lower a cliff.
        step_height: f32 = 0.55,
        /// How short and how long steps get, as a share of the clip's, before the clip plays slower or faster. Stairs
        /// may make them shorter.
        min_stride: f32 = 0.4,
        max_stride: f32 = 1.4,
        /// The most times its own speed that a walking clip is played at.
        max_cadence: f32 = 1.5,
        /// How much of the angle between the clip's way and the character's the hips turn by. The spine turns back.
        hips_turn: f32 = 0.7,
    }
}
