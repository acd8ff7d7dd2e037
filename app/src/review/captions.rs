//! What is written on a review's frames: the counter, and which half is which.

use eframe::egui::{Align2, Color32, FontId, Rect, pos2, vec2};
use image::{Pixel, Rgba, RgbaImage};

use super::Review;
use crate::lettering::Lettering;

/// The counter gives the timeline's frames whatever the video's rate, so that a note on a frame can be found again.
const TIMELINE_FPS: f64 = 30.0;
/// The height of the letters, as a part of the picture's, and the least in pixels.
const LETTERS: f32 = 1.0 / 32.0;
const LEAST_LETTERS: f32 = 11.0;
const INK: Color32 = Color32::from_gray(235);
const PLATE: Rgba<u8> = Rgba([17, 18, 22, 190]);

pub struct Captions<'a> {
    review: &'a Review,
    lettering: Lettering,
}

impl<'a> Captions<'a> {
    pub fn new(review: &'a Review) -> Self {
        Self { review, lettering: Lettering::default() }
    }

    /// `time` is in seconds into the scene.
    pub fn draw(&mut self, picture: &mut RgbaImage, time: f64) {
        let whole = Rect::from_min_size(pos2(0.0, 0.0), vec2(picture.width() as f32, picture.height() as f32));
        let size = (LETTERS * whole.height()).max(LEAST_LETTERS).round();
        if self.review.shows_before {
            let (left, right) = whole.split_left_right_at_x(whole.width() - self.review.view_size()[0] as f32);
            shade(picture, Rect::from_x_y_ranges(left.right() - 1.0..=left.right() + 1.0, whole.y_range()));
            self.label(picture, "Before", FontId::proportional(size), Align2::LEFT_TOP, left);
            self.label(picture, "After", FontId::proportional(size), Align2::LEFT_TOP, right);
        }
        if self.review.shows_counter {
            let counter = format!("{:04}  {time:.2} s", (time * TIMELINE_FPS).round() as u64);
            self.label(picture, &counter, FontId::monospace(size), Align2::RIGHT_BOTTOM, whole);
        }
    }

    /// Writes on a dark plate in a corner of a view.
    fn label(&mut self, picture: &mut RgbaImage, text: &str, font: FontId, corner: Align2, view: Rect) {
        let size = font.size;
        let text = self.lettering.lay_out(text, font, f32::INFINITY);
        let place = corner.align_size_within_rect(text.size(), view.shrink(0.8 * size));
        shade(picture, place.expand2(vec2(0.4, 0.2) * size));
        self.lettering.write(picture, &text, place.min.to_vec2(), INK);
    }
}

fn shade(picture: &mut RgbaImage, rect: Rect) {
    for y in rect.top() as u32..(rect.bottom() as u32).min(picture.height()) {
        for x in rect.left() as u32..(rect.right() as u32).min(picture.width()) {
            let pixel = picture.get_pixel_mut(x, y);
            pixel.blend(&PLATE);
            pixel[3] = u8::MAX;
        }
    }
}
