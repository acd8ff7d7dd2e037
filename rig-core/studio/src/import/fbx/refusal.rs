//! Why a file cannot be read, in words that name the mend.

use rigsmith_core::internal::error::fault;
use rigsmith_core::internal::gltf::damaged;
use rigsmith_core::internal::limits::{MAX_DECODED_BYTES, MAX_DEPTH};
use rigsmith_core::{Error, ErrorKind};
use ufbx::ErrorType;

pub const BINARY_START: &[u8] = b"Kaydara FBX";
/// The last bytes of a binary file.
const BINARY_END: &[u8] = b"\xF8\x5A\x8C\x6A\xDE\xF5\xD9\x7E\xEC\xE9\x0C\xE3\x75\x8F\x29\x0B";
/// From this version on, a section after the objects says how they hang together.
const FIRST_VERSION_WITH_CONNECTIONS: u32 = 6000;

const LIGHTER: &str = "If the file is not damaged, export the character alone, or fewer or shorter takes.";

/// For a file that ufbx has failed to parse.
pub fn refusal(error: &ufbx::Error, bytes: &[u8]) -> Error {
    if !holds(bytes, b"FBX") {
        return fault(ErrorKind::Unsupported, "this is not an FBX file", "Export the model as FBX or as glTF 2.0.");
    }
    let is_cut_short = if bytes.starts_with(BINARY_START) { !holds(bytes, BINARY_END) } else { lacks_end(bytes) };
    match error.type_ {
        ErrorType::UnsupportedVersion => {
            let cause = format!("this version of FBX ({}) is not read", error.info());
            fault(ErrorKind::Unsupported, cause, "Export it as FBX 7.4 or 7.5.")
        }
        _ if is_cut_short => cut_short(bytes),
        _ => failure(error),
    }
}

/// For an error of ufbx's in a file that is all there.
pub fn failure(error: &ufbx::Error) -> Error {
    match error.type_ {
        ErrorType::MemoryLimit | ErrorType::OutOfMemory | ErrorType::AllocationLimit => {
            let cause = format!("it unpacks to more than the limit of {} MiB", MAX_DECODED_BYTES >> 20);
            fault(ErrorKind::TooLarge, cause, LIGHTER)
        }
        ErrorType::NodeDepthLimit => {
            let cause = format!("it has more levels of nodes than the limit of {MAX_DEPTH}");
            fault(ErrorKind::TooLarge, cause, LIGHTER)
        }
        // Of a file that has its end, these say only that a length in it is wrong.
        ErrorType::Unknown | ErrorType::TruncatedFile | ErrorType::EmptyFile => damaged("its FBX data is damaged"),
        _ => damaged(format!("its FBX data is damaged ({})", error.description.to_lowercase())),
    }
}

/// ufbx takes the end of a text for the end of every open block, and so would give half a model with no warning.
pub fn refuse_cut_text(text: &[u8], version: u32) -> Result<(), Error> {
    let is_cut_short = if version >= FIRST_VERSION_WITH_CONNECTIONS { lacks_end(text) } else { ends_in_block(text) };
    if is_cut_short { Err(cut_short(text)) } else { Ok(()) }
}

fn cut_short(bytes: &[u8]) -> Error {
    let cause = format!("the FBX file is cut short ({} bytes)", bytes.len());
    fault(ErrorKind::Damaged, cause, "Copy or export it again, and wait for that to finish.")
}

fn holds(bytes: &[u8], mark: &[u8]) -> bool {
    bytes.windows(mark.len()).rev().any(|window| window == mark)
}

fn lacks_end(text: &[u8]) -> bool {
    let opens_connections = |start: usize| {
        text[start..].strip_prefix(b"Connections:").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"{"))
    };
    ends_in_block(text) || !(0..text.len()).rev().any(opens_connections)
}

/// Whether a brace is left open, apart from those in strings and comments.
fn ends_in_block(text: &[u8]) -> bool {
    let mut depth = 0_usize;
    let mut letters = text.iter();
    while let Some(letter) = letters.next() {
        match letter {
            b'{' => depth += 1,
            b'}' => depth = depth.saturating_sub(1),
            b'"' => _ = letters.find(|&&letter| letter == b'"'),
            b';' => _ = letters.find(|&&letter| letter == b'\n'),
            _ => {}
        }
    }
    depth > 0
}
