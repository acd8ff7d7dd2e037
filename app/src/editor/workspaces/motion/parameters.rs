//! The parameters that drive blends.

use eframe::egui::{self, Ui};
use rigsmith_core::internal::actions::Parameter;
use rigsmith_core::internal::document::{CueKind, Rig, unique_name};

use super::State;
use super::fields::{Change, title_ui};
use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::widgets::fields::{drag, filled};
use crate::editor::widgets::theme;

pub fn list_ui(state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let chosen = &mut state.parameter;
    let rig = &mut session.document.project.rig;
    for (name, parameter) in rig.motion.parameters.clone() {
        ui.horizontal(|ui| {
            let button = egui::Button::selectable(*chosen == name, &name).truncate().right_text("");
            let label =
                ui.add_sized([theme::LABEL_WIDTH, theme::ROW_HEIGHT], button).on_hover_text("Show its settings");
            if label.clicked() {
                *chosen = if *chosen == name { String::new() } else { name.clone() };
            }
            let mut value = rig.scene.parameters.get(&name).copied().unwrap_or(parameter.value);
            ui.spacing_mut().slider_width = ui.available_width() - 76.0;
            let slider = egui::Slider::new(&mut value, parameter.min..=parameter.max)
                .clamping(egui::SliderClamping::Edits)
                .max_decimals(2);
            if ui.add(slider).labelled_by(label.id).on_hover_text("Its value in the preview").changed() {
                rig.scene.parameters.insert(name.clone(), value);
            }
        });
        if *chosen == name {
            *chosen = ui.push_id(&name, |ui| settings_ui(rig, &name, form, ui)).inner;
        } else {
            form.problems_ui(ui, &format!("motion.parameters.{name}.min"));
        }
    }
    if ui.button("Add Parameter").clicked() {
        *chosen = unique_name("parameter", |name| rig.motion.parameters.contains_key(name));
        rig.motion.parameters.insert(chosen.clone(), Parameter::default());
    }
}

/// Returns its name now.
fn settings_ui(rig: &mut Rig, name: &str, form: &mut Form, ui: &mut Ui) -> String {
    if let Some(wanted) = title_ui("Parameter", name, &rig.motion.parameters, ui) {
        return change(rig, name, wanted).unwrap_or_default();
    }
    if let Some(parameter) = rig.motion.parameters.get_mut(name) {
        form.within(&format!("motion.parameters.{name}"), parameter);
        form.number(
            ui,
            Field::new("First Value", "Its value in a game, until it is set.").key("value"),
            &mut parameter.value,
            "",
            parameter.min..=parameter.max.max(parameter.min),
        );
        for (label, key, value) in [("Minimum", "min", &mut parameter.min), ("Maximum", "max", &mut parameter.max)] {
            form.field(ui, Field::new(label, "It is kept between these.").key(key), value, |ui, value| {
                filled(ui, 1, drag(value, 1.0, "").speed(0.02))
            });
        }
        let tip = "About how long it takes to reach a new value.";
        form.number(ui, Field::new("Ease", tip).key("easeSeconds"), &mut parameter.ease_seconds, " s", 0.0..=3.0);
    }
    name.to_owned()
}

fn change(rig: &mut Rig, name: &str, change: Change) -> Option<String> {
    let new = change.apply(name, &mut rig.motion.parameters);
    let value = rig.scene.parameters.remove(name);
    let uses = rig.motion.actions.values_mut().flat_map(|action| [&mut action.parameter, &mut action.parameter_y]);
    uses.filter(|used| used.as_deref() == Some(name)).for_each(|used| used.clone_from(&new));
    rig.scene.parameters.extend(new.clone().zip(value));
    super::cues::rename(&mut rig.scene, CueKind::Parameter, name, new)
}
