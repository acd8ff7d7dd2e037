//! What the artist has shown of how a prop is held. It is kept in a file beside the prop, so that every rig has it.

use std::io::ErrorKind as IoErrorKind;
use std::path::PathBuf;

use glam::Vec3A;
use rigsmith_core::ErrorKind;
use rigsmith_core::internal::document::BUILTIN;
use rigsmith_core::internal::error::{InFile, Result, fault};
use rigsmith_core::internal::grip::{Distance, GripHint, Posable};
use rigsmith_core::internal::json::read_values;

use crate::disk::{unwritable, write};
use crate::project::open::Project;

const HINT_SUFFIX: &str = ".grip.json";
/// A point that is further from the prop than this share of its length was not meant to be on it.
const OFF_THE_PROP: f32 = 0.25;

/// `None` for a sample, which has no folder.
fn hint_file(posable: &Posable) -> Option<PathBuf> {
    (!posable.model.starts_with(BUILTIN)).then(|| PathBuf::from(format!("{}{HINT_SUFFIX}", posable.model)))
}

impl Project {
    /// Whether there is anything to forget.
    pub fn has_hint(&self, posable: &Posable) -> bool {
        posable.hint.is_some() || hint_file(posable).is_some_and(|file| file.is_file())
    }

    /// The rig's own hint for a prop, or else the one beside the prop's file.
    pub fn hint(&self, posable: &Posable) -> Result<Option<GripHint>> {
        let Some(file) = hint_file(posable).filter(|_| posable.hint.is_none()) else { return Ok(posable.hint.clone()) };
        let read = match std::fs::read(&file) {
            Err(error) if error.kind() == IoErrorKind::NotFound => return Ok(None),
            Err(error) => {
                Err(fault(ErrorKind::Invalid, format!("it cannot be read: {error}"), "Mend it or delete it."))
            }
            Ok(bytes) => read_values(&bytes).map(Some),
        };
        read.in_file(&file)
    }

    /// Has this rig's next search go by a hint, in place of any pose point. [`Self::share_hint`] tells other rigs.
    pub fn show_hint(&mut self, name: &str, hint: GripHint) -> Result<()> {
        let source = &self.posable(name)?.model;
        let solid = self.library.get(source)?.solid(&[])?;
        let distance = solid.distance(hint.near.into());
        if !Vec3A::from(hint.near).is_finite() || distance > OFF_THE_PROP * solid.longest {
            let [x, y, z] = hint.near;
            let cause = format!("the point {x},{y},{z} is not on it");
            let [low, high] = [solid.bounds.min, solid.bounds.max].map(|p| format!("{:.3},{:.3},{:.3}", p.x, p.y, p.z));
            let mend = format!("Give a point in the prop's own coordinates, which run from {low} to {high}.");
            return Err(fault(ErrorKind::Invalid, cause, mend)).in_file(source);
        }
        if let Some(posable) = self.rig.posables.get_mut(name) {
            posable.hint = Some(hint);
            posable.pose_point = None;
            posable.left_pose_point = None;
            posable.right_pose_point = None;
        }
        Ok(())
    }

    /// Moves the rig's hint for a prop into the file beside it. If that cannot be written, the rig keeps the hint.
    pub fn share_hint(&mut self, name: &str) -> Result<()> {
        let Some(posable) = self.rig.posables.get_mut(name) else { return Ok(()) };
        if let Some((file, hint)) = hint_file(posable).zip(posable.hint.as_ref()) {
            write(&file, format!("{:#}\n", serde_json::json!(hint)).as_bytes())?;
            posable.hint = None;
        }
        Ok(())
    }

    pub fn forget_hint(&mut self, name: &str) -> Result<()> {
        let Some(posable) = self.rig.posables.get_mut(name) else { return Ok(()) };
        posable.hint = None;
        match hint_file(posable).filter(|file| file.is_file()) {
            Some(file) => std::fs::remove_file(&file).map_err(|error| unwritable(&error)).in_file(&file),
            None => Ok(()),
        }
    }
}
