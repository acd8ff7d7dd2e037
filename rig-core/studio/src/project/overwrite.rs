//! The one place that decides whether a write may replace a file. It goes by which file is there and what it holds,
//! never by how its path is spelled.

use std::path::{Path, PathBuf};

use rigsmith_core::internal::document::Rig;
use rigsmith_core::internal::error::{InFile, Result, fault};
use rigsmith_core::internal::files::read;
use rigsmith_core::internal::gltf::read_container;
use rigsmith_core::{Error, ErrorKind};

use super::clip_batch::RETARGETED;
use super::open::{Project, is_rig_path};
use crate::bake::SOLVED;
use crate::disk::{FolderLock, StagingFolder, is_same_file, real_path, write};
use crate::export::ExportFolder;
use crate::import::foreign_format;
use crate::retarget::STANDING;

/// What is being written.
#[derive(Clone, Copy)]
pub enum Writing<'a> {
    Rig,
    Bake,
    Picture,
    RoleMap,
    /// A file of an export, with these contents.
    Export {
        folder: &'a ExportFolder,
        bytes: &'a [u8],
    },
}

/// What a path holds now.
pub enum Occupant {
    Nothing,
    /// A rig or an export's rig, even one that cannot be read.
    Rig,
    /// A rig of a newer format, with the error that says so.
    NewerRig(Error),
    /// A model with an animation that only Rigsmith writes.
    Bake,
    Model,
    Other,
}

impl Occupant {
    pub fn of(path: &Path) -> Self {
        let path = real_path(path);
        if !path.exists() {
            return Self::Nothing;
        }
        let bytes = read(&path).unwrap_or_default();
        if let Ok((gltf, _)) = read_container(&bytes)
            && gltf["asset"].is_object()
        {
            let is_ours = |clip: &serde_json::Value| {
                let name = clip["name"].as_str().unwrap_or_default();
                name.contains(SOLVED) || name == STANDING || clip["extras"][RETARGETED] == true
            };
            let mut clips = gltf["animations"].as_array().into_iter().flatten();
            return if clips.any(is_ours) { Self::Bake } else { Self::Model };
        }
        if bytes.starts_with(b"glTF") || foreign_format(&bytes, &path).is_some() {
            return Self::Model;
        }
        match Rig::refuse_to_replace_newer(&bytes) {
            Err(error) => Self::NewerRig(error),
            Ok(()) if is_rig_path(&path) || Rig::from_json(&bytes).is_ok() => Self::Rig,
            Ok(()) => Self::Other,
        }
    }
}

fn is_role_map(path: &Path) -> bool {
    read(path).and_then(|bytes| Rig::from_json(&bytes)).is_ok_and(|rig| rig.model.is_empty())
}

impl Project {
    /// Writes a GLB from [`bake`](crate::bake::bake). It may replace an earlier bake, but no other model.
    pub fn write_bake(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.write_one(path, bytes, Writing::Bake)
    }

    pub fn write_picture(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.write_one(path, bytes, Writing::Picture)
    }

    /// An error if any of these may not be replaced by a picture or a video.
    pub fn may_write_pictures(&self, paths: &[PathBuf]) -> Result<()> {
        paths.iter().filter(|path| path.exists()).try_for_each(|path| self.may_replace(path, Writing::Picture))
    }

    /// Gives staged pictures or a video their names, which are in one folder.
    pub fn finish_pictures(&self, staged: StagingFolder, paths: &[PathBuf]) -> Result<()> {
        let _turn = paths.first().map(|path| FolderLock::for_file(path)).transpose()?;
        self.may_write_pictures(paths)?;
        staged.finish(paths)
    }

    pub(super) fn write_one(&self, path: &Path, bytes: &[u8], writing: Writing) -> Result<()> {
        let _turn = FolderLock::for_file(path)?;
        self.may_replace(path, writing)?;
        write(path, bytes)
    }

    /// An error if writing to `path` would destroy something that cannot be made again.
    pub fn may_replace(&self, path: &Path, writing: Writing) -> Result<()> {
        let mend = match writing {
            Writing::Export { .. } => "Export to another folder.",
            _ => "Choose another name.",
        };
        let refuse = |cause: &str| {
            Err(fault(ErrorKind::WouldOverwrite, format!("{cause}, and it would be overwritten"), mend).in_file(path))
        };
        if self.sources().iter().any(|source| is_same_file(source, path)) {
            return refuse("the rig uses this file");
        }
        if !matches!(writing, Writing::Rig) && self.is_own_file(path) {
            return refuse("this is the rig itself");
        }
        match (Occupant::of(path), writing) {
            (Occupant::Nothing, _) => Ok(()),
            (Occupant::NewerRig(error), _) => Err(error.in_file(path)),
            (_, Writing::Export { folder, bytes }) => folder.objection_to(path, bytes).map_or(Ok(()), |cause| {
                let mend = "Export to another folder, or move that file away if it is no longer wanted.";
                Err(fault(ErrorKind::WouldOverwrite, format!("{cause}, and it would be overwritten"), mend)
                    .in_file(path))
            }),
            (Occupant::Other, _) | (Occupant::Rig, Writing::Rig) | (Occupant::Bake, Writing::Bake) => Ok(()),
            (Occupant::Rig, Writing::RoleMap) if is_role_map(path) => Ok(()),
            (Occupant::Rig, _) => refuse("this is a rig"),
            (Occupant::Model, Writing::Bake) => refuse("this is a model that Rigsmith did not bake"),
            (Occupant::Model | Occupant::Bake, _) => refuse("this is a model"),
        }
    }

    pub fn is_own_file(&self, path: &Path) -> bool {
        self.path.as_deref().is_some_and(|rig| is_same_file(rig, path))
    }

    /// Every file that the rig reads: its model, props, clips and surfaces, and their buffers and textures.
    pub fn sources(&self) -> Vec<PathBuf> {
        let mut files: Vec<PathBuf> = self.clip_data_path().into_iter().collect();
        for source in self.rig.clone().paths_mut() {
            files.push(source.as_str().into());
            if let Ok(model) = self.library.get(source) {
                files.extend(model.document.companions.iter().cloned());
            }
        }
        files
    }
}
