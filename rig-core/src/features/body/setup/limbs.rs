//! The neck and the limbs: a capsule from joint to joint, and one round each hand and foot.

use std::ops::Range;

use glam::{Quat, Vec3A};

use super::Figure;
use super::skin::bulk;
use crate::features::body::roles::{ancestors, next_in_limb, rest_direction};
use crate::features::body::{BodyCapsule, TaperedCapsule};
use crate::model::math::{Bounds, along_segment, facing, reject};
use crate::model::{PerSide, Role, Side};

/// The stretches of a bone whose skin gives each end its girth.
const NEAR_END: Range<f32> = 0.1..0.45;
const FAR_END: Range<f32> = 0.6..0.95;
/// A part this many times as bulky as its twin wears or holds something, and takes the twin's shape.
const LOPSIDED: f32 = 1.4;
/// A thigh that is this many times as thick at the knee as the shin is has a skirt round it.
const FLARE: f32 = 1.6;

/// A person's part, in lengths of the trunk.
struct Usual {
    start_radius: f32,
    end_radius: f32,
    length: f32,
}

impl Usual {
    fn of(role: Role) -> Self {
        match role {
            Role::UpperArm(_) => Self { start_radius: 0.1, end_radius: 0.08, length: 0.58 },
            Role::LowerArm(_) => Self { start_radius: 0.08, end_radius: 0.06, length: 0.52 },
            Role::Hand(_) => Self { start_radius: 0.06, end_radius: 0.06, length: 0.34 },
            Role::UpperLeg(_) => Self { start_radius: 0.17, end_radius: 0.12, length: 0.85 },
            Role::LowerLeg(_) => Self { start_radius: 0.12, end_radius: 0.08, length: 0.85 },
            Role::Foot(_) => Self { start_radius: 0.09, end_radius: 0.07, length: 0.4 },
            _ => Self { start_radius: 0.11, end_radius: 0.11, length: 0.2 },
        }
    }
}

pub fn fit(figure: &Figure) -> Vec<BodyCapsule> {
    let mut capsules =
        Vec::from_iter(between(figure, Role::Neck, Role::Head).and_then(|neck| figure.entry(Role::Neck, neck)));
    let parts: [fn(Side) -> Role; 6] =
        [Role::UpperArm, Role::LowerArm, Role::Hand, Role::UpperLeg, Role::LowerLeg, Role::Foot];
    for role in parts {
        let pair = PerSide::from_fn(|side| figure.entry(role(side), fit_part(figure, role(side))?));
        capsules.extend(unburdened(figure, &pair.left, &pair.right));
        capsules.extend(unburdened(figure, &pair.right, &pair.left));
    }
    capsules
}

/// A capsule, or its twin's mirror image where a shield or a weapon has swollen it.
fn unburdened(figure: &Figure, capsule: &Option<BodyCapsule>, twin: &Option<BodyCapsule>) -> Option<BodyCapsule> {
    let girth = |capsule: &BodyCapsule| capsule.start_radius + capsule.end_radius;
    let length = |capsule: &BodyCapsule| Vec3A::from(capsule.start).distance(capsule.end.into()) + girth(capsule);
    let capsule = capsule.as_ref()?;
    match twin {
        Some(twin) if girth(capsule) > LOPSIDED * girth(twin) || length(capsule) > LOPSIDED * length(twin) => {
            twin.mirrored(figure.skeleton, figure.roles)
        }
        _ => Some(capsule.clone()),
    }
}

fn fit_part(figure: &Figure, role: Role) -> Option<TaperedCapsule> {
    let next = next_in_limb(role).filter(|&next| !matches!(next, Role::Finger(..)));
    let Some(capsule) = next.and_then(|next| between(figure, role, next)) else { return last_part(figure, role) };
    if let Role::UpperLeg(side) = role
        && let Some(shin) = between(figure, Role::LowerLeg(side), Role::Foot(side))
        && capsule.end_radius > FLARE * shin.start_radius
    {
        let start_radius = capsule.start_radius.min(FLARE * shin.start_radius);
        return Some(TaperedCapsule {
            start: figure.at(role)?,
            end: shin.start,
            start_radius,
            end_radius: shin.start_radius,
        });
    }
    Some(capsule)
}

