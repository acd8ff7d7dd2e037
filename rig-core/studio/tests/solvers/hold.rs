use glam::{Quat, Vec3A};
use rigsmith_core::internal::document::{Choice, Rig};
use rigsmith_core::internal::hold::{Effector, OverReach, SolverMode, SwivelReference};
use rigsmith_core::internal::math::twist_about;
use rigsmith_core::internal::model::{Node, Trs};

use super::stage::*;

fn desk(edit: impl FnOnce(&mut Rig)) -> Actor {
    Actor::new("sit-at-desk", |rig| {
        hold_hands(rig);
        edit(rig);
    })
}

fn unheld() -> Actor {
    Actor::new("sit-at-desk", |_| {})
}

fn in_mode(mode: SolverMode, degrees: f32) -> Actor {
    desk(|rig| rig.hold.solver_mode = mode).looking(degrees)
}

#[test]
fn hands_stay_on_the_desk_in_every_mode() {
    above(unheld().looking(50.0).gap(&unheld(), "rightHand"), 50.0 * MM);
    for (&mode, degrees) in SolverMode::ALL.iter().flat_map(|mode| [(mode, -50.0), (mode, 50.0)]) {
        for hand in ["leftHand", "rightHand"] {
            below(in_mode(mode, degrees).gap(&unheld(), hand), 0.1 * MM);
            below(in_mode(mode, degrees).degrees_from(&unheld(), hand), 0.1);
        }
    }
}

#[test]
fn with_no_pull_the_pose_is_bit_identical() {
    for (clip, &mode) in ["", "walk"].into_iter().flat_map(|clip| SolverMode::ALL.iter().map(move |mode| (clip, mode)))
    {
        let mut held = Actor::new(clip, |rig| {
            hold_hands(rig);
            rig.hold.solver_mode = mode;
        });
        let mut plain = Actor::new(clip, |_| {});
        [&mut held, &mut plain].into_iter().for_each(|actor| actor.step(9));
        assert_eq!(held.pose().local, plain.pose().local);
    }
}

#[test]
fn swivel_never_moves_the_shoulder_and_fabrik_always_does() {
    for arm in ["leftUpperArm", "rightUpperArm"] {
        below(in_mode(SolverMode::Swivel, 60.0).gap(&unheld().looking(60.0), arm), 0.01 * MM);
        above(in_mode(SolverMode::Fabrik, 60.0).gap(&unheld().looking(60.0), arm), 2.0 * MM);
    }
}

#[test]
fn adaptive_folds_one_arm_like_swivel_while_the_other_reaches() {
    let (adaptive, swivel) = (in_mode(SolverMode::Adaptive, 60.0), in_mode(SolverMode::Swivel, 60.0));
    below(adaptive.gap(&swivel, "rightLowerArm"), 0.1 * MM);
    above(adaptive.gap(&swivel, "leftUpperArm"), 2.0 * MM);
}

#[test]
fn no_mode_jumps_as_the_look_sweeps() {
    for &mode in SolverMode::ALL {
        let mut last = in_mode(mode, -120.0);
        for step in -239..240 {
            let next = last.clone().looking(step as f32 * 0.5);
            below(largest_move(last.pose(), next.pose()), 8.0 * MM);
            last = next;
        }
    }
}

#[test]
fn torso_relative_turns_the_elbow_with_the_chest_and_needs_a_reference() {
    let with = |mode, reference: Option<&str>| {
        let actor = desk(|rig| {
            (rig.hold.solver_mode, rig.hold.swivel_reference) = (mode, SwivelReference::TorsoRelative);
            rig.hold.torso_reference = reference.map(String::from);
        });
        actor.looking(60.0).gap(&in_mode(mode, 60.0), "rightLowerArm")
    };
    above(with(SolverMode::Swivel, Some("upperChest")), 3.0 * MM);
    below(with(SolverMode::Swivel, None), 0.01 * MM);
    below(with(SolverMode::Fabrik, Some("upperChest")), 0.01 * MM);
}

#[test]
fn a_character_on_its_side_bends_its_arm_as_it_does_upright() {
    let elbow = |roll: Quat| {
        let mut actor = Actor::new("", |rig| {
            hold_hands(rig);
            (rig.hold.swivel_reference, rig.motion.gaze.ease_seconds) = (SwivelReference::TorsoRelative, 0.0);
        });
        actor.inputs.set_look_at(Some((roll * Vec3A::new(3.0, 1.6, 2.0)).to_array()), 1.0);
        actor.step_from(&[("root", Vec3A::ZERO, roll), ("leftLowerArm", Vec3A::ZERO, Quat::from_rotation_y(-1.4))]);
        below(actor.instance.hold_drift(actor.solver.find_bone("leftHand").unwrap()).unwrap(), 0.1 * MM);
        roll.inverse() * actor.at("leftLowerArm")
    };
    below(elbow(Quat::from_rotation_z(1.57)).distance(elbow(Quat::IDENTITY)), 0.1 * MM);
}

