//! From polygons, whose corners each have their own normal and UV, to triangles over shared vertices.

use std::collections::HashMap;

use glam::{Vec2, Vec3};
use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::limits::{Budget, are_sane};
use serde_json::{Value, json};
use ufbx::{Mesh, MeshPart};

use super::convert::{rgb, vec3};
use super::materials::Material;
use crate::import::builder::{Builder, Element};

struct Vertex {
    /// Its number in the FBX mesh, which skins and shapes go by.
    source: usize,
    position: Vec3,
    normal: Vec3,
    uv: Vec2,
    /// Linear.
    color: Vec3,
}

/// The bits of a vertex's normal, UV and colour.
type Look = [u32; 8];

impl Vertex {
    fn look(&self) -> Look {
        let Self { normal, uv, color, .. } = self;
        [normal.x, normal.y, normal.z, uv.x, uv.y, color.x, color.y, color.z].map(f32::to_bits)
    }
}

/// Makes one vertex of the corners that have the same source and look.
struct Welder {
    vertices: Vec<Vertex>,
    /// The first vertex of each source. Most have no other, and a hash table of them all would outgrow the cache.
    first: Vec<Option<u32>>,
    /// The others: on seams and sharp edges.
    split: HashMap<(usize, Look), u32>,
}

impl Welder {
    fn new(mesh: &Mesh) -> Self {
        Self { vertices: Vec::new(), first: vec![None; mesh.vertices.len()], split: HashMap::new() }
    }

    fn index_of(&mut self, vertex: Vertex) -> u32 {
        let next = self.vertices.len() as u32;
        let mut index = *self.first[vertex.source].get_or_insert(next);
        if index != next && self.vertices[index as usize].look() != vertex.look() {
            index = *self.split.entry((vertex.source, vertex.look())).or_insert(next);
        }
        if index == next {
            self.vertices.push(vertex);
        }
        index
    }
}

/// The triangles of a mesh that have one material.
pub struct Primitive {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    has_uvs: bool,
    has_colors: bool,
}

/// Reads a mesh's corners as a material needs them.
struct Corners<'a> {
    mesh: &'a Mesh,
    uvs: &'a ufbx::VertexVec2,
    material: &'a Material,
}

impl Corners<'_> {
    /// `None` for one whose position cannot be used.
    fn vertex(&self, corner: usize) -> Option<Vertex> {
        let Self { mesh, uvs, material } = self;
        let source = *mesh.vertex_indices.get(corner)? as usize;
        let position = Some(vec3(*mesh.vertices.get(source)?)).filter(|position| are_sane(&position.to_array()))?;
        let normal = value_at(&mesh.vertex_normal.values, &mesh.vertex_normal.indices, corner).map(vec3);
        let uv = value_at(&uvs.values, &uvs.indices, corner).map(|uv| Vec3::new(uv.x as f32, uv.y as f32, 0.0));
        let uv = uv.map(|uv| material.uv_transform.transform_point3(uv)).filter(|uv| are_sane(&uv.to_array()));
        let color = value_at(&mesh.vertex_color.values, &mesh.vertex_color.indices, corner).map(rgb);
        let color = color.filter(|color| material.takes_vertex_colors && color.is_finite());
        Some(Vertex {
            source,
            position,
            normal: normal.unwrap_or_default().normalize_or(Vec3::Y),
            // FBX counts V from an image's bottom, and glTF from its top.
            uv: uv.map_or(Vec2::ZERO, |uv| Vec2::new(uv.x, 1.0 - uv.y)),
            color: color.map_or(Vec3::ONE, |color| color.clamp(Vec3::ZERO, Vec3::ONE).map(linear_from_srgb)),
        })
    }
}

fn value_at<T: Copy>(values: &[T], indices: &[u32], corner: usize) -> Option<T> {
    values.get(*indices.get(corner)? as usize).copied()
}

/// IEC 61966-2-1.
fn linear_from_srgb(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4).min(1.0) }
}

impl Primitive {
    pub fn new(mesh: &Mesh, part: &MeshPart, material: &Material, budget: &Budget) -> Result<Self> {
        budget.spend(part.num_triangles, size_of::<[u32; 3]>())?;
        let named_set = mesh.uv_sets.iter().find(|set| *set.name == *material.uv_set);
        let uvs = named_set.map_or(&mesh.vertex_uv, |set| &set.vertex_uv);
        let corners = Corners { mesh, uvs, material };
        let (mut welder, mut indices) = (Welder::new(mesh), Vec::with_capacity(3 * part.num_triangles));
        let mut triangles = Vec::new();
        for face in part.face_indices.iter().filter_map(|&face| mesh.faces.get(face as usize)) {
            triangles.resize(3 * face.num_indices as usize, 0);
            let count = mesh.triangulate_face(&mut triangles, *face) as usize;
            for triangle in triangles.as_chunks::<3>().0.iter().take(count) {
                if let [Some(a), Some(b), Some(c)] = triangle.map(|corner| corners.vertex(corner as usize)) {
                    indices.extend([a, b, c].map(|vertex| welder.index_of(vertex)));
                }
            }
        }
        let vertices = welder.vertices;
        budget.spend(vertices.len(), size_of::<Vertex>())?;
        // Colours that are all the same are a set that nobody painted, and it is often black.
        let has_colors = vertices.iter().any(|vertex| vertex.color != vertices[0].color);
        Ok(Self { vertices, indices, has_uvs: uvs.exists || material.is_textured, has_colors })
    }

    pub fn triangle_count(&self) -> usize {
        self.indices.len() / 3
    }

    /// For each vertex, its number in the FBX mesh.
    pub fn sources(&self) -> Vec<usize> {
        self.vertices.iter().map(|vertex| vertex.source).collect()
    }

    /// Stores its data, and returns its entry for a mesh's `primitives`.
    pub fn add(&self, gltf: &mut Builder) -> Value {
        let mut attributes = json!({
            "POSITION": gltf.add_bounded_floats(&self.column(|vertex| vertex.position.to_array()), Element::Vec3),
            "NORMAL": gltf.add_floats(&self.column(|vertex| vertex.normal.to_array()), Element::Vec3),
        });
        if self.has_uvs {
            attributes["TEXCOORD_0"] =
                gltf.add_floats(&self.column(|vertex| vertex.uv.to_array()), Element::Vec2).into();
        }
        if self.has_colors {
            attributes["COLOR_0"] =
                gltf.add_floats(&self.column(|vertex| vertex.color.to_array()), Element::Vec3).into();
        }
        json!({"attributes": attributes, "indices": gltf.add_indices(&self.indices)})
    }

    fn column<const N: usize>(&self, attribute: impl Fn(&Vertex) -> [f32; N]) -> Vec<f32> {
        self.vertices.iter().flat_map(attribute).collect()
    }
}
