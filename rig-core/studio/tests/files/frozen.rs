//! The frozen sample of each released version of the rig file. A sample is never edited once it is released; a later key
//! goes into a new one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rigsmith_core::internal::document::{Rig, same_value, to_value};
use rigsmith_core::{Inputs, ProblemKind, Solver};
use rigsmith_studio::project::Project;
use serde_json::Value;

use crate::support::library;

fn sample() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/samples/version-1.rig.json")
}

/// Notes each `Type.key` of the schema that a value uses, and each key of the value that the schema lacks.
fn visit(root: &Value, (name, schema): (&str, &Value), value: &Value, used: &mut BTreeSet<String>) {
    if let Some(name) = schema["$ref"].as_str().and_then(|path| path.strip_prefix("#/$defs/")) {
        return visit(root, (name, &root["$defs"][name]), value, used);
    }
    schema["anyOf"].as_array().into_iter().flatten().for_each(|option| visit(root, (name, option), value, used));
    value.as_array().into_iter().flatten().for_each(|item| visit(root, (name, &schema["items"]), item, used));
    for (key, item) in value.as_object().into_iter().flatten() {
        let property = schema["properties"].get(key);
        used.extend(property.map(|_| format!("{name}.{key}")));
        visit(root, (name, property.unwrap_or(&schema["additionalProperties"])), item, used);
    }
}

#[test]
fn the_samples_use_every_key() {
    let schema: Value = serde_json::from_str(&Rig::schema()).unwrap();
    let mut used = BTreeSet::new();
    for file in [
        "version-1.rig.json",
        "version-1-clip-tools.rig.json",
        "version-1-face-cues.rig.json",
        "version-1-events.rig.json",
        "version-1-flip.rig.json",
        "version-1-grip-hint.rig.json",
        "version-1-twist.rig.json",
        "version-1-vrm.rig.json",
        "version-1-springs.rig.json",
        "version-1-body.rig.json",
        "version-1-carry.rig.json",
        "version-1-levels.rig.json",
        "version-1-placement.rig.json",
        "version-1-roles.rig.json",
        "version-1-corrections.rig.json",
        "version-1-handling.rig.json",
        "version-1-contacts.rig.json",
        "version-1-export-record.rig.json",
    ] {
        visit(&schema, ("Rig", &schema), &frozen(file), &mut used);
    }
    let types = schema["$defs"]
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, definition)| (name.as_str(), definition))
        .chain([("Rig", &schema)]);
    let keys = types.flat_map(|(name, definition)| {
        definition["properties"].as_object().into_iter().flatten().map(move |(key, _)| format!("{name}.{key}"))
    });
    assert_eq!(keys.filter(|key| !used.contains(key)).collect::<Vec<_>>(), [""; 0]);
}

/// The paths at which `now` lacks a value of `then`, or has another.
fn losses(path: &str, then: &Value, now: &Value) -> Vec<String> {
    match then {
        Value::Object(map) => {
            map.iter().flat_map(|(key, value)| losses(&format!("{path}.{key}"), value, &now[key])).collect()
        }
        Value::Array(items) if now.as_array().is_some_and(|now| now.len() == items.len()) => items
            .iter()
            .enumerate()
            .flat_map(|(index, value)| losses(&format!("{path}.{index}"), value, &now[index]))
            .collect(),
        _ if same_value(then, now) => Vec::new(),
        _ => vec![path.to_owned()],
    }
}

#[test]
fn version_1_opens_whole_and_binds_with_no_error() {
    let bytes = std::fs::read(sample()).unwrap();
    let rig = Rig::from_json(&bytes).unwrap();
    assert_eq!(losses("", &serde_json::from_slice(&bytes).unwrap(), &to_value(&rig)), [""; 0]);
    let project = Project::open(&sample(), library()).unwrap();
    let mut problems = project.problems(&project.solver());
    // To use every key, the sample names clip data, of which there is none. That is an error of any export.
    assert_eq!(problems.extract_if(.., |problem| problem.path() == "clipData").count(), 1);
    assert!(
        problems.iter().all(|problem| !problem.is_error() && problem.kind() != ProblemKind::UnknownKey),
        "{problems:#?}"
    );
}

fn frozen(file: &str) -> Value {
    serde_json::from_slice(&std::fs::read(sample().with_file_name(file)).unwrap()).unwrap()
}

/// A new choice needs a new version, or an older Rigsmith would take the file for a mistyped one.
#[test]
fn the_choices_are_those_of_version_1() {
    let schema: Value = serde_json::from_str(&Rig::schema()).unwrap();
    for (name, then) in frozen("version-1.choices.json").as_object().unwrap() {
        let definition = &schema["$defs"][name];
        let variants = definition["oneOf"].as_array().into_iter().flatten().chain([definition]);
        let options = variants.flat_map(|one| one["enum"].as_array().into_iter().flatten().chain(one.get("const")));
        let mut now: Vec<&str> = options.filter_map(Value::as_str).collect();
        now.sort_unstable();
        assert_eq!(Value::from(now), *then, "{name}");
    }
}

/// Its clip has each kind of track and each interpolation.
#[test]
fn an_export_of_version_1_plays_as_it_did() {
    let solver = Solver::load(sample().with_file_name("version-1-export/lamp.rig.json")).unwrap();
    let mut lamp = solver.instance();
    assert!(solver.problems().is_empty() && lamp.play("bow"));
    lamp.update(0.25, &Inputs::new());
    let [arm, shade] = ["arm", "shade"].map(|name| lamp.local(solver.find_bone(name).unwrap()).unwrap());
    let found = [arm.rotation[2], shade.translation[1], shade.scale[0], lamp.shape_weights()[0]];
    let expected = [11.25_f32.to_radians().sin(), 1.15625, 2.0, 0.25];
    assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-3), "{found:?}");
}

#[test]
fn no_default_of_version_1_has_changed() {
    let (schema, then): (Value, _) = (serde_json::from_str(&Rig::schema()).unwrap(), frozen("version-1.defaults.json"));
    let default = |(name, keys): (&String, &Value)| {
        let definition = if name == "Rig" { &schema } else { &schema["$defs"][name] };
        let now = |(key, _): (&String, _)| (key.clone(), definition["properties"][key]["default"].clone());
        (name.clone(), keys.as_object().unwrap().iter().map(now).collect::<Value>())
    };
    assert_eq!(losses("", &then, &then.as_object().unwrap().iter().map(default).collect()), [""; 0]);
}
