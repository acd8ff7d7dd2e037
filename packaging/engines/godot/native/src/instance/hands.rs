//! Grips, the handling of props, and ghosts.

use godot::prelude::*;
use rigsmith_core::{Collider, Ghost};

use super::NativeInstance;
use crate::choices::{FINGERS, PROP_LOCATIONS, SIDES, choose, code_of};
use crate::values::{field, from_godot, optional, or_null, to_godot};

#[godot_api(secondary)]
impl NativeInstance {
    #[func]
    fn set_grip_weight(&mut self, grip: GString, weight: f32, seconds: f32) -> bool {
        self.instance.set_grip_weight(&grip.to_string(), weight, seconds)
    }

    #[func]
    fn set_second_hand_weight(&mut self, grip: GString, weight: f32, seconds: f32) -> bool {
        self.instance.set_second_hand_weight(&grip.to_string(), weight, seconds)
    }

    #[func]
    fn set_carry_weight(&mut self, grip: GString, weight: f32, seconds: f32) -> bool {
        self.instance.set_carry_weight(&grip.to_string(), weight, seconds)
    }

    #[func]
    fn place_prop(&mut self, grip: GString, prop: Variant) -> bool {
        let Some(prop) = optional(&prop, from_godot) else { return false };
        self.instance.place_prop(&grip.to_string(), prop)
    }

    #[func]
    fn prop_transform(&self, grip: GString) -> Variant {
        or_null(self.instance.prop_transform(&grip.to_string()).map(to_godot))
    }

    #[func]
    fn muzzle_transform(&self, grip: GString) -> Variant {
        or_null(self.instance.muzzle_transform(&grip.to_string()).map(to_godot))
    }

    #[func]
    fn socket_transform(&self, socket: GString) -> Variant {
        or_null(self.instance.socket_transform(&socket.to_string()).map(to_godot))
    }

    #[func]
    fn nearest_grip(&self, posable: GString, side: i32, prop: Transform3D) -> Variant {
        let Some(side) = choose(&SIDES, side) else { return Variant::nil() };
        or_null(
            self.instance
                .nearest_grip(&posable.to_string(), side, from_godot(prop))
                .map(|(grip, snapped)| vdict! { "grip" => grip, "snapped" => to_godot(snapped) }),
        )
    }

    #[func]
    fn pick_up(&mut self, grip: GString, from: Variant, seconds: f32) -> bool {
        let Some(from) = optional(&from, from_godot) else { return false };
        self.instance.pick_up(&grip.to_string(), from, seconds)
    }

    #[func]
    fn put_down(&mut self, grip: GString, at: Variant, seconds: f32) -> bool {
        let Some(at) = optional(&at, from_godot) else { return false };
        self.instance.put_down(&grip.to_string(), at, seconds)
    }

    #[func]
    fn holster(&mut self, grip: GString, socket: GString, seconds: f32) -> bool {
        self.instance.holster(&grip.to_string(), &socket.to_string(), seconds)
    }

    #[func]
    fn hand_over(&mut self, grip: GString, to: GString, seconds: f32) -> bool {
        self.instance.hand_over(&grip.to_string(), &to.to_string(), seconds)
    }

    #[func]
    fn prop_location(&self, grip: GString) -> Variant {
        or_null(self.instance.prop_location(&grip.to_string()).and_then(|location| code_of(&PROP_LOCATIONS, location)))
    }

    #[func]
    fn is_handling(&self, grip: GString) -> bool {
        self.instance.is_handling(&grip.to_string())
    }

    #[func]
    fn set_finger_curl(&mut self, side: i32, finger: i32, curl: f32, seconds: f32) -> bool {
        let Some(side) = choose(&SIDES, side) else { return false };
        let Some(finger) = choose(&FINGERS, finger) else { return false };
        self.instance.set_finger_curl(side, finger, curl, seconds)
    }

    #[func]
    fn close_ghost(
        &mut self,
        side: i32,
        posable: GString,
        prop: Transform3D,
        distance: Callable,
        others: AnyArray,
    ) -> bool {
        let Some(side) = choose(&SIDES, side) else { return false };
        let collider =
            |other: Variant| Some((field::<String>(&other, "layer")?, distance_of(field(&other, "distance")?)));
        let Some(others) = others.iter_shared().map(collider).collect::<Option<Vec<_>>>() else { return false };
        let others: Vec<Collider> = others.iter().map(|(layer, distance)| Collider::new(layer, distance)).collect();
        let Some(mut ghost) = self.ghosts.remove(&side).or_else(|| Ghost::new(&self.solver, side)) else {
            return false;
        };
        let posable = posable.to_string();
        ghost.set_posable_quietly(Some(posable.as_str()).filter(|name| !name.is_empty()));
        let is_closed = ghost.close(&self.instance, from_godot(prop), &distance_of(distance), &others);
        self.ghosts.insert(side, ghost);
        is_closed
    }

    #[func]
    fn ghost_wrist(&self, side: i32) -> Variant {
        let Some(side) = choose(&SIDES, side) else { return Variant::nil() };
        or_null(self.ghosts.get(&side).map(|ghost| to_godot(ghost.wrist())))
    }

    #[func]
    fn apply_ghost(&mut self, side: i32, blend: f32) -> bool {
        let Some(ghost) = choose(&SIDES, side).and_then(|side| self.ghosts.get(&side)) else { return false };
        ghost.apply(&mut self.instance, blend);
        true
    }
}

/// What is not a number counts as far away.
fn distance_of(callable: Callable) -> impl Fn([f32; 3]) -> f32 {
    move |point| callable.call(&[Vector3::from_array(point).to_variant()]).try_to_relaxed().unwrap_or(f32::MAX)
}
