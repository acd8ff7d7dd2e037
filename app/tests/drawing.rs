//! The viewport draws what the file says. Each test looks at a square that faces the camera.

use base64::Engine;
use glam::{Affine3A, Vec3A};
use image::{Rgba, RgbaImage};
use rigsmith_core::internal::gltf::{Document, import};
use rigsmith_core::internal::model::{Character, MaterialValues, MorphDelta};
use rigsmith_viewport::{Asset, Camera, Frame, Item, Offscreen};
use serde_json::{Value, json};

const SIDE: u32 = 64;
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const CORNERS: [[f32; 2]; 6] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];

fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes))
}

/// A glTF file. Its one texture has four pixels in a row: red, green, blue and white.
struct Square(Value);

impl Square {
    fn new(material: Value) -> Self {
        let colors = [RED, GREEN, BLUE, [255; 3]].map(|[r, g, b]| Rgba([r, g, b, 255]));
        let mut png = std::io::Cursor::new(Vec::new());
        RgbaImage::from_fn(4, 1, |x, _| colors[x as usize]).write_to(&mut png, image::ImageFormat::Png).unwrap();
        let square = Self(json!({
            "asset": { "version": "2.0" },
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "material": 0 }] }],
            "materials": [material],
            "textures": [{ "source": 0, "sampler": 0 }],
            "samplers": [{ "magFilter": 9728 }],
            "images": [{ "uri": data_uri(png.get_ref()) }],
            "buffers": [], "bufferViews": [], "accessors": [],
        }));
        square.with("POSITION", |[x, y]| [x, y, 0.0]).with("NORMAL", |_| [0.0, 0.0, 1.0])
    }

    fn push(&mut self, list: &str, entry: Value) -> usize {
        let list = self.0[list].as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    fn with<const WIDTH: usize>(mut self, attribute: &str, of_corner: impl Fn([f32; 2]) -> [f32; WIDTH]) -> Self {
        let bytes: Vec<u8> = CORNERS.into_iter().flat_map(of_corner).flat_map(f32::to_le_bytes).collect();
        let buffer = self.push("buffers", json!({ "uri": data_uri(&bytes), "byteLength": bytes.len() }));
        let view = self.push("bufferViews", json!({ "buffer": buffer, "byteLength": bytes.len() }));
        let kind = format!("VEC{WIDTH}");
        let accessor =
            self.push("accessors", json!({ "bufferView": view, "componentType": 5126, "count": 6, "type": kind }));
        self.0["meshes"][0]["primitives"][0]["attributes"][attribute] = accessor.into();
        self
    }

    fn character(&self) -> Character {
        import(&Document::parse(self.0.to_string().as_bytes(), None).unwrap()).unwrap()
    }

    fn item(&self) -> Item {
        self.item_at(0.0)
    }

    fn item_at(&self, z: f32) -> Item {
        let asset = Asset::new(&self.character());
        assert_eq!(asset.decode(), [""; 0]);
        Item::at_rest(&asset, Affine3A::from_translation([0.0, 0.0, z].into()))
    }
}

/// The square fills the middle half of the picture.
struct Screen(Offscreen);

impl Screen {
    fn new() -> Self {
        Self(Offscreen::new().unwrap())
    }

    fn picture(&mut self, items: Vec<Item>) -> RgbaImage {
        let camera = Camera { target: Vec3A::ZERO, yaw: 0.0, pitch: 0.0, distance: 7.088 };
        self.0
            .picture(&Frame { camera, items, grid: None, shadows: Some((Vec3A::ZERO, 3.0)), cut_away: 0.0 }, [SIDE; 2])
    }

    fn middle(&mut self, items: Vec<Item>) -> [u8; 3] {
        at(&self.picture(items), SIDE / 2)
    }
}

/// On the middle row.
fn at(picture: &RgbaImage, x: u32) -> [u8; 3] {
    let Rgba([r, g, b, _]) = *picture.get_pixel(x, SIDE / 2);
    [r, g, b]
}

#[track_caller]
fn assert_near(found: [u8; 3], wanted: [u8; 3], tolerance: u8) {
    assert!(found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) <= tolerance), "{found:?}");
}

fn unlit(base: Value) -> Value {
    json!({ "pbrMetallicRoughness": base, "extensions": { "KHR_materials_unlit": {} } })
}

