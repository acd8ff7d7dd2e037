//! Materials, and the search for their textures.

use std::io::Cursor;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use image::{ImageFormat, Rgb, RgbImage};
use rigsmith_core::internal::model::{Alpha, Character};
use rigsmith_studio::project::Model;

use super::writer::{Fbx, Id, ROOT};
use super::{assert_repaired, read};
use crate::files::folder::Folder;
use crate::support::library;

pub const RED: Rgb<u8> = Rgb([200, 0, 0]);
pub const BLUE: Rgb<u8> = Rgb([0, 0, 200]);

/// One pixel above another.
pub fn picture(top: Rgb<u8>, bottom: Rgb<u8>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_fn(1, 2, |_, y| if y == 0 { top } else { bottom }).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// A square, and its material.
fn painted() -> (Fbx, Id) {
    let mut file = Fbx::in_metres();
    let square = file.square();
    let mesh = file.mesh("sign", ROOT, square);
    let material = file.material("paint", mesh);
    (file, material)
}

/// Opens `pack/source/sign.fbx`, whose texture had this path.
fn open_with_texture(folder: &Folder, written: &str) -> Arc<Model> {
    let (mut file, material) = painted();
    file.texture(material, "DiffuseColor", written, None);
    library().get(&folder.write("pack/source/sign.fbx", &file.binary())).unwrap()
}

/// The pixels of its colour texture, from the top.
#[track_caller]
fn pixels(character: &Character) -> Vec<[u8; 4]> {
    let texture = character.materials[0].color_texture.unwrap_or_else(|| panic!("{:?}", character.repairs));
    let png = character.images[texture.image].as_ref().unwrap();
    let image = image::load_from_memory_with_format(png, ImageFormat::Png).unwrap();
    image.into_rgba8().pixels().map(|pixel| pixel.0).collect()
}

const RED_OVER_BLUE: [[u8; 4]; 2] = [[200, 0, 0, 255], [0, 0, 200, 255]];

#[test]
fn an_embedded_png_tga_or_bmp_is_shown_the_right_way_up() {
    for format in [ImageFormat::Png, ImageFormat::Tga, ImageFormat::Bmp] {
        let (mut file, material) = painted();
        let path = format!("C:\\art\\sign.{}", format.extensions_str()[0]);
        file.texture(material, "DiffuseColor", &path, Some(picture(RED, BLUE, format)));
        let character = read(&file);
        assert_eq!(pixels(&character), RED_OVER_BLUE, "{format:?}");
        let (_, part) = character.parts().next().unwrap();
        let top_left = part.positions.iter().position(|&point| point == Vec3::Y).unwrap();
        assert_eq!((part.uv_sets[0].uvs[top_left], character.repairs.len()), (Vec2::ZERO, 0));
    }
}

#[test]
fn a_texture_is_found_despite_its_authors_path_and_letter_case() {
    let cases = [
        ("C:\\Users\\ann\\Desktop\\Sign.TGA", "source/sign.tga", ImageFormat::Tga),
        ("/home/ann/work/sign.bmp", "source/Textures/SIGN.BMP", ImageFormat::Bmp),
        ("\\\\studio\\share\\signs\\shop\\sign.png", "source/signs/shop/sign.png", ImageFormat::Png),
        ("..\\..\\..\\temp\\sign.png", "source/sign.fbm/sign.png", ImageFormat::Png),
        ("D:\\sign.psd", "source/sign.png", ImageFormat::Png),
        ("sign.png", "textures/sign.png", ImageFormat::Png),
    ];
    for (written, actual, format) in cases {
        let folder = Folder::new();
        folder.write(&format!("pack/{actual}"), &picture(RED, BLUE, format));
        let model = open_with_texture(&folder, written);
        assert_eq!(pixels(&model.character), RED_OVER_BLUE, "{written}");
        let is_called_outside = model.notes_on_writing().as_ref().unwrap().iter().any(|note| note.contains("outside"));
        assert_eq!(is_called_outside, !actual.starts_with("source"), "{written}");
    }
}

#[test]
fn a_missing_or_false_texture_is_named_and_watched_for() {
    let folder = Folder::new();
    let model = open_with_texture(&folder, "C:\\art\\sign.png");
    assert_repaired(&model.character, "\"sign.png\" is missing");
    assert!(model.notes_on_writing().as_ref().unwrap()[0].contains("lacks these textures: \"sign.png\""));
    assert!(model.changed_on_disk().is_none());
    folder.write("pack/source/sign.png", b"a shopping list");
    assert!(model.changed_on_disk().is_some());

    let model = open_with_texture(&folder, "C:\\art\\sign.png");
    assert_repaired(&model.character, "\"sign.png\" is not a PNG");
    assert!(model.character.images.is_empty());
}

#[test]
fn a_transparency_map_becomes_the_colours_alpha() {
    let (mut file, material) = painted();
    file.texture(material, "DiffuseColor", "leaf.png", Some(picture(RED, BLUE, ImageFormat::Png)));
    let mask = picture(Rgb([255; 3]), Rgb([0; 3]), ImageFormat::Tga);
    file.texture(material, "TransparentColor", "mask.tga", Some(mask));
    let character = read(&file);
    assert_eq!(pixels(&character), [[200, 0, 0, 255], [0, 0, 200, 0]]);
    assert_eq!(character.materials[0].alpha, Alpha::Cutout(0.5));
}

#[test]
fn a_plain_material_keeps_its_colour_and_opacity() {
    let (mut file, material) = painted();
    file.set(material, "DiffuseColor", &[0.5, 0.25, 0.0]);
    file.set(material, "Opacity", &[0.75]);
    let material = &read(&file).materials[0];
    assert_eq!((&*material.name, material.color), ("paint", Vec4::new(0.5, 0.25, 0.0, 0.75)));
    assert_eq!(material.alpha, Alpha::Blend);
}
