//! Each setting of the Poser and of a posable, as a game sees it.

use std::sync::mpsc;

use glam::{Affine3A, Quat, Vec3A};
use rigsmith_core::internal::api::state;
use rigsmith_core::internal::document::Choice;
use rigsmith_core::internal::grip::{
    Capsule, Hand, HandPose, HandShape, IdlePose, Place, Posable, Poser, Poses, PositionMode, RotationMode,
};
use rigsmith_core::internal::model::{Finger, Posed, Trs};
use rigsmith_core::{Ghost, Inputs, Instance, Side};
use rigsmith_studio::project::Project;

use crate::support::mannequin;

/// The mannequin's right hand at rest, with a bar 3 cm thick in front of its knuckles.
struct Stage {
    project: Project,
    hand: Hand,
    /// The bar runs along its own X, and its +Y faces the palm.
    bar: Affine3A,
    radius: f32,
    /// The layer of a wall that stands a little way out from the palm.
    wall: Option<&'static str>,
}

struct Outcome {
    closed: bool,
    pose: Posed,
    /// Takes the hand at rest to the ghost.
    moved: Affine3A,
}

impl Stage {
    fn new() -> Self {
        let mut project = mannequin();
        project.rig.poser.ghost_matches_master_wrist = true;
        project.rig.posables.insert("bar".into(), Posable { model: "builtin:ball".into(), ..Posable::default() });
        let hand = project.hand(Side::Right).unwrap();
        let bar = Affine3A { translation: hand.knuckles + hand.palm * (hand.palm_depth + 0.02), ..hand.palm_frame() };
        Self { project, hand, bar, radius: 0.015, wall: None }
    }

    /// With the bar 10 cm further off, and the ghost free to go to it.
    fn apart() -> Self {
        let mut stage = Self::new().poser(|poser| poser.ghost_matches_master_wrist = false);
        stage.bar.translation += stage.hand.palm * 0.1;
        stage
    }

    fn poser(mut self, change: impl FnOnce(&mut Poser)) -> Self {
        change(&mut self.project.rig.poser);
        self
    }

    fn posable(mut self, change: impl FnOnce(&mut Posable)) -> Self {
        change(self.project.rig.posables.get_mut("bar").unwrap());
        self
    }

    fn distance(&self, point: Vec3A) -> f32 {
        let local = self.bar.inverse().transform_point3a(point);
        local.with_x((local.x.abs() - 0.1).max(0.0)).length() - self.radius
    }

    /// Closes on each posable in turn, then applies the ghost.
    fn run_with(&self, posables: &[Option<&str>], blend: f32) -> Outcome {
        let solver = self.project.solver();
        let (mut master, mut ghost): (Instance, _) = (solver.instance(), Ghost::new(&solver, Side::Right).unwrap());
        master.settle(&Inputs::new());
        let wall = |point: [f32; 3]| 0.045 - (Vec3A::from(point) - self.hand.knuckles).dot(self.hand.palm);
        let others: Vec<_> = self.wall.iter().map(|&layer| rigsmith_core::Collider::new(layer, &wall)).collect();
        let mut closed = false;
        for &posable in posables {
            ghost.set_posable(posable);
            closed = ghost.close(&master, Trs::from_matrix(&self.bar).plain(), &|p| self.distance(p.into()), &others);
        }
        ghost.apply(&mut master, blend);
        master.settle(&Inputs::new());
        let rest = self.project.skeleton().rest_model()[self.hand.wrist];
        Outcome {
            closed,
            pose: state(&master).pose.clone(),
            moved: Trs::from_plain(&ghost.wrist()).matrix() * rest.inverse(),
        }
    }

    fn run(&self) -> Outcome {
        self.run_with(&[Some("bar")], 1.0)
    }

    /// The least gap between the bar and the middle finger's outer bones.
    fn gap(&self) -> f32 {
        let (Outcome { pose, moved, .. }, finger) = (self.run(), self.hand.finger(Finger::Middle).unwrap());
        let bone = |bone: usize| {
            let joint = finger.joints[bone];
            let Capsule { start, end, radius } = finger.capsule(&finger.pose(&finger.rest), bone);
            let span = pose.turn_from_rest(self.project.skeleton(), joint) * (end - start);
            [0.3, 0.65, 1.0].map(|t| self.distance(moved.transform_point3a(pose.position(joint) + span * t)) - radius)
        };
        (0..3).flat_map(bone).fold(f32::MAX, f32::min)
    }

