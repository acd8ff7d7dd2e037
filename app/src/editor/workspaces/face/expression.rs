//! The expression editor.

use std::rc::Rc;

use eframe::egui::{self, Ui};
use rigsmith_core::Problem;
use rigsmith_core::internal::document::{Choice, unique_name};
use rigsmith_core::internal::face::{
    BoneOffset, Expression, ExpressionKind, FaceScene, ShapeWeight, VrmOverride, undotted,
};
use rigsmith_core::internal::model::Shape;

use super::{BoneField, State, automatic_ui, materials, names_of};
use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::widgets::fields::{drag, label_ui, name_ui, problem_ui};
use crate::editor::widgets::icons::Icon;
use crate::editor::widgets::shape_list::shape_list_ui;
use crate::editor::widgets::theme;

pub fn editor_ui(state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    chooser_ui(state, session, ui);
    let Some((kind, name)) = state.edited.clone() else { return };
    let path = kind.path(&name);
    if kind == ExpressionKind::Emotion {
        rename_ui(state, session, &name, ui);
    }
    super::panel::slider_ui(session, form, (kind, &name), "Show", ui);

    let model = session.document.project.model.clone();
    let rig = session.document.rig();
    let old = rig.face.table(kind).get(&name).cloned().unwrap_or_default();
    let mut expression = old.clone();
    shapes_ui(form, &path, &mut expression.shapes, &model.character.shapes, ui);
    bones_ui(form, &path, &mut expression.bones, ui);
    let materials = model.character.material_values();
    materials::changes_ui(form, &path, &mut expression.materials, &materials, ui);
    form.within(&path, &expression);
    form.toggle(
        ui,
        Field::new("All or Nothing", "It shows in full above a weight of one half.").key("binary"),
        &mut expression.binary,
    );
    if kind == ExpressionKind::Emotion && rig.face.vrm_overrides {
        overrides_ui(form, &mut expression, ui);
    }

    let mut removes = false;
    ui.horizontal_wrapped(|ui| {
        if ui.button("Add Bone").on_hover_text("Such as the jaw, or a lid").clicked() {
            session.picking = Some(Rc::new(BoneField(expression.bones.len())));
            expression.bones.push(BoneOffset::default());
        }
        let tip = "Such as a blush, or eyes that are drawn in a texture";
        if !materials.is_empty() && ui.button("Add Material").on_hover_text(tip).clicked() {
            expression.materials.push(materials::new_change(&materials));
        }
        automatic_ui(&session.document.project.rig, &path, &mut expression, ui);
        removes = session.document.project.rig.face.table(kind).contains_key(&name) && ui.button("Remove").clicked();
    });
    let rig = session.document.rig();
    if removes {
        rig.face.table_mut(kind).remove(&name);
        rig.scene.face.table_mut(kind).remove(&name);
    } else if expression != old {
        rig.face.table_mut(kind).insert(name, expression);
    }
}

/// The first fault in an expression that the editor is not showing, since it would else go unseen.
pub fn faults_ui(state: &mut State, session: &mut Session, ui: &mut Ui) {
    let edited = state.edited.as_ref().map(|(kind, name)| kind.path(name) + ".");
    let is_unseen = |problem: &&Problem| {
        ExpressionKind::ALL.iter().any(|kind| problem.path().starts_with(&kind.path("")))
            && edited.as_ref().is_none_or(|edited| !problem.path().starts_with(edited))
    };
    let first = session.document.problems.iter().find(is_unseen).cloned();
    if let Some(problem) = first.filter(|problem| problem_ui(ui, problem, true)) {
        session.mend(problem);
    }
}

fn chooser_ui(state: &mut State, session: &mut Session, ui: &mut Ui) {
    let rig = &mut session.document.project.rig;
    // Undo may have taken the emotion away.
    state.edited.take_if(|(kind, name)| !names_of(rig, *kind).contains(name));
    let mut chosen = None;
    ui.horizontal(|ui| {
        let label = label_ui(ui, "Expression");
        let selected = state.edited.as_ref().map_or("Choose one", |edited| &edited.1);
        let list = egui::ComboBox::from_id_salt("expression").width(ui.available_width()).height(420.0).truncate();
        let list = list.selected_text(selected).show_ui(ui, |ui| {
            if ui.button("New Emotion").clicked() {
                let name = unique_name("emotion", |name| rig.face.emotions.contains_key(name));
                rig.face.emotions.insert(name.clone(), Expression::default());
                chosen = Some((ExpressionKind::Emotion, name));
            }
            for kind in ExpressionKind::ALL {
                ui.separator();
                for name in names_of(rig, kind) {
                    let is_empty = rig.face.table(kind).get(&name).is_none_or(Expression::is_empty);
                    let text = egui::RichText::new(&name).color(if is_empty { theme::FAINT } else { theme::TEXT });
                    if ui.selectable_label(false, text).clicked() {
                        chosen = Some((kind, name));
                    }
                }
            }
        });
        list.response.labelled_by(label.id).on_hover_text("The preview's sliders then show it alone");
    });
    if let Some((kind, name)) = chosen {
        let scene = &mut rig.scene.face;
        let FaceScene { emotions, visemes, eyes, .. } = scene;
        (*emotions, *visemes, *eyes) = Default::default();
        scene.table_mut(kind).insert(name.clone(), 1.0);
        state.edited = Some((kind, name));
    }
}

