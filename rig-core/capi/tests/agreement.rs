//! The editor, each way of running an export, and the bake give one pose.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use glam::{Mat4, Vec3};
use rigsmith_core::{Inputs, Side, Solver, Speech, Target, Transform};
use rigsmith_studio::bake::bake;
use rigsmith_studio::scene::Preview;

use crate::programs::{Linked, c_program, c_sharp_program, node};
use crate::recording::{FPS, LIMBS, Recording, frame_of, project};
use crate::support::{have, output, run, say};

/// In metres.
const TOLERANCE: f32 = 1e-4;
/// Each joint is also measured this far along its axes, in metres, so that a wrong turn of a last joint shows.
const LEVER: f32 = 0.1;
const WEIGHT_TOLERANCE: f32 = 1e-3;

struct Run {
    recording: Recording,
    rig: PathBuf,
    calls: PathBuf,
    solver: Solver,
}

static RUN: LazyLock<Run> = LazyLock::new(|| {
    let (project, calls) = (project(), output("calls.tsv"));
    let (recording, rig) = (Recording::of(&project, |_| {}), project.export(&output("run")).unwrap().remove(0));
    std::fs::write(&calls, &recording.calls).unwrap();
    Run { recording, solver: Solver::load(&rig).unwrap(), rig, calls }
});

#[derive(PartialEq)]
enum Space {
    Model,
    World,
}

fn assert_agrees(player: &str, frames: &[f32], space: Space) {
    let Recording { frames: editor, roots, .. } = &RUN.recording;
    assert_eq!(frames.len(), editor.len());
    assert!(frames.iter().all(|number| number.is_finite()));
    let (width, matrices) = (editor.len() / roots.len(), 16 * RUN.solver.bone_count());
    let (mut distance, mut weight) = (0.0_f32, 0.0_f32);
    for ((editor, played), &root) in editor.chunks(width).zip(frames.chunks(width)).zip(roots) {
        let moved = if space == Space::World { root } else { Mat4::IDENTITY };
        for (editor, played) in editor[..matrices].chunks(16).zip(played.chunks(16)) {
            let gap = moved * Mat4::from_cols_slice(editor) - Mat4::from_cols_slice(played);
            let points = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(|axis| (LEVER * axis).extend(1.0));
            distance = points.iter().map(|&point| (gap * point).length()).fold(distance, f32::max);
        }
        weight = editor.iter().zip(played).skip(matrices).map(|(a, b)| (a - b).abs()).fold(weight, f32::max);
    }
    let apart = format!("{:.4} mm and {weight:.1e} of a shape's weight", 1e3 * distance);
    say(&format!("{player} is within {apart} of the editor, over {} frames", roots.len()));
    assert!(distance < TOLERANCE && weight < WEIGHT_TOLERANCE);
}

/// Runs a player, which takes the file for its frames as its last argument.
fn frames_from(name: &str, player: &mut Command) -> Vec<f32> {
    let file = output(&format!("{name}.frames"));
    run(player.arg(&file));
    std::fs::read(file).unwrap().as_chunks().0.iter().map(|&bytes| f32::from_ne_bytes(bytes)).collect()
}

#[test]
fn everything_acts_in_the_recorded_run() {
    let mut seen = BTreeSet::new();
    let project = project();
    Recording::of(&project, |preview: &Preview| {
        let (instance, state) = (&preview.instance, preview.state());
        let touches =
            |limb| instance.contact(limb).and_then(|report| report.height()).is_some_and(|height| height < 1e-3);
        let features = [
            ("aim", state.actions.aim_target.is_some()),
            ("foot", touches(LIMBS[0]) && preview.world_from_model().translation.y > 0.1),
            ("gesture", instance.gesture_stage("chop").is_some()),
            ("grip", state.grips.stored[0].weight.value == 1.0),
            ("hand", touches(LIMBS[2])),
            ("hold", instance.hold_status().pinned() == 1),
            ("root motion", state.actions.applied_root_motion().is_some()),
            ("speech", instance.is_speaking()),
            ("touch", instance.layer_parameter("Pat").unwrap() > 0.5),
        ];
        seen.extend(features.into_iter().filter(|feature| feature.1).map(|feature| feature.0));
    });
    assert_eq!(
        Vec::from_iter(seen),
        ["aim", "foot", "gesture", "grip", "hand", "hold", "root motion", "speech", "touch"]
    );
    assert_eq!(project.solver().problems(), []);
}

