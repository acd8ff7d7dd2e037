//! The selected grip's carry and aim, as fields.

use eframe::egui::Ui;
use glam::{Quat, Vec3A};
use rigsmith_core::internal::carry::{BarrelAim, Carry, CarryStyle, Elbows, Muzzle};
use rigsmith_core::internal::grip::{GripMode, Place};

use super::State;
use super::carry_handles::CarryPart;
use crate::editor::session::form::{Field, Form};
use crate::editor::session::{Handle, Session};
use crate::editor::widgets::fields::{hint_ui, label_ui};
use crate::editor::widgets::sections::section_ui;
use crate::editor::widgets::theme;
use crate::editor::workspaces::gaze_fields::{Mark, target_ui};

/// While one of its sections is open, the viewport shows the whole body and that section's handles.
#[derive(Default)]
pub struct Editing {
    pub shows_carry: bool,
    pub shows_aim: bool,
    /// While the wrist is dragged: the hand's turn as the clip has it.
    pub clip_turn: Option<Quat>,
}

impl Editing {
    pub fn is_open(&self) -> bool {
        self.shows_carry || self.shows_aim
    }
}

pub fn sections_ui(state: &mut State, session: &mut Session, form: &mut Form, grip: Option<&str>, ui: &mut Ui) {
    let was_open = state.carry.is_open();
    let editing = &mut state.carry;
    (editing.shows_carry, editing.shows_aim) = (false, false);
    let rides =
        |name: &&str| session.document.project.rig.grips.get(*name).is_some_and(|grip| grip.mode == GripMode::Carry);
    let Some(name) = grip.filter(rides) else { return };
    section_ui(ui, "Carry", false, |ui| {
        editing.shows_carry = true;
        carry_ui(session, form, name, ui);
    });
    section_ui(ui, "Barrel Aim", false, |ui| {
        editing.shows_aim = true;
        aim_ui(session, form, name, ui);
    });
    if editing.is_open() != was_open {
        session.handle = editing.is_open().then(|| Handle::new(CarryPart::Wrist));
        session.frame_subject();
    }
}

/// Changes a grip's carry, which makes it the artist's own.
pub fn edit_carry(session: &mut Session, name: &str, edit: impl FnOnce(&mut Carry)) {
    let Some(old) = session.document.project.rig.grips.get(name).and_then(|grip| grip.carry.clone()) else { return };
    let mut carry = old.clone();
    edit(&mut carry);
    if carry != old
        && let Some(grip) = session.document.rig().grips.get_mut(name)
    {
        grip.carry = Some(Carry { proposed: false, ..carry });
    }
}

/// Changes the muzzle of a grip's prop, which makes it the artist's own.
pub fn edit_muzzle(session: &mut Session, name: &str, edit: impl FnOnce(&mut Muzzle)) {
    let rig = session.document.rig();
    let posable = rig.grips.get(name).and_then(|grip| rig.posables.get_mut(&grip.posable));
    let Some(muzzle) = posable.and_then(|posable| posable.muzzle.as_mut()) else { return };
    let old = muzzle.clone();
    edit(muzzle);
    muzzle.proposed &= *muzzle == old;
}

