//! An export that has been opened. It is edited as the rig that it was made from, with the clips beside it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rigsmith_core::internal::api::read_clip_data;
use rigsmith_core::internal::document::{ClipSource, Rig, rig_error, unique_name};
use rigsmith_core::internal::error::{InFile, Result};
use rigsmith_core::internal::files::{beside, read};
use rigsmith_core::internal::frame::Playable;
use rigsmith_core::internal::model::{Channel, Clip, JointId};
use rigsmith_core::{Problem, ProblemKind};

use super::library::stem_of;
use super::open::Project;
use crate::clip_tools::linear_key_times;
use crate::disk::absolute;
use crate::export::PROPS_FOLDER;
use crate::glb::Writer;
use crate::retarget::STANDING;

#[derive(Clone)]
pub struct OpenedExport {
    /// A rig with the keys that only an export has.
    keys: Arc<Rig>,
    clip_data: PathBuf,
    clips: Result<Arc<[Playable]>>,
}

impl OpenedExport {
    /// Takes an export's own keys out of the rig that was read from `file`. `None` if it is no export.
    pub fn take_from(rig: &mut Rig, file: &Path) -> Option<Self> {
        let mut keys = Rig::default();
        swap_export_keys(rig, &mut keys);
        let clip_data = beside(file, keys.clip_data.as_ref()?);
        Some(Self { keys: keys.into(), clip_data, clips: Ok(Arc::default()) })
    }

    /// Puts them back, so that an export that is saved in its place still loads in a game.
    /// If the rig differs from `stored`, the file as it was, the export is marked as edited. Its scene does not count.
    pub fn restore_to(&mut self, rig: &mut Rig, stored: &[u8]) {
        swap_export_keys(rig, &mut Rig::clone(&self.keys));
        let is_unchanged = Rig::from_json(stored).is_ok_and(|was| *rig == Rig { scene: rig.scene.clone(), ..was });
        if !is_unchanged {
            rig.export_of.get_or_insert_default().edited = true;
            Arc::make_mut(&mut self.keys).export_of.clone_from(&rig.export_of);
        }
    }
}

fn swap_export_keys(a: &mut Rig, b: &mut Rig) {
    std::mem::swap(&mut a.clip_data, &mut b.clip_data);
    std::mem::swap(&mut a.export_of, &mut b.export_of);
    std::mem::swap(&mut a.shapes, &mut b.shapes);
    std::mem::swap(&mut a.materials, &mut b.materials);
}

/// What a rig that is saved apart from its export takes along, since the next export may change or remove it.
#[derive(Clone, Debug, Default)]
pub struct Belongings {
    /// New files beside the rig: a GLB of the borrowed clips, and a copy of each prop.
    pub(super) files: BTreeMap<PathBuf, Vec<u8>>,
    clips: BTreeMap<String, ClipSource>,
    /// The path of each prop's copy, by that of the prop.
    props: BTreeMap<String, String>,
}

impl Belongings {
    /// Makes a rig name the new files.
    pub fn give_to(&self, rig: &mut Rig) {
        for (name, clip) in &self.clips {
            rig.clips.entry(name.clone()).or_insert_with(|| clip.clone());
        }
        for posable in rig.posables.values_mut() {
            if let Some(copy) = self.props.get(&posable.model) {
                posable.model.clone_from(copy);
            }
        }
    }
}

/// `NAME.suffix` beside a rig, with a number if that is taken.
fn free_path_beside(rig: &Path, suffix: &str) -> PathBuf {
    let path_for = |stem: &str| absolute(rig).with_file_name(format!("{stem}.{suffix}"));
    path_for(&unique_name(&stem_of(&rig.to_string_lossy()), |stem| path_for(stem).symlink_metadata().is_ok()))
}

