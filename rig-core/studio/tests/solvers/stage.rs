//! A character on a stage, for tests to direct.

use glam::{Quat, Vec3A};
use rigsmith_core::internal::api::{bind, bound, state};
use rigsmith_core::internal::document::{Keys, Rig};
use rigsmith_core::internal::frame::Subject;
use rigsmith_core::internal::math::angle_of;
use rigsmith_core::internal::model::{JointId, Node, NodeId, Posed, Skeleton, Trs};
use rigsmith_core::{ContactLimb, Inputs, Instance, Side, Solver, Transform};

use crate::support::mannequin;

pub const MM: f32 = 1e-3;
pub const DT: f32 = 1.0 / 60.0;
pub const LEFT_FOOT: ContactLimb = ContactLimb::Foot(Side::Left);
pub const RIGHT_FOOT: ContactLimb = ContactLimb::Foot(Side::Right);
pub const LEFT_HAND: ContactLimb = ContactLimb::Hand(Side::Left);

#[derive(Clone)]
pub struct Actor {
    pub solver: Solver,
    pub instance: Instance,
    pub inputs: Inputs,
}

impl Actor {
    /// The mannequin with its rig edited, at the start of a clip. An empty name leaves it at rest.
    pub fn new(clip: &str, edit: impl FnOnce(&mut Rig)) -> Self {
        let mut project = mannequin();
        edit(&mut project.rig);
        Self::of(project.solver(), clip)
    }

    /// The mannequin at rest with its nodes edited. `edit` gets them with a way to find one by name.
    pub fn rebuilt(rig: impl FnOnce(&mut Rig), edit: impl FnOnce(&mut Vec<Node>, &dyn Fn(&str) -> NodeId)) -> Self {
        let mut project = mannequin();
        rig(&mut project.rig);
        let old = project.skeleton();
        // The nodes are listed in the order of the joints.
        let node_of = |joint: JointId| NodeId::new(joint.index());
        let node = |joint| Node {
            name: old.name(joint).into(),
            parent: old.parent(joint).map(node_of),
            rest: old.rest().get(joint),
        };
        let mut nodes: Vec<Node> = old.joints().map(node).collect();
        edit(&mut nodes, &|name| node_of(old.find(name).unwrap()));
        let skeleton = Skeleton::new(&nodes).unwrap();
        let mut keys = Keys::default();
        skeleton.joints().for_each(|joint| keys.insert(skeleton.name(joint), joint));
        Self::of(
            bind(
                &project.rig,
                &Subject { skeleton: &skeleton.into(), keys: &keys, shapes: &[], materials: &[], clips: &[] },
            ),
            "",
        )
    }

    pub fn of(solver: Solver, clip: &str) -> Self {
        let mut instance = solver.instance();
        assert_eq!(instance.play(clip), !clip.is_empty());
        Self { solver, instance, inputs: Inputs::new() }.settled()
    }

    pub fn settled(mut self) -> Self {
        self.instance.settle(&self.inputs);
        self
    }

    /// Looks level, this many degrees to the left.
    pub fn looking(mut self, degrees: f32) -> Self {
        let target = self.at("head") + Quat::from_rotation_y(degrees.to_radians()) * Vec3A::Z * 20.0;
        self.inputs.set_look_at(Some(target.to_array()), 1.0);
        self.settled()
    }

    /// Gives a limb the plane through the point at this height under the left foot.
    pub fn on(mut self, limb: ContactLimb, height: f32, normal: [f32; 3]) -> Self {
        assert!(self.inputs.set_floor(limb, [0.09, height, 0.0], normal, 1.0));
        self.settled()
    }

    pub fn step(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.instance.update(DT, &self.inputs));
    }

    /// Steps one frame from the rest pose with some bones changed.
    pub fn step_from(&mut self, edits: &[(&str, Vec3A, Quat)]) {
        let skeleton = self.skeleton();
        let mut pose = vec![Transform::IDENTITY; skeleton.len()];
        for joint in skeleton.joints() {
            let mut local: Trs = skeleton.rest().get(joint);
            for &(_, offset, turn) in edits.iter().filter(|edit| edit.0 == skeleton.name(joint)) {
                (local.translation, local.rotation) = (local.translation + offset, turn * local.rotation);
            }
            pose[skeleton.node(joint)] = local.plain();
        }
        assert!(self.instance.update_from(&pose, DT, &self.inputs));
    }

    pub fn skeleton(&self) -> &Skeleton {
        &bound(&self.solver).skeleton
    }

    pub fn pose(&self) -> &Posed {
        &state(&self.instance).pose
    }

    pub fn at(&self, bone: &str) -> Vec3A {
        self.pose().position(self.skeleton().find(bone).unwrap())
    }

    pub fn turn(&self, bone: &str) -> Quat {
        self.pose().turn_from_rest(self.skeleton(), self.skeleton().find(bone).unwrap())
    }

    /// How far a bone is from where another actor has it.
    pub fn gap(&self, other: &Self, bone: &str) -> f32 {
        self.at(bone).distance(other.at(bone))
    }

    pub fn degrees_from(&self, other: &Self, bone: &str) -> f32 {
        angle_of(self.turn(bone) * other.turn(bone).inverse()).to_degrees()
    }

    pub fn height(&self, limb: ContactLimb) -> f32 {
        self.instance.contact(limb).unwrap().height().unwrap()
    }
}

/// The furthest that any joint moves between two poses. NaN if one of them is not finite.
pub fn largest_move(a: &Posed, b: &Posed) -> f32 {
    let moves = a.model.iter().zip(&b.model).map(|(a, b)| a.translation.distance(b.translation));
    moves.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap()
}

/// A point in the cube from -1 to 1.
pub fn any_point(random: &mut fastrand::Rng) -> Vec3A {
    Vec3A::new(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0
}

pub fn any_turn(random: &mut fastrand::Rng, radians: f32) -> Quat {
    Quat::from_scaled_axis((any_point(random) * radians).into())
}

pub fn hold_hands(rig: &mut Rig) {
    rig.hold.enabled = true;
    (rig.hold.left_hand.weight, rig.hold.right_hand.weight) = (1.0, 1.0);
}

#[track_caller]
pub fn below(value: f32, limit: f32) {
    assert!(value < limit, "{value} is not below {limit}");
}

#[track_caller]
pub fn above(value: f32, limit: f32) {
    assert!(value > limit, "{value} is not above {limit}");
}
