//! Playing one humanoid's clip on another: the directions of its bones first, and then what it touches.

mod alignment;
mod arm_space;
mod bent_legs;
mod clearance;
mod contacts;
mod face;
mod followers;
mod reference;
mod same_skeleton;
mod stance;
mod standing;
mod sunken_rest;
mod transfer;

use glam::Affine3A;
use rigsmith_core::internal::body::{BodyShape, BoundBody};
use rigsmith_core::internal::document::{ClipSource, match_shapes};
use rigsmith_core::internal::model::{Character, Clip, Humanoid, PerSide, Pose, Posed, frame_times};

pub use self::arm_space::{MAX_ARM_SPACE, arm_space_needed};
pub use self::clearance::{clamp_to_ranges, clear_arms};
pub use self::contacts::{KeptContacts, Miss};
pub use self::face::{FaceRetarget, FaceSettings, FaceTracks};
use self::same_skeleton::same_skeleton;
pub use self::standing::{STANDING, standing_clip};
use self::transfer::Transfer;

/// Frames a second at which a clip is retargeted.
const RATE: f32 = 30.0;
/// A clip longer than this many frames is sampled more sparsely, to bound the memory.
const MAX_FRAMES: f32 = 20_000.0;

/// A skeleton with its roles.
#[derive(Clone, Copy)]
pub struct Figure<'a> {
    pub character: &'a Character,
    pub roles: &'a Humanoid,
}

/// A clip on the character that borrowed it.
pub struct Borrowed {
    pub clip: Clip,
    /// Empty unless contacts are kept.
    pub contacts: KeptContacts,
    /// From the source's model space to the target's, for showing the two together. `None` if the clip was only copied.
    pub placement: Option<Affine3A>,
}

impl From<Clip> for Borrowed {
    fn from(clip: Clip) -> Self {
        Self { clip, contacts: KeptContacts::default(), placement: None }
    }
}

/// The keys a second that a clip gets on the target, where its length makes them fewer than usual.
pub fn thinned_rate(source: &Character, target: &Character, clip: &Clip, settings: &ClipSource) -> Option<f32> {
    let rate = MAX_FRAMES / clip.duration;
    (rate < RATE && (settings.keep_contacts || same_skeleton(source, target, clip, settings).is_none())).then_some(rate)
}

/// The clip on the target, with its own keys if the skeletons match. `None` when they neither match nor are both humanoid.
pub fn borrow_clip(
    source: Figure,
    target: Figure,
    clip: &Clip,
    name: &str,
    settings: &ClipSource,
    shape: &BodyShape,
) -> Option<Borrowed> {
    let shapes = match_shapes(&source.character.shapes, &target.character.shapes);
    let copy = same_skeleton(source.character, target.character, clip, settings)
        .map(|joints| clip.mapped(name, &joints, &shapes));
    let is_to_be_fitted = settings.keep_contacts && !contacts::is_same_body(source.character, target.character);
    let transfer = if copy.is_none() || is_to_be_fitted { Transfer::new(source, target, clip, settings) } else { None };
    let Some(transfer) = transfer else {
        return copy.map(Borrowed::from);
    };

    let times = key_times(clip.duration);
    let shape = if settings.keep_contacts {
        BoundBody::new(shape, &target.character.skeleton, target.roles)
    } else {
        BoundBody::default()
    };
    let mut frames: Vec<Pose> = Vec::with_capacity(times.len());
    if let Some(copy) = &copy {
        play(target.character, copy, &times, |pose| frames.push(pose.local.clone()));
    } else {
        let mut twists = PerSide::default();
        play(source.character, clip, &times, |played| frames.push(transfer.apply(played, &mut twists).local));
        clamp_to_ranges(target, &shape, &mut frames);
    }
    let mut contacts = KeptContacts::default();
    if settings.keep_contacts {
        match contacts::keep(&transfer, &shape, clip, &times, settings, &mut frames) {
            Some(kept) => contacts = kept,
            None => clear_arms(target, &shape, &mut frames, |_, _| 1.0),
        }
    }
    let frames: Vec<_> = frames.into_iter().map(|pose| (pose, Vec::new())).collect();
    let body = Clip::from_frames(name, &times, &frames, (target.character.skeleton.rest(), &[]));
    Some(Borrowed {
        clip: overlaid(&body, &clip.mapped(name, &[], &shapes)),
        contacts,
        placement: Some(transfer.placement()),
    })
}

/// Shows a character's own clip at each of these times.
fn play(character: &Character, clip: &Clip, times: &[f32], mut look: impl FnMut(&Posed)) {
    let skeleton = &*character.skeleton;
    let mut pose = Posed::at_rest(skeleton);
    let mut weights = character.rest_weights();
    let compiled = clip.compiled(skeleton.rest(), &weights);
    for &time in times {
        compiled.sample(time, &mut pose.local, &mut weights);
        pose.refresh_all(skeleton);
        look(&pose);
    }
}

/// The tracks of both, with those of `over` where they drive the same thing, and its name and length.
pub fn overlaid(under: &Clip, over: &Clip) -> Clip {
    let mut both = Clip::new(&over.name, [under.tracks(), over.tracks()].concat());
    both.duration = over.duration;
    both
}

fn key_times(duration: f32) -> Vec<f32> {
    frame_times(duration, RATE.min(MAX_FRAMES / duration))
}
