//! Finding files in a folder and those below it.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::identity::real_path;

/// A search by name looks at this many names at most, so that a large project does not hold it up.
const MAX_SEARCHED: usize = 20_000;

/// The files under `source` whose names end in one of `endings`, in order of path. Links are followed, and each folder
/// is searched once however many lead to it. What is no folder, or cannot be searched, is returned as it is, so that
/// reading it can say what is wrong.
pub fn walk(source: &str, endings: &[&str]) -> Vec<String> {
    if !Path::new(source).is_dir() {
        return vec![source.to_owned()];
    }
    let is_wanted = |path: &Path| {
        let name = path.to_string_lossy().to_lowercase();
        endings.iter().any(|ending| name.ends_with(ending))
    };
    let top = real_path(source.as_ref());
    let mut searched = HashSet::new();
    let is_new = |entry: &DirEntry| {
        if !entry.file_type().is_dir() {
            return true;
        }
        let folder = real_path(entry.path());
        // A link to a folder inside is passed over for the folder itself, and one to a folder above is a loop.
        let is_detour = entry.depth() > 0 && entry.path_is_symlink();
        !(is_detour && (folder.starts_with(&top) || top.starts_with(&folder))) && searched.insert(folder)
    };
    let mut files: Vec<PathBuf> = Vec::new();
    for entry in WalkDir::new(source).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_new) {
        match entry {
            Ok(entry) if !entry.file_type().is_dir() && is_wanted(entry.path()) => files.push(entry.into_path()),
            Err(error) if error.loop_ancestor().is_none() => {
                files.extend(error.path().filter(|path| path.is_dir() || is_wanted(path)).map(Path::to_owned));
            }
            _ => {}
        }
    }
    files.iter().map(|file| file.to_string_lossy().into_owned()).collect()
}

/// The file under `top` that has this name, in any letter case, with the fewest folders between.
pub fn nearest_named(top: &Path, name: &OsStr) -> Option<PathBuf> {
    let at_depth = |depth| WalkDir::new(top).min_depth(depth).max_depth(depth).into_iter().flatten().peekable();
    let levels = (1..).map(at_depth).map_while(|mut level| level.peek().is_some().then_some(level));
    let is_it = |entry: &DirEntry| !entry.file_type().is_dir() && entry.file_name().eq_ignore_ascii_case(name);
    levels.flatten().take(MAX_SEARCHED).find(is_it).map(DirEntry::into_path)
}
