//! The Face workspace's panel.

use eframe::egui::Ui;
use rigsmith_core::internal::face::{Driver, ExpressionKind, FaceScene};

use super::{State, expression, names_of, shapes, speech};
use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::widgets::fields::{filled, hint_ui};
use crate::editor::widgets::sections::section_ui;
use crate::editor::widgets::theme;

const STAGED_LINE: &str = "Hello there. What a fine morning for a walk by the shore!";
/// Long enough for two blinks.
const STAGED_SECONDS: f32 = 7.0;

pub fn panel_ui(state: &mut State, session: &mut Session, ui: &mut Ui) {
    // A sweeping look would turn the face out of its close-up.
    session.player.stop_sweep();
    let scene = session.document.rig().scene.face.clone();
    buttons_ui(session, ui);
    let mut form = Form::new(session);
    let face = &mut session.document.rig().face;
    form.within("face", face);
    let tip = "While Disabled, the shapes keep the clip's weights.";
    form.field(ui, Field::new("Mode", tip).key("enabled"), &mut face.enabled, |ui, enabled| {
        ui.selectable_value(enabled, false, "Disabled");
        ui.selectable_value(enabled, true, "Enabled");
        ui.response()
    });
    let tip = "Per Shape: an emotion gives way only on the shapes that speech is using. Per Region: it leaves the \
        whole mouth for the whole line.";
    form.choice(ui, Field::new("Lower Scope", tip).key("lowerScope"), &mut face.lower_scope);
    explanation_ui(session, ui);
    expression::faults_ui(state, session, ui);
    section_ui(ui, "Emotions", true, |ui| sliders_ui(session, &mut form, ExpressionKind::Emotion, ui));
    section_ui(ui, "Speech", true, |ui| speech::section_ui(session, &mut form, ui));
    section_ui(ui, "Visemes", false, |ui| sliders_ui(session, &mut form, ExpressionKind::Viseme, ui));
    section_ui(ui, "Blink and Look", false, |ui| eyes_ui(session, &mut form, ui));
    section_ui(ui, "Expression Editor", false, |ui| expression::editor_ui(state, session, &mut form, ui));
    section_ui(ui, "Shapes", false, |ui| shapes::list_ui(state, session, &mut form, ui));
    section_ui(ui, "Expert", false, |ui| expert_ui(session, &mut form, ui));
    form.finish(session);
    // A slider that moved nothing would look broken.
    let rig = session.document.rig();
    rig.face.enabled |= rig.scene.face != scene && rig.scene.face != FaceScene::default();
}

fn buttons_ui(session: &mut Session, ui: &mut Ui) {
    ui.horizontal(|ui| {
        let tip = "Switches the face on, with an emotion and a line to speak";
        if ui.add(theme::primary("Stage a Smile and a Line")).on_hover_text(tip).clicked() {
            let rig = session.document.rig();
            let clip = session.player.preview.clip_seconds;
            let emotion = rig.face.emotions.get_key_value("happy").or(rig.face.emotions.first_key_value());
            rig.scene.face = FaceScene {
                emotions: emotion.map(|(name, _)| (name.clone(), 0.8)).into_iter().collect(),
                line: STAGED_LINE.to_owned(),
                // Whole turns of the clip, so that the body does not jump when the preview starts again.
                seconds: if (0.1..STAGED_SECONDS).contains(&clip) {
                    (STAGED_SECONDS / clip).ceil() * clip
                } else {
                    STAGED_SECONDS
                },
                ..FaceScene::default()
            };
            rig.face.enabled = true;
            rig.scene.look_at = None;
            rig.scene.travel = 0.0;
            rig.scene.path.truncate(1);
            super::restart(session);
            session.frame_subject();
        }
        if ui.button("Clear").on_hover_text("Takes every emotion, viseme and line out of the preview").clicked() {
            session.document.rig().scene.face = FaceScene::default();
        }
        if ui.button("Auto Setup").on_hover_text("Finds the expressions again, and keeps your edits").clicked() {
            session.auto_setup();
        }
    });
}

/// Says why there is little or nothing to see.
fn explanation_ui(session: &Session, ui: &mut Ui) {
    let shapes = &session.document.project.character().shapes;
    let face = &session.document.project.rig.face;
    let has_none = ExpressionKind::ALL.into_iter().all(|kind| face.table(kind).is_empty());
    let unnamed = shapes.iter().filter(|shape| shape.name.is_empty()).count();
    let text = if shapes.is_empty() && has_none {
        "This model has no shapes, and no jaw bone was found. Export it with its shape keys, or move bones in the \
        Expression Editor."
    } else if shapes.is_empty() {
        "This model has no shapes, so its face moves with bones."
    } else if unnamed > 0 && has_none {
        "This model's shapes have no names, so Auto Setup cannot tell them apart. They are listed as #0, #1 and so \
        on: try each under Shapes, and use it in the Expression Editor."
    } else if has_none {
        "No viseme, blink or emotion is set up. Run Auto Setup or, if it does not know these shapes' names, make \
        them in the Expression Editor."
    } else {
        return;
    };
    hint_ui(ui, theme::ACCENT, text);
}

