//! Rigs and models as people type them and as their editors save them.

use std::collections::BTreeMap;

use rigsmith_core::internal::contact::Pivot;
use rigsmith_core::internal::document::Rig;
use rigsmith_core::internal::gltf::{Document, import};
use rigsmith_core::internal::json::{has_comments, lines_of, read_values};
use rigsmith_core::internal::layers::LayerValue;
use rigsmith_core::{Side, Solver};
use rigsmith_studio::project::{Project, unknown_keys, unknown_keys_in};
use serde_json::{Value, json};

use super::builder::Gltf;
use super::folder::Folder;
use crate::support::{library, mannequin};

/// The same text in each way that must not matter.
fn spellings(clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let wide =
        |mark: &str, bytes: fn(u16) -> [u8; 2]| format!("{mark}{clean}").encode_utf16().flat_map(bytes).collect();
    let commented = format!("// a \"note\", {{\n{}", clean.replace(",\n", ", /* one,\n] two */ // three\n"));
    let ends = |line: &str| !line.ends_with([',', '{', '[']) && line.starts_with(' ');
    let commas: String = clean.lines().map(|line| format!("{line}{}\n", if ends(line) { "," } else { "" })).collect();
    vec![
        ("a byte order mark", format!("\u{FEFF}{clean}").into()),
        ("UTF-16", wide("\u{FEFF}", u16::to_le_bytes)),
        ("big-endian UTF-16", wide("\u{FEFF}", u16::to_be_bytes)),
        ("CRLF", clean.replace('\n', "\r\n").into()),
        ("comments with CR", commented.replace('\n', "\r").into()),
        ("comments", commented.into()),
        ("trailing commas", commas.into()),
        ("spaces from a web page", clean.replace("\n  ", "\n\u{A0}\u{A0}").into()),
    ]
}

