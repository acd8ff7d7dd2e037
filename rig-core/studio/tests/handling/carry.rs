//! A move starts and ends wherever the grip's carry has the hand.

use glam::Vec3A;
use rigsmith_core::internal::model::Role;
use rigsmith_core::{Side, Target};

use super::{Hero, RIGHT, SECONDS, with_grips};
use crate::carry::rifleman;
use crate::support::mannequin;

#[test]
fn a_carried_rifle_is_slung_and_drawn_with_no_pop_even_while_it_is_aimed() {
    let project = rifleman();
    assert!(project.rig.grips[RIGHT].carry.is_some());
    for action in ["idle", "walk", "walk-aim"] {
        let mut hero = Hero::holding(&project, action);
        if action == "walk-aim" {
            hero.instance.aim(Some(Target::World([1.0, 1.5, 6.0]))).unwrap();
            hero.instance.settle(&hero.inputs);
        }
        let mut holder = hero.clone();
        hero.finish(|hero| hero.holster(RIGHT, "rightBack", SECONDS)).assert_smooth(action);
        hero.finish(|hero| hero.pick_up(RIGHT, None, SECONDS)).assert_smooth(action);
        (0..2).for_each(|_| _ = holder.finish(|_| true));
        hero.assert_same_pose(&holder);
    }
}

#[test]
fn a_mug_stays_upright_from_its_carry_to_a_table_and_back() {
    let project = with_grips(mannequin(), "builtin:mug");
    let mut hero = Hero::holding(&project, "idle");
    let hanging = Hero::new(&project, "idle").at(Role::Hand(Side::Right));
    assert!(hero.at(Role::Hand(Side::Right)).distance(hanging) > 0.1, "the carry has the hand elsewhere than the clip");
    let mut table = hero.place_for_wrist(Vec3A::new(-0.25, 1.0, 0.4));
    table.rotation = glam::Quat::from_mat3a(&hero.prop(RIGHT).matrix3).to_array();
    let mut watched = hero.clone();
    hero.finish(|hero| hero.put_down(RIGHT, Some(table), SECONDS)).assert_smooth("putting down");
    hero.finish(|hero| hero.pick_up(RIGHT, None, SECONDS)).assert_smooth("picking up");
    assert!(watched.instance.put_down(RIGHT, Some(table), SECONDS));
    while watched.instance.is_handling(RIGHT) {
        watched.instance.update(1.0 / 60.0, &watched.inputs);
        let tilt = watched.prop(RIGHT).y_axis.angle_between(Vec3A::Y).to_degrees();
        assert!(tilt < 15.0, "{tilt}");
    }
}
