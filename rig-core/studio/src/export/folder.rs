//! What an export finds in its folder: an earlier export of the same rig, other rigs, and files that are none of ours.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rigsmith_core::internal::api::checksum;
use rigsmith_core::internal::document::{FORMAT, Rig};
use rigsmith_core::internal::files::folder_of;

use super::godot::HEADER;
use super::{BAKED_SUFFIX, BONE_MAP_SUFFIX, CLIP_DATA_SUFFIX, GLB_SUFFIX, PROPS_FOLDER, SCHEMA_FILE, VRM_SUFFIX};
use crate::disk::{is_same_file, real_path};
use crate::project::{Occupant, RIG_SUFFIX, RigFile, is_rig_path};

/// A rig that is already in the folder.
struct Resident {
    file: RigFile,
    /// For an export, each file that it made, with its checksum where it recorded one.
    made: BTreeMap<PathBuf, Option<String>>,
}

impl Resident {
    fn all_in(folder: &Path) -> Vec<Self> {
        let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let rigs = paths.filter(|path| is_rig_path(path)).filter_map(|path| RigFile::read(&path).ok());
        rigs.map(|file| Self { made: files_made(&file, folder), file }).collect()
    }

    fn is_export(&self) -> bool {
        self.file.rig.clip_data.is_some()
    }

    fn has_made(&self, path: &Path) -> bool {
        self.made.keys().any(|made| is_same_file(made, path))
    }

    fn uses(&self, path: &Path) -> bool {
        let mut named = self.file.rig.clone();
        named.paths_mut().any(|source| is_same_file(source.as_ref(), path)) || self.has_made(path)
    }

    /// Whether `new` is a later export of the rig that this was made from. Both its place and its skeleton may change
    /// between exports, but two rigs of one name that share neither are different rigs.
    fn is_earlier_than(&self, new: &Rig) -> bool {
        let old = &self.file.rig;
        let folded = |rig: &Rig| rig.clip_data.as_deref().map(str::to_lowercase);
        let is_same_rig = match (&old.export_of, &new.export_of) {
            (Some(was), _) if was.edited => false,
            (Some(was), Some(now)) => was.rig == now.rig && (was.place == now.place || old.bones == new.bones),
            // The first release recorded nothing.
            _ => true,
        };
        folded(old) == folded(new) && is_same_rig
    }
}

/// Only names of the forms that an export writes count, so an edited record cannot have anything else deleted.
fn files_made(file: &RigFile, folder: &Path) -> BTreeMap<PathBuf, Option<String>> {
    let Some(name) = file.rig.clip_data.as_deref().and_then(|data| data.strip_suffix(CLIP_DATA_SUFFIX)) else {
        return BTreeMap::new();
    };
    let [model, vrm, clips, baked, bone_map] =
        [GLB_SUFFIX, VRM_SUFFIX, CLIP_DATA_SUFFIX, BAKED_SUFFIX, BONE_MAP_SUFFIX]
            .map(|suffix| folder.join(format!("{name}{suffix}")));
    let props = folder.join(PROPS_FOLDER);
    let mut made: BTreeMap<PathBuf, Option<String>> = BTreeMap::new();
    if let Some(record) = &file.rig.export_of {
        made.extend(record.files.iter().map(|(file, checksum)| (folder.join(file), Some(checksum.clone()))));
    } else {
        made.extend([(model.clone(), None), (clips.clone(), None)]);
        for prop in file.rig.posables.values().map(|posable| Path::new(&posable.model)) {
            if let Some(name) = prop.file_name().filter(|name| is_same_file(&props.join(name), prop)) {
                made.insert(props.join(name), None);
            }
        }
        if matches!(Occupant::of(&baked), Occupant::Bake) {
            made.insert(baked.clone(), None);
        }
        if rigsmith_core::internal::files::read(&bone_map).is_ok_and(|text| text.starts_with(HEADER.as_bytes())) {
            made.insert(bone_map.clone(), None);
        }
    }
    made.retain(|path, _| {
        let is_prop = folder_of(path) == props && path.extension().is_some_and(|extension| extension == "glb");
        is_prop || folder_of(path) == folder && [&model, &vrm, &clips, &baked, &bone_map].contains(&path)
    });
    made
}

/// The rig whose export a model is a part of, if there is one.
pub fn export_holding(model: &Path) -> Option<PathBuf> {
    let model = real_path(model);
    let folder = folder_of(&model);
    let top = if folder.ends_with(PROPS_FOLDER) { folder_of(folder) } else { folder };
    Resident::all_in(top).into_iter().find(|rig| rig.has_made(&model)).map(|rig| rig.file.path)
}

/// What became of the files that the earlier export had and the new one lacks.
#[derive(Default)]
pub struct Cleared {
    pub removed: Vec<PathBuf>,
    /// Changed by someone since they were exported, or not deletable.
    pub left: Vec<PathBuf>,
}

pub struct ExportFolder {
    path: PathBuf,
    earlier: Option<Resident>,
    others: Vec<Resident>,
}

