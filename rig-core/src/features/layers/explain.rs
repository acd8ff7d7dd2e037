//! Who decides a property now.

use glam::Vec3;

use super::BoundLayers;
use super::property::Property;
use super::state::Playing;

/// Something that has a say in a property's value. Layers are given by their place in the order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Voice {
    /// Nothing moves it.
    Model,
    /// The clip and the face resolver.
    Face,
    /// A layer wrote it once, and nothing has since.
    LeftBy(usize),
    Layer(usize),
}

impl Playing {
    /// Every say in the last frame with the value that it asked for, first to last. The last decides. Empty for a
    /// property that no layer knows.
    pub fn voices(&self, bound: &BoundLayers, property: Property) -> Vec<(Voice, Vec3)> {
        let Some(&slot) = bound.slot_by_property.get(&property) else { return Vec::new() };
        let start = bound.slots[slot].start;
        let state = &self.slots[slot];
        let is_moved = state.under != start.x;
        let mut voices = vec![if is_moved { (Voice::Face, Vec3::splat(state.under)) } else { (Voice::Model, start) }];
        for (index, (layer, place)) in bound.layers.iter().zip(&self.places).enumerate() {
            if layer.weight_at(&self.parameters) > 0.0
                && let Some(curve) = layer.states[place.state].curve(slot)
            {
                voices.push((Voice::Layer(index), curve.values.at(&self.parameters)));
            }
        }
        if let Some((value, layer)) = state.left.map(|left| (left.value, left.layer as usize))
            && value != start
            && voices.iter().all(|voice| voice.0 != Voice::Layer(layer))
        {
            voices.insert(1, (Voice::LeftBy(layer), value));
        }
        voices
    }
}
