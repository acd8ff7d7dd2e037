//! Which file a path means, however it is spelled.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use rigsmith_core::internal::files::folder_of;

/// The path with every link and `..` resolved. Its end need not exist yet.
pub fn real_path(path: &Path) -> PathBuf {
    soft_canonicalize::soft_canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// Whether two paths lead to one file: through links, or in another letter case where the system ignores that.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    let (a, b) = (real_path(a), real_path(b));
    // The comparison opens both, and opening a pipe would wait for ever.
    a == b || a.is_file() && b.is_file() && same_file::is_same_file(&a, &b).unwrap_or(false)
}

/// The path from the root, with its folder resolved. A file that is a link keeps its own name.
pub fn absolute(path: &Path) -> PathBuf {
    let plain = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    match (plain.parent(), plain.file_name()) {
        // Resolving would turn a mapped drive into its server's name, which the artist never typed.
        _ if cfg!(windows) => plain,
        (Some(folder), Some(name)) => real_path(folder).join(name),
        _ => real_path(&plain),
    }
}

/// The folder that a file's relative paths start from: for a link, that of the file that it leads to.
pub fn home_of(file: &Path) -> PathBuf {
    let file = absolute(file);
    let real = if file.is_symlink() { real_path(&file) } else { file };
    folder_of(&real).to_owned()
}

/// The way from `folder` to `path`, which are absolute. On Windows they may spell the folders that they share in
/// different letter cases, and a way round by the root would break as soon as the project moved.
pub fn relative_path(path: &Path, folder: &Path) -> Option<PathBuf> {
    let folded = |name: &OsStr| name.to_string_lossy().to_lowercase();
    let is_shared = |(ours, theirs): &(&OsStr, &OsStr)| cfg!(windows) && folded(ours) == folded(theirs);
    let shared = path.iter().zip(folder).take_while(is_shared).count();
    let respelled: PathBuf = folder.iter().take(shared).chain(path.iter().skip(shared)).collect();
    pathdiff::diff_paths(respelled, folder)
}
