//! A game can tell common failures apart without reading their text.

use std::path::Path;

use rigsmith_core::internal::document::Rig;
use rigsmith_core::{Bone, ErrorKind, ProblemKind, Solver, Speech, Target, Transform};
use rigsmith_studio::project::unknown_keys;

use crate::support::mannequin;

#[test]
fn common_errors_have_their_kinds() {
    let folder = tempfile::tempdir().unwrap();
    let mut project = mannequin();
    let files = project.export(&folder.path().join("export")).unwrap();
    let rig = std::fs::read(&files[0]).unwrap();
    let clips = std::fs::read(&files[1]).unwrap();
    let solver = Solver::from_export(&rig, &clips).unwrap();
    let unexported = folder.path().join("saved.rig.json");
    project.save(&unexported).unwrap();

    let loading = |path: &Path| Solver::load(path).unwrap_err().kind();
    assert_eq!(loading(&folder.path().join("nobody.rig.json")), ErrorKind::NotFound);
    assert_eq!(loading(&unexported), ErrorKind::Invalid);

    let reading = |rig: &[u8], clips: &[u8]| Solver::from_export(rig, clips).unwrap_err().kind();
    assert_eq!(reading(&rig[..rig.len() / 2], &clips), ErrorKind::Damaged);
    assert_eq!(reading(&rig, &clips[..clips.len() / 2]), ErrorKind::Damaged);
    assert_eq!(reading(br#"{"format": "other"}"#, &clips), ErrorKind::Unsupported);
    assert_eq!(reading(br#"{"format": "rigsmith", "version": 99}"#, &clips), ErrorKind::Unsupported);

    let stranger = Bone { name: "wheel", parent: None, rest: Transform::IDENTITY };
    assert_eq!(solver.for_skeleton(&[stranger]).unwrap_err().kind(), ErrorKind::Mismatch);
    assert_eq!(solver.for_skeleton(&[Bone { parent: Some(0), ..stranger }]).unwrap_err().kind(), ErrorKind::Invalid);

    assert_eq!(solver.instance().aim(Some(Target::World([0.0; 3]))).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(solver.instance().add_layers("[").unwrap_err().kind(), ErrorKind::Damaged);
    assert_eq!(Speech::from_rhubarb(b"{}").unwrap_err().kind(), ErrorKind::Damaged);
}

#[track_caller]
fn assert_problem(path: &str, kind: ProblemKind, edit: impl FnOnce(&mut Rig)) {
    let mut project = mannequin();
    edit(&mut project.rig);
    let problems = project.problems(&project.solver());
    assert!(problems.iter().any(|problem| problem.path() == path && problem.kind() == kind), "{problems:#?}");
}

#[test]
fn common_problems_have_their_kinds() {
    assert_problem("hold.torsoReference", ProblemKind::Missing, |rig| rig.hold.torso_reference = Some("tail".into()));
    assert_problem("hold.leftHand.weight", ProblemKind::OutOfRange, |rig| rig.hold.left_hand.weight = 2.0);
    assert_problem("hold.leftHand.chain", ProblemKind::Structure, |rig| rig.hold.left_hand.chain.truncate(1));
    assert_problem("hold.additional.0.effector", ProblemKind::Conflict, |rig| {
        rig.hold.additional.push(rig.hold.left_hand.clone());
    });

    let misspelt = Rig::from_json(br#"{"format": "rigsmith", "hold": {"colour": "red"}}"#).unwrap();
    let problems = unknown_keys(&misspelt);
    assert_eq!((problems[0].path(), problems[0].kind()), ("hold.colour", ProblemKind::UnknownKey));
}
