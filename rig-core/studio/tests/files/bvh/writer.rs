//! Writes the mannequin's clips as BVH in the manners of different programs, with none of the code that is tested.

use glam::{Affine3A, EulerRot, Quat, Vec3, Vec3A};
use rigsmith_core::internal::model::{JointId, Posed, Role, Skeleton};

use crate::files::borrow::pose_at;
use crate::support::mannequin;

pub const FRAME_SECONDS: f32 = 1.0 / 30.0;

/// How the joints' own axes lie at rest, which decides what the zero pose looks like.
#[derive(Clone, Copy, Debug)]
pub enum Axes {
    /// The zero pose is the rest pose, turned by this within the file's space.
    Alike(Quat),
    /// Each bone runs along this axis of its own, so the zero pose is folded up.
    AlongBones(Vec3),
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub order: EulerRot,
    pub axes: Axes,
    pub file_from_model: Quat,
    pub units_per_metre: f32,
    /// Where the take is played, in metres.
    pub origin: Vec3A,
    pub positions_on_every_joint: bool,
    pub has_root_on_floor: bool,
    pub leads_with_rest_pose: bool,
    pub frames: usize,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            order: EulerRot::ZXY,
            axes: Axes::Alike(Quat::IDENTITY),
            file_from_model: Quat::IDENTITY,
            units_per_metre: 100.0,
            origin: Vec3A::ZERO,
            positions_on_every_joint: false,
            has_root_on_floor: false,
            leads_with_rest_pose: false,
            frames: 32,
        }
    }
}

impl Style {
    pub fn folded(axis: Vec3) -> Self {
        Self { axes: Axes::AlongBones(axis), ..Self::default() }
    }

    pub fn write(self, clip: &str) -> String {
        let project = mannequin();
        let skeleton = project.skeleton();
        let hips = project.roles().get(Role::Hips).unwrap();
        let root = if self.has_root_on_floor { skeleton.parent(hips).unwrap() } else { hips };
        let writer = Writer { style: self, skeleton, root, hips };
        let leading = self.leads_with_rest_pose.then(|| Posed::at_rest(skeleton));
        let motion = (0..self.frames).map(|frame| pose_at(&project, clip, frame as f32 * FRAME_SECONDS));
        let rows: Vec<String> = leading.into_iter().chain(motion).map(|pose| writer.row(&pose)).collect();
        let (joints, count) = (writer.hierarchy(root), rows.len());
        format!("HIERARCHY\n{joints}MOTION\nFrames: {count}\nFrame Time: {FRAME_SECONDS}\n{}\n", rows.join("\n"))
    }
}

struct Writer<'a> {
    style: Style,
    skeleton: &'a Skeleton,
    root: JointId,
    hips: JointId,
}

impl Writer<'_> {
    fn has_positions(&self, joint: JointId) -> bool {
        self.style.positions_on_every_joint || joint == self.root || joint == self.hips
    }

    /// A joint's axes at rest, in the mannequin's space.
    fn rest_axes(&self, joint: JointId) -> Quat {
        let axis = match self.style.axes {
            Axes::Alike(turn) => return (turn * self.style.file_from_model).inverse(),
            Axes::AlongBones(axis) => axis,
        };
        let bone = |child: JointId| (self.skeleton.position(child) - self.skeleton.position(joint)).normalize();
        let is_next = |&child: &JointId| !self.skeleton.name(child).contains("Thumb");
        let children = || self.skeleton.children(joint);
        match children().find(is_next).or(children().next()).filter(|_| self.skeleton.name(joint) != "head") {
            Some(child) => {
                // By way of the nearest axis, so that bones differ by quarter turns as a rigger's do.
                let nearest = Vec3::AXES[bone(child).abs().max_position()] * Vec3::from(bone(child).signum());
                Quat::from_rotation_arc(nearest, bone(child).into()) * Quat::from_rotation_arc(axis, nearest)
            }
            None => self.rest_axes(self.skeleton.parent(joint).unwrap()),
        }
    }

    fn in_file(&self, pose: &Posed, joint: JointId) -> Affine3A {
        let Style { file_from_model, units_per_metre, origin, .. } = self.style;
        Affine3A::from_rotation_translation(
            file_from_model * pose.turn_from_rest(self.skeleton, joint) * self.rest_axes(joint),
            (file_from_model * (pose.position(joint) + origin) * units_per_metre).into(),
        )
    }

    fn local(&self, pose: &Posed, joint: JointId) -> Affine3A {
        let parent = self.skeleton.parent(joint).filter(|_| joint != self.root);
        parent.map_or(Affine3A::IDENTITY, |parent| self.in_file(pose, parent).inverse()) * self.in_file(pose, joint)
    }

    fn hierarchy(&self, joint: JointId) -> String {
        let keyword = if joint == self.root { "ROOT" } else { "JOINT" };
        let [x, y, z] = self.local(&Posed::at_rest(self.skeleton), joint).translation.to_array();
        let positions = if self.has_positions(joint) { "6 Xposition Yposition Zposition" } else { "3" };
        let rotations: String =
            format!("{:?}", self.style.order).chars().map(|axis| format!(" {axis}rotation")).collect();
        let mut below: String = self.skeleton.children(joint).map(|child| self.hierarchy(child)).collect();
        if below.is_empty() {
            below = "End Site\n{\nOFFSET 0 0 0\n}\n".to_owned();
        }
        let name = self.skeleton.name(joint);
        format!("{keyword} {name}\n{{\nOFFSET {x} {y} {z}\nCHANNELS {positions}{rotations}\n{below}}}\n")
    }

    fn row(&self, pose: &Posed) -> String {
        let mut numbers = Vec::new();
        for joint in self.skeleton.subtree(self.root) {
            let (_, rotation, translation) = self.local(pose, joint).to_scale_rotation_translation();
            if self.has_positions(joint) {
                numbers.extend(translation.to_array());
            }
            // In double precision, since these axes bring joints near to gimbal lock.
            let (first, second, third) = rotation.as_dquat().normalize().to_euler(self.style.order);
            numbers.extend([first, second, third].map(|angle| angle.to_degrees() as f32));
        }
        numbers.iter().map(f32::to_string).collect::<Vec<_>>().join(" ")
    }
}
