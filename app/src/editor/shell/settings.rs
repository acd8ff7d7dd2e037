//! What the editor remembers from one run to the next.

use std::path::{Path, PathBuf};

use eframe::egui::Vec2;
use rigsmith_core::internal::json::read_values;
use serde::{Deserialize, Serialize};

use super::{Editor, Home};
use crate::editor::widgets::sections::{Folds, with_folds};

const MAX_RECENT: usize = 10;
/// The sizes that the interface steps through.
const SCALES: [f32; 8] = [0.75, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0];
pub const SMALLEST_WINDOW: Vec2 = Vec2::new(960.0, 560.0);
/// Graphics drivers refuse a window with a longer side.
const LARGEST_WINDOW: Vec2 = Vec2::splat(8192.0);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    /// Newest first.
    pub recent: Vec<String>,
    pub scale: f32,
    /// In the system's points, which the scale does not change.
    pub window_size: [f32; 2],
    /// In pixels. Wayland does not tell.
    pub window_position: Option<[i32; 2]>,
    pub is_maximized: bool,
    pub scroll_always_zooms: bool,
    pub shows_outliner: bool,
    pub outliner_width: f32,
    pub settings_width: f32,
    /// The title of the last one in use.
    pub workspace: String,
    pub folds: Folds,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            recent: Vec::new(),
            scale: 1.0,
            window_size: [1280.0, 720.0],
            window_position: None,
            is_maximized: false,
            scroll_always_zooms: false,
            shows_outliner: true,
            outliner_width: 200.0,
            settings_width: 340.0,
            workspace: String::new(),
            folds: Folds::new(),
        }
    }
}

impl Settings {
    /// The defaults, if the file is missing or damaged.
    pub fn read(home: Option<&Home>) -> Self {
        let bytes = home.and_then(|home| rigsmith_core::internal::files::read(&home.settings).ok()).unwrap_or_default();
        let stored: Self = read_values(&bytes).unwrap_or_default();
        let window_size = Vec2::from(stored.window_size).clamp(SMALLEST_WINDOW, LARGEST_WINDOW).into();
        Self { window_size, scale: stored.scale.clamp(SCALES[0], SCALES[SCALES.len() - 1]), ..stored }
    }

    pub fn add_recent(&mut self, path: &Path) {
        let path = rigsmith_studio::project::resolve(Path::new("."), &path.to_string_lossy());
        self.recent.retain(|known| *known != path);
        self.recent.insert(0, path);
        self.recent.truncate(MAX_RECENT);
    }

    /// The next scale up or down, if there is one. No step is the usual scale.
    pub fn scale_after(&self, step: i32) -> Option<f32> {
        match step {
            0 => Some(1.0),
            1.. => SCALES.into_iter().find(|&scale| scale > self.scale),
            _ => SCALES.into_iter().rfind(|&scale| scale < self.scale),
        }
    }

    /// Gives a new window its scale, its folds and its place.
    pub fn apply(&self, creation: &eframe::CreationContext) {
        creation.egui_ctx.options_mut(|options| options.zoom_with_keyboard = false);
        creation.egui_ctx.set_zoom_factor(self.scale);
        with_folds(&creation.egui_ctx, |folds| folds.clone_from(&self.folds));
        let Some((window, [x, y])) = creation.winit_window().zip(self.window_position) else { return };
        // The monitor that it was on may have been unplugged.
        for monitor in window.available_monitors() {
            let mut corner = monitor.position();
            let size = monitor.size();
            let is_within = |at: i32, start: i32, length: u32| at >= start && at.abs_diff(start) < length * 9 / 10;
            if is_within(x, corner.x, size.width) && is_within(y, corner.y, size.height) && !self.is_maximized {
                corner.x = x;
                corner.y = y;
                window.set_outer_position(corner);
            }
        }
    }
}

impl Editor {
    pub(super) fn recent_files(&self) -> impl Iterator<Item = PathBuf> {
        self.settings.recent.iter().map(PathBuf::from)
    }

    /// Notes how the window is now, and saves the settings if they have changed.
    pub(super) fn keep_settings(&mut self) {
        let Some(home) = &self.home else { return };
        let settings = &mut self.settings;
        let context = &self.context;
        let size = context.content_rect().size() * context.zoom_factor();
        let density = context.pixels_per_point();
        context.input(|input| {
            let window = input.viewport();
            settings.is_maximized = window.maximized.unwrap_or(settings.is_maximized);
            if ![window.maximized, window.minimized, window.fullscreen].contains(&Some(true)) {
                settings.window_size = size.round().into();
                let corner = window.outer_rect.map(|rect| (rect.min * density).round());
                settings.window_position = corner.map(|corner| [corner.x as i32, corner.y as i32]);
            }
        });
        with_folds(context, |folds| {
            if settings.folds != *folds {
                settings.folds.clone_from(folds);
            }
        });
        if *settings != self.kept_settings {
            self.kept_settings = settings.clone();
            let settings = settings.clone();
            self.writer
                .write(home.settings.clone(), move || serde_json::to_string_pretty(&settings).unwrap_or_default());
        }
    }
}
