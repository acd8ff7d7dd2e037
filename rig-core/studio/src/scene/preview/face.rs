//! Plays a scene's face through the runtime.

use rigsmith_core::internal::api::{bound, solver_of, state_mut};
use rigsmith_core::internal::document::Cue;
use rigsmith_core::internal::face::{Asks, Driver, ExpressionKind, FaceScene, MAX_LINE_SECONDS, face_shape_keys};
use rigsmith_core::internal::frame::Bound;
use rigsmith_core::internal::math::weight;
use rigsmith_core::{Instance, Speech};

use crate::retarget::STANDING;

/// The longest that a preview runs only to show blinks, in seconds.
const MAX_BLINKING_SECONDS: f32 = 20.0;
/// The pause after a line, in seconds, before the preview starts again.
const PAUSE_SECONDS: f32 = 0.5;

/// How long the preview must be to show it.
pub fn seconds(scene: &FaceScene, bound: &Bound, clip: Option<&str>) -> f32 {
    let face = &bound.face;
    if !face.is_on() {
        return 0.0;
    }
    let line = scene.speech().map_or(0.0, |speech| speech.seconds());
    let after = seconds_after_line(bound);
    // Blinks alone make no clip longer: a baked walk must still be one cycle.
    let has_no_clip = clip.is_none_or(|clip| clip == STANDING);
    let blinks = has_no_clip && face.blink.automatic && face.has(Driver::Blink);
    let two_blinks = if blinks { (2.0 * face.blink.period as f32).min(MAX_BLINKING_SECONDS) } else { 0.0 };
    two_blinks.max(if line > 0.0 { line + after } else { 0.0 }).max(scene.seconds).min(2.0 * MAX_LINE_SECONDS)
}

/// How long the face takes to come to rest once a line has ended.
fn seconds_after_line(bound: &Bound) -> f32 {
    let face = &bound.face;
    PAUSE_SECONDS + if face.yields.any() { face.yielding.wait + face.yielding.back } else { 0.0 }
}

/// When the face is at rest after the last of the cues' lines.
pub fn end_of_lines(cues: &[Cue], bound: &Bound) -> f32 {
    let Some((start, line)) = cues.iter().rev().find_map(|cue| Some((cue.time, cue.line.as_ref()?))) else {
        return 0.0;
    };
    if bound.face.is_on() { start + Speech::from_text(line).seconds() + seconds_after_line(bound) } else { 0.0 }
}

/// Makes the calls of a cue for the face. False if the face is off.
pub fn call(cue: &Cue, instance: &mut Instance) -> bool {
    let solver = solver_of(instance).clone();
    if let Some(line) = &cue.line {
        instance.speak(&Speech::from_text(line), 0.0);
    }
    // Binding warns of an emotion that the rig lacks.
    let exists = |wanted: &&String| wanted.is_empty() || solver.emotion_names().any(|name| name == *wanted);
    if let Some(wanted) = cue.emotion.as_ref().filter(exists) {
        for name in solver.emotion_names() {
            _ = instance.set_emotion(name, if name == wanted { cue.value } else { 0.0 }, cue.seconds);
        }
    }
    bound(&solver).face.is_on()
}

/// Makes the calls that a game would before the first frame. The line and the blinks then follow the clock.
pub fn open(scene: &FaceScene, instance: &mut Instance) {
    let solver = solver_of(instance).clone();
    let bound = bound(&solver);
    let state = &mut state_mut(instance).face;
    if !bound.face.is_on() {
        return;
    }
    state.ledger = Some(vec![Asks::default(); bound.shapes.len()]);
    state.talk.line = scene.speech().ok().map(|speech| (speech, 0.0));
    for kind in ExpressionKind::ALL {
        for (name, &weight) in scene.table(kind) {
            if let Some(slot) = bound.face.slot(kind, name) {
                state.asked[slot].go_to(weight, 0.0);
            }
        }
    }
    for (driven, key) in state.driven.iter_mut().zip(face_shape_keys(&bound.shapes)) {
        *driven = scene.driven.get(&key).copied().map_or(0.0, weight);
    }
}
