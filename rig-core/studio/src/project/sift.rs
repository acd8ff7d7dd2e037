//! Which of the files that a search of a folder finds are its characters or props.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::library::stem_of;
use super::open::RIG_SUFFIX;
use super::stored::RigFile;
use crate::disk::is_same_file;
use crate::import::{has_extension, is_motion_only};

pub struct Sifted {
    pub files: Vec<String>,
    /// A sentence for what was passed over.
    pub notes: Vec<String>,
}

/// Passes over files of motion alone, unless there is nothing else, and one of each FBX and glTF that share a name.
pub fn sift_models(files: Vec<String>) -> Sifted {
    let (motion, models): (Vec<String>, Vec<String>) =
        files.into_par_iter().partition(|file| is_motion_only(file.as_ref()));
    if models.is_empty() {
        return Sifted { files: motion, notes: Vec::new() };
    }
    let mut notes = match &motion[..] {
        [] => Vec::new(),
        [file] => vec![format!("{file} is passed over, as motion with no mesh")],
        [file, others @ ..] => {
            vec![format!("{file} and {} more are passed over, as motion with no mesh", others.len())]
        }
    };
    let is_gltf = |file: &&String| ["glb", "gltf", "vrm"].iter().any(|ending| has_extension(file.as_ref(), ending));
    let gltfs: HashMap<PathBuf, &String> =
        models.iter().filter(is_gltf).map(|file| (folded_name(file), file)).collect();
    let mut passed = Vec::new();
    for fbx in models.iter().filter(|file| has_extension(file.as_ref(), "fbx")) {
        if let Some(&gltf) = gltfs.get(&folded_name(fbx)) {
            let (kept, twin) = if has_rig(fbx) { (fbx, gltf) } else { (gltf, fbx) };
            notes.push(format!("{twin} is passed over for {kept}"));
            passed.push(twin);
        }
    }
    Sifted { files: models.iter().filter(|file| !passed.contains(file)).cloned().collect(), notes }
}

/// A file's folder and its name in lower case, with no extension.
fn folded_name(file: &str) -> PathBuf {
    Path::new(file).with_file_name(stem_of(file).to_lowercase())
}

/// Whether the rig of its name beside it was made for it.
fn has_rig(model: &str) -> bool {
    let rig = RigFile::read(&Path::new(model).with_file_name(stem_of(model) + RIG_SUFFIX));
    rig.is_ok_and(|file| is_same_file(file.rig.model.as_ref(), model.as_ref()))
}
