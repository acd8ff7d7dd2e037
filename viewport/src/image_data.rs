use image::RgbaImage;

/// Textures are scaled down to this many pixels a side. A rig is judged on its motion, not its pores.
const MAX_SIDE: u32 = 2048;

/// Decodes a PNG, JPEG, WebP or KTX2 image. The error says why it cannot be.
pub fn decode_image(bytes: &[u8]) -> Result<RgbaImage, String> {
    let image = if bytes.starts_with(b"\xABKTX 20") {
        let transcoder = basisu::Transcoder::new(bytes).map_err(|error| format!("{error:?}"))?;
        let pixels = transcoder.transcode(0, basisu::TargetFormat::Rgba32, basisu::DecodeFlags::NONE);
        let (width, height) = transcoder.base_dimensions();
        RgbaImage::from_raw(width, height, pixels.map_err(|error| format!("{error:?}"))?).ok_or("its size is wrong")?
    } else {
        let mut reader = image::ImageReader::new(std::io::Cursor::new(bytes))
            .with_guessed_format()
            .map_err(|error| error.to_string())?;
        // The importer has already refused what is too large.
        reader.no_limits();
        reader.decode().map_err(|error| error.to_string())?.into_rgba8()
    };
    let shrink = image.width().max(image.height()).div_ceil(MAX_SIDE);
    match shrink {
        0 => Err("it has no pixels".to_owned()),
        1 => Ok(image),
        _ => Ok(image::imageops::thumbnail(&image, image.width().div_ceil(shrink), image.height().div_ceil(shrink))),
    }
}

#[cfg(test)]
mod tests {
    use image::{ImageFormat, Rgba, RgbaImage};

    use super::decode_image;

    const ORANGE: [u8; 4] = [250, 120, 10, 255];

    /// A KTX2 file of one UASTC block, four pixels square, in the mode for a solid colour.
    fn ktx2(color: [u8; 4]) -> Vec<u8> {
        let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
        let header = words(&[0, 1, 4, 4, 0, 0, 1, 1, 0]);
        let index = words(&[104, 44, 0, 0, 0, 0, 0, 0]);
        let level = words(&[160, 0, 16, 0, 16, 0]);
        let format =
            words(&[44, 0, 2 | 40 << 16, 166 | 1 << 8 | 2 << 16, 3 | 3 << 8, 16, 0, 127 << 16, 0, 0, u32::MAX]);
        let block = 0x17 | u128::from(u32::from_le_bytes(color)) << 5;
        [b"\xABKTX 20\xBB\r\n\x1A\n", &header[..], &index, &level, &format, &[0; 12], &block.to_le_bytes()].concat()
    }

    fn encoded(image: &RgbaImage, format: ImageFormat) -> Vec<u8> {
        let mut bytes = std::io::Cursor::new(Vec::new());
        image.write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    }

    #[test]
    fn png_webp_and_ktx2_give_the_same_pixels_and_half_a_file_gives_an_error() {
        let image = RgbaImage::from_pixel(4, 4, Rgba(ORANGE));
        for bytes in [encoded(&image, ImageFormat::Png), encoded(&image, ImageFormat::WebP), ktx2(ORANGE)] {
            assert_eq!(decode_image(&bytes), Ok(image.clone()));
            assert!(decode_image(&bytes[..bytes.len() / 2]).is_err());
        }
    }

    #[test]
    fn a_large_texture_is_scaled_down() {
        let bytes = encoded(&RgbaImage::from_pixel(4096, 8, Rgba(ORANGE)), ImageFormat::Png);
        assert_eq!(decode_image(&bytes).unwrap().dimensions(), (2048, 4));
    }
}
