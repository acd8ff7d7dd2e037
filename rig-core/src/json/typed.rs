//! Text as people type it and as their editors save it. Lines stay where they are, so that an error can name one.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use crate::error::{ErrorKind, Result, fault};

/// The text of a file in UTF-8 or UTF-16, with no byte order mark and with `\n` between its lines.
pub fn decode(bytes: &[u8]) -> Result<String> {
    // The library goes by the byte order mark, and uses this where there is none. UTF-16 with no mark is a released
    // form, and shows in the zero byte of its first letter.
    let unmarked = match bytes {
        [1..0x80, 0, ..] => UTF_16LE,
        [0, 1..0x80, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let (text, encoding, is_damaged) = unmarked.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if is_damaged {
        let line = line_at(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default());
        let cause = format!("line {line} has a letter that is not {}", encoding.name());
        return Err(fault(ErrorKind::Unsupported, cause, "Save the file again as UTF-8."));
    }
    Ok(text)
}

/// The line that a byte is on, from 1.
pub fn line_at(text: &str, at: usize) -> usize {
    1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count()
}

/// Doubles the backslashes of Windows paths, which a parser would refuse as bad escapes.
pub fn escape_paths(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(start) = rest.find(['"', '/']) {
        escaped += &rest[..start];
        rest = &rest[start..];
        let (piece, after) = rest.split_at(string_or_comment_length(rest));
        escaped += &escape_path(piece);
        rest = after;
    }
    escaped + rest
}

/// How many bytes the string or comment at the start of a text has. A quote in a comment starts no string.
fn string_or_comment_length(text: &str) -> usize {
    match text.as_bytes() {
        [b'/', b'/', ..] => text.find('\n').unwrap_or(text.len()),
        [b'/', b'*', ..] => text[2..].split_once("*/").map_or(text.len(), |(_, after)| text.len() - after.len()),
        [b'"', ..] => {
            let mut is_escaped = false;
            for (at, byte) in text.bytes().enumerate().skip(1) {
                if byte == b'\n' || byte == b'"' && !is_escaped {
                    return at + 1;
                }
                is_escaped = byte == b'\\' && !is_escaped;
            }
            text.len()
        }
        _ => 1,
    }
}

/// One backslash that escapes nothing shows a string to be a path, so then the `\t` in `art\tools` is no tab.
fn escape_path(piece: &str) -> Cow<'_, str> {
    if !piece.starts_with('"') || !piece.contains('\\') || serde_json::from_str::<String>(piece).is_ok() {
        return piece.into();
    }
    let mut escaped = String::new();
    let mut rest = piece;
    while let Some((before, after)) = rest.split_once('\\') {
        let is_code = after
            .get(..5)
            .and_then(|code| code.strip_prefix('u'))
            .is_some_and(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        let is_escape = is_code || after.starts_with(['\\', '"', '/']);
        escaped.extend([before, "\\", if is_escape { &after[..1] } else { "\\" }]);
        rest = if is_escape { &after[1..] } else { after };
    }
    (escaped + rest).into()
}

/// A path with its backslashes back, where each happened to be an escape: `props\table.glb` was read with a tab.
pub fn unescaped_path(path: &str) -> String {
    let escapes = [('\u{8}', "\\b"), ('\u{C}', "\\f"), ('\n', "\\n"), ('\r', "\\r"), ('\t', "\\t")];
    escapes.into_iter().fold(path.to_owned(), |path, (letter, typed)| path.replace(letter, typed))
}
