//! Mending a grip that took the wrong part: its doubts, a click on the prop, a flip and a roll.

use eframe::egui::{self, Ui};
use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::grip::GripHint;
use rigsmith_core::internal::math::{Bounds, axis_angle};
use rigsmith_studio::grip_search::Term;

use super::{State, actions, current_grip};
use crate::editor::session::Session;
use crate::editor::view::Subject;
use crate::editor::widgets::fields::hint_ui;
use crate::editor::widgets::theme;

/// One roll, in radians.
const ROLL: f32 = std::f32::consts::FRAC_PI_4;
/// A click within this many millimetres of the middle of the fist is on the hand, unless one was asked for.
const ON_THE_HAND: f32 = 50.0;
/// A smaller term is not listed.
const NEGLIGIBLE: f32 = 0.005;

pub const PROMPT: &str = "Click the prop where the hand goes. Esc cancels.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mend {
    Place,
    Flip,
    Roll,
}

impl Mend {
    pub fn label(self) -> &'static str {
        match self {
            Self::Place => "Place Hand",
            Self::Flip => "Flip Grip",
            Self::Roll => "Roll Grip",
        }
    }

    pub fn tip(self) -> &'static str {
        match self {
            Self::Place => "Show the whole prop, and search for a grip where you click it",
            Self::Flip => "Turn the prop end for end in the hand",
            Self::Roll => "Turn the prop an eighth of the way round its handle",
        }
    }

    pub fn key(self) -> egui::Key {
        match self {
            Self::Place => egui::Key::H,
            Self::Flip => egui::Key::V,
            Self::Roll => egui::Key::T,
        }
    }
}

/// The selected grip's name, if its leading hand may be searched for again.
fn mendable(state: &State, session: &Session) -> Option<String> {
    let name = current_grip(state, session)?;
    (!session.document.project.rig.grips[&name].approved && !state.on_second_hand).then_some(name)
}

pub fn run(state: &mut State, session: &mut Session, mend: Mend) {
    let Some(name) = mendable(state, session) else {
        return session.notify("Select the leading hand of a grip that is not approved.".to_owned());
    };
    if mend == Mend::Place {
        state.awaits_click = true;
        return session.enter::<State>();
    }
    let project = &session.document.project;
    let grip = &project.rig.grips[&name];
    let Ok(fitter) = state.live.fitter(project, grip, false) else { return };
    let mut hint = fitter.hint_for(&fitter.hand.socket_of(&grip.hold));
    let [thumbward, ahead] = [hint.thumbward, hint.ahead].map(|way| Vec3A::from(way.unwrap_or_default()));
    if mend == Mend::Flip {
        hint.thumbward = Some((-thumbward).to_array());
    } else {
        hint.ahead = Some((axis_angle(thumbward, ROLL) * ahead).to_array());
    }
    actions::find_grip_as_shown(state, session, grip.posable.clone(), Some(hint));
}

/// Where the selected grip's prop is, at the character's scale.
fn world_from_prop(session: &Session, name: &str) -> Option<Affine3A> {
    let preview = &session.player.preview;
    let index = preview.bound().grips.grips.iter().position(|grip| grip.name == name)?;
    Some(preview.world_from_model() * preview.state().grips.stored[index].prop)
}

/// Searches where a ray in the world meets the prop. False if it does not.
pub fn click(state: &mut State, session: &mut Session, eye: Vec3A, direction: Vec3A) -> bool {
    let Some(name) = mendable(state, session) else { return false };
    let Some(prop_from_world) = world_from_prop(session, &name).map(|matrix| matrix.inverse()) else { return false };
    let project = &session.document.project;
    let grip = &project.rig.grips[&name];
    let Ok(fitter) = state.live.fitter(project, grip, false) else { return false };
    let from = prop_from_world.transform_point3a(eye) / fitter.hand.millimetre();
    let way = prop_from_world.transform_vector3a(direction).normalize_or_zero();
    let Some(point) = fitter.survey.form.mesh.ray(from, way, f32::MAX).map(|far| from + way * far) else {
        return false;
    };
    let fist = fitter.on_prop(&fitter.hand.socket_of(&grip.hold)).centre;
    if !std::mem::take(&mut state.awaits_click) && point.distance(fist) < ON_THE_HAND {
        return false;
    }
    let hint = GripHint { near: (point / fitter.unit()).to_array(), ..GripHint::default() };
    actions::find_grip_as_shown(state, session, grip.posable.clone(), Some(hint));
    true
}

