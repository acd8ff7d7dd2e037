//! Copying a prop's materials whole into a file that is being written, with their textures and extensions.

use std::collections::HashMap;

use rigsmith_core::internal::gltf::{Document, list, number};
use serde_json::Value;

use super::image::{Fate, drop_lost_sources, fate_of_image, renumber_textures};
use super::usage::visit_additions;
use super::write::Writer;

/// In a mesh's own units, so it must follow when the mesh's scale is folded into its vertices.
const THICKNESS: &str = "/extensions/KHR_materials_volume/thicknessFactor";

/// What has been copied, from its index in the prop's file to its index in the written one.
pub struct Materials<'a> {
    source: &'a Document,
    /// With the bits of the scale, for one that has a thickness.
    materials: HashMap<(usize, Option<u32>), usize>,
    textures: HashMap<usize, Option<usize>>,
    samplers: HashMap<usize, usize>,
    images: HashMap<usize, usize>,
}

impl<'a> Materials<'a> {
    pub fn new(source: &'a Document) -> Self {
        let (materials, textures, samplers, images) = Default::default();
        Self { source, materials, textures, samplers, images }
    }

    /// For a mesh whose vertices have been multiplied by `scale`.
    pub fn copy(&mut self, writer: &mut Writer, index: usize, scale: f32) -> usize {
        let mut material = self.source.json["materials"][index].clone();
        let thickness = material.pointer(THICKNESS).and_then(Value::as_f64);
        let key = (index, thickness.map(|_| scale.to_bits()));
        if let Some(&copied) = self.materials.get(&key) {
            return copied;
        }
        let scaled = thickness.and_then(|thickness| serde_json::Number::from_f64(thickness * f64::from(scale)));
        if let (Some(slot), Some(scaled)) = (material.pointer_mut(THICKNESS), scaled) {
            *slot = scaled.into();
        }
        renumber_textures(&mut material, &mut |texture| self.texture(writer, texture));
        let copied = self.add(writer, "materials", material);
        self.materials.insert(key, copied);
        copied
    }

    /// `None` for one that has no image to show.
    fn texture(&mut self, writer: &mut Writer, index: usize) -> Option<usize> {
        if let Some(&copied) = self.textures.get(&index) {
            return copied;
        }
        let copied = self.new_texture(writer, index);
        self.textures.insert(index, copied);
        copied
    }

    fn new_texture(&mut self, writer: &mut Writer, index: usize) -> Option<usize> {
        let source = self.source;
        let mut texture = source.json["textures"][index].clone();
        if !drop_lost_sources(&mut texture, |image| !matches!(fate_of_image(source, image), Fate::Embedded(_))) {
            return None;
        }
        let object = texture.as_object_mut()?;
        let image = object.shift_remove("source").and_then(|image| self.image(writer, number(&image)?));
        object.extend(image.map(|image| ("source".to_owned(), image.into())));
        let sampler = object.shift_remove("sampler").and_then(|sampler| self.sampler(writer, number(&sampler)?));
        object.extend(sampler.map(|sampler| ("sampler".to_owned(), sampler.into())));
        for (name, extension) in object.get_mut("extensions").and_then(Value::as_object_mut).into_iter().flatten() {
            let Some(other) = number(&extension["source"]).and_then(|other| self.image(writer, other)) else {
                continue;
            };
            extension["source"] = other.into();
            if image.is_none() {
                writer.declare("extensionsRequired", name);
            }
        }
        Some(self.add(writer, "textures", texture))
    }

    fn sampler(&mut self, writer: &mut Writer, index: usize) -> Option<usize> {
        if !self.samplers.contains_key(&index) {
            let copied = self.add(writer, "samplers", self.source.json["samplers"].get(index)?.clone());
            self.samplers.insert(index, copied);
        }
        Some(self.samplers[&index])
    }

    fn image(&mut self, writer: &mut Writer, index: usize) -> Option<usize> {
        if !self.images.contains_key(&index) {
            let Fate::Embedded(bytes) = fate_of_image(self.source, index) else { return None };
            let mut image = self.source.json["images"][index].clone();
            writer.embed(&mut image, bytes);
            let copied = self.add(writer, "images", image);
            self.images.insert(index, copied);
        }
        Some(self.images[&index])
    }

    /// Adds an entry to one of the file's lists, and declares its extensions as the prop's file does.
    fn add(&self, writer: &mut Writer, key: &str, entry: Value) -> usize {
        let required = list(&self.source.json["extensionsRequired"]);
        visit_additions(&entry, &mut |name, _| {
            let Some(name) = name else { return };
            writer.declare("extensionsUsed", name);
            if required.iter().any(|required| required == name) {
                writer.declare("extensionsRequired", name);
            }
        });
        writer.push(key, entry)
    }
}
