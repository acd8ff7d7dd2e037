//! Where each value is in a JSON text.

use std::collections::HashMap;
use std::ops::Range;

use super::typed::{line_at, tokens};
use crate::error::{Result, fault};

/// A value, or the key in front of one.
pub(super) struct Entry {
    /// Dotted, as a problem's is.
    pub path: String,
    pub bytes: Range<usize>,
    pub is_key: bool,
}

/// A list or an object that has not ended yet.
struct Open {
    entry: usize,
    /// For an object, the byte that each key starts at.
    keys: Option<HashMap<String, usize>>,
    count: usize,
}

/// The entries of valid JSON, in the order that they start. A key that an object has twice is an error, since one of
/// its values would be lost.
pub(super) fn outline(text: &str) -> Result<Vec<Entry>> {
    let (mut entries, mut open) = (Vec::<Entry>::new(), Vec::<Open>::new());
    for (start, token) in tokens(text).filter(|(_, token)| !matches!(token.trim(), "" | "," | ":")) {
        if matches!(token, "}" | "]") {
            open.pop().into_iter().for_each(|ended| entries[ended.entry].bytes.end = start + 1);
            continue;
        }
        let (path, is_key) = match (entries.last(), open.last_mut()) {
            (_, None) => (String::new(), false),
            (Some(key), _) if key.is_key => (key.path.clone(), false),
            (_, Some(Open { entry, keys: None, count })) => {
                *count += 1;
                (joined(&entries[*entry].path, &(*count - 1).to_string()), false)
            }
            (_, Some(Open { entry, keys: Some(keys), .. })) => {
                let key: String = serde_json::from_str(token).unwrap_or_default();
                let path = joined(&entries[*entry].path, &key);
                if let Some(first) = keys.insert(key, start) {
                    let [first, second] = [first, start].map(|at| line_at(text, at));
                    let cause = format!("{path} is on line {first} and again on line {second}");
                    return Err(fault(cause, "Delete or rename one of them."));
                }
                (path, true)
            }
        };
        if matches!(token, "{" | "[") {
            open.push(Open { entry: entries.len(), keys: (token == "{").then(HashMap::new), count: 0 });
        }
        entries.push(Entry { path, bytes: start..start + token.len(), is_key });
    }
    Ok(entries)
}

pub(super) fn joined(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") }
}

/// The line of each dotted path in a file. Empty if the file cannot be read.
pub fn lines_of(bytes: &[u8]) -> HashMap<String, usize> {
    let text = super::plain_json(&super::decode(bytes).unwrap_or_default());
    let (mut line, mut counted, mut lines) = (1, 0, HashMap::new());
    for entry in outline(&text).unwrap_or_default() {
        line += text[counted..entry.bytes.start].matches('\n').count();
        counted = entry.bytes.start;
        lines.entry(entry.path).or_insert(line);
    }
    lines
}
