//! What a game asks of the face. None of it has an effect while the rig's face is off.

use super::settings::ExpressionKind;
use super::slots::{LEFT_WINK, RIGHT_WINK};
use super::speech::Speech;
use crate::api::{Instance, Solver};
use crate::model::Side;

impl Solver {
    /// The names of the emotions. There are none while the rig's face is off.
    pub fn emotion_names(&self) -> impl Iterator<Item = &str> {
        self.0.face.emotions.iter().map(String::as_str)
    }
}

impl Instance {
    /// Sets an emotion's weight, from 0 to 1, over `seconds` or at once. Emotions add up, so fade the last one out.
    /// False when there is none of that name, or the face is off.
    #[must_use = "false means that there is no such emotion, or the face is off"]
    pub fn set_emotion(&mut self, emotion: &str, weight: f32, seconds: f32) -> bool {
        let Some(slot) = self.solver.0.face.slot(ExpressionKind::Emotion, emotion) else { return false };
        self.state.face.asked[slot].go_to(weight, seconds);
        true
    }

    /// Sets a viseme's weight, from 0 to 1, for lip sync of the game's own. It stays until it is set again, and the
    /// character counts as speaking while any but `sil` is above 0. [`Speech`] lists the names. False for any other
    /// name, or when the face is off.
    #[must_use = "false means that there is no such viseme, or the face is off"]
    pub fn set_viseme(&mut self, viseme: &str, weight: f32) -> bool {
        let Some(slot) = self.solver.0.face.slot(ExpressionKind::Viseme, viseme) else { return false };
        self.state.face.asked[slot].go_to(weight, 0.0);
        true
    }

    /// Speaks a line from `seconds` into it, in place of any other. Call it again to keep in step with the sound.
    /// False when the face is off.
    pub fn speak(&mut self, line: &Speech, seconds: f32) -> bool {
        if !self.solver.0.face.is_on() {
            return false;
        }
        let clock = self.state.clock;
        let start = clock - if seconds.is_finite() { f64::from(seconds) } else { 0.0 };
        self.state.face.talk.change_line(Some((line.clone(), start)), clock);
        true
    }

    /// Cuts the line off. The mouth closes in a moment.
    pub fn stop_speaking(&mut self) {
        self.state.face.talk.change_line(None, self.state.clock);
    }

    /// Whether the line that was given to [`Self::speak`] has yet to end.
    pub fn is_speaking(&self) -> bool {
        self.state.face.talk.span().is_some_and(|span| self.state.clock < span.end)
    }

    /// Switches automatic blinking. A blink that has begun is finished.
    pub fn set_blinking(&mut self, automatic: bool) {
        self.state.face.blinks.switch(automatic, self.state.clock);
    }

    /// Gives this character a rhythm of its own in place of the rig's, so that a crowd does not blink as one.
    pub fn set_blink_seed(&mut self, seed: u32) {
        self.state.face.blinks.seed = seed;
    }

    /// Blinks once, now.
    pub fn blink(&mut self) {
        self.state.face.blinks.start(&self.solver.0.face.blink, self.state.clock);
    }

    /// Shuts one eye by a weight from 0 to 1, over `seconds` or at once, with the rig's `blinkLeft` or `blinkRight`. It
    /// stays until it is set again. False when the face is off.
    pub fn set_wink(&mut self, side: Side, weight: f32, seconds: f32) -> bool {
        if !self.solver.0.face.is_on() {
            return false;
        }
        let slot = if side == Side::Left { LEFT_WINK } else { RIGHT_WINK };
        self.state.face.asked[slot].go_to(weight, seconds);
        true
    }

    /// The game's own driver, such as face tracking: asks for a weight from 0 to 1 on a shape, by its place in
    /// [`Solver::shape_names`]. It stays until it is set again. False past the last shape, or when the face is off.
    pub fn drive_shape(&mut self, shape: usize, weight: f32) -> bool {
        if !self.solver.0.face.is_on() {
            return false;
        }
        let Some(driven) = self.state.face.driven.get_mut(shape) else { return false };
        *driven = crate::model::math::weight(weight);
        true
    }
}
