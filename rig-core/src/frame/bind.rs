//! Binding: resolves a rig's names once, and lists what is wrong. A faulty feature is left out; the rest still runs.

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Vec3A};

use super::bind_motion::BoundMotion;
use crate::api::Origin;
use crate::document::{Fix, Keys, Problem, Rig, problem};
use crate::features::contact::BoundContact;
use crate::features::face::BoundFace;
use crate::features::grip::{BoundGrips, FingerModel};
use crate::features::hold::BoundHold;
use crate::features::layers::BoundLayers;
use crate::features::reach::BoundReach;
use crate::model::{Clip, Humanoid, MaterialValues, Role, SIDES, Shape, Skeleton, Torso, find_shapes};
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

/// A rig in the form that frames run.
pub struct Bound {
    pub skeleton: Arc<Skeleton>,
    pub shapes: Vec<Shape>,
    pub rest_weights: Vec<f32>,
    pub clips: Vec<Playable>,
    pub humanoid: Humanoid,
    pub torso: Torso,
    pub motion: BoundMotion,
    /// Every limb that a step may bend. Steps that name the same bones share one.
    pub limbs: Vec<Limb>,
    pub hold: BoundHold,
    pub contact: BoundContact,
    pub reach: BoundReach,
    pub grips: BoundGrips,
    /// The joints under each wrist, where no stage or IK step reads their matrices.
    pub idle_fingers: [Range<usize>; 2],
    pub face: BoundFace,
    pub layers: BoundLayers,
    pub problems: Vec<Problem>,
    /// How many of the skeleton's nodes are the game's bones. They come first.
    pub bone_count: usize,
    /// From the rig's model space to that of a game's skeleton, and back, where the two differ.
    pub game_space: Option<[Affine3A; 2]>,
    /// For binding again, to a game's skeleton. The editor's solvers have none.
    pub origin: Option<Arc<Origin>>,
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
            problems: Vec::new(),
        };
        binder.check_roles();
        let hold = binder.hold();
        let contact = binder.contact();
        let reach = binder.reach(&contact);
        let grips = binder.grips(&contact);
        let face = binder.face();
        let motion = binder.motion(&contact, &reach, &grips, face.has_look_shapes());
        let layers = binder.layers(&face);
        let mut bound = Self {
            skeleton: subject.skeleton.clone(),
            shapes: subject.shapes.to_vec(),
            rest_weights: subject.shapes.iter().map(|shape| shape.weight).collect(),
            clips: subject.clips.to_vec(),
            idle_fingers: binder.idle_fingers(&contact, &grips),
            motion,
            hold,
            contact,
            reach,
            grips,
            face,
            layers,
            humanoid: binder.humanoid,
            torso: binder.torso,
            limbs: binder.limbs,
            problems: binder.problems,
            bone_count: skeleton.len(),
            game_space: None,
            origin: None,
        };
        bound.check_scene(&rig.scene);
        bound
    }
}

