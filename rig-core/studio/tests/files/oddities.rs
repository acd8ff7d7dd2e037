//! What other people's rigs have that tidy ones do not. Each edits a figure of any convention, in its T-pose.

use fastrand::Rng;
use glam::{Quat, Vec3, vec3};
use rigsmith_core::Side;
use rigsmith_core::internal::model::{FINGERS, Finger, Role, SIDES, Sided};

use super::body::{Body, Bone};

pub struct Oddity {
    pub name: &'static str,
    pub apply: fn(&mut Body, &mut Rng),
}

macro_rules! oddities {
    ($($name:ident),*) => { &[$(Oddity { name: stringify!($name), apply: $name }),*] };
}

/// In the order that they are applied in.
pub const ODDITIES: &[Oddity] = oddities![
    long_neck,
    pelvis_beside_spine,
    digitigrade_legs,
    thumb_carpal,
    finger_nulls,
    share_bones,
    helpers_on_hands,
    helpers_on_forearms,
    tail,
    held_axe,
    banner,
    stray_skin,
    hunched,
    extra_roots,
    limbs_from_root,
    control_rig,
    far_cameras
];

pub fn between(random: &mut Rng, least: f32, most: f32) -> f32 {
    least + (most - least) * random.f32()
}

impl Body {
    fn of(&self, role: Role) -> usize {
        self.bone_of(role).unwrap_or_else(|| panic!("no {role:?}"))
    }

    fn place(&self, role: Role) -> Vec3 {
        self.bones[self.of(role)].at
    }

    /// A new bone between this one and its parent.
    fn insert_above(&mut self, bone: usize, name: &str, at: Vec3, radius: f32) -> usize {
        let added = self.add(name, self.bones[bone].parent, at, self.bones[bone].at, radius);
        self.bones[bone].parent = Some(added);
        added
    }

    /// A bone at each point. The last one marks the end.
    fn add_chain(&mut self, name: &str, mut parent: Option<usize>, points: &[Vec3], radius: f32) {
        for (index, ends) in points.windows(2).enumerate() {
            parent = Some(self.add(&format!("{name}_{index}"), parent, ends[0], ends[1], radius));
        }
        let last = points[points.len() - 1];
        self.add(&format!("{name}_end"), parent, last, last, 0.0);
    }

    fn move_under(&mut self, top: usize, change: impl Fn(Vec3) -> Vec3) {
        for index in (0..self.bones.len()).filter(|&bone| self.carries(top, bone)).collect::<Vec<_>>() {
            let bone = &mut self.bones[index];
            (bone.at, bone.end) = (change(bone.at), change(bone.end));
        }
    }

    fn root(&self) -> usize {
        std::iter::successors(Some(self.of(Role::Hips)), |&bone| self.bones[bone].parent).last().unwrap()
    }

    fn top_of_spine(&self) -> usize {
        self.bone_of(Role::UpperChest).unwrap_or_else(|| self.of(Role::Chest))
    }
}

fn long_neck(body: &mut Body, random: &mut Rng) {
    let head = body.of(Role::Head);
    for number in 0..random.usize(1..=2) {
        let at = body.bones[head].at;
        body.move_under(head, |point| point + vec3(0.0, 0.06, 0.01));
        body.insert_above(head, &format!("neck_extra{number}"), at, 0.05);
    }
}

fn pelvis_beside_spine(body: &mut Body, random: &mut Rng) {
    let hips = body.of(Role::Hips);
    if body.bones[body.of(Role::UpperLeg(Side::Left))].parent != Some(hips) {
        return;
    }
    let at = body.bones[hips].at - Vec3::Y * between(random, 0.0, 0.04);
    let pelvis = body.add("lower_pelvis", Some(hips), at, at - Vec3::Y * 0.1, 0.13);
    for side in SIDES {
        let thigh = body.of(Role::UpperLeg(side));
        body.bones[thigh].parent = Some(pelvis);
    }
}