    fn named(&self, pose: HandPose) -> HandShape {
        *Poses::stored(&self.hand, &self.project.rig.poser.right).get(pose)
    }

    /// Whether the middle finger has this shape.
    fn has(&self, outcome: &Outcome, shape: &HandShape) -> bool {
        let finger = self.hand.finger(Finger::Middle).unwrap();
        outcome.pose.position(finger.joints[2]).distance(finger.pose(&shape[2]).points[2]) < 1e-4
    }

    fn reaches(&self, pose: HandPose) -> bool {
        self.has(&self.run(), &self.named(pose))
    }

    /// The ghost's palm in the bar's frame.
    fn palm(&self) -> Affine3A {
        self.bar.inverse() * self.run().moved * self.hand.palm_frame()
    }
}

#[test]
fn fingers_stop_at_the_surface_and_thicker_bones_sooner() {
    assert!(Stage::new().gap().abs() < 0.001);
    assert!(Stage::new().posable(|posable| posable.bone_thickness = 1.3).gap() > 0.001);
}

#[test]
fn each_gesture_is_the_goal_and_forcing_it_ignores_the_prop() {
    for &gesture in HandPose::ALL.iter() {
        let stage = Stage::new().posable(|posable| (posable.gesture, posable.force_end_pose) = (gesture, true));
        assert!(stage.reaches(gesture), "{gesture:?}");
    }
    assert!(!Stage::new().reaches(HandPose::Power));
}

#[test]
fn the_custom_gesture_falls_back_on_the_hands_own_pose() {
    let stage = Stage::new().posable(|posable| (posable.gesture, posable.force_end_pose) = (HandPose::Custom, true));
    assert!(stage.reaches(HandPose::Custom));
    let angles = stage.hand.angles_of(&stage.named(HandPose::FullPinch));
    let stage = stage.posable(|posable| posable.custom_end_pose = Some(angles));
    assert!(stage.reaches(HandPose::FullPinch));
    assert!(stage.posable(|posable| posable.gesture = HandPose::Power).reaches(HandPose::Power));
}

#[test]
fn start_and_stop_bound_the_closing() {
    assert!(Stage::new().posable(|posable| posable.stop = 0.0).reaches(HandPose::Opened));
    assert!(Stage::new().posable(|posable| posable.start = 1.0).reaches(HandPose::Power));
}

#[test]
fn a_prop_beyond_max_distance_is_left_alone() {
    assert!(Stage::apart().run().closed);
    let stage = Stage::apart().poser(|poser| poser.max_distance = 0.05);
    assert!(!stage.run().closed && stage.reaches(HandPose::Opened));
}

#[test]
fn the_ghost_goes_to_the_prop_unless_it_matches_the_master_wrist() {
    let from_axis = Stage::apart().palm().translation.length();
    assert!((0.014..0.035).contains(&from_axis), "{from_axis}");
    let held_back = Stage::apart().poser(|poser| poser.ghost_matches_master_wrist = true);
    assert!(held_back.run().moved.abs_diff_eq(Affine3A::IDENTITY, 1e-4));
}

#[test]
fn stand_off_lifts_the_palm() {
    let lift = Stage::apart().posable(|posable| posable.stand_off = 0.01).palm().translation
        - Stage::apart().palm().translation;
    assert!((lift.length() - 0.01).abs() < 1e-4, "{lift}");
}

#[test]
fn the_position_modes_choose_the_place_on_the_prop() {
    let along_bar = |mode| {
        let point = Some(Place::new(Vec3A::new(0.08, -0.015, 0.0), Quat::IDENTITY));
        Stage::apart()
            .posable(|posable| (posable.position_mode, posable.pose_point) = (mode, point))
            .palm()
            .translation
            .x
    };
    assert!((along_bar(PositionMode::PosePoint) - 0.08).abs() < 1e-3);
    assert!((0.04..0.075).contains(&along_bar(PositionMode::RayHit)));
    assert!(along_bar(PositionMode::ClosestPoint).abs() < 1e-3);
}

#[test]
fn the_rotation_modes_choose_the_turn_of_the_hand() {
    let turn = Quat::from_rotation_x(0.5) * Quat::from_rotation_y(0.6);
    let palm = |mode| {
        let point = Some(Place::new(Vec3A::Y * 0.015, turn));
        Stage::apart().posable(|posable| (posable.rotation_mode, posable.pose_point) = (mode, point)).palm()
    };
    let faces = |mode, x: Vec3A, y: Vec3A| palm(mode).x_axis.distance(x) + palm(mode).y_axis.distance(y) < 0.01;
    assert!(faces(RotationMode::MatchPoint, turn * Vec3A::X, turn * Vec3A::Y));
    assert!(faces(RotationMode::MatchNormal, Vec3A::X, turn * Vec3A::Y));
    assert!(faces(RotationMode::PalmToSurface, Vec3A::X, Vec3A::Y));
}

