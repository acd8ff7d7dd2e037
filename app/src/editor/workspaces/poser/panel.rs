use eframe::egui::{self, Ui};
use rigsmith_assets::Prop;
use rigsmith_core::internal::document::{BUILTIN, Choice};
use rigsmith_core::internal::grip::{HandPose, Posable};
use rigsmith_core::internal::model::SIDES;

use super::{
    State, actions, carry, current_grip, current_side, grip, live, mend, posable, poses, select_posable, sheet,
};
use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::widgets::fields::{drag, filled, hint_ui, label_ui};
use crate::editor::widgets::sections::section_ui;
use crate::editor::widgets::theme;

pub fn panel_ui(state: &mut State, session: &mut Session, ui: &mut Ui) {
    let side = current_side(state, session);
    if SIDES.iter().all(|&side| session.player.preview.bound().grips.hands[side].is_none()) {
        return hint_ui(
            ui,
            theme::WARNING,
            "This character has no fingers to close. If it should, give a hand and its fingers their roles in Setup.",
        );
    }
    let grip_name = current_grip(state, session);
    let rig = &session.document.project.rig;
    let posable_name = grip_name.as_ref().map(|name| rig.grips[name].posable.clone()).or(state.posable.clone());
    let posable_name = posable_name.filter(|name| rig.posables.contains_key(name));
    // Only what is changed in this panel solves the grip again. An undo brings its own solved grip with it.
    let old_poser = rig.poser.clone();
    let old_posable = posable_name.as_ref().map(|name| rig.posables[name].clone());

    let mut form = Form::new(session);
    props_ui(state, session, posable_name.as_deref(), ui);
    if let Some(name) = &posable_name {
        new_grip_ui(state, session, &mut form, name, ui);
    } else {
        ui.weak("Add a prop, or drop one on the window. The hand finds a grip, and you can then drag the prop in it.");
    }
    super::close_up::isolate_ui(state, session, ui);
    let refusal = live::measure(state, session).err().or(state.live.refusal.clone());
    if grip_name.is_some()
        && let Some(why) = refusal
    {
        hint_ui(ui, theme::WARNING, &why);
    }
    if let Some(name) = &grip_name {
        mend::mend_ui(state, session, ui);
        section_ui(ui, "Grip", true, |ui| grip::grip_ui(state, session, &mut form, name, ui));
        section_ui(ui, "Score", false, |ui| mend::score_ui(state, ui));
    }
    carry::sections_ui(state, session, &mut form, grip_name.as_deref(), ui);
    if let Some(name) = &posable_name {
        section_ui(ui, "Posable", false, |ui| posable::settings_ui(state, session, &mut form, name, side, ui));
        let mut is_open = false;
        section_ui(ui, "Colliders", false, |ui| {
            is_open = true;
            posable::colliders_ui(session, &mut form, name, ui);
        });
        state.shows_colliders = is_open;
    }
    let pose = state.pose.take();
    section_ui(ui, "Poses", false, |ui| poses::poses_ui(state, session, &mut form, side, pose, ui));
    section_ui(ui, "Control", false, |ui| control_ui(session, &mut form, ui));
    form.finish(session);
    sheet::window_ui(state, session, ui.ctx());

    let rig = &session.document.project.rig;
    let now = posable_name.as_ref().and_then(|name| rig.posables.get(name));
    let moves_palm = old_posable.as_ref().zip(now).is_some_and(|(old, new)| posable::moves_palm(old, new));
    // A muzzle is nothing to the fingers.
    let old_posable = old_posable.zip(now).map(|(old, new)| Posable { muzzle: new.muzzle.clone(), ..old });
    if grip_name.is_some() && (rig.poser != old_poser || now != old_posable.as_ref()) {
        let socket = state.live.report().map(|(_, fit)| fit.socket);
        let moves_palm = moves_palm || rig.poser.ghost_matches_master_wrist != old_poser.ghost_matches_master_wrist;
        live::solve(state, session, if moves_palm { socket } else { None });
    }
    poses::show_ghost(state, session, side, grip_name.is_some());
}

fn props_ui(state: &mut State, session: &mut Session, selected: Option<&str>, ui: &mut Ui) {
    let add = |session: &mut Session, prop: Prop| {
        actions::add_props(session, vec![format!("{BUILTIN}{}", prop.name()).into()])
    };
    if selected.is_none() && ui.add(theme::primary("Grip a Sample Bottle")).clicked() {
        add(session, Prop::Bottle);
    }
    ui.horizontal(|ui| {
        ui.menu_button("Add a Sample", |ui| {
            Prop::ALL.into_iter().filter(|prop| ui.button(prop.name()).clicked()).for_each(|prop| add(session, prop));
        });
        if ui.button("Import Props…").on_hover_text("Or drop glTF or FBX files on the window").clicked() {
            session.ask_for_files(&actions::ADD_PROPS, actions::add_props);
        }
        ui.menu_button("More", |ui| {
            let has_props = !session.document.bound.posables.is_empty();
            if ui
                .add_enabled(has_props, egui::Button::new("Grip Every Prop"))
                .on_hover_text("Keeps approved grips, and shows the rest worst first")
                .clicked()
            {
                actions::grip_all(state, session);
            }
            if ui.button("Bring Grips from Another Rig…").clicked() {
                session.ask_for_file(&actions::BRING_GRIPS, actions::bring_grips);
            }
        });
    });
    let rig = session.document.bound.clone();
    if !rig.posables.is_empty() {
        ui.horizontal(|ui| {
            let label = label_ui(ui, "Prop");
            let list = egui::ComboBox::from_id_salt("posable").width(ui.available_width() - 24.0).truncate();
            let list = list.selected_text(selected.unwrap_or("None")).show_ui(ui, |ui| {
                for name in
                    rig.posables.keys().filter(|name| ui.selectable_label(selected == Some(name), *name).clicked())
                {
                    select_posable(state, session, name);
                }
            });
            list.response.labelled_by(label.id);
        });
    }
}

