//! The binary file of clips beside an export, so that a game needs no glTF reader.
//!
//! Everything is little-endian and four bytes wide. After the tag `RSCL`, the version, the skeleton's
//! [`fingerprint`] and the number of clips, each clip has: the length of its name and the name's UTF-8 bytes; its
//! duration; 1 if it loops; and the number of its tracks. A track has its kind (translation, rotation, scale, weight:
//! 0 to 3); the `node` of its bone or the index of its shape; its interpolation (step, linear, cubic: 0 to 2); the
//! number of keys; their times; and their values.

use std::sync::Arc;

use glam::Vec4;

use crate::error::{ErrorKind, Result, fault};
use crate::frame::Playable;
use crate::model::{Channel, Clip, Interpolation, NodeId, Skeleton, Track};

const TAG: &[u8] = b"RSCL";
const VERSION: usize = 1;
const INTERPOLATIONS: [Interpolation; 3] = [Interpolation::Step, Interpolation::Linear, Interpolation::Cubic];
const WIDTHS: [usize; 4] = [3, 4, 3, 1];

/// Tells a rig's own clips from another's, which would fit its node numbers and bend the wrong bones. It is the 32-bit
/// FNV-1a hash of each node in turn: its parent's number plus 1, or 0, and then its translation at rest.
fn fingerprint(skeleton: &Skeleton) -> usize {
    let bytes = (0..skeleton.len()).filter_map(|node| skeleton.joint_of_node(NodeId::new(node))).flat_map(|joint| {
        let parent = skeleton.parent(joint).map_or(0, |parent| skeleton.node(parent).index() as u32 + 1);
        // Adding 0 makes -0 into 0, as a rig file does.
        let [x, y, z] = (skeleton.rest().translation(joint) + 0.0).to_array().map(f32::to_bits);
        [parent, x, y, z].into_iter().flat_map(u32::to_le_bytes)
    });
    bytes.fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)) as usize
}

pub fn write_clip_data(skeleton: &Skeleton, clips: &[Playable]) -> Vec<u8> {
    let whole = |number: usize| (number as u32).to_le_bytes();
    let mut bytes = [TAG, &whole(VERSION), &whole(fingerprint(skeleton)), &whole(clips.len())].concat();
    for Playable { clip, looping } in clips {
        bytes.extend(whole(clip.name.len()));
        bytes.extend(clip.name.as_bytes());
        bytes.extend([clip.duration.to_le_bytes(), whole(usize::from(*looping)), whole(clip.tracks().len())].concat());
        for track in clip.tracks() {
            let (kind, index) = match track.channel {
                Channel::Translation(joint) => (0, skeleton.node(joint).index()),
                Channel::Rotation(joint) => (1, skeleton.node(joint).index()),
                Channel::Scale(joint) => (2, skeleton.node(joint).index()),
                Channel::Weight(shape) => (3, shape),
            };
            bytes.extend([kind, index, track.interpolation as usize, track.times.len()].into_iter().flat_map(whole));
            let values = track.values.iter().flat_map(|value| value.to_array().into_iter().take(WIDTHS[kind]));
            bytes.extend(track.times.iter().copied().chain(values).flat_map(f32::to_le_bytes));
        }
    }
    bytes
}

pub fn read_clip_data(bytes: &[u8], skeleton: &Skeleton, shape_count: usize) -> Result<Vec<Playable>> {
    let mut cursor = Cursor(bytes);
    let damaged = || fault(ErrorKind::Damaged, "the clip data is damaged", "Export the rig again.");
    if cursor.take(4) != Some(TAG) {
        return Err(damaged());
    }
    let version = cursor.whole();
    let owner = cursor.whole();
    match version.zip(owner).ok_or_else(damaged)? {
        (version, _) if version > VERSION => {
            let cause = format!("the clip data has version {version}, and this Rigsmith reads up to {VERSION}");
            Err(fault(ErrorKind::Unsupported, cause, "Load it with a newer Rigsmith."))
        }
        (0, _) => Err(damaged()),
        (_, owner) if owner != fingerprint(skeleton) => Err(fault(
            ErrorKind::Mismatch,
            "the clip data belongs to another skeleton",
            "Export the rig again, and copy the whole folder.",
        )),
        _ => {
            let clips = cursor.whole().and_then(|n| (0..n).map(|_| cursor.clip(skeleton, shape_count)).collect());
            clips.ok_or_else(damaged)
        }
    }
}

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    fn whole(&mut self) -> Option<usize> {
        Some(u32::from_le_bytes(*self.take(4)?.first_chunk()?) as usize)
    }

    fn floats(&mut self, count: usize) -> Option<Vec<f32>> {
        let numbers = self.take(count.checked_mul(4)?)?.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
        numbers.map(|number| number.is_finite().then_some(number)).collect()
    }

    fn clip(&mut self, skeleton: &Skeleton, shape_count: usize) -> Option<Playable> {
        let length = self.whole()?;
        let name = std::str::from_utf8(self.take(length)?).ok()?;
        let duration = self.floats(1)?[0];
        let looping = self.whole()? == 1;
        let tracks = (0..self.whole()?).map(|_| self.track(skeleton, shape_count)).collect::<Option<_>>()?;
        let mut clip = Clip::new(name, tracks);
        clip.duration = duration.max(0.0);
        Some(Playable { clip: Arc::new(clip), looping })
    }

    fn track(&mut self, skeleton: &Skeleton, shape_count: usize) -> Option<Track> {
        let kind = self.whole()?;
        let index = self.whole()?;
        let channel = match kind {
            0 => Channel::Translation(skeleton.joint_of_node(NodeId::new(index))?),
            1 => Channel::Rotation(skeleton.joint_of_node(NodeId::new(index))?),
            2 => Channel::Scale(skeleton.joint_of_node(NodeId::new(index))?),
            3 if index < shape_count => Channel::Weight(index),
            _ => return None,
        };
        let interpolation = *INTERPOLATIONS.get(self.whole()?)?;
        let count = self.whole()?;
        let times = self.floats(count).filter(|times| !times.is_empty() && times.is_sorted())?;
        let per_key = if interpolation == Interpolation::Cubic { 3 } else { 1 };
        let numbers = self.floats(count * per_key * WIDTHS[kind])?;
        let value = |value: &[f32]| Vec4::from_array(std::array::from_fn(|i| value.get(i).copied().unwrap_or(0.0)));
        Some(Track { channel, interpolation, times, values: numbers.chunks(WIDTHS[kind]).map(value).collect() })
    }
}