#[test]
fn rust_agrees_with_the_editor() {
    let (mut hero, mut inputs, mut frames) = (RUN.solver.instance(), Inputs::new(), Vec::new());
    for line in RUN.recording.calls.lines() {
        let fields: Vec<&str> = line.split('\t').collect();
        let (name, n) = (fields[1], std::array::from_fn::<f32, 7, _>(|index| fields[2 + index].parse().unwrap()));
        let point = [n[0], n[1], n[2]];
        match fields[0] {
            "play" => assert!(hero.play(name)),
            "speak" => assert!(hero.speak(&Speech::from_text(name), 0.0)),
            "emotion" => assert!(hero.set_emotion(name, n[0], 0.0)),
            "layer" => assert!(hero.set_layer_parameter(name, n[0])),
            "touch" => assert!(inputs.set_touch_point(0, Some(point))),
            "skip" => hero.skip_easing(),
            "root" => assert!(inputs.set_root(Transform { translation: point, ..Transform::IDENTITY })),
            "floor" => assert!(inputs.set_floor(LIMBS[n[6] as usize], point, [n[3], n[4], n[5]], 1.0)),
            "air" => inputs.clear_floor(LIMBS[n[0] as usize]),
            "look" => assert!(inputs.set_look_at(Some(point), n[3])),
            "point" => assert!(inputs.set_pointing(Some(Target::World(point)), n[3])),
            "aim" => hero.aim(Some(Target::World(point))).unwrap(),
            "gesture" => assert!(hero.gesture(name, n[0] as u32)),
            "nod" => assert!(hero.nod(n[0] as u32, n[1], n[2])),
            "shake" => assert!(hero.shake(n[0] as u32, n[1], n[2])),
            "hold-left" => hero.set_hand_weight(Side::Left, n[0], n[1]),
            "grip" => assert!(hero.set_grip_weight(name, n[0], n[1])),
            "parameter" => assert!(hero.set_blend_parameter(name, n[0])),
            "override" => assert!(hero.set_override_weight(name, n[0], n[1])),
            "update" => hero.update(n[0], &inputs),
            "frame" => frames.extend(frame_of(&RUN.solver, &hero)),
            verb => panic!("{verb} is no verb"),
        }
    }
    assert_agrees("Rust", &frames, Space::Model);
}

#[test]
fn c_agrees_with_the_editor() {
    if have("c", &["cc"]) {
        let mut player = Command::new(c_program(&["test/replay.c"], Linked::Shared));
        assert_agrees("C", &frames_from("c", player.args([&RUN.rig, &RUN.calls])), Space::Model);
    }
}

#[test]
fn c_sharp_agrees_with_the_editor_through_a_mirrored_skeleton() {
    if have("c", &["mcs", "mono"]) {
        let frames = frames_from("c-sharp", c_sharp_program("Tests/Replay.cs").args([&RUN.rig, &RUN.calls]));
        assert_agrees("C#", &frames, Space::Model);
    }
}

#[test]
fn three_js_with_webassembly_agrees_with_the_editor() {
    if have("three", &["node"]) {
        let frames = frames_from("wasm", node().arg("test/replay.ts").args([&RUN.rig, &RUN.calls]));
        assert_agrees("WebAssembly in three.js", &frames, Space::World);
    }
}

#[test]
fn the_bake_as_three_js_plays_it_agrees_with_the_editor_at_its_keys() {
    if have("three", &["node"]) {
        let (project, file) = (project(), output("baked.glb"));
        std::fs::write(&file, bake(&project, &project.rig.scene, FPS).unwrap()).unwrap();
        let mut player = node();
        player.arg("test/play-bake.ts").arg(file).arg(RUN.solver.bone_count().to_string());
        assert_agrees("The bake in three.js", &frames_from("bake", &mut player), Space::World);
    }
}
