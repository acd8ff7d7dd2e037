//! A game's calls on gestures, nods and shakes.

use super::playing::GestureSource;
use crate::api::{Instance, Solver};

impl Solver {
    /// The names of the gestures: the rig's own, then those that every humanoid has.
    pub fn gesture_names(&self) -> impl Iterator<Item = &str> {
        self.0.gestures.all.iter().map(|gesture| gesture.name.as_str())
    }
}

impl Instance {
    fn gesture_index(&self, name: &str) -> Option<usize> {
        self.solver.gesture_names().position(|known| known == name)
    }

    /// Plays a gesture's stage 1, its stage 2 `repeats` times, and its stage 3. False when there is none of that name.
    #[must_use = "false means that there is no such gesture"]
    pub fn gesture(&mut self, name: &str, repeats: u32) -> bool {
        let Some(index) = self.gesture_index(name) else { return false };
        let bound = &self.solver.0;
        for channel in &bound.gestures.all[index].channels {
            if let GestureSource::Clip { clip, .. } = channel.source {
                // Now, so that no frame has to.
                bound.actions.bank.compiled(clip);
            }
        }
        self.state.gestures.player.start(&bound.gestures.all, index, repeats);
        true
    }

    /// Drops the repeats that a gesture has left. False when there is none of that name.
    #[must_use = "false means that there is no such gesture"]
    pub fn finish_gesture(&mut self, name: &str) -> bool {
        let Some(index) = self.gesture_index(name) else { return false };
        self.state.gestures.player.finish(&self.solver.0.gestures.all, index);
        true
    }

    /// The stage that a gesture is in, from 1 to 3. `None` while it is not playing.
    pub fn gesture_stage(&self, name: &str) -> Option<u8> {
        self.state.gestures.player.stage(self.gesture_index(name)?)
    }

    /// Ramps the weight of a gesture's channel, numbered from 0, before it plays or while it does. False when there is
    /// no such channel.
    #[must_use = "false means that there is no such gesture or channel"]
    pub fn set_channel_weight(&mut self, gesture: &str, channel: usize, weight: f32, seconds: f32) -> bool {
        let Some(index) = self.gesture_index(gesture) else { return false };
        if channel >= self.solver.0.gestures.all[index].channels.len() {
            return false;
        }
        self.state.gestures.player.channel_weights[index][channel].go_to(weight, seconds);
        self.state.gestures.player.are_weights_moving = true;
        true
    }

    fn has_head(&self) -> bool {
        !self.solver.0.torso.joints.is_empty()
    }

    /// Dips the head by `degrees`, `count` times. False unless there is a head, the size is at most 90 and the speed
    /// is above 0.
    pub fn nod(&mut self, count: u32, degrees: f32, per_second: f32) -> bool {
        self.has_head() && self.state.gestures.nods.start(false, count, degrees, per_second)
    }

    /// Turns the head by `degrees` to each side, `count` times. False as for [`nod`](Self::nod).
    pub fn shake(&mut self, count: u32, degrees: f32, per_second: f32) -> bool {
        self.has_head() && self.state.gestures.nods.start(true, count, degrees, per_second)
    }
}
