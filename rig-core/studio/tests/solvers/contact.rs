use glam::{Quat, Vec3A};
use rigsmith_core::internal::api::bound;
use rigsmith_core::internal::contact::{ContactGroup, ContactType, DigitMode, Extremity, Markers, Pivot};
use rigsmith_core::internal::document::Choice;
use rigsmith_core::internal::model::{Node, NodeId, Trs};

use super::hold_setup::warns_and_mends;
use super::limbs::largest_jump;
use super::stage::*;

pub const UP: [f32; 3] = [0.0, 1.0, 0.0];
const UPHILL: [f32; 3] = [0.0, 0.866, -0.5];

pub fn feet(clip: &str, edit: impl FnOnce(&mut ContactGroup)) -> Actor {
    Actor::new(clip, |rig| {
        rig.contact.feet.enabled = true;
        edit(&mut rig.contact.feet);
    })
}

fn markers(actor: &Actor) -> Markers {
    bound(&actor.solver).contact.limbs[0].as_ref().unwrap().markers(actor.skeleton(), actor.pose(), None)
}

#[test]
fn a_limb_clear_of_its_plane_is_untouched() {
    assert_eq!(feet("walk", |_| {}).on(LEFT_FOOT, -0.01, UP).pose().local, feet("walk", |_| {}).pose().local);
}

#[test]
fn each_limb_has_a_plane_of_its_own_and_knees_keep_their_direction() {
    let actor = feet("", |_| {}).on(LEFT_FOOT, 0.15, UPHILL).on(RIGHT_FOOT, 0.05, UP);
    below(actor.height(LEFT_FOOT).abs().max(actor.height(RIGHT_FOOT).abs()), 0.1 * MM);
    below(((actor.turn("leftFoot") * Vec3A::Y).z + 0.5).abs(), 0.01);
    above((actor.turn("rightFoot") * Vec3A::Y).y, 0.9999);
    above(actor.at("leftLowerLeg").z.min(actor.at("rightLowerLeg").z), 0.1);
}

#[test]
fn every_type_fitted_to_the_mesh_stands_on_the_plane() {
    for &kind in ContactType::ALL {
        let mut project = crate::support::mannequin();
        (project.rig.contact.feet.enabled, project.rig.contact.feet.kind) = (true, kind);
        project.rig.contact.feet.stiffness = 1.0;
        project.fit_to_mesh(Extremity::Feet).unwrap();
        let rest = Actor::of(project.solver(), "");
        let actor = rest.clone().on(LEFT_FOOT, 0.1, UP);
        below((actor.gap(&rest, "leftFoot") - 0.1).abs(), MM);
        let Markers { heel, ball, tip } = markers(&rest);
        let [heel, ball, tip] = [heel, ball, tip].map(|row| row.inner);
        assert_eq!(ball != tip, kind == ContactType::Normal);
        assert_eq!(tip.y - heel.y > 0.01, kind == ContactType::Hoof);
        assert_eq!(heel.z > 0.0, matches!(kind, ContactType::ToeBase | ContactType::Hoof));
    }
}

#[test]
fn stiffness_keeps_the_angle_and_lifts() {
    let actor = feet("", |feet| feet.stiffness = 1.0).on(LEFT_FOOT, 0.1, UPHILL);
    below(actor.degrees_from(&feet("", |_| {}), "leftFoot"), 0.01);
    below(actor.height(LEFT_FOOT).abs(), 0.1 * MM);
}

#[test]
fn the_pivot_says_what_keeps_its_path() {
    let slide = |pivot| {
        let rest = feet("", |feet| (feet.pivot, feet.kind) = (pivot, ContactType::Ankle));
        let actor = rest.clone().on(LEFT_FOOT, 0.15, UPHILL);
        [actor.at("leftFoot") - rest.at("leftFoot"), markers(&actor).tip.inner - markers(&rest).tip.inner]
            .map(|moved| moved.cross(Vec3A::from(UPHILL)).length())
    };
    below(slide(Pivot::Ankle)[0].max(slide(Pivot::Toes)[1]), 0.1 * MM);
    above(slide(Pivot::Toes)[0], 10.0 * MM);
    below((2.0 * slide(Pivot::Auto)[0] - slide(Pivot::Toes)[0]).abs(), 0.2 * MM);
}

