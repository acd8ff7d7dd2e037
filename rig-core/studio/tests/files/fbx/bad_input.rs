//! Files that are empty, cut off, oversized, or mutated from a seed.
//!
//! `RIGSMITH_DAMAGE_ROUNDS` runs more mutations than the quick default.

use fastrand::Rng;
use glam::Vec3;
use image::ImageFormat;
use rigsmith_core::ErrorKind::{self, Damaged, TooLarge, Unsupported};
use rigsmith_core::internal::files::MAX_FILE_BYTES;
use rigsmith_core::internal::limits::{MAX_DEPTH, MAX_NODES};

use super::textures::{BLUE, RED, picture};
use super::writer::{Fbx, Field, ROOT, ROTATION, Record, TRANSLATION};
use crate::files::body::Body;
use crate::files::conventions::MIXAMO;
use crate::files::damage::use_fully;
use crate::files::folder::Folder;
use crate::support::library;

#[track_caller]
fn assert_refused(bytes: &[u8], kind: ErrorKind, cause: &str) {
    let folder = Folder::new();
    let path = folder.write("hero.fbx", bytes);
    let error = library().get(&path).err().unwrap_or_else(|| panic!("{} bytes were read", bytes.len()));
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.file() == path && error.cause().contains(cause) && !error.mend().is_empty(), "{error}");
}

/// It has one of everything.
fn puppet() -> Fbx {
    let mut file = Fbx::in_metres();
    let bone = file.bone("jaw; {left", ROOT, [0.0, 1.0, 0.0]);
    let square = file.square();
    let mesh = file.mesh("face", ROOT, square);
    let skin = file.skin(square);
    file.bind(skin, bone, Default::default(), &[(0, 1.0), (1, 1.0), (2, 1.0), (3, 1.0)]);
    let smile = file.shape("smile", square, &[(40.0, Vec3::X), (100.0, Vec3::Z)]);
    let material = file.material("skin", mesh);
    file.set(material, "DiffuseColor", &[1.0, 0.5, 0.5]);
    file.texture(material, "DiffuseColor", "face.png", Some(picture(RED, BLUE, ImageFormat::Png)));
    file.node("camera", "Camera", bone);
    let take = file.take("talk", 0.0..1.0);
    file.key(take, bone, ROTATION, &[0.0, 0.5, 1.0], &[[0.0; 3], [20.0, 0.0, 0.0], [0.0; 3]]);
    file.key(take, smile, "DeformPercent", &[0.0, 1.0], &[[0.0], [100.0]]);
    file
}

