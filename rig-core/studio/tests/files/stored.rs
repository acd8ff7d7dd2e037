//! A rig's own file: what a save keeps, and finding a model that has moved.

use std::path::Path;

use rigsmith_core::ErrorKind;
use rigsmith_core::internal::document::{ClipSource, MANNEQUIN, Rig};
use rigsmith_studio::disk::write_all;
use rigsmith_studio::project::{Project, RigFile};
use serde_json::Value;

use super::builder::Gltf;
use super::folder::Folder;
use crate::support::{corpus, library, mannequin};

#[track_caller]
fn assert_no_byte_changes(path: &Path) {
    let before = std::fs::read_to_string(path).unwrap();
    Project::open(path, library()).unwrap().save(path).unwrap();
    let after = std::fs::read_to_string(path).unwrap();
    assert!(before == after, "{:?}", before.lines().zip(after.lines()).find(|(before, after)| before != after));
}

#[test]
fn loading_and_saving_a_rig_or_an_export_changes_no_byte() {
    let (folder, mut project) = (Folder::new(), mannequin());
    project.add_clip(&folder.write("clips/pack.glb", &rigsmith_assets::mannequin()), "wave").unwrap();
    project.rig.hold.unknown.extend([("z".to_owned(), 0.1.into()), ("a".to_owned(), u64::MAX.into())]);
    project.save(&folder.path("rigs/hero.rig.json")).unwrap();
    assert_no_byte_changes(&folder.path("rigs/hero.rig.json"));
    assert_no_byte_changes(&project.export(&folder.path("game")).unwrap()[0]);
}

#[test]
fn any_float_keeps_its_bytes() {
    fn scramble(value: &mut Value, random: &mut fastrand::Rng) {
        match value {
            Value::Number(number) if number.is_f64() => {
                let any = Some(f32::from_bits(random.u32(..))).filter(|any| any.is_finite());
                *value = match any {
                    Some(number) if random.u8(..10) > 0 => number,
                    _ => -0.0,
                }
                .into();
            }
            Value::Array(items) => items.iter_mut().for_each(|item| scramble(item, random)),
            Value::Object(map) => map.values_mut().for_each(|item| scramble(item, random)),
            _ => {}
        }
    }
    let mut value = serde_json::to_value(mannequin().rig).unwrap();
    for seed in 0..20 {
        scramble(&mut value, &mut fastrand::Rng::with_seed(seed));
        let text = serde_json::from_value::<Rig>(value.clone()).unwrap().to_json();
        assert!(Rig::from_json(text.as_bytes()).unwrap().to_json() == text, "seed {seed}");
    }
}

#[test]
fn the_rigs_of_real_characters_keep_their_bytes() {
    let (Some(humanoids), folder) = (corpus("humanoids"), Folder::new()) else { return };
    let mut models: Vec<_> = std::fs::read_dir(humanoids).unwrap().map(|entry| entry.unwrap().path()).collect();
    models.retain(|path| path.extension().is_some_and(|extension| extension == "glb" || extension == "vrm"));
    models.sort();
    assert!(!models.is_empty());
    for model in models.iter().step_by(3) {
        Project::import(model.to_str().unwrap(), library()).unwrap().0.save(&folder.path("a.rig.json")).unwrap();
        assert_no_byte_changes(&folder.path("a.rig.json"));
    }
}

#[test]
fn every_object_of_the_file_keeps_its_unknown_keys() {
    let schema: Value = serde_json::from_str(&Rig::schema()).unwrap();
    let drops_keys = |definition: &Value| {
        definition["properties"].is_object()
            && definition["additionalProperties"] != true
            && definition["$ref"].is_null()
    };
    let types = schema["$defs"].as_object().unwrap().iter();
    let dropping = types.filter(|(_, definition)| {
        definition["oneOf"].as_array().into_iter().flatten().chain([*definition]).any(drops_keys)
    });
    // These two are copied from the model by each export, and nobody edits them.
    assert_eq!(
        Vec::from_iter(
            dropping.map(|(name, _)| name).filter(|name| !["MaterialValues", "Shape"].contains(&name.as_str()))
        ),
        [""; 0]
    );
}

#[test]
fn a_moved_model_is_found_and_what_moved_with_it_follows() {
    let folder = Folder::new();
    let mut project = Project::import(&folder.write("p/art/hero.glb", &Gltf::triangle().glb()), library()).unwrap().0;
    let files = [folder.write("p/art/clips/run.glb", b"run"), folder.write("p/stays.glb", b"stays"), MANNEQUIN.into()];
    project.rig.clips.extend(
        ["a", "b", "c"].map(str::to_owned).into_iter().zip(files.map(|file| ClipSource { file, ..Default::default() })),
    );
    project.save(&folder.path("p/rigs/hero.rig.json")).unwrap();
    std::fs::rename(folder.path("p/art"), folder.path("p/characters")).unwrap();

    let mut file = RigFile::read(&folder.path("p/rigs/hero.rig.json")).unwrap();
    assert!(file.lacks_model());
    file.move_model(file.search_for_model().unwrap().to_str().unwrap());
    let files: Vec<&str> = file.rig.clips.values().map(|clip| clip.file.rsplit("/p/").next().unwrap()).collect();
    assert_eq!(files, ["characters/clips/run.glb", "stays.glb", MANNEQUIN]);
    assert!(file.open(library()).is_ok());
}

#[test]
fn a_read_only_file_stops_the_whole_set() {
    let folder = Folder::new();
    let paths = ["free", "locked"].map(|name| folder.write(name, b"old"));
    let mut permissions = std::fs::metadata(&paths[1]).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&paths[1], permissions).unwrap();
    let error = write_all(paths.iter().map(|path| (Path::new(path), &b"new"[..]))).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
    assert!(error.file() == paths[1] && error.cause().contains("read-only"), "{error}");
    assert!(paths.iter().all(|path| std::fs::read(path).unwrap() == b"old"));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2, "nothing is left behind");
}
