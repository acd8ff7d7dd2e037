//! Binding to an engine's skeleton.

use glam::{Affine3A, Mat4, Quat, Vec3, Vec3A};
use rigsmith_core::internal::api::bound;
use rigsmith_core::internal::model::{JointId, Node, NodeId, Skeleton, Trs};
use rigsmith_core::{Bone, Easing, Inputs, ProblemKind, Solver, Transform};
use rigsmith_studio::export::Extras;

use super::example::{EngineBone, import, run};
use super::{equipped, exported};
use crate::motion::{Actor, LEFT_FOOT, MM, any_turn, below, direct};

fn solver() -> Solver {
    Solver::load(&exported(&equipped(), Extras::default()).1[0]).unwrap()
}

fn bones(engine: &[EngineBone]) -> Vec<Bone<'_>> {
    engine.iter().map(|(name, parent, rest)| Bone { name, parent: *parent, rest: *rest }).collect()
}

/// The skeleton with no meshes, in `space`, with each bone's axes turned at random and its name rewritten.
fn rewritten(solver: &Solver, space: Affine3A) -> Vec<EngineBone> {
    let (skeleton, mut random) = (&bound(solver).skeleton, fastrand::Rng::with_seed(3));
    let hips = skeleton.find("hips").unwrap();
    let joints: Vec<JointId> = skeleton.subtree(hips).rev().collect();
    let place = |joint: JointId| {
        Affine3A::from_rotation_translation(
            any_turn(&mut random, 3.0),
            space.transform_point3a(skeleton.position(joint)).into(),
        )
    };
    let matrices: Vec<Affine3A> = skeleton.joints().map(place).collect();
    let bone = |&joint: &JointId| {
        let parent = if joint == hips { None } else { skeleton.parent(joint) };
        let rest =
            Trs::from_matrix(&parent.map_or(matrices[joint], |parent| matrices[parent].inverse() * matrices[joint]));
        (
            format!("rig:{}", skeleton.name(joint).to_uppercase()),
            joints.iter().position(|&joint| Some(joint) == parent),
            rest.plain(),
        )
    };
    joints.iter().map(bone).collect()
}

/// Where an engine puts its bones for a local pose.
fn places(engine: &[EngineBone], pose: &[Transform]) -> Vec<Vec3A> {
    let node = |((name, parent, _), local): (&EngineBone, _)| Node {
        name: name.clone(),
        parent: parent.map(NodeId::new),
        rest: Trs::from_plain(local),
    };
    let skeleton = Skeleton::new(&engine.iter().zip(pose).map(node).collect::<Vec<_>>()).unwrap();
    (0..engine.len()).map(|bone| skeleton.position(skeleton.joint_of_node(NodeId::new(bone)).unwrap())).collect()
}

#[test]
fn other_names_axes_order_and_units_give_the_same_world_pose_with_everything_on() {
    let exported = solver();
    let centimetres =
        Affine3A::from_scale_rotation_translation(Vec3::splat(100.0), Quat::from_rotation_x(1.57), Vec3::X * 7.0);
    for space in [Affine3A::IDENTITY, centimetres] {
        let engine = rewritten(&exported, space);
        let theirs = exported.for_skeleton(&bones(&engine)).unwrap();
        assert_eq!((theirs.problems(), theirs.bone_count()), (&[][..], engine.len()));
        let mut actors = [exported.clone(), theirs].map(|solver| Actor::of(solver, "move"));
        actors[1].inputs.set_root(Trs::from_matrix(&space.inverse()).plain());
        let mut pose = vec![Transform::IDENTITY; engine.len()];
        for tick in 0..54 {
            for (actor, space) in actors.iter_mut().zip([Affine3A::IDENTITY, space]) {
                direct(actor, tick, Easing::Smooth);
                let target = rigsmith_core::Target::Local(space.transform_point3(Vec3::new(1.0, 2.0, 3.0)).into());
                actor.inputs.set_pointing((7..13).contains(&tick).then_some(target), 1.0);
                assert!(actor.instance.set_grip_weight("held", f32::from((15..22).contains(&tick)), 0.1));
                actor.inputs.set_floor(LEFT_FOOT, [0.0, 0.05, 0.0], [0.0, 1.0, 0.1], 1.0);
                actor.step(10);
            }
            assert!(actors[1].instance.read_pose(&mut pose));
            for (bone, place) in places(&engine, &pose).into_iter().enumerate() {
                let mut names = (0..exported.bone_count()).filter_map(|bone| exported.bone_name(bone));
                let name = names.find(|name| engine[bone].0[4..].eq_ignore_ascii_case(name)).unwrap();
                below(space.inverse().transform_point3a(place).distance(actors[0].travelled(name)), 0.1 * MM);
                let matrix = Mat4::from_cols_array(&actors[1].instance.model_matrix(bone).unwrap());
                below(space.inverse().transform_vector3a(place - Vec3A::from_vec4(matrix.w_axis)).length(), 0.1 * MM);
            }
            let [ours, theirs] =
                [0, 1].map(|index| Vec3A::from(actors[index].instance.prop_transform("held").unwrap().translation));
            below(ours.distance(theirs), 0.1 * MM);
        }
    }
}

