//! The pose that a character stands in, which retargeting measures every turn from.
//!
//! That is the pose of its nodes, unless the file was saved in the middle of a clip and its bind pose stands better.

use glam::{Affine3A, Quat, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::math::{along_segment, angle_between, facing, inverse, reject, rotation_arc};
use rigsmith_core::internal::model::{Character, Humanoid, JointId, Pose, Posed, Role, SIDES, Skeleton};

use super::Figure;
use super::stance::{CLEARLY_POSED, best_standing_frame, posedness};

/// A leg stays bent if its knee is bent by more than this, in radians, or a bone under the knee is this part of the
/// leg's length off the shin.
const BENT_KNEE: f32 = 1.1;
const HOCK: f32 = 0.06;
/// A bind pose is in the model's own space if its size is the nodes' to within this part.
const SAME_SCALE: f32 = 0.1;

pub struct Reference<'a> {
    pub character: &'a Character,
    pub skeleton: &'a Skeleton,
    pub roles: &'a Humanoid,
    pub pose: Posed,
    /// From +X left, +Y up and +Z forward to model space.
    pub frame: Quat,
    /// For each joint, what undoes its turn from rest into this pose. Empty when this is the rest pose.
    backs: Vec<Quat>,
}

impl<'a> Reference<'a> {
    pub fn at_rest(Figure { character, roles }: Figure<'a>) -> Self {
        let skeleton = &*character.skeleton;
        Self {
            character,
            skeleton,
            roles,
            pose: Posed::at_rest(skeleton),
            frame: roles.body_frame(skeleton),
            backs: Vec::new(),
        }
    }

    pub fn new(figure: Figure<'a>) -> Self {
        let rest = Self::at_rest(figure);
        rest.as_bound().unwrap_or(rest)
    }

    /// An animation file with no skin has no bind pose, so a frame of its clips may have to stand in for it.
    pub fn of_source(figure: Figure<'a>) -> Self {
        let reference = Self::new(figure);
        reference.as_played().unwrap_or(reference)
    }

    /// A frame of this character, with its model-space matrices.
    pub fn posed(&self, local: &Pose) -> Posed {
        let mut pose = Posed { local: local.clone(), ..self.pose.clone() };
        pose.refresh_all(self.skeleton);
        pose
    }

    pub fn up(&self) -> Vec3A {
        self.frame * Vec3A::Y
    }

    pub fn position(&self, joint: JointId) -> Vec3A {
        self.pose.position(joint)
    }

    pub fn at(&self, role: Role) -> Option<Vec3A> {
        self.roles.get(role).map(|joint| self.position(joint))
    }

    /// The model-space rotation that takes a joint from this pose to another.
    pub fn turn(&self, pose: &Posed, joint: JointId) -> Quat {
        let turn = pose.turn_from_rest(self.skeleton, joint);
        self.backs.get(joint.index()).map_or(turn, |&back| turn * back)
    }

    /// Turns a joint so that [`Self::turn`] is this.
    pub fn set_turn(&self, pose: &mut Posed, joint: JointId, turn: Quat) {
        pose.turn(self.skeleton, joint, turn * self.turn(pose, joint).inverse());
    }

    /// Where a point of this pose is when a joint carries it in another.
    pub fn carried(&self, pose: &Posed, joint: JointId, point: Vec3A) -> Vec3A {
        pose.position(joint) + self.turn(pose, joint) * (point - self.position(joint))
    }

    /// The point between the hip joints. The hips bone may be anywhere, even on the floor.
    pub fn pelvis(&self, pose: &Posed) -> Vec3A {
        match SIDES.map(|side| self.roles.get(Role::UpperLeg(side))) {
            [Some(left), Some(right)] => pose.position(left).midpoint(pose.position(right)),
            _ => self.roles.get(Role::Hips).map_or(Vec3A::ZERO, |hips| pose.position(hips)),
        }
    }

    /// The length of the bones between these roles.
    pub fn length(&self, roles: &[Role]) -> Option<f32> {
        roles.windows(2).map(|pair| Some(self.at(pair[0])?.distance(self.at(pair[1])?))).sum()
    }

    /// Whether the leg stands folded, as an animal's hind leg does.
    pub fn has_bent_leg(&self, side: Side) -> bool {
        let [Some(hip), Some(knee), Some(foot), _] = Role::leg(side).map(|role| self.roles.get(role)) else {
            return false;
        };
        let [top, middle, end] = [hip, knee, foot].map(|joint| self.position(joint));
        let is_hock = |joint: JointId| along_segment(middle, end, self.position(joint)).1 > HOCK * top.distance(end);
        let between = self.skeleton.ancestors(foot).take_while(|&joint| joint != knee);
        angle_between(middle - top, end - middle) > BENT_KNEE
            || (self.skeleton.carries(knee, foot) && between.into_iter().any(is_hock))
    }

    /// How far the hip is over the ankle when the character stands or, with no knee, over the lowest joint.
    pub fn leg_length(&self) -> Option<f32> {
        let [hip, knee, foot, _] = Role::leg(Side::Left);
        let bones =
            if self.has_bent_leg(Side::Left) { self.length(&[hip, foot]) } else { self.length(&[hip, knee, foot]) };
        let over_floor = || {
            let floor =
                self.skeleton.joints().map(|joint| self.position(joint).dot(self.up())).fold(f32::MAX, f32::min);
            let top = [hip, knee, foot].into_iter().find_map(|role| self.at(role))?;
            Some(top.dot(self.up()) - floor)
        };
        bones.or_else(over_floor).filter(|&length| length > 0.0)
    }

