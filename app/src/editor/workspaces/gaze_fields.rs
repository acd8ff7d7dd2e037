//! The fields of the gaze and of breath and sway, which both IK Compensation and Motion show.

use eframe::egui::{self, Ui};
use rigsmith_core::internal::document::Scene;
use rigsmith_core::internal::gaze::{EyeRange, EyeRanges, Gaze};
use rigsmith_core::{Easing, GazeExtent};

use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::session::staging::{look_target, point_from_head};
use crate::editor::widgets::fields::{drag, filled, readout_ui};
use crate::editor::widgets::theme;

/// One of the scene's targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Look,
    Point,
    Aim,
}

impl Mark {
    fn label(self) -> &'static str {
        match self {
            Self::Look => "Look Target",
            Self::Point => "Pointing Target",
            Self::Aim => "Aim Target",
        }
    }

    /// Where a new target starts.
    pub fn first_place(self, session: &Session) -> [f32; 3] {
        let project = &session.document.project;
        match self {
            Self::Look => look_target(project, Some(&session.player.preview)),
            Self::Point => point_from_head(project, [0.45, -0.05, 0.5]),
            Self::Aim => point_from_head(project, [-0.2, 0.0, 0.7]),
        }
    }

    pub fn of(self, scene: &mut Scene) -> &mut Option<[f32; 3]> {
        match self {
            Self::Look => &mut scene.look_at,
            Self::Point => &mut scene.point_at,
            Self::Aim => &mut scene.aim_at,
        }
    }
}

pub fn target_ui(session: &mut Session, form: &mut Form, mark: Mark, ui: &mut Ui) {
    let label = mark.label();
    let was_on = mark.of(&mut session.document.rig().scene).is_some();
    let mut is_on = was_on;
    form.toggle(ui, Field::new(label, "The preview's target. A game sets its own."), &mut is_on);
    if is_on != was_on {
        *mark.of(&mut session.document.rig().scene) = is_on.then(|| mark.first_place(session));
    }
    if let Some(target) = mark.of(&mut session.document.rig().scene) {
        ui.push_id(label, |ui| form.lengths(ui, Field::new("Position (cm)", "Along X, Y and Z."), target, 1.0));
    }
}

pub fn pace_ui(form: &mut Form, seconds: &mut f32, easing: &mut Easing, ui: &mut Ui) {
    form.number(
        ui,
        Field::new("Ease", "About how long it takes to arrive.").key("easeSeconds"),
        seconds,
        " s",
        0.0..=3.0,
    );
    let tip = "Smooth starts and arrives gently. Ease Out starts at once. Linear keeps one speed.";
    form.choice(ui, Field::new("Easing", tip).key("easing"), easing);
}

pub fn gaze_ui(session: &mut Session, form: &mut Form, ui: &mut Ui) {
    target_ui(session, form, Mark::Look, ui);
    let has_look_shapes = session.player.preview.bound().face.has_look_shapes();
    let gaze = &mut session.document.rig().motion.gaze;
    form.within("motion.gaze", gaze);
    pace_ui(form, &mut gaze.ease_seconds, &mut gaze.easing, ui);
    form.choice(ui, Field::new("Extent", "How much of the body takes part in a look.").key("extent"), &mut gaze.extent);
    let tip = "The feet step round to face a target that is out of range.";
    form.toggle(ui, Field::new("Orientation", tip).key("orientation"), &mut gaze.orientation);
    if gaze.orientation {
        let tip = "How far aside the target may be before the feet move.";
        form.number(ui, Field::new("Range", tip).key("rangeDegrees"), &mut gaze.range_degrees, "°", 5.0..=170.0);
        form.number(
            ui,
            Field::new("Step", "How long each step takes.").key("stepSeconds"),
            &mut gaze.step_seconds,
            " s",
            0.1..=1.5,
        );
    }
    readout_ui(ui, "", "Share        Aside        Up, down", theme::FAINT);
    let skipped = usize::from(gaze.extent != GazeExtent::Body);
    let labels = ["Hips", "Spine", "Chest", "Neck", "Head", "Eyes"];
    for ((part, key), label) in gaze.parts_mut().into_iter().zip(Gaze::PARTS).zip(labels).skip(skipped) {
        let tip = "Its share of the turn, and the most that it turns aside and up or down.";
        form.field(ui, Field::new(label, tip).key(key), part, |ui, part| {
            filled(ui, 3, drag(&mut part.share, 100.0, "%").range(0.0..=100.0).speed(0.3))
                | filled(ui, 2, drag(&mut part.max_yaw, 1.0, "°").range(0.0..=120.0).speed(0.3))
                | filled(ui, 1, drag(&mut part.max_pitch, 1.0, "°").range(0.0..=90.0).speed(0.3))
        });
    }
    eye_ranges_ui(form, gaze, has_look_shapes, ui);
}

