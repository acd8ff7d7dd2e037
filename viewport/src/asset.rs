use std::sync::{Arc, OnceLock};

use glam::{Vec3A, Vec4};
use image::RgbaImage;
use rigsmith_core::internal::model::{Character, JointId, Material, Mesh, Node, Part, Skeleton, Trs};

/// Something that can be drawn. The renderer keeps its buffers for as long as it lives.
pub struct Asset {
    pub character: Character,
    images: OnceLock<Vec<Result<RgbaImage, String>>>,
}

impl Asset {
    /// Its textures are not drawn until [`Self::decode`] has run.
    pub fn new(character: &Character) -> Arc<Self> {
        Arc::new(Self { character: character.clone(), images: OnceLock::new() })
    }

    /// Flat-shaded triangles of one linear colour, on one joint.
    pub fn from_triangles(triangles: &[[Vec3A; 3]], color: Vec4) -> Option<Arc<Self>> {
        if triangles.is_empty() {
            return None;
        }
        let part = Part {
            positions: triangles.iter().flatten().map(|&corner| corner.into()).collect(),
            triangles: (0..triangles.len() as u32).map(|index| [3 * index, 3 * index + 1, 3 * index + 2]).collect(),
            material: Some(0),
            ..Part::default()
        };
        let asset = Self::new(&Character {
            skeleton: Arc::new(Skeleton::new(&[Node { name: String::new(), parent: None, rest: Trs::IDENTITY }]).ok()?),
            meshes: vec![Mesh { joint: JointId::new(0), skin: None, shapes: 0..0, parts: [part].into() }],
            materials: vec![Material { color, roughness: 0.85, ..Material::default() }],
            skins: Vec::new(),
            images: Vec::new(),
            shapes: Vec::new(),
            clips: Vec::new(),
            declared: Default::default(),
            repairs: Vec::new(),
        });
        asset.decode();
        Some(asset)
    }

    /// Decodes the textures, which can take a second, and returns a warning for each that is damaged.
    pub fn decode(&self) -> Vec<String> {
        let decode = |bytes: &Option<Arc<[u8]>>| bytes.as_deref().map_or(Err(String::new()), crate::decode_image);
        let images = self.images.get_or_init(|| self.character.images.iter().map(decode).collect());
        let faults = images
            .iter()
            .enumerate()
            .filter_map(|(index, image)| Some((index, image.as_ref().err().filter(|why| !why.is_empty())?)));
        faults
            .map(|(index, why)| format!("Texture {index} cannot be decoded ({why}); the plain colour is shown."))
            .collect()
    }

    pub(crate) fn images(&self) -> Option<&[Result<RgbaImage, String>]> {
        self.images.get().map(Vec::as_slice)
    }
}
