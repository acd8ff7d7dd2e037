//! What makes a clip of no use.

use glam::{Quat, Vec4};
use rigsmith_core::internal::math::{angle_of, unit};
use rigsmith_core::internal::model::{Channel, Character, Clip, Track};

/// A change under this is an exporter's rounding: in radians, in weight, or as a share of a length or a scale.
const ROUNDING: f32 = 1e-4;
/// How each reader's repair says that keys are NaN or infinite, and that it has dropped their channel.
const NOT_NUMBERS: &str = "values that are not numbers";
const DROPPED: &str = "ignored.";

/// Whether every key of a track is this value.
fn stays_at(track: &Track, value: Vec4) -> bool {
    let is_near = |key: Vec4| match track.channel {
        Channel::Rotation(_) => angle_of(unit(Quat::from_vec4(key)) * Quat::from_vec4(value).inverse()) < ROUNDING,
        _ => key.distance(value) < ROUNDING * value.length().max(1.0),
    };
    (0..track.times.len()).all(|key| is_near(track.key(key)))
}

pub fn varies(track: &Track) -> bool {
    !stays_at(track, track.key(0))
}

/// Whether it holds one pose.
pub fn is_still(clip: &Clip) -> bool {
    !clip.tracks().iter().any(varies)
}

/// Whether it ever leaves its character's rest pose. A pose that is held does.
pub fn has_motion(character: &Character, clip: &Clip) -> bool {
    let weights = character.rest_weights();
    clip.tracks().iter().any(|track| !stays_at(track, track.channel.read(character.skeleton.rest(), &weights)))
}

/// What was wrong with a clip when its file was read.
pub fn repairs_of<'a>(character: &'a Character, clip: &Clip) -> impl Iterator<Item = &'a String> + use<'a> {
    let of_clip = format!("Clip \"{}\" ", clip.name);
    let of_fbx_keys = format!("The take \"{}\" has {NOT_NUMBERS}", clip.name);
    character.repairs.iter().filter(move |repair| repair.starts_with(&of_clip) || repair.starts_with(&of_fbx_keys))
}

/// Whether it has lost a channel to keys that are not numbers.
pub fn has_bad_keys(character: &Character, clip: &Clip) -> bool {
    repairs_of(character, clip).any(|repair| repair.contains(NOT_NUMBERS) && repair.ends_with(DROPPED))
}
