//! Keys through edits of their clip, re-exports of the model, and the export.

use glam::Vec3A;
use rigsmith_core::Side::{Left, Right};
use rigsmith_core::internal::document::{ClipEdit, ClipSource, CorrectedPart as Part, CorrectionKey, MANNEQUIN};
use rigsmith_core::internal::model::Role;
use rigsmith_core::{Inputs, ProblemKind, Solver};
use rigsmith_studio::project::Project;

use super::{MM, at, key, keyed, moved};
use crate::files::body::Body;
use crate::files::conventions::MIXAMO;
use crate::files::folder::Folder;
use crate::support::{library, mannequin};

const STEP: [f32; 3] = [0.05, 0.2, 0.0];

fn stepping() -> Project {
    keyed(&mannequin(), "idle", [key(Part::LeftFoot, 1.0, STEP)])
}

fn edit(project: &mut Project, edit: ClipEdit) {
    let source = project.clip_source("idle").unwrap();
    project.set_clip_source("idle", ClipSource { edit, ..source });
}

#[test]
fn keys_stay_on_their_poses_when_the_clip_is_trimmed_sped_up_mirrored_split_and_renamed() {
    let mut project = stepping();
    edit(&mut project, ClipEdit { start: 0.5, speed: 2.0, mirror: true, ..ClipEdit::default() });
    assert!(moved(&project, "idle", 0.25, Role::Foot(Right)).distance(Vec3A::new(-0.05, 0.2, 0.0)) < MM);
    edit(&mut project, ClipEdit::default());
    assert!(moved(&project, "idle", 1.0, Role::Foot(Left)).distance(STEP.into()) < MM);

    let rest = project.split_clip("idle", 0.5).unwrap();
    project.rename_clip(&rest, "step").unwrap();
    let copy = project.duplicate_clip("step").unwrap();
    assert_eq!(Vec::from_iter(project.rig.corrections.keys()), ["step", &copy]);
    assert!(moved(&project, &copy, 0.5, Role::Foot(Left)).distance(STEP.into()) < MM);
}

#[test]
fn keys_outlast_new_bone_axes_and_one_on_a_lost_bone_is_named_and_kept() {
    let plain = Body::new(&MIXAMO);
    let mut tailed = Body::new(&MIXAMO);
    tailed.add("Tail", Some(plain.find("Hips")), [0.0, 0.9, -0.2].into(), [0.0, 0.9, -0.5].into(), 0.02);
    let folder = Folder::new();
    let mut project = folder.project(&tailed.gltf());
    project.add_clip(MANNEQUIN, "idle").unwrap();
    let mut turn = |name: &str| CorrectionKey {
        bone: Some(project.key_for(project.skeleton().find(name).unwrap())),
        turn: [20.0, 0.0, 10.0],
        ..key(Part::Bone, 1.0, [0.0; 3])
    };
    let keys = [turn("Spine"), turn("Tail"), key(Part::LeftHand, 1.0, [0.0, 0.2, 0.2])];
    let mut project = keyed(&project, "idle", keys);

    let mut again = folder.reexport(&mut project, &plain.with_random_axes(4).shuffled(2).gltf());
    for role in [Role::Head, Role::Hand(Left)] {
        assert!(moved(&project, "idle", 1.0, role).length() > 0.1);
        assert!(at(&again, "idle", 1.0, role).distance(at(&project, "idle", 1.0, role)) < MM);
    }
    let problems = again.problems(&again.solver());
    let lost = problems.iter().find(|problem| problem.path() == "corrections.idle.keys.1").unwrap();
    assert!(lost.message().contains("\"Tail\"") && !lost.is_error(), "{lost}");
    let back = folder.reexport(&mut again, &tailed.gltf());
    assert_eq!(back.rig.corrections, project.rig.corrections);
    assert!(back.problems(&back.solver()).iter().all(|problem| !problem.path().starts_with("corrections")));
}

#[test]
fn keys_on_a_clip_that_is_gone_or_past_its_end_are_named_and_kept() {
    let project = keyed(&stepping(), "jump", [key(Part::Hips, 0.5, STEP)]);
    let mut project = keyed(&project, "walk", [key(Part::Hips, 50.0, STEP)]);
    let problems = project.problems(&project.solver());
    let found: Vec<_> = problems.iter().map(|problem| (problem.path(), problem.kind(), problem.is_error())).collect();
    let expected = [
        ("corrections.jump", ProblemKind::Missing, false),
        ("corrections.walk.keys.0", ProblemKind::OutOfRange, false),
    ];
    assert_eq!(found, expected);
    let folder = Folder::new();
    project.save(&folder.path("hero.rig.json")).unwrap();
    assert_eq!(
        Project::open(&folder.path("hero.rig.json"), library()).unwrap().rig.corrections,
        project.rig.corrections
    );
}

#[test]
fn a_key_with_an_absurd_number_is_named_and_does_nothing() {
    let project = keyed(&mannequin(), "idle", [key(Part::Hips, 0.5, [3e38, 0.0, 0.0])]);
    assert!(moved(&project, "idle", 0.5, Role::Head).length() < 0.1 * MM);
    assert!(project.problems(&project.solver())[0].message().contains("far too large"));
}

#[test]
fn an_export_has_the_correction_in_its_clip_data_and_in_its_model() {
    let (folder, mut project) = (Folder::new(), stepping());
    let walk = project.clip_source("walk").unwrap();
    project.set_clip_source("walk", ClipSource { edit: ClipEdit { start: 0.3, ..ClipEdit::default() }, ..walk });
    let written = project.export(&folder.path("out")).unwrap();
    assert!(!std::fs::read_to_string(&written[0]).unwrap().contains("\"corrections\""));
    let wanted = at(&project, "idle", 1.0, Role::Foot(Left));

    let solver = Solver::load(&written[0]).unwrap();
    let mut hero = solver.instance();
    assert!(hero.play("idle"));
    hero.update(1.0, &Inputs::new());
    let matrix = hero.model_matrix(solver.find_bone("leftFoot").unwrap()).unwrap();
    assert!(Vec3A::from_slice(&matrix[12..]).distance(wanted) < 0.1 * MM);

    let glb = written.iter().find(|file| file.extension().is_some_and(|ending| ending == "glb")).unwrap();
    let model = Project::import(glb.to_str().unwrap(), library()).unwrap().0;
    let names = |project: &Project| Vec::from_iter(project.character().clips.iter().map(|clip| clip.name.clone()));
    assert_eq!(names(&model), names(&project));
    assert!(at(&model, "idle", 1.0, Role::Foot(Left)).distance(wanted) < 0.1 * MM);
    assert!(
        at(&model, "walk", 0.0, Role::Foot(Left)).distance(at(&mannequin(), "walk", 0.3, Role::Foot(Left))) < 0.1 * MM
    );
    let run = |project: &Project| project.corrected_clip("run").unwrap().base.tracks().to_vec();
    assert_eq!(run(&model), run(&project));
}
