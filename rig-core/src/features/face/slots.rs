//! Each expression has a slot: the visemes, then the blinks and the looks, then the rig's emotions.

/// Oculus's fifteen, with VRM's spelling of the vowels.
pub const VISEMES: [&str; 15] =
    ["sil", "pp", "ff", "th", "dd", "kk", "ch", "ss", "nn", "rr", "aa", "ee", "ih", "oh", "ou"];
pub const WINKS: [&str; 2] = ["blinkLeft", "blinkRight"];
pub const EYES: [&str; 7] = ["blink", WINKS[0], WINKS[1], "lookLeft", "lookRight", "lookUp", "lookDown"];

pub const SILENCE: usize = 0;
pub const BLINK: usize = VISEMES.len();
pub const LEFT_WINK: usize = BLINK + 1;
pub const RIGHT_WINK: usize = BLINK + 2;
pub const FIRST_LOOK: usize = BLINK + 3;
pub const FIRST_EMOTION: usize = BLINK + EYES.len();

/// A weight for each viseme.
pub type Mouth = [f32; VISEMES.len()];

/// Who asks for a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Driver {
    Clip,
    Game,
    Emotion,
    Speech,
    Blink,
    Gaze,
}

impl Driver {
    pub const ALL: [Self; 6] = [Self::Clip, Self::Game, Self::Emotion, Self::Speech, Self::Blink, Self::Gaze];

    pub fn of_slot(slot: usize) -> Self {
        match slot {
            ..BLINK => Self::Speech,
            BLINK..FIRST_LOOK => Self::Blink,
            FIRST_LOOK..FIRST_EMOTION => Self::Gaze,
            _ => Self::Emotion,
        }
    }
}

/// The slot of a viseme, in any case.
pub fn viseme_slot(name: &str) -> Option<usize> {
    VISEMES.iter().position(|viseme| viseme.eq_ignore_ascii_case(name))
}

/// The vowels that can stand in for a viseme, best first, and how much of each. Closed lips need no stand-in.
pub fn stand_ins(viseme: &str) -> &'static [(&'static str, f32)] {
    match viseme {
        "ff" => &[("ih", 0.25), ("aa", 0.08)],
        "th" | "dd" | "nn" => &[("ih", 0.6), ("aa", 0.2)],
        "kk" => &[("ee", 0.6), ("aa", 0.3)],
        "ss" => &[("ih", 0.5), ("aa", 0.12)],
        "ch" | "rr" => &[("ou", 0.5), ("aa", 0.2)],
        "ee" => &[("ih", 1.0), ("aa", 0.55)],
        "ih" => &[("ee", 0.7), ("aa", 0.35)],
        "oh" => &[("ou", 1.0), ("aa", 0.75)],
        "ou" => &[("oh", 0.6), ("aa", 0.35)],
        _ => &[],
    }
}
