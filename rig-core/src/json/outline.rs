//! Where each value is in a JSON text.

use std::collections::HashMap;

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;

use super::syntax::{json_text, parse};
use super::typed::line_at;
use crate::error::{ErrorKind, Result, fault};

/// The line of each dotted path in a file. Empty if the file cannot be read.
pub fn lines_of(bytes: &[u8]) -> HashMap<String, usize> {
    let text = json_text(bytes).unwrap_or_default();
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let mut lines = HashMap::new();
    if let Ok(root) = parse(&text) {
        add_lines(&root, "", root.start(), &line_ends, &mut lines);
    }
    lines
}

fn add_lines(value: &Value, path: &str, start: usize, line_ends: &[usize], lines: &mut HashMap<String, usize>) {
    lines.entry(path.to_owned()).or_insert(1 + line_ends.partition_point(|&end| end < start));
    for child in children(value) {
        add_lines(child.value, &joined(path, &child.name), child.start, line_ends, lines);
    }
}

/// A key that an object has twice is an error, since one of its values would be lost.
pub fn refuse_repeated_keys(text: &str, value: &Value, path: &str) -> Result<()> {
    let mut starts = HashMap::new();
    for child in children(value) {
        let path = joined(path, &child.name);
        if let Some(first) = starts.insert(child.name, child.start) {
            let [first, second] = [first, child.start].map(|at| line_at(text, at));
            let cause = format!("{path} is on line {first} and again on line {second}");
            return Err(fault(ErrorKind::Damaged, cause, "Delete or rename one of them."));
        }
        refuse_repeated_keys(text, child.value, &path)?;
    }
    Ok(())
}

/// A value in a list or an object.
pub struct Child<'a> {
    /// Its key, or its index in a list.
    pub name: String,
    /// The byte that its key starts at, or the value itself in a list.
    pub start: usize,
    pub value: &'a Value<'a>,
}

pub fn children<'a>(parent: &'a Value<'a>) -> Vec<Child<'a>> {
    match parent {
        Value::Array(list) => {
            let items = list.elements.iter().enumerate();
            items.map(|(index, value)| Child { name: index.to_string(), start: value.start(), value }).collect()
        }
        Value::Object(object) => object
            .properties
            .iter()
            .map(|entry| Child { name: entry.name.as_str().to_owned(), start: entry.start(), value: &entry.value })
            .collect(),
        _ => Vec::new(),
    }
}

pub fn joined(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") }
}