#[test]
fn every_spelling_of_a_rig_loads_as_the_clean_file() {
    let mut rig = mannequin().rig;
    rig.unknown.insert("_note".to_owned(), "肘 // is /* no */ \"comment\", ]\t\\".into());
    let clean = rig.to_json();
    let others = [
        ("counts with a point", clean.replace("\"afterStage\": 6", "\"afterStage\": 6.0").into()),
        ("capitals", clean.replace("adaptive", "ADAPTIVE").replace("\"rigsmith\"", "\"Rigsmith\"").into()),
        ("UTF-16 with no mark", clean.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("big-endian with no mark", clean.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("labels", clean.replace("worldDown", "World Down").replace("\"normal\"", "\"Normal\"").into()),
    ];
    for (name, bytes) in spellings(&clean).into_iter().chain(others) {
        assert_ne!(bytes, clean.as_bytes(), "{name}");
        assert!(Rig::from_json(&bytes).expect(name).to_json() == clean, "{name}");
    }
}

#[test]
fn a_game_loads_an_export_that_was_edited_by_hand() {
    let folder = Folder::new();
    let path = mannequin().export(&folder.path("game")).unwrap().remove(0);
    let clean = std::fs::read_to_string(&path).unwrap().replace("\"clipData\": \"", "\"clipData\": \".\\");
    for (name, bytes) in spellings(&clean.replace("blendOut", "BlendOut")) {
        std::fs::write(&path, bytes).unwrap();
        assert!(Solver::load(&path).expect(name).clip_names().any(|clip| clip == "walk"));
    }
}

#[test]
fn backslashes_in_a_path_are_folders() {
    let folder = Folder::new();
    for path in ["art/hero.glb", "art/table.glb", "new/user/röbot.glb", "art/tools/hero.glb"] {
        let model = folder.write(path, &Gltf::triangle().glb());
        for backslash in ["\\", "\\\\"] {
            let text = format!(r#"{{ "format": "rigsmith", "model": "{}" }}"#, path.replace('/', backslash));
            let project = Project::open(folder.write("a.rig.json", text.as_bytes()).as_ref(), library()).expect(&text);
            assert!(std::path::Path::new(&model).ends_with(path) && project.rig.model.ends_with(path));
        }
    }
}

#[track_caller]
fn assert_says(body: &str, expected: &str) {
    let text = format!("{{ // one\r\n\"format\": \"rigsmith\", /* two\r\n*/\r\n{body} }}");
    let error = Rig::from_json(text.as_bytes()).expect_err(body).to_string();
    assert!(error.contains(expected), "{error}");
}

#[test]
fn a_wrong_value_names_its_path_its_line_and_what_is_allowed() {
    let modes = r#"and it must be one of "adaptive", "swivel", "fabrik""#;
    assert_says(r#""hold": { "solverMode": "magic" }"#, &format!(r#"hold.solverMode on line 4 is "magic", {modes}"#));
    assert_says(r#""hold":{"enabled":true,"solverMode":3}"#, &format!("hold.solverMode on line 4 is 3, {modes}"));
    assert_says(
        "\"hold\": { \"additional\": [{},\n{ \"weight\": \"1\" }] }",
        r#"hold.additional.1.weight on line 5 is "1", and it must be a number"#,
    );
    assert_says(r#""hold": { "enabled": "yes" }"#, "true or false");
    assert_says(r#""hold": { "afterStage": 300.0 }"#, "is 300.0, and it must be a whole number from 0 to 255");
    assert_says(r#""hold": { "afterStage": 1.5 }"#, "a whole number");
    assert_says(
        r#""poser": { "left": { "poses": { "Power": { "index": [0, 0, 0, 0], "THUMB": [1, 2, 3, "4"] } } } }"#,
        r#"poser.left.poses.Power.THUMB.3 on line 4 is "4", and it must be a number"#,
    );
    assert_says(r#""hold": null"#, "hold on line 4 is null, and it must be an object");
    assert_says(r#""model": [1, 2]"#, "model on line 4 is [1, 2], and it must be a text");
    assert_says(r#""metresPerUnit": 1e60"#, "metresPerUnit on line 4 is 1e60");
    for list in ["[1, 2]", "[1, 2, 3, 4]"] {
        let expected = format!("scene.lookAt on line 4 is {list}, and it must be a list of 3");
        assert_says(&format!(r#""scene": {{ "grips": [], "lookAt": {list} }}"#), &expected);
    }
}

#[test]
fn text_that_is_no_json_is_quoted_with_its_line() {
    assert_says("\"model\": \"a\"\n\"version\": 1", "line 4 is not valid JSON (expected comma): \"model\": \"a\"");
    assert_says(r#""metresPerUnit": NaN"#, "must be finite");
    assert_says("\"model\": “a”", "straight double quotes");
    assert_says("<<<<<<< HEAD\n", "merge conflict");
    assert_says(r#""scene": { "grips": [,] }"#, "line 4 is not valid JSON");
    assert_says(r#""hold": {"#, "cut short at line 4");
    assert_says("\"grips\": { \"a\": {},\n\"a\": {} }", "grips.a is on line 4 and again on line 5");
    for (bytes, cause) in [(&b" \n"[..], "empty"), (b"{\n\"caf\xE9\": 1}", "line 2 has a letter that is not UTF-8")] {
        assert!(Rig::from_json(bytes).unwrap_err().cause().contains(cause));
    }
    for version in ["2", "2.0", "\"2\""] {
        assert_says(&format!(r#""hold": "unheard of", "version": {version}"#), "format version 2,");
    }
}

#[test]
fn looser_dialects_of_json_are_refused() {
    let values = ["[1 -2]", "[1,,2]", "{,}", "{ a: 1 }", "{ 1: 1 }", "'a'", "a", "\"a\tb\"", "1 /* open", "1 } {"];
    let numbers = ["0x10", "+1", ".5", "5.", "010", "1e999", "NaN", "-Infinity"];
    for typed in values.into_iter().chain(numbers) {
        assert_says(&format!("\"_note\": {typed}"), "line 4 is not valid JSON");
    }
}

#[test]
fn what_other_dialects_take_for_an_escape_is_a_folder() {
    let text = r#"// "a\
        ["art\x41\v1\0\hero's\tools", /* " */ "a//b\c", "\u00e9\q", "\"\t\""]"#;
    let expected = [r"art\x41\v1\0\hero's\tools", r"a//b\c", r"é\q", "\"\t\""];
    assert_eq!(read_values::<Vec<String>>(text.as_bytes()).unwrap(), expected);
}

#[test]
fn nesting_is_kept_up_to_a_limit_and_refused_beyond_it() {
    for (open, close) in [("[", "]"), ("{\"a\":", "}")] {
        let note = |depth: usize| format!("\"_note\": {}1{}", open.repeat(depth), close.repeat(depth));
        let rig = Rig::from_json(format!("{{ \"format\": \"rigsmith\", {} }}", note(126)).as_bytes()).unwrap();
        assert!(Rig::from_json(rig.to_json().as_bytes()).unwrap() == rig);
        for depth in [127, 500, 100_000] {
            assert_says(&note(depth), "line 4 is inside more than 127 lists and objects");
        }
    }
}

#[test]
fn a_float_is_rounded_once() {
    // By way of an `f64`, this one comes out as its neighbour.
    assert_eq!(read_values(b"7.038531e-26"), Ok(7.038531e-26_f32));
}

#[test]
fn comments_and_lines_are_found_past_a_path() {
    let text = "{ \"model\": \"art\\users//a.glb\",\n\"list\":\n[1,\n{ \"a\": 2 }] }";
    assert!(!has_comments(text) && has_comments(&format!("{text} // note")));
    let lines = lines_of(text.as_bytes());
    assert_eq!(["model", "list", "list.0", "list.1.a"].map(|path| lines[path]), [1, 2, 3, 4]);
}

#[derive(Debug, PartialEq, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
enum Tree {
    Leaf { name: String, pivot: Pivot, weight: f32 },
    Fork { children: BTreeMap<Side, Tree> },
}

#[test]
fn choices_and_faults_are_found_inside_tagged_enums() {
    let text = r#"{ "Fork": { "children": {
        "Left": { "Leaf": { "pivot": "TOES", "name": "TOES", "weight": 1 } },
        "right": { "leaf": { "name": "Leaf", "pivot": "ankle", "weight": 2 } } } } }"#;
    let leaf = |name: &str, pivot, weight| Tree::Leaf { name: name.to_owned(), pivot, weight };
    let children = [(Side::Left, leaf("TOES", Pivot::Toes, 1.0)), (Side::Right, leaf("Leaf", Pivot::Ankle, 2.0))];
    assert_eq!(read_values(text.as_bytes()), Ok(Tree::Fork { children: children.into() }));
    for (good, bad, cause) in [
        (
            "\"weight\": 1",
            "\"weight\": true",
            "Fork.children.Left.Leaf.weight on line 2 is true, and it must be a number",
        ),
        (
            "\"ankle\"",
            "\"heel\"",
            "Fork.children.right.leaf.pivot on line 3 is \"heel\", and it must be one of \"auto\"",
        ),
        ("\"ankle\"", "7", "Fork.children.right.leaf.pivot on line 3 is 7, and it must be one of \"auto\""),
        ("\"right\"", "\"up\"", "Fork.children.up on line 3 is \"up\", and it must be one of \"left\", \"right\""),
        ("\"right\"", "\"LEFT\"", "Fork.children.LEFT on line 3 is \"LEFT\", and its object already has \"Left\""),
    ] {
        let error = read_values::<Tree>(text.replace(good, bad).as_bytes()).unwrap_err();
        assert!(error.cause().starts_with(cause), "{error}");
    }
    let error = read_values::<Vec<Tree>>(br#"[{ "twig": 1 }]"#).unwrap_err();
    assert_eq!(error.cause(), r#"0 on line 1 is { "twig": 1 }, and it must be one of "leaf", "fork""#);
}

#[test]
fn a_fault_in_an_untagged_enum_is_not_blamed_on_its_neighbour() {
    for bad in ["[1, 2]", "\"red\""] {
        let text = format!("[[1, true],\n[2, {bad}], [3, null]]");
        let error = read_values::<Vec<(f32, LayerValue)>>(text.as_bytes()).unwrap_err();
        let cause = format!("1.1 on line 2 is {bad}, and it must be true, false, a number");
        assert!(error.cause().starts_with(&cause), "{error}");
    }
}

#[test]
fn damaged_text_never_panics() {
    let clean = r#"{ "format": "rigsmith", "model": "é\\肘", /* é */ "hold": { "afterStage": 6.0, "solverMode": "Swivel" },
        "scene": { "lookAt": [1, 2.0, 3,], "grips": ["a\b"] } } // é"#;
    let (mut random, mut read) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..5000 {
        let mut letters: Vec<char> = clean.chars().collect();
        for _ in 0..random.usize(1..3) {
            let at = random.usize(..letters.len());
            letters[at] = random.choice("\\\"/*,:[]{}\n u0.é肘".chars().collect::<Vec<_>>()).unwrap();
        }
        letters.truncate(if random.u8(..8) == 0 { random.usize(..letters.len()) } else { usize::MAX });
        read += usize::from(Rig::from_json(String::from_iter(letters).as_bytes()).is_ok());
    }
    assert!((100..4000).contains(&read), "{read}");
}

#[test]
fn an_unknown_key_warns_with_the_nearest_and_its_line() {
    let text = r#"{ "format": "rigsmith", "model": "builtin:mannequin", "$schema": "rig.schema.json", "_note": 1,
        "metersPerUnit": 1, "hold": { "additional": [{ "enabled": false, "wieght": 1 }] },
        "contact": { "feet": { "Bottom": 0.1, "inside": 0.1 } }, "scene": { "camera": { "dist": 2 } } }"#;
    let folder = Folder::new();
    let project = Project::open(folder.write("a.rig.json", text.as_bytes()).as_ref(), library()).unwrap();
    let problems = project.problems(&project.solver());
    let said = project.with_lines(&problems);
    let expected = [
        ("metersPerUnit on line 2", "metresPerUnit"),
        ("hold.additional.0.wieght on line 2", "weight"),
        ("contact.feet.Bottom on line 3", "bottom"),
        ("contact.feet.inside on line 3", "inSide"),
        ("scene.camera.dist on line 3", "distance"),
    ];
    for (place, nearest) in expected {
        assert!(
            said.iter().any(|message| message.starts_with(place) && message.ends_with(&format!("\"{nearest}\"."))),
            "{said:#?}"
        );
    }
    assert!(unknown_keys(&project.rig).len() == expected.len() && !problems.iter().any(|problem| problem.is_error()));
    assert_eq!(unknown_keys(&mannequin().rig), []);
}

#[test]
fn an_unknown_key_is_judged_by_its_own_variant() {
    let variant = |tag: &str, key: &str| json!({ "properties": { "type": { "const": tag }, key: {} } });
    let schema = json!({ "items": { "$ref": "#/$defs/Node" }, "$defs": {
        "Node": { "oneOf": [variant("clip", "clip"), { "$ref": "#/$defs/Speed", "properties": { "type": { "const": "speed" } } }] },
        "Speed": variant("speed", "factor"),
    } });
    let problems =
        unknown_keys_in(&json!([{ "type": "speed", "factor": 1 }, { "type": "clip", "factor": 1 }]), &schema);
    assert_eq!(Vec::from_iter(problems.iter().map(|problem| problem.path())), ["1.factor"]);
}

#[test]
fn every_spelling_of_a_gltf_loads_as_the_clean_file() {
    fn with_points(value: &Value) -> Value {
        match value {
            Value::Array(items) => items.iter().map(with_points).collect(),
            Value::Object(map) => map.iter().map(|(key, item)| (key.clone(), with_points(item))).collect(),
            other => other.as_f64().map_or(other.clone(), Value::from),
        }
    }
    let (folder, mut file) = (Folder::new(), Gltf::skinned_triangle(2));
    file.clip("grow", "LINEAR", &[0.0, 1.0], &[(1, "scale", vec![1.0, 1.0, 1.0, 2.0, 2.0, 2.0])]);
    folder.write("data/mesh.bin", &file.binary);
    file.json["buffers"][0]["uri"] = "data/mesh.bin".into();
    let read = |name: &str, bytes: &[u8]| {
        let character = import(&Document::open(folder.write("a.gltf", bytes).as_ref()).expect(name)).expect(name);
        (character.rest_surface().points, character.clips[0].tracks().len(), character.repairs)
    };
    let clean = format!("{:#}", file.json);
    let others = [
        ("counts with a point", with_points(&file.json).to_string().into()),
        ("a backslash", clean.replace("data/", "data\\").into()),
    ];
    for (name, bytes) in spellings(&clean).into_iter().chain(others) {
        assert_eq!(read(name, &bytes), read("clean", clean.as_bytes()), "{name}");
    }
}
