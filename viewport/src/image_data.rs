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