/// Those of the look expressions or of the bones, whichever turn the eyes.
fn eye_ranges_ui(form: &mut Form, gaze: &mut Gaze, has_look_shapes: bool, ui: &mut Ui) {
    let (key, ranges) = if has_look_shapes {
        ("expressionRanges", &mut gaze.expression_ranges)
    } else {
        ("boneRanges", &mut gaze.bone_ranges)
    };
    let tip = "The eyes turn by a part of the angle to the target, as a VRM's do. Off, they point straight at it.";
    form.field(ui, Field::new("Eye Ranges", tip).key(key), ranges, |ui, ranges| {
        let mut is_on = ranges.is_some();
        let response = ui.add(egui::Checkbox::without_text(&mut is_on));
        if response.changed() {
            *ranges = is_on.then(|| new_eye_ranges(has_look_shapes));
        }
        response
    });
    let Some(ranges) = ranges else { return };
    form.within(&format!("motion.gaze.{key}"), ranges);
    readout_ui(ui, "", "Target at              Eyes turn by", theme::FAINT);
    let (factor, unit) = if has_look_shapes { (100.0, "%") } else { (1.0, "°") };
    let EyeRanges { inner, outer, up, down, .. } = ranges;
    let rows =
        [("Inward", "inner", inner), ("Outward", "outer", outer), ("Upward", "up", up), ("Downward", "down", down)];
    for (label, key, range) in rows.into_iter().skip(usize::from(has_look_shapes)) {
        let tip = "The angle to the target at which the eyes have turned as far as they go, and how far that is.";
        form.field(ui, Field::new(label, tip).key(key), range, |ui, range| {
            filled(ui, 2, drag(&mut range.input, 1.0, "°").range(0.0..=180.0).speed(0.3))
                | filled(ui, 1, drag(&mut range.output, factor, unit).range(0.0..=1000.0).speed(0.3))
        });
    }
}

fn new_eye_ranges(has_look_shapes: bool) -> EyeRanges {
    let usual = EyeRange::default();
    let range = EyeRange { output: if has_look_shapes { 1.0 } else { usual.output }, ..usual };
    EyeRanges { inner: range.clone(), outer: range.clone(), up: range.clone(), down: range, ..EyeRanges::default() }
}

pub fn texture_ui(session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let texture = &mut session.document.rig().motion.texture;
    form.within("motion.texture", texture);
    form.toggle(
        ui,
        Field::new("Breathe and Sway", "Small motion of the spine. Held hands ignore it.").key("enabled"),
        &mut texture.enabled,
    );
    form.number(
        ui,
        Field::new("Breath", "How far the chest tips.").key("breathDegrees"),
        &mut texture.breath_degrees,
        "°",
        0.0..=10.0,
    );
    form.number(
        ui,
        Field::new("Breath Rate", "Breaths in a minute.").key("breathsPerMinute"),
        &mut texture.breaths_per_minute,
        " a minute",
        0.0..=60.0,
    );
    form.number(
        ui,
        Field::new("Sway", "How far the spine wanders.").key("swayDegrees"),
        &mut texture.sway_degrees,
        "°",
        0.0..=10.0,
    );

    form.count(ui, Field::new("Seed", "Picks one of many different sways.").key("seed"), &mut texture.seed, 9999);
}