/// While a click is awaited: the whole prop, from its broad side.
pub fn subject(state: &State, session: &Session) -> Option<Subject> {
    let (fitter, _) = state.live.report().filter(|_| state.awaits_click)?;
    let world = world_from_prop(session, &current_grip(state, session)?)?;
    let form = &fitter.survey.form;
    let bounds =
        Bounds::of(form.points.iter().map(|&point| world.transform_point3a(point * fitter.hand.millimetre())))?;
    let broad = world.transform_vector3a(form.axes[2]);
    let outward = (bounds.centre() - session.player.preview.world_from_model().translation).with_y(0.0);
    Some(Subject { bounds, side: broad * broad.dot(outward).signum() + outward.normalize_or_zero() * 0.4 })
}

pub fn mend_ui(state: &mut State, session: &mut Session, ui: &mut Ui) {
    let Some(name) = mendable(state, session) else { return };
    if !state.live.doubts.is_empty() {
        let reasons: Vec<String> = state.live.doubts.iter().map(ToString::to_string).collect();
        let text = format!("Doubtful: {}. Click the prop where the hand goes, or approve it.", reasons.join("; "));
        hint_ui(ui, theme::WARNING, &text);
    }
    let posable = session.document.project.rig.grips[&name].posable.clone();
    ui.horizontal_wrapped(|ui| {
        for mend in [Mend::Place, Mend::Flip, Mend::Roll] {
            if ui.button(mend.label()).on_hover_text(format!("{} ({})", mend.tip(), mend.key().name())).clicked() {
                run(state, session, mend);
            }
        }
        let is_shown = state.live.report().is_some_and(|(fitter, _)| fitter.shown.near.is_some());
        let tip = "Forget where you have shown that this prop is held, for every character, and search again";
        if is_shown && ui.button("Forget").on_hover_text(tip).clicked() {
            match session.document.project.forget_hint(&posable) {
                Ok(()) => actions::find_grip(state, session, posable),
                Err(error) => session.show_error(error.to_string()),
            }
        }
    });
}

/// The terms of the part's merit and of the hand's score.
pub fn score_ui(state: &State, ui: &mut Ui) {
    let Some((fitter, fit)) = state.live.report() else { return };
    egui::Grid::new("score").spacing([16.0, 2.0]).show(ui, |ui| {
        if let Some(handle) = fitter.handle_under(&fitter.on_prop(&fit.socket)).filter(|_| fitter.wraps()) {
            terms_ui(&format!("The part: {}", handle.purpose.label()), handle.merit.terms.iter().copied(), ui);
        }
        terms_ui("The hand", fit.closure.terms(), ui);
    });
}

/// A total and its terms, with those of all fingers summed by name.
fn terms_ui(title: &str, terms: impl Iterator<Item = Term>, ui: &mut Ui) {
    let mut sums: Vec<Term> = Vec::new();
    for term in terms {
        match sums.iter_mut().find(|sum| sum.name == term.name) {
            Some(sum) => sum.value += term.value,
            None => sums.push(term),
        }
    }
    ui.strong(title);
    ui.strong(format!("{:+.2}", sums.iter().map(|term| term.value).sum::<f32>()));
    ui.end_row();
    for term in sums.iter().filter(|term| term.value.abs() > NEGLIGIBLE) {
        ui.label(term.name);
        ui.colored_label(if term.value > 0.0 { theme::GOOD } else { theme::FAINT }, format!("{:+.2}", term.value));
        ui.end_row();
    }
}
