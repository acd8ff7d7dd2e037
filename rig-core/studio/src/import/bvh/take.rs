//! A parsed file as a skeleton and its poses, in the file's own axes and unit.

use glam::{Quat, Vec3, Vec3A};
use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::gltf::damaged;
use rigsmith_core::internal::math::quantile;
use rigsmith_core::internal::model::{JointId, Node, NodeId, Posed, Skeleton, Trs};

use super::parse::{Bvh, Channel, Joint};

/// The frames that the measures of a take look at, and the most joints over all of them.
const MAX_SAMPLES: usize = 240;
const MAX_SAMPLED_JOINTS: usize = 200_000;
/// A first frame is cut off from the motion when a joint moves further than this part of the figure's size to the
/// second, and this many times as far as any does to the third.
const CUT_DISTANCE: f32 = 0.1;
const CUT_RATIO: f32 = 4.0;
/// Frames that are further apart than this are key poses, between which any jump is meant.
const MAX_CAPTURED_SECONDS: f64 = 0.11;
/// An offset places the figure, and is no bone of it, when it is longer than this part of the line of bones under it.
const PLACING_OFFSET: f32 = 0.5;
/// A bone that shrinks to less than this part of its `OFFSET` is a stub.
const STUB: f32 = 0.5;
/// A bone shorter than this part of the figure's size points nowhere.
const SHORTEST_BONE: f32 = 1e-3;

pub struct Take {
    bvh: Bvh,
    /// Whether position channels add to `OFFSET`. Usually they replace it.
    positions_add: bool,
    /// At rest it is in the zero pose: every angle is 0. Its joints are in the file's order.
    pub skeleton: Skeleton,
    /// The `ROOT` with the most joints.
    pub root: JointId,
    /// Where the figure starts. The joints above it, such as a marker on the floor, only carry it about.
    pub top: JointId,
    /// The length of the longest line of bones from `top`: about 1.3 m for a person.
    pub size: f32,
    pub starts_with_a_cut: bool,
    /// Poses spread evenly over the motion, from the first after any cut. With no frames, the zero pose.
    pub samples: Vec<Posed>,
}

impl Take {
    pub fn new(bvh: Bvh) -> Result<Self> {
        let positions_add = positions_add(&bvh);
        let node = |(index, joint): (usize, &Joint)| Node {
            name: joint.name.clone(),
            parent: joint.parent.map(NodeId::new),
            rest: Trs::at(usual_translation(&bvh, index, positions_add)),
        };
        let nodes: Vec<Node> = bvh.joints.iter().enumerate().map(node).collect();
        let skeleton = Skeleton::new(&nodes).map_err(|_| damaged("its joints are in a loop"))?;
        let roots = skeleton.joints().rev().filter(|&joint| skeleton.parent(joint).is_none());
        let root = roots.max_by_key(|&root| skeleton.subtree(root).len()).unwrap_or(JointId::new(0));
        let reaches = reaches(&skeleton);
        let only_places = |&joint: &JointId| {
            let is_most = 2 * skeleton.subtree(joint).len() > skeleton.subtree(root).len();
            let is_placed = bvh.joints[joint.index()].has_positions() || skeleton.children(joint).count() > 2;
            is_most && is_placed && skeleton.rest().translation(joint).length() > PLACING_OFFSET * reaches[joint]
        };
        let top = skeleton.subtree(root).rev().find(only_places).unwrap_or(root);
        let size = reaches[top];
        let mut take =
            Self { bvh, positions_add, skeleton, root, top, size, starts_with_a_cut: false, samples: Vec::new() };
        take.starts_with_a_cut = take.jumps_after_first_frame();
        take.samples = take.sample();
        Ok(take)
    }

    pub fn frame_count(&self) -> usize {
        self.bvh.motion.frame_count
    }

    pub fn seconds_at(&self, frame: usize) -> f32 {
        (frame as f64 * self.bvh.motion.frame_seconds) as f32
    }

    pub fn translation(&self, joint: JointId, frame: usize) -> Vec3A {
        translation(&self.bvh, joint.index(), frame, self.positions_add)
    }

    /// Each of the joint's angles turns about an axis that those before it have turned.
    pub fn rotation(&self, joint: JointId, frame: usize) -> Quat {
        let turn = |(channel, degrees): (Channel, f32)| match channel {
            Channel::Rotation { axis } => Some(Quat::from_axis_angle(Vec3::AXES[axis], degrees.to_radians())),
            _ => None,
        };
        self.bvh.values(joint.index(), frame).filter_map(turn).product::<Quat>().normalize()
    }

    pub fn pose(&self, frame: usize) -> Posed {
        let mut pose = self.zero_pose();
        for joint in self.skeleton.joints() {
            pose.local.set_translation(joint, self.translation(joint, frame));
            pose.local.set_rotation(joint, self.rotation(joint, frame));
        }
        pose.refresh_all(&self.skeleton);
        pose
    }

    pub fn zero_pose(&self) -> Posed {
        Posed::at_rest(&self.skeleton)
    }

    /// A joint's rotation in the file's space.
    pub fn orientation(&self, pose: &Posed, joint: JointId) -> Quat {
        pose.turn_from_rest(&self.skeleton, joint)
    }

    pub fn has_length(&self, bone: Vec3A) -> bool {
        bone.length() > SHORTEST_BONE * self.size
    }

