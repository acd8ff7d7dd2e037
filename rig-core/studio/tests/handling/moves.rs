use glam::{Quat, Vec3A};
use rigsmith_core::internal::api::{bound, solver_of};
use rigsmith_core::internal::document::MANNEQUIN;
use rigsmith_core::internal::grip::{GripMode, HandPose, Place};
use rigsmith_core::internal::model::{Role, SIDES, Trs};
use rigsmith_core::{Finger, PropLocation, Side, Transform};
use rigsmith_studio::project::Project;

use super::{Hero, LEFT, RIGHT, SECONDS, matrix, swordsman, with_grips};
use crate::poser::grips::take;
use crate::support::{corpus, library, mannequin};

const TABLE: Vec3A = Vec3A::new(-0.25, 1.0, 0.4);
const FLOOR: Vec3A = Vec3A::new(-0.25, 0.2, 0.35);
const SHELF: Vec3A = Vec3A::new(-0.2, 1.75, 0.3);
const ACROSS: Vec3A = Vec3A::new(0.2, 1.05, 0.45);

#[test]
fn a_prop_stays_put_until_the_open_hand_has_closed_on_it_and_then_ends_in_the_grip() {
    let project = swordsman();
    for wrist in [TABLE, FLOOR, SHELF, ACROSS] {
        let mut hero = Hero::new(&project, "idle");
        let mut holder = Hero::holding(&project, "idle");
        let place = hero.place_for_wrist(wrist);
        hero.set_out(place);
        let feet = SIDES.map(|side| hero.at(Role::Foot(side)));
        let span = |hero: &Hero| {
            hero.at(Role::Finger(Side::Right, Finger::Middle, 2)).distance(hero.at(Role::Hand(Side::Right)))
        };

        hero.play(0.44 * SECONDS, |hero| hero.pick_up(RIGHT, None, SECONDS)).assert_smooth("reaching");
        assert_eq!(hero.instance.prop_location(RIGHT), Some(PropLocation::World));
        assert!(hero.prop(RIGHT).abs_diff_eq(matrix(&place), 1e-5));
        assert!(hero.miss() < 0.001, "{wrist}: the hand is {} from the prop", hero.miss());
        assert!(span(&hero) > span(&holder) + 0.03, "the hand arrives open");
        for (side, before) in SIDES.into_iter().zip(feet) {
            assert!(hero.at(Role::Foot(side)).distance(before) < 0.005, "{wrist}: a foot has moved");
        }
        hero.play(0.6 * SECONDS, |_| true).assert_smooth("lifting");
        assert_eq!(hero.instance.prop_location(RIGHT), Some(PropLocation::Hand));
        assert!(!hero.instance.is_handling(RIGHT));
        holder.play(0.44 * SECONDS, |_| true);
        holder.play(0.6 * SECONDS, |_| true);
        hero.assert_same_pose(&holder);
    }
}

#[test]
fn a_prop_that_is_put_down_stays_in_the_world_and_the_arm_goes_back_to_its_clip() {
    let project = swordsman();
    let (mut hero, mut idler) = (Hero::holding(&project, "idle"), Hero::new(&project, "idle"));
    let root = Trs { rotation: Quat::from_rotation_y(2.0), ..Trs::at(Vec3A::new(5.0, 0.0, -3.0)) };
    hero.inputs.set_root(root.plain());
    hero.instance.update(0.0, &hero.inputs);
    let place = Trs::from_matrix(&(root.matrix() * matrix(&hero.place_for_wrist(TABLE)))).plain();
    hero.finish(|hero| hero.put_down(RIGHT, Some(place), SECONDS)).assert_smooth("putting down");
    idler.finish(|_| true);
    hero.assert_same_pose(&idler);
    hero.inputs.set_root(Transform::IDENTITY);
    hero.instance.update(0.1, &hero.inputs);
    assert!(hero.prop(RIGHT).abs_diff_eq(matrix(&place), 1e-4));
    assert_eq!(hero.instance.prop_location(RIGHT), Some(PropLocation::World));
}

#[test]
fn a_prop_out_of_reach_slides_into_the_hand_and_does_not_jump() {
    let mut hero = Hero::new(&swordsman(), "idle");
    hero.set_out(hero.place_for_wrist(Vec3A::new(-0.2, 1.0, 1.3)));
    let reaching = hero.play(0.45 * SECONDS, |hero| hero.pick_up(RIGHT, None, SECONDS));
    assert!(hero.miss() > 0.1);
    reaching.assert_smooth("reaching");
    hero.play(SECONDS, |_| true).assert_smooth("sliding");
    assert!(hero.prop(RIGHT).translation.distance(hero.at(Role::Hand(Side::Right))) < 0.2);
}

