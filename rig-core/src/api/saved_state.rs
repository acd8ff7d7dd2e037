//! A character's whole state as bytes.
//!
//! After the tag `RSST` come the solver's fingerprint and the CRC-32 of the rest, both little-endian, and then the added
//! layers and the `State` in postcard's encoding. That follows the structs, so it changes with them.

use super::instance::Instance;
use crate::document::to_value;
use crate::error::{ErrorKind, Result, fault};
use crate::frame::{Bound, State, reserve};

const TAG: [u8; 4] = *b"RSST";
/// Raise it in a release that changes a struct in `State`.
const LAYOUT: u32 = 1;

impl Instance {
    /// All that the character is doing, for a saved game or for a player who joins late. It allocates. For a rollback
    /// within one program, `clone` is quicker.
    pub fn save_state(&self) -> Vec<u8> {
        let body = postcard::to_allocvec(&(self.added_layers(), &self.state)).unwrap_or_default();
        let checksum = crc32fast::hash(&body);
        [&TAG[..], &fingerprint(&self.solver.0).to_le_bytes(), &checksum.to_le_bytes(), &body].concat()
    }

    /// Becomes the character that was saved, and carries on exactly as that would. The checksum finds damage, not
    /// forgery: take states only from those whom you trust.
    ///
    /// # Errors
    /// When the bytes are damaged, or were saved with another export, skeleton or version of Rigsmith. Nothing changes.
    pub fn load_state(&mut self, bytes: &[u8]) -> Result<()> {
        let damaged = || fault(ErrorKind::Damaged, "the saved state is damaged", "Give all the bytes that were saved.");
        let Some(&[tag, owner, checksum]) = bytes.as_chunks::<4>().0.first_chunk() else { return Err(damaged()) };
        let body = &bytes[size_of_val(&[tag, owner, checksum])..];
        if tag != TAG || u32::from_le_bytes(checksum) != crc32fast::hash(body) {
            return Err(damaged());
        }
        if u32::from_le_bytes(owner) != fingerprint(&self.solver.0) {
            return Err(fault(
                ErrorKind::Mismatch,
                "the state was saved with another export, skeleton or version of Rigsmith",
                "Load it with the same ones, or start the character afresh.",
            ));
        }
        let (added_layers, mut state): (Vec<String>, State) = postcard::from_bytes(body).map_err(|_| damaged())?;
        let mut with_layers = self.solver.instance();
        added_layers.iter().try_for_each(|set| with_layers.add_layers(set))?;
        state.layers.with_added = with_layers.state.layers.with_added;
        reserve(&self.solver.0, &state);
        self.state = state;
        Ok(())
    }
}

/// A checksum of all that a state's lists and indices depend on. It takes in nothing that has been computed, so it is the
/// same on every platform, and however the rig file's text is laid out.
fn fingerprint(bound: &Bound) -> u32 {
    *bound.fingerprint.get_or_init(|| {
        let skeleton = &bound.skeleton;
        let rig = bound.origin.as_ref().map(|origin| to_value(&origin.rig).to_string());
        let joints: Vec<_> = skeleton.joints().map(|joint| (skeleton.name(joint), skeleton.parent(joint))).collect();
        let clips: Vec<&str> = bound.clips.iter().map(|playable| playable.clip.name.as_str()).collect();
        let all = (env!("CARGO_PKG_VERSION"), LAYOUT, rig, joints, clips);
        crc32fast::hash(&postcard::to_allocvec(&all).unwrap_or_default())
    })
}
