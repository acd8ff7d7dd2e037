//! The Poser workspace.

mod actions;
mod carry;
mod carry_handles;
mod close_up;
mod grip;
mod joints;
mod live;
mod mend;
mod panel;
mod posable;
mod poses;
mod sheet;
mod viewport;

pub use actions::{ADD_PROPS, add_props};
use eframe::egui::{self, Ui};
use glam::Affine3A;
pub use mend::{Mend, run as mend};
use rigsmith_core::Side;
use rigsmith_core::internal::document::Rig;
use rigsmith_core::internal::grip::{HandPose, Place};
use rigsmith_core::internal::model::SIDES;
use rigsmith_studio::grip_search::Fit;
use rigsmith_studio::project::Project;

use self::viewport::Part;
use crate::editor::session::{Handle, Session};
use crate::editor::view::{Overlay, Picture, Spot, Subject};
use crate::editor::workspaces::workspace::{Tab, Workspace, is_under, whole_character};

pub const TAB: Tab = Tab::new::<State>("Poser", "Close hands round props");

#[derive(Default)]
pub struct State {
    pub posable: Option<String>,
    grip: Option<String>,
    /// The hand that new grips are for.
    side: Option<Side>,
    /// Whether the panel and the gizmo work on the grip's second hand.
    on_second_hand: bool,
    /// The finger whose joints are posed.
    finger: Option<rigsmith_core::Finger>,
    isolate: crate::hand_view::Isolate,
    sighting: Option<close_up::Sighting>,
    live: live::Live,
    found: Option<Found>,
    /// The pose that the hand shows while it is being edited.
    pose: Option<HandPose>,
    /// The last closed hand, which Keep Last holds on to.
    last: Option<(Side, rigsmith_core::internal::grip::Turns)>,
    shows_colliders: bool,
    carry: carry::Editing,
    /// While a drag lasts: the point of the prop that it turns about, and where the prop was.
    pivot: Option<glam::Vec3A>,
    prop_at_start: Option<glam::Affine3A>,
    sheet: Vec<sheet::Entry>,
    /// Place Hand is waiting for a click on the prop.
    awaits_click: bool,
}

impl Workspace for State {
    fn panel_ui(&mut self, session: &mut Session, ui: &mut Ui) {
        close_up::follow_edits(self, session, ui);
        panel::panel_ui(self, session, ui);
    }

    fn enter(&mut self, session: &mut Session) {
        if !session.document.project.rig.grips.is_empty() {
            session.handle = Some(Handle::new(Part::Prop));
        }
        // A sweeping look would carry a free hand out of its close-up.
        session.player.stop_sweep();
        session.player.set_plays_handling(false, &session.document);
        close_up::fade_if_hidden(self, session);
    }

    fn leave(&mut self, session: &mut Session) {
        self.awaits_click = false;
        self.sighting = None;
        session.player.set_hands(None, 1.0);
        session.player.set_plays_handling(true, &session.document);
    }

    fn forget(&mut self) {
        self.live = Default::default();
        self.found = None;
    }

    fn reveal(&mut self, session: &mut Session, path: &str) -> bool {
        let rig = session.document.bound.clone();
        for name in rig.grips.keys().filter(|name| is_under(path, &format!("grips.{name}"))) {
            select_grip(self, session, name);
        }
        for name in rig.posables.keys().filter(|name| is_under(path, &format!("posables.{name}"))) {
            select_posable(self, session, name);
        }
        ["poser", "posables", "grips"].iter().any(|section| is_under(path, section))
    }

    fn subject(&self, session: &Session) -> Option<Subject> {
        if let Some(prop) = mend::subject(self, session) {
            return Some(prop);
        }
        if self.carry.is_open() {
            return whole_character(session, None);
        }
        close_up::subject(self, session).or_else(|| whole_character(session, None))
    }

    fn shows_scenery(&self, session: &Session) -> bool {
        // A table would only hide the hand, unless a prop stands on it.
        session.document.bound.posables.values().any(|posable| posable.place.is_some())
    }

    fn draw_thumbnails(&mut self, session: &Session, picture: &mut Picture, context: &egui::Context) {
        // A carry is judged on the whole body.
        picture.isolated = (!self.carry.is_open()).then(|| (close_up::isolated_sides(self, session), self.isolate));
        sheet::draw_next_thumbnail(&mut self.sheet, session, picture, context);
    }

