//! The roles of an arm and of a leg: the three joints of its [`Line`], and the collar bone, a loose foot and the toes.

use glam::Vec3A;

use super::anatomy::Anatomy;
use super::fingers;
use super::line::{ARM_HINTS, LEG_HINTS, Line};
use super::mapping::Mapping;
use super::named::LimbKind;
use super::names::Hint;
use super::weights::split;
use crate::model::math::reject;
use crate::model::{JointId, PerSide, Role, SIDES, Side};

#[derive(Clone, Debug)]
pub struct LimbBones {
    /// The branch's first bone.
    pub root: JointId,
    pub collar: Option<JointId>,
    pub upper: Option<JointId>,
    pub lower: Option<JointId>,
    pub end: Option<JointId>,
    pub toes: Option<JointId>,
    /// Where the lower segment ends, also when no bone is there.
    pub tip: Vec3A,
    /// Other bones would do nearly as well for its joints.
    pub is_close_call: bool,
}

impl LimbBones {
    pub fn top(&self) -> JointId {
        self.upper.or(self.end).unwrap_or(self.root)
    }
}

/// `route` starts at the top of the arm, and `opposite` is the top of the other.
pub fn arm(anatomy: &Anatomy, route: &[JointId], opposite: JointId) -> LimbBones {
    let top = route[0];
    let line = Line::new(anatomy, route, LimbKind::Arm);
    if anatomy.is_named(top, &[Hint::Hand]) {
        return LimbBones { upper: None, lower: None, end: Some(top), ..line.limb(None) };
    }
    let last = line.bones[line.bones.len() - 1];
    if line.bones.len() < 3
        && fingers::forks(anatomy, last)
        && !line.lacks_hand
        && !anatomy.names[last].has(Hint::LowerArm)
    {
        // A hand alone, or on a forearm, as in VR.
        let lower = line.bones.len().checked_sub(2).map(|place| line.bones[place]);
        return LimbBones { upper: None, lower, end: Some(last), ..line.limb(None) };
    }
    let middle = anatomy.at(top).midpoint(anatomy.at(opposite));
    let whole = anatomy.extent[top];
    let start_cost = |place: usize| {
        let is_at_breastbone = line.points[place].distance(middle) < split::BREASTBONE_RADIUS * whole;
        if is_at_breastbone { split::AT_BREASTBONE } else { 0.0 }
    };
    let split = line.split(anatomy, ARM_HINTS, start_cost);
    let before = &line.bones[..split.map_or(0, |choice| choice.places.upper)];
    let collar = before.iter().copied().zip(line.points.windows(2)).max_by_key(|&(joint, ends)| {
        (
            anatomy.mass[joint] > 0.0,
            // MMD puts a helper of no length at each end of the collar bone.
            ends[0].distance(ends[1]) > 1e-3 * whole,
            anatomy.names[joint].has_any(&[Hint::Collar, Hint::Shoulder]),
            std::cmp::Reverse(joint),
        )
    });
    let collar = collar.map(|(joint, _)| joint).filter(|&joint| anatomy.is_bone[joint]);
    LimbBones { collar: collar.or_else(|| loose_collar(anatomy, top)), ..line.limb(split) }
}

/// Starts two arms with the same bones at the same one. A joint that is straight on one side may be bent on the other, and
/// that shows it to be a joint.
pub fn start_alike(arms: &mut PerSide<LimbBones>, routes: &PerSide<Vec<JointId>>) {
    let place = |side: Side, joint: Option<JointId>| routes[side].iter().position(|&bone| Some(bone) == joint);
    let [Some(left), Some(right)] = SIDES.map(|side| place(side, arms[side].upper)) else { return };
    let [elbow, other_elbow] = SIDES.map(|side| place(side, arms[side].lower));
    if left == right || routes.left.len() != routes.right.len() || elbow != other_elbow {
        return;
    }
    let side = if left < right { Side::Left } else { Side::Right };
    let arm = &mut arms[side];
    arm.collar = arm.collar.or(arm.upper);
    arm.upper = Some(routes[side][left.max(right)]);
}

/// A collar bone that is beside its arm and not over it, as when only a rig's deforming bones were exported.
fn loose_collar(anatomy: &Anatomy, top: JointId) -> Option<JointId> {
    let side = anatomy.names[top].side?;
    let is_collar = |&joint: &JointId| {
        anatomy.names[joint].side == Some(side)
            && anatomy.is_named(joint, &[Hint::Collar, Hint::Shoulder])
            && anatomy.deforms(joint)
            && anatomy.depth[joint] <= 2
            && (split::BREASTBONE_RADIUS..split::LOOSE_COLLAR)
                .contains(&(anatomy.distance(joint, top) / anatomy.extent[top]))
    };
    // Beside an arm that hangs from the chest, such a bone is a pad or a helper.
    let parent = anatomy.skeleton.parent(top);
    let is_loose = parent.is_none_or(|parent| anatomy.distance(parent, top) > anatomy.extent[top]);
    if is_loose { anatomy.skeleton.joints().find(is_collar) } else { None }
}

