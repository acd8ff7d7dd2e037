//! The Face workspace.

mod bars;
mod expression;
mod materials;
mod panel;
mod shapes;
mod speech;

use std::collections::BTreeSet;

use eframe::egui::Ui;
use glam::Vec3A;
use rigsmith_core::internal::document::Rig;
use rigsmith_core::internal::face::{BLINK, EYES, ExpressionKind, SILENCE, VISEMES};
use rigsmith_core::internal::math::Bounds;
use rigsmith_core::internal::model::{JointId, Role};
use serde::de::DeserializeOwned;

use crate::editor::session::{BoneTarget, Session};
use crate::editor::view::{Overlay, Subject};
use crate::editor::workspaces::workspace::{Tab, Workspace, is_under, whole_character};

/// How far the close-up is off centre, as a part of its size.
const ASIDE: f32 = 0.25;

pub const TAB: Tab = Tab::new::<State>("Face", "Speech, emotion and blinks");

#[derive(Default)]
pub struct State {
    /// The expression in the editor.
    edited: Option<(ExpressionKind, String)>,
    /// The shape whose settings are open.
    shape: Option<usize>,
    search: String,
}

impl Workspace for State {
    fn panel_ui(&mut self, session: &mut Session, ui: &mut Ui) {
        panel::panel_ui(self, session, ui);
    }

    fn reveal(&mut self, _: &mut Session, path: &str) -> bool {
        ["face", "scene.face"].iter().any(|section| is_under(path, section))
    }

    fn subject(&self, session: &Session) -> Option<Subject> {
        subject(session).or_else(|| whole_character(session, None))
    }

    fn overlay(&mut self, session: &mut Session, overlay: &mut Overlay, _: bool) {
        bars::overlay(session, overlay);
    }

    fn status(&self, session: &Session) -> String {
        status(session)
    }
}

/// A field of this workspace that holds a bone: one of the edited expression's, by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoneField(usize);

impl BoneTarget for BoneField {
    fn label(&self) -> String {
        "the expression".to_owned()
    }

    fn assign(&self, session: &mut Session, joint: Option<JointId>) {
        let key = session.key_for(joint);
        let index = self.0;
        session.with_state(move |state: &mut State, session| {
            let Some((kind, name)) = &state.edited else { return };
            let expression = session.document.rig().face.table_mut(*kind).get_mut(name);
            if let Some(offset) = expression.and_then(|expression| expression.bones.get_mut(index)) {
                offset.bone = key;
            }
        });
    }
}

/// The expressions of a kind that the rig has or could have, which includes an automatic emotion that was removed.
fn names_of(rig: &Rig, kind: ExpressionKind) -> Vec<String> {
    match kind {
        ExpressionKind::Emotion => {
            let prefix = kind.path("");
            let automatic = rig.auto.keys().filter_map(|path| path.strip_prefix(&prefix));
            let names: BTreeSet<&str> = rig.face.emotions.keys().map(String::as_str).chain(automatic).collect();
            names.into_iter().map(str::to_owned).collect()
        }
        ExpressionKind::Viseme => VISEMES.map(str::to_owned).into(),
        ExpressionKind::Eyes => EYES.map(str::to_owned).into(),
    }
}

/// While a value differs from Auto Setup's, the button that puts that back.
fn automatic_ui<T: DeserializeOwned + PartialEq>(rig: &Rig, path: &str, value: &mut T, ui: &mut Ui) {
    let automatic = rig.auto.get(path).and_then(|automatic| T::deserialize(automatic).ok());
    if let Some(automatic) =
        automatic.filter(|automatic| automatic != value && ui.button("Back to Automatic").clicked())
    {
        *value = automatic;
    }
}

/// Plays the edited scene from its start, with every ease finished.
fn restart(session: &mut Session) {
    // Deferred until the panel has made all of this frame's edits.
    session.with_state(|_: &mut State, session| {
        session.sync();
        session.player.seek(0.0);
        session.player.is_playing = true;
    });
}

fn status(session: &Session) -> String {
    let preview = &session.player.preview;
    if !preview.bound().face.is_on() {
        return "The face is off".to_owned();
    }
    let face = &preview.state().face;
    let strongest = (SILENCE + 1..BLINK).max_by(|&a, &b| face.levels[a].total_cmp(&face.levels[b]));
    let speech = strongest.filter(|&slot| face.levels[slot] > 0.0);
    let speech = speech.map_or("Silent".to_owned(), |slot| format!("Saying {}", VISEMES[slot]));
    if preview.bound().face.yields.any() {
        format!("{speech}    emotion eased off by {:.0}%", 100.0 * face.aside)
    } else {
        speech
    }
}

fn subject(session: &Session) -> Option<Subject> {
    let preview = &session.player.preview;
    let bound = preview.bound();
    let head = preview.bound().humanoid.get(Role::Head)?;
    let side = bound.torso.axes(&bound.skeleton, preview.pose(), head) * Vec3A::new(0.2, 0.05, 1.0);
    let Bounds { min, max } = session.shot().bounds(Some(head))?;
    // To the right of the bars.
    let aside = side.cross(Vec3A::Y).normalize_or_zero() * ASIDE * (max - min).max_element();
    Some(Subject { bounds: Bounds { min: min + aside, max: max + aside }, side })
}
