use glam::{Affine3A, Quat, Vec3};
use rigsmith_core::internal::api::bound;
use rigsmith_core::internal::model::Trs;
use rigsmith_core::{Bone, Inputs, ProblemKind, Solver, Transform};
use rigsmith_studio::bake::bake;
use rigsmith_studio::project::Project;
use serde_json::{Value, json};

use super::{degrees_between, file_of};
use crate::files::builder::{Gltf, read};
use crate::files::folder::Folder;
use crate::files::peers::{has_peers, run, say};
use crate::motion::any_turn;
use crate::support::corpus;

const MOST_DEGREES: f32 = 0.1;
const AIM_AXES: [&str; 6] = ["PositiveX", "NegativeX", "PositiveY", "NegativeY", "PositiveZ", "NegativeZ"];

fn constrain(file: &mut Gltf, node: usize, constraint: Value) {
    file.json["nodes"][node]["extensions"]["VRMC_node_constraint"] =
        json!({ "specVersion": "1.0", "constraint": constraint });
    if !file.json["extensionsUsed"].to_string().contains("VRMC_node_constraint") {
        file.push("extensionsUsed", "VRMC_node_constraint".into());
    }
}

/// Hangs nodes, turned at random, on random nodes. Each follows an earlier one, which may be constrained itself.
fn with_random_constraints(mut file: Gltf, count: usize) -> Gltf {
    let mut random = fastrand::Rng::with_seed(22);
    for made in 0..count {
        let known = file.json["nodes"].as_array().unwrap().len();
        let (parent, source, weight) = (random.usize(..known), random.usize(..known), 0.25 + 0.75 * random.f32());
        let (rotation, offset) = (any_turn(&mut random, 3.0), any_turn(&mut random, 3.0) * Vec3::splat(0.2));
        // Their names sort against the order in which they must run.
        let name = format!("follower {:03}", count - made);
        let node = file
            .push("nodes", json!({ "name": name, "rotation": rotation.to_array(), "translation": offset.to_array() }));
        let children = &mut file.json["nodes"][parent]["children"];
        *children = children.as_array().into_iter().flatten().cloned().chain([node.into()]).collect();
        let (roll_axis, aim_axis) = (["X", "Y", "Z"][made / 3 % 3], AIM_AXES[made / 3 % 6]);
        let constraint = match made % 3 {
            0 => json!({ "roll": { "source": source, "rollAxis": roll_axis, "weight": weight } }),
            1 => json!({ "aim": { "source": source, "aimAxis": aim_axis, "weight": weight } }),
            _ => json!({ "rotation": { "source": source, "weight": weight } }),
        };
        constrain(&mut file, node, constraint);
    }
    file
}

fn random_poses(solver: &Solver, count: usize) -> Vec<Vec<Transform>> {
    let mut random = fastrand::Rng::with_seed(7);
    let mut turned = |bone| {
        let rest = solver.bone_rest(bone).unwrap();
        Transform { rotation: (any_turn(&mut random, 2.5) * Quat::from_array(rest.rotation)).to_array(), ..rest }
    };
    (0..count).map(|_| (0..solver.bone_count()).map(&mut turned).collect()).collect()
}

fn solved(solver: &Solver, pose: &[Transform]) -> Vec<Transform> {
    let mut instance = solver.instance();
    assert!(instance.update_from(pose, 1.0 / 60.0, &Inputs::new()));
    (0..pose.len()).map(|bone| instance.local(bone).unwrap()).collect()
}

/// The solver of a new rig with only its constraints, since three-vrm is not asked for its springs.
fn solver_of(folder: &Folder, file: &Gltf) -> Solver {
    let mut project = folder.project(file);
    project.rig.set("springs", Value::Null).unwrap();
    let solver = project.solver();
    assert_eq!(solver.problems(), []);
    solver
}

#[test]
fn roll_aim_and_rotation_agree_with_three_vrm() {
    let (Some(cubes), Some(godette)) = (corpus("vrm/node_constraint_cubes.gltf"), corpus("humanoids/godette.vrm"))
    else {
        return;
    };
    if !has_peers() {
        return;
    }
    // The corpus has the cubes' nodes and not their meshes.
    let json: Value = serde_json::from_slice(&std::fs::read(cubes).unwrap()).unwrap();
    let mut cubes = Gltf::with_nodes(json["nodes"].clone());
    cubes.json["nodes"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|node| _ = node.as_object_mut().unwrap().remove("mesh"));
    for key in ["scenes", "extensionsUsed"] {
        cubes.json[key] = json[key].clone();
    }
    // Godette has no constraints of her own.
    let godette = with_random_constraints(file_of(&std::fs::read(godette).unwrap()), 54);
    for (name, file, count) in [("cubes", cubes, 2), ("godette", godette, 54)] {
        let folder = Folder::new();
        let solver = solver_of(&folder, &file);
        assert_eq!(bound(&solver).constraints.in_order.len(), count);
        let poses = random_poses(&solver, 60);
        let rotations: Vec<Vec<[f32; 4]>> =
            poses.iter().map(|pose| pose.iter().map(|bone| bone.rotation).collect()).collect();
        let arguments = [
            folder.write("peer.glb", &file.glb()),
            folder.write("poses.json", json!(rotations).to_string().as_bytes()),
        ];
        let theirs: Vec<Vec<[f32; 4]>> = serde_json::from_slice(&run("src/constraints.ts", &arguments)).unwrap();
        assert_eq!(theirs.len(), poses.len());
        let mut worst = 0.0_f32;
        for (pose, theirs) in poses.iter().zip(theirs) {
            let gaps = solved(&solver, pose)
                .into_iter()
                .zip(theirs)
                .map(|(ours, theirs)| degrees_between(ours.rotation, theirs));
            worst = gaps.fold(worst, f32::max);
        }
        say(&format!("three-vrm: the constraints of {name} differ by {worst:.4} degrees at most"));
        assert!(worst < MOST_DEGREES, "{name}: {worst}");
    }
}