#[test]
fn over_reach_clamps_fades_or_lets_go() {
    // The rest pose's arm is straight, so any turn of the chest takes the hand out of reach.
    let with = |choice| {
        let edit = |rig: &mut Rig| {
            hold_hands(rig);
            (rig.hold.solver_mode, rig.hold.over_reach) = (SolverMode::Swivel, choice);
        };
        Actor::new("", edit).looking(100.0)
    };
    let rest = Actor::new("", |_| {});
    let drift = |choice| with(choice).gap(&rest, "leftHand");
    below(drift(OverReach::Clamp), drift(OverReach::BlendOut));
    below(drift(OverReach::BlendOut), drift(OverReach::Release));
    below(with(OverReach::Release).gap(&rest.clone().looking(100.0), "leftHand"), 0.1 * MM);
    assert_eq!(with(OverReach::Release).instance.hold_status().to_string(), "Active, 0/2 pinned");
    assert_eq!(with(OverReach::Clamp).instance.hold_status().to_string(), "Active, 2/2 pinned");
}

#[test]
fn half_a_weight_follows_half_the_turn() {
    let half = desk(|rig| rig.hold.right_hand.weight = 0.5).looking(50.0).gap(&unheld(), "rightHand");
    below((2.0 * half - unheld().looking(50.0).gap(&unheld(), "rightHand")).abs(), 0.2 * MM);
}

#[test]
fn without_pin_rotation_only_the_place_is_held() {
    let actor = desk(|rig| rig.hold.right_hand.pin_rotation = false).looking(50.0);
    below(actor.gap(&unheld(), "rightHand"), 0.1 * MM);
    above(actor.degrees_from(&unheld(), "rightHand"), 2.0);
}

#[test]
fn forearms_stay_on_a_table() {
    let actor = desk(|rig| {
        (rig.hold.left_hand.enabled, rig.hold.right_hand.enabled) = (false, false);
        let forearm = |side| Effector {
            effector: Some(format!("{side}LowerArm")),
            chain: vec![format!("{side}Shoulder"), format!("{side}UpperArm")],
            weight: 1.0,
            ..Effector::default()
        };
        rig.hold.additional = ["left", "right"].map(forearm).into();
    });
    assert_eq!(actor.solver.problems(), []);
    for bone in ["leftLowerArm", "rightLowerArm", "leftHand", "rightHand"] {
        below(actor.clone().looking(45.0).gap(&unheld(), bone), 0.1 * MM);
    }
}

#[test]
fn breath_and_sway_are_undone() {
    let (mut held, mut loose) = (desk(|rig| rig.motion.texture.enabled = true), unheld());
    let mut swaying = Actor::new("sit-at-desk", |rig| rig.motion.texture.enabled = true);
    [&mut held, &mut loose, &mut swaying].into_iter().for_each(|actor| actor.step(70));
    above(swaying.gap(&loose, "leftHand"), MM);
    below(held.gap(&loose, "leftHand"), 0.1 * MM);
}

#[test]
fn the_clip_and_the_root_are_followed() {
    let (mut held, mut plain) = (Actor::new("run", hold_hands).looking(30.0), Actor::new("run", |_| {}));
    for frame in 0..40 {
        held.inputs.set_root(Trs::at([0.0, 0.0, 0.05 * frame as f32]).plain());
        [&mut held, &mut plain].into_iter().for_each(|actor| actor.step(1));
        below(held.gap(&plain, "leftHand"), 0.1 * MM);
    }
}

#[test]
fn a_hand_that_other_ik_moves_is_followed_at_any_stage() {
    for stage in [0, 3, 6, 9] {
        let lowered = |hold: bool| {
            let actor = desk(|rig| {
                (rig.hold.enabled, rig.contact.after_stage) = (hold, stage);
                (rig.contact.feet.enabled, rig.contact.feet.follow_ground) = (true, true);
            });
            actor.on(LEFT_FOOT, -0.1, [0.0, 1.0, 0.0])
        };
        above(lowered(false).gap(&unheld(), "leftHand"), 90.0 * MM);
        below(lowered(true).looking(40.0).gap(&lowered(false), "leftHand"), 0.1 * MM);
    }
}

#[test]
fn a_hold_before_the_gaze_has_nothing_to_undo() {
    assert_eq!(desk(|rig| rig.hold.after_stage = 0).looking(50.0).pose().local, unheld().looking(50.0).pose().local);
}

#[test]
fn a_pinned_hand_shares_its_twist_with_the_forearm() {
    let mut actor = Actor::rebuilt(hold_hands, |nodes, find| {
        nodes[find("leftLowerArm")].rest.rotation = Quat::from_rotation_y(-1.5);
        let rest = Trs::at(nodes[find("leftHand")].rest.translation * 0.5);
        nodes.push(Node { name: "twist".into(), parent: Some(find("leftLowerArm")), rest });
    });
    actor.inputs.set_look_at(Some([2.0, 4.0, 2.0]), 1.0);
    let actor = actor.settled();
    let axis = (actor.at("leftHand") - actor.at("leftLowerArm")).normalize();
    let twist = |bone| twist_about(axis, actor.turn(bone) * actor.turn("leftLowerArm").inverse());
    above(twist("leftHand").abs(), 0.005);
    below((twist("twist") / twist("leftHand") - 0.5).abs(), 0.02);
}

#[test]
fn hands_stay_when_the_collar_bones_hang_from_the_neck() {
    let actor = Actor::rebuilt(hold_hands, |nodes, find| {
        nodes[find("leftLowerArm")].rest.rotation = Quat::from_rotation_y(-1.5);
        let neck = nodes[find("neck")].rest.translation;
        nodes[find("leftShoulder")].parent = Some(find("neck"));
        nodes[find("leftShoulder")].rest.translation -= neck;
    });
    above(actor.clone().looking(60.0).degrees_from(&actor, "neck"), 20.0);
    below(actor.clone().looking(60.0).gap(&actor, "leftHand"), 0.1 * MM);
}