fn flat(color: [f32; 3]) -> Square {
    Square::new(unlit(json!({ "baseColorFactor": [color[0], color[1], color[2], 1] })))
}

fn toon(color: [f32; 4], extension: Value) -> Value {
    json!({ "pbrMetallicRoughness": { "baseColorFactor": color }, "extensions": { "VRMC_materials_mtoon": extension } })
}

#[test]
fn unlit_is_the_painted_colour_and_emissive_strength_multiplies() {
    let mut screen = Screen::new();
    assert_near(screen.middle(vec![flat([1.0, 0.214, 0.0]).item()]), [255, 128, 0], 1);
    let mut glowing = |factor: f32, strength: f32| {
        let extensions = json!({ "KHR_materials_emissive_strength": { "emissiveStrength": strength } });
        let black = json!({ "baseColorFactor": [0, 0, 0, 1] });
        let material =
            json!({ "pbrMetallicRoughness": black, "emissiveFactor": [factor, 0, 0], "extensions": extensions });
        screen.middle(vec![Square::new(material).item()])
    };
    assert_eq!(glowing(0.125, 4.0), glowing(0.5, 1.0));
    assert!(glowing(0.125, 4.0)[0] > glowing(0.125, 1.0)[0] + 60);
}

#[test]
fn mtoon_has_its_shade_its_rim_and_its_matcap_and_ignores_vertex_colours() {
    let mut screen = Screen::new();
    let mut seen = |color: [f32; 4], extension: Value| {
        screen.middle(vec![Square::new(toon(color, extension)).with("COLOR_0", |_| [0.0; 3]).item()])
    };
    let (red, black) = ([0.5, 0.0, 0.0, 1.0], [0.0, 0.0, 0.0, 1.0]);
    assert_near(seen(red, json!({ "shadeColorFactor": [0, 0, 1] })), [188, 0, 0], 3);
    assert_near(seen(black, json!({ "shadeColorFactor": [0, 0, 1], "shadingShiftFactor": -1 })), [0, 0, 239], 3);
    let rim = json!({ "parametricRimColorFactor": [0, 1, 0], "parametricRimLiftFactor": 0.5, "parametricRimFresnelPowerFactor": 1 });
    assert_near(seen(black, rim), [0, 188, 0], 3);
    // A normal that faces the camera finds the middle of the matcap, and one to the left its red end.
    let sphere =
        Square::new(toon(black, json!({ "matcapTexture": { "index": 0 } }))).with("NORMAL", |_| [-0.8, 0.0, 0.6]);
    assert_near(screen.middle(vec![sphere.item()]), RED, 3);
}

#[test]
fn an_outline_has_its_width_in_metres_or_on_the_screen() {
    let mut screen = Screen::new();
    for (mode, width) in [("worldCoordinates", 0.5), ("screenCoordinates", 0.125)] {
        let outline = json!({
            "outlineWidthMode": mode, "outlineWidthFactor": width, "outlineColorFactor": [0, 1, 0], "outlineLightingMixFactor": 0,
        });
        // The back of a body, whose normals point out to its sides.
        let back = Square::new(toon([1.0; 4], outline))
            .with("POSITION", |[x, y]| [-x, y, 0.0])
            .with("NORMAL", |[x, _]| [-x, 0.0, 0.0]);
        let picture = screen.picture(vec![back.item()]);
        assert_eq!((0..SIDE).filter(|&x| at(&picture, x) == GREEN).count(), 48, "{mode}");
    }
}

#[test]
fn glass_shows_what_is_behind_it_whichever_comes_first() {
    let mut screen = Screen::new();
    let glass = |factor: f32| {
        let extensions = json!({ "KHR_materials_transmission": { "transmissionFactor": factor } });
        Square::new(
            json!({ "pbrMetallicRoughness": { "metallicFactor": 0, "roughnessFactor": 0 }, "extensions": extensions }),
        )
    };
    let mut seen = |factor| screen.middle(vec![glass(factor).item_at(0.5), flat([0.0, 0.0, 1.0]).item()]);
    let ([red, _, blue], solid) = (seen(1.0), seen(0.0));
    assert!(red < 40 && blue > 230 && solid[0] > 180, "{red}, {blue} and {solid:?}");
}

