//! Image files, and the images that glTF needs made from them.

use std::io::Cursor;

use image::imageops::{FilterType, resize};
use image::{DynamicImage, GrayImage, ImageFormat, ImageReader, Luma, Rgb, RgbImage};
use rigsmith_core::internal::limits::MAX_TEXTURE_SIDE;
use rigsmith_core::internal::model::Alpha;

use crate::glb::media_type;

/// Alpha this near to either end counts as clear or as solid.
const ALPHA_NOISE: u8 = 8;
const CUTOFF: f32 = 0.5;

/// An image file whose header is sound.
pub struct Picture {
    pub bytes: Vec<u8>,
    format: ImageFormat,
    pub pixel_count: usize,
}

impl Picture {
    /// The error is a phrase that follows the texture's name.
    pub fn new(bytes: Vec<u8>, name: &str) -> Result<Self, String> {
        let no_image = || "is not a PNG, JPEG, TGA, BMP or WebP image".to_owned();
        // A TGA file has no mark at its start.
        let is_tga = name.to_lowercase().ends_with(".tga");
        let format = image::guess_format(&bytes).ok().filter(ImageFormat::reading_enabled);
        let format = format.or(is_tga.then_some(ImageFormat::Tga)).ok_or_else(no_image)?;
        let (width, height) =
            ImageReader::with_format(Cursor::new(&bytes), format).into_dimensions().map_err(|_| no_image())?;
        if width == 0 || height == 0 {
            return Err(no_image());
        }
        if width.max(height) as usize > MAX_TEXTURE_SIDE {
            return Err(format!("is {width} by {height} pixels, and the limit is {MAX_TEXTURE_SIDE}"));
        }
        Ok(Self { bytes, format, pixel_count: width as usize * height as usize })
    }

    /// Its type, if glTF takes the file as it is.
    pub fn gltf_type(&self) -> Option<&'static str> {
        media_type(&self.bytes).filter(|_| matches!(self.format, ImageFormat::Png | ImageFormat::Jpeg))
    }

    pub fn decode(&self) -> Result<DynamicImage, String> {
        let reader = ImageReader::with_format(Cursor::new(&self.bytes), self.format);
        reader.decode().map_err(|error| format!("cannot be decoded ({error})"))
    }
}

/// An image as a glTF file holds it.
pub struct Encoded {
    pub bytes: Vec<u8>,
    pub media_type: &'static str,
    /// How its alpha is to be drawn.
    pub alpha: Alpha,
}

impl Encoded {
    pub fn png(image: &DynamicImage) -> Self {
        let mut bytes = Cursor::new(Vec::new());
        image.write_to(&mut bytes, ImageFormat::Png).expect("PNG holds any 8-bit image, and memory takes any write");
        Self { bytes: bytes.into_inner(), media_type: "image/png", alpha: Alpha::Opaque }
    }
}

/// `None` for an image that is solid all over.
pub fn alpha_channel(image: &DynamicImage) -> Option<GrayImage> {
    let pixels = image.color().has_alpha().then(|| image.to_rgba8())?;
    let alpha = GrayImage::from_fn(image.width(), image.height(), |x, y| Luma([pixels[(x, y)][3]]));
    alpha.iter().any(|&alpha| alpha < u8::MAX - ALPHA_NOISE).then_some(alpha)
}

/// Blending sorts badly on a body, so it is kept for what is mostly see-through, such as glass or soft hair.
pub fn alpha_mode(mask: &GrayImage) -> Alpha {
    let seen = mask.iter().filter(|&&alpha| alpha > ALPHA_NOISE).count();
    let solid = mask.iter().filter(|&&alpha| alpha >= u8::MAX - ALPHA_NOISE).count();
    // A mask that hides everything is an unused channel.
    if seen == 0 || solid == mask.len() {
        Alpha::Opaque
    } else if 2 * solid < seen {
        Alpha::Blend
    } else {
        Alpha::Cutout(CUTOFF)
    }
}

fn stretched(channel: GrayImage, (width, height): (u32, u32)) -> GrayImage {
    if channel.dimensions() == (width, height) {
        channel
    } else {
        resize(&channel, width, height, FilterType::Triangle)
    }
}

/// The colours with this mask for their alpha. With no colours, white.
pub fn with_alpha(colors: Option<DynamicImage>, mask: GrayImage) -> DynamicImage {
    let white = || image::RgbaImage::from_pixel(mask.width(), mask.height(), image::Rgba([u8::MAX; 4]));
    let mut pixels = colors.map_or_else(white, DynamicImage::into_rgba8);
    let mask = stretched(mask, pixels.dimensions());
    pixels.pixels_mut().zip(mask.iter()).for_each(|(pixel, &alpha)| pixel[3] = alpha);
    pixels.into()
}

/// As glTF packs them: roughness in green and metalness in blue. One that is missing is full, for a factor to scale.
pub fn pack_metal_and_roughness(metalness: Option<GrayImage>, roughness: Option<GrayImage>) -> Option<DynamicImage> {
    let size = roughness.as_ref().or(metalness.as_ref())?.dimensions();
    let metalness = metalness.map(|metalness| stretched(metalness, size));
    let packed = RgbImage::from_fn(size.0, size.1, |x, y| {
        let value = |channel: &Option<GrayImage>| channel.as_ref().map_or(u8::MAX, |channel| channel[(x, y)][0]);
        Rgb([u8::MAX, value(&roughness), value(&metalness)])
    });
    Some(packed.into())
}
