use std::sync::{Arc, Weak};

use glam::{Mat4, Vec3, Vec3A};
use rigsmith_core::internal::math::facing;
use rigsmith_core::internal::model::{Alpha, Material, Shading};
use three_d::context::{self, HasContext};
use three_d::{
    Blend, ClearState, Context, Cull, DepthTest, DepthTexture2D, Interpolation, Program, RenderStates, RenderTarget,
    Texture2D, VertexBuffer, Viewport, Wrapping, WriteMask,
};

use crate::draw::{Draw, Pass, Queue, matrix, vector};
use crate::gpu::{GpuAsset, rows_of};
use crate::{Asset, Error, Frame, Item};

/// The shadow map's side in texels, on a graphics card and in software.
const SHADOW_SIDE: u32 = 2048;
const SOFTWARE_SHADOW_SIDE: u32 = 1024;
/// Towards the fill light and the rim light, as the camera sees them.
const FILL: Vec3 = Vec3::new(0.7, -0.1, 0.7);
const RIM: Vec3 = Vec3::new(0.62, 0.3, -0.72);

pub struct Renderer {
    context: Context,
    lit: Program,
    unlit: Program,
    toon: Program,
    depth: Program,
    backdrop: Program,
    copy: Program,
    shadow_map: DepthTexture2D,
    /// Bound where a material has no texture.
    blank: Texture2D,
    corners: VertexBuffer<three_d::Vec2>,
    assets: Vec<(Weak<Asset>, GpuAsset)>,
    /// The last that was drawn.
    picture: Option<Picture>,
    is_software: bool,
}

struct Picture {
    color: Texture2D,
    depth: DepthTexture2D,
    /// What it shows.
    frame: Frame,
}

/// How the shadow map lies over the world.
#[derive(Clone, Copy, Default)]
struct Shadow {
    light_from_world: Mat4,
    /// A texel's side, in scene units.
    texel: f32,
}

impl Renderer {
    pub fn new(gl: Arc<context::Context>) -> Result<Self, Error> {
        let context = Context::from_gl_context(gl).map_err(|error| Error::Gl(error.to_string()))?;
        let program = |vertex: &str, fragment: &[&str]| {
            Program::from_source(&context, vertex, &fragment.concat()).map_err(|error| Error::Gl(error.to_string()))
        };
        let skin = concat!(include_str!("shaders/mapping.glsl"), include_str!("shaders/skin.vert"));
        let material = concat!(include_str!("shaders/mapping.glsl"), include_str!("shaders/material.glsl"));
        let screen = include_str!("shaders/screen.vert");
        let (surface, shadow) = (include_str!("shaders/surface.glsl"), include_str!("shaders/shadow.glsl"));
        // SAFETY: the context is current, and RENDERER is a string parameter.
        let device = unsafe { context.get_parameter_string(context::RENDERER) }.to_lowercase();
        let is_software =
            ["llvmpipe", "softpipe", "swiftshader", "basic render"].iter().any(|name| device.contains(name));
        let side = if is_software { SOFTWARE_SHADOW_SIDE } else { SHADOW_SIDE };
        let clamp = Wrapping::ClampToEdge;
        Ok(Self {
            lit: program(skin, &[material, surface, shadow, include_str!("shaders/lit.frag")])?,
            unlit: program(skin, &[material, surface, include_str!("shaders/unlit.frag")])?,
            toon: program(skin, &[material, surface, include_str!("shaders/toon.frag")])?,
            depth: program(skin, &[material, include_str!("shaders/depth.frag")])?,
            backdrop: program(screen, &[shadow, include_str!("shaders/backdrop.frag")])?,
            copy: program(screen, &[include_str!("shaders/copy.frag")])?,
            shadow_map: DepthTexture2D::new::<f32>(&context, side, side, clamp, clamp),
            blank: color_texture(&context, [1, 1]),
            corners: VertexBuffer::new_with_data(&context, &[[0.0, 0.0], [2.0, 0.0], [0.0, 2.0]].map(Into::into)),
            assets: Vec::new(),
            picture: None,
            is_software,
            context,
        })
    }

    /// Whether the processor does the drawing, so that less should be asked of it.
    pub fn is_software(&self) -> bool {
        self.is_software
    }

