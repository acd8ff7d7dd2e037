//! Text on pictures, in the editor's fonts and with no window.

use std::sync::Arc;

use eframe::egui::epaint::text::{FontDefinitions, Fonts, TextOptions};
use eframe::egui::{Color32, FontId, Galley, Vec2};
use image::{Pixel, Rgba, RgbaImage};

pub struct Lettering(Fonts);

impl Default for Lettering {
    fn default() -> Self {
        Self(Fonts::new(TextOptions::default(), FontDefinitions::default()))
    }
}

impl Lettering {
    /// The text wraps at `width` pixels.
    pub fn lay_out(&mut self, text: &str, font: FontId, width: f32) -> Arc<Galley> {
        self.0.with_pixels_per_point(1.0).layout(text.to_owned(), font, Color32::WHITE, width)
    }

    /// Copies each glyph from the font's atlas.
    pub fn write(&mut self, picture: &mut RgbaImage, text: &Galley, corner: Vec2, color: Color32) {
        let atlas = self.0.image();
        for (row, glyph) in text.rows.iter().flat_map(|row| row.glyphs.iter().map(move |glyph| (row, glyph))) {
            let place = (corner + row.pos.to_vec2() + glyph.pos.to_vec2() + glyph.uv_rect.offset).round();
            let ([left, top], [right, bottom]) = (glyph.uv_rect.min, glyph.uv_rect.max);
            for (u, v) in (top..bottom).flat_map(|v| (left..right).map(move |u| (u, v))) {
                let (x, y) = (place.x + f32::from(u - left), place.y + f32::from(v - top));
                if let Some(pixel) = picture.get_pixel_mut_checked(x as u32, y as u32) {
                    pixel.blend(&Rgba([color.r(), color.g(), color.b(), atlas[(usize::from(u), usize::from(v))].a()]));
                    pixel[3] = u8::MAX;
                }
            }
        }
    }
}