#[test]
fn toes_bend_at_the_ball() {
    let mut actor = feet("", |feet| feet.stiffness = 1.0).on(LEFT_FOOT, 0.0, UP);
    actor.step_from(&[("leftFoot", Vec3A::ZERO, Quat::from_rotation_x(0.7))]);
    below((actor.turn("leftFoot") * Vec3A::Z).y, -0.6);
    above((actor.turn("leftToes") * Vec3A::Z).y, -0.15);
    below(actor.height(LEFT_FOOT).abs(), 0.1 * MM);
}

#[test]
fn high_heels_are_unchanged_on_the_flat_and_rest_on_slopes() {
    let heels = Actor::rebuilt(
        |rig| (rig.contact.feet.enabled, rig.contact.feet.bottom, rig.contact.feet.middle) = (true, 0.15, 0.08),
        |nodes, find| nodes[find("leftToes")].rest.translation = Vec3A::new(0.0, -0.13, 0.08),
    );
    below(largest_move(heels.clone().on(LEFT_FOOT, -0.072, UP).pose(), heels.pose()), 0.1 * MM);
    for normal in [UPHILL, [0.0, 0.866, 0.5]] {
        for marker in markers(&heels.clone().on(LEFT_FOOT, 0.08, normal)).iter() {
            below((marker - Vec3A::new(0.09, 0.08, 0.0)).dot(normal.into()).abs(), 0.1 * MM);
        }
    }
}

#[test]
fn a_straight_leg_folds_the_way_that_the_rig_says() {
    let knee = |fold: f32| {
        let straighten = |nodes: &mut Vec<Node>, find: &dyn Fn(&str) -> NodeId| {
            ["leftLowerLeg", "leftFoot"].iter().for_each(|bone| nodes[find(bone)].rest.translation *= Vec3A::Y);
        };
        let actor =
            Actor::rebuilt(|rig| (rig.contact.feet.enabled, rig.contact.feet.left.fold[2]) = (true, fold), straighten);
        actor.on(LEFT_FOOT, 0.15, UP).at("leftLowerLeg").z
    };
    above(knee(0.0), 0.1);
    below(knee(-1.0), -0.1);
}

#[test]
fn a_twist_bone_in_the_leg_stays_rigid() {
    let actor = Actor::rebuilt(
        |rig| rig.contact.feet.enabled = true,
        |nodes, find| {
            let half = nodes[find("leftLowerLeg")].rest.translation * 0.5;
            let twist = NodeId::new(nodes.len());
            nodes.push(Node { name: "twist".into(), parent: Some(find("leftUpperLeg")), rest: Trs::at(half) });
            (nodes[find("leftLowerLeg")].parent, nodes[find("leftLowerLeg")].rest) = (Some(twist), Trs::at(half));
        },
    );
    let actor = actor.on(LEFT_FOOT, 0.2, UP);
    below(actor.height(LEFT_FOOT).abs(), 0.1 * MM);
    below(actor.turn("twist").angle_between(actor.turn("leftUpperLeg")), 2e-3);
}

#[test]
fn a_detached_foot_moves_as_an_attached_one_does() {
    let attached = feet("", |_| {});
    let detached = Actor::rebuilt(
        |rig| rig.contact.feet.enabled = true,
        |nodes, find| {
            let foot = &mut nodes[find("leftFoot")];
            (foot.parent, foot.rest) = (Some(find("root")), Trs::at(attached.at("leftFoot")));
        },
    );
    let [detached, attached] = [detached, attached].map(|actor| actor.on(LEFT_FOOT, 0.2, UPHILL));
    below(detached.gap(&attached, "leftToes").max(detached.gap(&attached, "leftLowerLeg")), 0.1 * MM);
}

