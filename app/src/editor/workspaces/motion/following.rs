//! Gaze, pointing and aim, with their targets; and breath and sway.

use eframe::egui::Ui;
use rigsmith_core::Target;

use super::staging;
use crate::core::rig::{Easing, Gaze, GazeExtent, Scene};
use crate::editor::form::{Form, drag, filled, hint_ui, readout_ui};
use crate::editor::{Session, theme};

/// One of the scene's targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Look,
    Point,
    Aim,
}

impl Mark {
    pub fn of(self, scene: &mut Scene) -> &mut Option<[f32; 3]> {
        match self {
            Self::Look => &mut scene.look_at,
            Self::Point => &mut scene.point_at,
            Self::Aim => &mut scene.aim_at,
        }
    }
}

fn target_ui(session: &mut Session, form: &mut Form, mark: Mark, ui: &mut Ui) {
    let label = ["Look Target", "Pointing Target", "Aim Target"][mark as usize];
    let was_on = mark.of(&mut session.document.rig().scene).is_some();
    let mut is_on = was_on;
    form.toggle(ui, (label, "", "The preview's target. A game sets its own."), &mut is_on);
    if is_on != was_on {
        *mark.of(&mut session.document.rig().scene) = is_on.then(|| staging::target(session, mark));
    }
    if let Some(target) = mark.of(&mut session.document.rig().scene) {
        ui.push_id(label, |ui| form.lengths(ui, ("Position (cm)", "", "Along X, Y and Z."), target, 1.0));
    }
}

fn pace_ui(form: &mut Form, seconds: &mut f32, easing: &mut Easing, ui: &mut Ui) {
    form.number(ui, ("Ease", "easeSeconds", "About how long it takes to arrive."), seconds, " s", 0.0..=3.0);
    let tip = "Smooth starts and arrives gently. Ease Out starts at once. Linear keeps one speed.";
    form.choice(ui, ("Easing", "easing", tip), easing);
}

pub fn gaze_ui(session: &mut Session, form: &mut Form, ui: &mut Ui) {
    target_ui(session, form, Mark::Look, ui);
    let gaze = &mut session.document.rig().motion.gaze;
    form.within("motion.gaze", gaze);
    pace_ui(form, &mut gaze.ease_seconds, &mut gaze.easing, ui);
    form.choice(ui, ("Extent", "extent", "How much of the body takes part in a look."), &mut gaze.extent);
    let tip = "The feet step round to face a target that is out of range.";
    form.toggle(ui, ("Orientation", "orientation", tip), &mut gaze.orientation);
    if gaze.orientation {
        let tip = "How far aside the target may be before the feet move.";
        form.number(ui, ("Range", "rangeDegrees", tip), &mut gaze.range_degrees, "°", 5.0..=170.0);
        form.number(ui, ("Step", "stepSeconds", "How long each step takes."), &mut gaze.step_seconds, " s", 0.1..=1.5);
    }
    readout_ui(ui, "", "Share        Aside        Up, down", theme::FAINT);
    let skipped = usize::from(gaze.extent != GazeExtent::Body);
    let labels = ["Hips", "Spine", "Chest", "Neck", "Head", "Eyes"];
    for ((part, key), label) in gaze.parts_mut().into_iter().zip(Gaze::PARTS).zip(labels).skip(skipped) {
        let tip = "Its share of the turn, and the most that it turns aside and up or down.";
        form.field(ui, (label, key, tip), part, |ui, part| {
            filled(ui, 3, drag(&mut part.share, 100.0, "%").range(0.0..=100.0).speed(0.3))
                | filled(ui, 2, drag(&mut part.max_yaw, 1.0, "°").range(0.0..=120.0).speed(0.3))
                | filled(ui, 1, drag(&mut part.max_pitch, 1.0, "°").range(0.0..=90.0).speed(0.3))
        });
    }
}

pub fn pointing_ui(session: &mut Session, form: &mut Form, ui: &mut Ui) {
    if session.player.preview.bound().motion.arms.iter().all(Option::is_none) {
        return hint_ui(ui, theme::ACCENT, "Pointing needs an upper arm and a lower arm. Give them bones in Setup.");
    }
    target_ui(session, form, Mark::Point, ui);
    let pointing = &mut session.document.rig().motion.pointing;
    form.within("motion.pointing", pointing);
    form.choice(ui, ("Arm", "arm", "The arm that points."), &mut pointing.arm);
    pace_ui(form, &mut pointing.ease_seconds, &mut pointing.easing, ui);
}

pub fn aim_ui(session: &mut Session, form: &mut Form, ui: &mut Ui) {
    target_ui(session, form, Mark::Aim, ui);
    let target = session.player.scene.aim_at.map(Target::World);
    if let Some(Err(refusal)) = target.map(|target| session.player.preview.instance.clone().aim(Some(target))) {
        hint_ui(ui, theme::WARNING, &format!("Nothing aims: {refusal}"));
    }
    let aim = &mut session.document.rig().motion.aim;
    form.within("motion.aim", aim);
    pace_ui(form, &mut aim.ease_seconds, &mut aim.easing, ui);
}

pub fn texture_ui(session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let texture = &mut session.document.rig().motion.texture;
    form.within("motion.texture", texture);
    form.toggle(
        ui,
        ("Breathe and Sway", "enabled", "Small motion of the spine. Held hands ignore it."),
        &mut texture.enabled,
    );
    form.number(
        ui,
        ("Breath", "breathDegrees", "How far the chest tips."),
        &mut texture.breath_degrees,
        "°",
        0.0..=10.0,
    );
    form.number(
        ui,
        ("Breath Rate", "breathsPerMinute", "Breaths in a minute."),
        &mut texture.breaths_per_minute,
        " a minute",
        0.0..=60.0,
    );
    form.number(ui, ("Sway", "swayDegrees", "How far the spine wanders."), &mut texture.sway_degrees, "°", 0.0..=10.0);

    super::fields::count_ui(form, ("Seed", "seed", "Picks one of many different sways."), &mut texture.seed, 9999, ui);
}
