//! The jump from the last frame of a loop to its first.

use glam::Vec3A;
use rigsmith_core::internal::math::reject;
use rigsmith_core::internal::model::{Posed, Role};

use super::body::BodyGauges;
use super::finding::{Flaw, Subject};
use super::reading::{MM, Reading};
use crate::corrections::FRAME_RATE;

const SEAM_LIMIT: f32 = 20.0 * MM;
/// Many exporters leave out the frame that repeats the first, so the seam may be this many frames' steps wide.
const STEPS: f32 = 1.5;
/// A clip that is further than this from closing was not meant to.
const FAR_FROM_CLOSED: f32 = 200.0 * MM;
/// Every clip of a model may be played as a loop. These words in its name say that it is meant to be.
const LOOP_WORDS: [&str; 7] = ["loop", "cycle", "idle", "walk", "run", "jog", "sprint"];
const ONCE_WORDS: [&str; 8] = ["start", "stop", "enter", "exit", "end", "to", "turn", "jump"];

/// The widest jump of a joint beyond its usual step, with the travel over the floor taken out.
pub fn read(gauges: &BodyGauges, duration: f32, pose_at: impl Fn(f32) -> Posed) -> Option<Reading> {
    let hips = gauges.roles.get(Role::Hips)?;
    let step = (1.0 / FRAME_RATE).min(duration);
    let [first, second, last_but_one, last] = [0.0, step, duration - step, duration].map(pose_at);
    let jump = |joint| {
        let place = |pose: &Posed| -> Vec3A { pose.position(joint) - reject(pose.position(hips), gauges.up) };
        let usual = place(&first).distance(place(&second)).max(place(&last_but_one).distance(place(&last)));
        place(&last).distance(place(&first)) - STEPS * usual
    };
    let widest = gauges.roles.present(Role::main()).into_iter().map(jump).fold(0.0, f32::max);
    Some(Reading::new(Flaw::LoopPops, Subject::Whole, widest, SEAM_LIMIT * gauges.size))
}

/// Whether a clip is meant as a loop, by how nearly its source closes and by its name.
pub fn is_meant_to_loop(name: &str, source: &Reading) -> bool {
    let name = name.to_lowercase();
    let has = |wanted: &[&str]| name.split(|letter: char| !letter.is_alphabetic()).any(|word| wanted.contains(&word));
    let is_named = LOOP_WORDS.iter().any(|word| name.contains(word)) && !has(&ONCE_WORDS);
    source.multiple() <= 1.0 || is_named && source.multiple() * SEAM_LIMIT < FAR_FROM_CLOSED
}