#[test]
fn blended_mtoon_is_drawn_in_the_order_of_its_queue() {
    let film = |color: [f32; 4], queue: i32| {
        let mut material = toon(color, json!({ "renderQueueOffsetNumber": queue }));
        material["alphaMode"] = "BLEND".into();
        Square::new(material)
    };
    let items = vec![film([0.0, 1.0, 0.0, 1.0], 0).item(), film([1.0, 0.0, 0.0, 1.0], -1).item_at(0.5)];
    assert_near(Screen::new().middle(items), GREEN, 3);
}

#[test]
fn each_texture_has_its_own_coordinates_and_transform() {
    let mut screen = Screen::new();
    let moved = |u: f32| json!({ "KHR_texture_transform": { "offset": [u, 0] } });
    let mut material = toon([1.0; 4], json!({}));
    material["pbrMetallicRoughness"]["baseColorTexture"] =
        json!({ "index": 0, "texCoord": 1, "extensions": moved(0.25) });
    material["emissiveFactor"] = json!([1, 1, 1]);
    material["emissiveTexture"] = json!({ "index": 0, "texCoord": 0, "extensions": moved(-0.25) });
    let square = Square::new(material).with("TEXCOORD_0", |_| [0.375, 0.5]).with("TEXCOORD_1", |_| [0.375, 0.5]);
    assert_near(screen.middle(vec![square.item()]), [255, 0, 255], 3);
    let square = square.with("TEXCOORD_0", |_| [0.625, 0.5]);
    assert_near(screen.middle(vec![square.item()]), [0, 255, 255], 3);

    // An expression moves them all.
    let mut item = square.item();
    item.materials =
        vec![MaterialValues { uv_offset: Some([0.0, 0.0]), ..square.character().material_values().remove(0) }];
    assert_near(screen.middle(vec![item]), [255, 255, 0], 3);
}

#[test]
fn a_hidden_node_is_not_drawn() {
    let mut screen = Screen::new();
    let mut square = flat([1.0, 0.0, 0.0]);
    square.push("nodes", json!({ "children": [0], "extensions": { "KHR_node_visibility": { "visible": false } } }));
    assert_eq!(screen.middle(vec![square.item()]), screen.middle(Vec::new()));
}

#[test]
fn all_eight_weights_move_the_skin() {
    let mut square = flat([1.0, 0.0, 0.0])
        .with("JOINTS_0", |_| [0.0, 1.0, 2.0, 3.0])
        .with("WEIGHTS_0", |_| [0.15; 4])
        .with("JOINTS_1", |_| [4.0, 5.0, 6.0, 7.0])
        .with("WEIGHTS_1", |_| [0.1; 4]);
    let joints: Vec<usize> = (0..8)
        .map(|joint| square.push("nodes", json!({ "translation": [if joint < 4 { 0.0 } else { 1.25 }, 0, 0] })))
        .collect();
    square.0["skins"] = json!([{ "joints": joints }]);
    square.0["nodes"][0]["skin"] = 0.into();
    let picture = Screen::new().picture(vec![square.item()]);
    assert_eq!((0..SIDE).find(|&x| at(&picture, x) == RED), Some(24));
}

#[test]
fn a_shape_shows_past_eight_million_deltas() {
    let mut character = flat([1.0, 0.0, 0.0]).character();
    let (shapes, vertices) = (90, 100_000);
    let mut part = character.meshes[0].parts[0].clone();
    part.positions.resize(vertices, glam::Vec3::ZERO);
    let delta = |vertex| MorphDelta { vertex, position: glam::Vec3::X * 0.5, normal: glam::Vec3::ZERO };
    part.morphs = vec![(0..vertices as u32).map(delta).collect(); shapes];
    character.meshes[0].parts = [part].into();
    character.meshes[0].shapes = 0..shapes;
    character.shapes = vec![Default::default(); shapes];
    let (mut screen, mut item) = (Screen::new(), Item::at_rest(&Asset::new(&character), Affine3A::IDENTITY));
    for (weight, edge) in [(0.0, 16), (1.0, 24), (0.0, 16)] {
        item.weights[shapes - 1] = weight;
        let picture = screen.picture(vec![item.clone()]);
        assert_eq!((0..SIDE).find(|&x| at(&picture, x) == RED), Some(edge));
    }
}
