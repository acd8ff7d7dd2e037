//! An export that has been opened. It is edited as the rig that it was made from, with the clips beside it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rigsmith_core::internal::api::read_clip_data;
use rigsmith_core::internal::document::{ClipSource, Rig, rig_error, unique_name};
use rigsmith_core::internal::error::{InFile, Result};
use rigsmith_core::internal::files::{beside, read};
use rigsmith_core::internal::frame::Playable;
use rigsmith_core::internal::model::{Channel, Clip, Interpolation, JointId, frame_times};
use rigsmith_core::{Problem, ProblemKind};

use super::library::stem_of;
use super::open::Project;
use crate::disk::absolute;
use crate::glb::Writer;
use crate::retarget::STANDING;

/// Keys a second at which a cubic track is written out as a linear one.
const CURVE_RATE: f32 = 240.0;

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
    pub fn restore_to(&self, rig: &mut Rig) {
        swap_export_keys(rig, &mut Rig::clone(&self.keys));
    }
}

fn swap_export_keys(a: &mut Rig, b: &mut Rig) {
    std::mem::swap(&mut a.clip_data, &mut b.clip_data);
    std::mem::swap(&mut a.export_of, &mut b.export_of);
    std::mem::swap(&mut a.shapes, &mut b.shapes);
    std::mem::swap(&mut a.materials, &mut b.materials);
}

/// A GLB of an export's borrowed clips, for a rig that is saved apart from the export.
pub struct ClipFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// What the rig's `clips` gain.
    pub entries: BTreeMap<String, ClipSource>,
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

    /// The clips that only an opened export's clip data has, as a new file beside `rig`. `None` if there are none.
    pub fn borrowed_clip_file(&self, rig: &Path) -> Result<Option<ClipFile>> {
        let Some(export) = &self.stored.export else { return Ok(None) };
        let mut borrowed: Vec<Playable> = export.clips.clone()?.to_vec();
        borrowed.retain(|playable| !self.has_without_export(playable));
        if borrowed.is_empty() {
            return Ok(None);
        }
        let path_for = |stem: &str| absolute(rig).with_file_name(format!("{stem}.clips.glb"));
        let stem = unique_name(&stem_of(&rig.to_string_lossy()), |stem| path_for(stem).symlink_metadata().is_ok());
        let path = path_for(&stem);

        let mut document = self.model.document.clone();
        if let Some(root) = document.json.as_object_mut() {
            root.shift_remove("animations");
        }
        let mut writer = Writer::new(&document).in_file(&self.rig.model)?;
        let mut entries = BTreeMap::new();
        for Playable { clip, looping } in &borrowed {
            // A file is known to have this skeleton by the bones that its clip turns, so it must turn one.
            let turns_a_bone = clip.tracks().iter().any(|track| matches!(track.channel, Channel::Rotation(_)));
            let also: &[Channel] = if turns_a_bone { &[] } else { &[Channel::Rotation(JointId::new(0))] };
            writer.add_clip(self.skeleton(), clip, &linear_key_times(clip), also).in_file(&export.clip_data)?;
            let file = path.to_string_lossy().into_owned();
            let source = ClipSource { file, clip: clip.name.clone(), looping: *looping, ..ClipSource::default() };
            entries.insert(clip.name.clone(), source);
        }
        Ok(Some(ClipFile { path, bytes: writer.finish(), entries }))
    }

    fn has_without_export(&self, Playable { clip, looping }: &Playable) -> bool {
        let model_clips = &self.character().clips;
        let is_the_models = |original: &Arc<Clip>| original.name == clip.name && original.tracks() == clip.tracks();
        self.rig.clips.contains_key(&clip.name)
            || model_clips.is_empty() && clip.name == STANDING
            || *looping && model_clips.iter().any(is_the_models)
    }
}

/// Times at which linear keys give the whole clip again.
fn linear_key_times(clip: &Clip) -> Vec<f32> {
    let mut times = vec![0.0, clip.duration];
    for track in clip.tracks() {
        times.extend(&track.times);
        if track.interpolation == Interpolation::Step {
            times.extend(track.times.iter().map(|time| time.next_down()));
        }
    }
    if clip.tracks().iter().any(|track| track.interpolation == Interpolation::Cubic) {
        times.extend(frame_times(clip.duration, CURVE_RATE));
    }
    times.retain(|time| (0.0..=clip.duration).contains(time));
    times.sort_by(f32::total_cmp);
    times.dedup();
    times
}
