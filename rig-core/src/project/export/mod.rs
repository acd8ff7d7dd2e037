//! Export: a folder that a game loads, and that works wherever it is moved.

mod godot;
mod standalone;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{KeepGoing, Project, RIG_SUFFIX, absolute};
use crate::error::{InFile, Result, fault};
use crate::files;
use crate::gltf::Writer;
use crate::rig::{Rig, Scene, unique_name};
use crate::runtime::{bound, write_clip_data};

/// What an export has besides what the runtime loads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    pub godot_bone_map: bool,
    pub baked_glb: bool,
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
        own if is_port || ["CON", "PRN", "AUX", "NUL"].contains(&own) => format!("{}_", safe.trim()),
        _ => safe.trim().to_owned(),
    }
}

impl Project {
    /// Writes the rig without its scene, its clips, its schema, the model and the props. Returns the files, the rig
    /// first.
    pub fn export(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        self.export_with(folder, Extras::default(), &|_| true)
    }

    pub fn export_with(&self, folder: &Path, extras: Extras, keep_going: KeepGoing) -> Result<Vec<PathBuf>> {
        let solver = self.solver();
        let errors: Vec<String> = self
            .problems(&solver)
            .iter()
            .filter(|problem| problem.is_error())
            .map(|problem| format!("\n  {problem}"))
            .collect();
        if !errors.is_empty() {
            let file = self.path.clone().unwrap_or_else(|| self.name().into());
            return Err(fault(
                "the rig has errors, so nothing was exported",
                format!("Mend these first:{}", errors.concat()),
            ))
            .in_file(file);
        }
        let (name, character) = (file_name(&self.name()), self.character());
        let mut whole = self.clone();
        character.skeleton.joints().for_each(|joint| _ = whole.key_for(joint));
        // A bone that the model has lost would take the number of one that it has.
        whole.rig.bones.retain(|key, _| whole.keys.joint(key).is_some());
        let mut rig = Rig {
            model: format!("{name}.glb"),
            clip_data: Some(format!("{name}.clips.bin")),
            shapes: character.shapes.clone(),
            materials: character.material_values(),
            clips: BTreeMap::new(),
            auto: BTreeMap::new(),
            scene: Scene::default(),
            ..whole.rig
        };
        let mut contents = vec![
            (format!("{name}.clips.bin"), write_clip_data(&character.skeleton, &bound(&solver).clips)),
            ("rig.schema.json".to_owned(), Rig::schema().into_bytes()),
            (rig.model.clone(), Writer::new(&self.model.document)?.finish()),
        ];
        for (name, posable) in &mut rig.posables {
            let is_taken =
                |stem: &str| contents.iter().any(|(own, _)| own.eq_ignore_ascii_case(&format!("props/{stem}.glb")));
            let file = format!("props/{}.glb", unique_name(&file_name(name), is_taken));
            contents.push((file.clone(), Writer::new(&self.library.get(&posable.model)?.document)?.finish()));
            posable.model = file;
        }
        if extras.godot_bone_map {
            contents.push((format!("{name}.bone_map.tres"), godot::bone_map(character, &self.roles()).into_bytes()));
        }
        if extras.baked_glb {
            contents.push((format!("{name}.baked.glb"), standalone::standalone_glb(self, &solver, keep_going)?));
        }
        // Last, so that a rig on disk always has its other files.
        contents.push((format!("{name}{RIG_SUFFIX}"), rig.to_json().into_bytes()));

        let mut paths: Vec<PathBuf> = contents.iter().map(|(file, _)| folder.join(file)).collect();
        let own = &paths[paths.len() - 1];
        files::read(own).map_or(Ok(()), |old| Rig::refuse_to_replace_newer(&old)).in_file(own)?;
        if paths
            .iter()
            .any(|path| self.path.as_ref() == Some(&absolute(path)) || self.refuse_to_replace_a_source(path).is_err())
        {
            return Err(fault(
                "the rig's own files are here, and the export would replace them",
                "Export to another folder.",
            ))
            .in_file(folder);
        }
        files::write_all(paths.iter().zip(&contents).map(|(path, (_, bytes))| (path.as_path(), &bytes[..])))?;
        paths.rotate_right(1);
        Ok(paths)
    }
}
