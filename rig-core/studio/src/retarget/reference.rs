//! The pose that a character stands in, which retargeting measures every turn from.
//!
//! That is the pose of its nodes, unless the file was saved in the middle of a clip and its bind pose stands better.

use glam::{Affine3A, Quat, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::math::{along_segment, angle_between, facing, inverse, reject};
use rigsmith_core::internal::model::{Character, Humanoid, JointId, Pose, Posed, Role, SIDES, Skeleton};

use super::Figure;

/// The bind pose is used when it is less posed than the nodes by this much. See [`posedness`].
const CLEARLY_POSED: f32 = 0.12;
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
        let backs = skeleton.joints().map(|joint| pose.turn_from_rest(skeleton, joint).inverse()).collect();
        pose.model.iter().all(Affine3A::is_finite).then_some(Self { character, skeleton, roles, pose, frame, backs })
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

/// How far a pose is from standing, whichever way it is turned: how unlike its two sides are and how far its legs are
/// folded, both in lengths of the leg, and half the angle between its legs and its back.
fn posedness(at: &dyn Fn(Role) -> Option<Vec3A>) -> Option<f32> {
    let both = |role: fn(Side) -> Role| at(role(Side::Left)).zip(at(role(Side::Right)));
    let middle = |role: fn(Side) -> Role| both(role).map(|(left, right)| left.midpoint(right));
    let (hip, other_hip) = both(Role::UpperLeg)?;
    let (pelvis, left) = (hip.midpoint(other_hip), (hip - other_hip).try_normalize()?);
    let (knee, foot) = (at(Role::LowerLeg(Side::Left))?, at(Role::Foot(Side::Left))?);
    let leg = hip.distance(knee) + knee.distance(foot);
    let joints: [fn(Side) -> Role; 5] = [Role::UpperArm, Role::LowerArm, Role::Hand, Role::LowerLeg, Role::Foot];
    let mirrored = |point: Vec3A| point - 2.0 * left * (point - pelvis).dot(left);
    let errors: Vec<f32> =
        joints.into_iter().filter_map(both).map(|(ours, theirs)| mirrored(ours).distance(theirs)).collect();
    let lopsided = errors.iter().sum::<f32>() / errors.len() as f32 / leg;
    let folded = 1.0 - hip.distance(foot) / leg;
    let lean = angle_between(middle(Role::UpperArm)? - pelvis, pelvis - middle(Role::Foot)?);
    Some(lopsided + folded + 0.5 * lean).filter(|value| value.is_finite())
}
