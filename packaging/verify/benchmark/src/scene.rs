//! The frame that both sides solve: a clip, a look with three joints, and a target for each arm and leg.

use std::sync::Arc;

use glam::{Quat, Vec3A};
use rigsmith_core::internal::api::{bound, state};
use rigsmith_core::internal::math::reject;
use rigsmith_core::internal::model::{Clip, JointId, Posed, Role, SIDES, Trs};
use rigsmith_core::internal::solve::{Limb, LimbPoints};
use rigsmith_core::{Inputs, Instance, ReachEffector};
use rigsmith_studio::project::Project;

use crate::peer::{AimInput, LimbInput, theirs};

pub const DT: f32 = 1.0 / 60.0;

/// What each side is given for one frame.
pub struct Frame {
    pub inputs: Inputs,
    pub ratio: f32,
    pub look: Vec<AimInput>,
    pub limbs: Vec<LimbInput>,
    /// Our pose after the look, and at the end.
    pub looked: Posed,
    pub solved: Posed,
}

pub struct Scene {
    pub instance: Instance,
    clip: String,
    pub frames: Arc<[Frame]>,
}

impl Scene {
    /// ozz leaves it to the game to share a look among joints and to choose where an elbow points. So that the poses can
    /// be compared, it is told our choices beforehand, outside the timing.
    pub fn new(project: &Project, clip: &Clip) -> Self {
        let mut project = project.clone();
        let rig = &mut project.rig;
        rig.humanoid.retain(|role, _| !role.ends_with("Eye"));
        (rig.motion.gaze.chest.share, rig.motion.gaze.eyes.share) = (0.0, 0.0);
        let solver = project.solver();
        let (bound, mut plain) = (bound(&solver), solver.instance());
        assert!(plain.play(&clip.name));
        let (mut looking, mut instance) = (plain.clone(), plain.clone());
        let effectors = [SIDES.map(ReachEffector::Foot), SIDES.map(ReachEffector::Hand)].concat();
        effectors.iter().for_each(|&effector| instance.set_reach_weights(effector, 1.0, 0.0, 0.0));
        let look_joints = bound.humanoid.present([Role::Spine, Role::Neck, Role::Head]);
        let frame = |index: usize| {
            let mut inputs = Inputs::new();
            let side = (index as f32 * DT * 2.0).sin();
            inputs.set_look_at(Some((bound.torso.frame * Vec3A::new(side, 1.0, 1.0) * bound.torso.height).into()), 1.0);
            plain.update(DT, &Inputs::new());
            looking.update(DT, &inputs);
            let (animated, looked) = (&state(&plain).pose, state(&looking).pose.clone());
            let limbs = bound.contact.limbs[..4].iter().flatten().map(|limb| &bound.limbs[limb.limb]);
            for (limb, &effector) in limbs.clone().zip(&effectors) {
                let LimbPoints { root, end, .. } = limb.points(&looked);
                let span = Quat::from_rotation_x(0.15 * side) * (end - root).normalize() * (0.75 * limb.length);
                inputs.set_reach_target(effector, Some(Trs::at(root + span).plain()));
            }
            instance.update(DT, &inputs);
            let solved = state(&instance).pose.clone();
            let aim = |&joint: &JointId| {
                let turn = animated.local.rotation(joint).inverse() * looked.local.rotation(joint);
                let [target, pole] =
                    [Vec3A::Z, Vec3A::Y].map(|axis| animated.model[joint].transform_vector3a(turn * axis));
                AimInput { joint, target: theirs(animated.position(joint) + target), pole: theirs(pole) }
            };
            let limb = |limb: &Limb| {
                let hinge = limb.hinge();
                let LimbPoints { root, mid, end } = limb.points(&solved);
                let axis = solved.model[hinge.lower].inverse().transform_vector3a((end - mid).cross(mid - root));
                let pole = reject(mid - root, (end - root).normalize());
                LimbInput {
                    joints: [hinge.upper, hinge.lower, limb.end],
                    target: theirs(end),
                    pole: theirs(pole),
                    axis: theirs(axis.normalize()),
                }
            };
            let (look, limbs) = (look_joints.iter().map(aim).collect(), limbs.map(limb).collect());
            Frame { inputs, ratio: instance.action_progress().fract(), look, limbs, looked, solved }
        };
        let frames = (0..(clip.duration / DT) as usize - 1).map(frame).collect();
        Self { instance, clip: clip.name.clone(), frames }
    }

    pub fn update(&mut self, index: usize) {
        if index == 0 {
            assert!(self.instance.cross_fade(&self.clip, 0.0));
        }
        self.instance.update(DT, &self.frames[index].inputs);
    }
}
