//! An asset's buffers and textures on the graphics card.

use std::cell::RefCell;
use std::collections::HashMap;

use glam::{Affine3A, Vec3, Vec4};
use rigsmith_core::internal::model::{MAX_UV_SETS, Part, Texture};
use three_d::{Context, ElementBuffer, Interpolation, Program, Texture2D, TextureData, VertexBuffer, Wrapping};

use crate::Asset;
use crate::draw::vector;

/// Texels in a row of a data texture. The vertex shader knows this number too.
const DATA_WIDTH: usize = 1024;

/// Numbers for a shader to fetch by index. Uniforms would cap the joints.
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
    shaped: RefCell<Shaped>,
    /// Two sets of texture coordinates to a buffer.
    uv_sets: Vec<VertexBuffer<three_d::Vec4>>,
    colors: VertexBuffer<three_d::Vec4>,
    /// One for four weights, and two for eight.
    joints: Vec<FourJoints>,
    pub triangles: ElementBuffer<u32>,
    /// The joints' matrices, then whether each joint's skin is drawn.
    pub pose: DataTexture,
    /// In the mesh's own space, for sorting what is see-through.
    pub centre: Vec3,
}

struct FourJoints {
    slots: VertexBuffer<three_d::Vec4>,
    weights: VertexBuffer<three_d::Vec4>,
}

/// The vertices with their shapes applied. The processor does that, since only shapes in use then cost anything, and no
/// texture's size limits how many there are.
struct Shaped {
    /// Those that the buffers show. `None` until they are filled.
    weights: Option<Vec<f32>>,
    positions: VertexBuffer<three_d::Vec3>,
    normals: VertexBuffer<three_d::Vec3>,
}

impl Shaped {
    fn show(&mut self, part: &Part, weights: &[f32]) {
        // A part may have only some of its mesh's shapes.
        let is_same = |shown: &Vec<f32>| {
            part.morphs.iter().zip(shown.iter().zip(weights)).all(|(morph, (old, new))| old == new || morph.is_empty())
        };
        if self.weights.as_ref().is_some_and(is_same) {
            return;
        }
        let (mut positions, mut normals) = (part.positions.clone(), part.normals.clone());
        normals.resize(positions.len(), Vec3::ZERO);
        for (morph, &weight) in part.morphs.iter().zip(weights).filter(|&(_, &weight)| weight != 0.0) {
            for delta in morph {
                positions[delta.vertex as usize] += delta.position * weight;
                normals[delta.vertex as usize] += delta.normal * weight;
            }
        }
        self.positions.fill(&positions.into_iter().map(vector).collect::<Vec<_>>());
        self.normals.fill(&normals.into_iter().map(vector).collect::<Vec<_>>());
        self.weights = Some(weights.to_vec());
    }
}

impl GpuPart {
    fn new(context: &Context, part: &Part, slot_count: usize) -> Self {
        let count = part.positions.len();
        let buffer = |value: &dyn Fn(usize) -> [f32; 4]| {
            let values: Vec<three_d::Vec4> = (0..count).map(|vertex| value(vertex).into()).collect();
            VertexBuffer::new_with_data(context, &values)
        };
        let uv = |set: usize, vertex: usize| {
            part.uv_sets.get(set).and_then(|set| set.uvs.get(vertex)).copied().unwrap_or_default()
        };
        let two_uv_sets = |first| buffer(&|v| Vec4::from((uv(first, v), uv(first + 1, v))).to_array());
        let four_of_eight = |first: usize| FourJoints {
            slots: buffer(&|v| std::array::from_fn(|i| part.wide_influences[v].slots[first + i].into())),
            weights: buffer(&|v| std::array::from_fn(|i| part.wide_influences[v].weights[first + i])),
        };
        let only_four = || FourJoints {
            slots: buffer(&|v| part.influences.get(v).map_or([0.0; 4], |influence| influence.slots.map(f32::from))),
            weights: buffer(&|v| part.influences.get(v).map_or([1.0, 0.0, 0.0, 0.0], |influence| influence.weights)),
        };
        let shaped =
            Shaped { weights: None, positions: VertexBuffer::new(context), normals: VertexBuffer::new(context) };
        Self {
            shaped: RefCell::new(shaped),
            uv_sets: (0..part.uv_sets.len().clamp(1, MAX_UV_SETS)).step_by(2).map(two_uv_sets).collect(),
            colors: buffer(&|v| part.colors.get(v).map_or([1.0; 4], |color| color.to_array())),
            joints: if part.wide_influences.is_empty() { vec![only_four()] } else { [0, 4].map(four_of_eight).into() },
            triangles: ElementBuffer::new_with_data(context, part.triangles.as_flattened()),
            pose: DataTexture::new(context, 4 * slot_count),
            centre: part.positions.iter().sum::<Vec3>() / count.max(1) as f32,
        }
    }

    /// `source` is the part that it was made from, and `weights` are those of its shapes.
    pub fn bind(&self, program: &Program, source: &Part, weights: &[f32]) {
        let mut shaped = self.shaped.borrow_mut();
        shaped.show(source, weights);
        program.use_vertex_attribute("position", &shaped.positions);
        program.use_vertex_attribute("normal", &shaped.normals);
        // Where there are no later ones, the first fill their place and are not read.
        let later_joints = &self.joints[self.joints.len() - 1];
        for (name, buffer) in [
            ("first_uv_sets", &self.uv_sets[0]),
            ("later_uv_sets", &self.uv_sets[self.uv_sets.len() - 1]),
            ("color", &self.colors),
            ("slots", &self.joints[0].slots),
            ("weights", &self.joints[0].weights),
            ("later_slots", &later_joints.slots),
            ("later_weights", &later_joints.weights),
        ] {
            if program.requires_attribute(name) {
                program.use_vertex_attribute(name, buffer);
            }
        }
        program.use_uniform("has_eight_weights", i32::from(self.joints.len() > 1));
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
        let used = materials.flat_map(|m| m.mapped_textures().chain(m.toon().and_then(|toon| toon.matcap_texture)));
        for texture in used {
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
