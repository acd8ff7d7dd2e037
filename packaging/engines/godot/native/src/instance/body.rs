//! The hold, contact, reach, foot placement and springs.

use godot::prelude::*;
use rigsmith_core::{Hit, Probe};

use super::NativeInstance;
use crate::choices::{EFFECTORS, SIDES, choose, limb_of};
use crate::values::{index, number, or_null};

#[godot_api(secondary)]
impl NativeInstance {
    #[func]
    fn set_hand_weight(&mut self, side: i32, weight: f32, seconds: f32) -> bool {
        let Some(side) = choose(&SIDES, side) else { return false };
        self.instance.set_hand_weight(side, weight, seconds);
        true
    }

    #[func]
    fn set_effector_weight(&mut self, bone: i32, weight: f32, seconds: f32) -> bool {
        self.instance.set_effector_weight(index(bone), weight, seconds)
    }

    #[func]
    fn add_effector(&mut self, bone: i32, weight: f32) -> bool {
        self.instance.add_effector(index(bone), weight)
    }

    #[func]
    fn hold_status(&self) -> Variant {
        let status = self.instance.hold_status();
        vdict! { "active" => number(status.active()), "pinned" => number(status.pinned()) }.to_variant()
    }

    #[func]
    fn hold_drift(&self, bone: i32) -> Variant {
        or_null(self.instance.hold_drift(index(bone)))
    }

    #[func]
    fn contact(&self, limb: i32) -> Variant {
        let Some(report) = limb_of(limb).and_then(|limb| self.instance.contact(limb)) else { return Variant::nil() };
        let described = vdict! {
            "height" => &or_null(report.height()),
            "is_down" => report.is_down(),
            "joint_through" => report.joint_through(),
        };
        described.to_variant()
    }

    #[func]
    fn set_reach_weights(&mut self, effector: i32, translation: f32, rotation: f32, pull: f32) -> bool {
        let Some(effector) = choose(&EFFECTORS, effector) else { return false };
        self.instance.set_reach_weights(effector, translation, rotation, pull);
        true
    }

    #[func]
    fn probes(&self) -> Array<VarDictionary> {
        let describe = |probe: &Probe| {
            vdict! {
                "id" => probe.id(),
                "origin" => Vector3::from_array(probe.origin()),
                "direction" => Vector3::from_array(probe.direction()),
                "length" => probe.length(),
            }
        };
        self.instance.probes().iter().map(describe).collect()
    }

    #[func]
    fn set_hit(&mut self, id: u32, point: Vector3, normal: Vector3, object: i32) -> bool {
        let hit = Hit::new(point.to_array(), normal.to_array());
        let hit = usize::try_from(object).map_or(hit, |object| hit.on_object(object));
        self.instance.set_hit(&self.inputs, id, Some(hit))
    }

    #[func]
    fn set_miss(&mut self, id: u32) -> bool {
        self.instance.set_hit(&self.inputs, id, None)
    }

    #[func]
    fn set_grounded(&mut self, is_grounded: bool) {
        self.instance.set_grounded(is_grounded);
    }

    #[func]
    fn speed_factor(&self) -> f32 {
        self.instance.speed_factor()
    }

    #[func]
    fn set_speed_factor_applied(&mut self, is_applied: bool) {
        self.instance.set_speed_factor_applied(is_applied);
    }

    #[func]
    fn clip_velocity(&self) -> Vector3 {
        Vector3::from_array(self.instance.clip_velocity())
    }

    #[func]
    fn set_spring_weight(&mut self, weight: f32, seconds: f32) {
        self.instance.set_spring_weight(weight, seconds);
    }

    #[func]
    fn reset_springs(&mut self) {
        self.instance.reset_springs();
    }
}
