//! Export: a folder that a game loads, and that works wherever it is moved.

mod folder;
mod godot;
mod godot_skeleton;
mod licence;
mod options;
mod standalone;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rigsmith_core::internal::api::{bound, checksum, write_clip_data};
use rigsmith_core::internal::document::{ExportRecord, Rig, Scene, unique_name};
use rigsmith_core::internal::error::{InFile, Result, fault};
use rigsmith_core::{ErrorKind, Solver};

pub use self::folder::{ExportFolder, export_holding};
pub use self::options::Extras;
pub use self::standalone::bakeable_clips;
use crate::clip_compression::{Compressed, Report};
use crate::disk::{FolderLock, real_path, remove_leftovers, write_all};
use crate::glb::{Compression, Writer, engine_warnings, is_compressed};
use crate::project::{KeepGoing, Project, RIG_SUFFIX, Writing};

const CLIP_DATA_SUFFIX: &str = ".clips.bin";
const GLB_SUFFIX: &str = ".glb";
const VRM_SUFFIX: &str = ".vrm";
const BAKED_SUFFIX: &str = ".baked.glb";
const BONE_MAP_SUFFIX: &str = ".bone_map.tres";
pub const PROPS_FOLDER: &str = "props";
const SCHEMA_FILE: &str = "rig.schema.json";

/// What an export did.
#[derive(Debug)]
pub struct Exported {
    /// The rig first.
    pub written: Vec<PathBuf>,
    /// A sentence for each other thing that the user should know.
    pub notes: Vec<String>,
    /// `None` unless the clips were compressed.
    pub clip_report: Option<Report>,
}

/// One file of an export.
struct Part {
    /// Relative to the export's folder.
    file: String,
    bytes: Vec<u8>,
}

/// A name that is safe as one file's name on any system.
fn file_name(name: &str) -> String {
    let safe: String =
        name.chars().map(|c| if c.is_alphanumeric() || "-_ ".contains(c) { c } else { '_' }).take(80).collect();
    // Windows keeps these for devices, whatever their extension.
    let upper = safe.trim().to_uppercase();
    let is_port = upper.len() == 4 && ["COM", "LPT"].contains(&upper.trim_end_matches(|c: char| c.is_ascii_digit()));
    match upper.as_str() {
        "" => "unnamed".to_owned(),
        device if is_port || ["CON", "PRN", "AUX", "NUL"].contains(&device) => format!("{}_", safe.trim()),
        _ => safe.trim().to_owned(),
    }
}

impl Project {
    /// Writes the rig without its scene, its clips, its schema, the model and the props. Returns the files, the rig
    /// first.
    pub fn export(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        Ok(self.export_with(folder, Extras::default(), &|_| true)?.written)
    }