impl Binder<'_> {
    pub fn error(&mut self, path: impl Into<String>, message: impl Into<String>, fix: Option<Fix>) {
        self.note(problem(true, path, message, fix));
    }

    pub fn warning(&mut self, path: impl Into<String>, message: impl Into<String>, fix: Option<Fix>) {
        self.note(problem(false, path, message, fix));
    }

    /// An action that several trees use is at fault once.
    fn note(&mut self, problem: Problem) {
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }

    /// The joint of a bone key. One that is missing is an error by name.
    pub fn joint(&mut self, path: &str, key: &str) -> Option<usize> {
        let joint = self.keys.find(self.rig, self.skeleton, key);
        if joint.is_none() {
            let message = format!("The model has no bone \"{key}\". Pick another bone, or run Auto Setup.");
            self.error(path, message, Some(Fix::AutoSetup));
        }
        joint
    }

    /// All of the joints, or none.
    pub fn joints(&mut self, path: &str, keys: &[String]) -> Option<Vec<usize>> {
        let found: Vec<Option<usize>> = keys.iter().map(|key| self.joint(path, key)).collect();
        found.into_iter().collect()
    }

    /// The shapes with a key, on one mesh or on all. None at all is an error by name.
    pub fn shapes(&mut self, path: &str, mesh: Option<&str>, key: &str) -> Vec<usize> {
        let found = find_shapes(self.subject.shapes, mesh, key);
        if found.is_empty() {
            let owner = mesh.map_or("The model".to_owned(), |mesh| format!("The mesh \"{mesh}\""));
            self.error(path, format!("{owner} has no shape \"{key}\". Pick another shape, or remove this one."), None);
        }
        found
    }

    pub fn stage(&mut self, section: &str, stage: u8) -> u8 {
        if stage > 9 {
            self.warning(format!("{section}.afterStage"), "Stages run from 0 to 9, so 9 is used.", Some(Fix::Reset));
        }
        stage.min(9)
    }

    fn idle_fingers(&self, contact: &BoundContact, grips: &BoundGrips) -> [Range<usize>; 2] {
        let skeleton = self.skeleton;
        let touching = contact.limbs.iter().flatten().filter(|limb| limb.enabled).map(|limb| self.limbs[limb.limb].end);
        let read: Vec<usize> = self
            .limbs
            .iter()
            .map(|limb| limb.end)
            .chain(self.torso.joints.iter().map(|own| own.0))
            .chain(self.torso.eyes.clone())
            .collect();
        let mut ranges = grips.hands.each_ref().map(|own| {
            let Some(hand) = own.as_ref().map(|own| &own.hand) else { return 0..0 };
            let below = hand.wrist + 1..skeleton.subtree(hand.wrist).end;
            // A flat list of finger joints is posed through their matrices.
            let is_chain = |finger: &FingerModel| {
                let bones: Vec<usize> =
                    [hand.wrist].into_iter().chain(finger.joints.clone()).chain(finger.end).collect();
                bones.windows(2).all(|pair| skeleton.carries(pair[0], pair[1]))
            };
            let is_read = touching.clone().any(|end| skeleton.carries(end, hand.wrist))
                || read.iter().any(|joint| below.contains(joint));
            if is_read || !hand.fingers.iter().all(is_chain) { 0..0 } else { below }
        });
        ranges.sort_by_key(|range| range.start);
        if ranges[0].end > ranges[1].start { Default::default() } else { ranges }
    }

    fn check_roles(&mut self) {
        let rig = self.rig;
        for (name, key) in &rig.humanoid {
            let path = format!("humanoid.{name}");
            let Some(role) = Role::from_name(name) else {
                self.warning(path, "This is not a VRM 1.0 role, so it is ignored.", Some(Fix::Reset));
                continue;
            };
            let first = self.joint(&path, key).and_then(|joint| self.humanoid.role_of(joint));
            if let Some(first) = first.filter(|&first| first != role) {
                self.warning(
                    path,
                    format!("\"{key}\" is also the {}. Pick another bone.", first.label()),
                    Some(Fix::Reset),
                );
            }
        }
        if !(rig.metres_per_unit > 0.0 && rig.metres_per_unit.is_finite()) {
            self.error("metresPerUnit", "A unit must have a length above zero.", Some(Fix::Reset));
        }
    }

    /// The index of the limb with these bones, added if it is new. The error says why they make no limb.
    pub fn limb(&mut self, mut joints: Vec<usize>, end: usize) -> Result<usize, String> {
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
        Ok(known.unwrap_or_else(|| {
            self.limbs.push(limb);
            self.limbs.len() - 1
        }))
    }
}

/// A limb that folds as its kind does: an elbow backwards and a little down, anything else forwards.
pub fn new_limb(skeleton: &Skeleton, humanoid: &Humanoid, torso: &Torso, joints: Vec<usize>, end: usize) -> Limb {
    let is_arm = humanoid.present(SIDES.map(Role::UpperArm)).iter().any(|arm| joints.contains(arm));
    Limb::new(skeleton, joints, end, torso.frame * if is_arm { Vec3A::new(0.0, -0.2, -1.0) } else { Vec3A::Z })
}
