//! Saving the roles for other characters, and taking them from one.

use std::path::PathBuf;

use rigsmith_studio::project::{ROLE_MAP_SUFFIX, is_rig_path};

use super::{FileFilter, FileKind, FileQuestion, Session};

pub const SAVE_ROLE_MAP: FileQuestion = FileQuestion {
    title: "Save the role map",
    explanation: "Which bone has which role, for other characters with the same skeleton.",
    verb: "Save",
    kind: FileKind::NewFile,
};

pub const APPLY_ROLE_MAP: FileQuestion = FileQuestion {
    title: "Apply a role map",
    explanation: "A .roles.json file, or the rig of a character with the same skeleton.",
    verb: "Apply",
    kind: FileKind::OneFile(FileFilter { name: "Role maps and rigs", extensions: &["json"] }),
};

impl Session {
    pub(crate) fn save_role_map(&mut self, mut path: PathBuf) {
        if !is_rig_path(&path) {
            path.as_mut_os_string().push(ROLE_MAP_SUFFIX);
        }
        self.work("Saving the role map", move |project, _| {
            project.save_role_map(&path)?;
            Ok(format!("Saved {}", path.display()))
        });
    }

    pub(crate) fn apply_role_map(&mut self, path: PathBuf) {
        self.work("Applying the role map", move |project, _| Ok(project.apply_role_map(&path)?.to_string()));
    }
}
