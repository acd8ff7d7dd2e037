//! Finding a texture's file, whose path was written on its author's machine.
//!
//! Every path that is tried starts at the model's folder. An absolute one gives only its last names, so that no
//! file can make the editor open a network share.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rigsmith_core::internal::files::folder_of;
use rigsmith_core::internal::gltf::existing_path;

/// Where downloads keep their textures, in any letter case.
const USUAL_FOLDERS: [&str; 6] = ["textures", "texture", "tex", "maps", "images", "materials"];
/// Packs often ship a converted copy of the file that the model names.
const OTHER_EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "tga", "bmp"];
/// How many of the last folders of the author's path are tried.
const MAX_TAIL: usize = 3;

/// A folder's entries, by their names in lower case.
type Listing = HashMap<String, Vec<PathBuf>>;

pub struct TextureSearch {
    pub folder: PathBuf,
    /// The folder into which the FBX SDK unpacks a model's textures.
    media_folder: String,
    /// By the path from the model's folder.
    listings: HashMap<String, Listing>,
}

/// The last name of a path from any system.
pub fn file_name(written: &str) -> &str {
    written.rsplit(['/', '\\']).next().unwrap_or(written)
}

impl TextureSearch {
    pub fn new(model: &Path) -> Self {
        let media_folder = format!("{}.fbm", model.file_stem().unwrap_or_default().to_string_lossy());
        Self { folder: folder_of(model).to_owned(), media_folder, listings: HashMap::new() }
    }

    /// The files that could be the one at this path, likeliest first.
    pub fn candidates(&mut self, written: &str) -> Vec<PathBuf> {
        let name = file_name(written);
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let converted = OTHER_EXTENSIONS.map(|extension| format!("{stem}.{extension}"));
        let folders = self.folders_for(written);
        let mut found = Vec::new();
        for name in [name.to_owned()].into_iter().chain(converted).chain([format!("{name}.png")]) {
            for folder in &folders {
                let files = self.listing(folder).get(&name.to_lowercase()).map_or(&[][..], Vec::as_slice);
                let file = files.iter().find(|file| file.ends_with(&name)).or(files.first());
                found.extend(file.filter(|file| !found.contains(*file)).cloned());
            }
        }
        found
    }

    fn folders_for(&self, written: &str) -> Vec<String> {
        let mut steps: Vec<&str> = written.split(['/', '\\']).collect();
        steps.pop();
        let is_name = |step: &&str| !step.is_empty() && !step.contains(':');
        let as_written = steps.iter().all(is_name).then(|| steps.join("/"));
        let tail_length = steps.iter().rev().take(MAX_TAIL).take_while(|step| is_name(step) && **step != "..").count();
        let tails = (1..=tail_length).rev().map(|length| steps[steps.len() - length..].join("/"));
        let near: Vec<String> = [String::new(), self.media_folder.clone()]
            .into_iter()
            .chain(tails)
            .chain(USUAL_FOLDERS.map(String::from))
            .collect();
        // As in `hero/source/hero.fbx` with `hero/textures`.
        let above: Vec<String> = near.iter().map(|folder| format!("../{folder}")).collect();
        as_written.into_iter().chain(near).chain(above).collect()
    }

    fn listing(&mut self, relative: &str) -> &Listing {
        self.listings.entry(relative.to_owned()).or_insert_with(|| {
            let entries = existing_path(&self.folder, relative).and_then(|folder| std::fs::read_dir(folder).ok());
            let mut listing = Listing::new();
            for entry in entries.into_iter().flatten().flatten() {
                listing.entry(entry.file_name().to_string_lossy().to_lowercase()).or_default().push(entry.path());
            }
            listing.values_mut().for_each(|files| files.sort());
            listing
        })
    }
}
