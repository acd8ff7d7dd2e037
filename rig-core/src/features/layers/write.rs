//! Plays the layers' states onto the slots, first layer to last.

use glam::Vec3;

use super::BoundLayers;
use super::property::{MaterialState, Property, material_start};
use super::state::{Leftover, Playing};
use crate::model::{JointId, Skeleton};

impl Playing {
    /// `weights` has what the clip and the face give each shape, and gets what the layers make of it.
    pub fn write(&mut self, bound: &BoundLayers, weights: &mut [f32]) {
        for (slot, state) in bound.slots.iter().zip(&mut self.slots) {
            if let Property::Shape(shape) = slot.property {
                state.under = weights[shape];
            }
        }
        if bound.watch_passes > 0 {
            self.follow_shapes(bound);
        }
        self.play(bound, true);
        for (slot, state) in bound.slots.iter().zip(&self.slots) {
            if let Property::Shape(shape) = slot.property {
                weights[shape] = state.value.x;
            }
        }
    }

    /// Tries the frame out first, so that what follows a shape sees its final weight and does not lag a frame.
    fn follow_shapes(&mut self, bound: &BoundLayers) {
        for _ in 0..bound.watch_passes {
            self.play(bound, false);
            bound.watch_shapes(&mut self.parameters, |slot| self.slots[slot].value.x);
            if self.dt.is_infinite() {
                bound.test_conditions(&mut self.parameters);
                self.take_exits(bound, |_| true);
            }
        }
        self.take_exits(bound, |layer| layer.watches);
    }

    fn play(&mut self, bound: &BoundLayers, is_final: bool) {
        for (slot, state) in bound.slots.iter().zip(&mut self.slots) {
            let is_moved = matches!(slot.property, Property::Shape(_)) && state.under != slot.start.x;
            if is_moved {
                state.left = None;
            }
            state.value =
                state.left.map_or(if is_moved { Vec3::splat(state.under) } else { slot.start }, |left| left.value);
        }
        for (index, (layer, place)) in bound.layers.iter().zip(&self.places).enumerate() {
            let weight = layer.weight_at(&self.parameters);
            let is_solid = layer.is_solid();
            for curve in &layer.states[place.state].curves {
                let slot = &mut self.slots[curve.slot];
                let value = curve.values.at(&self.parameters);
                slot.value =
                    if layer.is_additive { slot.value + value * weight } else { slot.value.lerp(value, weight) };
                if is_solid && is_final {
                    slot.left = curve.lingers.then_some(Leftover { value, layer: index as u32 });
                }
            }
        }
    }

    fn value(&self, bound: &BoundLayers, property: Property) -> Option<Vec3> {
        bound.slot_by_property.get(&property).map(|&slot| self.slots[slot].value)
    }

    /// Whether a joint and all that carry it are shown.
    pub fn is_visible(&self, bound: &BoundLayers, skeleton: &Skeleton, joint: JointId) -> bool {
        let is_shown = |joint| self.value(bound, Property::Visible(joint)).is_none_or(|value| value.x >= 0.5);
        bound.slots.is_empty() || is_shown(joint) && skeleton.ancestors(joint).all(is_shown)
    }

    pub fn material(&self, bound: &BoundLayers, index: usize) -> Option<MaterialState> {
        let material = bound.materials.get(index)?;
        Some(MaterialState::new(|property| {
            self.value(bound, Property::Material(index, property)).unwrap_or_else(|| material_start(material, property))
        }))
    }
}
