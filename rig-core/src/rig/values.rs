//! Reads plain JSON into the document's types, and mends or explains a value that does not fit.
//!
//! Serde says what it expected, but not exactly where: it reads a tagged enum whole before it looks inside. So the
//! value at fault is found by trial. Going back from where reading stopped, it is the first one whose replacement
//! changes the complaint. That needs no schema and no list of keys, and a file that fits is read only once.

use serde::de::DeserializeOwned;

use super::outline::{Entry, outline};
use super::typed::{line_at, message_of, offset_of};
use crate::error::{Error, Result, fault};

/// Each trial reads the whole text, so a search gives up after this many.
const MAX_TRIALS: usize = 1000;
/// Every type refuses one of these two.
const MISFITS: [&str; 2] = ["\"?misfit\"", "-7.25"];
/// How many characters of a wrong value an error quotes.
const QUOTED: usize = 40;

/// `text` must be valid JSON.
pub fn read_values<T: DeserializeOwned>(mut text: String) -> Result<T> {
    loop {
        let entries = outline(&text)?;
        let error = match serde_json::from_str(&text) {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        let (message, stop) = (message_of(&error), offset_of(&text, &error));
        let Some((entry, expected)) = culprit::<T>(&text, &entries, &message, stop) else {
            let round = entries.iter().rfind(|entry| (entry.bytes.start..=entry.bytes.end).contains(&stop));
            let (path, at) = round.map_or(("", stop), |entry| (&entry.path, entry.bytes.start));
            let cause = format!("{path} on line {} is wrong: {}", line_at(&text, at), message.replace('`', "\""));
            return Err(fault(cause.trim_start(), "Correct it, or delete it to get the default."));
        };
        let typed = &text[entry.bytes.clone()];
        let mut spellings = options(&expected).filter(|option| typed.starts_with('"') && fold(option) == fold(typed));
        if let Some(option) = spellings.next().map(|option| format!("\"{option}\"")).filter(|option| option != typed) {
            text.replace_range(entry.bytes.clone(), &option);
        } else if whole(typed).is_some() && in_words(&expected).contains("whole") {
            // What writes one count as 6.0 writes them all so. The record of Auto Setup keeps its own spelling.
            let others = entries.iter().rev().filter(|own| own.bytes == entry.bytes || !own.path.starts_with("auto."));
            let edits: Vec<_> = others.filter_map(|own| Some((own, whole(&text[own.bytes.clone()])?))).collect();
            edits.into_iter().for_each(|(own, number)| text.replace_range(own.bytes.clone(), &number));
        } else {
            return Err(wrong_value(&text, entry, &expected));
        }
    }
}

/// The entry that a complaint is about, and what serde expects there.
fn culprit<'a, T: DeserializeOwned>(
    text: &str,
    entries: &'a [Entry],
    message: &str,
    stop: usize,
) -> Option<(&'a Entry, String)> {
    if message.starts_with("missing field") {
        return None;
    }
    let is_length = message.starts_with("invalid length") || message.starts_with("trailing");
    let variant = message.strip_prefix("unknown variant `").and_then(|rest| rest.split_once("`, expected"));
    let could_be = |entry: &&Entry| {
        let typed = &text[entry.bytes.clone()];
        match variant {
            Some((name, _)) => serde_json::from_str::<String>(typed).is_ok_and(|own| own == name),
            None => !entry.is_key && (!is_length || typed.starts_with('[')),
        }
    };
    let wanted = expectation(message).filter(|_| !is_length);
    let tried = |entry: &'a Entry| {
        MISFITS.into_iter().find_map(|misfit| {
            let trial = [&text[..entry.bytes.start], misfit, &text[entry.bytes.end..]].concat();
            let error = serde_json::from_str::<T>(&trial).err();
            let complaint = error.as_ref().map(message_of).unwrap_or_default();
            let Some(expected) = expectation(&complaint).filter(|_| complaint.contains(misfit.trim_matches('"')))
            else {
                // An untagged enum never names the value. It is the one at fault if reading now gets further.
                let is_past = error.is_none_or(|own| offset_of(&trial, &own) + entry.bytes.len() > stop + misfit.len());
                let allowed = message.strip_prefix("expected ").unwrap_or(message);
                return (is_past && wanted.is_none() && !is_length).then(|| (entry, allowed.to_owned()));
            };
            // Serde has other words for a choice that is given no text.
            let is_choice = expected.contains('`') && !text[entry.bytes.clone()].starts_with('"');
            let fits = wanted.is_none_or(|wanted| {
                wanted == expected || is_choice && matches!(wanted, "variant identifier" | "string or map")
            });
            fits.then(|| (entry, expected.to_owned()))
        })
    };
    entries.iter().rev().filter(|entry| entry.bytes.start <= stop).filter(could_be).take(MAX_TRIALS).find_map(tried)
}

fn expectation(message: &str) -> Option<&str> {
    message.rsplit_once(", expected ").map(|(_, expected)| expected)
}

/// The names in "one of `a`, `b`, `c`".
fn options(expected: &str) -> impl Iterator<Item = &str> {
    expected.split('`').skip(1).step_by(2)
}

/// `World Down`, `WORLD_DOWN` and `worldDown` are one name.
pub(super) fn fold(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// `6` for `6.0`.
fn whole(typed: &str) -> Option<String> {
    let is_whole = |number: &f64| typed.contains(['.', 'e', 'E']) && number.fract() == 0.0 && number.abs() < 1e15;
    typed.parse().ok().filter(is_whole).filter(|number| number.is_sign_positive()).map(|number| number.to_string())
}

fn in_words(expected: &str) -> String {
    let quoted: Vec<String> = options(expected).map(|option| format!("\"{option}\"")).collect();
    if !quoted.is_empty() {
        return format!("one of {}", quoted.join(", "));
    }
    if let Some(length) = expected.strip_prefix("an array of length ") {
        return format!("a list of {length} values in [ ]");
    }
    let words = match expected {
        "f32" | "f64" => "a number between -1e38 and 1e38, with no quotes",
        "u8" => "a whole number from 0 to 255",
        "u16" | "u32" | "u64" | "usize" => "a whole number from 0 up",
        "i8" | "i16" | "i32" | "i64" | "isize" => "a whole number",
        "a boolean" => "true or false, with no quotes",
        "a string" => "a text in double quotes",
        "a sequence" => "a list in [ ]",
        _ if ["a map", "struct", "internally tagged"].iter().any(|kind| expected.starts_with(kind)) => {
            "an object in { }"
        }
        other => other,
    };
    words.to_owned()
}

fn wrong_value(text: &str, entry: &Entry, expected: &str) -> Error {
    let words: Vec<&str> = text[entry.bytes.clone()].split_whitespace().take(QUOTED).collect();
    let mut typed = words.join(" ");
    if typed.len() > QUOTED {
        typed.replace_range(typed.floor_char_boundary(QUOTED).., "…");
    }
    let line = line_at(text, entry.bytes.start);
    let cause = format!("{} on line {line} is {typed}, and it must be {}", entry.path, in_words(expected));
    fault(cause, "Correct it, or delete it to get the default.")
}
