//! The Poser workspace.

mod actions;
mod grip;
mod live;
mod panel;
mod posable;
mod poses;
mod sheet;
mod viewport;

use eframe::egui::TextureHandle;
use rigsmith_core::Side;

pub use actions::{add_props, bring_grips};
pub use panel::panel_ui;
pub use viewport::{Part, move_part, overlay, parts, status, subject};

use crate::core::poser::Fit;
use crate::core::rig::{HandPose, Rig};
use crate::editor::Session;
use crate::editor::view::Handle;

#[derive(Default)]
pub struct State {
    pub posable: Option<String>,
    grip: Option<String>,
    /// The hand that new grips are for.
    side: Option<Side>,
    /// Whether the panel and the gizmo work on the grip's second hand.
    on_second_hand: bool,
    live: live::Live,
    /// What the last search found, for which grip, and which of them is in use.
    found: Option<(String, Vec<Fit>, usize)>,
    /// The pose that the hand shows while it is being edited.
    pose: Option<HandPose>,
    /// The last closed hand, which Keep Last holds on to.
    last: Option<(Side, crate::core::poser::Turns)>,
    shows_colliders: bool,
    /// While a drag lasts: the point of the prop that it turns about, and where the prop was.
    pivot: Option<glam::Vec3A>,
    prop_at_start: Option<glam::Affine3A>,
    sheet: Vec<sheet::Entry>,
}

impl State {
    /// Drops what was worked out from the model or a prop, after one has changed.
    pub fn forget(&mut self) {
        (self.live, self.found) = Default::default();
    }

    /// A grip on the sheet that has no picture yet, and where its picture goes.
    pub fn next_thumbnail(&mut self) -> Option<(&str, &mut Option<TextureHandle>)> {
        let entry = self.sheet.iter_mut().find(|entry| entry.outcome.result.is_ok() && entry.picture.is_none())?;
        Some((&entry.outcome.name, &mut entry.picture))
    }
}

/// Closes a grip in the scene, in place of any that needs the same hand or the same prop.
fn show_grip(rig: &mut Rig, name: &str) {
    let Some(grip) = rig.grips.get(name) else { return };
    let fits_beside = |other: &String| {
        let is_free = |other: &crate::core::rig::Grip| {
            other.hand != grip.hand && other.second_hand.is_none() && other.posable != grip.posable
        };
        grip.second_hand.is_none() && rig.grips.get(other).is_some_and(is_free)
    };
    if !rig.scene.grips.iter().any(|shown| shown == name) || grip.second_hand.is_some() {
        rig.scene.grips =
            rig.scene.grips.iter().filter(|other| fits_beside(other)).cloned().chain([name.to_owned()]).collect();
    }
}

pub fn select_grip(session: &mut Session, name: &str) {
    let Some(grip) = session.document.project.rig.grips.get(name) else { return };
    let state = &mut session.poser;
    (state.posable, state.side, state.grip) = (Some(grip.posable.clone()), Some(grip.hand), Some(name.to_owned()));
    (state.on_second_hand, state.pose, session.handle) = (false, None, Some(Handle::Poser(Part::Prop)));
    show_grip(session.document.rig(), name);
}

/// Selects a prop, and a grip on it if it has one.
pub fn select_posable(session: &mut Session, name: &str) {
    let grips = session.document.project.rig.grips.iter().filter(|(_, grip)| grip.posable == name);
    match grips.min_by_key(|(_, grip)| Some(grip.hand) != session.poser.side).map(|(name, _)| name.clone()) {
        Some(grip) => select_grip(session, &grip),
        None => (session.poser.posable, session.poser.grip) = (Some(name.to_owned()), None),
    }
}

/// The selected grip's name while the scene has it closed, or else that of one which it has, unless another prop is
/// selected.
fn current_grip(session: &Session) -> Option<String> {
    let (rig, state) = (&session.document.project.rig, &session.poser);
    let posable = state.posable.as_ref().filter(|name| rig.posables.contains_key(*name));
    let is_live = |name: &&String| {
        rig.scene.grips.contains(name)
            && rig.grips.get(*name).is_some_and(|grip| posable.is_none_or(|selected| *selected == grip.posable))
    };
    state.grip.iter().chain(rig.scene.grips.iter().rev()).find(is_live).cloned()
}

fn current_side(session: &Session) -> Side {
    let project = &session.document.project;
    let of_grip = current_grip(session).map(|name| project.rig.grips[&name].hand);
    session.poser.side.or(of_grip).unwrap_or_else(|| crate::editor::staging::gripping_side(project))
}
