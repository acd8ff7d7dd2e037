//! Actions, aim, gestures and pose overrides.

use godot::prelude::*;

use super::NativeInstance;
use crate::choices::{EASINGS, EXTENTS, FOLLOWERS, SIDES, choose, code_of, target_of};
use crate::values::{failure, index, or_null, outcome, to_godot};

/// The degrees of freedom of a bone.
const FREEDOMS: usize = 6;

#[godot_api(secondary)]
impl NativeInstance {
    #[func]
    fn play(&mut self, action_name: GString) -> bool {
        self.instance.play(&action_name.to_string())
    }

    #[func]
    fn cross_fade(&mut self, action_name: GString, seconds: f32) -> bool {
        self.instance.cross_fade(&action_name.to_string(), seconds)
    }

    #[func]
    fn inertialize(&mut self, action_name: GString, seconds: f32) -> bool {
        self.instance.inertialize(&action_name.to_string(), seconds)
    }

    #[func]
    fn seek(&mut self, progress: f32) -> bool {
        self.instance.seek(progress)
    }

    #[func]
    fn action(&self) -> GString {
        self.instance.action().unwrap_or_default().into()
    }

    #[func]
    fn action_progress(&self) -> f32 {
        self.instance.action_progress()
    }

    #[func]
    fn set_blend_parameter(&mut self, name: GString, value: f32) -> bool {
        self.instance.set_blend_parameter(&name.to_string(), value)
    }

    #[func]
    fn set_root_motion_applied(&mut self, is_applied: bool) {
        self.instance.set_root_motion_applied(is_applied);
    }

    #[func]
    fn root_motion(&self) -> Transform3D {
        to_godot(self.instance.root_motion())
    }

    #[func]
    fn aim(&mut self, target: Variant) -> VarDictionary {
        let Some(target) = target_of(&target) else {
            return failure("the target is not one. Make it with RigsmithTarget.");
        };
        outcome(self.instance.aim(target))
    }

    #[func]
    fn pace(&self, follower: i32) -> Variant {
        let Some(follower) = choose(&FOLLOWERS, follower) else { return Variant::nil() };
        let (seconds, easing) = self.instance.pace(follower);
        vdict! { "seconds" => seconds, "easing" => &or_null(code_of(&EASINGS, easing)) }.to_variant()
    }

    #[func]
    fn set_pace(&mut self, follower: i32, seconds: f32, easing: i32) -> bool {
        let Some(follower) = choose(&FOLLOWERS, follower) else { return false };
        let Some(easing) = choose(&EASINGS, easing) else { return false };
        self.instance.set_pace(follower, seconds, easing);
        true
    }

    #[func]
    fn set_gaze_extent(&mut self, extent: i32, steps_round: bool) -> bool {
        let Some(extent) = choose(&EXTENTS, extent) else { return false };
        self.instance.set_gaze_extent(extent, steps_round);
        true
    }

    #[func]
    fn set_pointing_arm(&mut self, side: i32) -> bool {
        let Some(side) = choose(&SIDES, side) else { return false };
        self.instance.set_pointing_arm(side);
        true
    }

    #[func]
    fn gesture(&mut self, name: GString, repeats: u32) -> bool {
        self.instance.gesture(&name.to_string(), repeats)
    }

    #[func]
    fn finish_gesture(&mut self, name: GString) -> bool {
        self.instance.finish_gesture(&name.to_string())
    }

    #[func]
    fn gesture_stage(&self, name: GString) -> i64 {
        self.instance.gesture_stage(&name.to_string()).map_or(0, i64::from)
    }

    #[func]
    fn set_channel_weight(&mut self, name: GString, channel: i32, weight: f32, seconds: f32) -> bool {
        self.instance.set_channel_weight(&name.to_string(), index(channel), weight, seconds)
    }

    #[func]
    fn nod(&mut self, count: u32, degrees: f32, per_second: f32) -> bool {
        self.instance.nod(count, degrees, per_second)
    }

    #[func]
    fn shake(&mut self, count: u32, degrees: f32, per_second: f32) -> bool {
        self.instance.shake(count, degrees, per_second)
    }

    #[func]
    fn capture_pose(&self) -> PackedFloat32Array {
        let mut values = vec![0.0; FREEDOMS * self.solver.bone_count()];
        self.instance.capture_pose(&mut values);
        values.into()
    }

    #[func]
    fn set_pose_override(&mut self, values: PackedFloat32Array, weights: PackedFloat32Array) -> bool {
        self.instance.set_pose_override(values.as_slice(), weights.as_slice())
    }

    #[func]
    fn set_override_weight(&mut self, name: GString, weight: f32, seconds: f32) -> bool {
        self.instance.set_override_weight(&name.to_string(), weight, seconds)
    }
}
