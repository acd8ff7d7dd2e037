//! An export that is opened, and saved again.

use rigsmith_core::internal::document::MANNEQUIN;
use rigsmith_core::{Inputs, Solver};
use rigsmith_studio::project::Project;

use super::body::Body;
use super::conventions::MIXAMO;
use super::folder::Folder;
use crate::support::library;

/// An export with a retargeted clip that does not loop, and one with stepped keys, and one with curved keys.
fn opened_export(folder: &Folder) -> Project {
    let mut project = folder.project(&Body::new(&MIXAMO).gltf());
    project.add_clip(MANNEQUIN, "walk").unwrap();
    project.rig.clips.get_mut("walk").unwrap().looping = false;
    let mut pack = Body::new(&MIXAMO).gltf();
    let turns = vec![0.0, 0.0, 0.0, 1.0, 0.0, 0.6, 0.0, 0.8];
    pack.clip("snap", "STEP", &[0.0, 0.25], &[(1, "rotation", turns)]);
    let curve = [[0.0; 4], [0.0, 0.0, 0.0, 1.0], [2.0, 0.0, 0.0, 0.0], [0.0; 4], [0.6, 0.0, 0.0, 0.8], [0.0; 4]];
    pack.clip("bow", "CUBICSPLINE", &[0.0, 1.0], &[(1, "rotation", curve.concat())]);
    assert_eq!(project.add_clip_files(&[folder.write("pack.glb", &pack.glb())]).0, ["snap", "bow"]);
    Project::open(&project.export(&folder.path("game")).unwrap()[0], library()).unwrap()
}

/// Every bone's position in each frame of two seconds.
fn played(solver: &Solver, clip: &str) -> Vec<f32> {
    let mut instance = solver.instance();
    assert!(instance.play(clip), "there is no {clip}");
    let mut positions = Vec::new();
    for _ in 0..120 {
        instance.update(0.017, &Inputs::new());
        positions
            .extend((0..solver.bone_count()).flat_map(|bone| instance.model_matrix(bone).unwrap()[12..15].to_vec()));
    }
    positions
}

#[test]
fn saved_under_another_name_it_keeps_its_borrowed_clips() {
    let folder = Folder::new();
    let mut project = opened_export(&folder);
    let before = project.solver();
    let users = folder.write("work/mine.clips.glb", b"the user's");
    project.save(&folder.path("work/mine.rig.json")).unwrap();
    assert_eq!(std::fs::read(users).unwrap(), b"the user's");
    let reopened = Project::open(&folder.path("work/mine.rig.json"), library()).unwrap();
    for after in [project.solver(), reopened.solver()] {
        for clip in ["walk", "snap", "bow"] {
            let differences = played(&before, clip).into_iter().zip(played(&after, clip)).map(|(a, b)| (a - b).abs());
            let furthest = differences.fold(0.0, f32::max);
            assert!(furthest < 5e-4, "{clip} is {furthest} off");
        }
    }
}

#[test]
fn recovered_from_an_autosave_it_is_saved_as_an_export_again() {
    let folder = Folder::new();
    let project = opened_export(&folder);
    let autosave = folder.write("recovery/1.rig.json", project.rig.to_json().as_bytes());
    let mut recovered = Project::open(autosave.as_ref(), library()).unwrap();
    recovered.take_over(project.path.clone());
    assert!(recovered.solver().clip_names().any(|name| name == "walk"));
    recovered.save(&folder.path("game/hero.rig.json")).unwrap();
    assert!(Solver::load(folder.path("game/hero.rig.json")).unwrap().clip_names().any(|name| name == "walk"));
}

#[test]
fn it_keeps_its_clips_when_its_model_is_read_again() {
    let folder = Folder::new();
    let mut project = opened_export(&folder);
    project.library.reload(&project.rig.model).unwrap();
    project.use_reloaded_model().unwrap();
    assert!(project.solver().clip_names().any(|name| name == "walk"));
}

#[test]
fn saved_under_another_name_it_outlives_the_exports_props() {
    let folder = Folder::new();
    let mut source = folder.project(&Body::new(&MIXAMO).gltf());
    let mug = source.add_posable("builtin:mug").unwrap();
    let mut opened = Project::open(&source.export(&folder.path("game")).unwrap()[0], library()).unwrap();
    // Saving it in place with nothing but its scene changed does not keep the next export out.
    opened.rig.scene.seconds = 3.0;
    opened.save(&folder.path("game/hero.rig.json")).unwrap();
    opened.save(&folder.path("work/mine.rig.json")).unwrap();

    source.rig.posables.remove(&mug);
    source.export(&folder.path("game")).unwrap();
    assert!(!folder.path("game/props").exists());
    let mine = Project::open(&folder.path("work/mine.rig.json"), library()).unwrap();
    assert!(mine.rig.posables.contains_key(&mug));
    assert_eq!(mine.problems(&mine.solver()), []);
}