    /// The frame that stands best, facing along an axis and over the same spot, if that is clearly better than the nodes.
    fn as_played(&self) -> Option<Self> {
        let Self { character, skeleton, roles, .. } = *self;
        let to_beat = posedness(&|role| self.at(role))?;
        if character.parts().next().is_some() || to_beat < CLEARLY_POSED {
            return None;
        }
        let mut pose = best_standing_frame(Figure { character, roles }, self.leg_length()?, to_beat)?;
        let [left_hip, right_hip] = SIDES.map(|side| roles.get(Role::UpperLeg(side)));
        let across = (pose.position(left_hip?) - pose.position(right_hip?)).with_y(0.0).try_normalize()?;
        let left = nearest_axis(across);
        let squaring = rotation_arc(across, left);
        let pelvis = self.pelvis(&pose);
        let place = self.pelvis(&self.pose).with_y(pelvis.y);
        for top in skeleton.joints().filter(|&joint| skeleton.parent(joint).is_none()) {
            pose.move_to(skeleton, top, place + squaring * (pose.position(top) - pelvis));
            pose.turn(skeleton, top, squaring);
        }
        self.standing_in(pose, facing(left.cross(Vec3A::Y), Vec3A::Y))
    }

    fn standing_in(&self, pose: Posed, frame: Quat) -> Option<Self> {
        let backs = self.skeleton.joints().map(|joint| pose.turn_from_rest(self.skeleton, joint).inverse()).collect();
        pose.model.iter().all(Affine3A::is_finite).then_some(Self { pose, frame, backs, ..*self })
    }

    /// The bind pose, stood on the floor, if that is clearly the better one.
    fn as_bound(&self) -> Option<Self> {
        let Self { character, skeleton, roles, .. } = *self;
        let hips = roles.get(Role::Hips)?;
        let bind = character.bind_pose(hips);
        let in_bind = |role: Role| roles.get(role).map(|joint| bind[joint].translation);
        if posedness(&|role| self.at(role))? < posedness(&in_bind)? + CLEARLY_POSED {
            return None;
        }
        let slot_of_hips = |joints: &[JointId]| joints.iter().position(|&joint| joint == hips);
        let hips_from_mesh =
            character.skins.iter().find_map(|skin| Some(skin.inverse_binds[slot_of_hips(&skin.joints)?]))?;
        let mesh_from_model = inverse(&(skeleton.rest_model()[hips] * hips_from_mesh))?;
        let in_mesh = |role: Role| Some(mesh_from_model.transform_point3a(in_bind(role)?));
        let mesh_frame = square_frame(&in_mesh)?;
        let scale = mesh_from_model.matrix3.x_axis.length();
        let is_in_place = (mesh_frame * Vec3A::Y).y > 0.5 && (scale - 1.0).abs() < SAME_SCALE;
        let (frame, placement) = if is_in_place {
            (mesh_frame, mesh_from_model)
        } else {
            let left = nearest_axis(reject(self.frame * Vec3A::X, Vec3A::Y));
            let frame = facing(left.cross(Vec3A::Y), Vec3A::Y);
            let upright = Affine3A::from_scale_rotation_translation(
                glam::Vec3::splat(1.0 / scale),
                frame * mesh_frame.inverse(),
                glam::Vec3::ZERO,
            );
            (frame, upright * mesh_from_model)
        };

        let mut pose = Posed::at_rest(skeleton);
        let mut is_bound = vec![false; skeleton.len()];
        character.skins.iter().flat_map(|skin| &skin.joints).for_each(|&joint| is_bound[joint] = true);
        for joint in skeleton.joints().filter(|&joint| is_bound[joint]) {
            let matrix = placement * bind[joint];
            let turn = skeleton.turn_from_rest(joint, &matrix) * pose.turn_from_rest(skeleton, joint).inverse();
            pose.turn(skeleton, joint, turn);
            pose.move_to(skeleton, joint, matrix.translation);
        }
        if !is_in_place {
            let lowest =
                |model: &[Affine3A]| character.body_surface(model, &[]).bounds().map_or(0.0, |bounds| bounds.min.y);
            let shift =
                (self.pelvis(&self.pose) - self.pelvis(&pose)).with_y(lowest(&self.pose.model) - lowest(&pose.model));
            for top in skeleton
                .joints()
                .filter(|&joint| is_bound[joint] && skeleton.ancestors(joint).all(|above| !is_bound[above]))
            {
                pose.move_to(skeleton, top, pose.position(top) + shift);
            }
        }
        self.standing_in(pose, frame)
    }
}

fn nearest_axis(way: Vec3A) -> Vec3A {
    let axes = Vec3A::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    axes.max_by(|a, b| a.dot(way).total_cmp(&b.dot(way))).unwrap_or(Vec3A::Y)
}

/// A body's frame, taken to lie along the axes.
fn square_frame(at: &dyn Fn(Role) -> Option<Vec3A>) -> Option<Quat> {
    let up = nearest_axis(
        at(Role::UpperArm(Side::Left))? - at(Role::Foot(Side::Left))? + at(Role::UpperArm(Side::Right))?
            - at(Role::Foot(Side::Right))?,
    );
    let left = nearest_axis(reject(at(Role::UpperLeg(Side::Left))? - at(Role::UpperLeg(Side::Right))?, up));
    Some(facing(left.cross(up), up))
}
