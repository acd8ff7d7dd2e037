//! The binary file of clips beside an export, so that a game needs no glTF reader.
//!
//! # Version 1: exact
//!
//! Everything is little-endian and four bytes wide. After the tag `RSCL`, the version, the skeleton's
//! [`fingerprint`] and the number of clips, each clip has: the length of its name and the name's UTF-8 bytes; its
//! duration; 1 if it loops; and the number of its tracks. A track has its kind (translation, rotation, scale, weight:
//! 0 to 3); the `node` of its bone or the index of its shape; its interpolation (step, linear, cubic: 0 to 2); the
//! number of keys; their times; and their values. Nothing follows the last clip.
//!
//! # Version 2: compressed
//!
//! The same, but for two things. Before a clip's tracks stands their form: 0 for tracks as in version 1, or 1 for a
//! length and that many bytes of [`packed`] tracks. And the file ends with the CRC-32 of all that is before it.
//!
//! Packed tracks have the key times of their source. Their values are whole numbers on a [`grid`]. Each number is
//! predicted from those around it in its [`series`], and what the prediction misses by is [`arithmetic`]-coded. They
//! are decoded on loading, into tracks like any other. The encoder is the studio's `clip_compression`.

pub mod arithmetic;
pub mod grid;
pub mod packed;
pub mod series;

use std::sync::Arc;

use glam::Vec4;

use self::packed::{MAX_PACKED_KEYS, unpack_tracks};
use crate::error::{ErrorKind, Result, fault};
use crate::frame::Playable;
use crate::model::{Channel, Clip, Interpolation, NodeId, Skeleton, Track};

const TAG: &[u8] = b"RSCL";
const EXACT_VERSION: usize = 1;
const COMPRESSED_VERSION: usize = 2;
const EXACT_FORM: usize = 0;
const PACKED_FORM: usize = 1;
const INTERPOLATIONS: [Interpolation; 3] = [Interpolation::Step, Interpolation::Linear, Interpolation::Cubic];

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

/// A channel as a file names it.
#[derive(Clone, Copy, Debug, Default)]
pub struct StoredChannel {
    pub kind: usize,
    /// A node or a shape.
    pub index: usize,
}

impl StoredChannel {
    pub fn of(channel: Channel, skeleton: &Skeleton) -> Self {
        let (kind, index) = match channel {
            Channel::Translation(joint) => (0, skeleton.node(joint).index()),
            Channel::Rotation(joint) => (1, skeleton.node(joint).index()),
            Channel::Scale(joint) => (2, skeleton.node(joint).index()),
            Channel::Weight(shape) => (3, shape),
        };
        Self { kind, index }
    }

    fn resolve(self, skeleton: &Skeleton, shape_count: usize) -> Option<Channel> {
        let joint = skeleton.joint_of_node(NodeId::new(self.index));
        match self.kind {
            0 => joint.map(Channel::Translation),
            1 => joint.map(Channel::Rotation),
            2 => joint.map(Channel::Scale),
            3 if self.index < shape_count => Some(Channel::Weight(self.index)),
            _ => None,
        }
    }
}

/// How many numbers a value of the channel has.
fn width(channel: Channel) -> usize {
    channel.rows().map_or(1, |rows| rows.count)
}

fn values_per_key(interpolation: Interpolation) -> usize {
    if interpolation == Interpolation::Cubic { 3 } else { 1 }
}

fn word(number: usize) -> [u8; 4] {
    (number as u32).to_le_bytes()
}

fn file_header(version: usize, skeleton: &Skeleton, clip_count: usize) -> Vec<u8> {
    [TAG, &word(version), &word(fingerprint(skeleton)), &word(clip_count)].concat()
}

fn clip_header(Playable { clip, looping }: &Playable) -> Vec<u8> {
    [&word(clip.name.len()), clip.name.as_bytes(), &clip.duration.to_le_bytes(), &word(usize::from(*looping))].concat()
}

fn exact_tracks(skeleton: &Skeleton, tracks: &[Track]) -> Vec<u8> {
    let mut bytes = word(tracks.len()).to_vec();
    for track in tracks {
        let StoredChannel { kind, index } = StoredChannel::of(track.channel, skeleton);
        bytes.extend([kind, index, track.interpolation as usize, track.times.len()].into_iter().flat_map(word));
        let values = track.values.iter().flat_map(|value| value.to_array().into_iter().take(width(track.channel)));
        bytes.extend(track.times.iter().copied().chain(values).flat_map(f32::to_le_bytes));
    }
    bytes
}

/// One clip's part of a file of version 1.
pub fn exact_record(skeleton: &Skeleton, playable: &Playable) -> Vec<u8> {
    [clip_header(playable), exact_tracks(skeleton, playable.clip.tracks())].concat()
}

/// One clip's part of a file of version 2: with these packed tracks, or else exact.
pub fn compressed_record(skeleton: &Skeleton, playable: &Playable, packed: Option<&[u8]>) -> Vec<u8> {
    let header = &clip_header(playable)[..];
    match packed {
        Some(packed) => [header, &word(PACKED_FORM), &word(packed.len()), packed].concat(),
        None => [header, &word(EXACT_FORM), &exact_tracks(skeleton, playable.clip.tracks())].concat(),
    }
}