fn carry_ui(session: &mut Session, form: &mut Form, name: &str, ui: &mut Ui) {
    let grip = &session.document.project.rig.grips[name];
    let has_second = grip.second_hand.is_some();
    let old_style = grip.carry.as_ref().map_or(CarryStyle::Clip, |carry| carry.style);
    let is_proposed = grip.carry.as_ref().is_some_and(|carry| carry.proposed);
    let path = format!("grips.{name}.carry");
    let mut style = old_style;
    form.within(&path, &Carry::default());
    form.choice(
        ui,
        Field::new("Style", "Where the arms hold the prop. Each style starts from a place that suits it."),
        &mut style,
    );
    if style != old_style {
        session.document.project.restyle_carry(name, style);
    }
    ui.horizontal(|ui| {
        label_ui(ui, "");
        let button = ui.add_enabled(!is_proposed, eframe::egui::Button::new("Propose Carry"));
        let button = button.on_hover_text("Chooses the style, the place and the aim again, from the prop's shape");
        if button.on_disabled_hover_text("It is as it was proposed").clicked() {
            session.document.project.propose_carry(name, None);
        }
    });
    form.problems_ui(ui, &path);
    if session.player.preview.bound().grips.hands[session.document.project.rig.grips[name].hand]
        .as_ref()
        .is_some_and(|hand| hand.limb.is_none())
    {
        return hint_ui(
            ui,
            theme::WARNING,
            "No arm ends in this hand's bone, so the prop stays where the clip has it.",
        );
    }
    edit_carry(session, name, |carry| {
        if carry.style != CarryStyle::Clip {
            let tip = "The wrist from its shoulder: to the left, up and forward.";
            form.lengths(ui, Field::new("Wrist (cm)", tip), &mut carry.place.position, 1.0);
            form.rotation(ui, &mut carry.place.rotation);
            chest_turn_ui(form, &mut carry.chest_turn, ui);
            let tip = "How much of the clip's arm swing is kept.";
            form.weight(ui, Field::new("Swing", tip).key("swing"), &mut carry.swing);
            let tip = "How much the elbow bends with the clip's, as in a run.";
            form.weight(ui, Field::new("Flex", tip).key("flex"), &mut carry.flex);
            elbows_ui(form, &path, &mut carry.elbows, has_second, ui);
        }
        let wrist = &mut carry.wrist;
        form.within(&format!("{path}.wrist"), wrist);
        for (label, key, tip, angle) in [
            ("Wrist Bend", "bend", "To the palm, with the prop in it.", &mut wrist.bend),
            ("Wrist Spread", "spread", "To the thumb, with the prop in it.", &mut wrist.spread),
            ("Wrist Twist", "twist", "Inward, with the prop in it.", &mut wrist.twist),
        ] {
            form.number(ui, Field::new(label, tip).key(key), angle, "°", -120.0..=120.0);
        }
        form.within(&path, carry);
        let tip = "Moves the arms and the prop out of the body's capsules.";
        form.toggle(ui, Field::new("Keep Clear", tip).key("keepClear"), &mut carry.keep_clear);
    });
}

fn chest_turn_ui(form: &mut Form, degrees: &mut f32, ui: &mut Ui) {
    let tip = "To the leading hand's side, which brings the other shoulder forward.";
    form.number(ui, Field::new("Chest Turn", tip).key("chestTurn"), degrees, "°", -80.0..=80.0);
}

fn elbows_ui(form: &mut Form, path: &str, elbows: &mut Elbows, has_second: bool, ui: &mut Ui) {
    const TIP: &str = "How far it is lifted outward, from hanging under the arm.";
    form.within(&format!("{path}.elbows"), elbows);
    form.number(ui, Field::new("Elbow", TIP).key("lead"), &mut elbows.lead, "°", -45.0..=135.0);
    if has_second {
        form.number(ui, Field::new("Second Elbow", TIP).key("second"), &mut elbows.second, "°", -45.0..=135.0);
    }
}

