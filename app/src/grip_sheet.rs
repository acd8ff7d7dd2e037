//! The picture of a batch of grips: a card for each, with its name, the whole prop, two close-ups and any doubts.

use eframe::egui::{Color32, FontId, vec2};
use glam::Vec3A;
use image::{Rgba, RgbaImage};
use rigsmith_core::internal::document::Scene;
use rigsmith_core::internal::grip::GripMode;
use rigsmith_core::internal::math::{Bounds, facing};
use rigsmith_core::internal::model::SIDES;
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::Preview;
use rigsmith_viewport::{Camera, Frame};

use crate::grip_batch::Summary;
use crate::hand_view::{Isolate, isolate};
use crate::lettering::Lettering;
use crate::picture::{Assets, Shot};

/// The side of a view, and the height of the caption under a card's views, in pixels.
pub const VIEW: u32 = 300;
const CAPTION: u32 = 62;
const VIEWS: u32 = 3;
const COLUMNS: u32 = 2;
const MARGIN: f32 = 8.0;
const BACKGROUND: Rgba<u8> = Rgba([34, 36, 42, 255]);
const NAME: Color32 = Color32::from_gray(235);
const SURE: Color32 = Color32::from_gray(160);
const DOUBTFUL: Color32 = Color32::from_rgb(245, 190, 80);

pub struct Card<'a> {
    pub name: &'a str,
    pub summary: &'a Summary,
    pub views: Vec<RgbaImage>,
}

/// The whole of a grip's prop with its hands on it, thumb up, from behind the hand.
pub fn whole_prop(project: &Project, assets: &mut Assets, name: &str) -> Option<Frame> {
    let mut alone = project.clone();
    let grip = alone.rig.grips.get_mut(name)?;
    // Only a carry brings the prop within reach of a second hand.
    if grip.second_hand.is_none() {
        grip.carry = None;
    }
    grip.mode = GripMode::Carry;
    let grip = grip.clone();
    alone.rig.posables.values_mut().for_each(|posable| posable.place = None);
    let scene = Scene { grips: vec![name.to_owned()], ..Scene::default() };
    let preview = Preview::new(&alone, &alone.solver(), &scene).ok()?;
    let shot = Shot { project: &alone, scene: &scene, preview: &preview };

    let hand = alone.hand(grip.hand).ok()?;
    let upright = glam::Affine3A::from_quat(facing(hand.along, hand.across).inverse());
    let socket = upright * hand.socket_of(&grip.hold);
    let model = alone.library.get(&alone.rig.posables.get(&grip.posable)?.model).ok()?;
    let corners = model.triangles().iter().flatten().map(|&corner| socket.transform_point3a(corner * grip.prop_scale));
    let of_hand = [hand.origin, hand.knuckles + hand.along * 0.3 * hand.length];
    let bounds = Bounds::of(corners.chain(of_hand.map(|point| upright.transform_point3a(point))))?;
    // A plate across the knuckles, such as a shield, is seen from the wrist's side.
    let back = upright.transform_vector3a(-hand.palm);
    let size = bounds.size();
    let mut camera = Camera::default();
    camera.look_from(back + Vec3A::Z * if size.x > 1.5 * size.z { -0.6 } else { 0.25 } + Vec3A::Y * 0.2);
    camera.frame(&bounds, 1.0);
    let mut frame = shot.frame(assets, camera, 0.0);
    let sides = if grip.second_hand.is_some() { &SIDES[..] } else { &[grip.hand] };
    isolate(&mut frame, &shot, sides, Isolate::Hide);
    let posed = preview.world_from_model() * hand.posed_from_rest(&preview.bound().skeleton, &preview.state().pose);
    let upright_from_world = upright * posed.inverse();
    frame.items.iter_mut().flat_map(|item| &mut item.joints).for_each(|joint| *joint = upright_from_world * *joint);
    Some(Frame { grid: None, shadows: None, ..frame })
}

pub fn sheet(cards: &[Card]) -> RgbaImage {
    let count = (cards.len() as u32).max(1);
    let (width, height) = (VIEWS * VIEW, VIEW + CAPTION);
    let mut sheet = RgbaImage::from_pixel(width * COLUMNS.min(count), height * count.div_ceil(COLUMNS), BACKGROUND);
    let mut lettering = Lettering::default();
    let text_width = width as f32 - 2.0 * MARGIN;
    for (index, card) in (0..).zip(cards) {
        let mut picture = RgbaImage::from_pixel(width, height, BACKGROUND);
        for (column, view) in (0..).zip(&card.views) {
            image::imageops::replace(&mut picture, view, i64::from(column * VIEW), 0);
        }
        let color = if card.summary.doubts.is_empty() { SURE } else { DOUBTFUL };
        let corner = vec2(MARGIN, VIEW as f32 + 3.0);
        let name = lettering.lay_out(card.name, FontId::proportional(17.0), text_width);
        lettering.write(&mut picture, &name, corner, NAME);
        let summary = lettering.lay_out(&card.summary.text, FontId::proportional(13.0), text_width);
        lettering.write(&mut picture, &summary, corner + vec2(0.0, 22.0), color);
        let (left, top) = (index % COLUMNS * width, index / COLUMNS * height);
        image::imageops::replace(&mut sheet, &picture, i64::from(left), i64::from(top));
    }
    sheet
}
