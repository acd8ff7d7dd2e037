//! What a trigger senses: a shape, or a touch.

use eframe::egui::Ui;
use rigsmith_core::internal::layers::{EntryKind, EntryTouch, LayerEntry, SourceMode, TouchMode};
use rigsmith_core::internal::model::shape_key;

use super::{BoneField, Panel};
use crate::editor::session::form::Field;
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
        form.field(
            ui,
            Field::new("Watches", "Its weight after every layer.").key("shape"),
            &mut source.shape,
            |ui, key| shape_list_ui(ui, shapes, if key.is_empty() { "Choose a shape" } else { key }, &mut picked),
        );
        if let Some(shape) = picked {
            (source.shape, source.mesh) = (shape_key(shapes, shape), Some(shapes[shape].mesh.clone()));
        }
        if entry.kind == EntryKind::Follow {
            return;
        }
        form.choice(
            ui,
            Field::new("Mode", "A ramp blends between two weights. A switch is on above one.").key("mode"),
            &mut source.mode,
        );
        if source.mode == SourceMode::Ramp {
            form.weight(ui, Field::new("From", "The weight at which it starts.").key("from"), &mut source.from);
            form.weight(ui, Field::new("To", "The weight at which it is full.").key("to"), &mut source.to);
        } else {
            form.weight(ui, Field::new("Above", "It is on above this weight.").key("from"), &mut source.from);
        }
    }

    pub(super) fn touch_ui(&mut self, ui: &mut Ui, path: &str, field: BoneField, touch: &mut EntryTouch) {
        let form = &mut self.form;
        form.within(&format!("{path}.touch"), touch);
        form.bone(ui, Field::new("Bone", "The bone that carries the ball.").key("bone"), touch.bone.as_deref(), field);
        form.choice(ui, Field::new("Mode", "Hold is on or off. Fade goes by distance.").key("mode"), &mut touch.mode);
        if touch.mode == TouchMode::Hold || touch.flip {
            form.toggle(
                ui,
                Field::new("Flip", "Each touch switches it on or off, and it stays so.").key("flip"),
                &mut touch.flip,
            );
        }
        form.lengths(
            ui,
            Field::new("Offset (cm)", "From the bone to the ball's centre, at rest.").key("offset"),
            &mut touch.offset,
            1.0,
        );
        form.length(ui, Field::new("Radius", "It fires while a point is this near.").key("radius"), &mut touch.radius);
        if touch.mode == TouchMode::Fade {
            form.length(
                ui,
                Field::new("Inner Radius", "It is full while a point is this near.").key("innerRadius"),
                &mut touch.inner_radius,
            );
        }
        if let Some(point) = &mut self.session.document.rig().scene.layers.touch {
            form.lengths(
                ui,
                Field::new("Touch Point (cm)", "The preview's stand-in for a game's fingertip."),
                point,
                1.0,
            );
        }
    }
}
