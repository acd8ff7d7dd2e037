//! How a surface looks. Colours are linear.

use glam::{Affine2, Vec2, Vec3, Vec4};

/// glTF's metal-and-roughness material, with the extensions that are drawn.
#[derive(Clone, Debug)]
pub struct Material {
    pub name: String,
    pub color: Vec4,
    pub metallic: f32,
    pub roughness: f32,
    pub emissive: Vec3,
    /// Multiplies `emissive`.
    pub emissive_strength: f32,
    /// How much of the light passes through, from 0 to 1.
    pub transmission: f32,
    pub normal_scale: f32,
    pub occlusion_strength: f32,
    pub alpha: Alpha,
    pub double_sided: bool,
    pub shading: Shading,
    pub color_texture: Option<Texture>,
    pub metallic_roughness_texture: Option<Texture>,
    pub normal_texture: Option<Texture>,
    pub emissive_texture: Option<Texture>,
    pub occlusion_texture: Option<Texture>,
    pub transmission_texture: Option<Texture>,
}

impl Default for Material {
    /// Grey clay, which shows a mesh with no material better than glTF's rough white metal.
    fn default() -> Self {
        Self {
            name: String::new(),
            color: Vec4::new(0.6, 0.6, 0.6, 1.0),
            metallic: 0.0,
            roughness: 0.7,
            emissive: Vec3::ZERO,
            emissive_strength: 1.0,
            transmission: 0.0,
            normal_scale: 1.0,
            occlusion_strength: 1.0,
            alpha: Alpha::Opaque,
            double_sided: true,
            shading: Shading::Lit,
            color_texture: None,
            metallic_roughness_texture: None,
            normal_texture: None,
            emissive_texture: None,
            occlusion_texture: None,
            transmission_texture: None,
        }
    }
}

impl Material {
    pub fn toon(&self) -> Option<&Toon> {
        match &self.shading {
            Shading::Toon(toon) => Some(toon),
            Shading::Lit | Shading::Unlit => None,
        }
    }

    /// Those that a mesh's texture coordinates place, the colour's first. A matcap is not one of them.
    pub fn mapped_textures(&self) -> impl Iterator<Item = Texture> {
        let of_gltf = [
            self.color_texture,
            self.metallic_roughness_texture,
            self.normal_texture,
            self.emissive_texture,
            self.occlusion_texture,
            self.transmission_texture,
        ];
        let of_toon = self.toon().map_or([None; 4], |toon| {
            [toon.shade_texture, toon.shift_texture, toon.rim_texture, toon.outline.width_texture]
        });
        of_gltf.into_iter().chain(of_toon).flatten()
    }

    pub fn mapped_textures_mut(&mut self) -> impl Iterator<Item = &mut Texture> {
        let of_gltf = [
            &mut self.color_texture,
            &mut self.metallic_roughness_texture,
            &mut self.normal_texture,
            &mut self.emissive_texture,
            &mut self.occlusion_texture,
            &mut self.transmission_texture,
        ];
        let of_toon = match &mut self.shading {
            Shading::Toon(toon) => {
                let Toon { shade_texture, shift_texture, rim_texture, outline, .. } = &mut **toon;
                Some([shade_texture, shift_texture, rim_texture, &mut outline.width_texture])
            }
            Shading::Lit | Shading::Unlit => None,
        };
        of_gltf.into_iter().chain(of_toon.into_iter().flatten()).flatten()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    Opaque,
    /// Drawn where alpha is at least this.
    Cutout(f32),
    Blend,
}

#[derive(Clone, Debug)]
pub enum Shading {
    Lit,
    Unlit,
    Toon(Box<Toon>),
}

/// VRM's MToon, in the terms of version 1.0.
#[derive(Clone, Debug)]
pub struct Toon {
    /// The colour where the light does not reach.
    pub shade: Vec3,
    pub shade_texture: Option<Texture>,
    /// Added to the cosine of the light's angle, so above 0 more is lit.
    pub shift: f32,
    /// Its red, times `shift_texture_scale`, adds to `shift`.
    pub shift_texture: Option<Texture>,
    pub shift_texture_scale: f32,
    /// At 1 the edge of the shade is sharp.
    pub toony: f32,
    /// At 1 the sky lights all sides alike.
    pub sky_equalization: f32,
    pub matcap: Vec3,
    pub matcap_texture: Option<Texture>,
    pub rim: Vec3,
    pub rim_power: f32,
    pub rim_lift: f32,
    /// Masks the rim and the matcap.
    pub rim_texture: Option<Texture>,
    /// At 0 the rim glows, and at 1 it is lit.
    pub rim_lighting_mix: f32,
    pub outline: Outline,
    /// Whether it hides what is drawn behind it later, even when it is blended.
    pub writes_depth: bool,
    /// Among blended materials, a higher one is drawn later. Others have 0.
    pub queue_offset: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct Outline {
    /// 0 for none. In metres, or as a part of the screen's height.
    pub width: f32,
    pub is_in_screen_space: bool,
    /// Its green multiplies the width.
    pub width_texture: Option<Texture>,
    pub color: Vec3,
    /// How much the surface's own shading multiplies the colour.
    pub lighting_mix: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Texture {
    pub image: usize,
    /// Which of a mesh's sets of texture coordinates places it.
    pub uv_set: usize,
    pub uv_scale: Vec2,
    /// In radians, as glTF has it.
    pub uv_rotation: f32,
    pub uv_offset: Vec2,
    /// glTF's wrap codes for U and V.
    pub wrap: [u32; 2],
    /// Pixel art: not smoothed when enlarged.
    pub nearest: bool,
}

impl Texture {
    pub fn uv_transform(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(self.uv_scale, -self.uv_rotation, self.uv_offset)
    }
}
