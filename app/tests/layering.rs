//! The editor's layers, read from its sources: each imports only those before it, no workspace imports another, and
//! nothing writes the runtime's state.

use std::path::{Path, PathBuf};

const LAYERS: [&str; 5] = ["widgets", "session", "view", "workspaces", "shell"];

fn editor_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src/editor")
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn sources(path: PathBuf) -> Vec<PathBuf> {
    if path.is_dir() { entries(&path).flat_map(sources).collect() } else { vec![path] }
}

/// Words and single marks, without the comments.
fn tokens(source: &str) -> Vec<&str> {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut tokens = Vec::new();
    for line in source.lines().filter(|line| !line.trim_start().starts_with("//")) {
        let mut rest = line.trim();
        while let Some(first) = rest.chars().next() {
            let length = if is_word(first) {
                rest.find(|letter| !is_word(letter)).unwrap_or(rest.len())
            } else if rest.starts_with("::") {
                2
            } else {
                first.len_utf8()
            };
            tokens.push(&rest[..length]);
            rest = rest[length..].trim_start();
        }
    }
    tokens
}

/// Reads the path that the tokens start with, or each path of a `use` tree. Returns the tokens that are left.
fn read_paths<'a, 'b>(
    mut tokens: &'b [&'a str],
    mut path: Vec<&'a str>,
    paths: &mut Vec<Vec<&'a str>>,
) -> &'b [&'a str] {
    while let [segment, "::", rest @ ..] = tokens {
        path.push(segment);
        tokens = rest;
    }
    if tokens[0] != "{" {
        path.push(tokens[0]);
        paths.push(path);
        return &tokens[1..];
    }
    while tokens[0] != "}" && tokens[1] != "}" {
        tokens = read_paths(&tokens[1..], path.clone(), paths);
        if tokens[0] == "as" {
            tokens = &tokens[2..];
        }
    }
    &tokens[if tokens[0] == "}" { 1 } else { 2 }..]
}

/// Every path into the editor that a module's source has, from the editor's root.
fn imports<'a>(module: &[&'a str], source: &'a str) -> Vec<Vec<&'a str>> {
    let tokens = tokens(source);
    let mut rest = &tokens[..];
    let mut written = Vec::new();
    while !rest.is_empty() {
        rest = match rest {
            ["crate" | "super", "::", ..] => read_paths(rest, Vec::new(), &mut written),
            _ => &rest[1..],
        };
    }
    let resolve = |path: Vec<&'a str>| {
        let mut absolute = [&["editor"], module].concat();
        for segment in path {
            match segment {
                "crate" => absolute.clear(),
                "super" => _ = absolute.pop(),
                "self" => {}
                name => absolute.push(name),
            }
        }
        absolute.strip_prefix(&["editor"]).map(<[_]>::to_vec)
    };
    written.into_iter().filter_map(resolve).collect()
}

/// Why a module may not import a path, if it may not.
fn fault(module: &[&str], path: &[&str]) -> Option<&'static str> {
    let layer = |path: &[&str]| LAYERS.iter().position(|layer| path.first() == Some(layer));
    let Some(imported) = layer(path) else { return Some("the editor's root is for what is outside the editor") };
    if Some(imported) > layer(module) {
        return Some("it is in a later layer");
    }
    let (["workspaces", from, ..], ["workspaces", to, ..]) = (module, path) else { return None };
    let is_shared = editor_folder().join(format!("workspaces/{to}.rs")).is_file();
    (from != to && !is_shared).then_some("only the list of workspaces and the shell may know another workspace")
}

fn faults(file: &str, source: &str) -> Vec<String> {
    let module: Vec<&str> = file.trim_end_matches(".rs").split(['/', '\\']).filter(|name| *name != "mod").collect();
    let describe = |path: &Vec<&str>| Some(format!("{file} imports {}: {}", path.join("::"), fault(&module, path)?));
    imports(&module, source).iter().filter_map(describe).collect()
}

#[test]
fn the_editor_keeps_to_its_layers() {
    let root = editor_folder();
    for entry in entries(&root) {
        let name = entry.file_name().unwrap().to_str().unwrap();
        assert!(name == "mod.rs" || LAYERS.contains(&name), "{name} is in no layer");
    }
    let mut found = Vec::new();
    for file in LAYERS.into_iter().flat_map(|layer| sources(root.join(layer))) {
        let name = file.strip_prefix(&root).unwrap().to_str().unwrap();
        found.extend(faults(name, &std::fs::read_to_string(&file).unwrap()));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn a_forbidden_import_is_found_however_it_is_written() {
    for (file, source) in [
        ("widgets/icons.rs", "use crate::editor::session::Session;"),
        ("widgets/icons.rs", "use crate::editor::Session;"),
        ("session/mod.rs", "use super::{widgets::{self, theme,}, view::View as Viewport};"),
        ("view/gizmo.rs", "fn draw() { super::super::workspaces::poser::select_grip(); }"),
        ("workspaces/hold/panel.rs", "use crate::{picture, editor::workspaces::motion::State};"),
        ("workspaces/hold/mod.rs", "use super::WorkspaceId;"),
        ("workspaces/workspace.rs", "use super::poser;"),
        ("workspaces/face/mod.rs", "use crate::editor::shell::Editor;"),
    ] {
        assert_eq!(faults(file, source).len(), 1, "{file}: {source}");
    }
    let allowed = "use super::{State, staging};\nuse crate::editor::{view::Spot, workspaces::workspace::Tab};";
    assert_eq!(faults("workspaces/hold/panel.rs", allowed), Vec::<String>::new());
}

/// The editor shows what a game would get, so it changes the runtime only through its calls and the preview's.
#[test]
fn the_app_never_writes_the_runtimes_state() {
    let mut files = sources(Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    files.retain(|file| file.extension().is_some_and(|extension| extension == "rs"));
    files.retain(|file| tokens(&std::fs::read_to_string(file).unwrap()).contains(&"state_mut"));
    assert!(files.is_empty(), "these name the core's `state_mut`: {files:?}");
}