impl ExportFolder {
    /// `new` is the rig that is about to be written there as `NAME.rig.json`.
    pub fn survey(folder: &Path, name: &str, new: &Rig) -> Self {
        let path = real_path(folder);
        let rig_file = path.join(format!("{name}{RIG_SUFFIX}"));
        let (mut earlier, others): (Vec<_>, Vec<_>) = Resident::all_in(&path)
            .into_iter()
            .partition(|rig| is_same_file(&rig.file.path, &rig_file) && rig.is_earlier_than(new));
        Self { path, earlier: earlier.pop(), others }
    }

    /// Why an export may not put `bytes` at `path`, where there is a file.
    pub fn objection_to(&self, path: &Path, bytes: &[u8]) -> Option<String> {
        if let Some(other) = self.others.iter().find(|rig| is_same_file(&rig.file.path, path)) {
            return Some(match &other.file.rig.export_of {
                Some(record) if record.edited => "changes have been saved into this export".to_owned(),
                Some(record) => format!("this is the export of another rig, \"{}\"", record.rig),
                None if other.is_export() => "this is the export of another rig".to_owned(),
                None => "this is a rig, not an export".to_owned(),
            });
        }
        let old = rigsmith_core::internal::files::read(path).unwrap_or_default();
        if old == bytes || path.ends_with(SCHEMA_FILE) && is_our_schema(&old) {
            return None;
        }
        if let Some(other) = self.others.iter().find(|rig| rig.uses(path)) {
            return Some(format!("{} uses this file", other.file.path.display()));
        }
        let is_ours = self.earlier.as_ref().is_some_and(|earlier| {
            // A build step may rewrite an exported file in place, but a link may lead to anything.
            let is_intact = |checksum_then: &Option<String>| *checksum_then == Some(checksum(&old));
            let mut made = earlier.made.iter().filter(|(made, _)| is_same_file(made, path));
            is_same_file(&earlier.file.path, path) || made.any(|(made, then)| !made.is_symlink() || is_intact(then))
        });
        (!is_ours).then(|| "this file is no part of an earlier export of this rig".to_owned())
    }

    /// Whether the earlier export was made from a rig in another place: a moved one, or a namesake with the same bones.
    pub fn was_made_elsewhere(&self, new: &Rig) -> bool {
        let earlier = self.earlier.as_ref().and_then(|earlier| earlier.file.rig.export_of.as_ref());
        earlier.zip(new.export_of.as_ref()).is_some_and(|(was, now)| was.place != now.place)
    }

    /// The file that the earlier export gave a posable, as `props/NAME.glb`.
    pub fn earlier_prop(&self, posable: &str) -> Option<String> {
        let earlier = self.earlier.as_ref()?;
        let prop = Path::new(&earlier.file.rig.posables.get(posable)?.model);
        let file = format!("{PROPS_FOLDER}/{}", prop.file_name()?.to_str()?);
        earlier.made.contains_key(&self.path.join(&file)).then_some(file)
    }

    /// Whether a file differs from one that is there only by letter case, so that the two would be one on Windows.
    pub fn clashes_by_case(&self, file: &str) -> bool {
        let path = self.path.join(file);
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut entries = std::fs::read_dir(folder_of(&path)).into_iter().flatten().flatten();
        !path.exists() && entries.any(|entry| entry.file_name().to_string_lossy().to_lowercase() == name)
    }

    /// Whether a file is there that no export made. One with the right contents is used, but never becomes ours.
    pub fn is_foreign(&self, file: &str) -> bool {
        let path = self.path.join(file);
        path.exists() && !self.earlier.iter().chain(&self.others).any(|rig| rig.has_made(&path))
    }

    /// Deletes what the earlier export made and nothing needs now. `needed` are the new files and the rig's sources.
    pub fn clear_stale(&self, needed: &[PathBuf]) -> Cleared {
        let mut cleared = Cleared::default();
        for (path, checksum_then) in self.earlier.iter().flat_map(|earlier| &earlier.made) {
            let is_needed =
                needed.iter().any(|file| is_same_file(file, path)) || self.others.iter().any(|rig| rig.uses(path));
            if is_needed || !path.exists() {
                continue;
            }
            let checksum_now = rigsmith_core::internal::files::read(path).ok().map(|bytes| checksum(&bytes));
            let is_unchanged = checksum_then.is_none() || *checksum_then == checksum_now;
            if is_unchanged && std::fs::remove_file(path).is_ok() {
                cleared.removed.push(path.clone());
            } else {
                cleared.left.push(path.clone());
            }
        }
        let props = self.path.join(PROPS_FOLDER);
        if cleared.removed.iter().any(|path| path.starts_with(&props)) {
            // This fails unless it is empty.
            _ = std::fs::remove_dir(props);
        }
        cleared
    }
}

/// Every export in a folder shares one schema.
fn is_our_schema(bytes: &[u8]) -> bool {
    let schema: serde_json::Value = serde_json::from_slice(bytes).unwrap_or_default();
    schema["properties"]["format"]["default"] == FORMAT
}
