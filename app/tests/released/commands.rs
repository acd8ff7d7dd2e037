//! Promise 1 for the command line: each released command, option, default, exit code and JSON key, on the real binary.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;

use crate::release::{Edits, RELEASES, Workshop, assert_no_faults, read_json};

/// A command line of `commands.json`, and what must be so after it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    run: String,
    /// Made first, to the rig of that name.
    #[serde(default)]
    edits: BTreeMap<String, Edits>,
    #[serde(default)]
    code: i32,
    /// Words in what it prints, on either stream.
    #[serde(default)]
    says: Vec<String>,
    /// The pattern of its standard output. See [`mismatch`].
    prints: Option<Value>,
    /// Files that it leaves.
    #[serde(default)]
    writes: Vec<String>,
    /// The pattern of each of these JSON files.
    #[serde(default)]
    stores: BTreeMap<String, Value>,
    /// The first file that it writes has this file's bytes. That shows a default, or another spelling of an option.
    same_as: Option<String>,
    /// The first file that it writes has other bytes than this file. That shows that an option is heeded.
    differs_from: Option<String>,
    /// The width and height of the first file that it writes.
    pixels: Option<(u32, u32)>,
}

/// Where a value fails a pattern. `<string>`, `<integer>`, `<number>` and `<boolean>` stand for any of that type. An
/// object may have more keys, and an array needs some item for each of the pattern's. Anything else must be equal.
fn mismatch(pattern: &Value, value: &Value, path: &str) -> Option<String> {
    let fits = match (pattern, value) {
        (Value::Object(patterns), Value::Object(values)) => {
            return patterns.iter().find_map(|(key, pattern)| match values.get(key) {
                Some(value) => mismatch(pattern, value, &format!("{path}/{key}")),
                None => Some(format!("{path}/{key} is missing")),
            });
        }
        (Value::Array(patterns), Value::Array(items)) => {
            return patterns.iter().find_map(|pattern| {
                let reasons: Option<BTreeSet<String>> =
                    items.iter().map(|item| mismatch(pattern, item, path)).collect();
                reasons.map(|reasons| format!("no item of {path} fits: {reasons:?}"))
            });
        }
        _ => match pattern.as_str() {
            Some("<string>") => value.is_string(),
            Some("<integer>") => value.is_i64(),
            Some("<number>") => value.is_number(),
            Some("<boolean>") => value.is_boolean(),
            _ => pattern == value,
        },
    };
    (!fits).then(|| format!("{path} is {value}, and was {pattern}"))
}

fn json_mismatch(pattern: &Value, bytes: &[u8], name: &str) -> Option<String> {
    match serde_json::from_slice(bytes) {
        Ok(value) => mismatch(pattern, &value, name),
        Err(error) => Some(format!("{name} is not JSON: {error}")),
    }
}

impl Step {
    fn faults(&self, workshop: &Workshop) -> Vec<String> {
        for (rig, edits) in &self.edits {
            workshop.edit(rig, edits);
        }
        let output = workshop.run(&self.run);
        let said = String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned();
        if output.status.code() != Some(self.code) {
            return vec![format!("it ended with {}, and not {}: {said}", output.status, self.code)];
        }
        if let Some(file) = self.writes.iter().find(|file| !workshop.file(file).is_file()) {
            return vec![format!("it did not write {file}")];
        }

        let bytes = |file: &str| std::fs::read(workshop.file(file)).unwrap_or_default();
        let unsaid = self.says.iter().filter(|words| !said.contains(*words));
        let mut faults: Vec<String> = unsaid.map(|words| format!("it did not say \"{words}\"")).collect();
        faults.extend(self.prints.as_ref().and_then(|pattern| json_mismatch(pattern, &output.stdout, "stdout")));
        faults.extend(self.stores.iter().filter_map(|(file, pattern)| json_mismatch(pattern, &bytes(file), file)));
        if let Some(other) = &self.same_as
            && bytes(&self.writes[0]) != bytes(other)
        {
            faults.push(format!("it did not write the same as {other}"));
        }
        if let Some(other) = &self.differs_from
            && bytes(&self.writes[0]) == bytes(other)
        {
            faults.push(format!("it wrote the same as {other}"));
        }
        if let Some(pixels) = self.pixels
            && image::image_dimensions(workshop.file(&self.writes[0])).ok() != Some(pixels)
        {
            faults.push(format!("it did not draw {pixels:?} pixels"));
        }
        faults
    }
}

/// The steps of one group run in order, in one copy of the release's rigs.
#[test]
fn released_command_lines_do_what_they_did() {
    for release in &RELEASES {
        let mut faults = Vec::new();
        for steps in read_json::<BTreeMap<String, Vec<Step>>>(&release.file("commands.json")).values() {
            let workshop = release.workshop();
            for step in steps {
                faults.extend(step.faults(&workshop).iter().map(|fault| format!("rigsmith {}: {fault}", step.run)));
            }
        }
        assert_no_faults(release, &faults);
    }
}
