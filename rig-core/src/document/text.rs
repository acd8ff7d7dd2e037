//! The rig file as text.

use serde_json::Value;

use super::auto::to_value;
use super::rig::{FORMAT, Rig, VERSION};
use crate::error::{ErrorKind, Result, fault};
use crate::json::{fold, read_json, read_values, unescaped_path};

/// A list or an object that fits in this many characters stays on one line.
const LINE: usize = 110;

impl Rig {
    /// Reads a file as Rigsmith writes it or as a person types it.
    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        // The format and the version come first: in another kind of file, or a newer one, any value may be a misfit.
        let root = read_json(bytes)?;
        if !is_rig(&root) {
            let found = root.get("format").map_or("missing".to_owned(), Value::to_string);
            let cause = format!("this is not a Rigsmith rig: its \"format\" is {found}, and must be \"{FORMAT}\"");
            return Err(fault(ErrorKind::Unsupported, cause, "Make a rig from the model with `rigsmith setup`."));
        }
        if let Some(cause) = too_new(&root) {
            return Err(fault(ErrorKind::Unsupported, cause, "Open it with a newer Rigsmith."));
        }
        let mut rig = Self { format: FORMAT.to_owned(), ..read_values(bytes)? };
        rig.paths_mut().for_each(|path| *path = unescaped_path(path));
        rig.clip_data = rig.clip_data.map(|path| unescaped_path(&path).replace('\\', "/"));
        Ok(rig)
    }

    /// An error if these bytes, which are about to be replaced, are a rig from a newer Rigsmith.
    pub fn refuse_to_replace_newer(bytes: &[u8]) -> Result<()> {
        match read_json(bytes).ok().filter(is_rig).as_ref().and_then(too_new) {
            Some(cause) => Err(fault(
                ErrorKind::WouldOverwrite,
                cause,
                "It is left as it is. Choose another name, or use a newer Rigsmith.",
            )),
            None => Ok(()),
        }
    }

    /// In a stable order with short floats, so that it diffs well.
    pub fn to_json(&self) -> String {
        let mut text = String::new();
        write(&to_value(self), 0, &mut text);
        text + "\n"
    }

    /// Only these keys of it, with the format and the version.
    #[cfg(feature = "internal")]
    pub fn part_to_json(&self, keys: &[&str]) -> String {
        let mut root = to_value(self);
        if let Some(map) = root.as_object_mut() {
            map.retain(|key, _| ["format", "version"].iter().chain(keys).any(|wanted| wanted == key));
        }
        let mut text = String::new();
        write(&root, 0, &mut text);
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

fn is_rig(root: &Value) -> bool {
    root["format"].as_str().is_some_and(|format| fold(format) == FORMAT)
}

/// Why a file's version cannot be read, if it is a later one.
fn too_new(root: &Value) -> Option<String> {
    let version = root["version"].as_f64().or_else(|| root["version"].as_str()?.trim().parse().ok())?;
    (version > f64::from(VERSION))
        .then(|| format!("it has format version {version}, and this Rigsmith reads up to {VERSION}"))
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
    if is_numbers || line.len() + 2 * depth <= LINE {
        return text.push_str(&line);
    }
    let Some((items, [open, close])) = entries(value) else {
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
