//! For each shape, a bar of who asked for what and what was given.

use std::collections::HashMap;

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{Align2, Color32, FontId, Painter, Rect, pos2, vec2};
use rigsmith_core::Speech;
use rigsmith_core::internal::face::{
    Asks, BLINK, Driver, ExpressionKind, FIRST_EMOTION, FIRST_LOOK, cues_of, face_shape_keys, viseme_slot,
};
use rigsmith_core::internal::model::{Shape, shape_key};
use rigsmith_studio::scene::Preview;

use crate::editor::session::Session;
use crate::editor::view::Overlay;
use crate::editor::widgets::theme;

/// In the order of [`Driver::ALL`].
const DRIVERS: [(&str, Color32); 6] = [
    ("clip", theme::TEXT),
    ("game", theme::GHOST),
    ("emotion", theme::WARNING),
    ("speech", theme::ACCENT),
    ("blink", theme::GOOD),
    ("gaze", theme::ERROR),
];
const ROW: f32 = 16.0;
const CARD_WIDTH: f32 = 226.0;
/// The viewport's toolbar is above the card, and its readings below.
const CARD_CLEARANCE: f32 = 44.0;
const NUMBER_WIDTH: f32 = 28.0;

/// The shapes, with those of one name together: an exporter repeats `jawOpen` on the head, the teeth and the tongue.
/// No group is empty.
pub fn namesakes(shapes: &[Shape]) -> Vec<Vec<usize>> {
    let mut places = HashMap::new();
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (shape, key) in face_shape_keys(shapes).into_iter().enumerate() {
        let place = *places.entry(key).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Vec::new());
        }
        groups[place].push(shape);
    }
    groups
}

/// The shapes of one name in the last frame.
pub struct Bar {
    name: String,
    asks: Asks,
    given: f32,
}

impl Bar {
    /// Where they differ, it shows the one that was given the most.
    pub fn of(preview: &Preview, namesakes: &[usize]) -> Self {
        let state = preview.state();
        let weight = |shape: usize| state.weights[shape].abs();
        let shape =
            namesakes.iter().fold(namesakes[0], |most, &next| if weight(next) > weight(most) { next } else { most });
        let shapes = &preview.bound().shapes;
        let given = state.weights[shape];
        let asks = state.face.ledger.as_ref().map_or([given, 0.0, 0.0, 0.0, 0.0, 0.0], |ledger| ledger[shape]);
        // A namespace would fill the row and tell the shapes apart no better.
        let name = shape_key(shapes, shape);
        let name =
            name.split_once('.').filter(|(_, short)| short.len() > 3).map_or(&*name, |(_, short)| short).to_owned();
        Self { name, asks, given }
    }

    fn askers(&self) -> impl Iterator<Item = (f32, (&str, Color32))> {
        self.asks.into_iter().zip(DRIVERS).filter(|(ask, _)| ask.abs() >= 0.005)
    }

    /// `jawOpen: emotion 0.40, speech 0.55, given 0.63`
    pub fn words(&self) -> String {
        let asks: String = self.askers().map(|(ask, (driver, _))| format!("{driver} {ask:.2}, ")).collect();
        format!("{}: {asks}given {:.2}", self.name, self.given)
    }

    /// The name, a grey bar for what was given with a coloured line over it for each ask, and the number.
    pub fn paint(&self, painter: &Painter, rect: Rect) {
        let font = FontId::proportional(11.5);
        let well = Rect::from_x_y_ranges(rect.center().x..=rect.right() - NUMBER_WIDTH, rect.y_range());
        let well = well.shrink2(vec2(0.0, 1.5));
        let mut name = LayoutJob::simple_singleline(self.name.clone(), font.clone(), theme::TEXT);
        name.wrap = TextWrapping::truncate_at_width(rect.width() / 2.0 - 4.0);
        let name = painter.layout_job(name);
        painter.galley(rect.left_center() - vec2(0.0, name.size().y / 2.0), name, theme::TEXT);
        let to = |weight: f32| well.left()..=well.left() + well.width() * weight.clamp(0.0, 1.0);
        painter.rect_filled(well, 2, theme::LINE.gamma_multiply(0.6));
        painter.rect_filled(
            Rect::from_x_y_ranges(to(self.given), well.y_range()),
            2,
            theme::FAINT.gamma_multiply(0.55),
        );
        let gap = well.height() / (self.askers().count() + 1) as f32;
        for (place, (ask, (_, color))) in self.askers().enumerate() {
            painter.hline(to(ask), well.top() + gap * (place + 1) as f32, (gap.min(3.0), color));
        }
        painter.text(rect.right_center(), Align2::RIGHT_CENTER, format!("{:.2}", self.given), font, theme::FAINT);
    }
}

