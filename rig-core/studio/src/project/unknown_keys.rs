//! Warnings for the keys that a rig keeps but does not use, found by walking it beside its schema.

use std::sync::LazyLock;

use rigsmith_core::internal::document::{Fix, Rig, rig_warning, to_value};
use rigsmith_core::internal::json::fold;
use rigsmith_core::{Problem, ProblemKind};
use serde_json::Value;

static SCHEMA: LazyLock<Value> = LazyLock::new(|| schemars::schema_for!(Rig).to_value());

/// A warning for each unknown key. One that starts with `$` or `_` is a note, and gets none.
pub fn unknown_keys(rig: &Rig) -> Vec<Problem> {
    unknown_keys_in(&to_value(rig), &SCHEMA)
}

pub fn unknown_keys_in(value: &Value, schema: &Value) -> Vec<Problem> {
    let mut walk = Walk { root: schema, path: Vec::new(), problems: Vec::new() };
    walk.visit(value, schema);
    walk.problems
}

struct Walk<'a> {
    root: &'a Value,
    path: Vec<String>,
    problems: Vec<Problem>,
}

impl<'a> Walk<'a> {
    /// A schema and those that it brings in for this value: its reference, and the variants that the value's tag picks.
    fn parts(&self, value: &Value, schema: &'a Value) -> Vec<&'a Value> {
        let mut properties = schema["properties"].as_object().into_iter().flatten();
        if properties.any(|(key, property)| {
            property.get("const").is_some_and(|tag| value.get(key).is_some_and(|given| given != tag))
        }) {
            return Vec::new();
        }
        let target = schema["$ref"].as_str().and_then(|name| self.root.pointer(name.trim_start_matches('#')));
        let variants = ["oneOf", "anyOf", "allOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
        let others = target.into_iter().chain(variants).flat_map(|other| self.parts(value, other));
        std::iter::once(schema).chain(others).collect()
    }

    fn descend(&mut self, key: String, value: &Value, schema: &'a Value) {
        if value.is_object() || value.is_array() {
            self.path.push(key);
            self.visit(value, schema);
            self.path.pop();
        }
    }

    fn visit(&mut self, value: &Value, schema: &'a Value) {
        let parts = self.parts(value, schema);
        let part = |key: &str| parts.iter().map(|&part| &part[key]).find(|found| found.is_object());
        if let Some((items, schema)) = value.as_array().zip(part("items")) {
            items.iter().enumerate().for_each(|(index, item)| self.descend(index.to_string(), item, schema));
        }
        let known = || parts.iter().filter_map(|&part| part["properties"].as_object()).flatten();
        for (key, item) in value.as_object().into_iter().flatten() {
            let declared = known().find(|(name, _)| *name == key).map(|(_, schema)| schema);
            if let Some(schema) = declared.or_else(|| part("additionalProperties")) {
                self.descend(key.clone(), item, schema);
            } else if let Some(nearest) = nearest(key, known().map(|(name, _)| name.as_str())) {
                self.warn(key, nearest);
            }
        }
    }

    fn warn(&mut self, key: &str, nearest: &str) {
        if key.starts_with(['$', '_']) {
            return;
        }
        let segments: Vec<&str> = self.path.iter().map(String::as_str).chain([key]).collect();
        // A dotted path cannot reach a key that has a dot of its own.
        let fix = segments.iter().all(|segment| !segment.contains('.')).then_some(Fix::Reset);
        let message =
            format!("This key is not known, so it is kept but does nothing. The nearest known key is \"{nearest}\".");
        self.problems.push(rig_warning(ProblemKind::UnknownKey, segments.join("."), message, fix));
    }
}

fn nearest<'a>(key: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let key = fold(key);
    // The first sees a shared start, and the second a shared middle.
    let likeness = |name: &str| strsim::jaro_winkler(&key, &fold(name)) + strsim::sorensen_dice(&key, &fold(name));
    known.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
