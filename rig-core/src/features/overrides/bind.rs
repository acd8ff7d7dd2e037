use super::freedoms::{BoundOverride, JointOverride};
use super::settings::Override;
use crate::frame::Binder;
use crate::model::math::weight;

impl Binder<'_> {
    pub fn pose_override(&mut self, name: &str, own: &Override) -> BoundOverride {
        let mut joints = Vec::new();
        for (key, bone) in &own.bones {
            let path = format!("motion.overrides.{name}.bones");
            let Some(joint) = self.joint(&path, key) else { continue };
            let bound = JointOverride::of(joint, bone);
            if bound.is_sound() {
                joints.push(bound);
            } else {
                self.error(
                    path,
                    format!("The values of \"{key}\" are too large. Remove the bone, and pose it again."),
                    None,
                );
            }
        }
        BoundOverride { name: name.to_owned(), weight: weight(own.weight), joints }
    }
}
