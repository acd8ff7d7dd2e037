//! Generates the header, and checks that what is committed is what the source gives.

use crate::declarations;
use crate::support::{read, repository, sources};

/// What each of the crate's pointer types is to C, in words that cbindgen knows.
const POINTERS: [(&str, &str); 6] = [
    (": In<Mut<", ": Option<&Option<&mut "),
    (": In<", ": Option<&"),
    (": Ref<", ": Option<&"),
    (": Out<", ": Option<&mut "),
    (": Mut<", ": Option<&mut "),
    (": New<", ": Option<&mut *mut "),
];
/// The files that declare the ABI, in the header's order.
const FILES: [&str; 23] = [
    "status",
    "kinds",
    "values",
    "solver",
    "inputs",
    "instance",
    "stage",
    "limbs",
    "placement",
    "grips",
    "carry",
    "handling",
    "ghost",
    "motion",
    "events",
    "gestures",
    "face",
    "layers",
    "springs",
    "export",
    "ids",
    "state",
    "crowd",
];

/// The runtime's own declaration, since the ABI passes it straight through.
fn transform() -> String {
    let source = read("rig-core/src/model/transform.rs");
    let from_its_comment = &source[source.find("///").unwrap()..];
    from_its_comment[..from_its_comment.find("\n}").unwrap() + 2].to_owned()
}

fn header() -> String {
    let files = FILES.map(|file| read(format!("rig-core/capi/src/{file}.rs")).replace("//!", "//"));
    let source =
        POINTERS.iter().fold(transform() + &files.concat(), |text, (wrapper, known)| text.replace(wrapper, known));
    let file = tempfile::Builder::new().suffix(".rs").tempfile().unwrap();
    std::fs::write(&file, source).unwrap();
    let config = cbindgen::Config::from_file(repository().join("rig-core/capi/cbindgen.toml")).unwrap();
    let mut bytes = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(&file).generate().unwrap().write(&mut bytes);
    let header = String::from_utf8(bytes).unwrap().replace("#define Rigsmith", "#define RIGSMITH_");
    // `float (*point)[3]` is passed as `float point[3]` is, and a caller can hand the second an array.
    let plain =
        |line: &str| if line.contains(")[") { line.replace("(*", "").replace(")[", "[") } else { line.to_owned() };
    header.lines().map(|line| plain(line) + "\n").collect()
}

#[test]
fn the_header_and_the_declarations_for_c_sharp_and_typescript_are_fresh() {
    let header = header();
    let all = sources("rig-core/capi/src", "rs").concat();
    let exported = all.matches("extern \"C\" fn rigsmith_").count() - all.matches("fn rigsmith_wasm_").count();
    assert_eq!(declarations::functions(&header).len(), exported, "a file is missing from FILES");
    let generated = [
        ("packaging/engines/csharp/Rigsmith/Native.Generated.cs", declarations::c_sharp(&header)),
        ("packaging/engines/three/src/generated.ts", declarations::typescript(&header)),
        ("packaging/engines/c/rigsmith.h", header),
    ];
    for (file, text) in generated {
        if std::env::var_os("RIGSMITH_REGENERATE").is_some() {
            std::fs::write(repository().join(file), &text).unwrap();
        }
        assert!(read(file) == text, "{file} is stale: run this test with RIGSMITH_REGENERATE=1");
    }
}