    fn overlay(&mut self, session: &mut Session, overlay: &mut Overlay, _: bool) {
        if self.carry.is_open() {
            return carry_handles::overlay(self, session, overlay);
        }
        viewport::overlay(self, session, overlay);
        joints::overlay(self, session, overlay);
    }

    fn click_prompt(&self) -> Option<&'static str> {
        self.awaits_click.then_some(mend::PROMPT)
    }

    fn click(&mut self, session: &mut Session, eye: glam::Vec3A, direction: glam::Vec3A) {
        mend::click(self, session, eye, direction);
    }

    fn cancel_click(&mut self) {
        self.awaits_click = false;
    }

    fn takes_click(&mut self, session: &mut Session, eye: glam::Vec3A, direction: glam::Vec3A) -> bool {
        !self.carry.is_open() && mend::click(self, session, eye, direction)
    }

    fn status(&self, session: &Session) -> String {
        carry_handles::status(self, session).unwrap_or_else(|| viewport::status(self, session))
    }

    fn handles(&self, session: &Session) -> Vec<Spot> {
        if self.carry.is_open() {
            return carry_handles::spots(self, session);
        }
        viewport::spots(self, session)
    }

    fn move_handle(&mut self, session: &mut Session, handle: &Handle, world: &Affine3A) {
        if let Some(part) = handle.part() {
            carry_handles::move_part(self, session, part, world);
        }
        if let Some(part) = handle.part() {
            let in_model = Place::of(&(session.player.preview.world_from_model().inverse() * *world));
            viewport::move_part(self, session, part, &in_model.matrix());
        }
    }
}

/// What the last search found.
struct Found {
    grip: String,
    fits: Vec<Fit>,
    /// Which of them is in use.
    chosen: usize,
}

/// Closes a grip in the scene, in place of any that needs the same hand or the same prop.
fn show_grip(rig: &mut Rig, name: &str) {
    let Some(grip) = rig.grips.get(name) else { return };
    let fits_beside = |other: &String| {
        let is_free = |other: &rigsmith_core::internal::grip::Grip| {
            other.hand != grip.hand && other.second_hand.is_none() && other.posable != grip.posable
        };
        grip.second_hand.is_none() && rig.grips.get(other).is_some_and(is_free)
    };
    if !rig.scene.grips.iter().any(|shown| shown == name) || grip.second_hand.is_some() {
        rig.scene.grips =
            rig.scene.grips.iter().filter(|other| fits_beside(other)).cloned().chain([name.to_owned()]).collect();
    }
}

pub fn select_grip(state: &mut State, session: &mut Session, name: &str) {
    let Some(grip) = session.document.project.rig.grips.get(name) else { return };
    state.posable = Some(grip.posable.clone());
    state.side = Some(grip.hand);
    state.grip = Some(name.to_owned());
    state.on_second_hand = false;
    state.pose = None;
    session.handle = Some(Handle::new(Part::Prop));
    show_grip(session.document.rig(), name);
}

/// Selects a prop, and a grip on it if it has one.
pub fn select_posable(state: &mut State, session: &mut Session, name: &str) {
    let grips = session.document.project.rig.grips.iter().filter(|(_, grip)| grip.posable == name);
    match grips.min_by_key(|(_, grip)| Some(grip.hand) != state.side).map(|(name, _)| name.clone()) {
        Some(grip) => select_grip(state, session, &grip),
        None => (state.posable, state.grip) = (Some(name.to_owned()), None),
    }
}

/// The selected grip's name while the scene has it closed, or else that of one which it has, unless another prop is
/// selected.
fn current_grip(state: &State, session: &Session) -> Option<String> {
    let rig = &session.document.project.rig;
    let posable = state.posable.as_ref().filter(|name| rig.posables.contains_key(*name));
    let is_live = |name: &&String| {
        rig.scene.grips.contains(name)
            && rig.grips.get(*name).is_some_and(|grip| posable.is_none_or(|selected| *selected == grip.posable))
    };
    state.grip.iter().chain(rig.scene.grips.iter().rev()).find(is_live).cloned()
}

fn current_side(state: &State, session: &Session) -> Side {
    let project = &session.document.project;
    let of_grip = current_grip(state, session).map(|name| project.rig.grips[&name].hand);
    state.side.or(of_grip).unwrap_or_else(|| gripping_side(project))
}

/// The side to make a first grip with: the right, if it has fingers.
fn gripping_side(project: &Project) -> Side {
    SIDES.into_iter().rev().find(|&side| project.hand(side).is_ok()).unwrap_or_default()
}
