//! The list of stages, with the IK steps between them.

use eframe::egui::{self, Color32, RichText, Sense, Ui};
use rigsmith_core::internal::document::Rig;
use rigsmith_core::internal::frame::Stages;

use super::{State, actions, cues, following, gestures, overrides, sockets};
use crate::editor::session::Session;
use crate::editor::session::form::Form;
use crate::editor::widgets::buttons::named;
use crate::editor::widgets::fields::hint_ui;
use crate::editor::widgets::theme;
use crate::editor::workspaces::gaze_fields::{gaze_ui, texture_ui};

#[derive(Clone, Copy)]
pub struct Title<'a> {
    number: &'a str,
    pub name: &'a str,
}

/// One for each stage.
pub const TITLES: [Title; 11] = [
    Title { number: "", name: "Action and Aim" },
    Title { number: "0", name: "The Game's Own, Carry" },
    Title { number: "1", name: "Gaze" },
    Title { number: "2", name: "Pointing" },
    Title { number: "3", name: "Pose Overrides" },
    Title { number: "4", name: "Gestures" },
    Title { number: "5", name: "Nod and Shake" },
    Title { number: "6", name: "Breath and Sway" },
    Title { number: "7", name: "Eyes" },
    Title { number: "8", name: "Unused" },
    Title { number: "9", name: "The Game's Last" },
];
pub const INITIAL: usize = 0;
/// The rows in which only a game's own code runs, or nothing. The first also has the grips' carries.
const GAMES_OWN: usize = 1;
const UNUSED: usize = 9;
const GAMES_LAST: usize = 10;
pub const OVERRIDES: usize = 4;
pub const GESTURES: usize = 5;
/// The row of the cues, after those of the stages.
pub const CUES: usize = TITLES.len();
pub const SOCKETS: usize = CUES + 1;

/// An IK step that is being dragged.
struct Dragged(usize);

struct IkStep<'a> {
    name: &'static str,
    after_stage: &'a mut u8,
}

fn ik_steps(rig: &mut Rig) -> [IkStep<'_>; 4] {
    [
        IkStep { name: "Hold", after_stage: &mut rig.hold.after_stage },
        IkStep { name: "Reach", after_stage: &mut rig.reach.after_stage },
        IkStep { name: "Grips", after_stage: &mut rig.poser.after_stage },
        IkStep { name: "Contact", after_stage: &mut rig.contact.after_stage },
    ]
}

pub fn list_ui(state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    for (row, title) in TITLES.iter().enumerate() {
        if is_empty(state, session, row) {
            steps_ui(session, row, &format!("after stage {}, IK:", title.number), ui);
            continue;
        }
        row_ui(state, session, row, ui);
        if state.open == Some(row) {
            ui.push_id(row, |ui| settings_ui(state, session, form, row, ui));
            ui.separator();
        }
        steps_ui(session, row, "then IK:", ui);
    }
    ui.separator();
    let title = format!("Cues on the Timeline ({})", session.document.rig().scene.cues.len());
    title_ui(state, session, CUES, Title { number: "", name: &title }, ui.available_width(), ui);
    if state.open == Some(CUES) {
        cues::list_ui(state, session, form, ui);
    }
    let title = format!("Sockets on the Body ({})", session.document.rig().sockets.len());
    title_ui(state, session, SOCKETS, Title { number: "", name: &title }, ui.available_width(), ui);
    if state.open == Some(SOCKETS) {
        sockets::panel_ui(state, session, form, ui);
    }

    // The action always shows under a solo, or there would be nothing for the stage to act on.
    let muted = std::array::from_fn(|row| state.solo.map_or(state.muted[row], |solo| row != solo && row != INITIAL));
    let cut = state.until.map_or(0, |row| (TITLES.len() - 1 - row) as u8);
    session.player.set_stages(Stages { muted, cut });
}

/// Whether nothing of the rig's runs in a row's stage, and none of its switches is set.
fn is_empty(state: &State, session: &Session, row: usize) -> bool {
    let has_nothing = match row {
        GAMES_OWN => session.document.bound.grips.values().all(|grip| grip.carry.is_none()),
        UNUSED | GAMES_LAST => true,
        _ => false,
    };
    has_nothing && !state.muted[row] && state.solo != Some(row) && state.until != Some(row)
}

