//! The panel: the switch, the shake, and the sections.

use eframe::egui::{self, Ui};

use super::{State, chain, collider};
use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::widgets::fields::{hint_ui, triple};
use crate::editor::widgets::sections::section_ui;
use crate::editor::widgets::theme;

pub fn panel_ui(state: &mut State, session: &mut Session, ui: &mut Ui) {
    let mut form = Form::new(session);
    let springs = &mut session.document.rig().springs;
    state.settle_selection(springs);
    form.within("springs", springs);
    let tip = "Chains of bones swing after the body, in the editor, in a bake and in a game.";
    form.toggle(ui, Field::new("Swing", tip).key("enabled"), &mut springs.enabled);
    if springs.chains.is_empty() {
        let text = "There are no chains. Auto Setup looks for hair, tails and cloth that have bones of their own. \
                    Or pick the top bone of one below.";
        hint_ui(ui, theme::FAINT, text);
    } else if !springs.enabled && !springs.chains.values().any(|chain| chain.enabled) {
        hint_ui(ui, theme::FAINT, "Every chain is off. Switch on Swing, and This Chain for each that should move.");
    } else if !springs.enabled {
        hint_ui(ui, theme::FAINT, "The chains in the viewport are still. Switch on Swing to see them move.");
    }
    ui.horizontal_wrapped(|ui| buttons_ui(session, ui));

    section_ui(ui, "Chains", true, |ui| chain::section_ui(state, session, &mut form, ui));
    state.edits_colliders = false;
    section_ui(ui, "Colliders", true, |ui| {
        state.edits_colliders = true;
        collider::section_ui(state, session, &mut form, ui);
    });
    section_ui(ui, "Floor and Wind", false, |ui| surroundings_ui(session, &mut form, ui));
    form.finish(session);
}

fn buttons_ui(session: &mut Session, ui: &mut Ui) {
    let player = &mut session.player;
    let shake = ui.add_enabled(!player.preview.is_walking(), egui::Button::new("Shake the Character"));
    let shake = shake.on_disabled_hover_text("It is walking across the scene");
    if shake.on_hover_text("Or drag the dot at its feet").clicked() {
        player.shake.start();
        player.is_playing = true;
    }
    if ui.button("Find Chains").on_hover_text("Runs Auto Setup, which keeps your changes").clicked() {
        session.auto_setup();
    }
}

fn surroundings_ui(session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let metres = session.document.project.metres_per_unit();
    let rig = session.document.rig();
    form.within("springs", &rig.springs);
    let tip = "Chains stop at the floor that the feet are given, or else at the one under them at rest.";
    form.toggle(ui, Field::new("Stop at the Floor", tip).key("floor"), &mut rig.springs.floor);
    form.weight(ui, Field::new("Gusts", "How much the wind rises and falls.").key("gusts"), &mut rig.springs.gusts);
    form.within("scene", &rig.scene);
    let field = Field::new("Wind (m/s)", "Along the world's X, Y and Z, in this scene. A game sets its own.");
    form.field(ui, field.key("wind"), &mut rig.scene.wind, |ui, wind| triple(ui, wind, metres, ""));
}
