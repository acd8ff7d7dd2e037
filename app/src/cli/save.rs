//! Changing a rig that other programs, or other runs, may be changing too.

use std::path::Path;

use rigsmith_core::internal::json::{decode, has_comments};
use rigsmith_studio::project::{Project, Saved};

/// Of runs that collide one always gets through, so this many can share a rig.
const MAX_ATTEMPTS: usize = 200;

/// A rig that has been read and changed, and what the command has to say of that.
pub struct Edit<T> {
    pub project: Project,
    pub outcome: T,
    pub is_to_be_saved: bool,
}

/// Saves what `attempt` makes of the rig at `path`. If the file was written in the meantime, it starts again from that.
pub fn edit_rig<T>(path: &Path, mut attempt: impl FnMut() -> anyhow::Result<Edit<T>>) -> anyhow::Result<(Project, T)> {
    for _ in 0..MAX_ATTEMPTS {
        let Edit { mut project, outcome, is_to_be_saved } = attempt()?;
        if !is_to_be_saved {
            return Ok((project, outcome));
        }
        let had_comments = has_comments(&decode(project.stored_bytes())?);
        if project.save_unless_changed(path)? == Saved::Written {
            if had_comments {
                eprintln!("note: {}: saving has dropped its comments. A key that starts with _ stays.", path.display());
            }
            return Ok((project, outcome));
        }
    }
    anyhow::bail!("{}: something else keeps writing it, so it is left as it is. Try again later.", path.display())
}
