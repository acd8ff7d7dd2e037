//! Compresses an export's clips to within a tolerance. The runtime's `clip_data` describes the format and reads it.

mod gauge;
mod levers;
mod pack;
mod probes;
mod quantize;
mod report;
mod search;
mod tolerance;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::Vec4;
use rayon::prelude::*;
use rigsmith_core::internal::api::{read_clip_data, write_clip_data};
use rigsmith_core::internal::clip_data::{
    MAX_PACKED_KEYS, compressed_record, exact_record, write_compressed_clip_data,
};
use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::frame::Playable;
use rigsmith_core::internal::model::{Channel, Clip, Skeleton};

pub use self::report::{ClipReport, Report};
use self::search::{Packed, search};
pub use self::tolerance::Tolerance;
use crate::project::{KeepGoing, Project};

/// The character whose clips are compressed, and how closely.
pub struct Compressor<'a> {
    pub skeleton: &'a Skeleton,
    /// Each shape's weight at rest.
    pub rest_weights: Vec<f32>,
    pub metres_per_unit: f32,
    pub tolerance: Tolerance,
}

pub struct Compressed {
    /// A whole file of clip data.
    pub bytes: Vec<u8>,
    pub report: Report,
}

impl Project {
    pub fn compressor(&self, tolerance: Tolerance) -> Compressor<'_> {
        let rest_weights = self.character().rest_weights();
        Compressor { skeleton: self.skeleton(), rest_weights, metres_per_unit: self.metres_per_unit(), tolerance }
    }
}

impl Compressor<'_> {
    /// A clip stays exact if packing cannot hold the tolerance, saves nothing, or would take the file over its limit.
    pub fn compress(&self, clips: &[Playable], keep_going: KeepGoing) -> Result<Compressed> {
        let done = AtomicUsize::new(0);
        let is_wanted = || keep_going(done.load(Ordering::Relaxed) as f32 / clips.len() as f32);
        let pack = |playable: &Playable| {
            search(self, &playable.clip, &is_wanted).inspect(|_| _ = done.fetch_add(1, Ordering::Relaxed))
        };
        let packed: Vec<Option<Packed>> = clips.par_iter().map(pack).collect::<Result<_>>()?;

        let (mut records, mut reports) = (Vec::new(), Vec::new());
        let mut keys_left = MAX_PACKED_KEYS;
        for (playable, packed) in clips.iter().zip(packed) {
            let record_with = |packed: Option<&Packed>| {
                compressed_record(self.skeleton, playable, packed.map(|packed| &packed.bytes[..]))
            };
            let is_smaller = |packed: &Packed| record_with(Some(packed)).len() < record_with(None).len();
            let packed = packed.filter(|packed| packed.cost <= keys_left && is_smaller(packed));
            keys_left -= packed.as_ref().map_or(0, |packed| packed.cost);
            let record = record_with(packed.as_ref());
            reports.push(ClipReport {
                name: playable.clip.name.clone(),
                bytes: record.len(),
                exact_bytes: exact_record(self.skeleton, playable).len(),
                error_millimetres: packed.map(|packed| 1000.0 * packed.error),
            });
            records.push(record);
        }
        let bytes = write_compressed_clip_data(self.skeleton, &records);
        let exact_bytes = write_clip_data(self.skeleton, clips).len();
        let report = Report { tolerance: self.tolerance, bytes: bytes.len(), exact_bytes, clips: reports };
        Ok(Compressed { bytes, report })
    }

    /// The clip as a game has it after loading a compressed export.
    pub fn round_trip(&self, clip: &Clip) -> Result<Arc<Clip>> {
        let playable = Playable { clip: Arc::new(clip.clone()), looping: true };
        let Compressed { bytes, .. } = self.compress(&[playable], &|_| true)?;
        Ok(read_clip_data(&bytes, self.skeleton, self.rest_weights.len())?.remove(0).clip)
    }

    fn at_rest(&self, channel: Channel) -> Vec4 {
        channel.read(self.skeleton.rest(), &self.rest_weights)
    }
}
