//! Adding a prop's meshes to a file that is being written.

use std::collections::HashMap;

use glam::{Affine3A, Vec3};
use serde_json::{Value, json};

use super::write::{Writer, push_to, set_transform};
use crate::model::{Alpha, Character, Material, Part, Texture, Trs};

const UNSIGNED_INT: u32 = 5125;

impl Writer {
    /// Adds the prop as it rests, as one node under `parent`, and returns that node.
    pub fn add_prop(&mut self, parent: usize, name: &str, transform: &Trs, prop: &Character) -> usize {
        let mut images = HashMap::new();
        let materials: Vec<usize> = prop.materials.iter().map(|m| self.material(prop, m, &mut images)).collect();
        let surface = prop.rest_surface();
        let (mut first, mut primitives) = (0, Vec::new());
        for (mesh, part) in prop.parts() {
            let points = &surface.points[first..first + part.positions.len()];
            first += points.len();
            if part.triangles.is_empty() {
                continue;
            }
            let positions: Vec<f32> = points.iter().flat_map(|point| point.to_array()).collect();
            let matrix = prop.palette(mesh, part, prop.skeleton.rest_model())[0];
            let mut primitive = self.primitive(part, &positions, &matrix);
            if let Some(material) = part.material {
                primitive["material"] = materials[material].into();
            }
            primitives.push(primitive);
        }
        let node = self.add_node(parent, name, transform);
        if !primitives.is_empty() {
            self.json["nodes"][node]["mesh"] =
                self.push("meshes", json!({ "name": name, "primitives": primitives })).into();
        }
        node
    }

    /// Adds an empty node under `parent`, and returns it.
    pub fn add_node(&mut self, parent: usize, name: &str, transform: &Trs) -> usize {
        let mut node = json!({ "name": name });
        set_transform(&mut node, transform);
        let node = self.push("nodes", node);
        push_to(&mut self.json["nodes"][parent]["children"], node.into());
        node
    }

    fn primitive(&mut self, part: &Part, positions: &[f32], matrix: &Affine3A) -> Value {
        let normal_matrix = matrix.matrix3.inverse().transpose();
        let normals = part.normals.iter().flat_map(|&normal| (normal_matrix * normal).normalize_or(Vec3::Y).to_array());
        let attributes: [(_, Vec<f32>, _); 4] = [
            ("POSITION", positions.to_vec(), 3),
            ("NORMAL", normals.collect(), 3),
            ("TEXCOORD_0", part.uvs.iter().flat_map(|uv| uv.to_array()).collect(), 2),
            ("COLOR_0", part.colors.iter().flat_map(|color| color.to_array()).collect(), 4),
        ];
        let mut primitive = json!({});
        for (name, numbers, width) in attributes.into_iter().filter(|(_, numbers, _)| !numbers.is_empty()) {
            primitive["attributes"][name] = self.floats(&numbers, width).into();
        }
        let mirrored = matrix.matrix3.determinant() < 0.0;
        let corners = part.triangles.iter().flat_map(|&[a, b, c]| if mirrored { [a, c, b] } else { [a, b, c] });
        let view = self.view(&corners.flat_map(u32::to_le_bytes).collect::<Vec<_>>());
        let count = 3 * part.triangles.len();
        let indices = json!({ "bufferView": view, "componentType": UNSIGNED_INT, "count": count, "type": "SCALAR" });
        primitive["indices"] = self.push("accessors", indices).into();
        primitive
    }

    fn material(&mut self, prop: &Character, material: &Material, images: &mut HashMap<usize, usize>) -> usize {
        let mut json = json!({
            "name": material.name,
            "pbrMetallicRoughness": {
                "baseColorFactor": material.color.to_array(),
                "metallicFactor": material.metallic,
                "roughnessFactor": material.roughness,
            },
            "emissiveFactor": material.emissive.to_array(),
            "doubleSided": material.double_sided,
        });
        match material.alpha {
            Alpha::Opaque => {}
            Alpha::Blend => json["alphaMode"] = "BLEND".into(),
            Alpha::Cutout(cutoff) => (json["alphaMode"], json["alphaCutoff"]) = ("MASK".into(), cutoff.into()),
        }
        for (key, in_base, texture) in [
            ("baseColorTexture", true, &material.color_texture),
            ("metallicRoughnessTexture", true, &material.metallic_roughness_texture),
            ("normalTexture", false, &material.normal_texture),
            ("emissiveTexture", false, &material.emissive_texture),
        ] {
            if let Some(texture) = texture {
                let holder = if in_base { &mut json["pbrMetallicRoughness"] } else { &mut json };
                holder[key] = self.texture(prop, texture, images);
            }
        }
        self.push("materials", json)
    }

    fn texture(&mut self, prop: &Character, texture: &Texture, images: &mut HashMap<usize, usize>) -> Value {
        let image = *images.entry(texture.image).or_insert_with(|| {
            let image = self.image(prop.images[texture.image].as_deref().unwrap_or_default());
            self.push("images", image)
        });
        let mut sampler = json!({ "wrapS": texture.wrap[0], "wrapT": texture.wrap[1] });
        if texture.nearest {
            sampler["magFilter"] = super::material::NEAREST.into();
        }
        let mut entry = json!({ "sampler": self.push("samplers", sampler) });
        let extension = match self.json["images"][image]["mimeType"].as_str() {
            Some("image/webp") => Some("EXT_texture_webp"),
            Some("image/ktx2") => Some("KHR_texture_basisu"),
            _ => None,
        };
        match extension {
            Some(name) => {
                entry["extensions"][name]["source"] = image.into();
                self.declare("extensionsUsed", name);
                self.declare("extensionsRequired", name);
            }
            None => entry["source"] = image.into(),
        }
        let mut info = json!({ "index": self.push("textures", entry) });
        if texture.uv_transform != glam::Affine2::IDENTITY {
            let (scale, angle, offset) = texture.uv_transform.to_scale_angle_translation();
            info["extensions"]["KHR_texture_transform"] =
                json!({ "scale": scale.to_array(), "rotation": -angle, "offset": offset.to_array() });
            self.declare("extensionsUsed", "KHR_texture_transform");
        }
        info
    }

    fn declare(&mut self, key: &str, extension: &str) {
        if !super::list(&self.json[key]).iter().any(|name| name == extension) {
            self.push(key, extension.into());
        }
    }
}
