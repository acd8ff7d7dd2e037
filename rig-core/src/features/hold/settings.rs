use crate::document::DEFAULT_IK_STAGE;
use crate::model::{SIDES, Side, Sided};

section! {
    /// IK compensation: undoes what gaze, breath and sway do to a hand, and nothing else.
    Hold {
        /// While off, nothing is held.
        enabled: bool = false,
        source: HoldSource = HoldSource::Humanoid,
        solver_mode: SolverMode = SolverMode::Adaptive,
        swivel_reference: SwivelReference = SwivelReference::WorldDown,
        /// The chest bone that elbows follow under `torsoRelative`. Without one they behave as under `worldDown`.
        torso_reference: Option<String> = None,
        over_reach: OverReach = OverReach::BlendOut,
        /// The stage of the frame that the hold follows, from 0 to 9.
        after_stage: u8 = DEFAULT_IK_STAGE,
        left_hand: Effector = Effector::default(),
        right_hand: Effector = Effector::default(),
        /// Anything else that should stay put: a forearm on a table, a foot on a rung.
        additional: Vec<Effector> = Vec::new(),
    }
}

section! {
    /// One bone that is put back, and the joints that bend to do it.
    Effector {
        /// Off leaves this bone to another system and keeps its settings.
        enabled: bool = true,
        /// The bone that is put back.
        effector: Option<String> = None,
        /// The joints above it that may bend, from the body outwards. Bones left out in between stay rigid.
        chain: Vec<String> = Vec::new(),
        /// From 0, not held, to 1, exactly where the animation has it.
        weight: f32 = 0.0,
        /// Restores the bone's angle as well as its place.
        pin_rotation: bool = true,
    }
}

choice! {
    /// Where Auto Setup finds the arms.
    HoldSource {
        /// In the humanoid roles.
        Humanoid = "Humanoid",
        /// Above the hand bones that the artist assigns.
        Manual = "Manual",
    }
}

choice! {
    /// How an arm bends to put its hand back.
    SolverMode {
        /// Folds as `swivel` does and reaches as `fabrik` does.
        Adaptive = "Adaptive",
        /// Bends only the last two joints, and keeps the animation's elbow.
        Swivel = "Swivel",
        /// Shares the correction along the whole chain.
        Fabrik = "FABRIK",
    }
}

choice! {
    /// What the elbow keeps its direction against.
    SwivelReference {
        WorldDown = "World Down",
        TorsoRelative = "Torso Relative",
    }
}

choice! {
    /// What gives when the held point is out of reach.
    OverReach {
        /// The hold fades away.
        BlendOut = "Blend Out",
        /// The hold is exact up to the limit, then stops.
        Release = "Release",
        /// The arm points at the place and falls short.
        Clamp = "Clamp",
    }
}

/// Which of the hold's effectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HoldSlot {
    Hand(Side),
    Additional(usize),
}

impl HoldSlot {
    /// Its place among `Hold::slots`, which the bound effectors and their states keep.
    pub fn index(self) -> usize {
        match self {
            Self::Hand(side) => side.index(),
            Self::Additional(index) => index.saturating_add(SIDES.len()),
        }
    }

    /// What a cue calls it: a hand's side, or an additional effector's number from 1.
    pub fn cue_name(self) -> String {
        match self {
            Self::Hand(side) => side.name().to_owned(),
            Self::Additional(index) => (index + 1).to_string(),
        }
    }

    pub fn from_cue_name(name: &str) -> Option<Self> {
        match SIDES.into_iter().find(|side| side.name() == name) {
            Some(side) => Some(Self::Hand(side)),
            None => name.parse::<usize>().ok()?.checked_sub(1).map(Self::Additional),
        }
    }

    pub fn path(self) -> String {
        match self {
            Self::Hand(side) => format!("hold.{}Hand", side.name()),
            Self::Additional(index) => format!("hold.additional.{index}"),
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Hand(side) => format!("{} Hand", side.title()),
            Self::Additional(index) => format!("Effector {}", index + 1),
        }
    }
}

impl Hold {
    pub fn slots(&self) -> impl Iterator<Item = HoldSlot> + use<> {
        SIDES.into_iter().map(HoldSlot::Hand).chain((0..self.additional.len()).map(HoldSlot::Additional))
    }

    pub fn effector(&self, slot: HoldSlot) -> &Effector {
        match slot {
            HoldSlot::Hand(side) => side.pick(&self.left_hand, &self.right_hand),
            HoldSlot::Additional(index) => &self.additional[index],
        }
    }

    pub fn effector_mut(&mut self, slot: HoldSlot) -> &mut Effector {
        match slot {
            HoldSlot::Hand(side) => side.pick(&mut self.left_hand, &mut self.right_hand),
            HoldSlot::Additional(index) => &mut self.additional[index],
        }
    }
}
