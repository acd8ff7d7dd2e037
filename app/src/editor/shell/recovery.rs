//! Autosave, and the offer to recover what a crash left behind.
//!
//! Each editor has a slot: an ordinary rig file with absolute paths, and beside it a file that the editor keeps locked.
//! The system drops the lock however the editor ends, so a rig whose lock is free is an orphan.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use eframe::egui::{self, Ui};
use rigsmith_core::internal::document::Rig;
use rigsmith_studio::project::{RIG_SUFFIX, RigFile, stamp_of, stem_of};

use super::Editor;
use super::dialogs::Dialog;
use crate::editor::widgets::buttons::answers_ui;
use crate::editor::widgets::theme;

/// The key in an autosave for the file that the rig was last saved to.
const ORIGIN: &str = "_autosaveOf";

pub struct Slot {
    pub rig: PathBuf,
    _lock: File,
}

impl Slot {
    /// `None` while another editor has it.
    fn take(rig: PathBuf) -> std::io::Result<Option<Self>> {
        let lock = File::options().create(true).append(true).read(true).open(rig.with_extension("lock"))?;
        // A file system with no locks must not stop the autosave.
        let is_held = matches!(lock.try_lock(), Err(std::fs::TryLockError::WouldBlock));
        Ok((!is_held).then(|| Self { rig, _lock: lock }))
    }

    fn new(folder: &Path) -> std::io::Result<Option<Self>> {
        std::fs::create_dir_all(folder)?;
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        Self::take(folder.join(format!("{now}-{}{RIG_SUFFIX}", std::process::id())))
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        _ = std::fs::remove_file(self.rig.with_extension("lock"));
    }
}

#[derive(Default)]
pub struct Autosave {
    slot: Option<Slot>,
    /// The revision of the document that the slot holds, if it holds one.
    written: Option<u64>,
}

/// Unsaved work that no running editor owns.
pub struct Orphan {
    pub slot: Slot,
    pub origin: Option<PathBuf>,
    name: String,
    time: SystemTime,
    /// Whether the rig's own file was written after this.
    is_overtaken: bool,
}

impl Orphan {
    fn read(path: PathBuf) -> Option<Self> {
        let slot = Slot::take(path).ok()??;
        let rig = RigFile::read(&slot.rig).ok()?.rig;
        let origin = rig.unknown.get(ORIGIN).and_then(|origin| origin.as_str());
        let time_of = |path: &Path| stamp_of(path)?.1;
        let time = time_of(&slot.rig)?;
        let is_overtaken = origin.and_then(|origin| time_of(origin.as_ref())).is_some_and(|saved| saved > time);
        let name = stem_of(origin.unwrap_or(&rig.model));
        Some(Self { slot, origin: origin.map(PathBuf::from), name, time, is_overtaken })
    }

    fn age(&self) -> String {
        match self.time.elapsed().unwrap_or_default().as_secs() / 60 {
            0..2 => "a moment ago".to_owned(),
            minutes @ 2..120 => format!("{minutes} minutes ago"),
            minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
            minutes => format!("{} days ago", minutes / 1440),
        }
    }
}

#[derive(Clone, Copy)]
enum Answer {
    Recover,
    Discard,
}

/// Takes out what only an autosave has.
pub fn strip(rig: &mut Rig) {
    rig.unknown.shift_remove(ORIGIN);
}