    /// Draws a frame into the renderer's own picture, unless that already shows it at this size.
    pub fn draw(&mut self, frame: &Frame, size: [u32; 2]) {
        let size = size.map(|side| side.clamp(1, 8192));
        let (color, depth) =
            match self.picture.take().filter(|Picture { color, .. }| [color.width(), color.height()] == size) {
                Some(picture) if picture.frame == *frame => return self.picture = Some(picture),
                Some(Picture { color, depth, .. }) => (color, depth),
                None => {
                    let clamp = Wrapping::ClampToEdge;
                    (
                        color_texture(&self.context, size),
                        DepthTexture2D::new::<f32>(&self.context, size[0], size[1], clamp, clamp),
                    )
                }
            };
        self.upload(frame);
        let mut draws: Vec<Draw> = frame.items.iter().flat_map(|item| self.draws_of(item)).collect();
        let eye = frame.camera.eye();
        let nearness = |draw: &Draw| if draw.queue() == Queue::Solid { 0.0 } else { -draw.centre.distance(eye) };
        draws.sort_by(|a, b| a.queue().cmp(&b.queue()).then(nearness(a).total_cmp(&nearness(b))));

        let key = (glam::Quat::from_rotation_y(frame.camera.yaw) * Vec3A::new(-0.5, 0.95, 0.62)).normalize();
        let shadow = frame.shadows.map(|(centre, radius)| {
            let view = Mat4::from_rotation_translation(facing(key, Vec3A::Y), centre.into()).inverse();
            Shadow {
                light_from_world: Mat4::from_scale(Vec3::new(1.0, 1.0, -0.25) / radius) * view,
                texel: 2.0 * radius / self.shadow_map.width() as f32,
            }
        });
        if let Some(Shadow { light_from_world, .. }) = shadow {
            let target = self.shadow_map.as_depth_target();
            let _ = target.clear(ClearState::depth(1.0)).write::<std::convert::Infallible>(|| {
                for draw in draws.iter().filter(|draw| draw.casts_shadow()) {
                    draw.upload_pose();
                    draw.run(&self.depth, Pass::Shadow, light_from_world, target.viewport());
                }
                Ok(())
            });
        }
        let target = RenderTarget::new(color.as_color_target(None), depth.as_depth_target());
        let _ = target.clear(ClearState::depth(1.0)).write::<std::convert::Infallible>(|| {
            self.draw_scene(frame, &draws, target.viewport(), key, shadow.unwrap_or_default());
            Ok(())
        });
        drop((target, draws));
        self.picture = Some(Picture { color, depth, frame: frame.clone() });
        self.release_framebuffer();
    }

    /// Gives drawing back to the window, as a user interface that shares the context expects.
    fn release_framebuffer(&self) {
        // SAFETY: the context is current, and binding no framebuffer is always valid.
        unsafe { self.context.bind_framebuffer(context::FRAMEBUFFER, None) };
    }

    fn upload(&mut self, frame: &Frame) {
        self.assets.retain(|(asset, _)| asset.strong_count() > 0);
        for item in &frame.items {
            let known = self.assets.iter().position(|(asset, _)| asset.as_ptr() == Arc::as_ptr(&item.asset));
            let index = known.unwrap_or_else(|| {
                self.assets.push((Arc::downgrade(&item.asset), GpuAsset::new(&self.context, &item.asset)));
                self.assets.len() - 1
            });
            self.assets[index].1.upload_textures(&self.context, &item.asset);
        }
    }

    fn draws_of<'a>(&'a self, item: &'a Item) -> impl Iterator<Item = Draw<'a>> {
        let character = &item.asset.character;
        let uploaded = self.assets.iter().filter(|(asset, _)| asset.as_ptr() == Arc::as_ptr(&item.asset));
        let parts = uploaded.flat_map(|(_, asset)| asset.parts.iter().map(move |part| (asset, part)));
        let drawn = character
            .parts()
            .zip(parts)
            .filter(|((mesh, part), _)| !part.triangles.is_empty() && !item.hidden.contains(&mesh.joint));
        drawn.map(move |((mesh, source), (asset, part))| {
            let palette = character.palette(mesh, source, &item.joints);
            let is_ghost = item.paint.is_some_and(|paint| paint.w < 1.0);
            let unpainted = source.material.map_or_else(Material::default, |index| item.material(index));
            let alpha = if is_ghost { Alpha::Blend } else { Alpha::Opaque };
            let slot = source.influences.first().map_or(0, |influence| influence.slots[0] as usize);
            let flags = item.drawn_slots(mesh, source);
            Draw {
                asset,
                part,
                source,
                blank: &self.blank,
                material: item.paint.map_or(unpainted, |color| Material {
                    color,
                    alpha,
                    double_sided: !is_ghost,
                    ..Material::default()
                }),
                weights: &item.weights[mesh.shapes.clone()],
                first_flag: if flags.is_empty() { -1 } else { 3 * palette.len() as i32 },
                is_mirrored: palette[slot].matrix3.determinant() < 0.0,
                centre: palette[slot].transform_point3a(part.centre.into()),
                pose: palette.iter().flat_map(rows_of).chain(flags.iter().map(|&flag| [flag; 4])).collect(),
                is_ghost,
            }
        })
    }

