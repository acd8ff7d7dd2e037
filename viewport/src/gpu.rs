//! An asset's buffers and textures on the graphics card.

use std::collections::HashMap;

use glam::{Affine3A, Vec3};
use rigsmith_core::internal::model::{Part, Texture};
use three_d::{Context, ElementBuffer, Interpolation, Program, Texture2D, TextureData, VertexBuffer, Wrapping};

use crate::Asset;

/// Texels in a row of a data texture. The vertex shader knows this number too.
const DATA_WIDTH: usize = 1024;

/// Numbers for a shader to fetch by index. Uniforms would cap the joints and the shapes.
pub struct DataTexture {
    pub texture: Texture2D,
    rows: usize,
}

impl DataTexture {
    pub fn new(context: &Context, texels: usize) -> Self {
        let rows = texels.div_ceil(DATA_WIDTH).max(1);
        let (nearest, clamp) = (Interpolation::Nearest, Wrapping::ClampToEdge);
        let texture = Texture2D::new_empty::<[f32; 4]>(
            context,
            DATA_WIDTH as u32,
            rows as u32,
            nearest,
            nearest,
            None,
            clamp,
            clamp,
        );
        Self { texture, rows }
    }

    pub fn fill(&self, texels: impl Iterator<Item = [f32; 4]>) {
        let padded: Vec<[f32; 4]> = texels.chain(std::iter::repeat([0.0; 4])).take(self.rows * DATA_WIDTH).collect();
        self.texture.fill(&padded);
    }
}

/// A matrix as the three rows that the vertex shader reads.
pub fn rows_of(matrix: &Affine3A) -> [[f32; 4]; 3] {
    std::array::from_fn(|row| [matrix.x_axis[row], matrix.y_axis[row], matrix.z_axis[row], matrix.translation[row]])
}

pub struct GpuPart {
    positions: VertexBuffer<three_d::Vec3>,
    /// Normal, then UV with the start and count of the vertex's shape deltas, then colour, slots and weights.
    attributes: [VertexBuffer<three_d::Vec4>; 5],
    pub triangles: ElementBuffer<u32>,
    /// For each vertex in turn, the shapes that move it: position with the shape's index, then normal.
    pub deltas: DataTexture,
    /// The joints' matrices, then the shapes' weights, then whether each joint's skin is drawn.
    pub pose: DataTexture,
    /// In the mesh's own space, for sorting what is see-through.
    pub centre: Vec3,
}

impl GpuPart {
    fn new(context: &Context, part: &Part, slot_count: usize) -> Self {
        let count = part.positions.len();
        let mut deltas: Vec<_> = part
            .morphs
            .iter()
            .zip(0..)
            .flat_map(|(morph, shape)| morph.iter().map(move |delta| (delta, shape)))
            .collect();
        deltas.sort_by_key(|(delta, _)| delta.vertex);
        let mut ranges = vec![[0.0; 2]; count];
        for (index, (delta, _)) in deltas.iter().enumerate().rev() {
            let range = &mut ranges[delta.vertex as usize];
            *range = [index as f32, range[1] + 1.0];
        }
        let texture = DataTexture::new(context, 2 * deltas.len());
        texture.fill(deltas.iter().flat_map(|&(delta, shape)| {
            [delta.position.extend(shape as f32).to_array(), delta.normal.extend(0.0).to_array()]
        }));

        let buffer = |value: &dyn Fn(usize) -> [f32; 4]| {
            VertexBuffer::new_with_data(
                context,
                &(0..count).map(|vertex| value(vertex).into()).collect::<Vec<three_d::Vec4>>(),
            )
        };
        let uv = |vertex: usize| part.uvs.get(vertex).copied().unwrap_or_default();
        Self {
            positions: VertexBuffer::new_with_data(
                context,
                &part.positions.iter().map(|p| p.to_array().into()).collect::<Vec<_>>(),
            ),
            attributes: [
                buffer(&|v| part.normals.get(v).map_or([0.0; 4], |normal| normal.extend(0.0).to_array())),
                buffer(&|v| [uv(v).x, uv(v).y, ranges[v][0], ranges[v][1]]),
                buffer(&|v| part.colors.get(v).map_or([1.0; 4], |color| color.to_array())),
                buffer(&|v| part.influences.get(v).map_or([0.0; 4], |influence| influence.slots.map(f32::from))),
                buffer(&|v| part.influences.get(v).map_or([1.0, 0.0, 0.0, 0.0], |influence| influence.weights)),
            ],
            triangles: ElementBuffer::new_with_data(context, part.triangles.as_flattened()),
            deltas: texture,
            pose: DataTexture::new(context, 4 * slot_count + part.morphs.len()),
            centre: part.positions.iter().sum::<Vec3>() / count.max(1) as f32,
        }
    }

    pub fn bind(&self, program: &Program) {
        program.use_vertex_attribute("position", &self.positions);
        for (name, buffer) in ["normal", "uv_and_deltas", "color", "slots", "weights"].into_iter().zip(&self.attributes)
        {
            if program.requires_attribute(name) {
                program.use_vertex_attribute(name, buffer);
            }
        }
        program.use_texture("deltas", &self.deltas.texture);
        program.use_texture("pose", &self.pose.texture);
    }
}

pub struct GpuAsset {
    /// In the order of the character's parts.
    pub parts: Vec<GpuPart>,
    textures: HashMap<(usize, [u32; 2], bool), Texture2D>,
}

impl GpuAsset {
    pub fn new(context: &Context, asset: &Asset) -> Self {
        let character = &asset.character;
        let parts = character.parts().map(|(mesh, part)| {
            GpuPart::new(context, part, mesh.skin.map_or(1, |skin| character.skins[skin].joints.len()))
        });
        Self { parts: parts.collect(), textures: HashMap::new() }
    }

    /// Uploads the textures that have been decoded since the last call.
    pub fn upload_textures(&mut self, context: &Context, asset: &Asset) {
        let materials = asset.character.materials.iter();
        let used = materials
            .flat_map(|m| [m.color_texture, m.metallic_roughness_texture, m.normal_texture, m.emissive_texture]);
        for texture in used.flatten() {
            let Some(Ok(image)) = asset.images().map(|images| &images[texture.image]) else { continue };
            let [wrap_s, wrap_t] = texture.wrap.map(|code| match code {
                33071 => Wrapping::ClampToEdge,
                33648 => Wrapping::MirroredRepeat,
                _ => Wrapping::Repeat,
            });
            self.textures.entry((texture.image, texture.wrap, texture.nearest)).or_insert_with(|| {
                let source = three_d::CpuTexture {
                    data: TextureData::RgbaU8(image.as_raw().as_chunks().0.to_vec()),
                    width: image.width(),
                    height: image.height(),
                    mag_filter: if texture.nearest { Interpolation::Nearest } else { Interpolation::Linear },
                    wrap_s,
                    wrap_t,
                    ..Default::default()
                };
                Texture2D::new(context, &source)
            });
        }
    }

    pub fn texture(&self, texture: &Texture) -> Option<&Texture2D> {
        self.textures.get(&(texture.image, texture.wrap, texture.nearest))
    }
}