/// A weight in the preview for each expression of a kind that the rig has.
fn sliders_ui(session: &mut Session, form: &mut Form, kind: ExpressionKind, ui: &mut Ui) {
    let rig = &session.document.project.rig;
    let mut names = names_of(rig, kind);
    names.retain(|name| rig.face.table(kind).contains_key(name));
    if names.is_empty() {
        ui.weak("There are none. Make them in the Expression Editor.");
    }
    names.iter().for_each(|name| slider_ui(session, form, (kind, name), name, ui));
}

pub fn slider_ui(
    session: &mut Session,
    form: &mut Form,
    (kind, name): (ExpressionKind, &str),
    label: &str,
    ui: &mut Ui,
) {
    let weights = session.document.rig().scene.face.table_mut(kind);
    let old = weights.get(name).copied().unwrap_or(0.0);
    let mut weight = old;
    ui.push_id(kind, |ui| {
        form.weight(ui, Field::new(label, "Its weight in the preview. A game sets its own."), &mut weight)
    });
    if weight != old {
        weights.insert(name.to_owned(), weight);
        weights.retain(|_, weight| *weight > 0.0);
    }
}

fn eyes_ui(session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let bound = &session.player.preview.bound().face;
    if bound.is_on() && !bound.has(Driver::Blink) {
        hint_ui(ui, theme::ACCENT, "Nothing shuts the eyes yet. Give the blink a shape in the Expression Editor.");
    }
    let face = &mut session.document.rig().face;
    let blink = &mut face.blink;
    form.within("face.blink", blink);
    form.toggle(
        ui,
        Field::new("Automatic Blinks", "Off, it blinks only when a game asks.").key("enabled"),
        &mut blink.enabled,
    );
    let tip = "How often it blinks, on average.";
    form.number(ui, Field::new("Blink Rate", tip).key("perMinute"), &mut blink.per_minute, " a minute", 0.0..=120.0);
    let tip = "From open to shut and open again.";
    form.number(ui, Field::new("Blink Length", tip).key("seconds"), &mut blink.seconds, " s", 0.05..=2.0);
    form.field(ui, Field::new("Seed", "Each number gives another rhythm.").key("seed"), &mut blink.seed, |ui, seed| {
        filled(ui, 1, eframe::egui::DragValue::new(seed).speed(0.1))
    });
    form.within("face", face);
    let tip = "Gaze turns the eyes with the look expressions: for eyes that have no bones.";
    form.toggle(ui, Field::new("Look with Shapes", tip).key("lookWithShapes"), &mut face.look_with_shapes);
    if face.look_with_shapes {
        let tip = "The look expressions work even while Mode is Disabled.";
        form.toggle(ui, Field::new("Always Look", tip).key("lookWhileOff"), &mut face.look_while_off);
    }
    sliders_ui(session, form, ExpressionKind::Eyes, ui);
}

fn expert_ui(session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let face = &mut session.document.rig().face;
    form.within("face", face);
    let tip = "Per Region takes emotions off this part of the face too, during a line.";
    form.choice(ui, Field::new("Mid Scope", tip).key("midScope"), &mut face.mid_scope);
    form.choice(ui, Field::new("Upper Scope", tip).key("upperScope"), &mut face.upper_scope);
    let tip = "How much an emotion, a clip or a game's driver gives up on a mouth shape that speech is using.";
    form.weight(ui, Field::new("Speech Share", tip).key("speechShare"), &mut face.speech_share);
    for (label, key, tip, value) in [
        ("Ease Off", "yieldSeconds", "how long an emotion takes to leave.", &mut face.yield_seconds),
        ("Wait", "waitSeconds", "how long it stays away after a line.", &mut face.wait_seconds),
        ("Come Back", "returnSeconds", "how long it takes to return.", &mut face.return_seconds),
    ] {
        form.number(ui, Field::new(label, &format!("Under Per Region: {tip}")).key(key), value, " s", 0.0..=10.0);
    }
    let tip = "Lets an emotion hold back speech, blinks and the look, as the VRM file says.";
    form.toggle(ui, Field::new("VRM Overrides", tip).key("vrmOverrides"), &mut face.vrm_overrides);
    let tip = "An All or Nothing expression is never shown in part: any override switches it off.";
    form.toggle(ui, Field::new("Never in Part", tip).key("strictBinary"), &mut face.strict_binary);
}