fn aim_ui(session: &mut Session, form: &mut Form, name: &str, ui: &mut Ui) {
    let rig = &session.document.project.rig;
    let grip = &rig.grips[name];
    let (has_second, scale, posable) = (grip.second_hand.is_some(), grip.prop_scale, grip.posable.clone());
    let has_stock = rig.posables.get(&posable).and_then(|posable| posable.muzzle.as_ref()?.stock).is_some();
    let did_aim = grip.carry.as_ref().is_some_and(|carry| carry.aim.is_some());
    let path = format!("grips.{name}.carry.aim");
    let mut aims = did_aim;
    form.within(&path, &BarrelAim::default());
    form.toggle(ui, Field::new("Aims", "Whether an aim brings this prop's muzzle onto its target."), &mut aims);
    form.problems_ui(ui, &path);
    if aims && !did_aim {
        session.document.project.propose_aim(name);
    }
    if !aims {
        return edit_carry(session, name, |carry| carry.aim = None);
    }
    target_ui(session, form, Mark::Aim, ui);
    edit_carry(session, name, |carry| {
        if let Some(aim) = &mut carry.aim {
            stance_ui(form, &path, aim, Stance { has_stock, has_second }, ui);
        }
    });

    let mut wants_stock = has_stock;
    edit_muzzle(session, name, |muzzle| {
        form.within(&format!("posables.{posable}.muzzle"), muzzle);
        let tip = "In the prop's own coordinates. Its +Z is along the barrel, and its +Y to the prop's top.";
        form.lengths(ui, Field::new("Muzzle (cm)", tip), &mut muzzle.place.position, scale);
        ui.push_id("muzzle", |ui| form.rotation(ui, &mut muzzle.place.rotation));
        let tip = "On, it rests in the shoulder. Off, it is aimed at arm's length.";
        form.toggle(ui, Field::new("Has a Stock", tip), &mut wants_stock);
        if let Some(stock) = &mut muzzle.stock {
            form.lengths(ui, Field::new("Stock (cm)", "The point that rests in the shoulder."), stock, scale);
        }
    });
    if wants_stock != has_stock {
        session.document.project.set_has_stock(name, wants_stock);
    }
}

struct Stance {
    has_stock: bool,
    has_second: bool,
}

fn stance_ui(form: &mut Form, path: &str, aim: &mut BarrelAim, stance: Stance, ui: &mut Ui) {
    form.within(path, aim);
    let tip = "Keeps the stance of your own aim poses, and only corrects the barrel.";
    form.toggle(ui, Field::new("From the Pose", tip).key("fromPose"), &mut aim.from_pose);
    let tip = "The furthest that it aims to either side.";
    form.number(ui, Field::new("Max Yaw", tip).key("maxYaw"), &mut aim.max_yaw, "°", 0.0..=135.0);
    let tip = "The furthest that it aims up or down.";
    form.number(ui, Field::new("Max Pitch", tip).key("maxPitch"), &mut aim.max_pitch, "°", 0.0..=85.0);
    if aim.from_pose {
        return;
    }
    let label = if stance.has_stock { "Stock At (cm)" } else { "Wrist At (cm)" };
    form.lengths(ui, Field::new(label, "From the shoulder: to the left, up and forward."), &mut aim.position, 1.0);
    chest_turn_ui(form, &mut aim.chest_turn, ui);
    let tip = "How far the prop's top leans to the right.";
    form.number(ui, Field::new("Cant", tip).key("cant"), &mut aim.cant, "°", -90.0..=90.0);
    let tip = "How far the head is laid towards the stock.";
    form.weight(ui, Field::new("Cheek Weld", tip).key("cheekWeld"), &mut aim.cheek_weld);
    if !stance.has_second {
        let mut is_placed = aim.free_hand.is_some();
        let tip = "Gives the other hand a place behind this one, as on a bow's string.";
        form.toggle(ui, Field::new("Free Hand", tip), &mut is_placed);
        let behind = Place::new(-0.5 * Vec3A::from(aim.position), Quat::IDENTITY);
        aim.free_hand = is_placed.then(|| aim.free_hand.take().unwrap_or(behind));
        if let Some(place) = &mut aim.free_hand {
            ui.push_id("free hand", |ui| form.place(ui, place, 1.0));
            let tip = "Hooks its fingers. Otherwise they are the animation's.";
            form.toggle(ui, Field::new("On a String", tip).key("hooksString"), &mut aim.hooks_string);
        }
    }
    elbows_ui(form, path, &mut aim.elbows, stance.has_second || aim.free_hand.is_some(), ui);
}
