//! The Layers workspace.

use eframe::egui::Ui;
use glam::Vec3A;

use crate::core::model::math::Bounds;
use crate::editor::Session;
use crate::editor::view::Overlay;

#[derive(Default)]
pub struct State {}

/// A field of this workspace that holds a bone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoneField {}

impl BoneField {
    pub fn label(self) -> String {
        match self {}
    }

    pub fn assign(self, _session: &mut Session, _key: Option<String>) {
        match self {}
    }
}

pub fn panel_ui(_session: &mut Session, _ui: &mut Ui) {}

pub fn overlay(_session: &mut Session, _overlay: &mut Overlay) {}

pub fn status(_session: &Session) -> String {
    String::new()
}

pub fn subject(_session: &Session) -> Option<(Bounds, Vec3A)> {
    None
}

/// Copies the layers of another rig file into this one.
pub fn merge_rig(_editor: &mut crate::editor::Editor, _path: std::path::PathBuf) {}
