//! How a borrowed clip is fitted to the body: its contacts, each limb's reach, and the reference pose.

use eframe::egui::{self, Ui};
use rigsmith_core::internal::document::{Choice, ClipSource, RetargetedLimb};
use rigsmith_core::internal::model::Role;
use rigsmith_studio::retarget::MAX_ARM_SPACE;

use crate::editor::session::form::{Field, Form};
use crate::editor::widgets::fields::{label_ui, triple};

/// `role` is the one that is chosen in the diagram.
pub fn fields_ui(source: &mut ClipSource, role: Option<Role>, form: &mut Form, ui: &mut Ui) {
    let tip = "Keeps feet planted, the body on the floor, hands together and arms out of the body.";
    form.toggle(ui, Field::new("Keep Contacts", tip), &mut source.keep_contacts);
    if source.keep_contacts {
        contacts_ui(source, form, ui);
    }
    if !source.keep_contacts || source.arm_space != 0.0 {
        let tip = "Swings arms that hang out from the body, in a clip that is retargeted.";
        form.number(
            ui,
            Field::new("Arm Space", tip).key("armSpace"),
            &mut source.arm_space,
            "°",
            -MAX_ARM_SPACE..=MAX_ARM_SPACE,
        );
    }
    let tip = "Bones that lie on a hand or a foot, as ik_foot_l does, go along with it.";
    form.toggle(ui, Field::new("Carry Markers", tip), &mut source.carry_markers);
    form.toggle(ui, Field::new("Scale Keys", "Bones grow and shrink as the source's do."), &mut source.scale_keys);
    reference_ui(source, role, form, ui);
}

fn contacts_ui(source: &mut ClipSource, form: &mut Form, ui: &mut Ui) {
    for &limb in RetargetedLimb::ALL {
        let mut keeps_reach = source.keep_reach.contains(&limb);
        let tip = "Angles: the limb is bent as the source's is. Reach: its end goes as far, for its length.";
        form.field(ui, Field::new(limb.label(), tip), &mut keeps_reach, |ui, keeps_reach| {
            ui.selectable_value(keeps_reach, false, "Angles") | ui.selectable_value(keeps_reach, true, "Reach")
        });
        if keeps_reach != source.keep_reach.contains(&limb) {
            source.keep_reach.retain(|&other| other != limb);
            source.keep_reach.extend(keeps_reach.then_some(limb));
        }
    }
    ui.horizontal(|ui| {
        label_ui(ui, "Contacts");
        let again = ui.add_enabled(source.contacts.is_some(), egui::Button::new("Find Them Again"));
        let again = again.on_disabled_hover_text("They are as they were found. Edit them on the timeline.");
        if again.on_hover_text("Drops your edits of the lanes on the timeline").clicked() {
            source.contacts = None;
        }
    });
}

fn reference_ui(source: &mut ClipSource, role: Option<Role>, form: &mut Form, ui: &mut Ui) {
    let mut names: Vec<String> = source.reference_turns.keys().cloned().chain(role.map(Role::name)).collect();
    names.sort();
    names.dedup();
    if names.is_empty() {
        ui.weak("If a bone is turned wrongly all through the clip, click its role above to correct it.");
    }
    for name in names {
        let label = format!("Turn {}", Role::from_name(&name).map_or(name.clone(), Role::label));
        let tip = "Corrects the reference pose: turns this bone about the body's left, up and forward axes.";
        let mut turn = source.reference_turns.remove(&name).unwrap_or_default();
        form.field(ui, Field::new(&label, tip), &mut turn, |ui, turn| triple(ui, turn, 1.0, "°"));
        if turn != [0.0; 3] {
            source.reference_turns.insert(name, turn);
        }
    }
}
