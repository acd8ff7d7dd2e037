//! The rig file as text.

use serde_json::Value;

use super::{FORMAT, Rig, VERSION, to_value};
use crate::error::{Result, fault};

/// A list or an object that fits in this many characters stays on one line.
const LINE: usize = 110;

impl Rig {
    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        let bytes = crate::files::without_bom(bytes);
        let root: Value = serde_json::from_slice(bytes)
            .map_err(|error| fault(format!("it is not valid JSON ({error})"), "Correct the text at that place."))?;
        if root["format"] != FORMAT {
            return Err(fault("this is not a Rigsmith rig", "Make one from the model with `rigsmith setup`."));
        }
        if let Some(version) = root["version"].as_u64().filter(|&version| version > u64::from(VERSION)) {
            let cause = format!("it has format version {version}, and this Rigsmith reads up to {VERSION}");
            return Err(fault(cause, "Open it with a newer Rigsmith."));
        }
        let mut reader = serde_json::Deserializer::from_slice(bytes);
        #[cfg(feature = "setup")]
        let rig = serde_path_to_error::deserialize(&mut reader);
        #[cfg(not(feature = "setup"))]
        let rig = <Self as serde::Deserialize>::deserialize(&mut reader);
        rig.map_err(|error| fault(format!("a value is wrong: {error}"), "Correct it, or delete it to get the default."))
    }

    /// In a stable order with short floats, so that it diffs well.
    pub fn to_json(&self) -> String {
        let mut text = String::new();
        write(&to_value(self), 0, &mut text);
        text + "\n"
    }

    /// The JSON Schema of the file.
    #[cfg(feature = "internal")]
    pub fn schema() -> String {
        let mut text = String::new();
        write(&to_value(&schemars::schema_for!(Self)), 0, &mut text);
        text + "\n"
    }
}

/// The text that goes before a value, and the value.
type Entry<'a> = (String, &'a Value);

/// The entries of a list or an object, and its brackets.
fn entries(value: &Value) -> Option<(Vec<Entry<'_>>, [char; 2])> {
    match value {
        Value::Array(items) => Some((items.iter().map(|item| (String::new(), item)).collect(), ['[', ']'])),
        Value::Object(map) => {
            Some((map.iter().map(|(key, item)| (format!("{}: ", Value::from(&**key)), item)).collect(), ['{', '}']))
        }
        _ => None,
    }
}

fn one_line(value: &Value) -> String {
    let Some((items, [open, close])) = entries(value) else { return value.to_string() };
    let items: Vec<String> = items.into_iter().map(|(key, item)| key + &one_line(item)).collect();
    format!("{open}{}{close}", items.join(", "))
}

fn write(value: &Value, depth: usize, text: &mut String) {
    let line = one_line(value);
    let is_numbers = value.as_array().is_some_and(|items| items.iter().all(Value::is_number));
    let Some((items, [open, close])) = entries(value).filter(|_| !is_numbers && line.len() + 2 * depth > LINE) else {
        return text.push_str(&line);
    };
    text.push(open);
    for (index, (key, item)) in items.into_iter().enumerate() {
        text.push_str(if index == 0 { "\n" } else { ",\n" });
        text.push_str(&("  ".repeat(depth + 1) + &key));
        write(item, depth + 1, text);
    }
    text.push_str(&format!("\n{}{close}", "  ".repeat(depth)));
}