    /// From a joint to the furthest of its children. A child in the same place stands for its own children.
    pub fn bone_of(&self, pose: &Posed, joint: JointId) -> Option<Vec3A> {
        let offset = |below: JointId| pose.position(below) - pose.position(joint);
        let is_apart = |below: JointId| self.has_length(offset(below));
        let is_next = |&below: &JointId| is_apart(below) && !self.skeleton.parent(below).is_some_and(is_apart);
        self.skeleton.descendants(joint).filter(is_next).map(offset).max_by(|a, b| a.length().total_cmp(&b.length()))
    }

    /// How high along `up` each joint of the figure is.
    fn heights(&self, pose: &Posed, up: Vec3A) -> impl Iterator<Item = f32> {
        self.skeleton.subtree(self.top).map(move |joint| pose.position(joint).dot(up))
    }

    pub fn lowest(&self, pose: &Posed, up: Vec3A) -> f32 {
        self.heights(pose, up).fold(f32::MAX, f32::min)
    }

    pub fn height(&self, pose: &Posed, up: Vec3A) -> f32 {
        self.heights(pose, up).fold(f32::MIN, f32::max) - self.lowest(pose, up)
    }

    /// What is wrong with the motion. Each continues a sentence that starts with the clip's name.
    pub fn repairs(&self) -> Vec<String> {
        let scales = |(channel, factor): (Channel, f32)| matches!(channel, Channel::Scale) && factor != 1.0;
        let is_scaled = |joint: usize| (0..self.frame_count()).any(|frame| self.bvh.values(joint, frame).any(scales));
        let mut repairs = self.bvh.motion.repairs.clone();
        if (0..self.bvh.joints.len()).any(is_scaled) {
            repairs.push("has scale channels, which are no part of BVH; they are ignored.".to_owned());
        }
        repairs
    }

    pub fn note_on_roots(&self) -> Option<String> {
        let count = self.bvh.joints.iter().filter(|joint| joint.parent.is_none()).count();
        let name = self.skeleton.label(self.root);
        (count > 1).then(|| format!("It has {count} roots. All of them move, and \"{name}\" is the character."))
    }

    fn jumps_after_first_frame(&self) -> bool {
        if self.frame_count() < 2 || self.bvh.motion.frame_seconds > MAX_CAPTURED_SECONDS {
            return false;
        }
        let [first, second, third] = [0, 1, 2].map(|frame| self.pose(frame.min(self.frame_count() - 1)));
        let furthest_move = |from: &Posed, to: &Posed| {
            let moves = self.skeleton.subtree(self.top).map(|joint| from.position(joint).distance(to.position(joint)));
            moves.fold(0.0, f32::max)
        };
        furthest_move(&first, &second) > (CUT_DISTANCE * self.size).max(CUT_RATIO * furthest_move(&second, &third))
    }

    fn sample(&self) -> Vec<Posed> {
        if self.frame_count() == 0 {
            return vec![self.zero_pose()];
        }
        let count = (MAX_SAMPLED_JOINTS / self.skeleton.len()).clamp(1, MAX_SAMPLES);
        let frames = usize::from(self.starts_with_a_cut)..self.frame_count();
        frames.step_by(self.frame_count().div_ceil(count)).map(|frame| self.pose(frame)).collect()
    }
}

fn translation(bvh: &Bvh, joint: usize, frame: usize, positions_add: bool) -> Vec3A {
    let mut translation = Vec3A::from(bvh.joints[joint].offset);
    for (channel, value) in bvh.values(joint, frame) {
        if let Channel::Position { axis } = channel {
            translation[axis] = if positions_add { translation[axis] + value } else { value };
        }
    }
    translation
}

/// The median over the take. Where a joint has position channels, its `OFFSET` may be anything.
fn usual_translation(bvh: &Bvh, joint: usize, positions_add: bool) -> Vec3A {
    let count = bvh.motion.frame_count;
    let frames = (0..count).step_by(count.div_ceil(MAX_SAMPLES).max(1));
    let translations: Vec<Vec3A> = frames.map(|frame| translation(bvh, joint, frame, positions_add)).collect();
    let median = |axis: usize| quantile(translations.iter().map(|translation| translation[axis]), 0.5);
    Vec3A::from([0, 1, 2].map(|axis| median(axis).unwrap_or(bvh.joints[joint].offset[axis])))
}

/// Bones keep their lengths, so positions add if replacing would shrink most of the bones that have them to stubs.
/// The roots follow the bones. Where only they have positions, the choice merely shifts the take.
fn positions_add(bvh: &Bvh) -> bool {
    let would_shrink = |index: usize| {
        let joint = &bvh.joints[index];
        let length = Vec3A::from(joint.offset).length();
        let is_bone = joint.parent.is_some() && joint.has_positions() && length > 0.0;
        is_bone.then(|| usual_translation(bvh, index, false).length() < STUB * length)
    };
    let votes: Vec<bool> = (0..bvh.joints.len()).filter_map(would_shrink).collect();
    2 * votes.iter().filter(|&&shrinks| shrinks).count() > votes.len()
}

/// For each joint, the length of the longest line of bones under it.
fn reaches(skeleton: &Skeleton) -> Vec<f32> {
    let mut reaches = vec![0.0_f32; skeleton.len()];
    for joint in skeleton.joints().rev() {
        if let Some(parent) = skeleton.parent(joint) {
            reaches[parent] = reaches[parent].max(reaches[joint] + skeleton.rest().translation(joint).length());
        }
    }
    reaches
}
