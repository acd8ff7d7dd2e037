//! What a trigger senses: a shape, or a touch.

use eframe::egui::Ui;
use rigsmith_core::internal::layers::{EntryKind, EntryTouch, LayerEntry, SourceMode, TouchMode};
use rigsmith_core::internal::model::shape_key;

use super::{BoneField, Panel};
use crate::editor::widgets::fields::hint_ui;
use crate::editor::widgets::shape_list::shape_list_ui;
use crate::editor::widgets::theme;

impl Panel<'_> {
    pub(super) fn source_ui(&mut self, ui: &mut Ui, path: &str, entry: &mut LayerEntry) {
        let form = &mut self.form;
        let source = &mut entry.source;
        let mut picked = None;
        let shapes = &self.session.document.project.character().shapes;
        if shapes.is_empty() {
            hint_ui(ui, theme::WARNING, "This model has no shapes, so there is nothing to watch.");
        }
        form.within(&format!("{path}.source"), source);
        form.field(ui, ("Watches", "shape", "Its weight after every layer."), &mut source.shape, |ui, key| {
            shape_list_ui(ui, shapes, if key.is_empty() { "Choose a shape" } else { key }, &mut picked)
        });
        if let Some(shape) = picked {
            (source.shape, source.mesh) = (shape_key(shapes, shape), Some(shapes[shape].mesh.clone()));
        }
        if entry.kind == EntryKind::Follow {
            return;
        }
        form.choice(
            ui,
            ("Mode", "mode", "A ramp blends between two weights. A switch is on above one."),
            &mut source.mode,
        );
        if source.mode == SourceMode::Ramp {
            form.weight(ui, ("From", "from", "The weight at which it starts."), &mut source.from);
            form.weight(ui, ("To", "to", "The weight at which it is full."), &mut source.to);
        } else {
            form.weight(ui, ("Above", "from", "It is on above this weight."), &mut source.from);
        }
    }

    pub(super) fn touch_ui(&mut self, ui: &mut Ui, path: &str, field: BoneField, touch: &mut EntryTouch) {
        let form = &mut self.form;
        form.within(&format!("{path}.touch"), touch);
        form.bone(ui, ("Bone", "bone", "The bone that carries the ball."), touch.bone.as_deref(), field);
        form.choice(ui, ("Mode", "mode", "Hold is on or off. Fade goes by distance."), &mut touch.mode);
        if touch.mode == TouchMode::Hold || touch.flip {
            form.toggle(ui, ("Flip", "flip", "Each touch switches it on or off, and it stays so."), &mut touch.flip);
        }
        form.lengths(
            ui,
            ("Offset (cm)", "offset", "From the bone to the ball's centre, at rest."),
            &mut touch.offset,
            1.0,
        );
        form.length(ui, ("Radius", "radius", "It fires while a point is this near."), &mut touch.radius);
        if touch.mode == TouchMode::Fade {
            form.length(
                ui,
                ("Inner Radius", "innerRadius", "It is full while a point is this near."),
                &mut touch.inner_radius,
            );
        }
        if let Some(point) = &mut self.session.document.rig().scene.layers.touch {
            form.lengths(ui, ("Touch Point (cm)", "", "The preview's stand-in for a game's fingertip."), point, 1.0);
        }
    }
}
