//! The rendered picture under the overlays, and thumbnails.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use eframe::egui::{self, Rect, Ui};
use eframe::egui_glow::CallbackFn;
use glam::Affine3A;
use glam::Vec4;
use rigsmith_core::Side;
use rigsmith_core::internal::model::Posed;
use rigsmith_studio::project::Model;
use rigsmith_viewport::Item;
use rigsmith_viewport::{Camera, Frame, Renderer};

use crate::editor::session::Session;
use crate::editor::widgets::theme;
use crate::hand_view::{Isolate, isolate};
use crate::picture::{Assets, Shot, floor_level};

const CLAY: Vec4 = Vec4::new(0.55, 0.53, 0.5, 1.0);
/// A software renderer antialiases only once the picture has been still this long.
const STILL_SECONDS: f64 = 0.25;
const THUMBNAIL: u32 = 200;

pub struct Picture {
    /// Drawn once, with the next picture.
    pub companions: Vec<Companion>,
    /// Applied once, to the next picture: the hands that stay solid, and what becomes of the rest.
    pub isolated: Option<(Vec<Side>, Isolate)>,
    pub is_clay: bool,
    renderer: Result<Arc<Mutex<Renderer>>, String>,
    assets: Assets,
    last: Option<Shown>,
    /// The height of the floor under `floor_model`.
    floor_level: f32,
    floor_model: Weak<Model>,
}

struct Shown {
    frame: Frame,
    /// When it first showed, in seconds.
    since: f64,
}

/// Another character or pose, beside the rig's.
pub struct Companion {
    pub model: Arc<Model>,
    pub world_from_model: Affine3A,
    pub pose: Posed,
    pub weights: Vec<f32>,
    /// Without it, it is drawn as clay.
    pub paint: Option<Vec4>,
}

impl Picture {
    pub fn new(gl: Option<Arc<eframe::glow::Context>>) -> Self {
        let renderer = gl
            .ok_or_else(|| "There is no OpenGL context.".to_owned())
            .and_then(|gl| Renderer::new(gl).map_err(|error| error.to_string()));
        Self {
            companions: Vec::new(),
            isolated: None,
            is_clay: false,
            renderer: renderer.map(|renderer| Arc::new(Mutex::new(renderer))),
            assets: Assets::default(),
            last: None,
            floor_level: 0.0,
            floor_model: Weak::new(),
        }
    }

    /// A small picture of a frame, which is empty if there is no frame. `None` when nothing can be drawn.
    pub fn thumbnail(&mut self, frame: impl FnOnce(&mut Assets) -> Option<Frame>) -> Option<egui::ColorImage> {
        let mut renderer = self.renderer.as_ref().ok()?.lock().unwrap_or_else(PoisonError::into_inner);
        let frame = frame(&mut self.assets);
        self.assets.take_fresh().iter().for_each(|asset| drop(asset.decode()));
        if let Some(frame) = &frame {
            renderer.draw(frame, [THUMBNAIL; 2]);
        }
        let pixels = renderer.read().unwrap_or_default();
        let size = [pixels.width(), pixels.height()].map(|side| side as usize);
        Some(egui::ColorImage::from_rgba_unmultiplied(size, &pixels))
    }

    /// Draws a frame that is not the viewport's, or says why nothing can be drawn.
    pub fn draw_apart(&mut self, frame: &Frame, size: [u32; 2]) -> Result<image::RgbaImage, String> {
        let renderer = self.renderer.as_ref().map_err(String::clone)?;
        Ok(renderer.lock().unwrap_or_else(PoisonError::into_inner).picture(frame, size))
    }

    pub fn ui(&mut self, session: &Session, camera: Camera, shows_scenery: bool, rect: Rect, ui: &Ui) {
        let shared = match &self.renderer {
            Ok(shared) => shared.clone(),
            Err(why) => {
                ui.painter().text(
                    rect.center(),
                    egui::Align2::CENTER_CENTER,
                    why,
                    egui::FontId::default(),
                    theme::FAINT,
                );
                return;
            }
        };
        let mut renderer = shared.lock().unwrap_or_else(PoisonError::into_inner);
        let project = &session.document.project;
        if self.floor_model.as_ptr() != Arc::as_ptr(&project.model) {
            self.floor_model = Arc::downgrade(&project.model);
            self.floor_level = floor_level(project);
        }

        let bare = rigsmith_core::internal::document::Scene::default();
        let shot = if shows_scenery { session.shot() } else { Shot { scene: &bare, ..session.shot() } };
        let mut frame = shot.frame(&mut self.assets, camera, self.floor_level);
        if !session.player.is_playing && !session.player.preview.is_driven() {
            // A paused level is clicked on, so all of it shows.
            frame.cut_away = 0.0;
        }
        frame.items[0].paint = self.is_clay.then_some(CLAY);
        if let Some((sides, mode)) = self.isolated.take() {
            isolate(&mut frame, &shot, &sides, mode);
        }
        for Companion { model, world_from_model, pose, weights, paint } in std::mem::take(&mut self.companions) {
            let mut item = Item::posed(&self.assets.of(&model), world_from_model, &pose.model, &weights);
            item.paint = paint.or(Some(CLAY));
            frame.items.push(item);
        }
        for asset in self.assets.take_fresh() {
            let context = ui.ctx().clone();
            let warnings = session.texture_warnings.clone();
            std::thread::spawn(move || {
                let found = asset.decode();
                warnings.lock().unwrap_or_else(PoisonError::into_inner).extend(found);
                context.request_repaint();
            });
        }
        let now = ui.input(|input| input.time);
        let since = self.last.as_ref().filter(|last| last.frame == frame).map_or(now, |last| last.since);
        let is_rough = renderer.is_software() && now - since < STILL_SECONDS;
        if is_rough {
            ui.ctx().request_repaint_after_secs(STILL_SECONDS as f32);
        }
        let density = ui.pixels_per_point() * if is_rough || ui.pixels_per_point() >= 2.0 { 1.0 } else { 2.0 };
        renderer.draw(&frame, [rect.width(), rect.height()].map(|side| (side * density).round() as u32));
        self.last = Some(Shown { frame, since });
        drop(renderer);

        let show = CallbackFn::new(move |info, _| {
            let place = info.viewport_in_pixels();
            shared.lock().unwrap_or_else(PoisonError::into_inner).show([
                place.left_px,
                place.from_bottom_px,
                place.width_px,
                place.height_px,
            ]);
        });
        ui.painter().add(egui::PaintCallback { rect, callback: Arc::new(show) });
    }
}
