//! What the tests share: the repository's files, the sample character, and running other programs.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use rigsmith_core::Side;
use rigsmith_core::internal::grip::HandPose;
use rigsmith_studio::grip_search::Region;
use rigsmith_studio::project::{Library, Project};

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().to_owned()
}

pub fn read(file: impl AsRef<Path>) -> String {
    std::fs::read_to_string(repository().join(file)).unwrap()
}

/// The files of one kind in and under a folder of the repository.
pub fn files(folder: impl AsRef<Path>, extension: &str) -> Vec<PathBuf> {
    let entries = repository().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let all = entries.flat_map(|path| if path.is_dir() { files(path, extension) } else { vec![path] });
    all.filter(|path| path.extension() == Some(OsStr::new(extension))).collect()
}

pub fn sources(folder: &str, extension: &str) -> Vec<String> {
    files(folder, extension).into_iter().map(read).collect()
}

/// Not through `eprintln!`, which the test runner hides when a test passes.
pub fn say(line: &str) {
    std::io::stderr().write_all(format!("{line}\n").as_bytes()).unwrap();
}

/// Whether a part of `packaging/engines/build-libraries` is built and some programs are installed. If not, it says that
/// the test is skipped or, with `RIGSMITH_SKIP_NOTHING` set, fails.
pub fn have(part: &str, programs: &[&str]) -> bool {
    let is_built = std::env::var("RIGSMITH_LIBRARIES").is_ok_and(|parts| parts.split(' ').any(|built| built == part));
    let path = std::env::var_os("PATH").unwrap_or_default();
    let missing = programs.iter().find(|name| !std::env::split_paths(&path).any(|folder| folder.join(name).is_file()));
    let reason = match missing {
        _ if !is_built => format!("RIGSMITH_LIBRARIES does not list \"{part}\"; use `packaging/dev test`"),
        Some(program) => format!("{program} is not installed"),
        None => return true,
    };
    assert!(std::env::var_os("RIGSMITH_SKIP_NOTHING").is_none(), "{reason}");
    say(&format!("skipped {}: {reason}", std::thread::current().name().unwrap_or_default()));
    false
}

/// A place for what a test makes. It is kept, to be looked at.
pub fn output(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("engines");
    std::fs::create_dir_all(&folder).unwrap();
    folder.join(name)
}

/// Runs a program that must succeed, and gives all that it printed.
pub fn run(command: &mut Command) -> String {
    let done = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let printed = String::from_utf8_lossy(&[done.stdout, done.stderr].concat()).into_owned();
    assert!(done.status.success(), "{command:?} ended with {}\n{printed}", done.status);
    printed
}

fn open(rig: &Path) -> Project {
    Project::open(rig, Library::new(rigsmith_assets::builtin)).unwrap()
}

/// Exports a rig as it is, and gives the export's rig file.
pub fn export(rig: &Path, folder: &Path) -> PathBuf {
    open(rig).export(folder).unwrap().remove(0)
}

/// `packaging/engines/sample.rig.json` after Auto Setup, with a grip on the sword.
pub static SAMPLE: LazyLock<Project> = LazyLock::new(|| {
    let mut project = open(&repository().join("packaging/engines/sample.rig.json"));
    project.auto_setup().unwrap();
    let posable = project.add_posable("builtin:sword").unwrap();
    let fitter = project.fitter(&posable, Side::Right, HandPose::Power, None).unwrap();
    let fits = project.find_grips(&posable, &fitter, Region::Anywhere, &|_| true).unwrap();
    project.store_grip("sword", &posable, &fitter, &fits[0]);
    project
});

/// The rig file of the sample's export.
pub static EXPORT: LazyLock<PathBuf> = LazyLock::new(|| SAMPLE.export(&output("sample")).unwrap().remove(0));
