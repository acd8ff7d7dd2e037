//! The Motion workspace: the stages in order, each with its settings.

mod actions;
mod cues;
mod detail;
mod face_cues;
mod fields;
mod following;
mod gestures;
mod handling;
mod overrides;
mod parameters;
mod sockets;
mod space;
mod stages;
mod staging;
mod viewport;

use std::collections::BTreeMap;

use eframe::egui::{Rect, Ui};
use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::document::Cue;
use rigsmith_core::internal::model::JointId;

use crate::editor::session::form::Form;
use crate::editor::session::{BoneTarget, Handle, Session};
use crate::editor::view::{Overlay, Spot, Subject};
use crate::editor::widgets::theme;
use crate::editor::workspaces::workspace::{Tab, Workspace, is_under, whole_character};

pub const TAB: Tab = Tab::new::<State>("Motion", "Actions, gaze and gestures");

#[derive(Default)]
pub struct State {
    /// The row that is unfolded: a stage's index in [`stages::TITLES`], or [`stages::CUES`].
    open: Option<usize>,
    muted: [bool; 11],
    solo: Option<usize>,
    /// The last stage that shows.
    until: Option<usize>,
    /// The action at the top of the tree that shows, and the one whose fields do.
    tree: String,
    action: String,
    parameter: String,
    pose: String,
    gesture: String,
    socket: String,
    cue: Option<usize>,
    /// What the gesture and nod buttons fire.
    trial: Cue,
}

impl Workspace for State {
    fn panel_ui(&mut self, session: &mut Session, ui: &mut Ui) {
        panel_ui(self, session, ui);
    }

    fn leave(&mut self, session: &mut Session) {
        session.player.set_stages(Default::default());
        session.player.set_detail(Default::default());
    }

    fn reveal(&mut self, session: &mut Session, path: &str) -> bool {
        unfold(self, session, path);
        ["motion", "scene.cues", "sockets"].iter().any(|section| is_under(path, section))
    }

    fn subject(&self, session: &Session) -> Option<Subject> {
        let scene = &session.player.scene;
        let targets = [scene.point_at, scene.aim_at].into_iter().flatten().map(Vec3A::from);
        whole_character(session, targets.chain(session.player.look_target()))
    }

    fn overlay(&mut self, session: &mut Session, overlay: &mut Overlay, _: bool) {
        viewport::overlay(self, session, overlay);
    }

    fn status(&self, session: &Session) -> String {
        viewport::status(self, session)
    }

    fn handles(&self, session: &Session) -> Vec<Spot> {
        viewport::spots(self, session)
    }

    fn move_handle(&mut self, session: &mut Session, handle: &Handle, world: &Affine3A) {
        if let Some(part) = handle.part() {
            viewport::move_part(self, session, part, world);
        }
    }

    fn marks_ui(&mut self, session: &mut Session, track: Rect, ui: &mut Ui) {
        cues::timeline_ui(self, session, track, ui);
    }
}

/// A field of this workspace that holds a bone. Each says whether the bone is left out of the mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoneField {
    ActionMask(bool),
    GestureMask(bool),
}

impl BoneTarget for BoneField {
    fn label(&self) -> String {
        let (Self::ActionMask(is_exception) | Self::GestureMask(is_exception)) = *self;
        if is_exception { "the mask to leave out" } else { "the mask" }.to_owned()
    }

    fn assign(&self, session: &mut Session, joint: Option<JointId>) {
        let Some(key) = session.key_for(joint) else { return };
        let field = *self;
        session.with_state(move |state: &mut State, session| {
            let motion = &mut session.document.rig().motion;
            let mask = match field {
                Self::ActionMask(_) => motion.actions.get_mut(&state.action).map(|action| &mut action.mask),
                Self::GestureMask(_) => motion.gestures.get_mut(&state.gesture).map(|gesture| &mut gesture.mask),
            };
            let Some(mask) = mask else { return };
            let (Self::ActionMask(is_exception) | Self::GestureMask(is_exception)) = field;
            mask.bones.retain(|known| *known != key);
            mask.except.retain(|known| *known != key);
            if is_exception { &mut mask.except } else { &mut mask.bones }.push(key);
        });
    }
}

/// Opens the row, and chooses the item, that a path in the rig lies in.
fn unfold(state: &mut State, session: &Session, path: &str) {
    fn within<T>(path: &str, section: &str, items: &BTreeMap<String, T>) -> Option<String> {
        let rest = path.strip_prefix(section)?;
        items.keys().rfind(|name| is_under(rest, name)).cloned()
    }
    let motion = &session.document.bound.motion;
    for (row, chosen, name) in [
        (stages::INITIAL, &mut state.action, within(path, "motion.actions.", &motion.actions)),
        (stages::INITIAL, &mut state.parameter, within(path, "motion.parameters.", &motion.parameters)),
        (stages::OVERRIDES, &mut state.pose, within(path, "motion.overrides.", &motion.overrides)),
        (stages::GESTURES, &mut state.gesture, within(path, "motion.gestures.", &motion.gestures)),
        (stages::SOCKETS, &mut state.socket, within(path, "sockets.", &session.document.bound.sockets)),
    ] {
        if let Some(name) = name {
            state.open = Some(row);
            *chosen = name;
        }
    }
    if let Some(index) = path.strip_prefix("scene.cues.").and_then(|rest| rest.split('.').next()?.parse().ok()) {
        state.open = Some(stages::CUES);
        state.cue = Some(index);
    }
}

fn panel_ui(state: &mut State, session: &mut Session, ui: &mut Ui) {
    ui.horizontal_wrapped(|ui| {
        for (index, staging::Preset { label, tip, stage }) in staging::SCENES.into_iter().enumerate() {
            let button = if index == 0 { ui.add(theme::primary(label)) } else { ui.button(label) };
            if button.on_hover_text(tip).clicked() {
                staging::start(session, stage);
            }
        }
    });
    let mut form = Form::new(session);
    stages::list_ui(state, session, &mut form, ui);
    form.finish(session);
    ui.separator();
    detail::choice_ui(session, ui);
}
