//! Hand-keyed corrections and saved poses. The studio bakes them into clips. Only those on a carry reach a game.
//!
//! A `move` is along, and a `turn` is a rotation vector in degrees about, the body's left, up and forward axes at rest.

use std::collections::BTreeMap;

use super::{Rig, is_default};

section! {
    /// The layer of keys on one clip.
    Corrections {
        /// Keeps the keys, and plays the clip without them.
        #[serde(skip_serializing_if = "is_default")]
        muted: bool = false,
        keys: Vec<CorrectionKey> = Vec::new(),
    }
}

choice! {
    /// What a key changes.
    CorrectedPart {
        /// The whole body, which takes the key's `pose`.
        Pose = "Pose",
        Hips = "Hips",
        Head = "Head",
        LeftHand = "Left hand",
        RightHand = "Right hand",
        LeftElbow = "Left elbow",
        RightElbow = "Right elbow",
        LeftFoot = "Left foot",
        RightFoot = "Right foot",
        LeftKnee = "Left knee",
        RightKnee = "Right knee",
        /// The key's `bone`.
        Bone = "Bone",
    }
}

section! {
    /// A change to one part of the body round one moment of a clip.
    CorrectionKey {
        part: CorrectedPart = CorrectedPart::Hips,
        /// A bone key, for the part `bone`.
        #[serde(skip_serializing_if = "Option::is_none")]
        bone: Option<String> = None,
        /// With it, a hand's or an elbow's key moves this grip's carry, in the carry's axes, and leaves the clip alone.
        #[serde(skip_serializing_if = "Option::is_none")]
        grip: Option<String> = None,
        /// In seconds of the clip as it plays.
        time: f32 = 0.0,
        /// The seconds for which it stays whole after `time`.
        #[serde(skip_serializing_if = "is_default")]
        hold: f32 = 0.0,
        /// In seconds. A fade ends at the next key of the same part, if that is nearer.
        fade_in: f32 = 0.3,
        fade_out: f32 = 0.3,
        /// Whether it goes on over the clip's end into its start, and back.
        #[serde(skip_serializing_if = "is_default")]
        wrap: bool = false,
        /// Whether a hand or a foot stays where it is at `time`.
        #[serde(skip_serializing_if = "is_default")]
        pin: bool = false,
        #[serde(skip_serializing_if = "is_default")]
        muted: bool = false,
        /// In scene units. For the head, and a hand that is not pinned, the axes turn with the hips.
        #[serde(rename = "move", skip_serializing_if = "is_default")]
        shift: [f32; 3] = [0.0; 3],
        /// The axes turn with the bone.
        #[serde(skip_serializing_if = "is_default")]
        turn: [f32; 3] = [0.0; 3],
        /// The degrees by which an elbow or a knee goes round the line of its limb.
        #[serde(skip_serializing_if = "is_default")]
        swivel: f32 = 0.0,
        /// For the part `pose`.
        #[serde(skip_serializing_if = "is_default")]
        pose: SavedPose = SavedPose::default(),
    }
}

section! {
    /// A pose of the whole character.
    SavedPose {
        /// By bone key. One that is not listed rests on its parent.
        bones: BTreeMap<String, PosedBone> = BTreeMap::new(),
    }
}

section! {
    /// How a bone differs from rest, in model space.
    PosedBone {
        turn: [f32; 3] = [0.0; 3],
        /// Without it, the bone is where its parent carries it.
        #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
        shift: Option<[f32; 3]> = None,
    }
}

section! {
    /// A finding of the check that the artist has let pass. It is quiet until it gets worse or lasts longer.
    AcceptedFinding {
        /// As `check --json` has these.
        kind: String = String::new(),
        #[serde(skip_serializing_if = "Option::is_none")]
        clip: Option<String> = None,
        #[serde(skip_serializing_if = "Option::is_none")]
        grip: Option<String> = None,
        subject: String = String::new(),
        from: f32 = 0.0,
        to: f32 = 0.0,
        /// In millimetres, or degrees for an angle.
        amount: f32 = 0.0,
    }
}

impl Rig {
    /// Has the keys and the accepted findings follow a grip to its new name.
    pub fn rename_grip_in_corrections(&mut self, old: &str, new: &str) {
        let keys = self.corrections.values_mut().flat_map(|corrections| &mut corrections.keys);
        let grips = keys.map(|key| &mut key.grip).chain(self.accepted.iter_mut().map(|accepted| &mut accepted.grip));
        grips.flatten().filter(|grip| *grip == old).for_each(|grip| new.clone_into(grip));
        for accepted in &mut self.accepted {
            accepted.subject = accepted.subject.replace(&format!("\"{old}\""), &format!("\"{new}\""));
        }
    }
}

impl CorrectionKey {
    /// When it is last whole.
    pub fn end(&self) -> f32 {
        self.time + self.hold.max(0.0)
    }

    /// False if a number is so large that its square would not be finite.
    pub fn is_sound(&self) -> bool {
        const LARGEST: f32 = 1e9;
        let of_pose = self.pose.bones.values().flat_map(|bone| [bone.turn, bone.shift.unwrap_or_default()]);
        of_pose.chain([self.shift, self.turn, [self.swivel; 3]]).flatten().all(|number| number.abs() <= LARGEST)
    }

    /// Whether the two take turns with one part. Keys of different lanes add up.
    pub fn shares_lane(&self, other: &Self) -> bool {
        (self.part, &self.bone, &self.grip, self.pin) == (other.part, &other.bone, &other.grip, other.pin)
    }
}
