use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use rigsmith_core::internal::api::{bound, state};
use rigsmith_core::{Batch, Detail, ReachEffector, Side};

use super::stage::*;
use crate::placement;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the block came from `System`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_frame_allocates_nothing_even_as_features_come_on() {
    let actor = Actor::new("walk", |rig| {
        (rig.hold.enabled, rig.motion.texture.enabled) = (true, true);
        for group in [&mut rig.contact.feet, &mut rig.contact.hands] {
            (group.enabled, group.follow_ground, group.plant, group.digit_contact) = (true, true, true, true);
        }
    });
    let mut actor = actor.looking(50.0).on(LEFT_FOOT, 0.1, [0.0, 1.0, 0.2]).on(LEFT_HAND, 0.9, [0.0, 1.0, 0.0]);
    assert!(actor.instance.add_effector(actor.solver.find_bone("rightLowerArm").unwrap(), 0.0));
    let before = ALLOCATIONS.get();
    actor.instance.set_hand_weight(Side::Left, 1.0, 0.2);
    actor.instance.set_reach_weights(ReachEffector::Hand(Side::Right), 1.0, 1.0, 1.0);
    actor.step(90);
    assert_eq!(ALLOCATIONS.get(), before);
    assert!(before > 0 && actor.instance.hold_status().active() == 1);
}

#[test]
fn placing_the_feet_allocates_nothing_even_in_a_clone() {
    let (subject, stairs) = (placement::mannequin(), placement::Level::stairs(4));
    let mut game = placement::Game::new(&subject.solver, "walk", &stairs);
    game.run_for(1.0, glam::Vec3A::Z);
    game.hero = game.hero.clone();
    let before = ALLOCATIONS.get();
    game.run_for(6.0, glam::Vec3A::Z);
    assert_eq!(ALLOCATIONS.get(), before);
    assert!(game.position.y > 0.5);
}

#[test]
fn a_batch_and_changes_of_detail_allocate_nothing_after_the_first() {
    let actor = Actor::new("walk", |rig| (rig.contact.feet.enabled, rig.face.enabled) = (true, true));
    let Actor { mut instance, inputs, .. } = actor.looking(50.0).on(LEFT_FOOT, 0.1, [0.0, 1.0, 0.2]);
    let batch = Batch::new(&[0], &[glam::Mat4::IDENTITY.to_cols_array()]).unwrap();
    instance.set_detail(Detail::Distant);
    let before = ALLOCATIONS.get();
    for detail in [Detail::Full, Detail::Distant, Detail::Medium, Detail::Full] {
        instance.set_detail(detail);
        (0..50).for_each(|_| assert!(batch.update(&mut [&mut instance], &[&inputs], DT, &mut [[0.0; 16]])));
    }
    assert_eq!(ALLOCATIONS.get(), before);
}

#[test]
fn carrying_and_aiming_allocate_nothing() {
    let mut instance = crate::carry::holding(&crate::carry::rifleman(), "walk");
    let inputs = rigsmith_core::Inputs::new();
    let before = ALLOCATIONS.get();
    for target in [Some(rigsmith_core::Target::World([1.0, 2.0, 5.0])), None] {
        assert!(instance.aim(target).is_ok());
        (0..40).for_each(|_| instance.update(DT, &inputs));
    }
    assert_eq!(ALLOCATIONS.get(), before);
}

#[test]
fn asking_the_bodys_shape_allocates_nothing() {
    let actor = Actor::new("walk", |_| ());
    let (bound, pose) = (bound(&actor.solver), &state(&actor.instance).pose);
    let before = ALLOCATIONS.get();
    let nearest = bound.body.nearest(&bound.skeleton, pose, glam::Vec3A::Y, |_| true);
    let bent = bound.body.ranges.iter().filter(|range| range.angles(&bound.skeleton, pose).bend != 0.0).count();
    assert_eq!(ALLOCATIONS.get(), before);
    assert!(nearest.is_some() && bent > 0);
}

#[test]
fn layers_allocate_nothing_as_they_switch() {
    let layers = serde_json::json!({"entries": [
        {"name": "Grin", "pauseBlink": true, "targets": [{"shape": "cheekPuff", "pin": true}]},
        {"name": "Copy", "kind": "follow", "source": {"shape": "cheekPuff"}, "targets": [{"shape": "browInnerUp"}]},
        {"name": "Pat", "kind": "touch", "touch": {"bone": "head", "mode": "fade"}, "targets": [{"material": "body"}]},
    ]});
    let mut actor = Actor::new("walk", |rig| rig.set("layers", layers.clone()).unwrap());
    let before = ALLOCATIONS.get();
    for value in [1.0, 0.0] {
        assert!(actor.instance.set_layer_parameter("Grin", value));
        actor.step(5);
        assert_eq!(actor.instance.layer_parameter("Copy"), Some(value));
    }
    assert!(actor.instance.is_visible(0) && actor.instance.material(0).is_some());
    assert_eq!(ALLOCATIONS.get(), before);
}

