//! Nothing that the runtime publishes is missing from C, C# or TypeScript.

use crate::declarations::functions;
use crate::support::{read, sources};

/// The types whose functions are in the ABI under their own names.
const HANDLES: [(&str, &str); 7] = [
    ("Solver", "solver"),
    ("Instance", "instance"),
    ("Inputs", "inputs"),
    ("StagePose", "stage_pose"),
    ("Ghost", "ghost"),
    ("Speech", "speech"),
    ("Batch", "batch"),
];
/// The libraries have no glTF reader.
const LEFT_OUT: [&str; 1] = ["rigsmith_solver_from_gltf"];

/// The ABI's name for each `pub fn` on those types. It relies on rustfmt's layout.
fn published() -> Vec<String> {
    let (mut names, mut handle) = (Vec::new(), None);
    for line in sources("rig-core/src", "rs").iter().flat_map(|source| source.lines()) {
        if line.starts_with("impl") {
            let words: Vec<&str> = line.split(|letter: char| !letter.is_alphanumeric()).collect();
            handle = HANDLES.iter().find(|(name, _)| words.contains(name));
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
    let declared = in_the_header();
    let mut missing = published();
    missing.retain(|name| !declared.contains(name));
    assert_eq!(missing, LEFT_OUT);
}

/// Without this, the test above would pass if the search missed a folder.
#[test]
fn every_function_on_a_handle_is_found_in_the_runtime() {
    let published = published();
    let is_on_a_handle =
        |name: &str| HANDLES.iter().any(|(_, prefix)| name.starts_with(&format!("rigsmith_{prefix}_")));
    let mut unmatched = in_the_header();
    unmatched.retain(|name| is_on_a_handle(name) && !published.contains(name));
    // Rust has these as traits, or on a type that is no handle.
    unmatched.retain(|name| !name.ends_with("_free") && !name.ends_with("_clone"));
    assert_eq!(unmatched, ["rigsmith_solver_problem_kinds"]);
}

/// The variants of a public enum that has no fields.
fn variants(name: &str) -> Vec<String> {
    let source = sources("rig-core/src", "rs").concat();
    let (_, rest) = source.split_once(&format!("pub enum {name} {{")).unwrap();
    let lines = rest.lines().take_while(|&line| line != "}").map(str::trim);
    lines.filter(|line| !line.starts_with("//")).filter_map(|line| line.strip_suffix(',')).map(str::to_owned).collect()
}

/// `NotFound` gives `_NOT_FOUND`.
fn constant_suffix(variant: &str) -> String {
    let mut suffix = String::new();
    for letter in variant.chars() {
        if letter.is_uppercase() {
            suffix.push('_');
        }
        suffix.push(letter.to_ascii_uppercase());
    }
    suffix
}

/// The enums are not exhaustive, so the compiler cannot check this.
#[test]
fn every_kind_of_error_and_problem_is_in_the_abi_and_each_binding() {
    let abi = read("rig-core/capi/src/kinds.rs");
    let c_sharp = sources("packaging/engines/csharp/Rigsmith", "cs").concat();
    let typescript = sources("packaging/engines/three/src", "ts").concat();
    for (name, prefix) in [("ErrorKind", "ERROR_KIND"), ("ProblemKind", "PROBLEM_KIND")] {
        let variants = variants(name);
        assert!(!variants.is_empty(), "{name} has no variants");
        for variant in variants {
            let constant = format!("{prefix}{}", constant_suffix(&variant));
            assert!(abi.contains(&format!("{name}::{variant} => {constant},")), "the ABI lacks {constant}");
            assert!(c_sharp.contains(&format!("{variant} = Native.{constant},")), "C# lacks {constant}");
            assert!(typescript.contains(&format!("[C.{constant}]")), "TypeScript lacks {constant}");
        }
    }
}

#[test]
fn each_binding_and_the_c_test_use_every_function_of_the_abi() {
    // WebAssembly has no threads, and no files, so its `Solver.load` fetches them. Both bindings cast probes in a loop of
    // their own, which is cheaper than a call back for each.
    let users = [
        ("packaging/engines/c", "c", &[][..]),
        ("packaging/engines/csharp/Rigsmith", "cs", &["rigsmith_instance_cast_probes"]),
        (
            "packaging/engines/three/src",
            "ts",
            &["rigsmith_solver_load", "rigsmith_instance_cast_probes", "rigsmith_batch_set_threads"],
        ),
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
