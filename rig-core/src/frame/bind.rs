//! Binding: resolves a rig's names once, and lists what is wrong. A faulty feature is left out; the rest still runs.

use std::sync::Arc;

use glam::Vec3A;

use super::Bound;
use super::row::{LAST_STAGE, STAGE_COUNT};
use crate::document::{Fix, Keys, Problem, ProblemKind, Rig, rig_error, rig_warning};
use crate::model::{
    Clip, Humanoid, JointId, JointRange, LimbId, MaterialValues, Role, SIDES, Shape, Skeleton, Torso, find_shapes,
};
use crate::solve::{Limb, MAX_CHAIN};

/// A clip that the solver can play.
#[derive(Clone, Debug)]
pub struct Playable {
    pub clip: Arc<Clip>,
    pub looping: bool,
}

/// What a rig is bound to.
pub struct Subject<'a> {
    pub skeleton: &'a Arc<Skeleton>,
    pub keys: &'a Keys,
    pub shapes: &'a [Shape],
    pub materials: &'a [MaterialValues],
    pub clips: &'a [Playable],
}

/// The state of one binding.
pub struct Binder<'a> {
    pub rig: &'a Rig,
    pub skeleton: &'a Skeleton,
    pub keys: &'a Keys,
    pub subject: &'a Subject<'a>,
    pub humanoid: Humanoid,
    pub torso: Torso,
    pub limbs: Vec<Limb>,
    pub has_ik: [bool; STAGE_COUNT],
    pub problems: Vec<Problem>,
}

impl Bound {
    pub fn new(rig: &Rig, subject: &Subject) -> Self {
        let skeleton = &**subject.skeleton;
        let humanoid = rig.roles(subject.keys, skeleton);
        let torso = Torso::new(skeleton, &humanoid);
        let mut binder = Binder {
            rig,
            skeleton,
            keys: subject.keys,
            subject,
            humanoid,
            torso,
            limbs: Vec::new(),
            has_ik: [false; STAGE_COUNT],
            problems: Vec::new(),
        };
        binder.check_roles();
        let mut bound = Self::bind_features(binder);
        bound.idle_fingers = bound.find_idle_fingers();
        bound.check_scene(&rig.scene);
        bound
    }

    fn find_idle_fingers(&self) -> [JointRange; 2] {
        let mut read = self.joints_read();
        read.extend(self.limbs.iter().map(|limb| limb.end));
        let mut ranges = SIDES.map(|side| {
            let Some(bound) = &self.grips.hands[side] else { return JointRange::default() };
            let below = self.skeleton.descendants(bound.hand.wrist);
            if read.iter().any(|&joint| below.contains(joint)) { JointRange::default() } else { below }
        });
        ranges.sort_by_key(|range| range.0.start);
        let [JointRange(lower), JointRange(higher)] = &ranges;
        if lower.end > higher.start { Default::default() } else { ranges }
    }
}

