//! The selected chain's fields.

use eframe::egui::{self, Ui};
use rigsmith_core::internal::document::Choice;
use rigsmith_core::internal::springs::SpringChain;

use super::{BoneField, State, selection_ui};
use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::widgets::fields::{drag, filled, hint_ui, triple};
use crate::editor::widgets::{sections, theme};

/// The most stiffness or gravity that a drag reaches, in metres a second.
const FASTEST: f32 = 20.0;
const MOST_WIND: f32 = 4.0;

pub fn section_ui(state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let metres = session.document.project.metres_per_unit();
    let springs = &mut session.document.rig().springs;
    if !springs.chains.is_empty() {
        let field = Field::new("Chain", "The one to edit. Or click it in the viewport.");
        selection_ui(form, ui, field, &state.known_chains, &mut state.chain);
    }
    if let Some(chain) = springs.chains.get_mut(&state.chain) {
        let path = format!("springs.chains.{}", state.chain);
        form.problems_ui(ui, &path);
        form.within(&path, chain);
        motion_ui(chain, metres, form, ui);
        sections::section_ui(ui, "More of the Chain", false, |ui| more_ui(state, chain, form, ui));
        let kind = chain.kind.label();
        ui.horizontal_wrapped(|ui| {
            let tip = format!("Gives these values to every chain of the kind {kind}");
            if ui.button("Copy to Its Kind").on_hover_text(tip).clicked() {
                springs.copy_to_kind(&state.chain);
            }
            if ui.button("Remove Chain").on_hover_text("Auto Setup does not bring it back").clicked() {
                springs.remove_chain(&state.chain);
            }
        });
    }
    let field = Field::new("Add a Chain", "Its top bone. It runs down the longest line of bones from there.");
    form.bone(ui, field, None, BoneField::NewChain);
}

fn motion_ui(chain: &mut SpringChain, metres: f32, form: &mut Form, ui: &mut Ui) {
    form.toggle(ui, Field::new("This Chain", "Whether it swings.").key("enabled"), &mut chain.enabled);
    if !chain.enabled {
        let text = "It is off. Auto Setup leaves a chain so when the model's own clips move it. Switched on, it \
                    swings on top of them.";
        hint_ui(ui, theme::FAINT, text);
    }
    let mut speed_ui = |field: Field, value: &mut f32| {
        form.field(ui, field, value, |ui, value| {
            filled(ui, 1, drag(value, metres, " m/s").range(0.0..=FASTEST).speed(0.01))
        });
    };
    let tip = "How quickly each bone's end is drawn back to where the animation points it.";
    speed_ui(Field::new("Stiffness", tip).key("stiffness"), &mut chain.stiffness);
    let tip = "How quickly each bone's end is drawn down. Above the stiffness, the chain hangs.";
    speed_ui(Field::new("Gravity", tip).key("gravity"), &mut chain.gravity);
    let tip = "With little it swings on and on. With much it trails, as in water.";
    form.weight(ui, Field::new("Drag", tip).key("drag"), &mut chain.drag);
    let tip = "How far it stays from colliders and the floor.";
    form.length(ui, Field::new("Thickness", tip).key("radius"), &mut chain.radius);
    let field = Field::new("Angle Limit", "The most that a bone bends from its animation.").key("angleLimit");
    form.number(ui, field, &mut chain.angle_limit, "°", 0.0..=SpringChain::NO_LIMIT);
    let tip = "The share of the centre's travel that takes the chain along, and does not make it trail.";
    form.weight(ui, Field::new("Carried", tip).key("carried"), &mut chain.carried);
}

fn more_ui(state: &State, chain: &mut SpringChain, form: &mut Form, ui: &mut Ui) {
    form.choice(ui, Field::new("Kind", "Chains of one kind can be tuned together.").key("kind"), &mut chain.kind);
    let field = Field::new("Centre", "What carries the chain along.").key("centre");
    form.bone(ui, field, chain.centre.as_deref(), BoneField::Centre(state.chain.clone()));
    let field = Field::new("Catches Wind", "The share of the wind that it feels.").key("wind");
    form.number(ui, field, &mut chain.wind, "", 0.0..=MOST_WIND);
    let field = Field::new("Gravity's Way", "Along the world's X, Y and Z.").key("gravityDirection");
    form.field(ui, field, &mut chain.gravity_direction, |ui, direction| triple(ui, direction, 1.0, ""));
    if let Some(tip) = &mut chain.tip {
        let field = Field::new("Tip (cm)", "From the last bone to the chain's end, in the model's axes at rest.");
        form.lengths(ui, field, tip, 1.0);
    }
    let field = Field::new("Sewn To", "The next chain of a skirt or a cape. The cloth between them meets colliders.");
    form.field(ui, field.key("sewnTo"), &mut chain.sewn_to, |ui, sewn_to| {
        let list = egui::ComboBox::from_id_salt("seam").width(ui.available_width()).truncate();
        let list = list.selected_text(sewn_to.as_deref().unwrap_or("None")).show_ui(ui, |ui| {
            ui.selectable_value(sewn_to, None, "None");
            for name in state.known_chains.iter().filter(|&name| *name != state.chain) {
                ui.selectable_value(sewn_to, Some(name.clone()), name);
            }
        });
        list.response
    });
    profile_ui(chain, form, ui);
}

/// A row for each bone, with its factors on the chain's values.
fn profile_ui(chain: &mut SpringChain, form: &mut Form, ui: &mut Ui) {
    ui.weak("Each bone's share of stiffness, gravity, drag and thickness");
    let links = chain.link_count();
    let profile = &mut chain.profile;
    for (place, bone) in chain.bones[..links].iter().enumerate() {
        let lists = [&mut profile.stiffness, &mut profile.gravity, &mut profile.drag, &mut profile.radius];
        let before = lists.each_ref().map(|factors| factors.get(place).copied().unwrap_or(1.0));
        let mut factors = before;
        form.field(ui, Field::new(&format!("Bone {}", place + 1), bone), &mut factors, |ui, factors| {
            let mut left = factors.len() + 1;
            let [first, others @ ..] = factors.each_mut().map(|factor| {
                left -= 1;
                filled(ui, left, drag(factor, 1.0, "").range(0.0..=FASTEST).speed(0.01))
            });
            others.into_iter().fold(first, |all, response| all | response)
        });
        for ((list, factor), was) in lists.into_iter().zip(factors).zip(before) {
            if factor != was {
                list.resize(list.len().max(links), 1.0);
                list[place] = factor;
            }
        }
    }
}
