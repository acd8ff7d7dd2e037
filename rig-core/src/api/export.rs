//! What a plug-in asks about an export, so that it need not read the rig file itself.

use super::foreign::Origin;
use super::solver::Solver;
use crate::document::Rig;
use crate::error::{Error, ErrorKind, Result, fault};

impl Solver {
    /// The file of clip data that goes with the bytes of an exported rig file, by its path from that file. Give both
    /// to [`from_export`](Self::from_export).
    ///
    /// # Errors
    /// When the rig is damaged, is of a newer version, or has not been exported.
    pub fn clip_data_file(rig: &[u8]) -> Result<String> {
        Rig::from_json(rig)?.clip_data.ok_or_else(not_exported)
    }

    /// The export's model, by its path from the rig file.
    pub fn model_file(&self) -> Option<&str> {
        Some(self.0.origin.as_ref()?.rig.model.as_str()).filter(|file| !file.is_empty())
    }

    /// Whether one of the export's files differs from what was written, as when it is damaged or has been compressed
    /// since. `file` is its path from the rig file. False for a file that the export has no record of.
    pub fn has_file_changed(&self, file: &str, bytes: &[u8]) -> bool {
        let record = self.0.origin.as_ref().and_then(|origin| origin.rig.export_of.as_ref());
        record.and_then(|record| record.files.get(file)).is_some_and(|written| *written != checksum(bytes))
    }

    /// The same export with some of its settings changed, such as `{"placement": {"enabled": true}}`. `json` is a part
    /// of a rig file: its objects are merged into the rig's, and `null` puts a key back to its default. Bones are
    /// numbered as the model's nodes again, so call it before [`for_skeleton`](Self::for_skeleton).
    ///
    /// # Errors
    /// When the text is no JSON object, a value does not fit its key, or it changes the bones or the shapes.
    pub fn with_settings(&self, json: &str) -> Result<Self> {
        let origin = self.0.origin.as_ref().ok_or_else(not_exported)?;
        let rig = origin.rig.patched(json)?;
        let (keys, skeleton, clips) = (origin.keys.clone(), origin.skeleton.clone(), origin.clips.clone());
        Ok(Origin { rig, keys, skeleton, clips }.solver())
    }
}

pub(super) fn not_exported() -> Error {
    fault(ErrorKind::Invalid, "this rig has not been exported", "Run `rigsmith export` on it, and load the result.")
}

/// As an export's record has it.
pub fn checksum(bytes: &[u8]) -> String {
    format!("{:08x}", crc32fast::hash(bytes))
}