#[test]
fn a_knee_through_the_plane_is_reported() {
    let mut actor = feet("", |_| {}).on(LEFT_FOOT, 0.55, UP);
    assert!(!actor.instance.contact(LEFT_FOOT).unwrap().joint_through());
    actor.step_from(&[("leftLowerLeg", Vec3A::ZERO, Quat::from_rotation_x(2.2))]);
    assert!(actor.instance.contact(LEFT_FOOT).unwrap().joint_through());
}

#[test]
fn a_plane_over_the_hips_is_reported_and_not_snapped_to() {
    let actor = feet("", |_| {}).on(LEFT_FOOT, 1.4, UP);
    assert_eq!(&actor.pose().local, actor.skeleton().rest());
    below(actor.height(LEFT_FOOT), -1.3);
}

#[test]
fn half_a_weight_lifts_half_the_way() {
    let mut actor = feet("", |_| {});
    actor.inputs.set_floor(LEFT_FOOT, [0.0, 0.1, 0.0], UP, 0.5);
    below((actor.settled().height(LEFT_FOOT) + 0.05).abs(), 0.1 * MM);
}

#[test]
fn bad_numbers_are_named_or_refused() {
    for value in [-0.1, f32::NAN, f32::INFINITY] {
        warns_and_mends("contact.feet.back", "zero or more", |rig| rig.contact.feet.back = value);
        warns_and_mends("contact.feet.left.thickness", "zero or more", |rig| rig.contact.feet.left.thickness = value);
        let actor = feet("", |feet| feet.back = value).on(LEFT_FOOT, 0.1, UP);
        assert_eq!(&actor.pose().local, actor.skeleton().rest());
    }
    warns_and_mends("contact.feet.left.up", "length", |rig| rig.contact.feet.left.up = [0.0; 3]);
    let mut inputs = feet("", |_| {}).inputs;
    assert!(!inputs.set_floor(LEFT_FOOT, UP, [0.0; 3], 1.0) && !inputs.set_floor(LEFT_FOOT, [f32::NAN; 3], UP, 1.0));
}

#[test]
fn random_poses_clear_random_planes_with_no_stretch_and_no_jump() {
    let random = &mut fastrand::Rng::with_seed(6);
    for case in 0..160 {
        let (limb, bones) = [
            (LEFT_FOOT, ["leftUpperLeg", "leftLowerLeg", "leftFoot", "leftToes"]),
            (LEFT_HAND, ["leftUpperArm", "leftLowerArm", "leftHand", "leftIndexProximal"]),
        ][case % 2];
        let mut free = Actor::new("", |rig| {
            for group in [&mut rig.contact.feet, &mut rig.contact.hands] {
                (group.enabled, group.digit_contact, group.stiffness) = (true, random.bool(), random.f32());
                (group.kind, group.pivot) = (ContactType::ALL[random.usize(..4)], Pivot::ALL[random.usize(..3)]);
                group.lay_digits = case % 4 < 2;
                (group.digit_mode, group.roll_stiffness) = (DigitMode::ALL[random.usize(..3)], random.f32());
            }
        });
        let pose = bones.map(|bone| (bone, Vec3A::ZERO, any_turn(random, 0.7)));
        free.step_from(&pose);
        let end = free.at(bones[2]);
        let normal = ((free.at(bones[0]) - end).normalize() + any_point(random) * 0.3).normalize();
        let solved = |part: f32| {
            let mut actor = free.clone();
            actor.inputs.set_floor(limb, (end + normal * (0.3 * part - 0.3)).to_array(), normal.to_array(), 1.0);
            actor.step_from(&pose);
            actor
        };
        for actor in (0..=10).map(|step| solved(step as f32 / 10.0)) {
            assert!(actor.height(limb) > -0.1 * MM, "case {case}: {}", actor.height(limb));
            assert!(
                actor
                    .skeleton()
                    .joints()
                    .all(|j| actor.pose().local.translation(j) == free.pose().local.translation(j))
            );
        }
        let jump = largest_jump(30, |part| solved(part).pose().clone());
        assert!(jump < 4.0 * MM, "case {case}: {jump}");
    }
}
