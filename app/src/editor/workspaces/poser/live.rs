//! Closing the selected grip again as it is edited.

use std::sync::Arc;

use glam::Affine3A;
use rigsmith_core::Side;
use rigsmith_core::internal::grip::{Grip, GripHand, HandPose, Posable, Poser};
use rigsmith_core::internal::model::Sided;
use rigsmith_studio::grip_search::{Fit, Fitter, GripDoubt, HandSkin};
use rigsmith_studio::project::Project;

use super::{State, current_grip};
use crate::editor::session::Session;

/// Everything that a fitter is made from.
#[derive(PartialEq)]
struct Recipe {
    poser: Poser,
    posable: Posable,
    side: Side,
    gesture: HandPose,
    scale: f32,
    /// For a second hand, the first, which stops its fingers too.
    first_hand: Option<GripHand>,
    /// Where the other bodies are, when they count.
    others: Option<(Vec<Posable>, Vec<rigsmith_core::internal::document::Ground>)>,
}

/// A hand's skin, and what it was measured for.
struct CachedSkin {
    side: Side,
    spec: rigsmith_core::internal::grip::HandSpec,
    skin: Arc<HandSkin>,
}

#[derive(Default)]
pub struct Live {
    fitter: Option<(Recipe, Result<Fitter, String>)>,
    skin: Option<CachedSkin>,
    /// The stored hand that was last measured, and the result.
    measured: Option<(GripHand, Fit)>,
    /// Of that hand, unless it is a second one.
    pub doubts: Vec<GripDoubt>,
    /// The hand that they were worked out for.
    doubted: Option<GripHand>,
    /// Why the last edit could not be solved.
    pub refusal: Option<String>,
}

impl Live {
    pub fn fitter(&mut self, project: &Project, grip: &Grip, is_second: bool) -> Result<&Fitter, String> {
        let rig = &project.rig;
        let (side, gesture) = if is_second { (grip.hand.other(), HandPose::Power) } else { (grip.hand, grip.gesture) };
        let posable = rig.posables.get(&grip.posable).ok_or("Its prop is gone.")?;
        let others =
            posable.other_bodies.then(|| (rig.posables.values().cloned().collect(), rig.scene.surfaces.clone()));
        let recipe = Recipe {
            poser: rig.poser.clone(),
            posable: posable.clone(),
            side,
            gesture,
            scale: project.prop_scale(posable),
            first_hand: is_second.then(|| grip.hold.clone()),
            others,
        };
        if self.fitter.as_ref().is_none_or(|(known, _)| *known != recipe) {
            let spec = rig.poser.hand(side);
            if self.skin.as_ref().is_none_or(|known| {
                known.side != side || known.spec.fingers != spec.fingers || known.spec.wrist != spec.wrist
            }) {
                self.skin = project.hand(side).ok().map(|hand| CachedSkin {
                    side,
                    spec: spec.clone(),
                    skin: Arc::new(HandSkin::new(project.character(), &hand)),
                });
            }
            let skin = self.skin.as_ref().map(|known| known.skin.clone());
            let fitter = if is_second {
                project.second_fitter(grip, skin)
            } else {
                project.fitter(&grip.posable, side, gesture, skin)
            };
            self.fitter = Some((recipe, fitter.map_err(|error| error.to_string())));
            self.measured = None;
            self.doubted = None;
        }
        self.current()
    }

    pub fn forget_fitter(&mut self) {
        self.fitter = None;
    }

    fn current(&self) -> Result<&Fitter, String> {
        self.fitter.as_ref().ok_or_else(String::new)?.1.as_ref().map_err(Clone::clone)
    }

    /// The last measurement, with the fitter that made it.
    pub fn report(&self) -> Option<(&Fitter, &Fit)> {
        self.current().ok().zip(self.measured.as_ref().map(|entry| &entry.1))
    }
}

fn stored(grip: &Grip, is_second: bool) -> &GripHand {
    match &grip.second_hand {
        Some(second) if is_second => second,
        _ => &grip.hold,
    }
}

pub fn stored_mut(grip: &mut Grip, is_second: bool) -> &mut GripHand {
    match &mut grip.second_hand {
        Some(second) if is_second => second,
        _ => &mut grip.hold,
    }
}

/// Measures the selected grip if it has changed. It is not solved, so looking at a grip never changes it.
pub fn measure(state: &mut State, session: &mut Session) -> Result<(), String> {
    let project = &session.document.project;
    let Some(grip) = current_grip(state, session).map(|name| &project.rig.grips[&name]) else {
        state.live.measured = None;
        return Ok(());
    };
    state.on_second_hand &= grip.second_hand.is_some();
    let live = &mut state.live;
    let hand = stored(grip, state.on_second_hand);
    live.fitter(project, grip, state.on_second_hand)?;
    if live.measured.as_ref().is_none_or(|(known, _)| known != hand) {
        let fitter = live.current()?;
        let fit =
            fitter.judge(&fitter.hand.socket_of(hand), &fitter.hand.shape_of(&hand.angles, &fitter.hand.rest_shape()));
        live.measured = Some((hand.clone(), fit.allowing_for(hand)));
    }
    if live.doubted.as_ref() != Some(hand) {
        let report = live.report().filter(|_| !state.on_second_hand);
        live.doubts = report.map(|(fitter, fit)| fitter.doubts(fit)).unwrap_or_default();
        live.doubted = Some(hand.clone());
    }
    Ok(())
}

/// Closes the selected hand again: on the prop at a new socket, or where it is.
pub fn solve(state: &mut State, session: &mut Session, socket: Option<Affine3A>) {
    let Some(name) = current_grip(state, session) else { return };
    let project = &mut session.document.project;
    let is_second = state.on_second_hand;
    let live = &mut state.live;
    let grip = &project.rig.grips[&name];
    let last = stored(grip, is_second);
    let solved = live.fitter(project, grip, is_second).and_then(|fitter| {
        let fit = match socket {
            Some(socket) => fitter
                .place(&socket, last)
                .map_err(|far| project.too_far(&project.rig.posables[&grip.posable], far).to_string())?,
            None => fitter.close(&fitter.hand.socket_of(last), last),
        };
        Ok((project.grip_hand(fitter, &fit, last), fit, fitter.scale()))
    });
    live.refusal = solved.as_ref().err().cloned();
    if let (Ok((hand, fit, scale)), Some(grip)) = (solved, project.rig.grips.get_mut(&name)) {
        live.measured = Some((hand.clone(), fit));
        grip.prop_scale = scale;
        *stored_mut(grip, is_second) = hand;
    }
}
