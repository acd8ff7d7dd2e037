//! Picking up, putting down, sockets, hand to hand, and single fingers.

mod carry;
mod cues;
mod fingers;
mod moves;
mod sockets;

use std::sync::LazyLock;

use glam::{Affine3A, Quat, Vec3A};
use rigsmith_core::internal::api::{bound, solver_of, state};
use rigsmith_core::internal::grip::HandPose;
use rigsmith_core::internal::math::angle_of;
use rigsmith_core::internal::model::{Role, Trs};
use rigsmith_core::{Inputs, Instance, Side, Transform};
use rigsmith_studio::project::Project;

use crate::poser::grips::take;
use crate::support::mannequin;

/// The right hand's grip, and its mirror image.
pub const RIGHT: &str = "held";
pub const LEFT: &str = "held left";
pub const SECONDS: f32 = 1.6;
const DT: f32 = 1.0 / 240.0;

pub fn with_grips(mut project: Project, prop: &str) -> Project {
    take(&mut project, prop, Side::Right, HandPose::Power);
    let mirrored = project.bring_grip(&project.clone(), RIGHT, Side::Left, &|_| true).unwrap();
    assert_eq!(mirrored.as_deref(), Some(LEFT));
    project
}

pub fn swordsman() -> Project {
    static PROJECT: LazyLock<Project> = LazyLock::new(|| with_grips(mannequin(), "builtin:sword"));
    PROJECT.clone()
}

#[derive(Clone)]
pub struct Hero {
    pub instance: Instance,
    pub inputs: Inputs,
}

/// How far a joint or the prop goes in one step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Step {
    /// On a person of 1.75 m.
    pub millimetres: f32,
    pub degrees: f32,
}

/// The largest step, and the most by which a step exceeds those on both sides of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Jolt {
    pub largest: Step,
    pub spike: Step,
}

impl Jolt {
    /// A pop is a spike. A flip that is spread over a few steps is over 10 m or 8 turns a second.
    #[track_caller]
    pub fn assert_smooth(self, what: &str) {
        let Self { largest, spike } = self;
        assert!(spike.millimetres < 2.0 && spike.degrees < 1.0, "{what}: {self:?}");
        assert!(largest.millimetres < 10_000.0 * DT && largest.degrees < 8.0 * 360.0 * DT, "{what}: {self:?}");
    }
}

impl Hero {
    pub fn new(project: &Project, clip: &str) -> Self {
        let mut hero = Self { instance: project.solver().instance(), inputs: Inputs::new() };
        assert!(hero.instance.play(clip));
        hero.instance.settle(&hero.inputs);
        hero
    }

    pub fn holding(project: &Project, clip: &str) -> Self {
        let mut hero = Self::new(project, clip);
        assert!(hero.instance.set_grip_weight(RIGHT, 1.0, 0.0));
        hero.instance.settle(&hero.inputs);
        hero
    }

    pub fn at(&self, role: Role) -> Vec3A {
        state(&self.instance).pose.position(bound(solver_of(&self.instance)).humanoid.get(role).unwrap())
    }

    pub fn prop(&self, grip: &str) -> Affine3A {
        Trs { scale: Vec3A::ONE, ..Trs::from_plain(&self.instance.prop_transform(grip).unwrap()) }.matrix()
    }

    /// How far the hand is from having the prop at its anchor.
    pub fn miss(&self) -> f32 {
        state(&self.instance).handling.props[0].miss
    }

    /// A place for the prop at which the right hand has its fingers ahead, its thumb up and its wrist at this point.
    pub fn place_for_wrist(&self, wrist: Vec3A) -> Transform {
        let bound = bound(solver_of(&self.instance));
        let handler = bound.handling.handlers[0].as_ref().unwrap();
        let turn = bound.torso.frame * rigsmith_core::internal::math::facing(handler.along, handler.across).inverse();
        Trs::from_matrix(&(Affine3A::from_rotation_translation(turn, wrist.into()) * handler.prop_in_hand)).plain()
    }

    fn snapshot(&self) -> Vec<(Vec3A, Quat)> {
        let (bound, pose) = (bound(solver_of(&self.instance)), &state(&self.instance).pose);
        let joints = bound.humanoid.present(Role::all()).into_iter();
        let prop = Trs::from_matrix(&self.prop(RIGHT));
        let places = joints.map(|joint| (pose.position(joint), pose.turn_from_rest(&bound.skeleton, joint)));
        places.chain([(prop.translation, prop.rotation)]).collect()
    }

    /// Makes a call between two steps, and plays on.
    #[track_caller]
    pub fn play(&mut self, seconds: f32, call: impl FnOnce(&mut Instance) -> bool) -> Jolt {
        let mut frames = vec![self.snapshot()];
        self.instance.update(DT, &self.inputs);
        frames.push(self.snapshot());
        assert!(call(&mut self.instance), "the call was refused");
        for _ in 0..(seconds / DT).round() as usize {
            self.instance.update(DT, &self.inputs);
            frames.push(self.snapshot());
        }
        let size = bound(solver_of(&self.instance)).torso.height;
        let mut jolt = Jolt::default();
        for part in 0..frames[0].len() {
            let step = |pair: &[Vec<(Vec3A, Quat)>]| {
                let ((from, from_turn), (to, to_turn)) = (pair[0][part], pair[1][part]);
                assert!(to.is_finite() && to_turn.is_finite());
                let degrees = angle_of(to_turn * from_turn.inverse()).to_degrees();
                Step { millimetres: 1750.0 * from.distance(to) / size, degrees }
            };
            let steps: Vec<Step> = frames.windows(2).map(step).collect();
            for &[before, now, after] in steps.array_windows() {
                let Jolt { largest, spike } = &mut jolt;
                largest.millimetres = largest.millimetres.max(now.millimetres);
                largest.degrees = largest.degrees.max(now.degrees);
                spike.millimetres = spike.millimetres.max(now.millimetres - before.millimetres.max(after.millimetres));
                spike.degrees = spike.degrees.max(now.degrees - before.degrees.max(after.degrees));
            }
        }
        jolt
    }

    /// The same for a whole move, with a little after it.
    #[track_caller]
    pub fn finish(&mut self, call: impl FnOnce(&mut Instance) -> bool) -> Jolt {
        self.play(SECONDS + 0.05, call)
    }

    /// Sets the prop down at once.
    pub fn set_out(&mut self, place: Transform) {
        assert!(self.instance.put_down(RIGHT, Some(place), 0.0));
        self.instance.update(0.0, &self.inputs);
    }

    #[track_caller]
    pub fn assert_same_pose(&self, other: &Self) {
        for role in bound(solver_of(&self.instance)).humanoid.joints.keys() {
            assert!(self.at(*role).distance(other.at(*role)) < 1e-4, "{role:?}");
        }
    }
}

pub fn matrix(place: &Transform) -> Affine3A {
    Trs::from_plain(place).matrix()
}
