//! Figures drawn from a seed: a convention, proportions, oddities, a pose and a way of saving it.

use std::f32::consts::FRAC_PI_2;

use fastrand::Rng;
use glam::{Affine3A, Quat, Vec3};
use rigsmith_core::internal::model::Role;

use super::body::{Body, Convention};
use super::conventions::*;
use super::oddities::{ODDITIES, between};

const CONVENTIONS: [(&str, &Convention); 11] = [
    ("Mixamo", &MIXAMO),
    ("Unreal", &UNREAL),
    ("Rigify", &RIGIFY),
    ("Biped", &BIPED),
    ("Character Creator", &CHARACTER_CREATOR),
    ("Daz", &DAZ),
    ("MakeHuman", &MAKE_HUMAN),
    ("VRoid", &VROID),
    ("MMD", &MMD),
    ("motion capture", &MOTION_CAPTURE),
    ("numbered", &NUMBERED),
];
/// The chance of each oddity, which gives a figure about three.
const ODDITY_CHANCE: f32 = 0.18;

pub struct Generated {
    pub body: Body,
    /// Its convention and its oddities.
    pub traits: Vec<&'static str>,
}

pub fn generate(seed: u64) -> Generated {
    let random = &mut Rng::with_seed(seed);
    let (name, convention) = CONVENTIONS[random.usize(..CONVENTIONS.len())];
    let mut body = Body::new(convention);
    let mut traits = vec![name];
    let chosen: Vec<_> = ODDITIES.iter().filter(|_| random.f32() < ODDITY_CHANCE).collect();
    for oddity in chosen {
        (oddity.apply)(&mut body, random);
        traits.push(oddity.name);
    }
    reproportion(&mut body, random);
    let body = body
        .posed(Role::LowerArm, Quat::from_rotation_y(-between(random, 0.0, 0.6)))
        .arms_lowered(between(random, 0.0, 70.0))
        .with_random_axes(seed)
        .shuffled(seed);
    let scale = [1.0, 100.0, 0.01, 39.37][random.usize(..4)];
    let facing = Quat::from_rotation_y(FRAC_PI_2 * random.u8(..4) as f32);
    let body = body.under(Affine3A::from_scale_rotation_translation(Vec3::splat(scale), facing, Vec3::ZERO));
    Generated { body: if random.bool() { body.applied() } else { body }, traits }
}

/// From a dwarf's legs to a stilt walker's, with arms and a head to match or not.
fn reproportion(body: &mut Body, random: &mut Rng) {
    /// Where the legs end, the arms start and the head starts, in the T-pose.
    const HIP: f32 = 0.92;
    const SHOULDER: f32 = 0.18;
    const CHIN: f32 = 1.58;
    let (legs, arms, head) = (between(random, 0.6, 1.3), between(random, 0.75, 1.3), between(random, 0.9, 2.0));
    let stretch = |point: Vec3| {
        let x = point.x + (point.x.abs() - SHOULDER).max(0.0) * (arms - 1.0) * point.x.signum();
        let y = point.y + point.y.min(HIP) * (legs - 1.0) + (point.y - CHIN).max(0.0) * (head - 1.0);
        Vec3::new(x, y, point.z)
    };
    for bone in &mut body.bones {
        (bone.at, bone.end) = (stretch(bone.at), stretch(bone.end));
    }
}