fn new_grip_ui(state: &mut State, session: &mut Session, form: &mut Form, name: &str, ui: &mut Ui) {
    let mut side = current_side(state, session);
    let project = &session.document.project;
    let posable = &project.rig.posables[name];
    let true_size =
        project.prop_length(posable).unwrap_or(0.0) * project.prop_scale(posable) * project.metres_per_unit();
    let better = project.hand(side).ok().and_then(|hand| project.better_size(posable, &hand));
    let Some(posable) = session.document.project.rig.posables.get_mut(name) else { return };
    form.within(&format!("posables.{name}"), posable);
    form.problems_ui(ui, &format!("posables.{name}.model"));
    form.field(
        ui,
        Field::new("Real Size", "The prop's longest side. Until it is set, the file's own size is used.").key("size"),
        &mut posable.size,
        |ui, size| {
            let mut metres = size.unwrap_or(true_size);
            let response = filled(ui, 1, drag(&mut metres, 100.0, " cm").range(0.1..=1e5).speed(0.1));
            *size = if response.changed() { Some(metres) } else { *size };
            response
        },
    );
    if let Some(better) = better {
        hint_ui(
            ui,
            theme::WARNING,
            &format!("At {true_size:.3} m it is an unlikely thing to hold. It may be in another unit."),
        );
        if ui.button(format!("Make It {:.0} cm", 100.0 * better)).clicked() {
            posable.size = Some(better);
        }
    }
    let gesture = posable.gesture;
    form.choice_of(
        ui,
        Field::new("Gesture", "The pose that the hand closes towards.").key("gesture"),
        &mut posable.gesture,
        &HandPose::ALL[1..],
    );
    let is_new_gesture = posable.gesture != gesture;
    form.choice(ui, Field::new("Hand", "The hand that Find Grip uses."), &mut side);
    state.side = Some(side);
    ui.horizontal(|ui| {
        label_ui(ui, "");
        if ui
            .add(theme::primary("Find Grip"))
            .on_hover_text("At the pose point or, with none, wherever the prop is best held")
            .clicked()
            || is_new_gesture
        {
            actions::find_grip(state, session, name.to_owned());
        }
        grip::alternatives_ui(state, session, ui);
    });
}

fn control_ui(session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let poser = &mut session.document.rig().poser;
    form.within("poser", poser);
    form.length(
        ui,
        Field::new("Max Distance", "How far from the palm a prop may be. 0 stands for three hand lengths.")
            .key("maxDistance"),
        &mut poser.max_distance,
    );
    form.toggle(ui, Field::new("Ghost Matches Wrist", "Ghost Matches Master Wrist. On, the hand closes where it is. Off, the palm is first brought onto the prop.").key("ghostMatchesMasterWrist"), &mut poser.ghost_matches_master_wrist);
    form.choice(
        ui,
        Field::new("With No Posable", "When Pose Point Is Null: what the ghost hand does with nothing to hold.")
            .key("whenPosePointIsNull"),
        &mut poser.when_pose_point_is_null,
    );
    form.toggle(
        ui,
        Field::new("Use Layer Masks", "Lets only the listed layers stop the fingers.").key("useLayerMasks"),
        &mut poser.use_layer_masks,
    );
    form.field(
        ui,
        Field::new("Layer Names", "With commas between them. Tables and walls are on the layer \"scenery\".")
            .key("layerNames"),
        &mut poser.layer_names,
        |ui, names| {
            let mut text = names.join(",");
            let response = ui.add(egui::TextEdit::singleline(&mut text).desired_width(f32::INFINITY));
            if response.changed() {
                *names = text.split(',').map(|name| name.trim().to_owned()).collect();
            }
            response
        },
    );
    form.field(
        ui,
        Field::new("Max Iterations", "Steps from open to closed. Fewer are quicker, but can jump a thin prop.")
            .key("maxIterations"),
        &mut poser.max_iterations,
        |ui, count| filled(ui, 1, egui::DragValue::new(count).range(1..=200).clamp_existing_to_range(false)),
    );
    form.toggle(
        ui,
        Field::new("Only Finger Tips", "Lets only a finger's tip stop it.").key("onlyFingerTips"),
        &mut poser.only_finger_tips,
    );
    form.toggle(
        ui,
        Field::new("Draw Lines", "Draws a line from the palm to the prop.").key("drawLines"),
        &mut poser.draw_lines,
    );
    let mut blend = session.player.blend();
    form.weight(
        ui,
        Field::new("Blend", "How much of the ghost's pose the master hand takes, in this preview."),
        &mut blend,
    );
    session.player.set_blend(blend);
}