#[test]
fn a_hands_own_pose_point_overrides_the_shared_one() {
    let at = |x: f32| Some(Place::new(Vec3A::new(x, 0.015, 0.0), Quat::IDENTITY));
    let stage = Stage::apart().posable(|posable| (posable.pose_point, posable.left_pose_point) = (at(0.02), at(0.05)));
    assert!((stage.palm().translation.x - 0.02).abs() < 1e-3);
    assert!((stage.posable(|posable| posable.right_pose_point = at(-0.04)).palm().translation.x + 0.04).abs() < 1e-3);
}

#[test]
fn with_no_posable_the_hand_takes_its_idle_pose() {
    let idle = |idle| Stage::new().poser(|poser| poser.when_pose_point_is_null = idle);
    let let_go = |stage: &Stage| stage.run_with(&[Some("bar"), None], 1.0);
    for (stage, shape) in [
        (idle(IdlePose::Opened), Stage::new().named(HandPose::Opened)),
        (idle(IdlePose::Precision), Stage::new().named(HandPose::Precision)),
        (idle(IdlePose::Master), Stage::new().hand.rest_shape()),
    ] {
        assert!(stage.has(&let_go(&stage), &shape));
    }
    let stage = idle(IdlePose::Last);
    assert_eq!(let_go(&stage).pose.model, stage.run().pose.model);
}

#[test]
fn only_listed_layers_stop_the_fingers() {
    let masked = |layer: &str| {
        Stage::new().poser(|poser| (poser.use_layer_masks, poser.layer_names) = (true, vec![layer.into()]))
    };
    assert!(!masked("props").reaches(HandPose::Power));
    assert!(masked("walls").reaches(HandPose::Power));
    assert!(!masked("walls").poser(|poser| poser.use_layer_masks = false).reaches(HandPose::Power));
    let walled = |layer| Stage { wall: Some(layer), ..masked("walls") };
    assert!(walled("walls").reaches(HandPose::Power));
    assert!(!walled("walls").posable(|posable| posable.other_bodies = true).reaches(HandPose::Power));
    assert!(walled("water").posable(|posable| posable.other_bodies = true).reaches(HandPose::Power));
}

#[test]
fn too_few_iterations_jump_a_thin_prop() {
    let wire = |iterations| {
        let mut stage = Stage { radius: 0.001, ..Stage::new() }.poser(|poser| poser.max_iterations = iterations);
        stage.bar.translation += stage.hand.palm * 0.01 + stage.hand.along * 0.06;
        stage
    };
    assert!(wire(1).reaches(HandPose::Power));
    assert!(wire(24).gap().abs() < 0.001);
}

#[test]
fn with_only_finger_tips_the_inner_bones_pass_through() {
    let stage = |only| {
        let mut stage = Stage::new().poser(|poser| poser.only_finger_tips = only);
        stage.bar.translation += stage.hand.along * 0.025;
        stage
    };
    assert!(stage(false).gap() > -0.001);
    assert!(stage(true).gap() < -0.003);
}

#[test]
fn the_blend_takes_the_master_part_of_the_way() {
    let stage = Stage::new();
    let joint = stage.hand.finger(Finger::Middle).unwrap().joints[0];
    let turn = |blend| {
        let pose = stage.run_with(&[Some("bar")], blend).pose;
        pose.turn_from_rest(stage.project.skeleton(), joint).angle_between(Quat::IDENTITY)
    };
    assert!(turn(0.0) < 0.002 && turn(1.0) > 0.2);
    assert!((turn(0.5) / turn(1.0) - 0.5).abs() < 0.02);
}

#[test]
fn on_set_posable_fires_only_through_the_setter() {
    let mut ghost = Ghost::new(&mannequin().solver(), Side::Left).unwrap();
    let (sender, heard) = mpsc::channel();
    ghost.on_set_posable(move |name| sender.send(name.map(str::to_owned)).unwrap());
    ghost.set_posable(Some("mug"));
    ghost.set_posable_quietly(Some("key"));
    ghost.set_posable(None);
    assert_eq!(heard.try_iter().collect::<Vec<_>>(), [Some("mug".to_owned()), None]);
}
