//! Stored grips at run time.

use glam::{Affine3A, Quat, Vec3, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::document::Scene;
use rigsmith_core::internal::grip::{GripMode, Hand, HandPose, Place};
use rigsmith_core::internal::model::{JointId, NodeId, Trs};
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::Preview;
use serde_json::json;

use super::grips::{take, take_mesh, variant};
use super::shapes::bar;
use crate::support::{corpus, library, mannequin};

fn play(project: &Project, clip: Option<&str>, look_at: Option<[f32; 3]>) -> Preview {
    let scene = Scene { clip: clip.map(str::to_owned), look_at, grips: vec!["held".into()], ..Scene::default() };
    Preview::new(project, &project.solver(), &scene).unwrap()
}

fn prop(preview: &Preview) -> Affine3A {
    Trs::from_plain(&preview.instance.prop_transform("held").unwrap()).matrix()
}

fn carried(hand: &Hand, preview: &Preview) -> Affine3A {
    preview.world_from_model() * hand.posed_from_rest(&preview.bound().skeleton, preview.pose())
}

#[test]
fn a_prop_rides_the_hand_or_the_arm_reaches_to_it() {
    let mut project = mannequin();
    let (fitter, fit) = take(&mut project, "builtin:mug", Side::Right, HandPose::Power);
    let in_hand = |preview: &Preview| (carried(&fitter.hand, preview) * fit.socket).abs_diff_eq(prop(preview), 1e-3);
    let riding = play(&project, Some("at-table"), None);
    assert!(in_hand(&riding) && prop(&riding).y_axis.y > 0.95, "{}", prop(&riding));

    let place = Affine3A::from_translation(Vec3::new(-0.05, 0.1, 0.05)) * prop(&riding);
    project.rig.posables.get_mut("mug").unwrap().place = Some(Place::of(&place));
    project.rig.grips.get_mut("held").unwrap().mode = GripMode::Reach;
    let reaching = play(&project, Some("walk"), None);
    assert!(in_hand(&reaching) && prop(&reaching).abs_diff_eq(place, 1e-4));
}

#[test]
fn the_second_hand_stays_on_the_foregrip_until_it_is_let_go() {
    let mut project = mannequin();
    take(&mut project, "builtin:rifle", Side::Right, HandPose::Power);
    project.add_second_hand("held", &|_| true).unwrap();
    let left = project.hand(Side::Left).unwrap();
    let socket = left.socket_of(project.rig.grips["held"].second_hand.as_ref().unwrap());
    let wanted = socket.inverse().transform_point3a(left.palm_centre());
    assert!(wanted.distance(rigsmith_assets::RIFLE_FOREGRIP.into()) < 0.07, "{wanted}");
    let slip = |preview: &Preview| {
        carried(&left, preview).transform_point3a(left.palm_centre()).distance(prop(preview).transform_point3a(wanted))
    };
    for (clip, look_at) in
        [("walk", None), ("walk", Some([2.0, 2.0, 1.0])), ("rifle-aim", None), ("rifle-aim", Some([-2.0, 1.0, 1.0]))]
    {
        let mut preview = play(&project, Some(clip), look_at);
        for frame in 1..60 {
            preview.advance_to(f64::from(frame) / 30.0, 1.0 / 30.0);
            assert!(slip(&preview) < 0.001, "{clip} {look_at:?} frame {frame}: {}", slip(&preview));
        }
    }
    let aiming = play(&project, Some("rifle-aim"), None);
    let forearm = aiming.pose().position(left.wrist) - aiming.pose().position(project.joint("leftLowerArm").unwrap());
    let bend = forearm.angle_between(carried(&left, &aiming).transform_vector3a(left.along)).to_degrees();
    assert!(bend < 60.0, "the wrist is bent by {bend} degrees");

    let mut preview = play(&project, Some("walk"), None);
    assert!(preview.instance.set_second_hand_weight("held", 0.0, 0.0));
    preview.settle_at(0.0);
    assert!(slip(&preview) > 0.1);
}

#[test]
fn one_stored_grip_gives_the_same_pose_on_other_bone_axes() {
    let mut project = mannequin();
    let (fitter, _) = take(&mut project, "builtin:ball", Side::Right, HandPose::Power);
    let joints: Vec<JointId> = fitter.hand.fingers.iter().flat_map(|finger| finger.joints.clone()).collect();
    let mut other = variant(|json| {
        for &joint in [fitter.hand.wrist].iter().chain(&joints) {
            let turn = Quat::from_scaled_axis(Vec3::new(1.0, joint.index() as f32, -0.7));
            let mut change = |node: NodeId, before: Quat, after: Quat| {
                let node = &mut json["nodes"][node.index()];
                let rotation = serde_json::from_value(node["rotation"].take()).map_or(Quat::IDENTITY, Quat::from_array);
                let place = serde_json::from_value(node["translation"].take()).map_or(Vec3::ZERO, Vec3::from_array);
                node["rotation"] = json!((before * rotation * after).to_array());
                node["translation"] = json!((before * place).to_array());
            };
            let skeleton = project.skeleton();
            change(skeleton.node(joint), Quat::IDENTITY, turn);
            skeleton.children(joint).for_each(|child| change(skeleton.node(child), turn.inverse(), Quat::IDENTITY));
        }
    });
    (other.rig.posables, other.rig.grips) = (project.rig.posables.clone(), project.rig.grips.clone());
    let (ours, theirs) = (play(&project, None, None), play(&other, None, None));
    assert!(prop(&ours).abs_diff_eq(prop(&theirs), 1e-4));
    assert!(joints.iter().all(|&joint| ours.pose().position(joint).distance(theirs.pose().position(joint)) < 1e-5));
    assert!(ours.pose().position(joints[5]).distance(project.skeleton().position(joints[5])) > 0.005);
}

#[test]
fn hands_alone_close_even_as_flat_lists_of_joints() {
    for (file, side) in [
        ("webxr_generic_left.glb", Side::Left),
        ("webxr_generic_right.glb", Side::Right),
        ("godot_xr_left/LeftHandHumanoid.gltf", Side::Left),
    ] {
        let Some(path) = corpus(&format!("hands/{file}")) else { return };
        let mut project = Project::import(path.to_str().unwrap(), library()).unwrap().0;
        let (fitter, fit) = take(&mut project, "builtin:sword", side, HandPose::Power);
        assert!(fit.is_sound(&fitter.hand), "{file}");
        let preview = play(&project, None, None);
        for finger in &fitter.hand.fingers {
            let wanted = finger.pose(&fit.shape[finger.finger as usize]).points;
            assert!(
                finger.joints.iter().zip(wanted).all(|(&j, at)| preview.pose().position(j).distance(at) < 1e-4),
                "{file}"
            );
        }
    }
}

#[test]
fn the_nearest_grip_is_picked_and_snaps_the_prop_into_the_hand() {
    let mut project = mannequin();
    let (fitter, fit) = take(&mut project, "builtin:bottle", Side::Right, HandPose::Power);
    let upended = fit.socket * Affine3A::from_rotation_translation(Quat::from_rotation_x(3.0), Vec3::Y * 0.2);
    project.store_grip("upended", "bottle", &fitter, &fitter.close(&upended, &Default::default()));
    project.rig.grips.get_mut("held").unwrap().carry = None;
    let instance = play(&project, None, None).instance;
    for (name, socket) in [("held", fit.socket), ("upended", upended)] {
        let near =
            Trs::from_matrix(&Affine3A { translation: socket.translation + Vec3A::splat(0.03), ..socket }).plain();
        let (picked, snap) = instance.nearest_grip("bottle", Side::Right, near).unwrap();
        assert!(picked == name && Trs::from_plain(&snap).matrix().abs_diff_eq(socket, 1e-3));
        assert!(instance.nearest_grip("bottle", Side::Left, near).is_none());
    }
}

#[test]
fn fingers_that_hang_from_the_forearm_grip_and_carry_a_prop() {
    let mut project = mannequin();
    let wrist = project.hand(Side::Right).unwrap().origin;
    project.rig.poser.right.wrist = Some("rightLowerArm".into());
    assert!(project.hand(Side::Right).unwrap().origin.distance(wrist) < 1e-5);

    let files = ["robot_expressive.glb", "quaternius_mech_stan.glb", "quaternius_astronaut_draco.glb"];
    let files = files.into_iter().filter_map(|file| corpus(&format!("humanoids/{file}")));
    for mut project in files.map(|path| Project::import(path.to_str().unwrap(), library()).unwrap().0).chain([project])
    {
        let hand = project.hand(Side::Right).unwrap();
        let handle = bar(0.17 * hand.length, hand.length, 24);
        let (_, fit) = take_mesh(&mut project, &handle, Side::Right, HandPose::Power);
        assert!(fit.missed.len() < 2 && fit.sink < 2.0 * hand.millimetre(), "{}: {fit:?}", project.name());
        let preview = play(&project, Some("0"), None);
        let (held, tolerance) = (carried(&hand, &preview) * fit.socket, hand.millimetre());
        assert!(held.translation.distance(prop(&preview).translation) < tolerance);
        let knuckle = preview.pose().position(hand.fingers[1].joints[0]);
        let slip = knuckle.distance(carried(&hand, &preview).transform_point3a(hand.fingers[1].points[0]));
        assert!(slip < tolerance, "{}: the knuckle is {slip} from where it closed", project.name());

        project.rig.posables.get_mut("prop").unwrap().place = Some(Place::of(&held));
        project.rig.grips.get_mut("held").unwrap().mode = GripMode::Reach;
        assert!(
            project.solver().problems().iter().any(|problem| problem.to_string().contains("cannot go to the prop"))
        );
    }
}
