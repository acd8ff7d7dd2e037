//! The calls that a scene makes: those that open it, and its cues.

use std::ops::Range;

use rigsmith_core::internal::actions::{BoundActions, Mixer, PreviewAction};
use rigsmith_core::internal::api::{bound, solver_of, state, state_mut};
use rigsmith_core::internal::document::{Cue, CueKind, Scene};
use rigsmith_core::internal::error::{Result, fault};
use rigsmith_core::internal::hold::HoldSlot;
use rigsmith_core::{ErrorKind, Inputs, Instance, Solver, Target};

use super::{face, handling};
use crate::project::find_clip;

/// The character and its inputs as the scene begins.
pub fn opening(solver: &Solver, scene: &Scene) -> Result<(Instance, Inputs)> {
    let mut instance = solver.instance();
    let mut inputs = Inputs::new();
    instance.set_root_motion_applied(true);
    inputs.set_wind(scene.wind);
    scene.parameters.iter().for_each(|(name, &value)| _ = instance.set_blend_parameter(name, value));
    state_mut(&mut instance).actions.mixer.settle();
    if let Some(wanted) = &scene.clip
        && !instance.play(wanted)
    {
        let clips = bound(solver).clips.iter().map(|playable| playable.clip.name.as_str());
        let names: Vec<String> = clips.chain(solver.action_names()).map(str::to_owned).collect();
        _ = instance.play(find_clip(&names, wanted, |name| name)?);
    }
    let actions = &mut state_mut(&mut instance).actions;
    actions.playing = actions.mixer.action().map(|action| PreviewAction { action, may_loop: true });
    for grip in &scene.grips {
        if !instance.set_grip_weight(grip, 1.0, 0.0) {
            let mend = match solver.grip_names().collect::<Vec<_>>().join(", ").as_str() {
                "" => "Make one with `rigsmith grip`.".to_owned(),
                names => format!("Its grips are: {names}."),
            };
            return Err(fault(ErrorKind::NotFound, format!("it has no grip \"{grip}\" that works"), mend));
        }
    }
    handling::set_out_props(scene, &mut instance);
    face::open(&scene.face, &mut instance);
    inputs.set_look_at(scene.look_at, 1.0);
    inputs.set_pointing(scene.point_at.map(Target::World), 1.0);
    // An action that cannot aim just plays. The editor says why beside the target.
    _ = instance.aim(scene.aim_at.map(Target::World));
    Ok((instance, inputs))
}

/// How long the action takes to play through once, with the one that follows it.
pub fn action_seconds(playing: &Instance) -> f32 {
    seconds_of_mix(&bound(solver_of(playing)).actions, state(playing).actions.mixer.clone())
}

pub fn seconds_of_mix(actions: &BoundActions, mut mixer: Mixer) -> f32 {
    let next = mixer.action().and_then(|action| actions.trees[action].next);
    let once = |mixer: &Mixer| {
        let seconds = mixer.progress(actions).map_or(0.0, |progress| progress.seconds.abs() as f32);
        // A pose takes no time, and nor does an action that a speed of 0 has stopped.
        if seconds > 1.5e-3 && seconds.is_finite() { seconds } else { 0.0 }
    };
    let first = once(&mixer);
    let second = next.map_or(0.0, |next| {
        mixer.play(actions, next, 0.0);
        once(&mixer)
    });
    first + second
}

/// The cues after the start of a span, up to and at its end.
fn within(cues: &[Cue], span: Range<f64>) -> impl Iterator<Item = &Cue> {
    cues.iter().filter(move |cue| span.start < f64::from(cue.time) && f64::from(cue.time) <= span.end)
}

pub fn first_in(cues: &[Cue], span: Range<f64>) -> Option<f64> {
    within(cues, span).next().map(|cue| f64::from(cue.time))
}

pub fn fire(cues: &[Cue], span: Range<f64>, instance: &mut Instance, inputs: &mut Inputs) {
    within(cues, span).for_each(|cue| _ = call_cue(cue, instance, inputs));
}

/// Makes a cue's call. False if it is refused.
pub fn call_cue(cue: &Cue, instance: &mut Instance, inputs: &mut Inputs) -> bool {
    if cue.is_for_face() {
        return face::call(cue, instance);
    }
    let &Cue { value, seconds, count, degrees, .. } = cue;
    let name = cue.name.as_str();
    let target = cue.target.map(Target::World);
    match cue.kind {
        CueKind::Look => inputs.set_gaze(target, value),
        CueKind::Point => inputs.set_pointing(target, value),
        CueKind::Aim => instance.aim(target).is_ok(),
        CueKind::Gesture => {
            cue.channels
                .iter()
                .enumerate()
                .for_each(|(i, &weight)| _ = instance.set_channel_weight(name, i, weight, 0.0));
            instance.gesture(name, count)
        }
        CueKind::Nod => instance.nod(count, degrees, 1.0 / seconds),
        CueKind::Shake => instance.shake(count, degrees, 1.0 / seconds),
        CueKind::HoldWeight => {
            let hold = &bound(solver_of(instance)).hold;
            let index = HoldSlot::from_cue_name(name).map(HoldSlot::index);
            let can_hold = |&index: &usize| hold.effectors.get(index).is_some_and(|effector| effector.limb.is_some());
            let Some(index) = index.filter(|index| hold.enabled && can_hold(index)) else { return false };
            state_mut(instance).hold[index].weight.go_to(value, seconds);
            true
        }
        CueKind::Grip => match cue.handling() {
            Some(action) => handling::call(cue, action, instance),
            None => instance.set_grip_weight(name, value, seconds),
        },
        CueKind::Action => instance.play(name),
        CueKind::Parameter => instance.set_blend_parameter(name, value),
        CueKind::Override => instance.set_override_weight(name, value, seconds),
    }
}