#[test]
fn a_reach_follows_a_prop_that_moves_and_can_be_called_off() {
    let mut hero = Hero::new(&swordsman(), "idle");
    let mut place = hero.place_for_wrist(TABLE);
    for _ in 0..45 {
        place.translation[0] += 0.002;
        assert!(hero.instance.pick_up(RIGHT, Some(place), SECONDS));
        hero.instance.update(1.0 / 60.0, &hero.inputs);
    }
    assert!(hero.miss() < 0.001 && hero.prop(RIGHT).abs_diff_eq(matrix(&place), 1e-5));
    assert_eq!(hero.instance.prop_location(RIGHT), Some(PropLocation::World), "asking again does not hurry it");
    assert!(!hero.instance.holster(RIGHT, "leftHip", SECONDS), "the arm would jump");
    hero.play(0.5 * SECONDS, |hero| hero.put_down(RIGHT, None, SECONDS)).assert_smooth("backing off");
    assert!(!hero.instance.is_handling(RIGHT) && hero.prop(RIGHT).abs_diff_eq(matrix(&place), 1e-5));
}

#[test]
fn a_prop_goes_from_hand_to_hand_and_one_of_them_always_has_it() {
    let mut hero = Hero::holding(&swordsman(), "walk");
    hero.finish(|hero| hero.hand_over(RIGHT, LEFT, SECONDS)).assert_smooth("handing over");
    assert_eq!(hero.prop(RIGHT), hero.prop(LEFT));
    assert!(hero.prop(RIGHT).translation.distance(hero.at(Role::Hand(Side::Left))) < 0.2);
    assert!(hero.instance.hand_over(LEFT, RIGHT, 1.0));
    for frame in 0..70 {
        hero.instance.update(1.0 / 60.0, &hero.inputs);
        let [left, right] = [LEFT, RIGHT].map(|grip| hero.instance.prop_location(grip).unwrap());
        let (giving, given) =
            ((PropLocation::Hand, PropLocation::OtherGrip), (PropLocation::OtherGrip, PropLocation::Hand));
        assert!(
            (left, right) == giving && frame < 31 || (left, right) == given && frame > 27,
            "{frame}: {left:?} {right:?}"
        );
        assert!(frame != 29 || hero.miss() < 0.001, "the hands meet");
    }
}

#[test]
fn one_hand_draws_what_the_other_holstered() {
    let mut hero = Hero::holding(&swordsman(), "idle");
    hero.finish(|hero| hero.holster(RIGHT, "rightThigh", SECONDS));
    hero.finish(|hero| hero.pick_up(LEFT, None, SECONDS)).assert_smooth("drawing");
    assert_eq!(hero.instance.prop_location(RIGHT), Some(PropLocation::OtherGrip));
    assert!(hero.prop(RIGHT).translation.distance(hero.at(Role::Hand(Side::Left))) < 0.2);
}

#[test]
fn the_second_hand_joins_after_the_first_has_the_prop_and_leaves_before_it() {
    let mut project = mannequin();
    take(&mut project, "builtin:rifle", Side::Right, HandPose::Power);
    project.add_second_hand(RIGHT, &|_| true).unwrap();
    let (mut hero, mut holder) = (Hero::holding(&project, "rifle-aim"), Hero::holding(&project, "rifle-aim"));
    let mut free = Hero::new(&project, "rifle-aim");
    hero.play(0.5 * SECONDS, |hero| hero.holster(RIGHT, "rightBack", SECONDS)).assert_smooth("slinging");
    free.play(0.5 * SECONDS, |_| true);
    assert!(hero.at(Role::Hand(Side::Left)).distance(free.at(Role::Hand(Side::Left))) < 1e-4);
    hero.finish(|_| true);
    hero.finish(|hero| hero.pick_up(RIGHT, None, SECONDS)).assert_smooth("drawing");
    holder.play(0.5 * SECONDS, |_| true);
    (0..2).for_each(|_| _ = holder.finish(|_| true));
    hero.assert_same_pose(&holder);
}