#[test]
fn what_is_no_fbx_is_called_what_it_is() {
    assert_refused(b"", Damaged, "empty");
    assert_refused(b"version https://git-lfs.github.com/spec/v1\n", Unsupported, "Git LFS pointer");
    assert_refused(b"PK\x03\x04", Unsupported, "zip");
    assert_refused(b"<html>404</html>", Unsupported, "not an FBX file");
    assert_refused(b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", Unsupported, "not an FBX file");
}

#[test]
fn a_file_that_is_cut_anywhere_in_its_scene_is_called_cut_short() {
    // Enough to tell the format by, and more than what follows the last connection.
    const START: usize = 11;
    const BINARY_FOOTER: usize = 64;
    let (binary, text) = (puppet().binary(), puppet().text());
    for whole in [&binary[..binary.len() - BINARY_FOOTER], &text[..text.len() - 1]] {
        for length in (START..whole.len()).rev().step_by(7) {
            assert_refused(&whole[..length], Damaged, "cut short");
        }
    }
}

#[test]
fn text_is_read_as_windows_saves_it() {
    let (folder, text) = (Folder::new(), String::from_utf8(puppet().text()).unwrap());
    let read = |bytes: &[u8]| library().get(&folder.write("hero.fbx", bytes)).unwrap().document.json.clone();
    let windows = format!("\u{FEFF}{}; The end {{", text.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(windows.as_bytes()), read(text.as_bytes()));
    assert_eq!(read(&wide), read(text.as_bytes()));
}

#[test]
fn too_many_nodes_or_levels_are_refused() {
    let mut deep = Fbx::in_metres();
    (0..=MAX_DEPTH).fold(ROOT, |parent, _| deep.node("link", "Null", parent));
    assert_refused(&deep.binary(), TooLarge, &format!("levels of nodes than the limit of {MAX_DEPTH}"));

    let mut wide = Fbx::in_metres();
    (0..MAX_NODES).for_each(|_| _ = wide.object("Model", "pebble", "Null"));
    assert_refused(&wide.binary(), TooLarge, &format!("nodes, and the limit is {MAX_NODES}"));
}

#[test]
fn a_small_file_that_unpacks_to_gigabytes_is_refused() {
    const DEFLATED: u32 = 1;
    let mut bytes = puppet().binary();
    let mark = b"Verticesd";
    let header = bytes.windows(mark.len()).position(|window| window == mark).unwrap() + mark.len();
    let count_and_encoding = [1 << 28, DEFLATED].map(u32::to_le_bytes).concat();
    bytes[header..][..count_and_encoding.len()].copy_from_slice(&count_and_encoding);
    assert_refused(&bytes, TooLarge, "unpacks to more than the limit of 1024 MiB");
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let folder = Folder::new();
    let path = folder.write("hero.fbx", &puppet().binary());
    std::fs::File::options().write(true).open(&path).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert_eq!(library().get(&path).err().unwrap().kind(), TooLarge);
}

fn originals() -> [Fbx; 2] {
    let (mut figure, bones) = Fbx::with_joints(&Body::new(&MIXAMO).gltf_with_rings(2).character());
    let take = figure.take("crouch", 0.0..1.0);
    figure.key(take, bones[1], TRANSLATION, &[0.0, 1.0], &[[0.0, 97.0, 0.0], [0.0, 70.0, 0.0]]);
    [puppet(), figure]
}

/// Puts an odd number somewhere in a record, or takes a part of it away.
fn damage(record: &mut Record, random: &mut Rng) {
    fn overwrite<T>(items: &mut [T], value: T, random: &mut Rng) {
        random.choice(items).into_iter().zip([value]).for_each(|(item, value)| *item = value);
    }
    if !record.children.is_empty() && random.u8(..8) > 0 {
        let child = random.usize(..record.children.len());
        return if random.u8(..8) == 0 {
            drop(record.children.remove(child))
        } else {
            damage(&mut record.children[child], random)
        };
    }
    let real = random.choice([f64::NAN, f64::INFINITY, 1e300, 1e25, 1e8, 1e-30, -1.0, 0.0]).unwrap();
    let integer = random.choice([-1, 0, 1, 2, 3, 7, 20, 65_536, i32::MAX.into(), i64::MAX, i64::MIN]).unwrap();
    match random.choice(&mut record.fields) {
        Some(Field::Integer(number)) => *number = integer,
        Some(Field::Real(number)) => *number = real,
        Some(Field::Integers(items)) => overwrite(items, integer as i32, random),
        Some(Field::Times(items)) => overwrite(items, integer, random),
        Some(Field::Floats(items)) => overwrite(items, real as f32, random),
        Some(Field::Reals(items)) => overwrite(items, real, random),
        Some(Field::Bytes(items)) => overwrite(items, integer as u8, random),
        Some(Field::Text(text) | Field::Name { name: text, .. }) => text.clear(),
        None => {}
    }
}

fn damaged(mut file: Fbx, random: &mut Rng) -> Vec<u8> {
    let mut records: Vec<&mut Record> = file.records_mut().collect();
    for _ in 0..random.usize(1..8) {
        let record = random.usize(..records.len());
        damage(records[record], random);
    }
    let mut bytes = if random.bool() { file.binary() } else { file.text() };
    let at = random.usize(..bytes.len());
    match random.u8(..8) {
        0 | 1 => bytes[at] = random.u8(..),
        2 => bytes.truncate(at),
        _ => {}
    }
    bytes
}

#[test]
fn damaged_files_never_panic_or_give_a_pose_that_is_not_a_number() {
    let rounds = std::env::var("RIGSMITH_DAMAGE_ROUNDS").map_or(600, |rounds| rounds.parse().unwrap());
    let (folder, originals) = (Folder::new(), originals());
    let (mut read, mut failed) = (0, Vec::new());
    for seed in 0..rounds {
        let bytes = damaged(originals[seed % originals.len()].clone(), &mut Rng::with_seed(seed as u64));
        let path = folder.write("hero.fbx", &bytes);
        match std::panic::catch_unwind(|| use_fully(&rigsmith_studio::import::open(path.as_ref())?.document)) {
            Ok(Ok(())) => read += 1,
            Ok(Err(error)) => assert!(!error.cause().is_empty() && !error.mend().is_empty()),
            Err(_) => failed.push(seed),
        }
    }
    assert_eq!(failed, [0; 0], "these seeds fail");
    assert!(read > rounds / 4 && read < rounds * 9 / 10, "{read} of {rounds} were read: the damage tests little");
}
