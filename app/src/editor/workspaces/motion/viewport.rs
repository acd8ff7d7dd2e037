//! What the workspace shows and lets be dragged in the viewport.

use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::frame::rotation_of;
use rigsmith_core::internal::gaze::TorsoPose;
use rigsmith_core::internal::grip::Place;
use rigsmith_core::internal::model::{JointId, Role};

use super::{State, overrides, sockets, stages};
use crate::editor::session::{Handle, Session};
use crate::editor::view::handles::LookTarget;
use crate::editor::view::{Overlay, Spot};
use crate::editor::widgets::theme;
use crate::editor::workspaces::gaze_fields::Mark;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Target(Mark),
    /// The target of the chosen cue.
    Cue,
    /// The place where the chosen cue picks a prop up or puts it down.
    CuePlace,
    /// One of the bound sockets.
    Socket(usize),
    /// The selected bone, while overrides are edited.
    Bone,
}

fn posed_bone(state: &State, session: &Session) -> Option<JointId> {
    if state.open == Some(stages::OVERRIDES) { session.selected_bone } else { None }
}

pub fn spots(state: &State, session: &Session) -> Vec<Spot> {
    let scene = &session.document.project.rig.scene;
    let preview = &session.player.preview;
    let cue = if state.open == Some(stages::CUES) { state.cue } else { None };
    let target =
        |part: Part, name: &str, point: Option<[f32; 3]>| Some(Spot::target(part, name, point?.into(), theme::GHOST));
    let bone = posed_bone(state, session).map(|joint| {
        let skeleton = &preview.bound().skeleton;
        let pose = preview.pose();
        let place =
            Affine3A::from_rotation_translation(pose.turn_from_rest(skeleton, joint), pose.position(joint).into());
        let spot = Spot::new(Part::Bone, skeleton.label(joint), preview.world_from_model() * place, theme::GHOST);
        // A slip on its joint would pull it out of its socket.
        Spot { has_dot: false, ..spot }
    });
    let place = cue.and_then(|index| scene.cues.get(index)?.handling()?.place.as_ref());
    let spots = [
        place.map(|place| Spot::new(Part::CuePlace, "Cue place".to_owned(), place.matrix(), theme::GHOST)),
        LookTarget::spot(session),
        target(Part::Target(Mark::Point), "Pointing target", scene.point_at),
        target(Part::Target(Mark::Aim), "Aim target", scene.aim_at),
        target(Part::Cue, "Cue target", cue.and_then(|index| scene.cues.get(index)?.target)),
        bone,
    ];
    spots.into_iter().flatten().chain(sockets::spots(state, session)).collect()
}

pub fn move_part(state: &mut State, session: &mut Session, part: Part, world: &Affine3A) {
    let scene = &mut session.document.project.rig.scene;
    let point = Some(world.translation.to_array());
    match part {
        Part::Target(mark) => *mark.of(scene) = point,
        Part::Cue => {
            state.cue.and_then(|index| scene.cues.get_mut(index)).into_iter().for_each(|cue| cue.target = point)
        }
        Part::CuePlace => {
            if let Some(handling) = state.cue.and_then(|index| scene.cues.get_mut(index)?.handling.as_mut()) {
                handling.place = Some(Place::of(world));
            }
        }
        Part::Socket(index) => sockets::move_to(session, index, world),
        Part::Bone => {
            let place = session.player.preview.world_from_model().inverse() * *world;
            posed_bone(state, session).inspect(|&joint| overrides::pose(state, session, joint, &place));
        }
    }
}

/// A line along each of the look, the pointing arm and the aim.
pub fn overlay(state: &mut State, session: &mut Session, overlay: &mut Overlay) {
    sockets::overlay(state, session, overlay);
    if posed_bone(state, session).is_some() {
        session.handle = Some(Handle::new(Part::Bone));
    }
    let preview = &session.player.preview;
    let bound = preview.bound();
    let runtime = preview.state();
    let world = preview.world_from_model();
    let dashes = |from: Vec3A, to: Vec3A, color| {
        overlay.dashes(&[from, to].map(|point| world.transform_point3a(point)), 1.2, color)
    };
    let at = TorsoPose { torso: &bound.torso, skeleton: &bound.skeleton, pose: &runtime.pose };
    if runtime.gaze.look.weight() > 0.5
        && let Some(eye) = at.eye()
    {
        dashes(eye, runtime.gaze.look.target, theme::WARNING);
    }
    let length = bound.torso.height;
    for (point, arm) in runtime.pointing.arms.iter().zip(bound.pointing.arms.iter()) {
        let hand = arm.as_ref().and_then(|arm| Some((arm.upper, bound.humanoid.get(Role::Hand(arm.side))?)));
        if point.weight() > 0.9
            && let Some((upper_arm, hand)) = hand
        {
            let shoulder = runtime.pose.position(upper_arm);
            let wrist = runtime.pose.position(hand);
            dashes(wrist, wrist + (wrist - shoulder).normalize_or_zero() * length, theme::GHOST);
        }
    }
    if runtime.actions.aim_target.is_some()
        && let Some(origin) = runtime.actions.aim_origin(&bound.actions)
    {
        let turn = bound.torso.frame * rotation_of(runtime.actions.mixer.aim.map(f32::to_radians));
        dashes(origin, origin + turn * Vec3A::Z * 1.5 * length, theme::GHOST);
    }
}

pub fn status(state: &State, session: &Session) -> String {
    let preview = &session.player.preview;
    let instance = &preview.instance;
    let actions = &preview.state().actions;
    let mut readings = vec![instance.action().unwrap_or("No action").to_owned()];
    let stage_of = |name| Some(format!("{name}, stage {}", instance.gesture_stage(name)?));
    readings.extend(preview.solver.gesture_names().filter_map(stage_of));
    readings.extend(
        actions.aim_target.map(|_| format!("aim {:.0}° left, {:.0}° up", actions.mixer.aim.x, actions.mixer.aim.y)),
    );
    readings.extend(preview.state().gaze.turning.map(|_| "stepping round".to_owned()));
    readings.extend(state.solo.map(|row| format!("only {}", stages::TITLES[row].name)));
    readings.extend(state.until.map(|row| format!("up to {}", stages::TITLES[row].name)));
    readings.join("     ")
}
