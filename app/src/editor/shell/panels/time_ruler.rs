//! The stretch of time that the timeline shows, its frame numbers, and the loop range on it.

use eframe::egui::{self, Align2, FontId, Rangef, Rect, Sense, Stroke, Ui, pos2, vec2};
use rigsmith_studio::corrections::FRAME_RATE;

use crate::editor::session::Player;
use crate::editor::widgets::theme;

/// In points: the most that a frame is wide, and the least between two ticks and between two numbers.
const WIDEST_FRAME: f32 = 60.0;
const TICK_GAP: f32 = 7.0;
const NUMBER_GAP: f32 = 46.0;
const GRIP: f32 = 9.0;
const NUMBER_SIZE: f32 = 10.0;
/// The zoom that a point of scrolling gives.
const WHEEL_ZOOM: f32 = 1.006;
/// How far to each side of the playhead a new loop range goes, as a share of what shows.
const NEW_RANGE: f64 = 0.15;

#[derive(Clone, Copy)]
pub struct Zoom {
    /// How many times the whole is wider than what shows.
    factor: f32,
    /// Where that starts, as a share of the whole.
    start: f32,
    /// The playhead in the last frame.
    last_time: f64,
}

impl Default for Zoom {
    fn default() -> Self {
        Self { factor: 1.0, start: 0.0, last_time: 0.0 }
    }
}

impl Zoom {
    pub fn is_whole(&self) -> bool {
        self.factor <= 1.0
    }

    /// Keeps a share of the whole where it is on the screen.
    pub fn zoom_about(&mut self, share: f32, by: f32) {
        let factor = (self.factor * by).max(1.0);
        self.start = share - (share - self.start) * self.factor / factor;
        self.factor = factor;
    }

    /// Takes the wheel over `shown`, and follows a playhead that moves out of it. Returns where the whole would lie.
    pub fn track(&mut self, shown: Rect, is_hovered: bool, player: &Player, ui: &Ui) -> Rect {
        let duration = player.preview.duration();
        let closest = (WIDEST_FRAME * duration * FRAME_RATE / shown.width()).max(1.0);
        if let Some(pointer) = ui.input(|input| input.pointer.hover_pos()).filter(|_| is_hovered) {
            let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
            let share = self.start + (pointer.x - shown.left()) / shown.width() / self.factor;
            self.zoom_about(share, (pinch * WHEEL_ZOOM.powf(scroll.y)).min(closest / self.factor));
            self.start -= scroll.x / shown.width() / self.factor;
        }
        let playhead = playhead_share(player);
        if self.factor > closest {
            self.zoom_about(playhead, closest / self.factor);
        }
        if std::mem::replace(&mut self.last_time, player.preview.time) != player.preview.time {
            self.start = self.start.min(playhead).max(playhead - 1.0 / self.factor);
        }
        self.start = self.start.min(1.0 - 1.0 / self.factor).max(0.0);
        let width = shown.width() * self.factor;
        Rect::from_min_size(pos2(shown.left() - self.start * width, shown.top()), vec2(width, shown.height()))
    }

    /// A range round the playhead, in seconds.
    pub fn range_round(&self, player: &Player) -> std::ops::Range<f64> {
        let duration = f64::from(player.preview.duration());
        let reach = NEW_RANGE * duration / f64::from(self.factor);
        let (time, rate) = (player.preview.time, f64::from(FRAME_RATE));
        (((time - reach) * rate).floor() / rate).max(0.0)..(((time + reach) * rate).ceil() / rate).min(duration)
    }
}

pub fn playhead_share(player: &Player) -> f32 {
    player.preview.time as f32 / player.preview.duration().max(f32::MIN_POSITIVE)
}

/// The least of 1, 2, 5, 10, 20 and so on that is at least this many frames.
fn round_step(frames: f32) -> u32 {
    let steps = (0..8).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u32.pow(power)));
    steps.into_iter().find(|&step| step as f32 >= frames).unwrap_or(u32::MAX)
}

/// `track` spans the preview's time.
pub fn paint_frames(track: Rect, duration: f32, ui: &Ui) {
    let frame_width = track.width() / (duration * FRAME_RATE);
    let shown = ui.clip_rect().x_range().intersection(track.x_range().expand(0.5));
    let frames = |gap: f32| {
        let step = round_step(gap / frame_width);
        let index = |x: f32| (x - track.left()) / frame_width / step as f32;
        (index(shown.min).ceil() as u32..=index(shown.max) as u32).map(move |index| index * step)
    };
    let x_of = |frame: u32| track.left() + frame as f32 * frame_width;
    for frame in frames(TICK_GAP) {
        ui.painter().vline(x_of(frame), track.top()..=track.top() + 3.0, Stroke::new(1.0, theme::LINE));
    }
    for frame in frames(NUMBER_GAP) {
        ui.painter().vline(x_of(frame), track.top()..=track.top() + 9.0, Stroke::new(1.0, theme::FAINT));
        let place = pos2(x_of(frame) + 3.0, track.top() + 2.0);
        let number = ui.painter().layout_no_wrap(frame.to_string(), FontId::proportional(NUMBER_SIZE), theme::FAINT);
        if Align2::LEFT_TOP.anchor_size(place, number.size()).right() < ui.clip_rect().right() {
            ui.painter().galley(place, number, theme::FAINT);
        }
    }
}

/// The loop range, with an end to drag on either side.
pub fn loop_range_ui(player: &mut Player, track: Rect, ui: &mut Ui) {
    let duration = f64::from(player.preview.duration());
    let Some(range) = &mut player.loop_range else { return };
    let x_of = |time: f64| track.left() + track.width() * (time / duration).min(1.0) as f32;
    let band = Rect::from_x_y_ranges(Rangef::new(x_of(range.start), x_of(range.end)), track.y_range());
    ui.painter().rect_filled(band, 0.0, theme::ACCENT.gamma_multiply(0.15));
    let frame = 1.0 / f64::from(FRAME_RATE);
    for (name, is_start, x) in
        [("Start of the loop range", true, band.left()), ("End of the loop range", false, band.right())]
    {
        ui.painter().vline(x, track.y_range(), Stroke::new(2.0, theme::BONE));
        let grip = Rect::from_center_size(pos2(x, track.center().y), vec2(GRIP, track.height()));
        let grip = ui.interact(grip, ui.scope_id().with(name), Sense::drag());
        grip.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Slider, true, name));
        let Some(pointer) = grip.on_hover_cursor(egui::CursorIcon::ResizeHorizontal).interact_pointer_pos() else {
            continue;
        };
        let time = (f64::from((pointer.x - track.left()) / track.width()) * duration / frame).round() * frame;
        if is_start {
            range.start = time.min(range.end - frame).max(0.0);
        } else {
            range.end = time.max(range.start + frame).min(duration);
        }
    }
}