/// From one joint to the next.
fn between(figure: &Figure, role: Role, next: Role) -> Option<TaperedCapsule> {
    let (start, end) = figure.at(role).zip(figure.at(next))?;
    let axis = (end - start).try_normalize()?;
    let frame = facing(axis, figure.frame * Vec3A::Z);
    let mut points: Vec<Vec3A> = figure.skin.of([role]).collect();
    // A Biped's forearm twist bones hang from the upper arm.
    if let Role::LowerArm(side) = role
        && let Some(upper) = rest_direction(figure.skeleton, figure.roles, Role::UpperArm(side))
    {
        points.extend(figure.skin.of([Role::UpperArm(side)]).filter(|&point| (point - start).dot(upper + axis) > 0.0));
    }
    let ring = |stretch: Range<f32>| {
        let ring = points.iter().filter(|&&point| stretch.contains(&along_segment(start, end, point).0));
        bulk(ring.map(|&point| frame.inverse() * reject(point - start, axis)))
    };
    // Where another bone has most of the skin, what is left is a patch on one side.
    let is_closed = |ring: &Bounds| ring.min.x < 0.0 && ring.min.y < 0.0 && ring.max.x > 0.0 && ring.max.y > 0.0;
    let sphere = |joint: Vec3A, stretch: Range<f32>, usual_radius: f32| match ring(stretch)
        .filter(is_closed)
        .or_else(|| ring(0.0..1.0))
    {
        Some(ring) => (joint + frame * ring.centre(), 0.5 * ring.size().x.midpoint(ring.size().y)),
        None => (joint, usual_radius * figure.trunk_length),
    };
    let usual = Usual::of(role);
    let (start, start_radius) = sphere(start, NEAR_END, usual.start_radius);
    let (end, end_radius) = sphere(end, FAR_END, usual.end_radius);
    Some(TaperedCapsule { start, end, start_radius, end_radius })
}

/// Round a hand, a foot, or a bone that ends a limb which has neither.
fn last_part(figure: &Figure, role: Role) -> Option<TaperedCapsule> {
    let origin = figure.at(role)?;
    let points = || figure.skin.of([role]).map(|point| point - origin);
    let frame = last_frame(figure, role, bulk(points()).map(|bounds| bounds.centre()))?;
    let Some(bounds) = bulk(points().map(|point| frame.inverse() * point)) else {
        let Usual { start_radius, end_radius, length } = Usual::of(role);
        let scale = figure.trunk_length;
        let end = origin + frame * Vec3A::Z * (length - end_radius) * scale;
        return Some(TaperedCapsule {
            start: origin,
            end,
            start_radius: start_radius * scale,
            end_radius: end_radius * scale,
        });
    };
    let half = 0.5 * bounds.size();
    let radius = half.x.midpoint(half.y);
    let reach = Vec3A::Z * (half.z - radius).max(0.0);
    let place = |reach: Vec3A| origin + frame * (bounds.centre() + reach);
    Some(TaperedCapsule { start: place(-reach), end: place(reach), start_radius: radius, end_radius: radius })
}

/// +Z is along the part: level for a foot, and otherwise to the middle of its skin or on from the bone above.
fn last_frame(figure: &Figure, role: Role, to_skin: Option<Vec3A>) -> Option<Quat> {
    let up = figure.frame * Vec3A::Y;
    let origin = figure.at(role)?;
    if let Role::Foot(side) = role {
        let to_toes = figure.at(Role::Toes(side)).and_then(|toes| reject(toes - origin, up).try_normalize());
        return Some(to_toes.map_or(figure.frame, |forward| facing(forward, up)));
    }
    let onward = || Some(origin - ancestors(role).find_map(|above| figure.at(above))?);
    let along = rest_direction(figure.skeleton, figure.roles, role).or(to_skin).or_else(onward)?;
    Some(facing(along, figure.frame * Vec3A::Z))
}