fn title_ui(
    state: &mut State,
    session: &mut Session,
    row: usize,
    Title { number, name: title }: Title,
    width: f32,
    ui: &mut Ui,
) -> egui::Response {
    let is_open = state.open == Some(row);
    let (rect, response) = ui.allocate_exact_size(egui::vec2(width, theme::ROW_HEIGHT), Sense::click());
    let response = named(response, title);
    if is_open || response.hovered() {
        ui.painter().rect_filled(rect, 4.0, if is_open { ui.visuals().selection.bg_fill } else { theme::LINE });
    }
    let mut arrow = response.clone();
    arrow.rect = egui::Rect::from_center_size(rect.left_center() + egui::vec2(9.0, 0.0), egui::Vec2::splat(10.0));
    egui::collapsing_header::paint_default_icon(ui, f32::from(is_open), &arrow);
    let stages = session.player.stages();
    let shows = row >= CUES || !stages.muted[row] && row + usize::from(stages.cut) < TITLES.len();
    for (x, text, color) in
        [(22.0, number, theme::FAINT), (38.0, title, if shows { Color32::WHITE } else { theme::FAINT })]
    {
        let font = egui::TextStyle::Body.resolve(ui.style());
        ui.painter().text(rect.left_center() + egui::vec2(x, 0.0), egui::Align2::LEFT_CENTER, text, font, color);
    }
    if response.clicked() {
        state.open = (!is_open).then_some(row);
        session.selected_bone = None;
        if row == OVERRIDES && !is_open {
            overrides::begin(session);
        }
    }
    response
}

fn row_ui(state: &mut State, session: &mut Session, row: usize, ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 4.0;
        let response = title_ui(state, session, row, TITLES[row], ui.available_width() - 140.0, ui);
        if let Some(stage) = row.checked_sub(1) {
            if response.dnd_hover_payload::<Dragged>().is_some() {
                ui.painter().hline(response.rect.x_range(), response.rect.bottom(), (2.0, theme::ACCENT));
            }
            if let Some(step) = response.dnd_release_payload::<Dragged>() {
                *ik_steps(session.document.rig())[step.0].after_stage = stage as u8;
            }
        }
        let mut switch = |label: &str, tip: &str, is_on: bool| {
            let text = RichText::new(label).small().color(if is_on { Color32::WHITE } else { theme::FAINT });
            let response = ui.add(egui::Button::selectable(is_on, text)).on_hover_text(tip);
            named(response, &format!("{label} {}", TITLES[row].name)).clicked()
        };
        state.muted[row] ^= switch("Mute", "Leave this stage out", state.muted[row]);
        for (label, tip, chosen) in [
            ("Solo", "Show only this stage, on top of the action", &mut state.solo),
            ("Up to Here", "Show the pose as this stage and its IK steps leave it", &mut state.until),
        ] {
            if switch(label, tip, *chosen == Some(row)) {
                *chosen = if *chosen == Some(row) { None } else { Some(row) };
            }
        }
    });
}

/// The IK steps that follow the stage of a row.
fn steps_ui(session: &mut Session, row: usize, lead: &str, ui: &mut Ui) {
    let steps = ik_steps(session.document.rig()).into_iter().enumerate();
    let here: Vec<_> = steps.filter(|(_, step)| usize::from((*step.after_stage).min(9)) + 1 == row).collect();
    if here.is_empty() {
        return;
    }
    ui.horizontal(|ui| {
        ui.add_space(38.0);
        ui.weak(lead);
        for (index, step) in here {
            let chip = egui::Button::new(RichText::new(step.name).color(theme::ACCENT)).sense(Sense::click_and_drag());
            let response =
                ui.add(chip).on_hover_text("Drag it onto the stage that it should follow, or click to choose");
            let response = named(response, &format!("{} Step", step.name));
            response.dnd_set_drag_payload(Dragged(index));
            egui::Popup::menu(&response).show(|ui| {
                for (number, title) in (0..).zip(&TITLES[1..]) {
                    ui.selectable_value(step.after_stage, number, format!("After {number}: {}", title.name));
                }
            });
        }
    });
}

fn settings_ui(state: &mut State, session: &mut Session, form: &mut Form, row: usize, ui: &mut Ui) {
    match row {
        INITIAL => actions::panel_ui(state, session, form, ui),
        2 => gaze_ui(session, form, ui),
        3 => following::pointing_ui(session, form, ui),
        OVERRIDES => overrides::panel_ui(state, session, form, ui),
        GESTURES => gestures::panel_ui(state, session, form, ui),
        6 => gestures::nod_ui(state, session, form, ui),
        7 => texture_ui(session, form, ui),
        8 => hint_ui(
            ui,
            theme::ACCENT,
            "The eyes finish the look, after all that moves the head. Gaze has their limits.",
        ),
        _ => hint_ui(ui, theme::ACCENT, "The arms carry their props here, and a game can run its own code."),
    }
}
