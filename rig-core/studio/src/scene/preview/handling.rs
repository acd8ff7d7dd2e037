//! The cues that pick up, put down, holster and hand over props, and that curl a finger.

use rigsmith_core::internal::api::{bound, solver_of, state};
use rigsmith_core::internal::document::{Cue, Scene};
use rigsmith_core::internal::grip::Place;
use rigsmith_core::internal::handling::{GRASP, HandlingAction, HandlingCue};
use rigsmith_core::internal::model::Trs;
use rigsmith_core::{Inputs, Instance, Transform};

/// A hand that stays further than this from its prop, in lengths of the hand, is seen to miss it.
const MISS: f32 = 0.1;

fn transform_of(place: &Place) -> Transform {
    Trs::from_matrix(&place.matrix()).plain()
}

fn grip_index(instance: &Instance, name: &str) -> Option<usize> {
    solver_of(instance).grip_names().position(|grip| grip == name)
}

/// Puts each prop whose first move is a pick-up where that will find it, so that it is seen there from the start.
pub fn set_out_props(scene: &Scene, instance: &mut Instance) {
    let mut moves: Vec<_> = scene.cues.iter().filter_map(|cue| Some((cue, cue.handling()?))).collect();
    moves.retain(|(_, handling)| handling.action != HandlingAction::CurlFinger);
    moves.sort_by(|(a, _), (b, _)| a.time.total_cmp(&b.time));
    let solver = solver_of(instance).clone();
    let mut seen = Vec::new();
    for (cue, handling) in moves {
        let Some(index) = grip_index(instance, &cue.name) else { continue };
        let posable = &bound(&solver).grips.grips[index].posable;
        if seen.contains(&posable) {
            continue;
        }
        seen.push(posable);
        // A cue that cannot do this is warned of when it is rehearsed.
        if handling.action == HandlingAction::PickUp {
            let of_rig = bound(&solver).grips.posables.get(posable).and_then(|posable| posable.place.as_ref());
            if handling.place.is_some() || !instance.holster(&cue.name, &handling.socket, 0.0) {
                _ = instance.put_down(&cue.name, handling.place.as_ref().or(of_rig).map(transform_of), 0.0);
            }
        }
    }
}

/// False if it is refused.
pub fn call(cue: &Cue, handling: &HandlingCue, instance: &mut Instance) -> bool {
    let (grip, seconds) = (cue.name.as_str(), cue.seconds);
    let place = handling.place.as_ref().map(transform_of);
    match handling.action {
        HandlingAction::PickUp => instance.pick_up(grip, place, seconds),
        HandlingAction::PutDown => instance.put_down(grip, place, seconds),
        HandlingAction::Holster => instance.holster(grip, &handling.socket, seconds),
        HandlingAction::HandOver => instance.hand_over(grip, &handling.to, seconds),
        HandlingAction::CurlFinger => grip_index(instance, grip).is_some_and(|index| {
            let side = bound(solver_of(instance)).grips.grips[index].lead.side;
            instance.set_finger_curl(side, handling.finger, cue.value, seconds)
        }),
    }
}

/// What to do about a cue that was refused.
pub fn mend_of_refusal(cue: &Cue, handling: &HandlingCue, instance: &Instance) -> String {
    let sockets = &bound(solver_of(instance)).handling;
    let has_arm = grip_index(instance, &cue.name).is_some_and(|index| sockets.handlers[index].is_some());
    let mend = match handling.action {
        HandlingAction::CurlFinger => "Pick a finger that the hand has.",
        _ if !has_arm => "No arm ends in this grip's hand. Give the arm its roles in Setup.",
        _ if instance.is_handling(&cue.name) => "The hand has not finished its last move. Move this one later.",
        HandlingAction::Holster if sockets.socket(&handling.socket).is_none() => {
            return format!("There is no socket \"{}\". Pick another, or run Auto Setup.", handling.socket);
        }
        HandlingAction::PickUp => "Give it a place or a socket to take the prop from, and free the hand first.",
        HandlingAction::PutDown => "Give it a place, and have the prop in the hand first.",
        HandlingAction::Holster => "Have the prop in the hand first.",
        HandlingAction::HandOver => {
            "Have the prop in the hand first, and name a grip of the other hand, which must be free, on the same prop."
        }
    };
    mend.to_owned()
}

/// For a cue that has just been called: how far its hand will stay from the prop, if that can be seen.
pub fn shortfall(cue: &Cue, instance: &Instance, inputs: &Inputs) -> Option<f32> {
    let index = grip_index(instance, &cue.name)?;
    let handler = bound(solver_of(instance)).handling.handlers[index].as_ref()?;
    if cue.handling()?.action == HandlingAction::CurlFinger || !instance.is_handling(&cue.name) {
        return None;
    }
    let progress = state(instance).handling.motion(index)?.progress.value;
    let mut later = instance.clone();
    later.update((GRASP - progress).abs() * cue.seconds, inputs);
    let miss = state(&later).handling.props[index].miss;
    (miss > MISS * handler.hand_length).then_some(miss)
}
