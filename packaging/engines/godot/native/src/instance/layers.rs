//! Toggles, presets and triggers, and what they show.

use godot::prelude::*;

use super::NativeInstance;
use crate::choices::{FACTORS, choose};
use crate::values::{index, or_null, outcome, texts};

#[godot_api(secondary)]
impl NativeInstance {
    #[func]
    fn layer_parameter_names(&self) -> PackedStringArray {
        texts(self.instance.layer_parameter_names())
    }

    #[func]
    fn set_layer_parameter(&mut self, name: GString, value: f32) -> bool {
        self.instance.set_layer_parameter(&name.to_string(), value)
    }

    #[func]
    fn layer_parameter(&self, name: GString) -> Variant {
        or_null(self.instance.layer_parameter(&name.to_string()))
    }

    #[func]
    fn apply_preset(&mut self, name: GString) -> bool {
        self.instance.apply_preset(&name.to_string())
    }

    #[func]
    fn layer_states(&self) -> Array<VarDictionary> {
        self.instance.layer_states().map(|(layer, state)| vdict! { "layer" => layer, "state" => state }).collect()
    }

    #[func]
    fn is_visible(&self, bone: i32) -> bool {
        self.instance.is_visible(index(bone))
    }

    #[func]
    fn material(&self, material_index: i32) -> Variant {
        let Some(material) = self.instance.material(index(material_index)) else { return Variant::nil() };
        let [r, g, b, a] = material.color();
        let described = vdict! {
            "color" => Color { r, g, b, a },
            "emissive" => Vector3::from_array(material.emissive()),
            "metallic" => material.metallic(),
            "roughness" => material.roughness(),
        };
        described.to_variant()
    }

    #[func]
    fn material_factor(&self, material_index: i32, factor: i32) -> Variant {
        let Some(factor) = choose(&FACTORS, factor) else { return Variant::nil() };
        or_null(self.instance.material_factor(index(material_index), factor).map(Vector4::from_array))
    }

    #[func]
    fn add_layers(&mut self, json: GString) -> VarDictionary {
        outcome(self.instance.add_layers(&json.to_string()))
    }

    #[func]
    fn remove_layers(&mut self, name: GString) -> bool {
        self.instance.remove_layers(&name.to_string())
    }
}
