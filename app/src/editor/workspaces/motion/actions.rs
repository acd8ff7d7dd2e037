//! Editing actions and their trees.

use eframe::egui::{self, RichText, Ui};
use rigsmith_core::internal::actions::{Action, ActionInput, ActionKind, MAX_DEPTH, Mask, Parameter};
use rigsmith_core::internal::document::{Choice, CueKind, Rig, unique_name};

use super::fields::{Change, mask_ui, names_ui, optional_ui, pick_ui, title_ui};
use super::{BoneField, State, following, parameters, space};
use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::widgets::fields::{drag, filled, hint_ui, label_ui};
use crate::editor::widgets::icons::Icon;
use crate::editor::widgets::sections::section_ui;
use crate::editor::widgets::theme;

/// The most rows of a tree that are listed.
const MAX_ROWS: usize = 60;

const INERTIALIZE_TIP: &str =
    "In place of the cross-fade, the new motion plays alone at once, and the old pose dies away over the same time.";

pub fn panel_ui(state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    chooser_ui(state, session, ui);
    let rig = session.document.bound.clone();
    if rig.motion.actions.is_empty() {
        hint_ui(
            ui,
            theme::ACCENT,
            "Each clip plays by its own name. An action blends clips, or gives one a fade, a follower or root motion.",
        );
    } else {
        let mut rows = MAX_ROWS;
        theme::callout(theme::FAINT).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 0.0;
            tree_ui(&rig, &state.tree, &mut state.action, (&mut Vec::new(), &mut rows), ui);
        });
        action_ui(state, session, form, ui);
    }
    section_ui(ui, "Parameters", true, |ui| parameters::list_ui(state, session, form, ui));
    section_ui(ui, "Aim", rig.scene.aim_at.is_some(), |ui| following::aim_ui(session, form, ui));
    section_ui(ui, "Every Action", false, |ui| {
        let motion = &mut session.document.rig().motion;
        form.within("motion", motion);
        let tip = "The cross-fade into a clip that is played by its own name.";
        form.number(ui, Field::new("Clip Fade", tip).key("fadeSeconds"), &mut motion.fade_seconds, " s", 0.0..=2.0);
        form.toggle(ui, Field::new("Inertialize Clips", INERTIALIZE_TIP).key("inertialize"), &mut motion.inertialize);
        let tip = "In a game, root motion moves the pose. Off, the game reads it and moves the character. The preview always applies it.";
        form.toggle(ui, Field::new("Apply Root Motion", tip).key("applyRootMotion"), &mut motion.apply_root_motion);
        let events = &mut session.document.rig().events;
        form.within("events", events);
        let tip = "A game gets an event as each foot comes down and lifts.";
        form.toggle(ui, Field::new("Foot Events", tip).key("feet"), &mut events.feet);
    });
}

/// Picks the action that plays and whose tree shows, or makes one.
fn chooser_ui(state: &mut State, session: &mut Session, ui: &mut Ui) {
    let first_clip = session.document.solver.clip_names().next().map(str::to_owned);
    let rig = &mut session.document.project.rig;
    let names: Vec<String> = rig.motion.actions.keys().cloned().collect();
    let playing = rig.scene.clip.as_ref().filter(|name| names.contains(name));
    state.tree =
        playing.or(names.iter().find(|name| **name == state.tree)).or(names.first()).cloned().unwrap_or_default();
    if !names.contains(&state.action) {
        state.action.clone_from(&state.tree);
    }
    ui.horizontal(|ui| {
        let label = label_ui(ui, "Action");
        let mut picked = playing_name(rig);
        let width = ui.available_width() - 52.0;
        ui.add_enabled_ui(!names.is_empty(), |ui| names_ui(ui, &mut picked, &names, None, width).labelled_by(label.id));
        ui.menu_button("New", |ui| {
            for &kind in ActionKind::ALL.iter().filter(|kind| ui.button(kind.label()).clicked()) {
                picked = add(rig, kind, rig.scene.clip.clone().or(first_clip.clone()).unwrap_or_default());
            }
        });
        if picked != playing_name(rig) {
            state.tree = picked.clone();
            state.action = picked.clone();
            rig.scene.clip = Some(picked);
        }
    });
}

fn playing_name(rig: &Rig) -> String {
    rig.scene.clip.clone().filter(|name| rig.motion.actions.contains_key(name)).unwrap_or_default()
}