/// `A` turns a quarter about Y in its clip, and `B` has this constraint.
fn pair(constraint: Value) -> Gltf {
    let mut file = Gltf::with_nodes(json!([{ "name": "A" }, { "name": "B", "translation": [1, 0, 0] }]));
    let keys = [Quat::IDENTITY, Quat::from_rotation_y(90_f32.to_radians())].map(|turn| turn.to_array());
    file.clip("turn", "LINEAR", &[0.0, 1.0], &[(0, "rotation", keys.concat())]);
    constrain(&mut file, 1, constraint);
    file
}

fn degrees_baked(project: &Project) -> f32 {
    let baked = read(&bake(project, &crate::files::output::playing("turn"), 30.0).unwrap()).unwrap();
    let pose = baked.pose_at(baked.clips.last().unwrap(), 0.5);
    degrees_between(pose.local.rotation(baked.skeleton.find("B").unwrap()).to_array(), Quat::IDENTITY.to_array())
}

#[test]
fn a_new_rig_bakes_them_and_a_rig_without_the_key_does_not() {
    let folder = Folder::new();
    let mut project = folder.project(&pair(json!({ "roll": { "source": 0, "rollAxis": "Y", "weight": 0.5 } })));
    assert!((degrees_baked(&project) - 22.5).abs() < 0.01);
    project.rig.constraints = Default::default();
    assert_eq!(degrees_baked(&project), 0.0);
}

#[test]
fn a_faulty_one_is_a_repair_that_names_its_node() {
    for (constraint, why) in [
        (json!({ "aim": { "source": 9, "aimAxis": "PositiveX" } }), "follows a node that is missing"),
        (json!({ "roll": { "source": 0, "rollAxis": "W" } }), "has an unknown axis"),
        (json!({ "position": { "source": 0 } }), "is no roll, aim or rotation"),
    ] {
        let repairs = pair(constraint).character().repairs;
        assert_eq!(repairs, [format!("The VRMC_node_constraint of \"B\" {why}; it is left out.")]);
    }
}

#[test]
fn a_loop_is_left_out_with_a_warning_and_the_rest_still_run() {
    let mut file = pair(json!({ "rotation": { "source": 0 } }));
    for (name, source) in [("C", 3), ("D", 2), ("E", 4)] {
        let node = file.push("nodes", json!({ "name": name }));
        constrain(&mut file, node, json!({ "rotation": { "source": source } }));
    }
    let folder = Folder::new();
    let project = folder.project(&file);
    let solver = project.solver();
    let paths: Vec<&str> = solver.problems().iter().map(|problem| problem.path()).collect();
    assert_eq!(paths, ["constraints.bones.C", "constraints.bones.D", "constraints.bones.E"]);
    assert!(solver.problems().iter().all(|problem| problem.kind() == ProblemKind::Structure && !problem.is_error()));
    assert!((degrees_baked(&project) - 45.0).abs() < 0.01);
}

#[test]
fn an_aim_at_its_own_place_or_under_a_flat_parent_stays_at_rest() {
    let mut file = Gltf::with_nodes(json!([{ "name": "A", "children": [1] }, { "name": "B" }, { "name": "C" }]));
    constrain(&mut file, 1, json!({ "aim": { "source": 2, "aimAxis": "PositiveY" } }));
    let solver = solver_of(&Folder::new(), &file);
    let flat = Transform { scale: [0.0; 3], translation: [1.0; 3], ..Transform::IDENTITY };
    for parent in [Transform::IDENTITY, flat] {
        assert_eq!(solved(&solver, &[parent, Transform::IDENTITY, Transform::IDENTITY])[1], Transform::IDENTITY);
    }
}

#[test]
fn a_games_skeleton_with_other_bone_axes_turns_the_same_way() {
    let file = with_random_constraints(file_of(&rigsmith_assets::mannequin()), 18);
    let folder = Folder::new();
    let ours = Solver::load(&folder.project(&file).export(&folder.path("out")).unwrap()[0]).unwrap();
    let mut random = fastrand::Rng::with_seed(5);
    let axes: Vec<Affine3A> = (0..ours.bone_count()).map(|_| Affine3A::from_quat(any_turn(&mut random, 3.0))).collect();
    let in_game = |bone: usize, local: &Transform| {
        let parent = ours.bone_parent(bone).map_or(Affine3A::IDENTITY, |parent| axes[parent]);
        Trs::from_matrix(&(parent.inverse() * Trs::from_plain(local).matrix() * axes[bone])).plain()
    };
    let bone = |bone| Bone {
        name: ours.bone_name(bone).unwrap(),
        parent: ours.bone_parent(bone),
        rest: in_game(bone, &ours.bone_rest(bone).unwrap()),
    };
    let theirs = ours.for_skeleton(&(0..ours.bone_count()).map(bone).collect::<Vec<_>>()).unwrap();
    for pose in random_poses(&ours, 5) {
        let game_pose: Vec<Transform> = pose.iter().enumerate().map(|(bone, local)| in_game(bone, local)).collect();
        for (bone, (wanted, found)) in solved(&ours, &pose).iter().zip(solved(&theirs, &game_pose)).enumerate() {
            let gap = degrees_between(in_game(bone, wanted).rotation, found.rotation);
            assert!(gap < MOST_DEGREES, "{:?}: {gap}", ours.bone_name(bone));
        }
    }
}
