//! Parses JSON with comments and trailing commas, and says where a text stops being that.

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, ParseStringErrorKind, Scanner, ScannerOptions, parse_to_ast};

use super::typed::{decode, escape_paths, line_at};
use crate::error::{Error, ErrorKind, Result, fault};

/// The rest is off, since it would guess at a slip: with commas optional, `[1 -2]` is two numbers.
const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};
/// The most lists and objects inside each other. It is serde_json's limit, which reads these values again on a save.
const MAX_DEPTH: usize = 127;
/// How many characters of a faulty line an error quotes on each side of the fault.
const QUOTED: usize = 40;

/// The values in a file. Of a key that an object has twice, the last counts.
pub fn read_json(bytes: &[u8]) -> Result<serde_json::Value> {
    Ok(parse(&json_text(bytes)?)?.into())
}

pub fn has_comments(text: &str) -> bool {
    let text = escape_paths(text);
    let mut scanner = Scanner::new(&text, &ScannerOptions::default());
    std::iter::from_fn(|| scanner.scan().ok().flatten())
        .any(|token| matches!(token, Token::CommentLine(_) | Token::CommentBlock(_)))
}

/// A file as the text that [`parse`] takes.
pub fn json_text(bytes: &[u8]) -> Result<String> {
    Ok(escape_paths(&decode(bytes)?))
}

/// The values in a text, each with its place.
pub fn parse(text: &str) -> Result<Value<'_>> {
    let parsed = parse_to_ast(text, &CollectOptions::default(), &OPTIONS).map_err(|error| explain(text, &error))?;
    let root = parsed.value.ok_or_else(|| fault(ErrorKind::Damaged, "the file is empty", "Copy or save it again."))?;
    check_limits(text, &root, 0)?;
    Ok(root)
}

/// Refuses what the parser takes and a `serde_json::Value` cannot carry. `1e999` would turn into a string.
fn check_limits(text: &str, value: &Value, depth: usize) -> Result<()> {
    match value {
        Value::Array(_) | Value::Object(_) if depth == MAX_DEPTH => Err(too_deep(text, value.start())),
        Value::Array(list) => list.elements.iter().try_for_each(|item| check_limits(text, item, depth + 1)),
        Value::Object(object) => {
            object.properties.iter().try_for_each(|property| check_limits(text, &property.value, depth + 1))
        }
        Value::NumberLit(number) if number.value.parse::<serde_json::Number>().is_err() => {
            Err(not_json(text, value.start(), "number out of range"))
        }
        _ => Ok(()),
    }
}

fn explain(text: &str, error: &ParseError) -> Error {
    let at = error.range().start;
    let end = text.trim_end().len();
    let is_unclosed = matches!(
        error.kind(),
        ParseErrorKind::UnterminatedArray
            | ParseErrorKind::UnterminatedObject
            | ParseErrorKind::String(ParseStringErrorKind::UnterminatedStringLiteral)
    );
    if is_unclosed || at >= end {
        let cause = format!("the text is cut short at line {}", line_at(text, end));
        fault(ErrorKind::Damaged, cause, "Close its brackets and quotes, or copy the file again.")
    } else if *error.kind() == ParseErrorKind::NestingDepthExceeded {
        too_deep(text, at)
    } else {
        not_json(text, at, &error.kind().to_string().to_lowercase())
    }
}

fn too_deep(text: &str, at: usize) -> Error {
    let cause = format!("line {} is inside more than {MAX_DEPTH} lists and objects", line_at(text, at));
    fault(ErrorKind::TooLarge, cause, "Delete the value that is nested so deeply.")
}

/// Quotes the line round a byte, and suggests a mend from what is typed there.
fn not_json(text: &str, at: usize, reason: &str) -> Error {
    let (before, after) = text.split_at(text.floor_char_boundary(at));
    let before = before.rsplit('\n').next().unwrap_or_default();
    let start = before.floor_char_boundary(before.len().saturating_sub(QUOTED));
    let after: String = after.chars().take_while(|&letter| letter != '\n').take(QUOTED).collect();
    let quote = format!("{}{after}", &before[start..]);
    let mend = if quote.contains("```") {
        "Delete the lines of the code fence."
    } else if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|mark| quote.contains(mark)) {
        "Resolve the merge conflict."
    } else if quote.contains(['“', '”', '\'']) {
        "Put texts and keys between straight double quotes."
    } else if quote.contains("NaN") || quote.contains("Infinity") {
        "Numbers must be finite."
    } else {
        "Correct that line."
    };
    fault(
        ErrorKind::Damaged,
        format!("line {} is not valid JSON ({reason}): {}", line_at(text, at), quote.trim()),
        mend,
    )
}
