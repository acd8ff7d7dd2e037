use super::freedoms::{BoundOverride, JointOverride};
use super::settings::Override;
use crate::document::ProblemKind;
use crate::frame::Binder;
use crate::model::math::weight;

pub struct BoundOverrides {
    pub all: Vec<BoundOverride>,
}

impl BoundOverrides {
    pub fn bind(binder: &mut Binder) -> Self {
        let stored = &binder.rig.motion.overrides;
        Self { all: stored.iter().map(|(name, pose)| binder.pose_override(name, pose)).collect() }
    }
}

impl Binder<'_> {
    fn pose_override(&mut self, name: &str, stored: &Override) -> BoundOverride {
        let mut joints = Vec::new();
        for (key, bone) in &stored.bones {
            let path = format!("motion.overrides.{name}.bones");
            let Some(joint) = self.joint(&path, key) else { continue };
            let bound = JointOverride::of(joint, bone);
            if bound.is_sound() {
                joints.push(bound);
            } else {
                self.error(
                    ProblemKind::OutOfRange,
                    path,
                    format!("The values of \"{key}\" are too large. Remove the bone, and pose it again."),
                    None,
                );
            }
        }
        BoundOverride { name: name.to_owned(), weight: weight(stored.weight), joints }
    }
}