fn rename_ui(state: &mut State, session: &mut Session, name: &str, ui: &mut Ui) {
    let row = ui.horizontal(|ui| {
        let label = label_ui(ui, "Name");
        let (response, typed) = name_ui(ui, name);
        response.labelled_by(label.id).on_hover_text("What a game calls it");
        typed
    });
    let rig = session.document.rig();
    if let Some(typed) = row.inner {
        let new = unique_name(&undotted(&typed), |other| other != name && rig.face.emotions.contains_key(other));
        let emotions = &mut rig.face.emotions;
        let weights = &mut rig.scene.face.emotions;
        emotions.remove(name).map(|expression| emotions.insert(new.clone(), expression));
        weights.remove(name).map(|weight| weights.insert(new.clone(), weight));
        let cued = rig.scene.cues.iter_mut().filter_map(|cue| cue.emotion.as_mut());
        cued.filter(|emotion| *emotion == name).for_each(|emotion| emotion.clone_from(&new));
        // The rest of this frame's editor still has the old name, and changes nothing.
        state.edited = Some((ExpressionKind::Emotion, new));
    }
}

fn shapes_ui(form: &mut Form, path: &str, entries: &mut Vec<ShapeWeight>, shapes: &[Shape], ui: &mut Ui) {
    let mut removed = None;
    for (index, entry) in entries.iter_mut().enumerate() {
        let mut picked = None;
        let row = egui::Layout::right_to_left(egui::Align::Center);
        ui.push_id((path, index), |ui| {
            ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), theme::ROW_HEIGHT), row, |ui| {
                if Icon::Remove.button(ui, &format!("Remove {}", entry.shape)).clicked() {
                    removed = Some(index);
                }
                let number = drag(&mut entry.weight, 1.0, "").range(0.0..=1.0).speed(0.005).fixed_decimals(2);
                let tip = "Its weight. A viseme that has a shape at 0 still claims it from an emotion.";
                let number = ui.add_sized([52.0, theme::ROW_HEIGHT], number).on_hover_text(tip);
                let label = format!("Weight of {}", entry.shape);
                number.widget_info(|| egui::WidgetInfo::labeled(egui::Role::SpinButton, true, &label));
                let shown = entry.mesh.as_ref().map_or(entry.shape.clone(), |mesh| format!("{mesh}: {}", entry.shape));
                shape_list_ui(ui, shapes, &shown, &mut picked);
            })
        });
        if let Some(shape) = picked {
            *entry = ShapeWeight::of(shapes, shape, entry.weight);
        }
        form.problems_ui(ui, &format!("{path}.shapes.{index}"));
        form.problems_ui(ui, &format!("{path}.shapes.{index}.weight"));
    }
    removed.map(|index| entries.remove(index));
    let mut picked = None;
    if !shapes.is_empty() {
        ui.horizontal(|ui| {
            let label = label_ui(ui, "Add Shape");
            shape_list_ui(ui, shapes, "Choose one", &mut picked).labelled_by(label.id);
        });
    }
    let new = picked.map(|shape| ShapeWeight::of(shapes, shape, 1.0));
    let new = new.filter(|new| entries.iter().all(|entry| (&entry.shape, &entry.mesh) != (&new.shape, &new.mesh)));
    entries.extend(new);
}

fn bones_ui(form: &mut Form, path: &str, offsets: &mut Vec<BoneOffset>, ui: &mut Ui) {
    let mut removed = None;
    for (index, offset) in offsets.iter_mut().enumerate() {
        form.within(&format!("{path}.bones.{index}"), offset);
        let field = Field::new("Bone", "It moves on from where the clip has it.").key("bone");
        form.bone(ui, field, offset.bone.as_deref(), BoneField(index));
        form.rotation(ui, &mut offset.rotation);
        let field = Field::new("Move (cm)", "Along the model's X, Y and Z, at rest.").key("translation");
        form.lengths(ui, field, &mut offset.translation, 1.0);
        form.choice(
            ui,
            Field::new("Region", "On the lower face, speech comes first.").key("region"),
            &mut offset.region,
        );
        ui.horizontal(|ui| {
            label_ui(ui, "");
            removed = removed.or(ui.button("Remove Bone").clicked().then_some(index));
        });
    }
    removed.map(|index| offsets.remove(index));
}

fn overrides_ui(form: &mut Form, expression: &mut Expression, ui: &mut Ui) {
    let tip = "Block stops that driver while this emotion shows. Blend weakens it by the emotion's weight.";
    for (label, key, rule) in [
        ("Override Mouth", "overrideMouth", &mut expression.override_mouth),
        ("Override Blink", "overrideBlink", &mut expression.override_blink),
        ("Override Look", "overrideLookAt", &mut expression.override_look_at),
    ] {
        form.field(ui, Field::new(label, tip).key(key), rule, |ui, rule| {
            ui.selectable_value(rule, None, "None");
            VrmOverride::ALL.iter().for_each(|&option| _ = ui.selectable_value(rule, Some(option), option.label()));
            ui.response()
        });
    }
}