#[test]
fn a_prop_that_the_rig_stands_somewhere_is_taken_from_there() {
    let mut project = swordsman();
    let place = matrix(&Hero::new(&project, "idle").place_for_wrist(TABLE));
    project.rig.posables.get_mut("sword").unwrap().place = Some(Place::of(&place));
    project.rig.grips.get_mut(RIGHT).unwrap().mode = GripMode::Reach;
    let mut hero = Hero::new(&project, "idle");
    assert_eq!(hero.instance.prop_location(RIGHT), Some(PropLocation::World));
    hero.finish(|hero| hero.pick_up(RIGHT, None, SECONDS)).assert_smooth("picking up");
    assert!(hero.prop(RIGHT).translation.distance(place.translation) > 0.2);
    hero.finish(|hero| hero.put_down(RIGHT, None, SECONDS)).assert_smooth("putting back");
    assert!(hero.prop(RIGHT).abs_diff_eq(place, 1e-4));
}

#[test]
fn a_call_that_cannot_be_carried_out_is_refused_and_changes_nothing() {
    let mut project = swordsman();
    let other = project.rig.grips[RIGHT].clone();
    project.rig.grips.insert("other".into(), other);
    let mut hero = Hero::new(&project, "idle");
    let place = hero.place_for_wrist(TABLE);
    let instance = &mut hero.instance;
    assert!(!instance.pick_up("spoon", Some(place), 1.0) && instance.prop_location("spoon").is_none());
    assert!(!instance.pick_up(RIGHT, None, 1.0), "it rests nowhere");
    for bad in [f32::NAN, f32::INFINITY, 1e30] {
        assert!(!instance.pick_up(RIGHT, Some(Transform { translation: [bad; 3], ..place }), 1.0));
    }
    assert!(!instance.put_down(RIGHT, Some(place), 1.0) && !instance.holster(RIGHT, "leftHip", 1.0), "it is not held");
    assert!(!instance.hand_over(RIGHT, LEFT, 1.0));
    assert_eq!(instance.prop_location(RIGHT), Some(PropLocation::Nowhere));
    assert!(instance.set_grip_weight(RIGHT, 1.0, 0.0));
    assert!(!instance.pick_up("other", Some(place), 1.0), "the hand is in use");
    assert!(!instance.hand_over(RIGHT, "other", 1.0) && !instance.holster(RIGHT, "pocket", 1.0));
    assert!(!instance.is_handling(RIGHT));
    assert!(instance.holster(RIGHT, "leftHip", f32::NAN), "a time that is no number is no time");
    assert_eq!(instance.prop_location(RIGHT), Some(PropLocation::Socket));
    assert!(instance.set_grip_weight(RIGHT, 1.0, 0.0));
    instance.update(0.0, &hero.inputs);
    assert_eq!(instance.prop_location(RIGHT), Some(PropLocation::Hand));
}

#[test]
fn characters_of_other_shapes_reach_every_socket_and_a_table_with_no_pop() {
    let files = ["rocketbox_male_adult_17.glb", "m2m_sintel.glb", "godette.vrm", "viverse_mannequin.glb"];
    for file in files {
        let Some(path) = corpus(&format!("humanoids/{file}")) else { return };
        let project = Project::import(path.to_str().unwrap(), library()).unwrap().0;
        let mut project = with_grips(project, "builtin:sword");
        let clip = project.add_clip(MANNEQUIN, "idle").unwrap();
        let mut hero = Hero::holding(&project, &clip);
        let torso = bound(solver_of(&hero.instance)).torso.clone();
        for socket in ["leftHip", "rightThigh", "rightBack"] {
            let what = format!("{file} {socket}");
            hero.play(0.5 * SECONDS, |hero| hero.holster(RIGHT, socket, SECONDS)).assert_smooth(&what);
            assert!(hero.miss() < 0.001 * torso.height, "{what}: {}", hero.miss());
            hero.play(0.55 * SECONDS, |_| true).assert_smooth(&what);
            hero.finish(|hero| hero.pick_up(RIGHT, None, SECONDS)).assert_smooth(&what);
        }
        let place =
            hero.place_for_wrist(hero.at(Role::Hips) + torso.frame * Vec3A::new(-0.1, -0.1, 0.2) * torso.height);
        hero.finish(|hero| hero.put_down(RIGHT, Some(place), SECONDS)).assert_smooth(file);
        hero.finish(|hero| hero.pick_up(RIGHT, None, SECONDS)).assert_smooth(file);
        hero.finish(|hero| hero.hand_over(RIGHT, LEFT, SECONDS)).assert_smooth(file);
    }
}
