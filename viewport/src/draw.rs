//! One part of one item, and how its material reaches the shaders.

use glam::{Mat3, Mat4, Vec2, Vec3, Vec3A};
use rigsmith_core::internal::model::{Alpha, Material, Part, Shading, Texture, Toon};
use three_d::{Blend, Cull, DepthTest, Program, RenderStates, Texture2D, Viewport, WriteMask};

use crate::gpu::{GpuAsset, GpuPart};

/// A blended surface casts a shadow where it has this much alpha, and glass where it lets less than this through.
const CASTS_SHADOW: f32 = 0.5;
/// Blended hair and lashes write depth, so what is all but clear is dropped.
const NEARLY_CLEAR: f32 = 0.08;

/// One part of one item, ready to draw.
pub struct Draw<'a> {
    pub asset: &'a GpuAsset,
    pub part: &'a GpuPart,
    pub source: &'a Part,
    /// Bound where the material has no texture.
    pub blank: &'a Texture2D,
    pub material: Material,
    /// Of the part's shapes.
    pub weights: &'a [f32],
    /// The rows of the joints' matrices, then the flags of those that are drawn.
    pub pose: Vec<[f32; 4]>,
    /// Where those flags start, or -1 with none.
    pub first_flag: i32,
    pub is_mirrored: bool,
    pub is_ghost: bool,
    pub centre: Vec3A,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    Shadow,
    Surface,
    /// The back of a shell round a toon surface. The width is as the vertex shader's `outline_width`.
    Outline(Vec2),
}

/// Where a part comes in the picture. Within a queue of see-through parts, the far ones come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Queue {
    Solid,
    /// Blended MToon that writes depth, by its offset.
    BlendedToonWithDepth(i32),
    Blended(i32),
    Ghost,
}

pub fn matrix(matrix: Mat4) -> three_d::Mat4 {
    matrix.to_cols_array_2d().into()
}

pub fn vector(vector: impl Into<Vec3>) -> three_d::Vec3 {
    vector.into().to_array().into()
}

