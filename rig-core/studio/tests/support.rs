//! What the tests share.

use std::path::PathBuf;
use std::sync::LazyLock;

use rigsmith_core::internal::document::MANNEQUIN;
use rigsmith_studio::project::{Library, Project};

/// Says that the test is skipped or, with `RIGSMITH_SKIP_NOTHING` set, fails it.
pub fn skip(reason: &str) {
    assert!(std::env::var_os("RIGSMITH_SKIP_NOTHING").is_none(), "{reason}");
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    // Not through `eprintln!`, which the test runner hides when a test passes.
    let _ = std::io::Write::write_all(&mut std::io::stderr(), format!("skipped {test}: {reason}\n").as_bytes());
}

/// A file or folder of the corpus, which must be there. With `RIGSMITH_CORPUS` unset, `None` after a [`skip`].
pub fn corpus(file: &str) -> Option<PathBuf> {
    let Some(folder) = std::env::var_os("RIGSMITH_CORPUS") else {
        skip("RIGSMITH_CORPUS is not set");
        return None;
    };
    let path = PathBuf::from(folder).join(file);
    assert!(path.exists(), "{} is missing: RIGSMITH_CORPUS must name the whole corpus", path.display());
    Some(path)
}

pub fn library() -> Library {
    Library::new(rigsmith_assets::builtin)
}

/// The mannequin, fresh from Auto Setup. Its bone keys are the VRM roles.
pub fn mannequin() -> Project {
    static PROJECT: LazyLock<Project> = LazyLock::new(|| Project::import(MANNEQUIN, library()).unwrap().0);
    PROJECT.clone()
}
