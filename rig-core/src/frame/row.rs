//! What a row of the schedule is, and what its step is given.

use serde::{Deserialize, Serialize};

use super::{Bound, Detail, IkPass, Level, State, Work};
use crate::api::Inputs;
use crate::model::{Posed, Transform};

/// Stages are numbered from 0, as the manual and a game's own stages have them.
pub const STAGE_COUNT: usize = 10;
pub const LAST_STAGE: u8 = STAGE_COUNT as u8 - 1;
pub const GAZE_STAGE: u8 = 1;

/// Its phase, the furthest level of detail at which it runs, and its step.
pub struct Row(pub Phase, pub Detail, pub Step);

/// The most rows of one phase.
pub const MAX_ROWS: usize = 16;

/// A loop over up to [`MAX_ROWS`] items, written out. Over constant rows it becomes direct calls, where a feature that is
/// off costs one test. The compiler finds the loop's body too large to do that by itself.
#[inline(always)]
pub fn unrolled<T>(items: &[T], mut visit: impl FnMut(usize, &T)) {
    macro_rules! visit {
        ($($index:literal)*) => { $(if let Some(item) = items.get($index) { visit($index, item) })* };
    }
    visit!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
}

#[derive(Clone, Copy)]
pub enum Phase {
    /// Moves the model from the game's root. Later phases see the inputs from where it ends up.
    RootMotion,
    /// The pose of the action or of the game.
    Source,
    /// Everything that follows the source pose.
    Advance,
    Stage(u8),
    Ik,
    /// It wins over all IK. From the next phase on, every joint's matrix is current.
    ExactContact,
    /// Bones that follow other bones.
    Constraints,
    /// Bones with inertia.
    Simulation,
    FaceAndLayers,
    /// Records what a game can ask about the pose that shows. Like the first phase, it runs in a skipped frame too.
    Report,
}

impl Phase {
    pub const fn order(self) -> u8 {
        const FIRST_STAGE: u8 = 3;
        const IK: u8 = FIRST_STAGE + STAGE_COUNT as u8;
        match self {
            Self::RootMotion => 0,
            Self::Source => 1,
            Self::Advance => 2,
            Self::Stage(stage) => FIRST_STAGE + stage,
            Self::Ik => IK,
            Self::ExactContact => IK + 1,
            Self::Constraints => IK + 2,
            Self::Simulation => IK + 3,
            Self::FaceAndLayers => IK + 4,
            Self::Report => IK + 5,
        }
    }
}

/// A step's signature says what it may change. Only those that cannot change the state are ever run twice in a frame.
pub enum Step {
    /// Moves the state on by one frame.
    Advance(fn(&Frame, &mut State, &Posed)),
    /// Changes the pose. Under a hold it changes the reference pose too.
    Apply(fn(&Frame, &State, &mut Posed, &mut Work)),
    /// The same, given both poses at once, for a step whose work is mostly the same for the two.
    Overlay(fn(&Frame, &State, BothPoses, &mut Work)),
    /// Changes the pose but not the reference pose, so a hold makes up for it.
    Disturb(fn(&Frame, &State, &mut Posed, &mut Work)),
    /// Edits the goals of limbs, or solves them. Before the hold's stage it runs on the reference pose too.
    Ik(fn(&mut IkPass, &mut Posed)),
    /// Changes the pose once, and may record what it did.
    Resolve(fn(&Frame, &mut State, &mut Posed, &mut Work)),
    /// The game's own code, as the stage of this number.
    Game(u8),
}

/// The pose, and under a hold the reference pose.
pub type BothPoses<'a> = [Option<&'a mut Posed>; 2];

/// What every step of one frame reads.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub bound: &'a Bound,
    pub inputs: &'a Inputs,
    /// The game's pose, in place of the action's.
    pub game_pose: Option<&'a [Transform]>,
    /// The weights of the shapes that go with it. There may be fewer than there are shapes.
    pub game_weights: &'a [f32],
    pub time: FrameTime,
    pub level: Level,
    /// How many seconds ahead of the actions' time their pose is sampled.
    pub ahead: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct FrameTime {
    /// The seconds that pass.
    pub dt: f32,
    /// Those by which eases advance: the same, or infinite to finish them.
    pub ease_dt: f32,
}

/// Which stages show. Only the editor leaves any out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stages {
    /// The source pose, then each stage.
    pub muted: [bool; STAGE_COUNT + 1],
    /// How many of those, from the last one back, are cut off, with the IK that follows them.
    pub cut: u8,
}

impl Stages {
    pub fn shows_source(&self) -> bool {
        !self.muted[0]
    }

    pub fn is_muted(&self, stage: u8) -> bool {
        self.muted[usize::from(stage) + 1]
    }

    /// The stages that are not cut off.
    pub fn reached(&self) -> std::ops::Range<u8> {
        0..(LAST_STAGE + 1).saturating_sub(self.cut)
    }

    pub fn shows_gaze(&self) -> bool {
        self.reached().contains(&GAZE_STAGE) && !self.is_muted(GAZE_STAGE)
    }
}
