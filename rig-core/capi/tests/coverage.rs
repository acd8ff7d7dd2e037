//! Nothing that the runtime publishes is missing from C, C# or TypeScript.

use crate::declarations::functions;
use crate::support::{read, sources};

/// The types whose functions are in the ABI under their own names.
const HANDLES: [(&str, &str); 6] = [
    ("Solver", "solver"),
    ("Instance", "instance"),
    ("Inputs", "inputs"),
    ("StagePose", "stage_pose"),
    ("Ghost", "ghost"),
    ("Speech", "speech"),
];
/// The libraries have no glTF reader.
const LEFT_OUT: [&str; 1] = ["rigsmith_solver_from_gltf"];

/// The ABI's name for each `pub fn` on those types. It relies on rustfmt's layout.
fn published() -> Vec<String> {
    let (mut names, mut handle) = (Vec::new(), None);
    for line in sources("rig-core/src", "rs").iter().flat_map(|source| source.lines()) {
        if line.starts_with("impl") {
            let words: Vec<&str> = line.split(|letter: char| !letter.is_alphanumeric()).collect();
            handle = HANDLES.iter().find(|(own, _)| words.contains(own));
        } else if line == "}" {
            handle = None;
        } else if let Some(((_, prefix), rest)) = handle.zip(line.strip_prefix("    pub fn ")) {
            names.push(format!("rigsmith_{prefix}_{}", rest.split(['(', '<']).next().unwrap()));
        }
    }
    names
}

fn in_the_header() -> Vec<String> {
    functions(&read("packaging/engines/c/rigsmith.h")).into_iter().map(|function| function.name).collect()
}

#[test]
fn the_abi_has_every_public_function_of_the_runtime() {
    let (mut missing, declared) = (published(), in_the_header());
    missing.retain(|name| !declared.contains(name));
    assert_eq!(missing, LEFT_OUT);
}

#[test]
fn each_binding_and_the_c_test_use_every_function_of_the_abi() {
    // WebAssembly has no files, so its `Solver.load` fetches them.
    let users = [
        ("packaging/engines/c", "c", &[][..]),
        ("packaging/engines/csharp/Rigsmith", "cs", &[]),
        ("packaging/engines/three/src", "ts", &["rigsmith_solver_load"]),
    ];
    for (folder, extension, left_out) in users {
        let mut written = sources(folder, extension);
        written.retain(|source| !source.starts_with("// Generated"));
        let written = written.concat();
        let words: Vec<&str> = written.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
        let mut missing = in_the_header();
        missing.retain(|name| !words.contains(&name.as_str()));
        assert_eq!(missing, left_out, "in {folder}");
    }
}
