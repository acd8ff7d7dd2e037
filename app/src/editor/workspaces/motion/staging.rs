//! Scenes in which the motion pipeline can be seen working, made from the character's own clips where it has them.

use anyhow::Context;
use glam::Vec3A;
use rigsmith_core::Side;
use rigsmith_core::internal::actions::{Action, ActionInput, ActionKind, Mask, Parameter};
use rigsmith_core::internal::api::bound;
use rigsmith_core::internal::document::{Cue, CueKind, MANNEQUIN, Scene};
use rigsmith_core::internal::frame::angles_of;
use rigsmith_core::internal::model::{Role, SIDES, Sided};
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::Preview;

use super::{State, stages};
use crate::editor::session::Session;
use crate::editor::session::staging::{clip_with, first_clip, own_or_borrowed, point_from_head, take_down};

pub struct Staged {
    pub open_row: usize,
    pub notice: &'static str,
}

/// A button that stages a scene.
pub struct Preset {
    pub label: &'static str,
    pub tip: &'static str,
    pub stage: Stage,
}

/// Changes the rig.
pub type Stage = fn(&mut Project) -> anyhow::Result<Staged>;

pub const SCENES: [Preset; 4] = [
    Preset { label: "Stage a Greeting", tip: "Cues that look, wave, nod, point and chop", stage: greeting },
    Preset { label: "Walk to Run", tip: "A blend of the character's gaits, or of borrowed ones", stage: locomotion },
    Preset { label: "Walk and Aim", tip: "Walking legs under an aiming torso", stage: walk_and_aim },
    Preset {
        label: "Handle a Prop",
        tip: "Cues that pick up, holster, hand over and put down",
        stage: super::handling::stage,
    },
];
const NO_CLIPS: &str = "This character has no such clips, and is not a humanoid that could borrow them. Add clips, and make an action with New.";

pub fn start(session: &mut Session, stage: Stage) {
    session.work_then_with_state(
        "Staging",
        move |project, _| {
            take_down(project);
            stage(project)
        },
        |state: &mut State, session, staged| {
            *state = State { open: Some(staged.open_row), ..State::default() };
            session.player.is_playing = true;
            session.player.sweep = None;
            session.player.seek(0.0);
            session.notify(staged.notice.to_owned());
            session.frame_subject();
        },
    );
}

fn greeting(project: &mut Project) -> anyhow::Result<Staged> {
    let cue = |time: f32, kind: CueKind| Cue { time, kind, ..Cue::default() };
    let at = |time, kind, offset| Cue { target: Some(point_from_head(project, offset)), ..cue(time, kind) };
    let gesture = |time, name: &str| Cue { name: name.to_owned(), ..cue(time, CueKind::Gesture) };
    let friend = [0.15, 0.0, 1.2];
    let thing = [1.0, 0.15, 0.5];
    let mut cues = vec![
        at(0.2, CueKind::Look, friend),
        gesture(0.6, "wave"),
        cue(3.0, CueKind::Nod),
        at(4.2, CueKind::Look, thing),
        at(4.4, CueKind::Point, thing),
        at(5.8, CueKind::Look, friend),
        cue(6.2, CueKind::Point),
        Cue { channels: vec![0.2, 0.8], ..gesture(6.8, "chop") },
        cue(8.8, CueKind::Shake),
        cue(10.0, CueKind::Look),
    ];
    let solver = project.solver();
    cues.retain(|cue| cue.name.is_empty() || solver.gesture_names().any(|name| name == cue.name));
    let clip = own_or_borrowed(project, "idle").or_else(|| first_clip(project));
    project.rig.scene = Scene { clip, cues, seconds: 11.0, ..Scene::default() };
    Ok(Staged { open_row: stages::CUES, notice: "Drag a cue along the timeline, or click it to change it." })
}