    pub fn export_with(&self, folder: &Path, extras: Extras, keep_going: KeepGoing) -> Result<Exported> {
        let solver = self.solver();
        self.refuse_to_export_errors(&solver)?;
        let name = file_name(&self.name());
        let mut rig = self.exported_rig(&name, folder, &extras);
        let (clip_data, clip_report) = self.clip_data(&solver, &extras, keep_going)?;
        let mut parts = vec![Part { file: format!("{name}{CLIP_DATA_SUFFIX}"), bytes: clip_data }];
        parts.extend(self.model_parts(&name, &solver, &extras, keep_going)?);
        let mut props = Vec::new();
        for posable in rig.posables.values() {
            let prop = self.library.get(&posable.model)?;
            let writer = extras.compression.apply(&prop.document).and_then(|document| Writer::new(&document));
            props.push(writer.in_file(&posable.model)?.finish());
        }

        let turn = FolderLock::for_folder(folder)?;
        let found = ExportFolder::survey(folder, &name, &rig);
        let may_write =
            |file: &str, bytes: &[u8]| self.may_replace(&folder.join(file), Writing::Export { folder: &found, bytes });
        for ((name, posable), bytes) in rig.posables.iter_mut().zip(props) {
            let is_free = |file: &str| {
                let is_planned = parts.iter().any(|part| part.file.to_lowercase() == file.to_lowercase());
                !is_planned && !found.clashes_by_case(file) && may_write(file, &bytes).is_ok()
            };
            // A game may name the file, so it stays as it was for as long as it can.
            posable.model = found.earlier_prop(name).filter(|file| is_free(file)).unwrap_or_else(|| {
                let file_for = |stem: &str| format!("{PROPS_FOLDER}/{stem}.glb");
                file_for(&unique_name(&file_name(name), |stem| !is_free(&file_for(stem))))
            });
            parts.push(Part { file: posable.model.clone(), bytes });
        }
        if let Some(record) = &mut rig.export_of {
            let made = parts.iter().filter(|part| part.file != SCHEMA_FILE && !found.is_foreign(&part.file));
            record.files = made.map(|part| (part.file.clone(), checksum(&part.bytes))).collect();
        }
        // Last, so that a rig on disk always has its other files.
        parts.push(Part { file: format!("{name}{RIG_SUFFIX}"), bytes: rig.to_json().into_bytes() });
        // The rig first, since it says most about whose files these are.
        parts.iter().rev().try_for_each(|part| may_write(&part.file, &part.bytes))?;

        let mut written: Vec<PathBuf> = parts.iter().map(|part| folder.join(&part.file)).collect();
        write_all(written.iter().zip(&parts).map(|(path, part)| (path.as_path(), &part.bytes[..])))?;
        written.rotate_right(1);

        let real = real_path(folder);
        let mut removed = [remove_leftovers(&real, &turn), remove_leftovers(&real.join(PROPS_FOLDER), &turn)].concat();
        let cleared = found.clear_stale(&[&written[..], &self.sources()].concat());
        removed.extend(cleared.removed);
        let shown = |path: &PathBuf| folder.join(path.strip_prefix(&real).unwrap_or(path)).display().to_string();
        let mut notes: Vec<String> = removed.iter().map(|path| format!("Removed {}", shown(path))).collect();
        notes.extend(cleared.left.iter().map(|path| {
            format!("Left {}: it is no longer a part of the export, but has been changed or locked.", shown(path))
        }));
        if found.was_made_elsewhere(&rig) {
            notes.push(
                "The export that it replaced was of a rig with this name and skeleton in another place.".to_owned(),
            );
        }
        notes.extend(self.notes_on_options(&extras));
        for part in parts.iter().filter(|part| part.file.ends_with(GLB_SUFFIX) || part.file.ends_with(VRM_SUFFIX)) {
            notes.extend(engine_warnings(&part.file, &part.bytes, extras.compression));
        }
        notes.extend(self.licence_warnings());
        Ok(Exported { written, notes, clip_report })
    }

    /// A sentence for each option that does not apply to this character.
    fn notes_on_options(&self, extras: &Extras) -> Vec<String> {
        let mut notes = Vec::new();
        if extras.keep_vrm && !self.is_vrm() {
            notes.push("The model is no VRM, so it is written as a .glb.".to_owned());
        }
        if extras.godot_bone_map && !self.has_bone_map() {
            notes.push("No BoneMap is written: Godot's profile is for a humanoid with a skin.".to_owned());
        }
        notes
    }

    /// Whether the model or a prop has compression to keep.
    pub fn is_compressed(&self) -> bool {
        let mut props = self.rig.posables.values().filter_map(|posable| self.library.get(&posable.model).ok());
        is_compressed(&self.model.document) || props.any(|prop| is_compressed(&prop.document))
    }

    pub fn is_vrm(&self) -> bool {
        self.character().declared.licence.is_some()
    }

