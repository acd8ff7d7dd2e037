//! The Motion workspace: the stages in order, each with its settings.

mod actions;
mod cues;
mod fields;
mod following;
mod gestures;
mod overrides;
mod parameters;
mod space;
mod stages;
mod staging;
mod viewport;

use std::collections::BTreeMap;

use eframe::egui::Ui;

pub use self::cues::timeline_ui;
pub use self::following::{gaze_ui, texture_ui};
pub use self::viewport::{Part, move_part, overlay, parts, status};
use crate::core::rig::Cue;
use crate::editor::form::Form;
use crate::editor::{Session, theme};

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
    cue: Option<usize>,
    /// What the gesture and nod buttons fire.
    trial: Cue,
}

/// A field of this workspace that holds a bone. Each says whether the bone is left out of the mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoneField {
    ActionMask(bool),
    GestureMask(bool),
}

impl BoneField {
    pub fn label(self) -> String {
        let (Self::ActionMask(is_exception) | Self::GestureMask(is_exception)) = self;
        if is_exception { "the mask to leave out" } else { "the mask" }.to_owned()
    }

    pub fn assign(self, session: &mut Session, key: Option<String>) {
        let (state, motion) = (&session.motion, &mut session.document.project.rig.motion);
        let (mask, is_exception) = match self {
            Self::ActionMask(except) => (motion.actions.get_mut(&state.action).map(|action| &mut action.mask), except),
            Self::GestureMask(except) => {
                (motion.gestures.get_mut(&state.gesture).map(|gesture| &mut gesture.mask), except)
            }
        };
        if let Some((mask, key)) = mask.zip(key) {
            [&mut mask.bones, &mut mask.except].into_iter().for_each(|keys| keys.retain(|known| *known != key));
            if is_exception { &mut mask.except } else { &mut mask.bones }.push(key);
        }
    }
}

/// Opens the row, and chooses the item, that a path in the rig lies in.
pub fn unfold(session: &mut Session, path: &str) {
    fn within<T>(path: &str, section: &str, items: &BTreeMap<String, T>) -> Option<String> {
        let rest = path.strip_prefix(section)?;
        items
            .keys()
            .rfind(|name| rest.strip_prefix(*name).is_some_and(|tail| tail.is_empty() || tail.starts_with('.')))
            .cloned()
    }
    let (state, motion) = (&mut session.motion, &session.document.bound.motion);
    for (row, chosen, name) in [
        (stages::INITIAL, &mut state.action, within(path, "motion.actions.", &motion.actions)),
        (stages::INITIAL, &mut state.parameter, within(path, "motion.parameters.", &motion.parameters)),
        (stages::OVERRIDES, &mut state.pose, within(path, "motion.overrides.", &motion.overrides)),
        (stages::GESTURES, &mut state.gesture, within(path, "motion.gestures.", &motion.gestures)),
    ] {
        if let Some(name) = name {
            (state.open, *chosen) = (Some(row), name);
        }
    }
    if let Some(index) = path.strip_prefix("scene.cues.").and_then(|rest| rest.split('.').next()?.parse().ok()) {
        (state.open, state.cue) = (Some(stages::CUES), Some(index));
    }
}

pub fn panel_ui(session: &mut Session, ui: &mut Ui) {
    ui.horizontal_wrapped(|ui| {
        for (index, (label, tip, stage)) in staging::SCENES.into_iter().enumerate() {
            let button = if index == 0 { ui.add(theme::primary(label)) } else { ui.button(label) };
            if button.on_hover_text(tip).clicked() {
                session.later(move |editor| staging::start(editor, stage));
            }
        }
    });
    let mut form = Form::new(session);
    stages::list_ui(session, &mut form, ui);
    form.finish(session);
}
