//! The Face workspace.

mod bars;
mod expression;
mod panel;
mod shapes;
mod speech;

use std::collections::BTreeSet;

use eframe::egui::Ui;
use glam::Vec3A;
use serde::de::DeserializeOwned;

pub use self::bars::overlay;
pub use self::panel::panel_ui;
pub use self::speech::open_visemes;
use crate::core::face::{BLINK, EYES, SILENCE, VISEMES};
use crate::core::model::Role;
use crate::core::model::math::Bounds;
use crate::core::rig::{ExpressionKind, Rig};
use crate::editor::{Editor, Session};

/// How far the close-up is off centre, as a part of its size.
const ASIDE: f32 = 0.25;

#[derive(Default)]
pub struct State {
    /// The expression in the editor.
    edited: Option<(ExpressionKind, String)>,
    /// The shape whose settings are open.
    shape: Option<usize>,
    search: String,
}

/// A field of this workspace that holds a bone: one of the edited expression's, by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoneField(usize);

impl BoneField {
    pub fn label(self) -> String {
        "the expression".to_owned()
    }

    pub fn assign(self, session: &mut Session, key: Option<String>) {
        let Some((kind, name)) = &session.face.edited else { return };
        let expression = session.document.rig().face.table_mut(*kind).get_mut(name);
        if let Some(offset) = expression.and_then(|expression| expression.bones.get_mut(self.0)) {
            offset.bone = key;
        }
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
fn restart(editor: &mut Editor) {
    if let Some(session) = &mut editor.session {
        session.sync();
        session.player.seek(0.0);
        session.player.is_playing = true;
    }
}

pub fn status(session: &Session) -> String {
    let preview = &session.player.preview;
    if !preview.bound().face.is_on() {
        return "The face is off".to_owned();
    }
    let face = &preview.state().face;
    let strongest = (SILENCE + 1..BLINK).max_by(|&a, &b| face.levels[a].total_cmp(&face.levels[b]));
    let speech = strongest.filter(|&slot| face.levels[slot] > 0.0);
    let speech = speech.map_or("Silent".to_owned(), |slot| format!("Saying {}", VISEMES[slot]));
    if preview.bound().face.yields.contains(&true) {
        format!("{speech}    emotion eased off by {:.0}%", 100.0 * face.aside)
    } else {
        speech
    }
}

pub fn subject(session: &Session) -> Option<(Bounds, Vec3A)> {
    let preview = &session.player.preview;
    let (bound, head) = (preview.bound(), preview.bound().humanoid.get(Role::Head)?);
    let side = bound.torso.axes(&bound.skeleton, preview.pose(), head) * Vec3A::new(0.2, 0.05, 1.0);
    let Bounds { min, max } = session.shot().bounds(Some(head))?;
    // To the right of the bars.
    let aside = side.cross(Vec3A::Y).normalize_or_zero() * ASIDE * (max - min).max_element();
    Some((Bounds { min: min + aside, max: max + aside }, side))
}
