//! Motion trails and onion skins: the frames round the playhead, without the corrections and with them.

use eframe::egui::{Color32, Rgba};
use glam::{Vec3A, Vec4};
use rigsmith_core::internal::model::Pose;
use rigsmith_studio::corrections::{CorrectedClip, FRAME_RATE, Target};
use rigsmith_studio::scene::{PosePatch, Preview};

use super::dragging::color_of;
use super::editing::Editing;
use super::selected_target;
use crate::editor::session::Session;
use crate::editor::view::{Companion, Overlay};
use crate::editor::widgets::theme;

/// How many frames before and after the playhead a trail runs, and the onion skins are.
const TRAIL_FRAMES: i32 = 15;
const ONION_FRAMES: i32 = 4;
const ONION_OPACITY: f32 = 0.25;

/// `None` past the ends of a clip that is no loop.
fn time_at(clip: &CorrectedClip, is_loop: bool, time: f32, frames: i32) -> Option<f32> {
    let duration = clip.base.duration;
    let time = time + frames as f32 / FRAME_RATE;
    if is_loop && duration > 0.0 && !(0.0..=duration).contains(&time) {
        return Some(time.rem_euclid(duration));
    }
    (0.0..=duration).contains(&time).then_some(time)
}

/// The selected part's path: dashed without the corrections, and with a dot a frame as it is corrected.
pub fn paint(editing: &Editing, session: &Session, overlay: &Overlay) {
    let (Some(clip), Some(target), Some(shown)) =
        (editing.clip(), selected_target(session), editing.bound_pose(session))
    else {
        return;
    };
    let time = editing.time(session);
    let Some(joint) = clip.corrector.joint_of(target) else { return };
    // A turn does not move the bone's own joint.
    let tip = if let Target::Bone(_) = target { clip.corrector.skeleton().children(joint).next() } else { None };
    let mut frames = Frames::new(shown, session);
    let mut path = |clip: &CorrectedClip| -> Vec<Vec3A> {
        // A clip that travels is somewhere else after its seam, so a trail stops there.
        let times = (-TRAIL_FRAMES..=TRAIL_FRAMES).filter_map(|frames| time_at(clip, false, time, frames));
        let place = |preview: &Preview| {
            preview.world_from_model().transform_point3a(preview.pose().position(tip.unwrap_or(joint)))
        };
        times.map(|time| place(frames.solved(clip, time))).collect()
    };
    let (before, after) = (path(&clip.with_keys(Vec::new())), path(clip));
    let color = color_of(Some(target));
    overlay.dashes(&before, 1.2, theme::TEXT);
    overlay.line(&after, 1.8, color);
    after.iter().for_each(|&point| overlay.dot(point, 1.6, color));
}

/// A few frames earlier and later, and this frame without its corrections.
pub fn onion_skins(editing: &Editing, session: &Session) -> Vec<Companion> {
    let Some((clip, shown)) = editing.clip().zip(editing.bound_pose(session)) else { return Vec::new() };
    let time = editing.time(session);
    let mut frames = Frames::new(shown, session);
    let mut skin = |clip: &CorrectedClip, time: f32, color: Color32| {
        let preview = frames.solved(clip, time);
        Companion {
            model: session.document.project.model.clone(),
            world_from_model: preview.world_from_model(),
            pose: preview.pose().clone(),
            weights: preview.state().weights.clone(),
            paint: Some(Vec4::from(Rgba::from(color).to_array()).with_w(ONION_OPACITY)),
        }
    };
    let is_loop = clip.is_loop();
    let mut skins = Vec::new();
    for (frames, color) in [(-ONION_FRAMES, theme::ERROR), (ONION_FRAMES, theme::GOOD)] {
        skins.extend(time_at(clip, is_loop, time, frames).map(|time| skin(clip, time, color)));
    }
    if !clip.layer.keys().is_empty() {
        skins.push(skin(&clip.with_keys(Vec::new()), time, theme::TEXT));
    }
    skins
}

/// Solves other frames of the clip in the scene as it is now, so that a carry and the ground act on them too.
struct Frames {
    preview: Preview,
    /// The clip's pose that the preview has.
    shown: Pose,
}

impl Frames {
    fn new(shown: Pose, session: &Session) -> Self {
        Self { preview: session.player.preview.clone(), shown }
    }

    fn solved(&mut self, clip: &CorrectedClip, time: f32) -> &Preview {
        self.preview.patch = Some(PosePatch::new(self.shown.clone(), clip, time, self.preview.bound()));
        self.preview.instance.skip_easing();
        self.preview.advance_to(self.preview.time, 0.0);
        &self.preview
    }
}
