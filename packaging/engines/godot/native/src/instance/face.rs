//! Emotions, speech and blinks.

use godot::prelude::*;
use rigsmith_core::Speech;

use super::NativeInstance;
use crate::choices::{SIDES, choose};
use crate::values::{failure, index, outcome};

#[godot_api(secondary)]
impl NativeInstance {
    #[func]
    fn set_emotion(&mut self, emotion: GString, weight: f32, seconds: f32) -> bool {
        self.instance.set_emotion(&emotion.to_string(), weight, seconds)
    }

    #[func]
    fn set_viseme(&mut self, viseme: GString, weight: f32) -> bool {
        self.instance.set_viseme(&viseme.to_string(), weight)
    }

    #[func]
    fn set_line_from_text(&mut self, text: GString) {
        self.line = Speech::from_text(&text.to_string());
    }

    #[func]
    fn set_line_from_rhubarb(&mut self, json: GString) -> VarDictionary {
        outcome(Speech::from_rhubarb(json.to_string().as_bytes()).map(|line| self.line = line))
    }

    #[func]
    fn set_line_from_cues(&mut self, times: PackedFloat32Array, visemes: PackedStringArray) -> VarDictionary {
        if times.len() != visemes.len() {
            return failure("the times and the visemes differ in number. Give one viseme for each time.");
        }
        let visemes: Vec<String> = visemes.as_slice().iter().map(GString::to_string).collect();
        let cues: Vec<(f32, &str)> = times.as_slice().iter().copied().zip(visemes.iter().map(String::as_str)).collect();
        outcome(Speech::from_cues(&cues).map(|line| self.line = line))
    }

    #[func]
    fn line_seconds(&self) -> f32 {
        self.line.seconds()
    }

    #[func]
    fn speak(&mut self, seconds: f32) -> bool {
        self.instance.speak(&self.line, seconds)
    }

    #[func]
    fn stop_speaking(&mut self) {
        self.instance.stop_speaking();
    }

    #[func]
    fn is_speaking(&self) -> bool {
        self.instance.is_speaking()
    }

    #[func]
    fn set_blinking(&mut self, is_automatic: bool) {
        self.instance.set_blinking(is_automatic);
    }

    #[func]
    fn set_blink_seed(&mut self, blink_seed: u32) {
        self.instance.set_blink_seed(blink_seed);
    }

    #[func]
    fn blink(&mut self) {
        self.instance.blink();
    }

    #[func]
    fn set_wink(&mut self, side: i32, weight: f32, seconds: f32) -> bool {
        let Some(side) = choose(&SIDES, side) else { return false };
        self.instance.set_wink(side, weight, seconds)
    }

    #[func]
    fn drive_shape(&mut self, shape: i32, weight: f32) -> bool {
        self.instance.drive_shape(index(shape), weight)
    }
}
