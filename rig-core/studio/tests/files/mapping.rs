//! Which bone gets which role, on generated figures.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, Quat, Vec3};
use rigsmith_core::Side;
use rigsmith_core::internal::model::{Character, Role, SIDES, Sided};
use rigsmith_core::internal::setup::map_roles;
use serde_json::json;

use super::body::{Body, Convention};
use super::conventions::*;
use super::mistakes::mark;

fn mistakes(body: &Body, labels: &Body) -> Vec<String> {
    mark(body, labels).mistakes.into_iter().map(|mistake| mistake.words).collect()
}

fn assert_mapped(body: &Body) {
    assert_eq!(mistakes(body, body), [""; 0]);
}

/// Named and nameless, with and without skin, in each of several units, facings and rest poses.
fn assert_mapped_in_every_form(body: &Body) {
    let placed =
        |scale: f32, turn: Quat| Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, Vec3::ZERO);
    let bent = body.clone().posed(Role::LowerArm, Quat::from_rotation_y(-0.6));
    let forms = [
        ("T-pose", body.clone()),
        ("A-pose, facing -Z", body.clone().arms_lowered(45.0).under(placed(1.0, Quat::from_rotation_y(PI)))),
        ("centimetres, facing X", body.clone().under(placed(100.0, Quat::from_rotation_y(FRAC_PI_2))).applied()),
        ("arms down, shuffled", bent.arms_lowered(75.0).with_random_axes(1).shuffled(2)),
        ("tiny, Z up", body.clone().under(placed(0.01, Quat::from_rotation_x(FRAC_PI_2)))),
    ];
    let mut report = String::new();
    for (form, body) in forms {
        let kinds = [
            ("named", body.clone()),
            ("nameless", body.clone().nameless()),
            ("skinless", body.clone().skinless()),
            ("nameless and skinless", body.clone().nameless().skinless()),
        ];
        for (kind, stripped) in kinds {
            let wrong = mistakes(&stripped, &body);
            if !wrong.is_empty() {
                report +=
                    &format!("\n{form}, {kind}: {} wrong: {}", wrong.len(), wrong[..wrong.len().min(3)].join("; "));
            }
        }
    }
    assert!(report.is_empty(), "{report}");
}

macro_rules! every_form {
    ($($test:ident: $body:expr,)*) => {
        $(#[test]
        fn $test() {
            assert_mapped_in_every_form(&$body);
        })*
    };
}

fn mixamo_with(lines: &str) -> Body {
    Body::new(&MIXAMO).with(&MIXAMO, lines)
}

fn mixamo_without(role: fn(Side) -> Role) -> Body {
    Body::new(&MIXAMO)
        .keeping(|body, bone| !SIDES.iter().any(|&side| body.carries(body.bone_of(role(side)).unwrap(), bone)))
}

pub fn loose_feet() -> Body {
    mixamo_without(Role::Foot).with(&MIXAMO, "- > Root!floor \n Root > *Foot=foot *Toe=toes \n Root > *Pole!pole")
}