/// A file of version 1.
pub fn write_clip_data(skeleton: &Skeleton, clips: &[Playable]) -> Vec<u8> {
    let mut bytes = file_header(EXACT_VERSION, skeleton, clips.len());
    clips.iter().for_each(|playable| bytes.extend(exact_record(skeleton, playable)));
    bytes
}

/// A file of version 2, from each clip's [`compressed_record`].
pub fn write_compressed_clip_data(skeleton: &Skeleton, records: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes = [file_header(COMPRESSED_VERSION, skeleton, records.len()), records.concat()].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub fn read_clip_data(bytes: &[u8], skeleton: &Skeleton, shape_count: usize) -> Result<Vec<Playable>> {
    let damaged = || fault(ErrorKind::Damaged, "the clip data is damaged", "Export the rig again.");
    let mut reader = Reader { bytes, skeleton, shape_count, keys_left: MAX_PACKED_KEYS };
    if reader.take(TAG.len()) != Some(TAG) {
        return Err(damaged());
    }
    let (version, owner) = reader.whole().zip(reader.whole()).ok_or_else(damaged)?;
    match version {
        0 => return Err(damaged()),
        EXACT_VERSION => {}
        COMPRESSED_VERSION => reader.take_checksum(bytes).ok_or_else(damaged)?,
        _ => {
            let cause =
                format!("the clip data has version {version}, and this Rigsmith reads up to {COMPRESSED_VERSION}");
            return Err(fault(ErrorKind::Unsupported, cause, "Load it with a newer Rigsmith."));
        }
    }
    if owner != fingerprint(skeleton) {
        let mend = "Export the rig again, and copy the whole folder.";
        return Err(fault(ErrorKind::Mismatch, "the clip data belongs to another skeleton", mend));
    }
    let clips = reader.whole().and_then(|count| (0..count).map(|_| reader.clip(version)).collect());
    clips.filter(|_| reader.bytes.is_empty()).ok_or_else(damaged)
}

/// Each method gives `None` for damage.
struct Reader<'a> {
    /// What is still to be read.
    bytes: &'a [u8],
    skeleton: &'a Skeleton,
    shape_count: usize,
    /// Of [`MAX_PACKED_KEYS`].
    keys_left: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.bytes.split_off(..length)
    }

    fn whole(&mut self) -> Option<usize> {
        Some(u32::from_le_bytes(*self.take(4)?.first_chunk()?) as usize)
    }

    fn floats(&mut self, count: usize) -> Option<Vec<f32>> {
        let numbers = self.take(count.checked_mul(4)?)?.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
        numbers.map(|number| number.is_finite().then_some(number)).collect()
    }

    /// Takes the checksum off the end, if it is right for the whole `file`.
    fn take_checksum(&mut self, file: &[u8]) -> Option<()> {
        let (rest, checksum) = self.bytes.split_last_chunk::<4>()?;
        self.bytes = rest;
        (crc32fast::hash(&file[..file.len() - checksum.len()]).to_le_bytes() == *checksum).then_some(())
    }

    fn clip(&mut self, version: usize) -> Option<Playable> {
        let length = self.whole()?;
        let name = std::str::from_utf8(self.take(length)?).ok()?;
        let duration = Some(self.floats(1)?[0]).filter(|&duration| duration >= 0.0)?;
        let looping = self.whole().filter(|&flag| flag <= 1)? == 1;
        let form = if version == EXACT_VERSION { EXACT_FORM } else { self.whole()? };
        let tracks: Vec<Track> = match form {
            EXACT_FORM => (0..self.whole()?).map(|_| self.track()).collect::<Option<_>>()?,
            PACKED_FORM => {
                let length = self.whole()?;
                unpack_tracks(self.take(length)?, self.skeleton, self.shape_count, &mut self.keys_left)?
            }
            _ => return None,
        };
        let count = tracks.len();
        let mut clip = Clip::new(name, tracks);
        clip.duration = duration;
        let has_each_channel_once = clip.tracks().len() == count;
        has_each_channel_once.then(|| Playable { clip: Arc::new(clip), looping })
    }

    fn track(&mut self) -> Option<Track> {
        let stored = StoredChannel { kind: self.whole()?, index: self.whole()? };
        let channel = stored.resolve(self.skeleton, self.shape_count)?;
        let interpolation = *INTERPOLATIONS.get(self.whole()?)?;
        let count = self.whole()?;
        let times = self.floats(count).filter(|times| !times.is_empty() && times.is_sorted())?;
        let numbers = self.floats(count.checked_mul(values_per_key(interpolation) * width(channel))?)?;
        let value = |value: &[f32]| Vec4::from_array(std::array::from_fn(|i| value.get(i).copied().unwrap_or(0.0)));
        Some(Track { channel, interpolation, times, values: numbers.chunks(width(channel)).map(value).collect() })
    }
}
