//! Blend shapes as morph targets.
//!
//! A channel's full shape becomes a target of the channel's name, which works alone. Each in-between becomes a
//! corrective: what it adds to the straight way from no shape to the full one.

use glam::Vec3;
use rigsmith_core::internal::limits::are_sane;
use ufbx::{BlendChannel, BlendKeyframe, BlendShape, Mesh};

use super::Output;
use super::convert::vec3;

pub struct Morph<'a> {
    pub channel: &'a BlendChannel,
    full: &'a BlendKeyframe,
    in_between: Option<&'a BlendKeyframe>,
}

pub fn morphs_of(mesh: &Mesh) -> Vec<Morph<'_>> {
    let mut morphs = Vec::new();
    for channel in mesh.blend_deformers.iter().flat_map(|deformer| &deformer.channels) {
        let Some((full, in_betweens)) = channel.keyframes.split_last() else { continue };
        morphs.push(Morph { channel, full, in_between: None });
        morphs.extend(in_betweens.iter().map(|shape| Morph { channel, full, in_between: Some(shape) }));
    }
    morphs
}

impl Morph<'_> {
    pub fn name(&self) -> String {
        let name = &self.channel.element.name;
        let name = if name.is_empty() { &self.full.shape.element.name } else { name };
        match self.in_between {
            Some(shape) => format!("{name} at {:.0}%", 100.0 * shape.target_weight),
            None => name.to_string(),
        }
    }

    /// The channel's weight at which the shape is full: nearly always 1.
    fn full_weight(&self) -> f64 {
        Some(self.full.target_weight).filter(|weight| weight.is_normal()).unwrap_or(1.0)
    }

    /// The channel's weights at which a corrective's own weight turns. None for a full shape, whose weight is linear.
    pub fn knots(&self) -> impl Iterator<Item = f64> {
        let knots = self.channel.keyframes.iter().map(|shape| shape.target_weight).chain([0.0]);
        self.in_between.map(|_| knots).into_iter().flatten()
    }

    /// Its weight when its channel has this one, where 1 is 100%.
    pub fn weight_at(&self, channel_weight: f64) -> f32 {
        let weight = match self.in_between.map(|shape| shape.target_weight) {
            None => channel_weight / self.full_weight(),
            Some(peak) => {
                // It fades out towards the next shape on that side.
                let away = channel_weight - peak;
                let gaps = self.knots().map(|knot| knot - peak).filter(|gap| gap * away > 0.0);
                gaps.map(f64::abs).reduce(f64::min).map_or(1.0, |gap| (1.0 - away.abs() / gap).max(0.0))
            }
        };
        Some(weight as f32).filter(|&weight| are_sane(&[weight])).unwrap_or_default()
    }

    pub fn saved_weight(&self) -> f32 {
        self.weight_at(self.channel.weight)
    }

    /// How far it moves each vertex of the FBX mesh.
    pub fn offsets(&self, vertex_count: usize, output: &mut Output) -> Vec<Vec3> {
        let mut offsets = vec![Vec3::ZERO; vertex_count];
        match self.in_between {
            None => add_shape(&mut offsets, &self.full.shape, 1.0),
            Some(in_between) => {
                add_shape(&mut offsets, &in_between.shape, 1.0);
                add_shape(&mut offsets, &self.full.shape, -in_between.target_weight / self.full_weight());
            }
        }
        let faulty = offsets.iter_mut().filter(|offset| !are_sane(&offset.to_array())).map(std::mem::take).count();
        if faulty > 0 {
            let name = self.name();
            output
                .repairs
                .push(format!("Shape \"{name}\" has {faulty} offsets that are not numbers; they move nothing."));
        }
        offsets
    }
}

fn add_shape(offsets: &mut [Vec3], shape: &BlendShape, weight: f64) {
    for (index, (&vertex, &offset)) in shape.offset_vertices.iter().zip(&shape.position_offsets).enumerate() {
        // Blender masks a shape with a vertex group.
        let mask = shape.offset_weights.get(index).copied().unwrap_or(1.0);
        if let Some(sum) = offsets.get_mut(vertex as usize) {
            *sum += vec3(offset) * (weight * mask) as f32;
        }
    }
}
