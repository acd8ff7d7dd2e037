//! Generates skinned figures from a few lines of text, each bone with the role that it should be given.
//!
//! A line is `PARENT > BONE BONE …`, each bone under the one before; `-` is no parent. In a name, `*` stands for each
//! side and `#` for each finger. A bone is its name, a mark and a place. The marks: `=` has the place's role and
//! moves skin; `~` has the role only; `+` moves skin only; `!` does neither. A place is a landmark, or `a/b` for
//! half way between two. A line that starts with `^` leaves out the thumb, and one with `&` is for the thumb alone.

use glam::{Affine3A, Quat, Vec3};
use rigsmith_core::Side;
use rigsmith_core::internal::model::{FINGERS, Role, SIDES, Sided};
use serde_json::json;

use super::builder::Gltf;

pub struct Convention {
    pub sides: [&'static str; 2],
    /// From the thumb. An empty name leaves that finger out.
    pub fingers: [&'static str; 5],
    pub lines: &'static str,
}

/// On the left of a figure in a T-pose, in metres: the name, the place, the landmark at which its skin ends, and the
/// skin's radius.
const LANDMARKS: [(&str, [f32; 3], &str, f32); 39] = [
    ("floor", [0.0, 0.0, 0.0], "hips", 0.0),
    ("hips", [0.0, 0.97, 0.0], "spine", 0.14),
    ("spine", [0.0, 1.07, -0.01], "chest", 0.13),
    ("chest", [0.0, 1.19, -0.015], "upperChest", 0.14),
    ("upperChest", [0.0, 1.31, -0.02], "neck", 0.15),
    ("neck", [0.0, 1.48, -0.025], "head", 0.05),
    ("head", [0.0, 1.58, 0.0], "crown", 0.09),
    ("crown", [0.0, 1.78, 0.01], "crown", 0.0),
    ("jaw", [0.0, 1.6, 0.03], "chin", 0.03),
    ("chin", [0.0, 1.55, 0.1], "chin", 0.0),
    ("eye", [0.032, 1.66, 0.075], "pupil", 0.012),
    ("pupil", [0.032, 1.66, 0.09], "pupil", 0.0),
    ("shoulder", [0.04, 1.43, 0.0], "upperArm", 0.05),
    ("upperArm", [0.18, 1.42, -0.025], "lowerArm", 0.045),
    ("lowerArm", [0.46, 1.42, -0.035], "hand", 0.035),
    ("hand", [0.72, 1.42, -0.025], "knuckles", 0.022),
    ("knuckles", [0.81, 1.42, -0.025], "knuckles", 0.0),
    ("upperLeg", [0.09, 0.92, 0.0], "lowerLeg", 0.075),
    ("lowerLeg", [0.095, 0.5, 0.015], "foot", 0.05),
    ("foot", [0.1, 0.085, -0.02], "toes", 0.035),
    ("toes", [0.105, 0.02, 0.11], "toeTip", 0.02),
    ("toeTip", [0.105, 0.02, 0.18], "toeTip", 0.0),
    ("heel", [0.1, 0.0, -0.06], "heel", 0.0),
    ("pole", [0.095, 0.5, 0.5], "pole", 0.0),
    ("crest", [0.11, 1.06, 0.04], "crest", 0.0),
    ("bust", [0.07, 1.3, 0.05], "nipple", 0.05),
    ("nipple", [0.09, 1.29, 0.15], "nipple", 0.0),
    ("hair1", [0.09, 1.72, -0.05], "hair2", 0.04),
    ("hair2", [0.2, 1.5, -0.12], "hair3", 0.05),
    ("hair3", [0.23, 1.22, -0.15], "hair4", 0.04),
    ("hair4", [0.24, 0.95, -0.16], "hair4", 0.0),
    ("skirt1", [0.14, 0.99, 0.0], "skirt2", 0.06),
    ("skirt2", [0.21, 0.74, 0.0], "skirt3", 0.06),
    ("skirt3", [0.26, 0.5, 0.0], "skirt4", 0.06),
    ("skirt4", [0.29, 0.3, 0.0], "skirt4", 0.0),
    ("tail1", [0.0, 0.95, -0.12], "tail2", 0.03),
    ("tail2", [0.0, 0.8, -0.35], "tail3", 0.03),
    ("tail3", [0.0, 0.7, -0.6], "tail4", 0.02),
    ("tail4", [0.0, 0.7, -0.85], "tail4", 0.0),
];

/// From the wrist. The places of a finger are `0`, its palm bone, to `4`, its tip.
fn finger_joint(finger: usize, joint: usize) -> Vec3 {
    if finger == 0 {
        return Vec3::new(0.025, -0.012, 0.022) + Vec3::new(0.026, -0.01, 0.02) * (joint.max(1) - 1) as f32;
    }
    let (length, z) = [(0.97, 0.028), (1.0, 0.007), (0.96, -0.013), (0.85, -0.031)][finger - 1];
    let (x, y) = [(0.028, 0.0), (0.095, 0.0), (0.136, -0.004), (0.162, -0.011), (0.184, -0.02)][joint];
    Vec3::new(x * length, y, if joint == 0 { 0.5 * z } else { z })
}

/// The place, the end of its skin, and the radius.
fn landmark(name: &str, finger: usize) -> (Vec3, Vec3, f32) {
    if let Some((a, b)) = name.split_once('/') {
        let (a, b) = (landmark(a, finger), landmark(b, finger));
        return (a.0.midpoint(b.0), b.0, a.2);
    }
    if let Ok(joint) = name.parse::<usize>() {
        let wrist = landmark("hand", 0).0;
        return (wrist + finger_joint(finger, joint), wrist + finger_joint(finger, 4.min(joint + 1)), 0.008);
    }
    let find = |name: &str| LANDMARKS.iter().find(|entry| entry.0 == name).unwrap_or_else(|| panic!("no {name}"));
    let (_, at, end, radius) = *find(name);
    (at.into(), find(end).1.into(), radius)
}

#[derive(Clone, Debug)]
pub struct Bone {
    pub name: String,
    pub parent: Option<usize>,
    pub role: Option<Role>,
    /// In model space, as are `end` and `axes`.
    pub at: Vec3,
    pub end: Vec3,
    /// Of the tube of skin from `at` to `end`. 0 for none.
    pub radius: f32,
    pub axes: Quat,
}

/// Bone `i` is node `i` of its file.
#[derive(Clone, Debug, Default)]
pub struct Body {
    pub bones: Vec<Bone>,
    /// The transform of a node above all the bones.
    pub armature: Affine3A,
    /// Bones with a second tube of skin, and how far from the first that is.
    pub strays: Vec<(usize, Vec3)>,
}

impl Body {
    pub fn new(convention: &Convention) -> Self {
        Self::default().with(convention, convention.lines)
    }

    pub fn with(mut self, convention: &Convention, lines: &str) -> Self {
        for line in lines.lines().map(str::trim).filter(|line| !line.is_empty()) {
            for &side in &SIDES[..if line.contains('*') { 2 } else { 1 }] {
                let fingers = (0..5).filter(|&finger| !line.contains('#') || !convention.fingers[finger].is_empty());
                let fingers = fingers.skip(usize::from(line.starts_with('^')));
                for finger in fingers.take(if line.contains('#') && !line.starts_with('&') { 5 } else { 1 }) {
                    let line = line.trim_start_matches(['^', '&']).replace('*', convention.sides[side.index()]);
                    self.add_line(&line.replace('#', convention.fingers[finger]), side, finger);
                }
            }
        }
        self
    }

    fn add_line(&mut self, line: &str, side: Side, finger: usize) {
        let (parent, bones) = line.split_once(" > ").unwrap();
        let mut parent = (parent != "-").then(|| self.find(parent));
        for word in bones.split_whitespace() {
            let (name, rest) = word.split_at(word.find(['=', '~', '+', '!']).unwrap());
            let (mark, place) = rest.split_at(1);
            let (at, end, radius) = landmark(place, finger);
            let role = "=~".contains(mark).then(|| match place.parse::<usize>() {
                Ok(joint) => Role::Finger(side, FINGERS[finger], joint - 1),
                Err(_) => Role::from_name(place)
                    .or_else(|| {
                        Role::from_name(&format!("{}{}{}", side.name(), place[..1].to_uppercase(), &place[1..]))
                    })
                    .unwrap(),
            });
            let mirror = Vec3::new(side.sign(), 1.0, 1.0);
            let radius = if "=+".contains(mark) { radius } else { 0.0 };
            let bone = self.add(name, parent, at * mirror, end * mirror, radius);
            self.bones[bone].role = role;
            parent = Some(bone);
        }
    }

    pub fn add(&mut self, name: &str, parent: Option<usize>, at: Vec3, end: Vec3, radius: f32) -> usize {
        self.bones.push(Bone { name: name.to_owned(), parent, role: None, at, end, radius, axes: Quat::IDENTITY });
        self.bones.len() - 1
    }

    pub fn find(&self, name: &str) -> usize {
        self.bones.iter().position(|bone| bone.name == name).unwrap_or_else(|| panic!("no bone {name}"))
    }

    pub fn bone_of(&self, role: Role) -> Option<usize> {
        self.bones.iter().position(|bone| bone.role == Some(role))
    }

    pub fn carries(&self, top: usize, bone: usize) -> bool {
        std::iter::successors(Some(bone), |&bone| self.bones[bone].parent).any(|above| above == top)
    }

    pub fn renamed(mut self, name: impl Fn(&str) -> String) -> Self {
        self.bones.iter_mut().for_each(|bone| bone.name = name(&bone.name));
        self
    }

    pub fn nameless(self) -> Self {
        self.renamed(|_| String::new())
    }

    pub fn skinless(mut self) -> Self {
        self.bones.iter_mut().for_each(|bone| bone.radius = 0.0);
        self
    }

    pub fn under(self, armature: Affine3A) -> Self {
        Self { armature, ..self }
    }

    /// The same figure with the armature's transform applied to the bones.
    pub fn applied(mut self) -> Self {
        let armature = std::mem::take(&mut self.armature);
        for bone in &mut self.bones {
            (bone.at, bone.end) = (armature.transform_point3(bone.at), armature.transform_point3(bone.end));
            bone.radius *= armature.x_axis.length();
        }
        self.strays.iter_mut().for_each(|(_, offset)| *offset = armature.transform_vector3(*offset));
        self
    }

    /// Turns a pair of limbs about their first joints. `turn` is the left one's, and the right mirrors it.
    pub fn posed(mut self, role: fn(Side) -> Role, turn: Quat) -> Self {
        for (side, turn) in SIDES.into_iter().zip([turn, Quat::from_xyzw(turn.x, -turn.y, -turn.z, turn.w)]) {
            let Some(top) = self.bone_of(role(side)) else { continue };
            let pivot = self.bones[top].at;
            // A Biped's twist bones go with the forearm though they are beside it.
            let is_top =
                |&bone: &usize| self.bones[bone].at == pivot && self.bones[bone].parent == self.bones[top].parent;
            let tops: Vec<usize> = (0..self.bones.len()).filter(is_top).collect();
            let is_moved = |&bone: &usize| tops.iter().any(|&top| self.carries(top, bone));
            for index in (0..self.bones.len()).filter(is_moved).collect::<Vec<_>>() {
                let bone = &mut self.bones[index];
                [bone.at, bone.end] = [bone.at, bone.end].map(|point| pivot + turn * (point - pivot));
                bone.axes = turn * bone.axes;
            }
        }
        self
    }

    pub fn arms_lowered(self, degrees: f32) -> Self {
        self.posed(Role::UpperArm, Quat::from_rotation_z(-degrees.to_radians()))
    }

    pub fn with_random_axes(mut self, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        for bone in &mut self.bones {
            bone.axes = Quat::from_array(std::array::from_fn(|_| random.f32() - 0.5)).normalize();
        }
        self
    }

    pub fn shuffled(self, seed: u64) -> Self {
        let mut order: Vec<usize> = (0..self.bones.len()).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut order);
        self.listing(&order)
    }

    /// The children of a bone that is dropped go to the nearest one above it.
    pub fn keeping(self, keep: impl Fn(&Self, usize) -> bool) -> Self {
        let kept: Vec<usize> = (0..self.bones.len()).filter(|&bone| keep(&self, bone)).collect();
        self.listing(&kept)
    }

    fn listing(self, order: &[usize]) -> Self {
        let moved = |&old: &usize| {
            let mut above = std::iter::successors(self.bones[old].parent, |&bone| self.bones[bone].parent);
            let parent = above.find_map(|above| order.iter().position(|&kept| kept == above));
            Bone { parent, ..self.bones[old].clone() }
        };
        let stray = |&(old, offset): &(usize, Vec3)| Some((order.iter().position(|&kept| kept == old)?, offset));
        Self {
            bones: order.iter().map(moved).collect(),
            strays: self.strays.iter().filter_map(stray).collect(),
            ..self
        }
    }

    pub fn gltf(&self) -> Gltf {
        self.gltf_with_rings(4)
    }

    /// Each bone's skin is a tube of this many rings of eight vertices.
    pub fn gltf_with_rings(&self, rings: u32) -> Gltf {
        let mut file = Gltf::with_nodes(json!([]));
        let frames: Vec<_> =
            self.bones.iter().map(|bone| Affine3A::from_rotation_translation(bone.axes, bone.at)).collect();
        let mut node = |name: &str, local: Affine3A, bone: Option<usize>| {
            let (scale, rotation, translation) = local.to_scale_rotation_translation();
            let scale = if bone.is_some() { Vec3::ONE } else { scale };
            let children: Vec<_> = (0..self.bones.len()).filter(|&child| self.bones[child].parent == bone).collect();
            let node = json!({
                "name": name,
                "children": children,
                "translation": translation.to_array(),
                "rotation": rotation.to_array(),
                "scale": scale.to_array(),
            });
            file.push("nodes", node)
        };
        for (index, bone) in self.bones.iter().enumerate() {
            let above = bone.parent.map_or(Affine3A::IDENTITY, |parent| frames[parent]);
            node(&bone.name, above.inverse() * frames[index], Some(index));
        }
        node("Armature", self.armature, None);

        let (mut points, mut joints, mut corners) = (Vec::<f32>::new(), Vec::new(), Vec::new());
        let tubes = (0..self.bones.len()).map(|index| (index, Vec3::ZERO)).chain(self.strays.iter().copied());
        for (index, offset) in tubes.filter(|&(index, _)| self.bones[index].radius > 0.0) {
            let bone = &self.bones[index];
            let around = Quat::from_rotation_arc(Vec3::Y, (bone.end - bone.at).normalize_or(Vec3::Y));
            let first = points.len() as u32 / 3;
            for vertex in 0..8 * rings {
                let spoke = around * Quat::from_rotation_y((vertex % 8) as f32 * std::f32::consts::FRAC_PI_4) * Vec3::X;
                let centre = bone.at.lerp(bone.end, (vertex / 8) as f32 / (rings - 1) as f32);
                points.extend((offset + centre + spoke * bone.radius).to_array());
                joints.extend([index as u16, 0, 0, 0]);
                if vertex < 8 * (rings - 1) {
                    let (a, b) = (first + vertex, first + vertex / 8 * 8 + (vertex + 1) % 8);
                    corners.extend([a, b, b + 8, a, b + 8, a + 8]);
                }
            }
        }
        if !points.is_empty() {
            let (indices, binds) = (file.accessor(&corners, 1), file.matrices(frames.iter().map(Affine3A::inverse)));
            file.push("meshes", json!({ "primitives": [{ "indices": indices }] }));
            file.attribute("POSITION", &points, 3);
            file.attribute("JOINTS_0", &joints, 4);
            file.attribute("WEIGHTS_0", &[1.0_f32, 0.0, 0.0, 0.0].repeat(points.len() / 3), 4);
            file.push("skins", json!({ "joints": Vec::from_iter(0..frames.len()), "inverseBindMatrices": binds }));
            file.push("nodes", json!({ "name": "Body", "mesh": 0, "skin": 0 }));
        }
        file
    }
}
