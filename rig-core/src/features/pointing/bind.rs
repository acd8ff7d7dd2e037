use super::arm::Arm;
use super::settings::Pointing;
use crate::features::grip::BoundGrips;
use crate::frame::{Binder, new_limb};
use crate::model::{JointId, PerSide, Role, Side};

pub struct BoundPointing {
    pub settings: Pointing,
    /// Stock gestures pose them too.
    pub arms: PerSide<Option<Arm>>,
}

impl BoundPointing {
    pub fn bind(binder: &mut Binder, grips: &BoundGrips) -> Self {
        Self { settings: binder.rig.motion.pointing.clone(), arms: PerSide::from_fn(|side| binder.arm(side, grips)) }
    }
}

impl Binder<'_> {
    fn arm(&self, side: Side, grips: &BoundGrips) -> Option<Arm> {
        let skeleton = self.skeleton;
        let (upper, lower) = self.humanoid.get(Role::UpperArm(side)).zip(self.humanoid.get(Role::LowerArm(side)))?;
        let from_elbow = |joint: &JointId| skeleton.position(*joint).distance(skeleton.position(lower));
        let furthest = || skeleton.children(lower).max_by(|a, b| from_elbow(a).total_cmp(&from_elbow(b)));
        let end = self.humanoid.get(Role::Hand(side)).or_else(furthest).filter(|end| from_elbow(end) > 0.0)?;
        let limb = new_limb(skeleton, &self.humanoid, &self.torso, vec![upper, lower], end);
        let hand = grips.hands[side].as_ref().map(|bound| (&bound.hand, &bound.poses));
        let has_hand = self.humanoid.get(Role::Hand(side)).is_some();
        (upper != lower && skeleton.carries(upper, lower)).then(|| Arm::new(skeleton, side, &limb, has_hand, hand))
    }
}
