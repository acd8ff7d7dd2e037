//! ozz's side: its jobs, and a whole frame made of them as its own samples make one.

use std::cell::RefCell;
use std::rc::Rc;

use ozz_animation_rs::{
    BlendingJobRc, BlendingLayer, IKAimJob, IKTwoBoneJob, LocalToModelJobRc, OzzError, SKELETON_NO_PARENT,
    SamplingContext, SamplingJobRc, SoaTransform,
};
use ozz_glam::{Mat4, Quat, Vec3A};
use rigsmith_core::internal::model::{Clip, JointId, LANES, Posed, Skeleton};

use crate::archive;

type Shared<T> = Rc<RefCell<Vec<T>>>;

pub fn theirs(vector: glam::Vec3A) -> Vec3A {
    vector.to_array().into()
}

pub fn rotation_of(pose: &[SoaTransform], joint: JointId) -> Quat {
    pose[joint.index() / LANES].rotation.quat(joint.index() % LANES)
}

fn set_rotation(pose: &mut [SoaTransform], joint: JointId, rotation: Quat) {
    pose[joint.index() / LANES].rotation.set_quat(joint.index() % LANES, rotation);
}

/// One look joint's inputs for a frame.
#[derive(Clone, Copy)]
pub struct AimInput {
    pub joint: JointId,
    pub target: Vec3A,
    pub pole: Vec3A,
}

/// One limb's inputs for a frame.
#[derive(Clone, Copy)]
pub struct LimbInput {
    pub joints: [JointId; 3],
    pub target: Vec3A,
    pub pole: Vec3A,
    /// The hinge, in the middle joint's space.
    pub axis: Vec3A,
}

pub struct Peer {
    pub local: Shared<SoaTransform>,
    pub model: Shared<Mat4>,
    sampling: SamplingJobRc,
    blending: BlendingJobRc,
    to_model: LocalToModelJobRc,
    pub blended: Shared<SoaTransform>,
}

impl Peer {
    pub fn new(skeleton: &Skeleton, clip: &Clip) -> Result<Self, OzzError> {
        let ozz_skeleton = Rc::new(archive::skeleton(skeleton)?);
        let [local, rest, blended] = [(); 3].map(|()| Rc::new(RefCell::new(ozz_skeleton.joint_rest_poses().to_vec())));
        let model = Rc::new(RefCell::new(vec![Mat4::IDENTITY; skeleton.len()]));
        let (mut sampling, mut blending, mut to_model): (SamplingJobRc, BlendingJobRc, LocalToModelJobRc) =
            Default::default();
        sampling.set_animation(Rc::new(archive::animation(skeleton, clip)?));
        sampling.set_context(SamplingContext::new(skeleton.len()));
        sampling.set_output(local.clone());
        blending.set_skeleton(ozz_skeleton.clone());
        blending
            .layers_mut()
            .extend([BlendingLayer::with_weight(local.clone(), 0.7), BlendingLayer::with_weight(rest, 0.3)]);
        blending.set_output(blended.clone());
        to_model.set_skeleton(ozz_skeleton);
        to_model.set_input(local.clone());
        to_model.set_output(model.clone());
        Ok(Self { local, model, sampling, blending, to_model, blended })
    }

    /// `ratio` runs from 0 to 1 over the clip.
    pub fn sample(&mut self, ratio: f32) {
        self.sampling.set_ratio(ratio);
        self.sampling.run().expect("it has its clip and its output");
    }

    /// Three parts of the rest pose into seven of the sample.
    pub fn blend(&mut self) {
        self.blending.run().expect("it has its layers and its output");
    }

    /// Of one joint and what it carries, or of all.
    pub fn refresh(&mut self, from: Option<JointId>) {
        self.to_model.set_from(from.map_or(SKELETON_NO_PARENT, |joint| joint.index() as i32));
        self.to_model.run().expect("it has its pose and its output");
    }

    pub fn aim(model: &[Mat4], input: &AimInput) -> Quat {
        let mut job = IKAimJob::default();
        job.set_joint(model[input.joint]);
        job.set_forward(Vec3A::Z);
        job.set_up(Vec3A::Y);
        job.set_target(input.target);
        job.set_pole_vector(input.pole);
        job.run().expect("its axes are units");
        job.joint_correction()
    }

    pub fn two_bone(model: &[Mat4], input: &LimbInput) -> [Quat; 2] {
        let mut job = IKTwoBoneJob::default();
        job.set_start_joint(model[input.joints[0]]);
        job.set_mid_joint(model[input.joints[1]]);
        job.set_end_joint(model[input.joints[2]]);
        job.set_target(input.target);
        job.set_pole_vector(input.pole);
        job.set_mid_axis(input.axis);
        job.run().expect("its axis is a unit");
        [job.start_joint_correction(), job.mid_joint_correction()]
    }

    /// The look's joints are listed lowest first. Matrices are updated only where the next job reads them.
    pub fn frame(&mut self, ratio: f32, look: &[AimInput], limbs: &[LimbInput]) {
        self.sample(ratio);
        self.refresh(None);
        {
            let (model, mut local) = (self.model.borrow(), self.local.borrow_mut());
            for input in look {
                let turned = rotation_of(&local, input.joint) * Self::aim(&model, input);
                set_rotation(&mut local, input.joint, turned);
            }
        }
        self.refresh(Some(look[0].joint));
        for input in limbs {
            {
                let (model, mut local) = (self.model.borrow(), self.local.borrow_mut());
                let ([upper, lower, end], [start, mid]) =
                    (input.joints.map(|joint| rotation_of(&local, joint)), Self::two_bone(&model, input));
                // The hand or the foot keeps the angle that it had, as ours does.
                let kept = (start * lower * mid).inverse() * lower * end;
                input
                    .joints
                    .into_iter()
                    .zip([upper * start, lower * mid, kept])
                    .for_each(|(joint, new)| set_rotation(&mut local, joint, new));
            }
            self.refresh(Some(input.joints[0]));
        }
    }

    /// The furthest that a joint is from where our pose has it.
    pub fn gap(&self, ours: &Posed) -> f32 {
        let model = self.model.borrow();
        let gaps = model
            .iter()
            .zip(&ours.model)
            .map(|(matrix, ours)| Vec3A::from_vec4(matrix.w_axis).distance(theirs(ours.translation)));
        gaps.max_by(f32::total_cmp).unwrap_or(0.0)
    }
}
