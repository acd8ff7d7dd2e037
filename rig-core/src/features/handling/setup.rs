//! Proposes sockets on the skin of the body's capsules: at each hip, on each thigh and behind each shoulder.

use glam::{Mat3A, Quat, Vec3A};

use super::settings::Socket;
use crate::features::body::{BodyCapsule, BoundCapsule};
use crate::features::grip::Place;
use crate::model::math::{reject, rotation_arc};
use crate::model::{Humanoid, Posed, Role, SIDES, Side, Sided};
use crate::setup::Filler;

/// From the capsules to the middle of a handle, in lengths of the arm: room for the fingers behind it.
const STAND_OFF: f32 = 0.075;
/// At the hip, the wrist too is between the handle and the belly.
const HIP_STAND_OFF: f32 = 0.115;
/// Steps out along a ray until it is that far from every capsule.
const MAX_STEPS: usize = 64;

/// From the shoulder joint to a handle on the back, in lengths of the arm: inwards and up.
const OVER_SHOULDER: Vec3A = Vec3A::new(-0.06, 0.2, 0.0);
/// How far down the thigh's capsule a pistol's grip is.
const DOWN_THIGH: f32 = 0.05;

#[derive(Clone, Copy, Debug)]
enum Site {
    /// A sword, for the other hand to draw: its hilt is before the hip, and its blade slants back beside the leg.
    Hip,
    /// A pistol, for the hand of the same side.
    Thigh,
    /// Something long, across the back, with its handle standing up behind the shoulder.
    Back,
}

/// Directions are those of the left side, with +X to the left, +Y up and +Z ahead.
impl Site {
    const ALL: [Self; 3] = [Self::Hip, Self::Thigh, Self::Back];

    /// The name of the capsule that it is on, after its side.
    fn capsule(self) -> &'static str {
        match self {
            Self::Hip => "Waist",
            Self::Thigh => "UpperLeg",
            Self::Back => "Chest",
        }
    }

    fn out(self) -> Vec3A {
        match self {
            Self::Hip => Vec3A::new(0.45, 0.0, 1.0),
            Self::Thigh => Vec3A::X,
            Self::Back => Vec3A::NEG_Z,
        }
    }

    /// The side of the handle that the hand comes from. A hand that reaches across lies on top, or its elbow must rise.
    fn hand_side(self) -> Vec3A {
        match self {
            Self::Hip => Vec3A::new(0.1, 1.0, 0.6),
            Self::Thigh | Self::Back => self.out(),
        }
    }

    fn hangs(self) -> Vec3A {
        match self {
            Self::Hip => Vec3A::new(0.62, -0.55, -0.56),
            Self::Thigh => Vec3A::new(0.0, -1.0, 0.1),
            Self::Back => Vec3A::new(-0.4, -1.0, 0.0),
        }
    }
}

pub fn fill(filler: &mut Filler, roles: &Humanoid) {
    // The body's part of Auto Setup has run, and its values are not in the rig yet.
    let fitted = filler.values.iter().filter_map(|(path, value)| {
        let name = path.strip_prefix("body.capsules.")?;
        let capsule: BodyCapsule = serde_json::from_value(value.clone()).ok()?;
        Some((name.to_owned(), BoundCapsule::new(&capsule, roles)?))
    });
    let capsules: Vec<(String, BoundCapsule)> = fitted.collect();
    for side in SIDES {
        for site in Site::ALL {
            let socket = propose(filler, roles, &capsules, site, side);
            filler.set(format!("sockets.{}{site:?}", side.name()), &socket);
        }
    }
}

fn propose(
    filler: &Filler,
    roles: &Humanoid,
    capsules: &[(String, BoundCapsule)],
    site: Site,
    side: Side,
) -> Option<Socket> {
    let skeleton = filler.anatomy.skeleton;
    let rest = Posed::at_rest(skeleton);
    let at = |role| roles.get(role).map(|joint| skeleton.position(joint));
    let (shoulder, elbow) = (at(Role::UpperArm(side))?, at(Role::LowerArm(side))?);
    let arm = shoulder.distance(elbow) + elbow.distance(at(Role::Hand(side))?);
    let wanted = format!("{}{}", side.name(), site.capsule());
    let (_, capsule) = capsules.iter().find(|(name, _)| *name == wanted)?;
    let solid = capsule.posed(skeleton, &rest);

    let upright = roles.body_frame(skeleton);
    let (role, frame, inside) = match site {
        Site::Hip => (Role::Hips, upright, solid.start),
        // The leg may be spread or bent at rest.
        Site::Thigh => {
            let leg = at(Role::LowerLeg(side))? - at(capsule.role)?;
            (capsule.role, rotation_arc(upright * Vec3A::NEG_Y, leg) * upright, solid.centre_at(DOWN_THIGH))
        }
        Site::Back => (capsule.role, upright, solid.centre_at(0.5)),
    };
    let in_model = |direction: Vec3A| frame * (direction * Vec3A::new(side.sign(), 1.0, 1.0));
    let out = in_model(site.out()).normalize();
    let obstacles = capsules.iter().filter(|(_, other)| other.role == role || Role::TRUNK.contains(&other.role));
    let obstacles: Vec<_> = obstacles.map(|(_, other)| other.posed(skeleton, &rest)).collect();
    let stand_off = if let Site::Hip = site { HIP_STAND_OFF } else { STAND_OFF };
    let step_out = |mut point: Vec3A| {
        for _ in 0..MAX_STEPS {
            let gap = obstacles.iter().map(|obstacle| obstacle.gap(point).distance).fold(f32::MAX, f32::min);
            point += out * (stand_off * arm - gap).max(0.0);
        }
        point
    };
    let mut point = step_out(inside);
    if let Site::Back = site {
        point = step_out(point + reject(shoulder + in_model(OVER_SHOULDER) * arm - point, out));
    }
    let up = -in_model(site.hangs()).normalize();
    let out = reject(in_model(site.hand_side()), up).normalize();
    let turn = Quat::from_mat3a(&Mat3A::from_cols(up.cross(out), up, out));
    Some(Socket { role: role.name(), place: Place::new(point - at(role)?, turn), ..Socket::default() })
}
