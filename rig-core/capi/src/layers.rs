//! Layers: their parameters, and the visibility and materials that they set.

use crate::prelude::*;

/// A layer, and the state that it is in.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LayerState {
    pub layer: Text,
    pub state: Text,
}

/// A material's glTF factors, as layers and expressions have set them. Colours are linear.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Material {
    /// Red, green, blue and opacity.
    pub color: [f32; 4],
    pub emissive: [f32; 3],
    pub metallic: f32,
    pub roughness: f32,
}

/// A value of a material that an expression can change. Colours are linear.
pub type MaterialFactor = u32;
/// Red, green, blue and opacity.
pub const FACTOR_COLOR: MaterialFactor = 0;
pub const FACTOR_EMISSIVE: MaterialFactor = 1;
/// This and the next three are MToon's colours.
pub const FACTOR_SHADE: MaterialFactor = 2;
pub const FACTOR_MATCAP: MaterialFactor = 3;
pub const FACTOR_RIM: MaterialFactor = 4;
pub const FACTOR_OUTLINE: MaterialFactor = 5;
/// This and the next place its textures, as KHR_texture_transform does.
pub const FACTOR_UV_SCALE: MaterialFactor = 6;
pub const FACTOR_UV_OFFSET: MaterialFactor = 7;

fn factor_of(factor: MaterialFactor) -> Outcome<rigsmith_core::MaterialFactor> {
    use rigsmith_core::MaterialFactor::*;
    let options = [
        (FACTOR_COLOR, Color),
        (FACTOR_EMISSIVE, Emissive),
        (FACTOR_SHADE, Shade),
        (FACTOR_MATCAP, Matcap),
        (FACTOR_RIM, Rim),
        (FACTOR_OUTLINE, Outline),
        (FACTOR_UV_SCALE, UvScale),
        (FACTOR_UV_OFFSET, UvOffset),
    ];
    choose("FACTOR", factor, &options)
}

/// Lists the layers' parameters and entries.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_layer_parameter_names(
    instance: Ref<Instance>,
    names: Out<Text>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| names.list(capacity, count, instance.read()?.layer_parameter_names().map(Text::from)))
}

/// Sets a parameter or an entry. A toggle is on from 0.5, a radial goes from 0 to 1, and a group takes the number of a
/// member, from 1, or 0 for none.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_layer_parameter(
    instance: Mut<Instance>,
    name: In<c_char>,
    value: f32,
) -> Status {
    guard(|| {
        let name = name.text()?;
        let is_taken = instance.write()?.set_layer_parameter(name, value);
        is_taken.or_refuse(format_args!("{name:?} is no layer parameter that can be set to {value}"))
    })
}

/// The value of a parameter or an entry. A trigger has how far it fired in the last frame.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_layer_parameter(
    instance: Ref<Instance>,
    name: In<c_char>,
    value: Out<f32>,
) -> Status {
    guard(|| value.set(instance.read()?.layer_parameter(name.text()?).or_lacks("layer parameter", name.text()?)?))
}

/// Sets every entry that a preset names.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_apply_preset(instance: Mut<Instance>, name: In<c_char>) -> Status {
    guard(|| instance.write()?.apply_preset(name.text()?).or_lacks("preset", name.text()?))
}

/// Lists the layers, first to last.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_layer_states(
    instance: Ref<Instance>,
    states: Out<LayerState>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| {
        let plain = |(layer, state): (&str, &str)| LayerState { layer: layer.into(), state: state.into() };
        states.list(capacity, count, instance.read()?.layer_states().map(plain))
    })
}

/// Whether to draw the mesh on a bone: false when a layer hides it or a bone above it, and past the last bone.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_is_visible(instance: Ref<Instance>, bone: u32, is_visible: Out<bool>) -> Status {
    guard(|| is_visible.set(instance.read()?.is_visible(bone as usize)))
}

/// A material's values, by its place in rigsmith_solver_material_names.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_material(instance: Ref<Instance>, index: u32, material: Out<Material>) -> Status {
    guard(|| {
        let factors = instance.read()?.material(index as usize).or_lacks("material", index)?;
        material.set(Material {
            color: factors.color(),
            emissive: factors.emissive(),
            metallic: factors.metallic(),
            roughness: factors.roughness(),
        })
    })
}

/// One of a material's values. `numbers` gets four, with 0 for those that the factor does not use.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_material_factor(
    instance: Ref<Instance>,
    index: u32,
    factor: MaterialFactor,
    numbers: Out<[f32; 4]>,
) -> Status {
    guard(|| {
        numbers.set(instance.read()?.material_factor(index as usize, factor_of(factor)?).or_lacks("material", index)?)
    })
}

/// Adds a named set of layers to this character. `json` is an item of the rig file's `layers.merged`. It allocates.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_add_layers(instance: Mut<Instance>, json: In<c_char>) -> Status {
    guard(|| Ok(instance.write()?.add_layers(json.text()?)?))
}

/// Takes such a set away, with whatever it had set.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_remove_layers(instance: Mut<Instance>, name: In<c_char>) -> Status {
    guard(|| instance.write()?.remove_layers(name.text()?).or_lacks("added layers named", name.text()?))
}
