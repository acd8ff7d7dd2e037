//! A model's textures, with each image stored once, as a PNG or a JPEG.

use std::collections::HashMap;
use std::path::Path;

use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::model::Alpha;
use serde_json::json;
use ufbx::{Scene, Texture, WrapMode};

use super::Output;
use super::picture::{self, Encoded};
use super::texture_files::{FileId, TextureFiles, file_of, name_of};

const CLAMP_TO_EDGE: u32 = 33071;
const REPEAT: u32 = 10497;

/// What an image of the document is made from.
#[derive(PartialEq, Eq, Hash)]
enum Recipe {
    Plain(FileId),
    Masked { colors: Option<FileId>, mask: FileId },
    MetalAndRoughness { metalness: Option<FileId>, roughness: Option<FileId>, is_gloss: bool },
}

#[derive(Clone, Copy)]
struct Image {
    index: usize,
    alpha: Alpha,
}

#[derive(Clone, Copy)]
pub struct Roughness<'a> {
    pub texture: Option<&'a Texture>,
    /// White is smooth.
    pub is_gloss: bool,
}

pub struct Masked {
    pub texture: usize,
    pub alpha: Alpha,
}

pub struct Textures<'a> {
    pub files: TextureFiles<'a>,
    /// `None` where it could not be made.
    images: HashMap<Recipe, Option<Image>>,
}

impl<'a> Textures<'a> {
    pub fn new(scene: &'a Scene, model: &Path) -> Self {
        Self { files: TextureFiles::new(scene, model), images: HashMap::new() }
    }

    /// A texture for the file as it is, or as a PNG.
    pub fn plain(&mut self, texture: Option<&Texture>, output: &mut Output) -> Result<Option<usize>> {
        let Some(texture) = texture else { return Ok(None) };
        let make = |files: &mut TextureFiles| {
            // Its alpha is no mask, and in a TGA is often all zero.
            files.as_it_is(texture).or_else(|| Some(Encoded::png(&files.decode(texture)?.into_rgb8().into())))
        };
        let image = self.image(Recipe::Plain(file_of(texture)), make, output)?;
        Ok(image.map(|image| add_texture(image, texture, output)))
    }

    /// A texture for the colours with the mask as their alpha. `None` if the mask is missing or hides nothing.
    pub fn masked(
        &mut self,
        colors: Option<&Texture>,
        mask: Option<&Texture>,
        output: &mut Output,
    ) -> Result<Option<Masked>> {
        let Some(mask) = mask else { return Ok(None) };
        let is_own_alpha = colors.map(file_of) == Some(file_of(mask));
        let make = |files: &mut TextureFiles| {
            let pixels = files.decode(mask)?;
            // A mask of its own is in its alpha or else its brightness, with white for solid.
            let opacity = picture::alpha_channel(&pixels).or_else(|| (!is_own_alpha).then(|| pixels.to_luma8()))?;
            let alpha = Some(picture::alpha_mode(&opacity)).filter(|&alpha| alpha != Alpha::Opaque)?;
            let encoded = if is_own_alpha {
                files.as_it_is(mask).unwrap_or_else(|| Encoded::png(&pixels.into_rgba8().into()))
            } else {
                Encoded::png(&picture::with_alpha(colors.and_then(|colors| files.decode(colors)), opacity))
            };
            Some(Encoded { alpha, ..encoded })
        };
        let image = self.image(Recipe::Masked { colors: colors.map(file_of), mask: file_of(mask) }, make, output)?;
        Ok(image
            .map(|image| Masked { texture: add_texture(image, colors.unwrap_or(mask), output), alpha: image.alpha }))
    }

    pub fn metal_and_roughness(
        &mut self,
        metalness: Option<&Texture>,
        roughness: Roughness,
        output: &mut Output,
    ) -> Result<Option<usize>> {
        let Roughness { texture: roughness, is_gloss } = roughness;
        let Some(sampled) = roughness.or(metalness) else { return Ok(None) };
        let make = |files: &mut TextureFiles| {
            let mut grey = |texture: Option<&Texture>| Some(files.decode(texture?)?.into_luma8());
            let (metalness, mut roughness) = (grey(metalness), grey(roughness));
            if let Some(gloss) = roughness.as_mut().filter(|_| is_gloss) {
                image::imageops::invert(gloss);
            }
            Some(Encoded::png(&picture::pack_metal_and_roughness(metalness, roughness)?))
        };
        let recipe = Recipe::MetalAndRoughness {
            metalness: metalness.map(file_of),
            roughness: roughness.map(file_of),
            is_gloss,
        };
        Ok(self.image(recipe, make, output)?.map(|image| add_texture(image, sampled, output)))
    }

    fn image(
        &mut self,
        recipe: Recipe,
        make: impl FnOnce(&mut TextureFiles) -> Option<Encoded>,
        output: &mut Output,
    ) -> Result<Option<Image>> {
        if let Some(&known) = self.images.get(&recipe) {
            return Ok(known);
        }
        let mut image = None;
        if let Some(Encoded { bytes, media_type, alpha }) = make(&mut self.files) {
            output.budget.spend(bytes.len(), 1)?;
            let view = output.gltf.add_view(bytes);
            let index = output.gltf.push("images", json!({"bufferView": view, "mimeType": media_type}));
            image = Some(Image { index, alpha });
        }
        self.images.insert(recipe, image);
        Ok(image)
    }
}

fn add_texture(image: Image, source: &Texture, output: &mut Output) -> usize {
    let mut texture = json!({"name": name_of(source), "source": image.index});
    if [source.wrap_u, source.wrap_v].contains(&WrapMode::Clamp) {
        let code = |mode| if mode == WrapMode::Clamp { CLAMP_TO_EDGE } else { REPEAT };
        let sampler = json!({"wrapS": code(source.wrap_u), "wrapT": code(source.wrap_v)});
        texture["sampler"] = output.gltf.push("samplers", sampler).into();
    }
    output.gltf.push("textures", texture)
}
