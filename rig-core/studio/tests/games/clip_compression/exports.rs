//! Whole exports with compressed clips.

use std::path::Path;

use rigsmith_core::internal::api::{bound, write_clip_data};
use rigsmith_core::{Inputs, Solver};
use rigsmith_studio::clip_compression::{Report, Tolerance};
use rigsmith_studio::export::Extras;
use rigsmith_studio::project::Project;

use super::worst_error;
use crate::support::{corpus, library, mannequin};

/// Exports with the default tolerance, and checks each clip that a game then loads against the report.
fn checked_export(project: &Project, folder: &Path) -> Report {
    let extras = Extras { clip_tolerance: Some(Tolerance::default()), ..Extras::default() };
    let exported = project.export_with(folder, extras, &|_| true).unwrap();
    let report = exported.clip_report.unwrap();
    assert_eq!(std::fs::read(&exported.written[1]).unwrap().len(), report.bytes);
    let (exact, loaded) = (project.solver(), Solver::load(&exported.written[0]).unwrap());
    assert!(exact.clip_names().eq(loaded.clip_names()) && bound(&exact).clips.len() == report.clips.len());
    for ((source, read), row) in bound(&exact).clips.iter().zip(&bound(&loaded).clips).zip(&report.clips) {
        assert_eq!((source.looping, source.clip.duration), (read.looping, read.clip.duration));
        let error = worst_error(&project.compressor(report.tolerance), &source.clip, &read.clip, 400);
        let reported = row.error_millimetres.unwrap_or(0.0);
        // The report adds a joint's shift to the most that its turn moves any point, so it is up to twice the truth.
        let is_honest = (error - 0.02..=2.0 * error + 0.02).contains(&reported);
        assert!(error <= 0.5 && is_honest, "{}: {error} mm, and {reported} reported", row.name);
    }
    report
}

fn checked_corpus_export(file: &str) -> Option<Report> {
    let project = Project::import(corpus(file)?.to_str().unwrap(), library()).unwrap().0;
    Some(checked_export(&project, tempfile::tempdir().unwrap().path()))
}

#[test]
fn without_the_option_the_clip_data_is_version_1() {
    let (folder, project) = (tempfile::tempdir().unwrap(), mannequin());
    let exported = project.export_with(folder.path(), Extras::default(), &|_| true).unwrap();
    let bytes = std::fs::read(&exported.written[1]).unwrap();
    assert!(exported.clip_report.is_none() && bytes.starts_with(b"RSCL\x01\0\0\0"));
    assert!(bytes == write_clip_data(project.skeleton(), &bound(&project.solver()).clips));
    assert_eq!(checked_export(&project, folder.path()).exact_bytes, bytes.len());
}

#[test]
fn a_compressed_export_plays_opens_and_is_the_same_each_time() {
    let (folder, project) = (tempfile::tempdir().unwrap(), mannequin());
    let [first, second] = [(); 2].map(|()| {
        checked_export(&project, folder.path());
        std::fs::read(folder.path().join(format!("{}.clips.bin", project.name()))).unwrap()
    });
    assert!(first == second);
    let rig = folder.path().join(format!("{}.rig.json", project.name()));
    let opened = Project::open(&rig, library()).unwrap();
    assert_eq!(opened.problems(&opened.solver()), []);
    let [exact, compressed] = [project.solver(), Solver::load(rig).unwrap()].map(|solver| {
        let mut instance = solver.instance();
        assert!(instance.play("walk"));
        (0..100).for_each(|_| instance.update(0.017, &Inputs::new()));
        let place = |bone| glam::Vec3::from_slice(&instance.model_matrix(bone).unwrap()[12..]);
        (0..solver.bone_count()).map(place).collect::<Vec<_>>()
    });
    assert!(exact.iter().zip(compressed).all(|(exact, compressed)| exact.distance(compressed) <= 5e-4));
}

#[test]
fn the_animation_library_is_eight_times_smaller() {
    let Some(report) = checked_corpus_export("humanoids/quaternius_ual/AnimationLibrary_Godot_Standard.gltf") else {
        return;
    };
    assert!(8 * report.bytes <= report.exact_bytes, "{report}");
}

#[test]
fn motion_capture_holds_the_tolerance() {
    for take in ["cmu_12_01_walk", "cmu_jumping_jacks_renamed", "fair_dab_zup", "rokoko_jesse_dance"] {
        let Some(report) = checked_corpus_export(&format!("sources/bvh/{take}.bvh")) else { return };
        assert!(5 * report.bytes <= report.exact_bytes, "{report}");
    }
}
