use super::arm::Arm;
use super::settings::Pointing;
use crate::features::grip::BoundGrips;
use crate::frame::{Binder, new_limb};
use crate::model::{Role, SIDES, Side, Sided};

pub struct BoundPointing {
    pub settings: Pointing,
    /// Left, then right. Stock gestures pose them too.
    pub arms: [Option<Arm>; 2],
}

impl BoundPointing {
    pub fn bind(binder: &mut Binder, grips: &BoundGrips) -> Self {
        Self { settings: binder.rig.motion.pointing.clone(), arms: SIDES.map(|side| binder.arm(side, grips)) }
    }
}

impl Binder<'_> {
    fn arm(&self, side: Side, grips: &BoundGrips) -> Option<Arm> {
        let skeleton = self.skeleton;
        let (upper, lower) = self.humanoid.get(Role::UpperArm(side)).zip(self.humanoid.get(Role::LowerArm(side)))?;
        let from_elbow = |joint: &usize| skeleton.position(*joint).distance(skeleton.position(lower));
        let furthest = || skeleton.children(lower).max_by(|a, b| from_elbow(a).total_cmp(&from_elbow(b)));
        let end = self.humanoid.get(Role::Hand(side)).or_else(furthest).filter(|end| from_elbow(end) > 0.0)?;
        let limb = new_limb(skeleton, &self.humanoid, &self.torso, vec![upper, lower], end);
        let hand = grips.hands[side.index()].as_ref().map(|own| (&own.hand, &own.poses));
        let has_hand = self.humanoid.get(Role::Hand(side)).is_some();
        (upper != lower && skeleton.carries(upper, lower)).then(|| Arm::new(skeleton, side, &limb, has_hand, hand))
    }
}