/// The knee goes forwards, and a hock stands between it and the foot.
fn digitigrade_legs(body: &mut Body, random: &mut Rng) {
    let bend = between(random, 0.08, 0.18);
    for side in SIDES {
        let [thigh, shin, foot] = [Role::UpperLeg, Role::LowerLeg, Role::Foot].map(|role| body.of(role(side)));
        let [hip, knee, ankle] = [thigh, shin, foot].map(|bone| body.bones[bone].at);
        let new_knee = knee + vec3(0.0, 0.1, bend);
        let hock = vec3(ankle.x, 0.3, ankle.z - bend);
        let bent = |point: Vec3| match point.y {
            y if y >= knee.y => hip.lerp(new_knee, (hip.y - y) / (hip.y - knee.y)),
            y => new_knee.lerp(hock, (knee.y - y) / (knee.y - ankle.y)),
        };
        let is_on_leg =
            |bone: &Bone| bone.at.distance(bone.at.clamp(ankle.min(hip) - 0.03, hip.max(knee) + 0.03)) == 0.0;
        for index in 0..body.bones.len() {
            if body.carries(thigh, index) && !body.carries(foot, index) && is_on_leg(&body.bones[index]) {
                let bone = &mut body.bones[index];
                (bone.at, bone.end) = (bent(bone.at), bent(bone.end));
            }
        }
        body.insert_above(foot, &format!("hock_{}", side.name()), hock, 0.035);
    }
}

fn thumb_carpal(body: &mut Body, random: &mut Rng) {
    let share = between(random, 0.1, 0.6);
    for side in SIDES {
        let Some(thumb) = body.bone_of(Role::Finger(side, Finger::Thumb, 0)) else { return };
        let at = body.place(Role::Hand(side)).lerp(body.bones[thumb].at, share);
        body.insert_above(thumb, &format!("{}0", body.bones[thumb].name), at, 0.008);
    }
}

/// A weightless joint before each finger, at the wrist or at the knuckle, or a palm bone half way.
fn finger_nulls(body: &mut Body, random: &mut Rng) {
    let (share, radius) = [(0.0, 0.0), (1.0, 0.0), (0.3, 0.008), (0.5, 0.008)][random.usize(..4)];
    for (side, &finger) in SIDES.into_iter().flat_map(|side| FINGERS[1..].iter().map(move |finger| (side, finger))) {
        let Some(first) = body.bone_of(Role::Finger(side, finger, 0)) else { continue };
        let from = body.bones[body.bones[first].parent.unwrap()].at;
        if radius > 0.0 && from != body.place(Role::Hand(side)) {
            continue;
        }
        let name = body.bones[first].name.clone() + if radius > 0.0 { "_base" } else { "_null" };
        body.insert_above(first, &name, from.lerp(body.bones[first].at, share), radius);
    }
}

fn share_bones(body: &mut Body, _: &mut Rng) {
    for side in SIDES {
        for (role, name) in
            [(Role::Toes(side), "ToeBaseShareBone"), (Role::Hand(side), "HandShare"), (Role::Foot(side), "FootTwist")]
        {
            let Bone { parent, at, .. } = body.bones[body.of(role)];
            body.add(&format!("{}_{name}", side.title()), parent, at, at + Vec3::Y * 0.01, 0.02);
        }
    }
}

fn helpers_on_hands(body: &mut Body, random: &mut Rng) {
    let count = random.usize(1..=3);
    for side in SIDES {
        let hand = body.of(Role::Hand(side));
        let wrist = body.bones[hand].at;
        for way in [Vec3::Y, Vec3::NEG_Y, Vec3::NEG_Z].into_iter().take(count) {
            body.add_chain(
                &format!("cuff_{}", side.name()),
                Some(hand),
                &[wrist + way * 0.02, wrist + way * 0.06],
                0.01,
            );
        }
    }
}

fn helpers_on_forearms(body: &mut Body, _: &mut Rng) {
    for side in SIDES {
        let forearm = body.of(Role::LowerArm(side));
        let (elbow, wrist) = (body.bones[forearm].at, body.place(Role::Hand(side)));
        let middle = elbow.midpoint(wrist) + Vec3::Z * 0.03;
        body.add_chain(&format!("forearm_arm.{}", side.name()), Some(forearm), &[elbow + Vec3::Z * 0.03, middle], 0.03);
        body.add_chain(&format!("forearm_hand.{}", side.name()), Some(forearm), &[middle, wrist], 0.03);
    }
}

