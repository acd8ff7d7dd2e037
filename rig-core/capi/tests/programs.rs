//! Builds and runs the examples and tests that are written in C, C# and TypeScript.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{EXPORT, files, have, output, repository, run};

/// Any error or leak fails the program. What is still reachable is the runtime's tables, which are made once.
const VALGRIND: [&str; 4] = [
    "--error-exitcode=1",
    "--leak-check=full",
    "--errors-for-leak-kinds=definite,indirect,possible",
    concat!("--suppressions=", env!("CARGO_MANIFEST_DIR"), "/tests/valgrind.supp"),
];
const STRICT: [&str; 4] = ["-Wall", "-Wextra", "-Werror", "-pedantic"];

#[derive(Debug)]
pub enum Linked {
    Shared,
    Static,
}

fn libraries() -> PathBuf {
    repository().join("target/libraries")
}

/// It is named after its first source.
pub fn c_program(sources: &[&str], linked: Linked) -> PathBuf {
    let mut compiler = Command::new("cc");
    compiler.current_dir(repository().join("packaging/engines/c")).args(["-std=c99", "-g"]).args(STRICT).args(sources);
    compiler.arg("-I").arg(libraries());
    c_program_with(compiler, &sources[0].replace(['/', '.'], "-"), linked)
}

/// Links the library to what a compiler has been given.
pub fn c_program_with(mut compiler: Command, name: &str, linked: Linked) -> PathBuf {
    let program = output(&format!("{name}-{linked:?}"));
    let folder = libraries();
    match linked {
        Linked::Shared => {
            compiler.arg("-L").arg(&folder).arg("-lrigsmith").arg(format!("-Wl,-rpath,{}", folder.display()))
        }
        Linked::Static => compiler.arg(folder.join("librigsmith.a")).args(["-lpthread", "-ldl"]),
    };
    run(compiler.arg("-lm").arg("-o").arg(&program));
    program
}

/// The compiler expands a `*` in the source's name.
pub fn c_sharp_program(source: &str) -> Command {
    let file = repository().join("packaging/engines/csharp").join(source);
    c_sharp_program_with(&["-warn:4", "-warnaserror+"], &file, &source.replace(['/', '*'], "-"))
}

/// Compiles a source with the binding, and gives the command that runs it.
pub fn c_sharp_program_with(options: &[&str], source: &Path, name: &str) -> Command {
    let program = output(name).with_extension("exe");
    let mut compiler = Command::new("mcs");
    compiler.arg("-unsafe").args(options).arg(format!("-out:{}", program.display()));
    run(compiler.args(files("packaging/engines/csharp/Rigsmith", "cs")).arg(source));
    let mut mono = Command::new("mono");
    mono.env("LD_LIBRARY_PATH", libraries()).arg(program);
    mono
}

pub fn node() -> Command {
    let mut node = Command::new("node");
    node.current_dir(repository().join("packaging/engines/three")).args(["--import", "tsx"]);
    node
}

/// Each example walks on a floor that is 10 cm up, and says how near a sole came to it.
pub fn assert_walked(printed: &str) {
    assert!(printed.contains("lowest sole: 0.0 mm"), "{printed}");
}

#[test]
fn the_c_example_runs_with_either_library() {
    if !have("c", &["cc"]) {
        return;
    }
    for linked in [Linked::Shared, Linked::Static] {
        assert_walked(&run(Command::new(c_program(&["example.c"], linked)).arg(&*EXPORT)));
    }
}

#[test]
fn the_header_is_also_c_plus_plus() {
    if have("c", &["c++"]) {
        run(Command::new("c++").args(["-fsyntax-only", "-xc++"]).args(STRICT).arg(libraries().join("rigsmith.h")));
    }
}

#[test]
fn the_c_test_is_clean_under_valgrind_and_its_frames_allocate_nothing() {
    if have("c", &["cc", "valgrind"]) {
        let sources = [
            "test/main.c",
            "test/body.c",
            "test/callbacks.c",
            "test/crowd.c",
            "test/errors.c",
            "test/events.c",
            "test/face.c",
            "test/handling.c",
            "test/placement.c",
            "test/plug_ins.c",
            "test/springs.c",
        ];
        let (program, clips) = (c_program(&sources, Linked::Shared), EXPORT.with_file_name("sample.clips.bin"));
        let [few, many] = ["2", "120"].map(|frames| {
            let report =
                run(Command::new("valgrind").args(VALGRIND).arg(&program).args([&*EXPORT, &clips]).arg(frames));
            report.lines().find_map(|line| Some(line.split_once("total heap usage:")?.1.to_owned())).unwrap()
        });
        assert_eq!(few, many);
    }
}

#[test]
fn the_c_sharp_example_and_tests_run_under_mono() {
    if have("c", &["mcs", "mono"]) {
        assert_walked(&run(c_sharp_program("Example.cs").arg(&*EXPORT)));
        run(c_sharp_program("Tests/Tests*.cs").arg(&*EXPORT));
    }
}

#[test]
fn the_three_js_package_passes_its_tests_in_node() {
    if have("three", &["node"]) {
        run(node().env("RIGSMITH_SAMPLE", &*EXPORT).args([
            "--test",
            "test/runtime.test.ts",
            "test/character.test.ts",
            "test/plug-ins.test.ts",
            "test/crowd.test.ts",
        ]));
    }
}

#[test]
fn the_three_js_package_works_beside_three_vrm() {
    if have("three", &["node"]) {
        run(node().env("RIGSMITH_VRM_SAMPLE", crate::vrm_sample::export()).args(["--test", "test/vrm.test.ts"]));
    }
}

#[test]
fn the_demo_page_and_the_game_run_in_chromium() {
    if !have("three", &["node", "chromium"]) {
        return;
    }
    for page in ["demo", "play"] {
        let mut test = node();
        test.env("RIGSMITH_SAMPLE", &*EXPORT).env("RIGSMITH_SCREENSHOT", output(&format!("{page}.png")));
        run(test.arg("--test").arg(format!("test/{page}.test.ts")));
    }
}