/// Adds an action that has `source` for each input, with the parameters that it needs. Returns its name.
fn add(rig: &mut Rig, kind: ActionKind, source: String) -> String {
    let motion = &mut rig.motion;
    let name = unique_name(&kind.label().to_lowercase(), |name| motion.actions.contains_key(name));
    let mut parameter = |wanted: &str, value: f32, [min, max]: [f32; 2]| {
        let name = unique_name(wanted, |name| motion.parameters.contains_key(name));
        motion.parameters.insert(name.clone(), Parameter { value, min, max, ..Parameter::default() });
        Some(name)
    };
    let mut action = Action { kind, ..Action::default() };
    let places: &[[f32; 2]] = match kind {
        ActionKind::Clip => {
            action.clip = if motion.actions.contains_key(&source) { String::new() } else { source.clone() };
            &[]
        }
        ActionKind::Speed => {
            action.parameter = parameter("rate", 1.0, [0.0, 2.0]);
            &[[0.0; 2]]
        }
        ActionKind::Masked | ActionKind::Additive => {
            let spine = if kind == ActionKind::Masked { rig.humanoid.get("spine") } else { None };
            action.mask = spine.map(Mask::of).unwrap_or_default();
            &[[0.0; 2]; 2]
        }
        ActionKind::Blend1d => {
            action.parameter = parameter("blend", 0.0, [0.0, 1.0]);
            &[[0.0; 2], [1.0, 0.0]]
        }
        ActionKind::Blend2d => {
            (action.parameter, action.parameter_y) =
                (parameter("x", 0.0, [-1.0, 1.0]), parameter("y", 0.0, [-1.0, 1.0]));
            &[[0.0; 2], [0.0, 1.0], [-1.0, 0.0], [1.0, 0.0]]
        }
        ActionKind::Aim => &[[45.0, 30.0], [-45.0, 30.0], [45.0, -30.0], [-45.0, -30.0]],
    };
    action.inputs = places.iter().map(|&at| ActionInput::new(&source, at)).collect();
    motion.actions.insert(name.clone(), action);
    name
}

/// `above` has the actions that lead to this one, and `rows` how many more may be listed.
fn tree_ui<'a>(rig: &'a Rig, name: &'a str, chosen: &mut String, walk: (&mut Vec<&'a str>, &mut usize), ui: &mut Ui) {
    let action = rig.motion.actions.get(name);
    let (above, rows) = walk;
    let Some(left) = rows.checked_sub(1) else { return };
    *rows = left;
    ui.horizontal(|ui| {
        ui.add_space(14.0 * above.len() as f32);
        let Some(action) = action else {
            ui.add_space(7.0);
            return drop(ui.add(egui::Label::new(RichText::new(name).weak()).truncate()));
        };
        if ui.add(egui::Button::selectable(chosen == name, name).truncate()).clicked() {
            name.clone_into(chosen);
        }
        ui.add(egui::Label::new(RichText::new(action.kind.label()).small().weak()).truncate());
    });
    let unfolds = above.len() < MAX_DEPTH && !above.contains(&name);
    above.push(name);
    for input in
        action.iter().filter(|action| unfolds && action.kind != ActionKind::Clip).flat_map(|action| &action.inputs)
    {
        // A blend's clips are listed with its fields.
        if rig.motion.actions.contains_key(&input.source)
            || action.is_some_and(|action| *action.kind.input_counts().end() <= 3)
        {
            tree_ui(rig, &input.source, chosen, (above, rows), ui);
        }
    }
    above.pop();
}

fn change(rig: &mut Rig, name: &str, change: Change) -> Option<String> {
    let new = change.apply(name, &mut rig.motion.actions)?;
    let uses = rig
        .motion
        .actions
        .values_mut()
        .flat_map(|action| action.inputs.iter_mut().map(|input| &mut input.source).chain(&mut action.next));
    uses.chain(&mut rig.scene.clip).filter(|used| *used == name).for_each(|used| used.clone_from(&new));
    super::cues::rename(&mut rig.scene, CueKind::Action, name, Some(new))
}

