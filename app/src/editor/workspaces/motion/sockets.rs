//! Sockets on the body: their list, their fields and their handles.

use eframe::egui::Ui;
use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::document::{Scene, unique_name};
use rigsmith_core::internal::grip::Place;
use rigsmith_core::internal::handling::{BoundSocket, HandlingAction, HandlingCue, Socket};
use rigsmith_core::internal::model::Role;
use rigsmith_studio::project::Project;

use super::fields::{Change, names_ui, title_ui};
use super::viewport::Part;
use super::{State, handling, stages};
use crate::editor::session::form::{Field, Form};
use crate::editor::session::{Handle, Session};
use crate::editor::view::{Overlay, Spot};
use crate::editor::widgets::fields::hint_ui;
use crate::editor::widgets::theme;

/// The line that shows how a prop hangs, as a share of the character's size.
const HANG_LINE: f32 = 0.12;

fn shown<'a>(state: &State, session: &'a Session) -> &'a [BoundSocket] {
    if state.open == Some(stages::SOCKETS) { &session.player.preview.bound().handling.sockets } else { &[] }
}

fn in_world(session: &Session, socket: &BoundSocket) -> Affine3A {
    let preview = &session.player.preview;
    preview.world_from_model() * socket.on_body.posed(&preview.bound().skeleton, preview.pose())
}

pub fn spots(state: &State, session: &Session) -> Vec<Spot> {
    let spot = |(index, socket): (usize, &BoundSocket)| {
        Spot::new(Part::Socket(index), format!("{} socket", socket.name), in_world(session, socket), theme::GOOD)
    };
    shown(state, session).iter().enumerate().map(spot).collect()
}

pub fn move_to(session: &mut Session, index: usize, world: &Affine3A) {
    // The body must keep still under the pointer.
    session.player.is_playing = false;
    let Some(bound) = session.player.preview.bound().handling.sockets.get(index) else { return };
    let place = bound.on_body.place * in_world(session, bound).inverse() * *world;
    if let Some(socket) = session.document.project.rig.sockets.get_mut(&bound.name) {
        socket.place = Place::of(&place);
    }
}

/// A line down from each socket, the way that a prop hangs. A socket that is clicked is chosen in the panel.
pub fn overlay(state: &mut State, session: &Session, overlay: &mut Overlay) {
    let length = HANG_LINE * session.player.preview.bound().torso.height;
    for (index, socket) in shown(state, session).iter().enumerate() {
        let place = in_world(session, socket);
        overlay.line(&[place.translation, place.transform_point3a(Vec3A::NEG_Y * length)], 1.5, theme::GOOD);
        if session.handle == Some(Handle::new(Part::Socket(index))) {
            state.socket.clone_from(&socket.name);
        }
    }
}

fn choose(state: &mut State, session: &mut Session, name: String) {
    let index = session.player.preview.solver.socket_names().position(|known| known == name);
    session.handle = index.map(|index| Handle::new(Part::Socket(index)));
    state.socket = name;
}

pub fn panel_ui(state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let names: Vec<String> = session.document.project.rig.sockets.keys().cloned().collect();
    if names.is_empty() {
        hint_ui(
            ui,
            theme::ACCENT,
            "A socket is where a prop hangs on the body. Auto Setup proposes six for a humanoid.",
        );
    }
    ui.horizontal_wrapped(|ui| {
        for name in &names {
            if ui.selectable_label(state.socket == *name, name).clicked() {
                choose(state, session, name.clone());
            }
        }
        if ui.button("Add a Socket").on_hover_text("A copy of the chosen one, to drag elsewhere").clicked() {
            let sockets = &mut session.document.project.rig.sockets;
            let name = unique_name("socket", |name| sockets.contains_key(name));
            sockets.insert(name.clone(), sockets.get(&state.socket).cloned().unwrap_or_default());
            session.sync();
            choose(state, session, name);
        }
        if names.is_empty() && ui.button("Run Auto Setup").clicked() {
            session.auto_setup();
        }
    });
    let name = state.socket.clone();
    let rig = &mut session.document.project.rig;
    if !rig.sockets.contains_key(&name) {
        return names.iter().for_each(|name| form.problems_ui(ui, &format!("sockets.{name}.role")));
    }
    if let Some(change) = title_ui("Socket", &name, &rig.sockets, ui) {
        let change = match change {
            // A dot would split its path in the rig.
            Change::Rename(new) => {
                Change::Rename(unique_name(&new.replace('.', " "), |new| rig.sockets.contains_key(new)))
            }
            removal => removal,
        };
        state.socket = change.apply(&name, &mut rig.sockets).unwrap_or_default();
        let cued = rig.scene.cues.iter_mut().filter_map(|cue| cue.handling.as_mut());
        for cue in cued.filter(|cue| cue.socket == name && !state.socket.is_empty()) {
            cue.socket.clone_from(&state.socket);
        }
        session.handle = None;
        return;
    }
    fields_ui(session, form, &name, ui);
    if ui.button("Try It").on_hover_text("Stages a prop that is drawn from this socket and put back").clicked() {
        let stage = move |project: &mut Project, _: &(dyn Fn(f32) -> bool + Sync)| stage(project, name);
        session.work_then("Staging", stage, |session, ()| {
            session.player.seek(0.0);
            session.player.is_playing = true;
        });
    }
}

fn fields_ui(session: &mut Session, form: &mut Form, name: &str, ui: &mut Ui) {
    let bound = session.player.preview.bound();
    let position = |role: &str| Some(bound.skeleton.position(bound.humanoid.get(Role::from_name(role)?)?));
    let roles: Vec<String> = Role::main().filter(|&role| bound.humanoid.get(role).is_some()).map(Role::name).collect();
    let rig = &mut session.document.project.rig;
    let proposed =
        rig.auto.get(&format!("sockets.{name}")).and_then(|value| serde_json::from_value::<Socket>(value.clone()).ok());
    let Some(socket) = rig.sockets.get_mut(name) else { return };
    let before = position(&socket.role);
    form.within("", socket);
    form.field(ui, Field::new("Carried By", "The bone that it moves with."), &mut socket.role, |ui, role| {
        names_ui(ui, role, &roles, None, ui.available_width())
    });
    // It stays where it is on the body.
    if let Some((before, now)) = before.zip(position(&socket.role)).filter(|(before, now)| before != now) {
        socket.place.position = (Vec3A::from(socket.place.position) + before - now).to_array();
    }
    form.place(ui, &mut socket.place, 1.0);
    for key in ["role", "place"] {
        form.problems_ui(ui, &format!("sockets.{name}.{key}"));
    }
    if let Some(proposed) = proposed.filter(|proposed| proposed != socket)
        && ui.button("Back to the Proposed Place").clicked()
    {
        *socket = proposed;
    }
}

/// Keeps the scene's clip and surfaces.
fn stage(project: &mut Project, socket: String) -> anyhow::Result<()> {
    let grip = handling::grip_to_stage(project)?;
    let moves = [HandlingAction::PickUp, HandlingAction::Holster].into_iter().enumerate();
    let cue = |(index, action)| {
        handling::cue(
            handling::start_of(index),
            &grip,
            HandlingCue { socket: socket.clone(), ..handling::action(action) },
        )
    };
    let cues = moves.map(cue).collect();
    project.rig.scene = Scene { cues, grips: vec![grip], seconds: 0.0, ..project.rig.scene.clone() };
    Ok(())
}
