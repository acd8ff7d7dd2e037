//! Each release's programs in C, C# and TypeScript, built and run against today's libraries, and its whole surface in
//! each language. See `released/README.md`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::programs::{Linked, assert_walked, c_program_with, c_sharp_program_with, node};
use crate::support::{export, files, have, output, read, repository, run};

struct Release {
    version: String,
    folder: PathBuf,
    /// Today's export of the rig that its programs were written for.
    sample: LazyLock<PathBuf, Box<dyn FnOnce() -> PathBuf + Send>>,
}

impl Release {
    fn new(version: &str) -> Self {
        let folder = repository().join("released").join(version);
        let rig = folder.join("rigs/sample.rig.json");
        let exported = output(&format!("{version}-sample"));
        Self { version: version.to_owned(), folder, sample: LazyLock::new(Box::new(move || export(&rig, &exported))) }
    }

    /// Compiled with the release's header, and with no warning fatal, since frozen code cannot follow a later compiler.
    fn c_program(&self, name: &str, sources: &[PathBuf], linked: Linked) -> Command {
        let mut compiler = Command::new("cc");
        compiler.args(["-std=c99", "-I"]).arg(self.folder.join("c")).args(sources);
        Command::new(c_program_with(compiler, &format!("{}-{name}", self.version), linked))
    }

    /// Of the files whose names start so.
    fn c_sharp_program(&self, name: &str) -> Command {
        let sources = self.folder.join(format!("csharp/{name}*.cs"));
        c_sharp_program_with(&[], &sources, &format!("{}-{name}.cs", self.version))
    }

    /// A copy of its TypeScript inside today's package, where `rigsmith-three` and `three` resolve as in a game.
    fn typescript(&self) -> tempfile::TempDir {
        let copy =
            tempfile::Builder::new().prefix("released-").tempdir_in(repository().join("packaging/engines/three"));
        let copy = copy.unwrap();
        run(Command::new("cp").arg("-R").arg(self.folder.join("three/.")).arg(copy.path()));
        copy
    }
}

static RELEASES: LazyLock<[Release; 2]> = LazyLock::new(|| ["0.1.0", "0.1.1"].map(Release::new));

#[track_caller]
fn assert_kept(release: &Release, released: &BTreeSet<String>, today: &BTreeSet<String>) {
    let lost: Vec<_> = released.difference(today).collect();
    assert!(!released.is_empty() && lost.is_empty(), "removed or changed since {}: {lost:#?}", release.version);
}

/// A header's constants, types and prototypes, without comments, layout or the names of parameters.
fn declarations(header: &Path) -> BTreeSet<String> {
    let text = read(header);
    let mut found = BTreeSet::new();
    let mut code = String::new();
    for line in text.lines().map(|line| line.split("//").next().unwrap().trim()) {
        let is_linkage = matches!(line, "extern \"C\" {" | "}");
        if line.starts_with("#define") && !line.contains("RIGSMITH_ABI_VERSION") {
            found.insert(line.to_owned());
        } else if !line.starts_with('#') && !is_linkage {
            code += line;
            code.push(' ');
        }
    }
    let mut statement = String::new();
    for piece in code.split_inclusive(';') {
        statement += piece;
        let is_inside_a_struct = statement.contains('{') && !statement.contains('}');
        if !is_inside_a_struct {
            found.insert(without_parameter_names(statement.trim()));
            statement.clear();
        }
    }
    found
}

fn without_parameter_names(statement: &str) -> String {
    let Some((start, rest)) = statement.rsplit_once('(') else { return statement.to_owned() };
    let kind_of = |parameter: &str| {
        let (named, length) = parameter.split_at(parameter.find('[').unwrap_or(parameter.len()));
        let kind = named.trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
        format!("{}{length}", kind.trim())
    };
    let kinds: Vec<String> = rest.trim_end_matches([')', ';']).split(',').map(kind_of).collect();
    format!("{start}({});", kinds.join(", "))
}

/// `header.rs` checks that today's header is what the library has.
#[test]
fn the_header_keeps_every_function_struct_and_constant() {
    let today = declarations(Path::new("packaging/engines/c/rigsmith.h"));
    for release in RELEASES.iter() {
        assert_kept(release, &declarations(&release.folder.join("c/rigsmith.h")), &today);
    }
}

/// Between them they link every released symbol.
#[test]
fn the_c_example_and_test_run() {
    if !have("c", &["cc"]) {
        return;
    }
    for release in RELEASES.iter() {
        for linked in [Linked::Shared, Linked::Static] {
            let mut example = release.c_program("example", &[release.folder.join("c/example.c")], linked);
            assert_walked(&run(example.arg(&*release.sample)));
        }
        let mut test = release.c_program("test", &files(release.folder.join("c/test"), "c"), Linked::Shared);
        let frames = "60";
        run(test.arg(&*release.sample).arg(release.sample.with_file_name("sample.clips.bin")).arg(frames));
    }
}

#[test]
fn the_c_sharp_binding_keeps_every_public_member() {
    if !have("c", &["mcs", "mono"]) {
        return;
    }
    let lister = repository().join("released/Surface.cs");
    let today = run(&mut c_sharp_program_with(&["-define:UNITY_5_3_OR_NEWER"], &lister, "Surface.cs"));
    std::fs::write(output("surface.txt"), &today).unwrap();
    let lines = |text: &str| text.lines().map(str::to_owned).collect();
    for release in RELEASES.iter() {
        assert_kept(release, &lines(&read(release.folder.join("csharp/surface.txt"))), &lines(&today));
    }
}

#[test]
fn the_c_sharp_example_and_tests_run() {
    if !have("c", &["mcs", "mono"]) {
        return;
    }
    for release in RELEASES.iter() {
        assert_walked(&run(release.c_sharp_program("Example").arg(&*release.sample)));
        run(release.c_sharp_program("Tests").arg(&*release.sample));
    }
}

#[test]
fn the_typescript_surface_and_examples_type_check() {
    if !have("three", &["node"]) {
        return;
    }
    for release in RELEASES.iter() {
        let copy = release.typescript();
        run(Command::new(repository().join("packaging/engines/three/node_modules/.bin/tsc"))
            .arg("-p")
            .arg(copy.path()));
    }
}

#[test]
fn the_typescript_programs_run_in_node_and_chromium() {
    if !have("three", &["node", "chromium"]) {
        return;
    }
    for release in RELEASES.iter() {
        let copy = release.typescript();
        let mut programs = files(copy.path(), "ts");
        programs.retain(|file| file.ends_with("manual.ts") || file.to_string_lossy().ends_with(".test.ts"));
        assert!(!programs.is_empty());
        for program in programs {
            run(node().env("RIGSMITH_SAMPLE", &*release.sample).arg(program));
        }
    }
}