fn tail(body: &mut Body, random: &mut Rng) {
    let hips = body.of(Role::Hips);
    let step = vec3(0.0, between(random, -0.15, 0.05), -0.12);
    let points: Vec<Vec3> = (1..6).map(|bone| body.bones[hips].at + step * bone as f32).collect();
    body.add_chain("queue", Some(hips), &points, 0.03);
}

/// As tall as its bearer or more, on bones of its own in one hand.
fn held_axe(body: &mut Body, random: &mut Rng) {
    let hand = body.of(Role::Hand(SIDES[random.usize(..2)]));
    let start = body.bones[hand].at + vec3(0.0, -0.03, 0.0);
    let shaft = [Vec3::Y, Vec3::NEG_Y, Vec3::Z][random.usize(..3)] * between(random, 0.7, 1.6);
    body.add_chain("axe", Some(hand), &[start, start + shaft, start + 2.0 * shaft], 0.12);
}

fn banner(body: &mut Body, random: &mut Rng) {
    let chest = body.top_of_spine();
    let start = body.bones[chest].at + vec3(0.0, 0.0, -0.2);
    let pole = Vec3::Y * between(random, 0.5, 1.5);
    body.add_chain("banner", Some(chest), &[start, start + pole, start + 2.0 * pole], 0.1);
}

fn stray_skin(body: &mut Body, random: &mut Rng) {
    let owner = body.of([Role::Head, Role::Foot(Side::Left), Role::Hand(Side::Right)][random.usize(..3)]);
    let way = vec3(between(random, -1.0, 1.0), between(random, -1.0, 1.0), 1.0);
    body.strays.push((owner, way * between(random, 15.0, 50.0)));
}

/// The back leans, the head looks ahead, and the arms stay level.
fn hunched(body: &mut Body, random: &mut Rng) {
    let lean = between(random, 0.4, 1.1);
    let leg = body.of(Role::UpperLeg(Side::Left));
    let back = [Role::Spine, Role::Chest]
        .map(|role| body.of(role))
        .into_iter()
        .find(|&bone| !body.carries(bone, leg))
        .unwrap();
    let level =
        [Role::UpperArm(Side::Left), Role::UpperArm(Side::Right), Role::Head].map(|role| (body.of(role), -lean));
    for (top, angle) in [(back, lean)].into_iter().chain(level) {
        let pivot = body.bones[top].at;
        body.move_under(top, |point| pivot + Quat::from_rotation_x(angle) * (point - pivot));
    }
}

fn extra_roots(body: &mut Body, random: &mut Rng) {
    for name in ["HipsCtrl", "COG", "Reference"].into_iter().skip(random.usize(..3)) {
        let at = if random.bool() { body.place(Role::Hips) } else { Vec3::ZERO };
        body.insert_above(body.root(), name, at, 0.0);
    }
}

/// As when only the deforming bones of a control rig are exported.
fn limbs_from_root(body: &mut Body, random: &mut Rng) {
    let root = body.insert_above(body.root(), "rig", Vec3::ZERO, 0.0);
    let tops: &[fn(Side) -> Role] = if random.bool() { &[Role::UpperLeg] } else { &[Role::UpperLeg, Role::Shoulder] };
    for role in tops.iter().flat_map(|role| SIDES.map(role)) {
        let top = body.of(role);
        body.bones[top].parent = Some(root);
    }
}

/// A weightless copy of the skeleton.
fn control_rig(body: &mut Body, _: &mut Rng) {
    let count = body.bones.len();
    let copy = |bone: &Bone| Bone {
        name: format!("Ctrl_{}", bone.name),
        parent: bone.parent.map(|parent| parent + count),
        role: None,
        radius: 0.0,
        ..*bone
    };
    body.bones.extend(body.bones.iter().map(copy).collect::<Vec<_>>());
}

fn far_cameras(body: &mut Body, random: &mut Rng) {
    let scene = body.insert_above(body.root(), "Scene", Vec3::ZERO, 0.0);
    for name in ["Camera", "Light", "Sun"] {
        let at = vec3(between(random, -1.0, 1.0), between(random, -1.0, 1.0), 1.0) * between(random, 8.0, 300.0);
        body.add_chain(name, Some(scene), &[at, at * 0.9], 0.0);
    }
}