    fn draw_scene(&self, frame: &Frame, draws: &[Draw], viewport: Viewport, key: Vec3A, shadow: Shadow) {
        let camera = &frame.camera;
        let projection = camera.projection_beyond(frame.cut_away, viewport.aspect());
        let use_lights = |program: &Program| {
            program.use_depth_texture("shadow_map", &self.shadow_map);
            program.use_uniform("light_from_world", matrix(shadow.light_from_world));
            program.use_uniform("shadow_texel", shadow.texel);
            program.use_uniform("eye", vector(camera.eye()));
        };
        use_lights(&self.backdrop);
        let lens = Mat4::from_scale(Vec3::new(1.0 / projection.x_axis.x, 1.0 / projection.y_axis.y, 1.0));
        self.backdrop.use_uniform("world_from_view_ray", matrix(Mat4::from_quat(camera.rotation()) * lens));
        self.backdrop.use_uniform("focus", vector(camera.target));
        self.backdrop.use_uniform(
            "floor_from_world",
            matrix(frame.grid.map_or(Mat4::IDENTITY, |grid| grid.place.inverse().into())),
        );
        self.backdrop.use_uniform("spacing", frame.grid.map_or(0.0, |grid| grid.spacing));
        self.backdrop.use_vertex_attribute("corner", &self.corners);
        self.backdrop.draw_arrays(OVER_EVERYTHING, viewport, 3);

        let clip_from_world = projection * camera.view();
        for draw in draws {
            draw.upload_pose();
            let program = match draw.material.shading {
                Shading::Unlit => &self.unlit,
                Shading::Lit => {
                    use_lights(&self.lit);
                    self.lit.use_uniform("key_direction", vector(key));
                    self.lit.use_uniform("fill_direction", vector(camera.rotation() * FILL));
                    self.lit.use_uniform("rim_direction", vector(camera.rotation() * RIM));
                    &self.lit
                }
                Shading::Toon(_) => {
                    self.toon.use_uniform("eye", vector(camera.eye()));
                    self.toon.use_uniform("key_direction", vector(key));
                    &self.toon
                }
            };
            draw.run(program, Pass::Surface, clip_from_world, viewport);
            if let Some(outline) = draw.outline_pass(2.0 / projection.y_axis.y) {
                draw.run(program, outline, clip_from_world, viewport);
            }
        }
    }

    /// Copies the picture to a rectangle of the window: left, bottom, width and height in pixels. A picture of twice
    /// the size comes out antialiased.
    pub fn show(&self, [x, y, width, height]: [i32; 4]) {
        let Some(Picture { color, .. }) = &self.picture else { return };
        let screen = RenderTarget::screen(&self.context, (x + width).max(1) as u32, (y + height).max(1) as u32);
        let _ = screen.write::<std::convert::Infallible>(|| {
            self.copy.use_texture("picture", color);
            self.copy.use_vertex_attribute("corner", &self.corners);
            self.copy.draw_arrays(OVER_EVERYTHING, Viewport { x, y, width: width as u32, height: height as u32 }, 3);
            Ok(())
        });
    }

    /// Draws an antialiased picture, and reads it back.
    pub fn picture(&mut self, frame: &Frame, [width, height]: [u32; 2]) -> image::RgbaImage {
        self.draw(frame, [2 * width, 2 * height]);
        image::imageops::thumbnail(&self.read().unwrap_or_default(), width, height)
    }

    pub fn read(&self) -> Option<image::RgbaImage> {
        let Picture { color, .. } = self.picture.as_ref()?;
        let pixels = color.as_color_target(None).read::<[u8; 4]>();
        self.release_framebuffer();
        image::RgbaImage::from_raw(
            color.width(),
            color.height(),
            pixels.into_iter().flat_map(|[r, g, b, _]| [r, g, b, 255]).collect(),
        )
    }
}

const OVER_EVERYTHING: RenderStates = RenderStates {
    write_mask: WriteMask::COLOR,
    depth_test: DepthTest::Always,
    blend: Blend::Disabled,
    cull: Cull::None,
};

fn color_texture(context: &Context, [width, height]: [u32; 2]) -> Texture2D {
    let (linear, clamp) = (Interpolation::Linear, Wrapping::ClampToEdge);
    Texture2D::new_empty::<[u8; 4]>(context, width, height, linear, linear, None, clamp, clamp)
}
