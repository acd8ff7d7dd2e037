//! The options of the Export dialog.

use eframe::egui::{self, Ui};
use rigsmith_studio::clip_compression::Tolerance;
use rigsmith_studio::export::{Extras, bakeable_clips};
use rigsmith_studio::glb::Compression;

use crate::editor::session::Document;
use crate::editor::widgets::theme;

/// About five clips.
const CLIP_LIST_HEIGHT: f32 = 150.0;
/// In millimetres for each point that the pointer is dragged.
const TOLERANCE_SPEED: f64 = 0.01;

/// Options that this rig does not offer are reset, since they may be left from another.
pub fn export_options_ui(extras: &mut Extras, document: &Document, ui: &mut Ui) {
    let project = &document.project;
    clip_compression_ui(&mut extras.clip_tolerance, ui);
    ui.checkbox(&mut extras.baked_glb, "Also a GLB that needs no runtime")
        .on_hover_text("Every clip and action solved, and each grip as a finger clip with sockets");
    if extras.baked_glb {
        ui.indent("baked", |ui| baked_options_ui(extras, &bakeable_clips(&document.solver), ui));
    }
    let has_bone_map = project.has_bone_map();
    extras.godot_bone_map &= has_bone_map;
    ui.add_enabled(has_bone_map, egui::Checkbox::new(&mut extras.godot_bone_map, "Also a Godot BoneMap"))
        .on_hover_text("For retargeting onto Godot's humanoid profile")
        .on_disabled_hover_text("Godot's profile is for a humanoid with a skin");

    extras.keep_vrm &= project.is_vrm();
    if project.is_vrm() {
        ui.checkbox(&mut extras.keep_vrm, "Keep the .vrm suffix")
            .on_hover_text("Importers go by it. Otherwise the same file is named .glb.");
    }
    let is_compressed = project.is_compressed();
    let mut is_kept = is_compressed && extras.compression == Compression::Keep;
    if is_compressed {
        ui.checkbox(&mut is_kept, "Keep mesh and texture compression").on_hover_text(
            "Smaller files, which Godot and Bevy may refuse. Otherwise meshes and textures are decoded.",
        );
    }
    extras.compression = Compression::kept_if(is_kept);
    for warning in project.licence_warnings() {
        ui.colored_label(theme::WARNING, warning);
    }
}

fn clip_compression_ui(tolerance: &mut Option<Tolerance>, ui: &mut Ui) {
    let mut is_on = tolerance.is_some();
    let mut millimetres = tolerance.unwrap_or_default().millimetres();
    ui.horizontal(|ui| {
        ui.checkbox(&mut is_on, "Compress the clips")
            .on_hover_text("A smaller file of clips. They take as much memory as before once they are loaded.");
        if is_on {
            let label = ui.label("Tolerance").id;
            let field = egui::DragValue::new(&mut millimetres).range(Tolerance::MILLIMETRES).speed(TOLERANCE_SPEED);
            ui.add(field.suffix(" mm"))
                .labelled_by(label)
                .on_hover_text("How far a point 3 cm from any joint may move");
        }
    });
    *tolerance = is_on.then(|| Tolerance::new(millimetres).unwrap_or_default());
}

fn baked_options_ui(extras: &mut Extras, clips: &[&str], ui: &mut Ui) {
    ui.checkbox(&mut extras.replace_clips, "Replace the model's clips").on_hover_text(
        "Solved clips keep the original names. Otherwise the file has each twice, once with \"(solved)\".",
    );
    let mut is_choosing = extras.baked_clips.is_some();
    ui.checkbox(&mut is_choosing, "Only some clips");
    if !is_choosing {
        extras.baked_clips = None;
        return;
    }
    let chosen = extras.baked_clips.get_or_insert_default();
    chosen.retain(|name| clips.contains(&name.as_str()));
    ui.indent("clips", |ui| clip_list_ui(chosen, clips, ui));
}

fn clip_list_ui(chosen: &mut Vec<String>, clips: &[&str], ui: &mut Ui) {
    ui.horizontal(|ui| {
        if ui.small_button("All").clicked() {
            *chosen = clips.iter().map(|&clip| clip.to_owned()).collect();
        }
        if ui.small_button("None").clicked() {
            chosen.clear();
        }
        ui.weak(format!("{} of {} chosen", chosen.len(), clips.len()));
    });
    let list = egui::ScrollArea::vertical().max_height(CLIP_LIST_HEIGHT).min_scrolled_height(CLIP_LIST_HEIGHT);
    list.auto_shrink([false, true]).show(ui, |ui| {
        for &clip in clips {
            let mut is_chosen = chosen.iter().any(|name| name == clip);
            if ui.checkbox(&mut is_chosen, clip).changed() {
                chosen.retain(|name| name != clip);
                chosen.extend(is_chosen.then(|| clip.to_owned()));
            }
        }
    });
}
