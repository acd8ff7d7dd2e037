//! The keys of the clip that plays, as they are being edited.
//!
//! Baking a long clip takes longer than a frame. So a gesture changes a draft, whose one frame is laid over the preview, and
//! the rig gets the draft in the background when the gesture ends.

use rigsmith_core::internal::document::CorrectionKey;
use rigsmith_core::internal::model::Pose;
use rigsmith_studio::corrections::{CorrectedClip, FRAME_RATE};
use rigsmith_studio::project::{KeepGoing, Project};
use rigsmith_studio::scene::PosePatch;

use crate::editor::session::Session;

#[derive(Default)]
pub struct Editing {
    /// The place of the selected key in the list.
    pub selected: Option<usize>,
    /// Of the document that `stored` is from.
    revision: Option<u64>,
    /// As the rig has it.
    stored: Option<CorrectedClip>,
    draft: Option<CorrectedClip>,
    is_submitted: bool,
}

impl Editing {
    /// Takes up the document's changes. `is_idle` is false while work runs in the background.
    pub fn refresh(&mut self, session: &Session, is_idle: bool) {
        if self.is_submitted && is_idle {
            self.draft = None;
            self.is_submitted = false;
        }
        let document = &session.document;
        if self.revision.replace(document.revision) == Some(document.revision) {
            return;
        }
        // An action hides a clip of its name.
        let playing = session.player.scene.clip.as_deref();
        let name = playing.filter(|name| !document.solver.action_names().any(|action| action == *name));
        if name != self.name() {
            self.selected = None;
            self.draft = None;
        }
        self.stored = name.and_then(|name| document.project.corrected_clip(name));
    }

    /// With the draft's keys, if there is one.
    pub fn clip(&self) -> Option<&CorrectedClip> {
        self.draft.as_ref().or(self.stored.as_ref())
    }

    pub fn name(&self) -> Option<&str> {
        self.stored.as_ref().map(|clip| clip.base.name.as_str())
    }

    pub fn keys(&self) -> Vec<CorrectionKey> {
        self.clip().map(|clip| clip.layer.keys().to_vec()).unwrap_or_default()
    }

    pub fn selected_key(&self) -> Option<&CorrectionKey> {
        self.clip()?.layer.keys().get(self.selected?)
    }

    pub fn is_muted(&self, session: &Session) -> bool {
        let corrections = self.name().and_then(|name| session.document.bound.corrections.get(name));
        corrections.is_some_and(|corrections| corrections.muted)
    }

    /// The playhead in seconds of the clip, which a longer scene plays over and over.
    pub fn time(&self, session: &Session) -> f32 {
        session.player.preview.clip_time()
    }

    /// Pauses on the nearest frame, and returns its time in the clip.
    pub fn pause_on_frame(&self, session: &mut Session) -> f32 {
        let time = self.time(session);
        let frame = self.nearest_frame(time);
        session.player.is_playing = false;
        if frame != time {
            session.player.seek(session.player.preview.time + f64::from(frame - time));
        }
        frame
    }

    pub fn nearest_frame(&self, time: f32) -> f32 {
        let duration = self.clip().map_or(0.0, |clip| clip.base.duration);
        ((time * FRAME_RATE).round() / FRAME_RATE).clamp(0.0, duration)
    }

    pub fn set_keys(&mut self, keys: Vec<CorrectionKey>) {
        if !self.is_submitted && self.clip().is_some_and(|clip| clip.layer.keys() != keys) {
            self.draft = self.stored.as_ref().map(|stored| stored.with_keys(keys));
        }
    }

    /// Adds a key and selects it. It replaces one of its lane that is on the same frame.
    pub fn add(&mut self, key: CorrectionKey) {
        let mut keys = self.keys();
        keys.retain(|other| !(other.shares_lane(&key) && (other.time - key.time).abs() < 0.5 / FRAME_RATE));
        self.selected = Some(keys.len());
        keys.push(key);
        self.set_keys(keys);
    }

    pub fn delete_selected(&mut self) {
        let mut keys = self.keys();
        if let Some(index) = self.selected.take().filter(|&index| index < keys.len()) {
            keys.remove(index);
            self.set_keys(keys);
        }
    }

    /// The clip's pose at the playhead as the preview has it, with no draft. `None` while it shows another model.
    pub fn bound_pose(&self, session: &Session) -> Option<Pose> {
        let is_current = |stored: &&CorrectedClip| {
            std::ptr::eq(stored.corrector.skeleton(), &*session.player.preview.bound().skeleton)
        };
        let (stored, time) = (self.stored.as_ref().filter(is_current)?, self.time(session));
        let is_plain = self.is_muted(session) || session.player.shows_before;
        Some(if is_plain { stored.base_pose(time) } else { stored.pose(time) }.local)
    }

    /// Lays the draft's frame over the preview, or takes it off again.
    pub fn show_draft(&self, session: &mut Session) {
        let patch = self.draft.as_ref().and_then(|draft| {
            Some(PosePatch::new(self.bound_pose(session)?, draft, self.time(session), session.player.preview.bound()))
        });
        session.player.set_patch(patch);
    }

    pub fn submit(&mut self, session: &mut Session) {
        let Some(draft) = self.draft.as_ref().filter(|_| !self.is_submitted) else { return };
        self.is_submitted = true;
        let (name, keys) = (draft.base.name.clone(), draft.layer.keys().to_vec());
        session.work("Baking the correction", move |project: &mut Project, _: KeepGoing| {
            project.set_correction_keys(&name, keys);
            project.rig.corrections.entry(name).and_modify(|corrections| corrections.muted = false);
            Ok(String::new())
        });
    }
}