impl Binder<'_> {
    pub fn error(&mut self, kind: ProblemKind, path: impl Into<String>, message: impl Into<String>, fix: Option<Fix>) {
        self.note(rig_error(kind, path, message, fix));
    }

    pub fn warning(
        &mut self,
        kind: ProblemKind,
        path: impl Into<String>,
        message: impl Into<String>,
        fix: Option<Fix>,
    ) {
        self.note(rig_warning(kind, path, message, fix));
    }

    /// An action that several trees use is at fault once.
    fn note(&mut self, problem: Problem) {
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }

    /// The joint of a bone key. One that is missing is an error by name.
    pub fn joint(&mut self, path: &str, key: &str) -> Option<JointId> {
        let joint = self.keys.find(self.rig, self.skeleton, key);
        if joint.is_none() {
            let message = format!("The model has no bone \"{key}\". Pick another bone, or run Auto Setup.");
            self.error(ProblemKind::Missing, path, message, Some(Fix::AutoSetup));
        }
        joint
    }

    /// All of the joints, or none.
    pub fn joints(&mut self, path: &str, keys: &[String]) -> Option<Vec<JointId>> {
        let found: Vec<Option<JointId>> = keys.iter().map(|key| self.joint(path, key)).collect();
        found.into_iter().collect()
    }

    /// The shapes with a key, on one mesh or on all. None at all is an error by name.
    pub fn shapes(&mut self, path: &str, mesh: Option<&str>, key: &str) -> Vec<usize> {
        let found = find_shapes(self.subject.shapes, mesh, key);
        if found.is_empty() {
            let owner = mesh.map_or("The model".to_owned(), |mesh| format!("The mesh \"{mesh}\""));
            self.error(
                ProblemKind::Missing,
                path,
                format!("{owner} has no shape \"{key}\". Pick another shape, or remove this one."),
                None,
            );
        }
        found
    }

    /// The stage that a section's IK follows. A pass of IK is run after it.
    pub fn ik_stage(&mut self, section: &str, stage: u8) -> u8 {
        if stage > LAST_STAGE {
            self.warning(
                ProblemKind::OutOfRange,
                format!("{section}.afterStage"),
                "Stages run from 0 to 9, so 9 is used.",
                Some(Fix::Reset),
            );
        }
        let stage = stage.min(LAST_STAGE);
        self.has_ik[usize::from(stage)] = true;
        stage
    }

    fn check_roles(&mut self) {
        let rig = self.rig;
        for (name, key) in &rig.humanoid {
            let path = format!("humanoid.{name}");
            let Some(role) = Role::from_name(name) else {
                self.warning(
                    ProblemKind::UnknownKey,
                    path,
                    "This is not a VRM 1.0 role, so it is ignored.",
                    Some(Fix::Reset),
                );
                continue;
            };
            let first = self.joint(&path, key).and_then(|joint| self.humanoid.role_of(joint));
            if let Some(first) = first.filter(|&first| first != role) {
                self.warning(
                    ProblemKind::Conflict,
                    path,
                    format!("\"{key}\" is also the {}. Pick another bone.", first.label()),
                    Some(Fix::Reset),
                );
            }
        }
        if !(rig.metres_per_unit > 0.0 && rig.metres_per_unit.is_finite()) {
            self.error(
                ProblemKind::OutOfRange,
                "metresPerUnit",
                "A unit must have a length above zero.",
                Some(Fix::Reset),
            );
        }
    }

    /// The limb with these bones, added if it is new. The error says why they make no limb.
    pub fn limb(&mut self, mut joints: Vec<JointId>, end: JointId) -> Result<LimbId, String> {
        let skeleton = self.skeleton;
        joints.retain(|&joint| joint != end);
        joints.sort_unstable();
        joints.dedup();
        if joints.len() < 2 {
            return Err("The chain needs at least two joints.".to_owned());
        }
        if joints.len() > MAX_CHAIN {
            return Err(format!("A chain can have at most {MAX_CHAIN} joints."));
        }
        if let Some(pair) = joints.windows(2).find(|pair| !skeleton.carries(pair[0], pair[1])) {
            let [above, below] = [pair[0], pair[1]].map(|joint| skeleton.label(joint));
            return Err(format!("\"{below}\" is not under \"{above}\", so they are not one chain."));
        }
        let last = joints[joints.len() - 1];
        if skeleton.carries(end, last) || (skeleton.carries(joints[0], end) && !skeleton.carries(last, end)) {
            return Err(format!("\"{}\" is not above \"{}\".", skeleton.label(last), skeleton.label(end)));
        }
        let limb = new_limb(skeleton, &self.humanoid, &self.torso, joints, end);
        if limb.length <= 0.0 {
            return Err(format!("The bones above \"{}\" have no length.", skeleton.label(end)));
        }
        let known = self.limbs.iter().position(|known| known.end == end && known.hinge() == limb.hinge());
        Ok(LimbId::new(known.unwrap_or_else(|| {
            self.limbs.push(limb);
            self.limbs.len() - 1
        })))
    }
}

/// A limb that folds as its kind does: an elbow backwards and a little down, anything else forwards.
pub fn new_limb(skeleton: &Skeleton, humanoid: &Humanoid, torso: &Torso, joints: Vec<JointId>, end: JointId) -> Limb {
    let is_arm = humanoid.present(SIDES.map(Role::UpperArm)).iter().any(|arm| joints.contains(arm));
    Limb::new(skeleton, joints, end, torso.frame * if is_arm { Vec3A::new(0.0, -0.2, -1.0) } else { Vec3A::Z })
}
