use rigsmith_core::internal::grip::{HandPose, Tweak};
use rigsmith_core::internal::model::{FINGERS, Role};
use rigsmith_core::{Finger, Side};

use super::{Hero, RIGHT, swordsman};

#[test]
fn one_finger_moves_on_top_of_a_grip_and_nothing_else_does() {
    let project = swordsman();
    let (mut hero, mut still) = (Hero::holding(&project, "idle"), Hero::holding(&project, "idle"));
    let tip = |hero: &Hero, finger| hero.at(Role::Finger(Side::Right, finger, 2));
    let from_wrist = |hero: &Hero| tip(hero, Finger::Index).distance(hero.at(Role::Hand(Side::Right)));
    for curl in [-1.0, 1.0] {
        hero.play(0.6, |hero| hero.set_finger_curl(Side::Right, Finger::Index, curl, 0.5)).assert_smooth("curling");
        still.play(0.6, |_| true);
        assert!((from_wrist(&still) - from_wrist(&hero)) * curl > 0.005, "{curl}");
        for finger in FINGERS.into_iter().filter(|&finger| finger != Finger::Index) {
            assert_eq!(tip(&hero, finger), tip(&still, finger));
        }
        assert_eq!(hero.prop(RIGHT), still.prop(RIGHT));
    }
    assert!(!hero.instance.set_finger_curl(Side::Right, Finger::Index, f32::NAN, 0.0));
    hero.play(0.1, |hero| hero.set_finger_curl(Side::Right, Finger::Index, 0.0, 0.0));
    still.play(0.1, |_| true);
    hero.assert_same_pose(&still);
}

#[test]
fn a_single_joint_is_posed_and_a_finger_that_is_lifted_is_not_missed() {
    let project = swordsman();
    let fitter = project.fitter("sword", Side::Right, HandPose::Power, None).unwrap();
    let mut stored = project.rig.grips[RIGHT].hold.clone();
    let socket = fitter.hand.socket_of(&stored);
    let plain = fitter.close(&socket, &stored);
    stored.tweaks.insert(Finger::Ring, Tweak { joints: [0.0, 0.0, -15.0], ..Tweak::default() });
    stored.tweaks.insert(Finger::Index, Tweak { joints: [-50.0, -50.0, 0.0], ..Tweak::default() });
    let posed = fitter.close(&socket, &stored);
    let change =
        posed.shape[Finger::Ring].zip_with(plain.shape[Finger::Ring], |now, before| (now - before).to_degrees());
    assert!(change.to_array().iter().zip([0.0, 0.0, 0.0, -15.0]).all(|(a, b)| (a - b).abs() < 1.0), "{change:?}");
    assert!(posed.lifted.contains(&Finger::Index) && posed.missed.is_empty() && posed.is_sound(&fitter.hand));
    assert!(fitter.judge(&socket, &posed.shape).missed.contains(&Finger::Index), "with no tweak it is a miss");
}

#[test]
fn a_mirrored_grip_keeps_the_edits_of_its_fingers() {
    let mut project = swordsman();
    let hold = &mut project.rig.grips.get_mut(RIGHT).unwrap().hold;
    hold.tweaks.insert(Finger::Index, Tweak { curl: -40.0, joints: [0.0, -10.0, 0.0], ..Tweak::default() });
    hold.tweaks.insert(Finger::Little, Tweak { locked: true, ..Tweak::default() });
    hold.angles.insert(Finger::Little, [-12.0, 5.0, 10.0, 15.0]);
    let name = project.bring_grip(&project.clone(), RIGHT, Side::Left, &|_| true).unwrap().unwrap();
    let (mirrored, plain) = (&project.rig.grips[&name].hold, &project.rig.grips[super::LEFT].hold);
    assert_eq!(mirrored.tweaks, project.rig.grips[RIGHT].hold.tweaks);
    assert_eq!(mirrored.angles[&Finger::Little], [-12.0, 5.0, 10.0, 15.0]);
    assert!(mirrored.angles[&Finger::Index][2] < plain.angles[&Finger::Index][2] - 40.0);
}