#[test]
fn the_example_puts_a_foot_on_its_step() {
    let (_folder, files) = exported(&equipped(), Extras::default());
    let rig = files[0].to_str().unwrap();
    let engine = import(rig).unwrap();
    let at = |pose: &[Transform]| places(&engine, pose)[engine.iter().position(|bone| bone.0 == "rightFoot").unwrap()];
    let rest: Vec<Transform> = engine.iter().map(|bone| bone.2).collect();
    below((at(&run(rig, &engine).unwrap()).y - at(&rest).y - 0.15).abs(), 5.0 * MM);
}

#[test]
fn a_mesh_that_the_game_left_out_is_still_found_by_name() {
    let exported = solver();
    let theirs = exported.for_skeleton(&bones(&rewritten(&exported, Affine3A::IDENTITY))).unwrap();
    let face = theirs.find_bone("face").unwrap();
    assert!(face >= theirs.bone_count() && theirs.instance().is_visible(face));
}

#[test]
fn names_that_an_engine_makes_clash_are_told_apart_by_place_and_reported() {
    let mut project = crate::support::mannequin();
    let (folder, files) = exported(&project, Extras::default());
    // `hand.L` beside `handL`, which three.js makes `handL` and `handL_1`.
    project.rig = rigsmith_core::internal::document::Rig::from_json(&std::fs::read(&files[0]).unwrap()).unwrap();
    for (key, name) in [("leftHand", "hand.L"), ("leftFoot", "handL")] {
        project.rig.bones.get_mut(key).unwrap().name = Some(name.to_owned());
    }
    std::fs::write(&files[0], project.rig.to_json()).unwrap();
    let mut engine = import(files[0].to_str().unwrap()).unwrap();
    let [hand, foot] = ["hand.L", "handL"].map(|name| engine.iter().position(|bone| bone.0 == name).unwrap());
    (engine[hand].0, engine[foot].0) = ("handL".to_owned(), "handL_1".to_owned());
    let theirs = Solver::load(&files[0]).unwrap().for_skeleton(&bones(&engine)).unwrap();
    assert_eq!([theirs.role_bone("leftHand"), theirs.role_bone("leftFoot")], [Some(hand), Some(foot)]);
    assert!(theirs.problems().iter().all(|problem| !problem.is_error() && problem.message().contains("clashes")));
    assert_eq!((theirs.problems().len(), folder.path().is_dir()), (2, true));
}

#[test]
fn a_missing_bone_a_mirrored_skeleton_and_no_hierarchy_are_each_explained() {
    let exported = solver();
    let mut engine = rewritten(&exported, Affine3A::IDENTITY);
    let toes = engine.iter().position(|bone| bone.0 == "rig:LEFTTOES").unwrap();
    (engine[toes].0, engine[toes].2.translation) = ("spur".to_owned(), [0.3; 3]);
    let theirs = exported.for_skeleton(&bones(&engine)).unwrap();
    let missing = theirs.problems().iter().find(|problem| problem.path() == "bones.leftToes").unwrap();
    assert!(missing.is_error() && missing.kind() == ProblemKind::Missing);
    theirs.instance().update(0.1, &Inputs::new());

    let mirrored =
        exported.for_skeleton(&bones(&rewritten(&exported, Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0))))).unwrap();
    let explained = mirrored.problems().iter().find(|problem| problem.message().contains("right-handed"));
    assert_eq!(explained.unwrap().kind(), ProblemKind::Structure);

    let cause = |engine: &[EngineBone]| exported.for_skeleton(&bones(engine)).err().unwrap().cause().to_owned();
    assert!(cause(&[]).contains("not those of the rig's model"));
    assert!(cause(&[("a".to_owned(), Some(0), Transform::IDENTITY)]).contains("loop of parents"));
    assert!(
        cause(&[("a".to_owned(), None, Transform { scale: [f32::NAN; 3], ..Transform::IDENTITY })])
            .contains("not finite")
    );
}
