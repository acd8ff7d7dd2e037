//! Reads a JSON file into a type, and says where a value does not fit.

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use serde::de::DeserializeOwned;

use super::lenient::{Lenient, Misfit};
use super::outline::{Child, children, joined, refuse_repeated_keys};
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
    T::deserialize(Lenient::value(&root)).map_err(|misfit| wrong_value(&text, &root, &misfit))
}

fn wrong_value<'a>(text: &str, root: &'a Value<'a>, misfit: &Misfit) -> Error {
    let place = misfit.place().unwrap_or(root.range());
    let holds_place = |child: &Child| child.start <= place.start && place.end <= child.value.end();
    let mut path = String::new();
    let mut value = root;
    while let Some(child) = children(value).into_iter().find(holds_place) {
        path = joined(&path, &child.name);
        value = child.value;
    }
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
