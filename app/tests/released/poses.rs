//! Promise 2: the rigs and the export that a release wrote give the poses that it gave.

use std::path::Path;

use rigsmith_core::{Inputs, Solver};
use rigsmith_released::{Calls, Scenario};
use serde::Deserialize;

use crate::release::{Edits, RELEASES, Release, assert_no_faults, read_json};
use crate::snapshot::Snapshots;

const FRAME_SECONDS: f32 = 1.0 / 60.0;
/// One frame while the feature eases in, and one when it has.
const FROZEN_FRAMES: [u32; 2] = [20, 75];
/// A feature must move something by this many tolerances, or its scenario would pass without it.
const LEAST_EFFECT: f32 = 10.0;

/// An entry of `bakes.json`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bake {
    name: String,
    rig: String,
    options: String,
    #[serde(default)]
    edits: Edits,
    /// The moments that are frozen.
    seconds: Vec<f32>,
    without: Without,
}

/// What switches a bake's feature off: other options, further edits, or both.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Without {
    options: Option<String>,
    #[serde(default)]
    edits: Edits,
}

/// The faults of today's poses, with the feature and without it, against the frozen ones.
fn compare(release: &Release, name: &str, with: &Snapshots, without: &Snapshots) -> Vec<String> {
    let file = release.file(&format!("poses/{name}.tsv"));
    if !file.exists() && std::env::var("RIGSMITH_RECORD").is_ok_and(|version| version == release.version) {
        std::fs::write(&file, with.to_text()).unwrap();
    }
    let text = std::fs::read_to_string(&file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    let frozen = Snapshots::parse(&text);
    let gap = frozen.widest_gap(with);
    let effect = frozen.shared_with(without).widest_gap(without);
    println!("{name}: off by {:.2} tolerances; its feature moves \"{}\" by {:.0}", gap.size, effect.label, effect.size);

    let mut faults = Vec::new();
    if gap.size > 1.0 {
        faults.push(format!("{name}: \"{}\" is off by {:.1} times its tolerance", gap.label, gap.size));
    }
    if effect.size < LEAST_EFFECT {
        faults.push(format!("{name}: the pose is the same with the feature off"));
    }
    faults
}

fn play(solver: &Solver, scenario: &Scenario, feature: &[(u32, Calls)]) -> Snapshots {
    let mut hero = solver.instance();
    let mut inputs = Inputs::new();
    let mut snapshots = Snapshots::default();
    (scenario.setting)(&mut hero, &mut inputs);
    for frame in 0..=FROZEN_FRAMES[1] {
        for (_, calls) in feature.iter().filter(|(at, _)| *at == frame) {
            calls(&mut hero, &mut inputs);
        }
        hero.update(FRAME_SECONDS, &inputs);
        if FROZEN_FRAMES.contains(&frame) {
            snapshots.add_pose(&frame.to_string(), solver, &hero);
            snapshots.add_runtime_values(&frame.to_string(), solver, &hero);
        }
    }
    snapshots
}

fn assert_plays_as_released(release: &Release, export: &Path) {
    let solver = Solver::load(export).unwrap();
    let errors = solver.problems().iter().filter(|problem| problem.is_error());
    let mut faults: Vec<String> = errors.map(ToString::to_string).collect();
    for scenario in release.scenarios {
        let with = play(&solver, scenario, scenario.feature);
        faults.extend(compare(release, &format!("game-{}", scenario.name), &with, &play(&solver, scenario, &[])));
    }
    assert_no_faults(release, &faults);
}

#[test]
fn a_released_export_plays_as_it_did() {
    for release in &RELEASES {
        assert_plays_as_released(release, &release.file("export/stranger.rig.json"));
    }
}

#[test]
fn a_released_rig_exported_today_plays_as_it_did() {
    for release in &RELEASES {
        assert_plays_as_released(release, &release.workshop().export("stranger"));
    }
}

/// Bakes a case, and plays the file's last animation.
fn baked(release: &Release, bake: &Bake, options: &str, further_edits: &Edits) -> Snapshots {
    let workshop = release.workshop();
    workshop.edit(&bake.rig, &bake.edits);
    workshop.edit(&bake.rig, further_edits);
    workshop.succeed(&format!("bake {} -o baked.glb {options}", bake.rig));
    let solver = Solver::from_gltf(workshop.file("baked.glb")).unwrap();
    let mut snapshots = Snapshots::default();
    for &seconds in &bake.seconds {
        let mut hero = solver.instance();
        assert!(hero.cross_fade(solver.clip_names().last().unwrap(), 0.0));
        hero.update(seconds, &Inputs::new());
        snapshots.add_pose(&format!("{seconds}s"), &solver, &hero);
    }
    snapshots
}

#[test]
fn released_rigs_bake_as_they_did() {
    for release in &RELEASES {
        let mut faults = Vec::new();
        for bake in read_json::<Vec<Bake>>(&release.file("bakes.json")) {
            let with = baked(release, &bake, &bake.options, &Edits::new());
            let options = bake.without.options.as_ref().unwrap_or(&bake.options);
            let without = baked(release, &bake, options, &bake.without.edits);
            faults.extend(compare(release, &format!("bake-{}", bake.name), &with, &without));
        }
        assert_no_faults(release, &faults);
    }
}
