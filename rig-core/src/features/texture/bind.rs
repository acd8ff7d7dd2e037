use super::settings::MotionTexture;
use crate::frame::{Binder, Bound, Edit, Feature, State};
use crate::model::JointId;

pub struct BoundTexture {
    pub settings: MotionTexture,
}

impl BoundTexture {
    pub fn bind(binder: &mut Binder) -> Self {
        Self { settings: binder.rig.motion.texture.clone() }
    }
}

impl Feature for BoundTexture {
    type State = ();

    fn start(&self) {}

    fn reads(&self, bound: &Bound) -> Vec<JointId> {
        bound.torso.joints.iter().map(|link| link.joint).collect()
    }

    /// It follows the clock alone.
    fn carry_over(_: &Edit, _: &mut State) {}
}