impl Draw<'_> {
    fn is_see_through(&self) -> bool {
        self.material.alpha == Alpha::Blend || self.material.transmission > 0.0
    }

    /// Clear all over, and not only where a texture says.
    fn is_glass(&self) -> bool {
        let material = &self.material;
        let is_partly_solid = material.metallic > CASTS_SHADOW || material.transmission_texture.is_some();
        material.transmission > CASTS_SHADOW && !is_partly_solid
    }

    pub fn casts_shadow(&self) -> bool {
        !self.is_ghost && !self.is_glass()
    }

    fn writes_depth(&self) -> bool {
        let is_toon_film = self.is_see_through() && self.material.toon().is_some_and(|toon| !toon.writes_depth);
        !self.is_ghost && !self.is_glass() && !is_toon_film
    }

    pub fn queue(&self) -> Queue {
        match self.material.toon() {
            _ if self.is_ghost => Queue::Ghost,
            _ if !self.is_see_through() => Queue::Solid,
            Some(toon) if toon.writes_depth => Queue::BlendedToonWithDepth(toon.queue_offset),
            toon => Queue::Blended(toon.map_or(0, |toon| toon.queue_offset)),
        }
    }

    /// `view_height` is the height of what the camera sees, one unit ahead of it.
    pub fn outline_pass(&self, view_height: f32) -> Option<Pass> {
        let outline = self.material.toon()?.outline;
        let unit = if outline.is_in_screen_space { Vec2::new(0.0, view_height) } else { Vec2::X };
        (outline.width > 0.0).then_some(Pass::Outline(unit * outline.width))
    }

    /// It must come before the program is given any texture, since it takes the place of the one that was bound last.
    pub fn upload_pose(&self) {
        self.part.pose.fill(self.pose.iter().copied());
    }

    /// The pose must be uploaded, and the program must have its lights.
    pub fn run(&self, program: &Program, pass: Pass, clip_from_world: Mat4, viewport: Viewport) {
        self.use_shape(program, pass);
        program.use_uniform("clip_from_world", matrix(clip_from_world));
        self.use_color(program, pass);
        if pass != Pass::Shadow {
            self.use_shading(program, pass);
        }
        program.draw_elements(self.states(pass), viewport, &self.part.triangles);
    }

    fn states(&self, pass: Pass) -> RenderStates {
        let (front, back) = if self.is_mirrored { (Cull::Back, Cull::Front) } else { (Cull::Front, Cull::Back) };
        let is_shadow = pass == Pass::Shadow;
        RenderStates {
            write_mask: match pass {
                Pass::Shadow => WriteMask::DEPTH,
                _ if self.writes_depth() => WriteMask::COLOR_AND_DEPTH,
                _ => WriteMask::COLOR,
            },
            depth_test: DepthTest::Less,
            blend: if self.is_see_through() && !is_shadow { Blend::TRANSPARENCY } else { Blend::Disabled },
            cull: match pass {
                Pass::Outline(_) => front,
                Pass::Surface if !self.material.double_sided => back,
                Pass::Surface | Pass::Shadow => Cull::None,
            },
        }
    }

    /// Sets the uniforms `NAME_texture` and `NAME_mapping`.
    fn use_texture(&self, program: &Program, name: &str, texture: Option<Texture>) {
        let uploaded = texture.and_then(|texture| Some((texture, self.asset.texture(&texture)?)));
        program.use_texture(&format!("{name}_texture"), uploaded.map_or(self.blank, |(_, image)| image));
        let (transform, uv_set) = uploaded.map_or((Mat3::IDENTITY, -1), |(texture, _)| {
            let place = self.source.uv_sets.iter().position(|set| set.number == texture.uv_set);
            (texture.uv_transform().into(), place.unwrap_or(0) as i32)
        });
        program.use_uniform(&format!("{name}_mapping.transform"), three_d::Mat3::from(transform.to_cols_array_2d()));
        program.use_uniform(&format!("{name}_mapping.uv_set"), uv_set);
    }

    fn use_shape(&self, program: &Program, pass: Pass) {
        self.part.bind(program, self.source, self.weights);
        program.use_uniform("first_flag", self.first_flag);
        let width = if let Pass::Outline(width) = pass { width } else { Vec2::ZERO };
        program.use_uniform("outline_width", three_d::vec2(width.x, width.y));
        self.use_texture(program, "outline", self.material.toon().and_then(|toon| toon.outline.width_texture));
    }

    fn use_color(&self, program: &Program, pass: Pass) {
        let material = &self.material;
        program.use_uniform("base_color", three_d::Vec4::from(material.color.to_array()));
        program.use_uniform("has_vertex_colors", i32::from(material.toon().is_none()));
        self.use_texture(program, "color", material.color_texture);
        let cutoff = match material.alpha {
            Alpha::Opaque => -1.0,
            Alpha::Cutout(cutoff) => cutoff,
            Alpha::Blend if pass == Pass::Shadow => CASTS_SHADOW,
            Alpha::Blend if self.writes_depth() => NEARLY_CLEAR,
            Alpha::Blend => 0.0,
        };
        program.use_uniform("cutoff", cutoff);
    }

    fn use_shading(&self, program: &Program, pass: Pass) {
        let material = &self.material;
        program.use_uniform("is_blended", f32::from(material.alpha == Alpha::Blend));
        match &material.shading {
            Shading::Unlit => return,
            Shading::Lit => self.use_finish(program),
            Shading::Toon(toon) => self.use_toon(program, toon, pass),
        }
        program.use_uniform("emissive", vector(material.emissive * material.emissive_strength));
        self.use_texture(program, "emissive", material.emissive_texture);
        program.use_uniform("normal_scale", material.normal_scale);
        self.use_texture(program, "normal", material.normal_texture);
    }

    fn use_finish(&self, program: &Program) {
        let material = &self.material;
        program.use_uniform("metallic_roughness", three_d::vec2(material.metallic, material.roughness));
        self.use_texture(program, "metallic_roughness", material.metallic_roughness_texture);
        program.use_uniform("occlusion_strength", material.occlusion_strength);
        self.use_texture(program, "occlusion", material.occlusion_texture);
        program.use_uniform("transmission", material.transmission);
        self.use_texture(program, "transmission", material.transmission_texture);
    }

    fn use_toon(&self, program: &Program, toon: &Toon, pass: Pass) {
        let uploaded = |texture: Option<Texture>| self.asset.texture(&texture?);
        let matcap = uploaded(toon.matcap_texture);
        program.use_texture("matcap_texture", matcap.unwrap_or(self.blank));
        self.use_texture(program, "shade", toon.shade_texture);
        self.use_texture(program, "shift", toon.shift_texture);
        self.use_texture(program, "rim", toon.rim_texture);
        for (name, color) in [
            ("shade_color", toon.shade),
            ("matcap_color", if matcap.is_some() { toon.matcap } else { Vec3::ZERO }),
            ("rim_color", toon.rim),
            ("outline_color", toon.outline.color),
        ] {
            program.use_uniform(name, vector(color));
        }
        for (name, number) in [
            ("shift", toon.shift),
            ("shift_texture_scale", uploaded(toon.shift_texture).map_or(0.0, |_| toon.shift_texture_scale)),
            ("toony", toon.toony),
            ("sky_equalization", toon.sky_equalization),
            ("rim_power", toon.rim_power),
            ("rim_lift", toon.rim_lift),
            ("rim_lighting_mix", toon.rim_lighting_mix),
            ("outline_lighting_mix", toon.outline.lighting_mix),
        ] {
            program.use_uniform(name, number);
        }
        program.use_uniform("is_outline", i32::from(pass != Pass::Surface));
        program.use_uniform("is_mirrored", i32::from(self.is_mirrored));
    }
}