fn action_ui(state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let name = state.action.clone();
    let solver = session.document.solver.clone();
    if let Some(wanted) = title_ui("Action", &name, &session.document.rig().motion.actions, ui) {
        state.action = change(session.document.rig(), &name, wanted).unwrap_or_default();
        return;
    }
    let path = format!("motion.actions.{name}");
    let rig = &mut session.document.project.rig;
    form.problems_ui(ui, &path);
    let clips: Vec<String> = solver.clip_names().map(str::to_owned).collect();
    let actions = solver.action_names().filter(|other| *other != name).map(str::to_owned);
    let sources: Vec<String> =
        actions.chain(clips.iter().filter(|clip| !rig.motion.actions.contains_key(*clip)).cloned()).collect();
    let parameters: Vec<String> = rig.motion.parameters.keys().cloned().collect();
    let Some(action) = rig.motion.actions.get_mut(&name) else { return };
    form.within(&path, action);
    let kind = action.kind;
    if matches!(kind, ActionKind::Blend1d | ActionKind::Blend2d | ActionKind::Aim) {
        let aim = session.player.preview.state().actions.mixer.aim;
        space::space_ui(action, (&rig.motion.parameters, &mut rig.scene.parameters), aim, ui);
    }
    if kind == ActionKind::Clip {
        pick_ui(form, Field::new("Clip", "What it plays.").key(&format!("{path}.clip")), &mut action.clip, &clips, ui);
    } else {
        inputs_ui(form, &path, action, &sources, ui);
    }
    if !matches!(kind, ActionKind::Clip | ActionKind::Aim) {
        let label = if kind == ActionKind::Blend2d { "X Parameter" } else { "Parameter" };
        optional_ui(
            form,
            Field::new(label, "What drives it.").key("parameter"),
            &mut action.parameter,
            &parameters,
            ui,
        );
        if action.parameter.is_none() {
            let tip = "The weight, the speed or the place, where no parameter gives it.";
            form.number(ui, Field::new("Amount", tip).key("amount"), &mut action.amount, "", -4.0..=4.0);
        }
    }
    if kind == ActionKind::Blend2d {
        optional_ui(
            form,
            Field::new("Y Parameter", "What drives it upwards.").key("parameterY"),
            &mut action.parameter_y,
            &parameters,
            ui,
        );
    }
    match kind {
        ActionKind::Masked | ActionKind::Additive => mask_ui(form, &path, &mut action.mask, BoneField::ActionMask, ui),
        ActionKind::Clip | ActionKind::Speed => {}
        _ => form.toggle(
            ui,
            Field::new("In Step", "The inputs take their steps together.").key("inStep"),
            &mut action.in_step,
        ),
    }
    if kind == ActionKind::Masked {
        let tip = "The masked part faces as it does in its own motion, however the hips under it turn.";
        form.toggle(ui, Field::new("Keep Facing", tip).key("keepFacing"), &mut action.keep_facing);
    }
    form.toggle(ui, Field::new("Loop", "Off, it plays once.").key("loop"), &mut action.looping);
    if !action.looping {
        optional_ui(
            form,
            Field::new("Then Play", "What follows it. With none, its last frame stays.").key("next"),
            &mut action.next,
            &sources,
            ui,
        );
    }
    form.number(
        ui,
        Field::new("Fade In", "The cross-fade into it.").key("fadeSeconds"),
        &mut action.fade_seconds,
        " s",
        0.0..=2.0,
    );
    form.toggle(ui, Field::new("Inertialize", INERTIALIZE_TIP).key("inertialize"), &mut action.inertialize);
    let tip = "Takes the travel out of its clips, and moves the character by it.";
    form.toggle(ui, Field::new("Root Motion", tip).key("rootMotion"), &mut action.root_motion);
}

fn inputs_ui(form: &mut Form, path: &str, action: &mut Action, sources: &[String], ui: &mut Ui) {
    let (fewest, most) = action.kind.input_counts().into_inner();
    let count = action.inputs.len();
    let mut removed = None;
    let (roles, numbers): (&[&str], usize) = match action.kind {
        ActionKind::Masked => (&["Base", "On the Mask"], 0),
        ActionKind::Additive => (&["Base", "Added", "Relative To"], 0),
        ActionKind::Clip | ActionKind::Speed => (&["Input"], 0),
        ActionKind::Blend1d => (&[], 1),
        ActionKind::Blend2d | ActionKind::Aim => (&[], 2),
    };
    let (unit, speed) = if action.kind == ActionKind::Aim { ("°", 0.3) } else { ("", 0.01) };
    for (index, input) in action.inputs.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            ui.horizontal(|ui| {
                let role = roles.get(index).map_or(format!("Input {}", index + 1), |&role| role.to_owned());
                if numbers == 0 {
                    label_ui(ui, &role);
                }
                let list =
                    names_ui(ui, &mut input.source, sources, None, ui.available_width() - 24.0 - 58.0 * numbers as f32);
                list.widget_info(|| egui::WidgetInfo::labeled(egui::Role::ComboBox, true, &role));
                for value in &mut input.at[..numbers] {
                    let size = egui::vec2(52.0, theme::ROW_HEIGHT);
                    ui.allocate_ui(size, |ui| {
                        filled(ui, 1, drag(value, 1.0, unit).speed(speed)).on_hover_text("Its place")
                    });
                }
                if count > fewest && Icon::Remove.button(ui, &format!("Remove {role}")).clicked() {
                    removed = Some(index);
                }
            });
        });
        form.problems_ui(ui, &format!("{path}.inputs.{index}.source"));
    }
    form.problems_ui(ui, &format!("{path}.inputs"));
    removed.map(|index| action.inputs.remove(index));
    if count < most && ui.button("Add Input").clicked() {
        let source = action.inputs.last().map(|last| &last.source).or(sources.first()).cloned().unwrap_or_default();
        let beyond = action.inputs.iter().map(|input| input.at[0] + 100.0 * speed as f32).fold(0.0, f32::max);
        action.inputs.push(ActionInput::new(source, [if numbers > 0 { beyond } else { 0.0 }, 0.0]));
    }
}
