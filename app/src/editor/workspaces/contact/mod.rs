//! The Contact workspace.

mod driving;
mod footfalls;
mod level;
mod markers;
mod panel;
mod path;
mod placement;
mod scenery;
mod staging;
mod viewport;

use eframe::egui::{Rect, Response, Ui};
use glam::{Affine3A, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::contact::{ContactSlot, Extremity, slot_index, slot_label};
use rigsmith_core::internal::model::JointId;

pub use self::level::add_levels;
use crate::editor::session::{BoneTarget, Handle, Session};
use crate::editor::view::{Overlay, Spot, Subject};
use crate::editor::workspaces::workspace::{Tab, Workspace, is_under, whole_character};

pub const TAB: Tab = Tab::new::<State>("Contact", "Keep feet and hands on surfaces");

pub struct State {
    extremity: Extremity,
    /// The hand that the next click on a surface lays there.
    resting: Option<Side>,
    footfalls: footfalls::Footfalls,
    skin: markers::Skin,
    path: path::PathTool,
    probes: placement::Probes,
}

impl Workspace for State {
    fn panel_ui(&mut self, session: &mut Session, ui: &mut Ui) {
        panel::panel_ui(self, session, ui);
    }

    fn leave(&mut self, session: &mut Session) {
        self.path.is_drawing = false;
        session.player.stop_driving();
    }

    fn take_keys(&mut self, session: &mut Session, view: glam::Quat, context: &eframe::egui::Context) {
        driving::take_keys(session, view, context);
    }

    fn reveal(&mut self, _: &mut Session, path: &str) -> bool {
        if is_under(path, "contact.feet") {
            self.extremity = Extremity::Feet;
        } else if is_under(path, "contact.hands") {
            self.extremity = Extremity::Hands;
        }
        ["contact", "placement", "reach", "scene.surfaces", "scene.path"].iter().any(|section| is_under(path, section))
    }

    fn subject(&self, session: &Session) -> Option<Subject> {
        viewport::subject(self, session).or_else(|| whole_character(session, None))
    }

    fn overlay(&mut self, session: &mut Session, overlay: &mut Overlay, can_edit: bool) {
        self.path.overlay(session, overlay, can_edit);
        self.probes.overlay(session, overlay);
        markers::overlay(self, session, overlay, can_edit);
    }

    fn status(&self, session: &Session) -> String {
        if session.player.preview.is_driven() { driving::HINT.to_owned() } else { markers::status(self, session) }
    }

    fn handles(&self, session: &Session) -> Vec<Spot> {
        viewport::spots(session)
    }

    fn move_handle(&mut self, session: &mut Session, handle: &Handle, world: &Affine3A) {
        if let Some(part) = handle.part() {
            viewport::move_part(session, part, world);
        }
    }

    fn click_prompt(&self) -> Option<&'static str> {
        let of_hand = self.resting.map(|_| "Click the surface where the hand should rest. Esc cancels.");
        of_hand.or(self.path.is_drawing.then_some(path::PROMPT))
    }

    fn click(&mut self, session: &mut Session, eye: Vec3A, direction: Vec3A) {
        if self.resting.is_some() {
            viewport::rest_waiting_hand(self, session, eye, direction);
        } else {
            path::add_point(session, eye, direction);
        }
    }

    fn cancel_click(&mut self) {
        self.resting = None;
        self.path.is_drawing = false;
    }

    fn lanes_height(&self) -> f32 {
        footfalls::LANES_HEIGHT
    }

    fn lanes_ui(&mut self, session: &Session, lanes: Rect, scrub: &Response, ui: &Ui) {
        self.footfalls.ui(session, lanes, scrub, ui);
    }
}

impl Default for State {
    fn default() -> Self {
        Self {
            extremity: Extremity::Feet,
            resting: None,
            footfalls: Default::default(),
            skin: Default::default(),
            path: Default::default(),
            probes: Default::default(),
        }
    }
}

/// The limbs of the group that the panel shows, by their index among the bound ones.
fn shown_limbs(state: &State, session: &Session) -> Vec<(rigsmith_core::ContactLimb, usize)> {
    let contact = &session.document.bound.contact;
    let bound = session.player.preview.bound();
    let slots = contact.slots().filter(|&slot| contact.extremity(slot) == state.extremity);
    slots
        .map(|slot| (slot, slot_index(slot)))
        .filter(|&(_, index)| bound.contact.limbs.get(index).is_some_and(Option::is_some))
        .collect()
}

/// The bone at the end of a contact limb.
#[derive(Clone, Copy, PartialEq, Eq)]
struct EndField(ContactSlot);

impl BoneTarget for EndField {
    fn label(&self) -> String {
        slot_label(self.0)
    }

    fn assign(&self, session: &mut Session, joint: Option<JointId>) {
        let key = session.key_for(joint);
        let project = &mut session.document.project;
        // The limb may have been removed while the pick was waiting.
        if project.rig.contact.slots().any(|slot| slot == self.0) {
            project.rig.contact.limb_mut(self.0).end = key;
            project.fill_contact_chain(self.0);
        }
    }
}
