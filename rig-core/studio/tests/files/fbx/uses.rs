//! An FBX where a glTF would be: as a character, a clip and a prop, and in a bake and an export.

use std::sync::Arc;

use rigsmith_core::internal::model::{Character, Clip, Humanoid};
use rigsmith_core::{ErrorKind, Solver};
use rigsmith_studio::bake::bake;
use rigsmith_studio::export::Extras;
use rigsmith_studio::project::{Project, sift_models};

use super::nodes::IGNORES_PARENT_SCALE;
use super::writer::{Fbx, SCALING};
use super::{Moment, clip_names};
use crate::files::builder::read as read_glb;
use crate::files::folder::Folder;
use crate::files::output::playing;
use crate::files::peers::validator_errors;
use crate::support::{library, mannequin};

fn set_up(folder: &Folder, file: &Fbx) -> Project {
    Project::import(&folder.write("hero.fbx", &file.binary()), library()).unwrap().0
}

fn without_clips() -> Character {
    Character { clips: Vec::new(), ..mannequin().character().clone() }
}

fn bones_of_roles(project: &Project) -> Vec<String> {
    let Humanoid { joints: roles, .. } = project.roles();
    roles.into_iter().map(|(role, joint)| format!("{role:?} {}", project.skeleton().name(joint))).collect()
}

#[track_caller]
fn assert_same_pose(found: &Moment, wanted: &Moment) {
    let skeleton = &wanted.character.skeleton;
    skeleton.joints().for_each(|joint| found.assert_at(skeleton.name(joint), wanted.pose.position(joint)));
}

#[test]
fn the_mannequin_comes_through_fbx_to_a_valid_bake_and_export() {
    let (folder, original) = (Folder::new(), mannequin());
    let project = set_up(&folder, &Fbx::of(original.character()));
    assert_eq!(bones_of_roles(&project), bones_of_roles(&original));
    assert_eq!(clip_names(project.character()), clip_names(original.character()));

    let glb = bake(&project, &playing("wave"), 30.0).unwrap();
    let baked = read_glb(&glb).unwrap();
    let (found, wanted) =
        (Moment::in_clip(&baked, "wave (solved)", 1.0), Moment::in_clip(original.character(), "wave", 1.0));
    assert_same_pose(&found, &wanted);
    let skin = wanted.character.surface(&wanted.pose.model, &[]).points;
    skin.into_iter().step_by(499).for_each(|vertex| found.assert_has_vertex(vertex));

    let extras = Extras { baked_glb: true, ..Extras::default() };
    let written = project.export_with(&folder.path("game"), extras, &|_| true).unwrap().written;
    assert_eq!(Solver::load(&written[0]).unwrap().bone_count(), project.skeleton().len());
    let exported = ["game/hero.glb", "game/hero.baked.glb"].map(|name| std::fs::read(folder.path(name)).unwrap());
    assert_eq!(validator_errors(&[&[glb][..], &exported].concat()), [""; 0]);
}

#[test]
fn stretchy_joints_keep_their_roles_and_their_skin() {
    let original = without_clips();
    let (mut file, bones) = Fbx::with_joints(&original);
    let plain = set_up(&Folder::new(), &file);
    let take = file.take("swell", 0.0..1.0);
    for &bone in &bones {
        file.set_integer(bone, "InheritType", IGNORES_PARENT_SCALE);
        file.key(take, bone, SCALING, &[0.0, 1.0], &[[1.0; 3], [1.1; 3]]);
    }
    let stretchy = set_up(&Folder::new(), &file);
    assert_eq!(bones_of_roles(&stretchy), bones_of_roles(&plain));
    let hand = |project: &Project| {
        let hand = project.skeleton().find("leftHand").unwrap();
        project.character().rest_surface().points_of(|joint| project.skeleton().carries(hand, joint)).len()
    };
    assert_eq!(hand(&stretchy), hand(&plain));
}

#[test]
fn a_folder_of_mixamo_downloads_becomes_clips_named_after_their_files() {
    let (folder, original) = (Folder::new(), mannequin());
    let mut project = set_up(&folder, &Fbx::of(&without_clips()));
    for (file, clip) in [("Walking.fbx", "walk"), ("more/Waving (1).FBX", "wave"), ("hero@Running.fbx", "run")] {
        folder.write(file, &Fbx::download_of(original.character(), clip).binary());
    }
    let (mut names, errors) = project.add_clip_files(&[folder.path("").to_str().unwrap().to_owned()]);
    names.sort();
    assert_eq!(errors, []);
    assert_eq!(names, ["Running", "Walking", "Waving (1)"]);

    let clips: Vec<Arc<Clip>> = project.playables().0.into_iter().map(|playable| playable.clip).collect();
    let borrower = Character { clips, ..project.character().clone() };
    assert_same_pose(
        &Moment::in_clip(&borrower, "Waving (1)", 1.0),
        &Moment::in_clip(original.character(), "wave", 1.0),
    );
}

#[test]
fn a_search_for_models_passes_over_motion_and_twins() {
    let (folder, original) = (Folder::new(), mannequin());
    let fbx = folder.write("hero.fbx", &Fbx::of(&without_clips()).binary());
    let glb = folder.write("Hero.glb", &rigsmith_assets::mannequin());
    let walk = folder.write("walk.fbx", &Fbx::download_of(original.character(), "walk").binary());
    let all = vec![glb.clone(), fbx.clone(), walk.clone()];
    let sifted = sift_models(all.clone());
    assert_eq!((sifted.files, sifted.notes.len()), (vec![glb], 2));
    assert_eq!(sift_models(vec![walk.clone()]).files, [walk]);

    Project::import(&fbx, library()).unwrap().0.save(&folder.path("hero.rig.json")).unwrap();
    assert_eq!(sift_models(all).files, [fbx]);
}

#[test]
fn the_runtime_asks_for_an_export_in_place_of_an_fbx() {
    let folder = Folder::new();
    let error = Solver::from_gltf(folder.write("hero.fbx", &Fbx::in_metres().binary())).err().unwrap();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert!(error.cause().contains("FBX") && error.mend().contains("export the rig"), "{error}");
}