impl Editor {
    /// Keeps the slot up to date: the rig while it has unsaved changes, and nothing otherwise.
    pub(super) fn autosave(&mut self, is_changed: bool) {
        if let Some(error) = self.writer.errors.try_iter().last() {
            self.notice = format!("Autosave and settings are not being kept. {error}");
        }
        let Some((home, session)) = self.home.as_ref().zip(self.session.as_ref()) else { return };
        let document = &session.document;
        let autosave = &mut self.autosave;
        if !is_changed || self.may_close {
            return self.forget_autosave();
        }
        if autosave.written.replace(document.revision) == Some(document.revision) {
            return;
        }
        if autosave.slot.is_none() {
            match Slot::new(&home.recovery) {
                Ok(slot) => autosave.slot = slot,
                Err(error) => self.notice = format!("Autosave cannot use {}: {error}.", home.recovery.display()),
            }
        }
        let rig = document.bound.clone();
        let origin = document.project.path.clone();
        let text = move || {
            let mut rig = Rig::clone(&rig);
            rig.unknown.insert(ORIGIN.to_owned(), origin.map(|path| path.to_string_lossy().into_owned()).into());
            rig.to_json()
        };
        if let Some(slot) = &autosave.slot {
            self.writer.write(slot.rig.clone(), text);
        }
    }

    /// For work that has been saved, or discarded on purpose.
    pub(super) fn forget_autosave(&mut self) {
        if let Some((_, slot)) = self.autosave.written.take().zip(self.autosave.slot.as_ref()) {
            self.writer.delete(slot.rig.clone());
        }
    }

    /// Makes an orphan's slot this editor's own, so that there is no moment when the work is on no disk.
    pub(super) fn adopt(&mut self, slot: Slot) {
        self.autosave = Autosave { slot: Some(slot), written: Some(u64::MAX) };
    }

    /// Offers the orphans, newest first. False if there are none.
    pub(super) fn offer_recovery(&mut self) -> bool {
        let entries = self.home.iter().flat_map(|home| std::fs::read_dir(&home.recovery)).flatten().flatten();
        let in_use = self.autosave.slot.as_ref().map(|slot| &slot.rig);
        let rigs = entries.map(|entry| entry.path()).filter(|path| path.to_string_lossy().ends_with(RIG_SUFFIX));
        let mut orphans: Vec<Orphan> = rigs.filter(|path| Some(path) != in_use).filter_map(Orphan::read).collect();
        orphans.sort_by_key(|orphan| std::cmp::Reverse(orphan.time));
        let has_any = !orphans.is_empty();
        if has_any {
            self.dialog = Some(Dialog::Recover(orphans));
        }
        has_any
    }

    /// Returns the orphans while the offer stands.
    pub(super) fn recovery_ui(&mut self, mut orphans: Vec<Orphan>, ui: &mut Ui) -> Option<Vec<Orphan>> {
        ui.heading("Recover unsaved work?");
        ui.weak("Rigsmith ended before these changes were saved.");
        let mut chosen = None;
        egui::ScrollArea::vertical().max_height(0.5 * ui.ctx().content_rect().height()).show(ui, |ui| {
            for (index, orphan) in orphans.iter().enumerate() {
                theme::callout(theme::FAINT).fill(theme::WELL).show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.spacing_mut().item_spacing.y = 5.0;
                    ui.label(format!("{}, changed {}", orphan.name, orphan.age()));
                    ui.weak(orphan.origin.as_ref().map_or("Never saved".into(), |path| path.to_string_lossy()));
                    if orphan.is_overtaken {
                        ui.colored_label(theme::WARNING, "That file has been saved since.");
                    }
                    if let Some(answer) = answers_ui(ui, &[("Recover", Answer::Recover), ("Discard", Answer::Discard)])
                    {
                        chosen = Some((index, answer));
                    }
                });
            }
        });
        let is_put_off = ui.button("Later").on_hover_text("File > Recover Unsaved Work asks again").clicked();
        match chosen.map(|(index, answer)| (orphans.remove(index), answer)) {
            Some((orphan, Answer::Recover)) => {
                self.unless_unsaved(|editor| editor.recover(orphan));
                return None;
            }
            Some((orphan, Answer::Discard)) => _ = std::fs::remove_file(&orphan.slot.rig),
            None => {}
        }
        Some(orphans).filter(|orphans| !orphans.is_empty() && !is_put_off)
    }
}