#[test]
fn a_speaking_face_allocates_nothing() {
    let mut actor = Actor::new("idle", |rig| rig.face.enabled = true);
    let line = rigsmith_core::Speech::from_text("Hello there");
    let before = ALLOCATIONS.get();
    assert!(actor.instance.set_emotion("happy", 1.0, 0.3));
    actor.instance.speak(&line, 0.0);
    actor.step(300);
    assert_eq!(ALLOCATIONS.get(), before);
}

#[test]
fn the_motion_pipeline_allocates_nothing() {
    let mut actor = Actor::new("move", crate::motion::busy_rig);
    for tick in 0..54 {
        crate::motion::direct(&mut actor, tick, rigsmith_core::Easing::Smooth);
        let before = ALLOCATIONS.get();
        actor.step(9);
        actor.instance.update_with(None, DT, &actor.inputs, |_, pose| assert!(pose.turn(1, [0.0, 0.0, 0.0, 1.0])));
        assert_eq!(ALLOCATIONS.get(), before, "tick {tick}");
    }
}

#[test]
fn handling_a_prop_allocates_nothing() {
    use crate::handling::{Hero, LEFT, RIGHT, swordsman};
    let mut hero = Hero::new(&swordsman(), "walk");
    let floor = hero.place_for_wrist(glam::Vec3A::new(-0.2, 0.3, 0.3));
    let Hero { instance, inputs } = &mut hero;
    let before = ALLOCATIONS.get();
    for step in 0..4 {
        assert!(match step {
            0 => instance.pick_up(RIGHT, Some(floor), 0.5),
            1 => instance.set_finger_curl(Side::Right, rigsmith_core::Finger::Index, -1.0, 0.2),
            2 => instance.hand_over(RIGHT, LEFT, 0.5),
            _ => instance.holster(LEFT, "rightHip", 0.5),
        });
        (0..40).for_each(|_| instance.update(DT, inputs));
    }
    assert_eq!(ALLOCATIONS.get(), before);
}

#[test]
fn events_and_inertia_allocate_nothing() {
    let actor = Actor::new("once", |rig| {
        let actions = serde_json::json!({"once": {"clip": "wave", "loop": false, "next": "walk"}});
        rig.set("motion.actions", actions).unwrap();
        rig.motion.inertialize = true;
        rig.set("events", serde_json::json!({"markers": {"wave": [{"name": "hello", "time": 0.5}]}})).unwrap();
    });
    let mut actor = actor.clone();
    let before = ALLOCATIONS.get();
    let mut heard = 0;
    for _ in 0..180 {
        actor.step(1);
        heard += actor.instance.events().count();
    }
    assert!(actor.instance.inertialize("once", 0.2) && actor.instance.seek(0.5));
    assert_eq!((ALLOCATIONS.get(), heard), (before, 2));
}

#[test]
fn springs_allocate_nothing_as_they_swing_fade_and_settle() {
    let mut instance = crate::springs::dressed().solver().instance();
    let mut inputs = rigsmith_core::Inputs::new();
    assert!(instance.play("run") && inputs.set_wind([2.0, 0.0, 0.0]));
    let before = ALLOCATIONS.get();
    for (weight, dt) in [(1.0, 0.04), (0.0, DT), (1.0, 0.007), (1.0, 3.0)] {
        instance.set_spring_weight(weight, 0.1);
        (0..20).for_each(|_| instance.update(dt, &inputs));
        instance.reset_springs();
    }
    assert_eq!(ALLOCATIONS.get(), before);
}

#[test]
fn after_prepare_no_first_play_allocates_nor_does_a_loaded_state() {
    let solver = crate::plug_ins::EXPORT.load();
    let (mut hero, inputs) = (solver.instance(), rigsmith_core::Inputs::new());
    hero.load_state(&solver.instance().save_state()).unwrap();
    solver.prepare();
    let before = ALLOCATIONS.get();
    for action in solver.clip_names().chain(solver.action_names()) {
        assert!(hero.play(action));
        (0..3).for_each(|_| hero.update(DT, &inputs));
    }
    assert_eq!(ALLOCATIONS.get(), before);
}
