//! What the world tells a character, in world space.

use godot::prelude::*;

use super::NativeInstance;
use crate::choices::{EFFECTORS, choose, limb_of, target_of};
use crate::values::{from_godot, index, optional};

#[godot_api(secondary)]
impl NativeInstance {
    #[func]
    fn set_root(&mut self, root: Transform3D) -> bool {
        self.inputs.set_root(from_godot(root))
    }

    #[func]
    fn set_shape_weights(&mut self, weights: PackedFloat32Array) -> bool {
        self.inputs.set_shape_weights(Some(weights.as_slice()))
    }

    #[func]
    fn set_gaze(&mut self, target: Variant, weight: f32) -> bool {
        let Some(target) = target_of(&target) else { return false };
        self.inputs.set_gaze(target, weight)
    }

    #[func]
    fn set_pointing(&mut self, target: Variant, weight: f32) -> bool {
        let Some(target) = target_of(&target) else { return false };
        self.inputs.set_pointing(target, weight)
    }

    #[func]
    fn set_object(&mut self, object: i32, place: Variant) -> bool {
        let Some(place) = optional(&place, from_godot) else { return false };
        self.inputs.set_object(index(object), place)
    }

    #[func]
    fn set_wind(&mut self, velocity: Vector3) -> bool {
        self.inputs.set_wind(velocity.to_array())
    }

    #[func]
    fn set_floor(&mut self, limb: i32, point: Vector3, normal: Vector3, weight: f32) -> bool {
        let Some(limb) = limb_of(limb) else { return false };
        self.inputs.set_floor(limb, point.to_array(), normal.to_array(), weight)
    }

    #[func]
    fn clear_floor(&mut self, limb: i32) -> bool {
        let Some(limb) = limb_of(limb) else { return false };
        self.inputs.clear_floor(limb);
        true
    }

    #[func]
    fn set_floor_object(&mut self, limb: i32, object: i32) -> bool {
        let Some(limb) = limb_of(limb) else { return false };
        self.inputs.set_floor_object(limb, usize::try_from(object).ok())
    }

    #[func]
    fn set_reach_target(&mut self, effector: i32, target: Variant) -> bool {
        let Some(effector) = choose(&EFFECTORS, effector) else { return false };
        let Some(target) = optional(&target, from_godot) else { return false };
        self.inputs.set_reach_target(effector, target)
    }

    #[func]
    fn set_touch_point(&mut self, point_index: i32, point: Variant) -> bool {
        let Some(point) = optional(&point, |point: Vector3| point.to_array()) else { return false };
        self.inputs.set_touch_point(index(point_index), point)
    }
}