    fn model_suffix(&self, extras: &Extras) -> &'static str {
        if extras.keep_vrm && self.is_vrm() { VRM_SUFFIX } else { GLB_SUFFIX }
    }

    fn refuse_to_export_errors(&self, solver: &Solver) -> Result<()> {
        let problems = self.problems(solver);
        let errors: String =
            problems.iter().filter(|problem| problem.is_error()).map(|problem| format!("\n  {problem}")).collect();
        if errors.is_empty() {
            return Ok(());
        }
        let file = self.path.clone().unwrap_or_else(|| self.name().into());
        Err(fault(
            ErrorKind::Invalid,
            "the rig has errors, so nothing was exported",
            format!("Mend these first:{errors}"),
        ))
        .in_file(file)
    }

    /// The rig as a game loads it. Its posables still name their sources.
    fn exported_rig(&self, name: &str, folder: &Path, extras: &Extras) -> Rig {
        let character = self.character();
        let mut whole = self.clone();
        character.skeleton.joints().for_each(|joint| _ = whole.key_for(joint));
        // A bone that the model has lost would take the number of one that it has.
        whole.rig.bones.retain(|key, _| whole.keys.joint(key).is_some());
        let way_to_rig = pathdiff::diff_paths(real_path(&self.file()), real_path(folder)).unwrap_or_default();
        let place = checksum(way_to_rig.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").as_bytes());
        Rig {
            model: format!("{name}{}", self.model_suffix(extras)),
            clip_data: Some(format!("{name}{CLIP_DATA_SUFFIX}")),
            export_of: Some(ExportRecord { rig: self.name(), place, ..ExportRecord::default() }),
            shapes: character.shapes.clone(),
            materials: character.material_values(),
            clips: BTreeMap::new(),
            corrections: self.corrections_of_carries(),
            accepted: Vec::new(),
            poses: BTreeMap::new(),
            auto: Default::default(),
            scene: Scene::default(),
            ..whole.rig
        }
    }

    /// The model, with each of its own clips as the rig has edited and corrected it, for a game's own mixer.
    fn model_with_its_clips(&self, solver: &Solver, compression: Compression) -> Result<Vec<u8>> {
        let model = compression.apply(&self.model.document).in_file(&self.rig.model)?;
        let mut writer = Writer::new(&model)?;
        if self.is_export() {
            return Ok(writer.finish());
        }
        for (index, original) in self.character().clips.iter().enumerate() {
            let mut clips = bound(solver).clips.iter().map(|playable| &playable.clip);
            let Some(clip) = clips.find(|clip| clip.name == original.name) else { continue };
            match self.rig.clips.get(&clip.name) {
                None => writer.rewrite_tracks(index, self.skeleton(), original, clip)?,
                Some(source) if source.in_model => writer.replace_clip(index, self.skeleton(), clip)?,
                Some(_) => {}
            }
        }
        Ok(writer.finish())
    }

    fn clip_data(&self, solver: &Solver, extras: &Extras, keep_going: KeepGoing) -> Result<(Vec<u8>, Option<Report>)> {
        let clips = &bound(solver).clips;
        let Some(tolerance) = extras.clip_tolerance else { return Ok((write_clip_data(self.skeleton(), clips), None)) };
        let Compressed { bytes, report } = self.compressor(tolerance).compress(clips, keep_going)?;
        Ok((bytes, Some(report)))
    }

    /// Every file but the clip data, and the rig and the props, whose contents and names depend on what is in the folder.
    fn model_parts(&self, name: &str, solver: &Solver, extras: &Extras, keep_going: KeepGoing) -> Result<Vec<Part>> {
        let named = |suffix: &str, bytes: Vec<u8>| Part { file: format!("{name}{suffix}"), bytes };
        let mut parts = vec![
            Part { file: SCHEMA_FILE.to_owned(), bytes: Rig::schema().into_bytes() },
            named(self.model_suffix(extras), self.model_with_its_clips(solver, extras.compression)?),
        ];
        if extras.godot_bone_map && self.has_bone_map() {
            parts.push(named(BONE_MAP_SUFFIX, self.bone_map().into_bytes()));
        }
        if extras.baked_glb {
            parts.push(named(BAKED_SUFFIX, standalone::standalone_glb(self, solver, extras, keep_going)?));
        }
        Ok(parts)
    }
}