fn locomotion(project: &mut Project) -> anyhow::Result<Staged> {
    let run = clip_with(project, &["jog"]).or_else(|| own_or_borrowed(project, "run"));
    let gaits = [own_or_borrowed(project, "idle"), own_or_borrowed(project, "walk"), run];
    let others = [(&["strafe", "left"], [-1.0, 0.0]), (&["strafe", "right"], [1.0, 0.0])];
    let mut inputs: Vec<_> =
        others.into_iter().filter_map(|(words, at)| Some(ActionInput::new(clip_with(project, words)?, at))).collect();
    let strafes = !inputs.is_empty();
    let place = |speed: f32| if strafes { [0.0, speed] } else { [speed, 0.0] };
    inputs.extend(
        gaits.into_iter().zip([0.0, 0.5, 1.0]).filter_map(|(clip, speed)| Some(ActionInput::new(clip?, place(speed)))),
    );
    anyhow::ensure!(inputs.len() > 1, NO_CLIPS);
    let motion = &mut project.rig.motion;
    let speed = Some("speed".to_owned());
    motion.parameters.entry("speed".to_owned()).or_default();
    let action = if strafes {
        motion.parameters.entry("sideways".to_owned()).or_insert(Parameter { min: -1.0, ..Parameter::default() });
        Action {
            kind: ActionKind::Blend2d,
            inputs,
            parameter: Some("sideways".to_owned()),
            parameter_y: speed,
            ..Action::default()
        }
    } else {
        Action { kind: ActionKind::Blend1d, inputs, parameter: speed, ..Action::default() }
    };
    motion.actions.entry("locomotion".to_owned()).or_insert(action);
    let parameters = [("speed".to_owned(), 0.7)].into();
    let grips = project.rig.scene.grips.clone();
    project.rig.scene = Scene { clip: Some("locomotion".to_owned()), parameters, grips, ..Scene::default() };
    Ok(Staged { open_row: stages::INITIAL, notice: "Drag the ring in the blend space." })
}

/// How far up a pose aims, in degrees: along the line from between its shoulders to between its hands.
fn elevation(project: &Project, clip: &str) -> Option<f32> {
    let scene = Scene { clip: Some(clip.to_owned()), ..Scene::default() };
    let preview = Preview::new(project, &project.solver(), &scene).ok()?;
    let roles = project.roles();
    let sum = |role: fn(_) -> Role| {
        SIDES.into_iter().map(|side| Some(preview.pose().position(roles.get(role(side))?))).sum::<Option<Vec3A>>()
    };
    let ahead = preview.bound().torso.frame.inverse() * (sum(Role::Hand)? - sum(Role::UpperArm)?);
    Some(angles_of(ahead).y.to_degrees().round())
}

/// The one hand that holds nothing in the scene.
fn free_side(project: &Project) -> Option<Side> {
    let held = || project.rig.scene.grips.iter().filter_map(|name| project.rig.grips.get(name));
    let is_free = |side: Side| held().all(|grip| grip.hand != side && grip.second_hand.is_none());
    SIDES.into_iter().find(|&side| is_free(side) && !is_free(side.other()))
}

fn walk_and_aim(project: &mut Project) -> anyhow::Result<Staged> {
    let aim_clips = ["down", "neutral", "up"].into_iter().filter_map(|word| clip_with(project, &["aim", word]));
    let aim_clips = aim_clips.filter(|clip| !rigsmith_assets::AIM_POSES.iter().any(|(name, _)| name == clip));
    let mut inputs: Vec<_> =
        aim_clips.filter_map(|clip| Some(ActionInput::new(&clip, [0.0, elevation(project, &clip)?]))).collect();
    let borrows_rifle_poses = inputs.len() < 2;
    if borrows_rifle_poses {
        let corner = |(name, at)| {
            Some(ActionInput::new(clip_with(project, &[name]).or_else(|| project.add_clip(MANNEQUIN, name).ok())?, at))
        };
        inputs = rigsmith_assets::AIM_POSES.into_iter().map(corner).collect::<Option<_>>().context(NO_CLIPS)?;
    }
    let walk = own_or_borrowed(project, "walk").context(NO_CLIPS)?;
    let spine = bound(&project.solver()).torso.joints.first().context(NO_CLIPS)?.joint;
    let mut mask = Mask::of(project.key_for(spine));
    let mut name = "walk-aim".to_owned();
    // Beside a prop that is held in one hand, the other would hold a rifle that is not there.
    if borrows_rifle_poses && let Some(free) = free_side(project) {
        mask.except = vec![Role::UpperArm(free).name()];
        name = format!("walk-aim-{}", free.other().name());
    }
    let actions = &mut project.rig.motion.actions;
    actions.entry("stand-aim".to_owned()).or_insert(Action { kind: ActionKind::Aim, inputs, ..Action::default() });
    let inputs = [&*walk, "stand-aim"].map(|source| ActionInput::new(source, [0.0; 2])).into();
    actions.entry(name.clone()).or_insert(Action { kind: ActionKind::Masked, inputs, mask, ..Action::default() });
    let grips = project.rig.scene.grips.clone();
    // A target must be well beyond a rifle's muzzle.
    let ahead = if grips.is_empty() { 0.7 } else { 1.1 };
    let aim_at = Some(point_from_head(project, [0.0, 0.05, ahead]));
    project.rig.scene = Scene { clip: Some(name), aim_at, grips, ..Scene::default() };
    Ok(Staged { open_row: stages::INITIAL, notice: "Drag the aim target." })
}
