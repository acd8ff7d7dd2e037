//! What the tests share.

use std::path::PathBuf;
use std::sync::LazyLock;

use rigsmith_core::internal::project::{Library, Project};
use rigsmith_core::internal::rig::MANNEQUIN;

/// A file of the corpus. With `RIGSMITH_CORPUS` unset, `None`, and a line that says the test is skipped.
pub fn corpus(file: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("RIGSMITH_CORPUS").map(PathBuf::from);
    if folder.is_none() {
        // Not through `eprintln!`, which the test runner hides when a test passes.
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        let _ = std::io::Write::write_all(
            &mut std::io::stderr(),
            format!("skipped {test}: RIGSMITH_CORPUS is not set\n").as_bytes(),
        );
    }
    Some(folder?.join(file))
}

pub fn library() -> Library {
    Library::new(rigsmith_assets::builtin)
}

/// The mannequin, fresh from Auto Setup. Its bone keys are the VRM roles.
pub fn mannequin() -> Project {
    static PROJECT: LazyLock<Project> = LazyLock::new(|| Project::import(MANNEQUIN, library()).unwrap().0);
    PROJECT.clone()
}
