//! Tells a file's format from its bytes, and splits a GLB into its chunks.

use serde_json::Value;

use super::damaged;
use crate::error::{Error, ErrorKind, Result, fault};
use crate::files::without_bom;
use crate::json::read_json;

/// A format that the editor and the commands convert, and that the runtime does not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForeignFormat {
    Fbx,
    Bvh,
}

impl ForeignFormat {
    /// Going by a file's first bytes.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let start = without_bom(bytes).trim_ascii_start();
        if start.starts_with(b"Kaydara FBX") || start.starts_with(b"; FBX") {
            return Some(Self::Fbx);
        }
        start.starts_with(b"HIERARCHY").then_some(Self::Bvh)
    }
}

/// The JSON, and the binary chunk if there is one.
pub fn read_container(bytes: &[u8]) -> Result<(Value, Option<&[u8]>)> {
    if !bytes.starts_with(b"glTF") {
        return Ok((serde_json::from_slice(bytes).or_else(|_| typed(bytes))?, None));
    }
    let (text, binary) = split(bytes)?;
    Ok((serde_json::from_slice(text).map_err(|error| damaged(format!("its JSON is damaged ({error})")))?, binary))
}

/// A .gltf that has been through a text editor is read as leniently as a rig is.
fn typed(bytes: &[u8]) -> Result<Value> {
    let start = without_bom(bytes).trim_ascii_start();
    let is_text = matches!(start, [b'{' | b'/' | b'`', ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, b'{', ..]);
    if !is_text {
        refuse_non_model(bytes)?;
        return Err(foreign(start));
    }
    read_json(bytes)
}

fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let word = |at: usize| bytes.get(at..)?.first_chunk().map(|word| u32::from_le_bytes(*word) as usize);
    let cut_short = || {
        let whole = word(8).map_or_else(String::new, |length| format!(" of {length}"));
        let cause = format!("the file is cut short ({} bytes{whole})", bytes.len());
        fault(ErrorKind::Damaged, cause, "Copy or export it again, and wait for that to finish.")
    };
    match word(4).ok_or_else(cut_short)? {
        2 => {}
        1 => return Err(version_one()),
        other => return Err(damaged(format!("it says that it is GLB version {other}, and only 2 exists"))),
    }
    let chunk = |at: usize| {
        let length = word(at).ok_or_else(cut_short)?;
        bytes.get(at + 8..).and_then(|rest| rest.get(..length)).ok_or_else(cut_short)
    };
    let text = chunk(12)?;
    let next = 20 + text.len();
    let binary = match bytes.get(next + 4..next + 8) {
        Some(b"BIN\0") => Some(chunk(next)?),
        None if word(8).is_some_and(|length| length > bytes.len()) => return Err(cut_short()),
        _ => None,
    };
    // Some exporters pad the JSON with zeros instead of spaces.
    let end = text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    Ok((without_bom(&text[..end]), binary))
}

pub fn version_one() -> Error {
    fault(ErrorKind::Unsupported, "this is glTF 1.0, and only 2.0 is read", "Export it again as glTF 2.0.")
}

/// An error for a file that is plainly no model in any format that is read.
pub fn refuse_non_model(bytes: &[u8]) -> Result<()> {
    let start = without_bom(bytes).trim_ascii_start();
    let unsupported = |cause, mend| Err(fault(ErrorKind::Unsupported, cause, mend));
    if start.is_empty() {
        Err(fault(ErrorKind::Damaged, "the file is empty", "Copy or export it again."))
    } else if start.starts_with(b"version https://git-lfs") {
        unsupported("this is a Git LFS pointer, not the model itself", "Run `git lfs pull` in its repository.")
    } else if start.starts_with(b"BLENDER") {
        unsupported("this is a Blender file", "Open it in Blender and use File > Export > glTF 2.0.")
    } else if start.starts_with(b"PK\x03\x04") {
        unsupported("this is a zip archive", "Unpack it and open the model inside.")
    } else {
        Ok(())
    }
}

fn foreign(bytes: &[u8]) -> Error {
    const EXPORT_IT: &str = "Open it in Rigsmith's editor or with `rigsmith setup`, export the rig, and load that.";
    let (cause, mend) = match ForeignFormat::of(bytes) {
        Some(ForeignFormat::Fbx) => ("this is an FBX file, and the runtime reads only glTF", EXPORT_IT),
        Some(ForeignFormat::Bvh) => ("this is a BVH file, and the runtime reads only glTF", EXPORT_IT),
        None => ("this is not a glTF, GLB or VRM file", "Export the model as glTF 2.0."),
    };
    fault(ErrorKind::Unsupported, cause, mend)
}

/// A GLB file from its two chunks.
pub fn join_glb(json: &[u8], binary: &[u8]) -> Vec<u8> {
    let mut glb = b"glTF\x02\0\0\0\0\0\0\0".to_vec();
    for (kind, data, padding) in [(b"JSON", json, b' '), (b"BIN\0", binary, 0)] {
        if !data.is_empty() {
            glb.extend((data.len().next_multiple_of(4) as u32).to_le_bytes());
            glb.extend(kind);
            glb.extend(data);
            glb.resize(glb.len().next_multiple_of(4), padding);
        }
    }
    let length = glb.len() as u32;
    glb[8..12].copy_from_slice(&length.to_le_bytes());
    glb
}