/// The shapes that the scene uses at any time, so that rows keep their places while it plays.
fn in_use(preview: &Preview) -> Vec<Vec<usize>> {
    let face = &preview.bound().face;
    let state = &preview.state().face;
    let mut slots: Vec<bool> = state.asked.iter().map(|asked| asked.target > 0.0).collect();
    let cued_lines = preview.cues().iter().filter_map(|cue| Some(Speech::from_text(cue.line.as_ref()?)));
    let lines: Vec<Speech> = state.talk.line.iter().map(|line| line.0.clone()).chain(cued_lines).collect();
    let spoken = lines.iter().flat_map(cues_of).filter_map(|cue| viseme_slot(cue.1));
    let felt = preview.cues().iter().filter_map(|cue| face.slot(ExpressionKind::Emotion, cue.emotion.as_ref()?));
    let is_looking = face.has_look_shapes() && preview.state().gaze.look.weight() > 0.0;
    let looks = if is_looking { FIRST_LOOK..FIRST_EMOTION } else { 0..0 };
    spoken.chain(felt).chain(looks).chain(face.blink.automatic.then_some(BLINK)).for_each(|slot| slots[slot] = true);
    let is_asked = |shape: usize| {
        let asks = state.ledger.as_ref().map_or(Asks::default(), |ledger| ledger[shape]);
        asks[..=Driver::Game as usize].iter().any(|&ask| ask != 0.0)
            || face.shapes[shape].terms.iter().any(|&(slot, weight)| slots[slot] && weight > 0.0)
    };
    let mut shapes = namesakes(&preview.bound().shapes);
    shapes.retain(|namesakes| namesakes.iter().copied().any(is_asked));
    // From the brows down, as on the face.
    shapes.sort_by_key(|namesakes| std::cmp::Reverse(face.shapes[namesakes[0]].region));
    shapes
}

pub fn overlay(session: &mut Session, overlay: &mut Overlay) {
    let preview = &session.player.preview;
    let painter = &overlay.painter;
    let shapes = if preview.bound().face.is_on() { in_use(preview) } else { Vec::new() };
    let view = painter.clip_rect().shrink2(vec2(14.0, CARD_CLEARANCE));
    let room = ((view.height() / ROW) as usize).saturating_sub(3);
    if shapes.is_empty() || room == 0 {
        return;
    }
    let rows = shapes.len().min(room + 1) + 2;
    let card = Rect::from_min_size(view.min + vec2(0.0, 4.0), vec2(CARD_WIDTH, rows as f32 * ROW));
    let row = |index: usize| Rect::from_min_size(card.min + vec2(0.0, index as f32 * ROW), vec2(CARD_WIDTH, ROW));
    let write = |at, text: &str, color| painter.text(at, Align2::LEFT_CENTER, text, FontId::proportional(11.5), color);
    painter.rect_filled(card.expand(6.0), 6, theme::VEIL);
    write(row(0).left_center(), "Colours: asked for. Grey: the result.", theme::FAINT);
    DRIVERS
        .into_iter()
        .fold(card.left(), |x, (name, color)| write(pos2(x, row(1).center().y), name, color).right() + 7.0);
    for (index, namesakes) in shapes.iter().take(room).enumerate() {
        Bar::of(preview, namesakes).paint(painter, row(index + 2));
    }
    if shapes.len() > room {
        write(row(room + 2).left_center(), &format!("and {} more, under Shapes", shapes.len() - room), theme::FAINT);
    }
}
