//! BVH motion capture. A file holds offsets and angles, and says nothing of its up axis, its unit or its rest pose, so
//! those are worked out from the body and how it moves.

mod axes;
mod body;
mod parse;
mod placement;
mod rest;
mod t_pose;
mod take;
mod write;

use std::path::Path;

use rigsmith_core::internal::error::{Result, fault};
use rigsmith_core::internal::json::decode;
use rigsmith_core::internal::limits::{MAX_CLIP_SECONDS, MAX_DEPTH, MAX_NODES};
use rigsmith_core::{Error, ErrorKind};

use self::body::Body;
use self::parse::{Fault, FaultKind, Limits, parse};
use self::placement::{Placement, up_axis};
use self::rest::Rest;
use self::take::Take;
use super::Imported;

const LIMITS: Limits = Limits {
    joints: MAX_NODES,
    depth: MAX_DEPTH,
    // With more, the times of neighbouring keys would round to one number.
    frames: 2_000_000,
    // A translation and a rotation for each stay within what a model may unpack.
    joint_frames: 20_000_000,
    seconds: MAX_CLIP_SECONDS as f64,
};

pub fn import(bytes: &[u8], path: &Path) -> Result<Imported> {
    let take = Take::new(parse(&decode(bytes)?, &LIMITS).map_err(error_of)?)?;
    let body = Body::find(&take);
    let up = up_axis(&take, body.as_ref());
    let rest = Rest::new(&take, body.as_ref(), up);
    let placement = Placement::new(&take, body.as_ref(), up, &rest);

    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let of_clip = take.repairs().into_iter().map(|repair| format!("Clip \"{name}\" {repair}"));
    let notes = take.note_on_roots().into_iter().chain(rest.notes.clone()).chain(placement.notes.clone());
    let repairs = of_clip.chain(notes).collect();
    Ok(Imported { document: write::document(&name, &take, &rest, &placement)?, repairs })
}

fn error_of(Fault { kind, cause, mend }: Fault) -> Error {
    let kind = match kind {
        FaultKind::Damaged => ErrorKind::Damaged,
        FaultKind::NotBvh => ErrorKind::Unsupported,
        FaultKind::TooLarge => ErrorKind::TooLarge,
    };
    fault(kind, cause, mend)
}