/// `limbs` are the first bones of all arms and legs.
pub fn leg(anatomy: &Anatomy, route: &[JointId], up: Vec3A, limbs: &[JointId]) -> LimbBones {
    let top = route[0];
    let mut line = Line::new(anatomy, route, LimbKind::Leg);
    let loose_foot = loose_foot(anatomy, &line, up, limbs);
    if let Some(foot) = loose_foot {
        line.points.truncate(line.bones.len());
        line.points.push(anatomy.at(foot));
    }
    let dropped = |place: usize| {
        split::DROPPED_HIP * (line.points[0] - line.points[place]).dot(up).max(0.0) / anatomy.extent[top]
    };
    let mut leg = line.limb(line.split(anatomy, LEG_HINTS, dropped));
    if leg.lower.is_some() {
        leg.end = leg.end.or(loose_foot);
    }
    leg.toes = leg.end.and_then(|foot| {
        let is_toes = |&child: &JointId| {
            let is_out = reject(anatomy.at(child) - anatomy.at(foot), up).length() > 0.02 * anatomy.extent[top];
            let is_real = anatomy.names[child].has(Hint::Toes) || anatomy.deforms(child) || anatomy.depth[child] > 1;
            is_out
                && is_real
                && !anatomy.is_tip(child)
                && !anatomy.names[child].has_any(&[Hint::Control, Hint::Accessory, Hint::Helper, Hint::Twist])
        };
        // Daz and Rigify put a bone or two between the ankle and the toes.
        let named =
            anatomy.skeleton.subtree(foot).skip(1).filter(|&below| anatomy.names[below].has(Hint::Toes)).find(is_toes);
        named.or(anatomy.main_child(foot).filter(is_toes))
    });
    leg
}

/// A foot that is not under its leg: the bone outside all limbs that is nearest to where the leg ends.
fn loose_foot(anatomy: &Anatomy, line: &Line, up: Vec3A, limbs: &[JointId]) -> Option<JointId> {
    let skeleton = anatomy.skeleton;
    let last = line.bones[line.bones.len() - 1];
    let end = line.points[line.points.len() - 1];
    if anatomy.any_named(&line.bones, &[Hint::Foot]) || line.bones.len() < 2 {
        return None;
    }
    let span = line.points[0].distance(anatomy.at(last));
    // With no skin to show where the shin ends, it is taken to repeat the thigh.
    let end = if line.points.len() == 2 && !anatomy.has_skin { 2.0 * end - line.points[0] } else { end };
    let candidates = skeleton.joints().filter(|&joint| {
        let name = &anatomy.names[joint];
        let is_at_end = line.bones.len() == 2 && anatomy.at(joint).distance(end) < 0.2 * span;
        let is_foot = anatomy.mass[joint] > 0.0 || ((name.has(Hint::Foot) || is_at_end) && !name.has(Hint::Control));
        let is_apart = limbs.iter().all(|&limb| !skeleton.carries(limb, joint) && !skeleton.carries(joint, limb));
        let is_below = (anatomy.at(last) - anatomy.at(joint)).dot(up) > 0.4 * span;
        is_foot && is_apart && is_below && anatomy.is_bone[joint] && !anatomy.names[joint].has(Hint::Accessory)
    });
    let side = anatomy.names[last].side;
    let is_its_foot = |joint: JointId| anatomy.is_named(joint, &[Hint::Foot]) && anatomy.names[joint].side == side;
    let nearest = candidates.min_by_key(|&joint| (!is_its_foot(joint), anatomy.at(joint).distance(end).to_bits()))?;
    (anatomy.at(nearest).distance(end) < 1.5 * span).then_some(nearest)
}

/// Gives a role to a bone, if there is one. `hints` are what its name would say.
fn record(anatomy: &Anatomy, mapping: &mut Mapping, role: Role, joint: Option<JointId>, hints: &[Hint], reason: &str) {
    if let Some(joint) = joint {
        mapping.found(role, joint, anatomy.names[joint].has_any(hints), reason);
    }
}

pub fn record_arm(anatomy: &Anatomy, arm: &LimbBones, side: Side, mapping: &mut Mapping) {
    let reason = "It joins the chest to the upper arm.";
    record(anatomy, mapping, Role::Shoulder(side), arm.collar, &[Hint::Collar, Hint::Shoulder], reason);
    let reason = "It starts the long bones of a mirrored pair of branches on the chest.";
    record(anatomy, mapping, Role::UpperArm(side), arm.upper, &[Hint::UpperArm, Hint::Arm, Hint::Shoulder], reason);
    let reason = "It divides the arm into two parts of like length.";
    record(anatomy, mapping, Role::LowerArm(side), arm.lower, &[Hint::LowerArm, Hint::Arm], reason);
    record(anatomy, mapping, Role::Hand(side), arm.end, &[Hint::Hand], "The forearm ends here.");
    if arm.is_close_call {
        for role in [Role::UpperArm(side), Role::LowerArm(side), Role::Hand(side)] {
            mapping.doubt(role, "Other bones of the arm would do nearly as well.");
        }
    }
}

pub fn record_leg(anatomy: &Anatomy, leg: &LimbBones, side: Side, mapping: &mut Mapping) {
    let reason = "It starts one of a mirrored pair of branches that reach the ground.";
    record(anatomy, mapping, Role::UpperLeg(side), leg.upper, &[Hint::UpperLeg, Hint::Leg, Hint::Hips], reason);
    let reason = "It divides the leg into two parts of like length.";
    record(anatomy, mapping, Role::LowerLeg(side), leg.lower, &[Hint::LowerLeg, Hint::Leg], reason);
    let is_loose = leg.end.is_some_and(|end| !anatomy.skeleton.carries(leg.root, end));
    let reason = if is_loose { "It is not under the leg, but the shin ends here." } else { "The shin ends here." };
    record(anatomy, mapping, Role::Foot(side), leg.end, &[Hint::Foot], reason);
    record(anatomy, mapping, Role::Toes(side), leg.toes, &[Hint::Toes], "It continues the foot forwards.");
    if leg.is_close_call {
        for role in [Role::UpperLeg(side), Role::LowerLeg(side), Role::Foot(side)] {
            mapping.doubt(role, "Other bones of the leg would do nearly as well.");
        }
    }
}
