//! Warnings of what a scene asks for and does not get.

use rigsmith_core::internal::actions::Mixer;
use rigsmith_core::internal::api::{bound, solver_of, state};
use rigsmith_core::internal::document::{Cue, CueKind, GroundMotion, Scene, rig_warning};
use rigsmith_core::{Inputs, Instance, Problem, ProblemKind, Solver};

use super::{MAX_SECONDS, clip_seconds, cues, handling, plays_an_action};

pub fn cuts(solver: &Solver, scene: &Scene) -> Vec<Problem> {
    // Binding names what keeps a scene from opening.
    let Ok((instance, inputs)) = cues::opening(solver, scene) else { return long_actions(solver, None) };
    let mut problems = long_actions(solver, Some(&instance));
    let moving = scene.surfaces.iter().enumerate().filter(|(_, surface)| surface.motion.is_some());
    for (index, _) in moving.skip(GroundMotion::MAX_SURFACES) {
        let message = format!("{} surfaces can move, so this one stays still.", GroundMotion::MAX_SURFACES);
        problems.push(warning(ProblemKind::Limit, format!("scene.surfaces.{index}.motion"), message));
    }
    let end = end_of(scene, &instance, &mut problems);
    let mut cues: Vec<(usize, &Cue)> = scene.cues.iter().enumerate().collect();
    cues.sort_by(|a, b| a.1.time.total_cmp(&b.1.time));
    let (played, dropped) = cues.split_at(cues.partition_point(|(_, cue)| cue.time <= end));
    problems.extend(rehearse(played, instance, inputs, scene.travel > 0.0 || !scene.path.is_empty()));
    for (index, cue) in dropped {
        let message =
            format!("The scene ends at {end:.1} s, so this cue at {} s does nothing. Move it earlier.", cue.time);
        problems.push(warning(ProblemKind::NoEffect, format!("scene.cues.{index}.time"), message));
    }
    problems
}

fn warning(kind: ProblemKind, path: impl Into<String>, message: impl Into<String>) -> Problem {
    rig_warning(kind, path, message, None)
}

/// The latest time at which a cue is played.
fn end_of(scene: &Scene, instance: &Instance, problems: &mut Vec<Problem>) -> f32 {
    // Only walking it tells how long a path takes.
    if scene.path.len() > 1 || scene.travel > 0.0 && !bound(solver_of(instance)).placement.legs.is_empty() {
        return MAX_SECONDS;
    }
    if let Some(velocity) = super::planned_walk::velocity(instance, clip_seconds(instance), scene.travel) {
        let seconds = scene.travel / velocity.length();
        let most = super::planned_walk::MAX_SECONDS;
        if seconds > most {
            let reached = most * velocity.length();
            let message = format!(
                "A walk lasts {most} s at most, so this one stops after {reached:.1} of its {} units. Shorten it.",
                scene.travel
            );
            problems.push(warning(ProblemKind::Limit, "scene.travel", message));
        }
        return seconds.min(most);
    }
    if scene.seconds > MAX_SECONDS {
        let message = format!("A timeline lasts {MAX_SECONDS} s at most, so this one stops there. Shorten it.");
        problems.push(warning(ProblemKind::Limit, "scene.seconds", message));
    }
    if scene.seconds > 0.0 { scene.seconds.min(MAX_SECONDS) } else { MAX_SECONDS }
}

/// Each action as an export bakes it, and the scene's with the scene's parameters too.
fn long_actions(solver: &Solver, in_scene: Option<&Instance>) -> Vec<Problem> {
    let actions = &bound(solver).actions;
    let in_scene = in_scene.filter(|instance| plays_an_action(instance));
    let cut = |(index, name): (usize, &str)| {
        let mut mixer = Mixer::new(actions);
        mixer.play(actions, index, 0.0);
        let staged = in_scene.filter(|instance| instance.action() == Some(name)).map_or(0.0, cues::action_seconds);
        let seconds = cues::seconds_of_mix(actions, mixer).max(staged);
        (seconds > MAX_SECONDS).then(|| {
            let message = format!(
                "It lasts {seconds:.0} s, and a preview, a check or a bake stops at {MAX_SECONDS} s. Speed it up."
            );
            warning(ProblemKind::Limit, format!("motion.actions.{name}"), message)
        })
    };
    solver.action_names().enumerate().filter_map(cut).collect()
}

/// Makes each cue's call, in one step from the last, to find those that are refused or that push another out.
fn rehearse(cues: &[(usize, &Cue)], mut instance: Instance, mut inputs: Inputs, is_walking: bool) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut time = 0.0;
    for &(index, cue) in cues {
        if cue.time > time {
            instance.update(cue.time - time, &inputs);
            time = cue.time;
        }
        let path = format!("scene.cues.{index}");
        if cue.is_for_face() {
            if !cues::call_cue(cue, &mut instance, &mut inputs) {
                problems.push(warning(ProblemKind::NoEffect, path, "This cue does nothing. Switch the face on."));
            }
            continue;
        }
        let bound = bound(solver_of(&instance));
        // Binding has warned of a name that the rig lacks.
        if bound.cue_names(cue.kind).is_some_and(|names| !names.contains(&cue.name)) {
            continue;
        }
        let gesture = bound.gestures.all.iter().find(|gesture| gesture.name == cue.name);
        if cue.kind == CueKind::Gesture
            && let Some(count) = gesture.map(|gesture| gesture.channels.len())
            && cue.channels.len() > count
        {
            let message = format!("The gesture has {count} channels, so the later weights do nothing. Remove them.");
            problems.push(warning(ProblemKind::NoEffect, format!("{path}.channels"), message));
        }
        problems.extend(
            crowding(cue, &instance).map(|message| warning(ProblemKind::Limit, format!("{path}.time"), message)),
        );
        if !cues::call_cue(cue, &mut instance, &mut inputs) {
            let mend = match cue.handling() {
                Some(action) => handling::mend_of_refusal(cue, action, &instance),
                None => mend_of_refusal(cue.kind).to_owned(),
            };
            problems.push(warning(ProblemKind::NoEffect, path, format!("This cue does nothing. {mend}")));
        } else if !is_walking && let Some(miss) = handling::shortfall(cue, &instance, &inputs) {
            // A rehearsal stays on the spot, so it cannot tell what a walk will reach.
            let message =
                format!("The hand falls short by {miss:.3} units, so the prop slides. Move its place nearer.");
            problems.push(warning(ProblemKind::OutOfRange, path, message));
        }
    }
    problems
}

fn crowding(cue: &Cue, instance: &Instance) -> Option<String> {
    let state = state(instance);
    match cue.kind {
        CueKind::Gesture if state.gestures.player.playing.iter().all(Option::is_some) => {
            let most = state.gestures.player.playing.len();
            Some(format!("{most} gestures play at once at most, so this one cuts the oldest off. Move it later."))
        }
        CueKind::Action if state.actions.mixer.is_full() => {
            Some("Too many actions are still fading, so this one may cut the faintest off. Move it later.".to_owned())
        }
        _ => None,
    }
}

fn mend_of_refusal(kind: CueKind) -> &'static str {
    match kind {
        CueKind::Nod | CueKind::Shake => "It needs a head to turn, 90 degrees at most, and a time above 0.",
        CueKind::HoldWeight => "Switch the hold and this effector on.",
        CueKind::Aim => "Play an action that aims first, and give it a target within the world.",
        _ => "Give it numbers of a usual size.",
    }
}