every_form! {
    mixamo_with_tip_bones: Body::new(&MIXAMO).renamed(|name| format!("mixamorig:{name}")),
    unreal_with_twist_ik_and_metacarpal_bones: Body::new(&UNREAL),
    rigify_with_only_numbered_spine_bones: Body::new(&RIGIFY),
    biped_with_clavicles_under_the_neck: Body::new(&BIPED).renamed(|name| name.replace('_', " ")),
    character_creator: Body::new(&CHARACTER_CREATOR).renamed(|name| format!("CC_Base_{name}")),
    daz_with_twist_bones_in_the_chain: Body::new(&DAZ),
    make_human: Body::new(&MAKE_HUMAN),
    vroid_with_hair_and_skirt: Body::new(&VROID),
    mmd: Body::new(&MMD),
    motion_capture_with_joints_for_names: Body::new(&MOTION_CAPTURE),
    numbered_limbs: Body::new(&NUMBERED),
    hair_skirt_and_tail_of_unknown_names: mixamo_with("
        Head > *Zopf1+hair1 *Zopf2+hair2 *Zopf3+hair3 *Zopf4!hair4
        Hips > *Rock1+skirt1 *Rock2+skirt2 *Rock3+skirt3 *Rock4!skirt4
        Hips > Schwanz1+tail1 Schwanz2+tail2 Schwanz3+tail3"),
    control_bones: mixamo_with("
        - > Rig!floor
        Rig > IK_*Foot!foot IK_*Knee_Pole!pole
        Rig > IK_*Hand!hand
        *Hand > *Weapon_Socket!knuckles"),
    feet_that_are_not_under_the_legs: loose_feet(),
    four_fingers: Body::new(&Convention { fingers: ["Thumb", "Index", "Middle", "Ring", ""], ..MIXAMO }),
    three_fingers: Body::new(&Convention { fingers: ["Thumb", "Index", "Middle", "", ""], ..MIXAMO }),
    no_fingers: Body::new(&MIXAMO).keeping(|body, bone| !body.bones[bone].name.contains("Hand") || body.bones[bone].name.ends_with("Hand")),
    no_toes_are_invented: mixamo_without(Role::Toes),
    no_collar_bones_are_invented: Body::new(&MIXAMO).keeping(|body, bone| !body.bones[bone].name.ends_with("Shoulder")),
}

#[test]
fn a_weighted_fourth_finger_bone_does_not_shift_the_phalanges() {
    let mut body = Body::new(&MIXAMO);
    body.bones.iter_mut().filter(|bone| bone.name.ends_with('4')).for_each(|bone| bone.radius = 0.005);
    assert_mapped(&body);
    assert_mapped(&body.nameless());
}

#[test]
fn hip_is_the_pelvis_in_one_rig_and_the_thigh_in_another() {
    let thighs = Body::new(&MIXAMO).renamed(|name| match name {
        "Hips" => "body".to_owned(),
        _ => name.replace("LeftUpLeg", "hip_L").replace("RightUpLeg", "hip_R"),
    });
    let cases = [(Body::new(&DAZ), "hip", Role::Hips, "meet"), (thighs, "hip_L", Role::UpperLeg(Side::Left), "ground")];
    for (body, name, role, reason) in cases {
        assert_mapped(&body);
        let character = body.gltf().character();
        let finding = &map_roles(&character).roles[&role];
        assert_eq!(character.skeleton.name(finding.joint), name);
        assert!(finding.reason.contains(reason), "{}", finding.reason);
    }
}

#[test]
fn the_body_overrules_names_on_the_wrong_sides() {
    assert_mapped(&Body::new(&Convention { sides: ["Right", "Left"], ..MIXAMO }));
}

#[test]
fn a_name_that_agrees_raises_the_confidence() {
    let confidence = |body: Body| map_roles(&body.gltf().character()).roles[&Role::Hand(Side::Left)].confidence;
    assert!(confidence(Body::new(&MIXAMO)) > confidence(Body::new(&MIXAMO).nameless()));
}

#[test]
fn scenery_beside_the_skeleton_is_no_part_of_the_body() {
    let body = Body::new(&MIXAMO);
    let mut file = body.gltf();
    let corners = file.accessor(&[-3.0_f32, -2.0, 0.0, 3.0, -2.0, 0.0, 0.0, 4.0, 0.0], 3);
    let mesh = file.push("meshes", json!({ "primitives": [{ "attributes": { "POSITION": corners } }] }));
    let backdrop = file.push("nodes", json!({ "mesh": mesh }));
    file.push("nodes", json!({ "children": [body.bones.len(), backdrop] }));
    let nodes = |character: Character| {
        Vec::from_iter(
            map_roles(&character).roles.iter().map(|(&role, found)| (role, character.skeleton.node(found.joint))),
        )
    };
    assert_eq!(nodes(file.character()), nodes(body.gltf().character()));
}

#[test]
fn flat_openxr_hands() {
    assert_mapped(&Body::new(&OPENXR));
    assert_mapped(&Body::new(&OPENXR).shuffled(3).skinless());
}

pub fn lone_hand(convention: &Convention, side: Side) -> Body {
    Body::new(convention).keeping(|body, bone| body.carries(body.bone_of(Role::Hand(side)).unwrap(), bone))
}

#[test]
fn a_lone_hand_is_told_left_from_right_with_no_names() {
    for (convention, side) in
        [(&MIXAMO, Side::Left), (&MIXAMO, Side::Right), (&UNREAL, Side::Left), (&RIGIFY, Side::Right)]
    {
        let hand = lone_hand(convention, side);
        assert_mapped(&hand);
        assert_eq!(mistakes(&hand.clone().nameless(), &hand), [""; 0]);
    }
}

#[test]
fn a_pair_of_hands_with_no_body() {
    let hands = Body::new(&MIXAMO).keeping(|body, bone| body.bones[bone].name.contains("Hand"));
    assert_mapped(&hands);
    assert_mapped(&hands.skinless());
}

#[test]
fn an_upper_body_has_no_legs() {
    let mut body = mixamo_without(Role::UpperLeg);
    assert_mapped(&body);
    assert_mapped(&body.clone().arms_lowered(45.0));
    // Only its name says that the lowest bone is the hips.
    body.bones[0].role = None;
    assert_eq!(mistakes(&body.clone().nameless(), &body), [""; 0]);
}

#[test]
fn a_lower_body_has_no_arms() {
    let body = Body::new(&MIXAMO).keeping(|body, bone| !body.carries(body.find("Spine"), bone));
    assert_mapped(&body);
    assert_mapped(&body.nameless());
}

#[test]
fn first_person_arms_have_no_trunk() {
    let is_arm =
        |body: &Body, bone| SIDES.iter().any(|&side| body.carries(body.bone_of(Role::UpperArm(side)).unwrap(), bone));
    assert_mapped(&Body::new(&MIXAMO).keeping(is_arm));
}

/// A level back with a head, a tail and pairs of legs. `splay` is how far each foot is from the middle.
pub fn creature(pairs: usize, splay: f32) -> Body {
    let mut body = Body::default();
    let chain = |body: &mut Body, name: &str, mut parent: Option<usize>, points: &[Vec3], radius: f32| {
        for (index, ends) in points.windows(2).enumerate() {
            parent = Some(body.add(&format!("{name}{index}"), parent, ends[0], ends[1], radius));
        }
    };
    let back: Vec<Vec3> = (0..=pairs).map(|i| Vec3::new(0.0, 1.0, 1.1 * i as f32 / (pairs - 1) as f32)).collect();
    chain(&mut body, "back", None, &back, 0.2);
    let neck = [Vec3::new(0.0, 1.1, 1.3), Vec3::new(0.0, 1.5, 1.5), Vec3::new(0.0, 1.4, 1.9)];
    chain(&mut body, "head", Some(pairs - 1), &neck, 0.1);
    chain(
        &mut body,
        "tail",
        Some(0),
        &[Vec3::new(0.0, 1.0, -0.2), Vec3::new(0.0, 0.7, -0.5), Vec3::new(0.0, 0.4, -0.6)],
        0.03,
    );
    for (pair, side) in (0..pairs).flat_map(|pair| SIDES.map(|side| (pair, side))) {
        let joints = [(0.15, 0.95, 0.0), (0.6 * splay, 0.55, 0.08), (splay, 0.1, -0.03), (splay, 0.02, 0.08)];
        let joints = joints.map(|(x, y, z)| Vec3::new(x * side.sign(), y, back[pair].z + z));
        chain(&mut body, &format!("{} {pair} leg", side.name()), Some(pair), &joints, 0.04);
    }
    body
}

#[test]
fn a_horse_or_a_spider_is_no_human_and_offers_its_legs() {
    for (pairs, splay) in [(2, 0.2), (3, 0.9), (4, 0.9)] {
        for body in [creature(pairs, splay), creature(pairs, splay).nameless(), creature(pairs, splay).skinless()] {
            let mapping = map_roles(&body.gltf().character());
            assert!(mapping.roles.keys().all(|role| matches!(role, Role::Neck | Role::Head)), "{pairs} pairs");
            assert_eq!(mapping.creature_limbs.iter().filter(|limb| limb.is_leg).count(), 2 * pairs);
            assert_eq!(mapping.creature_limbs.len(), 2 * pairs);
        }
    }
}

/// As Ready Player Me makes for VR.
#[test]
fn half_a_body_has_a_head_and_hands() {
    let is_kept = |body: &Body, bone: usize| {
        let is_in =
            |role: fn(Side) -> Role| SIDES.iter().any(|&side| body.carries(body.bone_of(role(side)).unwrap(), bone));
        is_in(Role::Hand) || !(is_in(Role::Shoulder) || is_in(Role::UpperLeg))
    };
    let mut body = Body::new(&MIXAMO).keeping(is_kept);
    assert_mapped(&body);
    assert_mapped(&body.clone().skinless());
    assert_mapped(
        &body.clone().keeping(|body, bone| ["Head", "Hand"].iter().any(|part| body.bones[bone].name.contains(part))),
    );
    // Only its name says that the lowest bone is the hips.
    body.bones[0].role = None;
    assert_eq!(mistakes(&body.clone().nameless(), &body), [""; 0]);
}

/// Rigify with only its deforming bones, where the collar bones are beside the arms.
pub fn flat_rigify() -> Body {
    let mut body = Body::new(&RIGIFY);
    for bone in &mut body.bones {
        let is_top = matches!(bone.role, Some(Role::Shoulder(_) | Role::UpperArm(_) | Role::UpperLeg(_)));
        if is_top || bone.name.contains("breast") || bone.name.contains("pelvis") {
            bone.parent = Some(0);
        }
    }
    body
}

#[test]
fn limbs_and_collar_bones_may_all_hang_from_the_root() {
    assert_mapped(&flat_rigify());
    assert_mapped(&flat_rigify().arms_lowered(45.0).skinless());
    assert_mapped(&flat_rigify().keeping(|_, bone| bone > 0));
}

#[test]
fn a_word_in_every_name_says_nothing_of_a_bone() {
    for prefix in ["FK_", "Head_Hunter_", "Ctrl_"] {
        assert_mapped(&Body::new(&MIXAMO).renamed(|name| format!("{prefix}{name}")).skinless());
    }
}

#[test]
fn whole_names_are_believed_over_odd_proportions() {
    let mut body = Body::new(&UNREAL);
    for side in SIDES {
        let elbow = body.bone_of(Role::LowerArm(side)).unwrap();
        body.bones[elbow].at.x = 0.23 * side.sign();
    }
    assert_mapped(&body);
}

#[test]
fn what_may_be_wrong_is_doubted() {
    let doubts = |body: &Body| mark(body, body).doubts.join(" ");
    assert_eq!(doubts(&Body::new(&MIXAMO)), "");
    assert_eq!(doubts(&Body::new(&MIXAMO).nameless()), "");
    assert!(doubts(&Body::new(&Convention { sides: ["Right", "Left"], ..MIXAMO })).contains("left and right"));
    assert!(doubts(&creature(2, 0.2).nameless()).contains("head"));

    let mut two = Body::new(&MIXAMO);
    let count = two.bones.len();
    for mut bone in two.bones.clone() {
        (bone.at, bone.end) = (bone.at + Vec3::X * 2.0, bone.end + Vec3::X * 2.0);
        (bone.parent, bone.role) = (bone.parent.map(|parent| parent + count), None);
        two.bones.push(bone);
    }
    assert_mapped(&two);
    assert!(doubts(&two).contains("same names"));
}

#[test]
fn an_eye_is_not_the_bone_at_its_corner() {
    assert_mapped(&mixamo_with("Head > eye.corner.1.*+eye \n Head > Eye.*=eye"));
}

#[test]
fn both_sides_get_the_same_bones_when_one_is_posed() {
    let mut body = Body::new(&NUMBERED);
    let [collar, other] = SIDES.map(|side| body.bone_of(Role::Shoulder(side)).unwrap());
    // The left arm is one straight line from far out on the shoulder, and the right has a bend in it.
    body.bones[collar].at = Vec3::new(0.12, 1.42, -0.023);
    body.bones[other].at = Vec3::new(-0.13, 1.36, 0.0);
    assert_mapped(&body);
}
