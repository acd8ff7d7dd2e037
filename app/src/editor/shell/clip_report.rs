//! What compression did to each clip, shown after an export.

use eframe::egui::{self, Ui};
use rigsmith_studio::clip_compression::{ClipReport, Report};

/// About twelve clips.
const TABLE_HEIGHT: f32 = 320.0;

pub fn clip_report_ui(report: &Report, ui: &mut Ui) {
    ui.heading("Compressed clips");
    ui.label(report.summary());
    egui::ScrollArea::both().max_height(TABLE_HEIGHT).auto_shrink([false, true]).show(ui, |ui| {
        egui::Grid::new("clip report").striped(true).show(ui, |ui| {
            ClipReport::HEADINGS.into_iter().for_each(|heading| _ = ui.weak(heading));
            ui.end_row();
            for clip in &report.clips {
                clip.cells().into_iter().for_each(|cell| _ = ui.label(cell));
                ui.end_row();
            }
        });
    });
}
