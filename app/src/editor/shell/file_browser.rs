//! The system's own file dialog.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::editor::session::{FileKind, FileQuestion};

/// rfd gives the same answer for Cancel as for a system with no dialog. It gives the second within milliseconds, and
/// nobody can see a dialog open and cancel it in this time.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);

/// Asks a question from a starting path, and blocks until it is answered.
pub type FileBrowser = fn(&FileQuestion, &Path) -> Browsed;

pub enum Browsed {
    /// At least one path.
    Chosen(Vec<PathBuf>),
    Cancelled,
    /// The system has no file dialog.
    Unavailable,
}

pub fn browse(question: &FileQuestion, start: &Path) -> Browsed {
    let folder = if start.is_dir() { start } else { rigsmith_core::internal::files::folder_of(start) };
    let dialog = rfd::FileDialog::new().set_title(question.title).set_directory(folder);
    let opened = Instant::now();
    let paths = match question.kind {
        FileKind::OneFile(filter) => Vec::from_iter(dialog.add_filter(filter.name, filter.extensions).pick_file()),
        FileKind::ManyFiles(filter) => {
            dialog.add_filter(filter.name, filter.extensions).pick_files().unwrap_or_default()
        }
        FileKind::NewFile | FileKind::NewRig => {
            Vec::from_iter(dialog.set_file_name(start.file_name().unwrap_or_default().to_string_lossy()).save_file())
        }
        FileKind::ExportFolder => Vec::from_iter(dialog.pick_folder()),
    };
    if !paths.is_empty() {
        Browsed::Chosen(paths)
    } else if opened.elapsed() < QUICKEST_CANCEL {
        Browsed::Unavailable
    } else {
        Browsed::Cancelled
    }
}
