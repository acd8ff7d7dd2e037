use rigsmith_core::{GazeExtent, Inputs, Instance, Solver};
use rigsmith_studio::project::Project;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{degrees_between, file_of, mannequin_vrm};
use crate::files::folder::Folder;
use crate::files::peers::{has_peers, run, say};
use crate::support::corpus;

const LOOKS: [&str; 4] = ["lookLeft", "lookRight", "lookUp", "lookDown"];

#[derive(Deserialize)]
struct Look {
    eyes: Vec<[f32; 4]>,
    weights: [f32; 4],
}

fn looking_with_the_eyes(solver: &Solver, target: [f32; 3]) -> Instance {
    let (mut instance, mut inputs) = (solver.instance(), Inputs::new());
    instance.set_gaze_extent(GazeExtent::Eyes, false);
    assert!(inputs.set_look_at(Some(target), 1.0));
    instance.settle(&inputs);
    instance
}

fn ranged(inner: [f32; 2], outer: [f32; 2], up: [f32; 2], down: [f32; 2]) -> Value {
    let range = |[input, output]: [f32; 2]| json!({ "inputMaxValue": input, "outputScale": output });
    // Without expressions, three-vrm reads no look.
    json!({ "expressions": {}, "lookAt": {
        "type": "bone",
        "offsetFromHeadBone": [0, 0.08, 0.05],
        "rangeMapHorizontalInner": range(inner),
        "rangeMapHorizontalOuter": range(outer),
        "rangeMapVerticalUp": range(up),
        "rangeMapVerticalDown": range(down),
    }})
}

/// Of the first shape of a look expression, for its weight in that.
fn look_weight(project: &Project, solver: &Solver, instance: &Instance, look: &str) -> f32 {
    let entry = &project.rig.face.eyes[look].shapes[0];
    instance.shape_weights()[solver.shape_names().position(|(_, name)| name == entry.shape).unwrap()] / entry.weight
}

#[test]
fn the_eyes_agree_with_three_vrm_by_bones_and_by_expressions() {
    let (Some(robot), Some(godette)) = (corpus("humanoids/unavi_robot.vrm"), corpus("humanoids/godette.vrm")) else {
        return;
    };
    if !has_peers() {
        return;
    }
    let [robot, godette] = [robot, godette].map(|path| file_of(&std::fs::read(path).unwrap()));
    // Up and down are alike, since three-vrm takes each for the other on bones.
    let wide = mannequin_vrm(ranged([60.0, 8.0], [45.0, 35.0], [30.0, 20.0], [30.0, 20.0]));
    for (name, file, ahead) in [("unavi_robot", robot, -1.0), ("godette", godette, -1.0), ("mannequin", wide, 1.0)] {
        let folder = Folder::new();
        let project = folder.project(&file);
        let solver = project.solver();
        let targets = [[0.3, 1.5], [-0.3, 1.0], [2.0, 2.0], [-4.0, 0.4], [0.0, 2.6]].map(|[x, y]| [x, y, 2.0 * ahead]);
        let arguments = [folder.write("peer.glb", &file.glb()), json!(targets).to_string()];
        let theirs: Vec<Look> = serde_json::from_slice(&run("src/look.ts", &arguments)).unwrap();
        let mut gaps = Vec::new();
        for (target, theirs) in targets.into_iter().zip(theirs) {
            let instance = looking_with_the_eyes(&solver, target);
            if project.character().declared.looks_with_shapes {
                let gap =
                    |(look, wanted): (&str, f32)| (look_weight(&project, &solver, &instance, look) - wanted).abs();
                gaps.extend(LOOKS.into_iter().zip(theirs.weights).map(gap));
            } else {
                let ours = ["leftEye", "rightEye"].map(|eye| instance.local(solver.role_bone(eye).unwrap()).unwrap());
                gaps.extend(ours.iter().zip(theirs.eyes).map(|(ours, theirs)| degrees_between(ours.rotation, theirs)));
            }
        }
        let most = if project.character().declared.looks_with_shapes { 0.001 } else { 0.1 };
        let worst = gaps.iter().copied().fold(0.0, f32::max);
        say(&format!("three-vrm: the look of {name} differs by {worst:.5} at most"));
        assert!(gaps.len() >= 2 * targets.len() && worst < most, "{name}: {gaps:?}");
    }
}

#[test]
fn each_direction_has_its_own_range_and_a_rig_without_them_looks_straight_at_the_target() {
    let folder = Folder::new();
    let mut project = folder.project(&mannequin_vrm(ranged([90.0, 8.0], [90.0, 12.0], [90.0, 4.0], [0.0, 6.0])));
    let turns = |project: &Project, target: [f32; 3]| {
        let solver = project.solver();
        let instance = looking_with_the_eyes(&solver, target.map(|number| 1e4 * number));
        ["leftEye", "rightEye"].map(|eye| {
            let eye = solver.role_bone(eye).unwrap();
            degrees_between(instance.local(eye).unwrap().rotation, solver.bone_rest(eye).unwrap().rotation)
        })
    };
    let check = |found: [f32; 2], wanted: [f32; 2]| {
        assert!(found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 0.1), "{found:?}");
    };
    check(turns(&project, [1.0, 0.001, 1.0]), [6.0, 4.0]);
    check(turns(&project, [-1.0, 0.001, 1.0]), [4.0, 6.0]);
    check(turns(&project, [0.0, 1.0, 1.0]), [2.0, 2.0]);
    check(turns(&project, [0.0, -0.1, 1.0]), [6.0, 6.0]);
    project.rig.motion.gaze.bone_ranges = None;
    check(turns(&project, [1.0, 0.0, 1.0]), [25.0, 25.0]);
}

#[test]
fn look_expressions_work_while_the_rest_of_the_face_is_off() {
    let Some(godette) = corpus("humanoids/godette.vrm") else { return };
    let folder = Folder::new();
    let mut project = folder.project(&file_of(&std::fs::read(godette).unwrap()));
    let solver = project.solver();
    let mut instance = looking_with_the_eyes(&solver, [-2.0, 1.4, -2.0]);
    assert_eq!(look_weight(&project, &solver, &instance, "lookLeft"), 1.0);
    assert!(!instance.set_emotion("happy", 1.0, 0.0) && !instance.drive_shape(0, 1.0));
    instance.blink();
    instance.update(0.1, &Inputs::new());
    assert_eq!(look_weight(&project, &solver, &instance, "blink"), 0.0);

    project.rig.face.look_while_off = false;
    let solver = project.solver();
    assert_eq!(look_weight(&project, &solver, &looking_with_the_eyes(&solver, [-2.0, 1.4, -2.0]), "lookLeft"), 0.0);
}
