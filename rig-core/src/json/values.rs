//! Reads a JSON file into a type, and says where a value does not fit.

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use serde::de::DeserializeOwned;
use serde_path_to_error::Segment;

use super::lenient::{Lenient, Misfit};
use super::outline::{children, joined, refuse_repeated_keys};
use super::syntax::{json_text, parse};
use super::typed::line_at;
use crate::error::{Error, ErrorKind, Result, fault};

/// How many characters of a wrong value an error quotes.
const QUOTED: usize = 40;

/// An error names the path, the line, the value that is there and what it must be.
pub fn read_values<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let text = json_text(bytes)?;
    let root = parse(&text)?;
    refuse_repeated_keys(&text, &root, "")?;
    serde_path_to_error::deserialize(Lenient::value(&root)).map_err(|error| wrong_value(&text, &root, &error))
}

fn wrong_value<'a>(text: &str, root: &'a Value<'a>, error: &serde_path_to_error::Error<Misfit>) -> Error {
    let misfit = error.inner();
    let mut path = String::new();
    let mut value = root;
    for segment in error.path() {
        let mut children = children(value).into_iter();
        let child = match segment {
            Segment::Seq { index } => children.nth(*index),
            Segment::Map { key } => children.find(|child| child.name == *key),
            Segment::Enum { .. } => children.next(),
            Segment::Unknown => children.rfind(|child| misfit.key.is_some_and(|key| child.start <= key.start)),
        };
        let Some(child) = child else { break };
        path = joined(&path, &child.name);
        value = child.value;
    }
    let place = match misfit.key {
        Some(key) if misfit.is_in_key => key,
        _ => value.range(),
    };
    let line = line_at(text, place.start);
    let cause = format!("{path} on line {line} is {}, and {misfit}", shortened(&text[place.start..place.end]));
    fault(ErrorKind::Damaged, cause.trim_start(), "Correct it, or delete it to get the default.")
}

fn shortened(typed: &str) -> String {
    let words: Vec<&str> = typed.split_whitespace().take(QUOTED).collect();
    let mut line = words.join(" ");
    if line.len() > QUOTED {
        line.replace_range(line.floor_char_boundary(QUOTED).., "…");
    }
    line
}
