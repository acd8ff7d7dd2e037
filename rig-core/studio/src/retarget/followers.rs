//! Bones that belong to a part of the body without hanging from it: loose limbs, and markers such as `ik_foot_l`.

use glam::Vec3A;
use rigsmith_core::internal::math::along_segment;
use rigsmith_core::internal::model::{JointId, Posed, Role, SIDES};

use super::Figure;
use super::reference::Reference;

/// In lengths of the leg: how near a marker is to its hand or foot, and a loose bone with skin to its part of the body.
const ON_END: f32 = 0.02;
const ON_BODY: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
pub struct Follower {
    pub joint: JointId,
    pub leader: JointId,
    /// A bone with a role has a turn of its own, and only its place follows.
    turns: bool,
}

/// Each after any that its leader or its parent depends on.
pub struct Followers(pub Vec<Follower>);

/// The roles that a role's bone is joined to, nearest first.
fn roles_above(role: Role) -> Vec<Role> {
    let trunk = |count: usize| Role::TRUNK[..count].iter().rev().copied();
    let in_limb = |limb: [Role; 4]| {
        limb.into_iter().take_while(move |&above| above != role).collect::<Vec<_>>().into_iter().rev()
    };
    match role {
        Role::Shoulder(side) | Role::UpperArm(side) | Role::LowerArm(side) | Role::Hand(side) => {
            in_limb(Role::arm(side)).chain(trunk(4)).collect()
        }
        Role::UpperLeg(side) | Role::LowerLeg(side) | Role::Foot(side) | Role::Toes(side) => {
            in_limb(Role::leg(side)).chain([Role::Hips]).collect()
        }
        Role::Finger(side, finger, bone) => {
            (0..bone).rev().map(|bone| Role::Finger(side, finger, bone)).chain([Role::Hand(side)]).collect()
        }
        Role::Jaw | Role::Eye(_) => vec![Role::Head],
        _ => trunk(Role::TRUNK.iter().position(|&above| above == role).unwrap_or(0)).collect(),
    }
}

/// The bones with no role that go along with a part of the body.
pub fn riders(figure: Figure) -> Vec<Follower> {
    let Some(hips) = figure.roles.get(Role::Hips) else { return Vec::new() };
    let Followers(all) = Followers::find(&Reference::at_rest(figure), hips, true);
    all.into_iter().filter(|follower| follower.turns).collect()
}

impl Followers {
    /// `hips` is the bone that the hips' motion is given to.
    pub fn find(figure: &Reference, hips: JointId, with_markers: bool) -> Self {
        let Reference { skeleton, roles, .. } = *figure;
        let driven = |role: Role| if role == Role::Hips { Some(hips) } else { roles.get(role) };
        let loose_role = |role: Role| {
            let joint = driven(role)?;
            let leader = roles_above(role).into_iter().find_map(driven)?;
            // A bone that hangs a little lower on the same trunk is joined well enough.
            let is_on_trunk = Role::TRUNK.contains(&roles.role_of(leader).unwrap_or(Role::Hips))
                && skeleton.parent(joint).is_some_and(|parent| {
                    skeleton.carries(hips, parent)
                        && figure.position(parent).distance(figure.position(joint))
                            <= figure.position(hips).distance(figure.position(joint))
                        && parent != hips
                });
            let is_joined = skeleton.carries(leader, joint) || skeleton.carries(joint, leader) || is_on_trunk;
            (!is_joined).then_some(Follower { joint, leader, turns: false })
        };
        let mut all: Vec<Follower> = Role::all().filter_map(loose_role).collect();

        let leg = figure.leg_length().unwrap_or_else(|| roles.body_size(skeleton));
        let in_body: Vec<JointId> = roles.joints.values().copied().chain([hips]).collect();
        let is_apart = |&joint: &JointId| {
            in_body.iter().all(|&bone| !skeleton.carries(bone, joint) && !skeleton.carries(joint, bone))
        };
        let apart: Vec<JointId> = skeleton.joints().filter(is_apart).collect();
        let has_skin = if apart.is_empty() { Vec::new() } else { skinned_joints(figure) };
        let ends = roles.present(SIDES.into_iter().flat_map(|side| [Role::Hand(side), Role::Foot(side)]));
        for joint in apart {
            let place = figure.position(joint);
            let is_carried = all.iter().any(|follower| skeleton.carries(follower.joint, joint));
            let leader = if has_skin[joint] && !is_carried {
                nearest_bone(figure, hips, place).filter(|&(_, off)| off < ON_BODY * leg).map(|(bone, _)| bone)
            } else if with_markers && !has_skin[joint] {
                ends.iter().copied().find(|&end| figure.position(end).distance(place) < ON_END * leg)
            } else {
                None
            };
            all.extend(leader.map(|leader| Follower { joint, leader, turns: true }));
        }
        Self(all)
    }

    pub fn carry(&self, figure: &Reference, pose: &mut Posed) {
        for &Follower { joint, leader, turns } in &self.0 {
            if turns {
                figure.set_turn(pose, joint, figure.turn(pose, leader));
            }
            pose.move_to(figure.skeleton, joint, figure.carried(pose, leader, figure.position(joint)));
        }
    }
}

fn skinned_joints(figure: &Reference) -> Vec<bool> {
    let character = figure.character;
    let mut has_skin = vec![false; figure.skeleton.len()];
    for (mesh, part) in character.parts() {
        if let Some(skin) = mesh.skin {
            part.influences
                .iter()
                .for_each(|influence| has_skin[character.skins[skin].joints[influence.slots[0] as usize]] = true);
        }
    }
    has_skin
}

/// The bone of the trunk or of a limb that passes nearest to a point, and how near.
fn nearest_bone(figure: &Reference, hips: JointId, point: Vec3A) -> Option<(JointId, f32)> {
    let roles = figure.roles;
    let lines = [roles.present(Role::TRUNK)]
        .into_iter()
        .chain(SIDES.into_iter().flat_map(|side| [roles.present(Role::arm(side)), roles.present(Role::leg(side))]));
    let mut best: Option<(JointId, f32)> = None;
    for line in lines {
        for (place, &bone) in line.iter().enumerate() {
            let (start, end) = (figure.position(bone), figure.position(*line.get(place + 1).unwrap_or(&bone)));
            let share = if start == end { 0.0 } else { along_segment(start, end, point).0.clamp(0.0, 1.0) };
            let off = start.lerp(end, share).distance(point);
            if best.is_none_or(|(_, least)| off < least) {
                best = Some((if roles.get(Role::Hips) == Some(bone) { hips } else { bone }, off));
            }
        }
    }
    best
}