impl Project {
    /// Reads an opened export's clip data, for the model as it is now.
    pub fn read_exported_clips(&mut self) {
        let Some(export) = &mut self.stored.export else { return };
        let character = &self.model.character;
        let clips = read(&export.clip_data)
            .and_then(|bytes| read_clip_data(&bytes, &character.skeleton, character.shapes.len()));
        export.clips = clips.map(Arc::from).in_file(&export.clip_data);
    }

    pub fn clip_data_path(&self) -> Option<PathBuf> {
        self.stored.export.as_ref().map(|export| export.clip_data.clone())
    }

    /// The clips beside an opened export, borrowed ones among them.
    pub fn exported_clips(&self) -> &[Playable] {
        self.stored.export.as_ref().and_then(|export| export.clips.as_deref().ok()).unwrap_or_default()
    }

    /// An error if a game could not load an opened export's clips. It still opens, to be looked at.
    pub fn clip_data_problem(&self) -> Option<Problem> {
        let error = self.stored.export.as_ref()?.clips.as_ref().err()?;
        Some(rig_error(ProblemKind::File, "clipData", error.to_string(), None))
    }

    pub fn is_export(&self) -> bool {
        self.stored.export.is_some()
    }

    /// What the rig needs in order to be saved as `rig`. Nothing, unless that is apart from an opened export.
    pub(super) fn belongings(&self, rig: &Path) -> Result<Belongings> {
        let mut belongings = Belongings::default();
        let Some(export) = &self.stored.export else { return Ok(belongings) };
        if self.is_own_file(rig) {
            return Ok(belongings);
        }
        self.take_borrowed_clips(export, rig, &mut belongings)?;
        let exported_props = absolute(&export.clip_data).with_file_name(PROPS_FOLDER);
        let copies = free_path_beside(rig, PROPS_FOLDER);
        for prop in self.rig.posables.values().map(|posable| &posable.model) {
            // One that is missing is a problem of the rig already.
            if let (Ok(name), Ok(bytes)) = (Path::new(prop).strip_prefix(&exported_props), read(prop.as_ref())) {
                belongings.props.insert(prop.clone(), copies.join(name).to_string_lossy().into_owned());
                belongings.files.insert(copies.join(name), bytes);
            }
        }
        Ok(belongings)
    }

    /// Writes the clips that only the export's clip data has into a GLB.
    fn take_borrowed_clips(&self, export: &OpenedExport, rig: &Path, belongings: &mut Belongings) -> Result<()> {
        let mut borrowed: Vec<Playable> = export.clips.clone()?.to_vec();
        borrowed.retain(|playable| !self.has_without_export(playable));
        if borrowed.is_empty() {
            return Ok(());
        }
        let path = free_path_beside(rig, "clips.glb");
        let mut document = self.model.document.clone();
        if let Some(root) = document.json.as_object_mut() {
            root.shift_remove("animations");
        }
        let mut writer = Writer::new(&document).in_file(&self.rig.model)?;
        for Playable { clip, looping } in &borrowed {
            // A file is known to have this skeleton by the bones that its clip turns, so it must turn one.
            let turns_a_bone = clip.tracks().iter().any(|track| matches!(track.channel, Channel::Rotation(_)));
            let also: &[Channel] = if turns_a_bone { &[] } else { &[Channel::Rotation(JointId::new(0))] };
            writer.add_clip(self.skeleton(), clip, &linear_key_times(clip), also).in_file(&export.clip_data)?;
            let file = path.to_string_lossy().into_owned();
            let source = ClipSource { file, clip: clip.name.clone(), looping: *looping, ..ClipSource::default() };
            belongings.clips.insert(clip.name.clone(), source);
        }
        belongings.files.insert(path, writer.finish());
        Ok(())
    }

    fn has_without_export(&self, Playable { clip, looping }: &Playable) -> bool {
        let model_clips = &self.character().clips;
        let is_the_models = |original: &Arc<Clip>| original.name == clip.name && original.tracks() == clip.tracks();
        self.rig.clips.contains_key(&clip.name)
            || model_clips.is_empty() && clip.name == STANDING
            || *looping && model_clips.iter().any(is_the_models)
    }
}
