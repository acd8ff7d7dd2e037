//! Bones as Godot names them. The expected names are those that Godot 4.6 gave these files.

use rigsmith_core::internal::model::{JointId, NodeId};
use rigsmith_core::{Bone, Solver};
use rigsmith_studio::export::Extras;
use rigsmith_studio::project::Project;
use serde_json::{Value, json};

use super::exported;
use crate::files::builder::Gltf;
use crate::files::folder::Folder;
use crate::support::{corpus, library};

fn with_bone_map() -> Extras {
    Extras { godot_bone_map: true, ..Extras::default() }
}

/// Binds to the skeleton that Godot makes: the bones alone, in the space of the node above them. Asserts that each
/// is taken for its own node.
#[track_caller]
fn assert_binds(project: &Project) {
    let (skeleton, names) = (project.skeleton(), project.godot_bone_names());
    let joints: Vec<JointId> = skeleton.joints().filter(|&joint| names[joint].is_some()).collect();
    let bone = |&joint: &JointId| Bone {
        name: names[joint].as_deref().unwrap(),
        parent: joints.iter().position(|&other| Some(other) == skeleton.parent(joint)),
        rest: skeleton.rest().get(joint).plain(),
    };
    let bones: Vec<Bone> = joints.iter().map(bone).collect();
    let ours = Solver::load(&exported(project, Extras::default()).1[0]).unwrap();
    let theirs = ours.for_skeleton(&bones).unwrap();
    assert_eq!(theirs.problems(), ours.problems());
    for (role, joint) in project.roles().joints {
        assert_eq!(theirs.role_bone(&role.name()), joints.iter().position(|&other| other == joint), "{role:?}");
    }
}

/// By node.
fn names(nodes: Value, skins: Value) -> Vec<String> {
    let mut file = Gltf::triangle();
    file.json["nodes"] = nodes;
    file.json["skins"] = skins.as_array().unwrap().iter().map(|joints| json!({ "joints": joints })).collect();
    let project = Folder::new().project(&file);
    let (skeleton, names) = (project.skeleton(), project.godot_bone_names());
    let name = |node| names[skeleton.joint_of_node(NodeId::new(node)).unwrap()].clone().unwrap_or("-".to_owned());
    (0..skeleton.len()).map(name).collect()
}

fn node(name: &str, children: &[usize]) -> Value {
    json!({ "name": name, "children": children })
}

#[test]
fn other_nodes_are_named_first_and_then_bones_from_the_root_down() {
    let mesh = |name: &str| json!({ "name": name, "mesh": 0 });
    let nodes = json!([
        node("Root", &[1, 9, 10, 11, 12]),
        node("Root", &[3]),
        node("x", &[]),
        node("x", &[2, 4]),
        node("between", &[5]),
        node("Head", &[6, 7, 8, 13, 14, 15, 16]),
        node("a.b", &[]),
        node("a:b", &[]),
        node("Head2", &[]),
        mesh("a.b"),
        mesh("Head"),
        mesh("Head"),
        { "mesh": 0 },
        node("Mesh", &[]),
        {},
        node("Skeleton3D", &[]),
        node("tip", &[]),
    ]);
    let expected = "- Root_2 x_2 x between Head_2 a.b a_b_2 Head2_2 - - - - Mesh_2 bone Skeleton3D_2 -";
    assert_eq!(names(nodes, json!([[1, 2, 3, 5, 6, 7, 8, 13, 14, 15]])).join(" "), expected);
}

#[test]
fn two_skeletons_may_share_names_unless_a_skin_or_a_parent_joins_them() {
    let nodes = |top: &[usize]| {
        json!([
            node("A", top),
            node("Hips", &[2]),
            node("Spine", &[]),
            node("B", &[4]),
            node("Hips", &[5]),
            node("Spine", &[])
        ])
    };
    assert_eq!(names(nodes(&[1]), json!([[1, 2], [4, 5]])).join(" "), "- Hips Spine - Hips Spine");
    assert_eq!(names(nodes(&[1, 3]), json!([[1, 2, 4, 5]])).join(" "), "- Hips Spine B Hips_2 Spine_2");
    assert_eq!(names(nodes(&[1, 3]), json!([[1, 2], [3], [5]])).join(" "), "- Hips Spine B Hips_2 Spine_2");
}

#[test]
fn a_mesh_in_the_very_place_of_a_bone_of_its_name_does_not_take_its_part() {
    let document = &crate::support::mannequin().model.document;
    let mut file = Gltf { json: document.json.clone(), binary: document.buffers[0].clone() };
    let index_of = |file: &Gltf, name: &str| {
        file.json["nodes"].as_array().unwrap().iter().position(|node| node["name"] == name).unwrap()
    };
    for name in ["hips", "head", "leftToes"] {
        let (bone, twin) = (index_of(&file, name), file.push("nodes", json!({ "name": name })));
        let mut children = file.json["nodes"][bone]["children"].as_array().cloned().unwrap_or_default();
        children.push(twin.into());
        file.json["nodes"][bone]["children"] = children.into();
    }
    // Godot gives this name to the head, and numbers this bone in its turn.
    let eye = index_of(&file, "leftEye");
    file.json["nodes"][eye]["name"] = "head_2".into();
    let folder = Folder::new();
    let project = folder.project(&file);
    let names: Vec<String> = project.godot_bone_names().into_iter().flatten().collect();
    assert!(["hips_2", "head_2", "head_2_2", "leftToes_2"].iter().all(|name| names.contains(&(*name).to_owned())));
    assert_binds(&project);
}

#[test]
fn the_expressive_robot_keeps_its_head_and_its_nodes_names() {
    let Some(file) = corpus("humanoids/robot_expressive.glb") else { return };
    let project = Project::import(file.to_str().unwrap(), library()).unwrap().0;
    assert_binds(&project);
    let (folder, _) = exported(&project, with_bone_map());
    let map = std::fs::read_to_string(folder.path().join("robot_expressive.bone_map.tres")).unwrap();
    for line in ["bone_map/Head = &\"Head_2\"", "bone_map/LeftShoulder = &\"Shoulder.L\"", "bone_map/Root = &\"Bone\""]
    {
        assert!(map.lines().any(|written| written == line), "{line} in {map}");
    }
    let model = project.library.get(folder.path().join("robot_expressive.glb").to_str().unwrap()).unwrap();
    assert_eq!(model.document.json["nodes"], project.model.document.json["nodes"]);
}

#[test]
fn a_creature_gets_a_note_and_no_bone_map() {
    let folder = Folder::new();
    let mut projects = vec![folder.project(&Gltf::skinned_triangle(3))];
    let horse = corpus("creatures/m2m_horse.glb");
    projects.extend(horse.map(|file| Project::import(file.to_str().unwrap(), library()).unwrap().0));
    for project in projects {
        let exported = project.export_with(&folder.path(&project.name()), with_bone_map(), &|_| true).unwrap();
        assert!(!exported.written.iter().any(|file| file.to_string_lossy().ends_with(".tres")));
        assert!(exported.notes.concat().contains("No BoneMap"), "{:?}", exported.notes);
    }
}
