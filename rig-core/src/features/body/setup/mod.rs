//! Fits the capsules to the skin, and gives the joints human ranges.

mod head;
mod limbs;
mod ranges;
mod skin;
mod trunk;

use glam::{Quat, Vec3A};

use self::skin::Skin;
use super::capsule::TaperedCapsule;
use super::settings::BodyCapsule;
use crate::model::{Humanoid, Role, SIDES, Skeleton};
use crate::setup::Filler;

/// A person's trunk, from the hip joints to the shoulder joints, as a share of the skeleton's size.
const USUAL_TRUNK: f32 = 0.29;
/// Lengths are kept to this share of the trunk, so that a centred capsule reads 0 and not noise.
const PRECISION: f32 = 1e-4;

/// A character at rest, as the fitting sees it.
struct Figure<'a> {
    skeleton: &'a Skeleton,
    roles: &'a Humanoid,
    skin: Skin,
    /// From +X left, +Y up and +Z forward to model space.
    frame: Quat,
    /// The length that estimates are shares of.
    trunk_length: f32,
}

pub fn fill(filler: &mut Filler, roles: &Humanoid) {
    let skeleton = filler.anatomy.skeleton;
    if roles.joints.is_empty() {
        return;
    }
    let ends = trunk::ends(skeleton, roles);
    let trunk_length = ends.map_or(USUAL_TRUNK * roles.body_size(skeleton), |(hips, top)| hips.distance(top));
    let skin = Skin::sample(filler.anatomy, roles, trunk_length);
    let figure = Figure { skeleton, roles, skin, frame: roles.body_frame(skeleton), trunk_length };
    let mut capsules = trunk::fit(&figure);
    let of_roles = head::fit(&figure).into_iter().chain(limbs::fit(&figure));
    capsules.extend(of_roles.map(|capsule| (capsule.role.clone(), capsule)));
    for (name, capsule) in capsules.iter().filter(|(_, capsule)| capsule.is_valid()) {
        filler.set(format!("body.capsules.{name}"), capsule);
    }
    // An animal's neck is not a person's.
    if !roles.present(SIDES.into_iter().flat_map(|side| [Role::UpperArm(side), Role::UpperLeg(side)])).is_empty() {
        for (role, range) in ranges::human(skeleton, roles) {
            filler.set(format!("body.ranges.{}", role.name()), &range);
        }
    }
}

impl Figure<'_> {
    fn at(&self, role: Role) -> Option<Vec3A> {
        self.roles.get(role).map(|joint| self.skeleton.position(joint))
    }

    /// A capsule in model space, as the rig stores it on a role.
    fn entry(&self, role: Role, capsule: TaperedCapsule) -> Option<BodyCapsule> {
        let origin = self.at(role)?;
        let is_noise = |offset: Vec3A| offset.abs().cmplt(Vec3A::splat(PRECISION * self.trunk_length));
        let offset = |point: Vec3A| Vec3A::select(is_noise(point - origin), Vec3A::ZERO, point - origin).to_array();
        Some(BodyCapsule {
            role: role.name(),
            start: offset(capsule.start),
            end: offset(capsule.end),
            start_radius: capsule.start_radius,
            end_radius: capsule.end_radius,
            ..BodyCapsule::default()
        })
    }
}
