//! What the workspace shows and lets be dragged in the viewport.

use glam::{Affine3A, Vec3A};

use super::following::Mark;
use super::{overrides, stages};
use crate::core::model::Role;
use crate::core::motion::{TorsoPose, rotation_of};
use crate::editor::view::{Handle, Overlay};
use crate::editor::{Session, theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Target(Mark),
    /// The target of the chosen cue.
    Cue,
    /// The selected bone, while overrides are edited.
    Bone,
}

fn posed_bone(session: &Session) -> Option<usize> {
    session.selected_bone.filter(|_| session.motion.open == Some(stages::OVERRIDES))
}

/// Each with its name and its place in the world.
pub fn parts(session: &Session) -> Vec<(Part, String, Affine3A)> {
    let (scene, preview) = (&session.document.project.rig.scene, &session.player.preview);
    let cue = session.motion.cue.filter(|_| session.motion.open == Some(stages::CUES));
    let targets = [
        (Part::Target(Mark::Point), "Pointing target", scene.point_at),
        (Part::Target(Mark::Aim), "Aim target", scene.aim_at),
        (Part::Cue, "Cue target", cue.and_then(|index| scene.cues.get(index)?.target)),
    ];
    let target = |(part, name, point): (Part, &str, Option<[f32; 3]>)| {
        Some((part, name.to_owned(), Affine3A::from_translation(point?.into())))
    };
    let bone = posed_bone(session).map(|joint| {
        let (skeleton, pose) = (&preview.bound().skeleton, preview.pose());
        let place =
            Affine3A::from_rotation_translation(pose.turn_from_rest(skeleton, joint), pose.position(joint).into());
        (Part::Bone, skeleton.label(joint), preview.world_from_model() * place)
    });
    targets.into_iter().filter_map(target).chain(bone).collect()
}

pub fn move_part(session: &mut Session, part: Part, world: &Affine3A) {
    let (scene, point) = (&mut session.document.project.rig.scene, Some(world.translation.to_array()));
    match part {
        Part::Target(mark) => *mark.of(scene) = point,
        Part::Cue => session
            .motion
            .cue
            .and_then(|index| scene.cues.get_mut(index))
            .into_iter()
            .for_each(|cue| cue.target = point),
        Part::Bone => {
            let place = session.player.preview.world_from_model().inverse() * *world;
            posed_bone(session).inspect(|&joint| overrides::pose(session, joint, &place));
        }
    }
}

/// A line along each of the look, the pointing arm and the aim.
pub fn overlay(session: &mut Session, overlay: &mut Overlay) {
    if posed_bone(session).is_some() {
        session.handle = Some(Handle::Motion(Part::Bone));
    }
    let preview = &session.player.preview;
    let (bound, state, world) = (preview.bound(), preview.state(), preview.world_from_model());
    let dashes = |from: Vec3A, to: Vec3A, color| {
        overlay.dashes(&[from, to].map(|point| world.transform_point3a(point)), 1.2, color)
    };
    let at = TorsoPose { torso: &bound.torso, skeleton: &bound.skeleton, pose: &state.pose };
    if let Some(eye) = at.eye().filter(|_| state.gaze.weight() > 0.5) {
        dashes(eye, state.gaze.target, theme::WARNING);
    }
    let length = bound.torso.height;
    for (point, arm) in state.motion.points.iter().zip(&bound.motion.arms) {
        let hand = arm.as_ref().and_then(|arm| Some((arm.upper, bound.humanoid.get(Role::Hand(arm.side))?)));
        if let Some([shoulder, wrist]) = hand
            .filter(|_| point.weight() > 0.9)
            .map(|joints| <[usize; 2]>::from(joints).map(|joint| state.pose.position(joint)))
        {
            dashes(wrist, wrist + (wrist - shoulder).normalize_or_zero() * length, theme::GHOST);
        }
    }
    if let Some(origin) = state.motion.aim_origin(bound).filter(|_| state.motion.aim_target.is_some()) {
        let turn = bound.torso.frame * rotation_of(state.motion.mixer.aim.map(f32::to_radians));
        dashes(origin, origin + turn * Vec3A::Z * 1.5 * length, theme::GHOST);
    }
}

pub fn status(session: &Session) -> String {
    let (preview, state) = (&session.player.preview, &session.motion);
    let (instance, motion) = (&preview.instance, &preview.state().motion);
    let mut readings = vec![instance.action().unwrap_or("No action").to_owned()];
    let stage_of = |name| Some(format!("{name}, stage {}", instance.gesture_stage(name)?));
    readings.extend(preview.solver.gesture_names().filter_map(stage_of));
    readings.extend(
        motion.aim_target.map(|_| format!("aim {:.0}° left, {:.0}° up", motion.mixer.aim.x, motion.mixer.aim.y)),
    );
    readings.extend(motion.turning.map(|_| "stepping round".to_owned()));
    readings.extend(state.solo.map(|row| format!("only {}", stages::TITLES[row].1)));
    readings.extend(state.until.map(|row| format!("up to {}", stages::TITLES[row].1)));
    readings.join("     ")
}
