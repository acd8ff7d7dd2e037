//! The core's layers, read from its sources.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// What each module may name, besides itself. `frame` lists the features and they implement its trait, so those two know
/// each other, as they do the `api` that a feature adds its calls to.
const MODULES: [(&str, &[&str]); 11] = [
    ("error", &[]),
    ("model", &[]),
    ("files", &["error"]),
    ("json", &["error"]),
    ("solve", &["model"]),
    ("gltf", &["error", "files", "json", "model"]),
    ("document", &["error", "json", "model", "features"]),
    ("frame", &["model", "solve", "document", "features", "api", "setup"]),
    ("features", &["error", "json", "model", "solve", "document", "frame", "api", "setup"]),
    ("setup", &["error", "model", "solve", "document", "frame"]),
    ("api", &["error", "files", "model", "solve", "document", "frame", "features", "gltf", "setup"]),
];

/// The features that each feature may name. One that is not listed may name none.
const FEATURES: &[(&str, &[&str])] = &[
    ("contact", &["floors", "grip", "hold", "reach"]),
    ("floors", &["contact"]),
    ("gait", &["actions", "contact"]),
    ("placement", &["contact", "floors", "gait"]),
    ("reach", &["contact"]),
    ("grip", &["carry", "contact"]),
    ("carry", &["body", "grip"]),
    ("actions", &["carry", "contact", "gait", "reach"]),
    ("events", &["actions", "contact", "gait"]),
    ("gaze", &["actions", "contact", "face", "reach"]),
    ("pointing", &["grip"]),
    ("gestures", &["actions", "pointing"]),
    ("handling", &["body", "carry", "grip", "reach"]),
    ("layers", &["face"]),
    ("springs", &["body", "contact"]),
];

/// A source file, by its path under `src`, with the first two steps of each `crate::` path in it.
struct Source {
    steps: Vec<String>,
    named: BTreeSet<(String, String)>,
}

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    match std::fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files_under(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// The entries of a list in braces, or else the text itself.
fn branches(text: &str) -> Vec<&str> {
    let Some(list) = text.strip_prefix('{') else { return vec![text] };
    let (mut depth, mut entries) = (0, vec![list.trim_start()]);
    for (at, letter) in list.char_indices() {
        match letter {
            '{' => depth += 1,
            '}' if depth == 0 => break,
            '}' => depth -= 1,
            ',' if depth == 0 => entries.push(list[at + 1..].trim_start()),
            _ => {}
        }
    }
    entries
}

/// A path's first word, and what follows its `::`.
fn first_step(path: &str) -> (&str, &str) {
    let (word, rest) = path.split_at(path.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(0));
    (word, rest.strip_prefix("::").unwrap_or(""))
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        let code: String = text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect();
        let steps: Vec<String> = path
            .strip_prefix(&root)
            .unwrap()
            .with_extension("")
            .iter()
            .map(|step| step.to_string_lossy().into())
            .collect();
        assert!(!code.lines().any(|line| line.starts_with("pub use") && line.contains('*')), "{path:?} exports a glob");
        assert!(!code.contains("super::super"), "{path:?} climbs out of its folder: use `crate::`");
        let mut named = BTreeSet::new();
        for (module, rest) in code.split("crate::").skip(1).flat_map(branches).map(first_step) {
            named.extend(branches(rest).into_iter().map(|item| (module.to_owned(), first_step(item).0.to_owned())));
        }
        named.retain(|(module, _)| !module.is_empty());
        Source { steps, named }
    };
    files_under(root.clone()).into_iter().map(read).collect()
}

fn allowed<'a>(table: &[(&str, &'a [&'a str])], name: &str) -> &'a [&'a str] {
    table.iter().find(|(listed, _)| *listed == name).map_or(&[], |(_, allowed)| allowed)
}

/// Why a file may not name an item of a module.
fn objection(steps: &[String], module: &str, item: &str) -> Option<&'static str> {
    let has = |step: &str| steps.iter().any(|name| name == step);
    if module != steps[0] && !allowed(&MODULES, &steps[0]).contains(&module) {
        return Some("its module may not use that one");
    }
    if steps[0] != "features" {
        return None;
    }
    if module == "features" && item != steps[1] && !allowed(FEATURES, &steps[1]).contains(&item) {
        Some("its feature may not use that one")
    } else if has("settings") && ["frame", "api", "solve", "setup"].contains(&module) {
        Some("settings are plain data")
    } else if ["Instance", "Solver"].contains(&item) && !has("calls") && !has("ghost") {
        Some("only a feature's calls know the public types")
    } else {
        None
    }
}

#[test]
fn each_module_and_each_feature_uses_only_what_it_may() {
    let sources = sources();
    assert!(sources.iter().any(|source| source.named.contains(&("features".to_owned(), "contact".to_owned()))));
    let mut faults = Vec::new();
    for Source { steps, named } in sources.iter().filter(|source| !["lib", "internal"].contains(&&*source.steps[0])) {
        for (module, item) in named {
            faults.extend(
                objection(steps, module, item).map(|why| format!("{}: {module}::{item}: {why}", steps.join("/"))),
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
