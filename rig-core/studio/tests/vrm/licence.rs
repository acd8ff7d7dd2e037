use rigsmith_core::Solver;
use rigsmith_studio::export::Extras;
use rigsmith_studio::project::Project;
use serde_json::{Value, json};

use crate::files::builder::Gltf;
use crate::files::folder::Folder;
use crate::support::library;

fn with_meta(extension: &str, meta: Value) -> Gltf {
    let mut file = Gltf::triangle();
    file.json["extensions"][extension]["meta"] = meta;
    file
}

#[test]
fn export_warns_of_just_what_the_licence_forbids() {
    let hub = "https://hub.example/license?allowed_to_use_user=everyone&modification=disallow&redistribution=allow";
    let shared = |modification: &str| json!({ "allowRedistribution": true, "modification": modification });
    for (extension, meta, forbidden) in [
        ("VRMC_vrm", json!({}), Some("modification and redistribution")),
        ("VRMC_vrm", shared("prohibited"), Some("modification")),
        ("VRMC_vrm", shared("allowModification"), Some("redistribution of a modified copy")),
        ("VRMC_vrm", shared("allowModificationRedistribution"), None),
        ("VRMC_vrm", json!({ "modification": "allowModificationRedistribution" }), Some("redistribution")),
        ("VRM", json!({ "licenseName": "CC_BY" }), None),
        ("VRM", json!({ "licenseName": "CC_BY_NC_ND" }), Some("modification")),
        ("VRM", json!({ "licenseName": "Redistribution_Prohibited" }), Some("redistribution")),
        ("VRM", json!({ "licenseName": "Other", "otherLicenseUrl": hub }), Some("modification")),
    ] {
        let folder = Folder::new();
        let project = folder.project(&with_meta(extension, meta.clone()));
        let notes = project.export_with(&folder.path("out"), Extras::default(), &|_| true).unwrap().notes;
        let found = notes.first().and_then(|note| note.split_once("hero.glb forbids ")?.1.split(',').next());
        assert_eq!((found, notes.len()), (forbidden, forbidden.iter().count()), "{meta}");
    }
}

#[test]
fn terms_are_single_lines_and_empty_ones_are_left_out() {
    let meta = json!({ "title": "Two\nlines\u{1b}", "author": " ", "otherLicenseUrl": "undefined", "version": 7 });
    let terms = with_meta("VRM", meta).character().declared.licence.unwrap().terms;
    assert_eq!(Vec::from_iter(terms.iter().map(|term| (term.label, term.text.as_str()))), [("Title", "Two lines ")]);
}

#[test]
fn an_export_can_keep_the_suffix_and_never_replaces_its_source() {
    let folder = Folder::new();
    let source = with_meta("VRM", json!({ "licenseName": "CC0" })).glb();
    let project = Project::import(&folder.write("hero.vrm", &source), library()).unwrap().0;
    let keeping = Extras { keep_vrm: true, ..Extras::default() };
    for (extras, there, gone) in
        [(keeping.clone(), "hero.vrm", "hero.glb"), (Extras::default(), "hero.glb", "hero.vrm")]
            .into_iter()
            .cycle()
            .take(4)
    {
        let rig = project.export_with(&folder.path("out"), extras, &|_| true).unwrap().written.remove(0);
        assert!(rig.with_file_name(there).exists() && !rig.with_file_name(gone).exists());
        assert!(Solver::load(&rig).is_ok() && Project::open(&rig, library()).unwrap().is_vrm());
    }
    assert!(project.export_with(&folder.path(""), keeping.clone(), &|_| true).is_err());
    assert_eq!(std::fs::read(folder.path("hero.vrm")).unwrap(), source);

    let plain = folder.project(&Gltf::triangle()).export_with(&folder.path("plain"), keeping, &|_| true).unwrap();
    assert!(plain.notes[0].contains("no VRM") && folder.path("plain/hero.glb").exists());
}
