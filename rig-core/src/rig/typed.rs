//! JSON as people type it and as their editors save it, made into the JSON that a parser takes. Lines stay where they
//! are, so that an error can name one.

use std::borrow::Cow;

use crate::error::{Error, Result, fault};

/// How many characters of a faulty line an error quotes on each side of the fault.
const QUOTED: usize = 40;

/// The text of a file in UTF-8 or UTF-16, with no byte order mark and with `\n` between its lines.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
        char::decode_utf16(units)
            .collect::<Result<String, _>>()
            .map_err(|_| fault("its UTF-16 text is damaged", "Save it again as UTF-8."))
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..0x80, 0, ..] => wide(bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..0x80, ..] => wide(bytes, u16::from_be_bytes)?,
        _ => str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
            let line = 1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
            fault(format!("line {line} has a letter that is not UTF-8"), "Save the file again as UTF-8.")
        })?,
    };
    Ok(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// Each string, comment, word, mark and space of a text, with the byte that it starts at.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_mark = |letter: char| "{}[],:\"/".contains(letter) || letter.is_whitespace();
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = &text[start..];
        let length = match rest.chars().next()? {
            '"' => {
                let mut is_escaped = false;
                let ends = |byte: u8| {
                    let was_escaped = is_escaped;
                    is_escaped = byte == b'\\' && !was_escaped;
                    byte == b'\n' || byte == b'"' && !was_escaped
                };
                rest.bytes().skip(1).position(ends).map_or(rest.len(), |at| at + 2)
            }
            '/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            '/' if rest.starts_with("/*") => rest[2..].find("*/").map_or(rest.len(), |at| at + 4),
            first if is_mark(first) => first.len_utf8(),
            _ => rest.find(is_mark).unwrap_or(rest.len()),
        };
        start += length;
        Some((start - length, &rest[..length]))
    })
}

fn is_comment(token: &str) -> bool {
    token.starts_with("//") || token.len() >= 4 && token.starts_with("/*") && token.ends_with("*/")
}

pub fn has_comments(text: &str) -> bool {
    tokens(text).any(|(_, token)| is_comment(token))
}

/// Takes out comments and trailing commas, and escapes the backslashes of Windows paths.
pub fn plain_json(text: &str) -> String {
    let (mut plain, mut comma, mut follows_value) = (String::with_capacity(text.len()), None, false);
    for (_, token) in tokens(text) {
        if is_comment(token) || token.trim().is_empty() {
            plain.extend(token.chars().map(|letter| if letter == '\n' { '\n' } else { ' ' }));
            continue;
        }
        if let Some(at) = comma.filter(|_| matches!(token, "}" | "]")) {
            plain.replace_range(at..=at, " ");
        }
        comma = (token == "," && follows_value).then_some(plain.len());
        follows_value = !matches!(token, "," | ":" | "{" | "[");
        plain += &escaped(token);
    }
    plain
}

/// One backslash that escapes nothing shows a string to be a path, so then the `\t` in `art\tools` is no tab.
fn escaped(token: &str) -> Cow<'_, str> {
    if !token.starts_with('"') || !token.contains('\\') || serde_json::from_str::<String>(token).is_ok() {
        return token.into();
    }
    let (mut text, mut rest) = (String::new(), token);
    while let Some((before, after)) = rest.split_once('\\') {
        let is_code = after
            .get(..5)
            .and_then(|code| code.strip_prefix('u'))
            .is_some_and(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        let kept = usize::from(is_code || after.starts_with(['\\', '"', '/']));
        text.extend([before, "\\", if kept == 0 { "\\" } else { &after[..kept] }]);
        rest = &after[kept..];
    }
    (text + rest).into()
}

/// A path with its backslashes back, where each happened to be an escape: `props\table.glb` was read with a tab.
pub(super) fn unescaped_path(path: &str) -> String {
    let escapes = [('\u{8}', "\\b"), ('\u{C}', "\\f"), ('\n', "\\n"), ('\r', "\\r"), ('\t', "\\t")];
    escapes.into_iter().fold(path.to_owned(), |path, (letter, typed)| path.replace(letter, typed))
}

/// The line that a byte is on, from 1.
pub(super) fn line_at(text: &str, at: usize) -> usize {
    1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count()
}

/// The byte that a parser had come to. It names no line once it has read everything.
pub(super) fn offset_of(text: &str, error: &serde_json::Error) -> usize {
    let Some(lines) = error.line().checked_sub(1) else { return text.len() };
    let before: usize = text.split_inclusive('\n').take(lines).map(str::len).sum();
    text.floor_char_boundary(before + error.column())
}

/// What a parser says, without the place that it adds.
pub(super) fn message_of(error: &serde_json::Error) -> String {
    let whole = error.to_string();
    let place = format!(" at line {} column {}", error.line(), error.column());
    whole.strip_suffix(&place).unwrap_or(&whole).to_owned()
}

/// Says where a text stops being JSON, and quotes that place.
pub fn syntax_error(text: &str, error: &serde_json::Error) -> Error {
    if text.trim().is_empty() {
        return fault("the file is empty", "Copy or save it again.");
    }
    if error.is_eof() {
        let cause = format!("the text is cut short at line {}", line_at(text, text.trim_end().len()));
        return fault(cause, "Close its brackets and quotes, or copy the file again.");
    }
    let (before, after) = text.split_at(text.floor_char_boundary(offset_of(text, error).saturating_sub(1)));
    let (line, before) = (line_at(text, before.len()), before.rsplit('\n').next().unwrap_or_default());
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
        "Correct that line, or look for a missing comma on the one before."
    };
    fault(format!("line {line} is not valid JSON ({}): {}", message_of(error), quote.trim()), mend)
}
