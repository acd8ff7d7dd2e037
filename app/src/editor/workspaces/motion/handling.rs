//! The cues that handle a prop: their fields, and scenes that show them.

use anyhow::Context;
use eframe::egui::{self, Ui};
use glam::{Affine3A, Quat, Vec3A};
use rigsmith_core::Finger;
use rigsmith_core::internal::document::{Choice, Cue, CueKind, Ground, GroundKind, Rig, Scene};
use rigsmith_core::internal::frame::Bound;
use rigsmith_core::internal::grip::{Grip, Place};
use rigsmith_core::internal::handling::{HandlingAction, HandlingCue};
use rigsmith_core::internal::math::{Bounds, angle_about, reject};
use rigsmith_core::internal::model::{FINGERS, Role, Sided};
use rigsmith_studio::project::Project;

use super::fields::{names_ui, pick_ui};
use super::stages;
use super::staging::Staged;
use crate::editor::session::form::{Field, Form};
use crate::editor::session::staging::{Body, first_clip, own_or_borrowed, surface};
use crate::grip_batch::{self, Request};

/// How long a new cue's move takes, and a finger's.
pub const MOVE_SECONDS: f32 = 1.6;
const FINGER_SECONDS: f32 = 0.15;
/// A new finger cue's curl: about a trigger's pull.
const TRIGGER_CURL: f32 = 0.25;
/// From the shoulder to a handle that is easy to take, in lengths of the arm: outwards, up and ahead.
const WITHIN_REACH: Vec3A = Vec3A::new(0.4, -0.6, 0.72);
/// How far ahead of the ankles a table starts at least, in lengths of the leg.
const TABLE_CLEARANCE: f32 = 0.33;
/// A longer prop than this, in lengths of the hand, is laid down.
const TALLEST_STANDING: f32 = 2.2;
/// The longest props that are holstered there, in lengths of the hand.
const LONGEST_ON_THIGH: f32 = 2.2;
const LONGEST_ON_HIP: f32 = 6.5;

pub fn cue(time: f32, grip: &str, handling: HandlingCue) -> Cue {
    let is_finger = handling.action == HandlingAction::CurlFinger;
    Cue {
        time,
        kind: CueKind::Grip,
        name: grip.to_owned(),
        value: if is_finger { TRIGGER_CURL } else { 1.0 },
        seconds: if is_finger { FINGER_SECONDS } else { MOVE_SECONDS },
        handling: Some(handling),
        ..Cue::default()
    }
}

pub fn action(action: HandlingAction) -> HandlingCue {
    HandlingCue { action, ..HandlingCue::default() }
}

/// The grip of the scene, or else any.
pub fn grip_at_hand(rig: &Rig) -> Option<String> {
    rig.scene.used_grips().chain(rig.grips.keys()).find(|name| rig.grips.contains_key(*name)).cloned()
}

/// The grips that can take a grip's prop from it.
fn partners(rig: &Rig, grip: &str) -> Vec<String> {
    let Some(giver) = rig.grips.get(grip) else { return Vec::new() };
    let is_partner = |other: &Grip| other.posable == giver.posable && other.hand != giver.hand;
    rig.grips.iter().filter(|(_, other)| is_partner(other)).map(|(name, _)| name.clone()).collect()
}

/// Gives the props of an older rig what a socket needs to hang them the right way.
pub fn measure_props(project: &mut Project) {
    for posable in project.rig.posables.values_mut().filter(|posable| posable.middle.is_none()) {
        posable.middle = project.library.get(&posable.model).ok().and_then(|model| model.middle());
    }
}

/// A place before the character where a grip's prop is easily taken. The prop stands as in its file if the hand can
/// take it so, and else lies as the hand would have it with its palm down.
fn place_in_reach(project: &Project, name: &str) -> Option<Affine3A> {
    let grip = project.rig.grips.get(name)?;
    let hand = project.hand(grip.hand).ok()?;
    let (skeleton, roles) = (project.skeleton(), project.roles());
    let at = |role| roles.get(role).map(|joint| skeleton.position(joint));
    let (shoulder, elbow) = (at(Role::UpperArm(grip.hand))?, at(Role::LowerArm(grip.hand))?);
    let arm = shoulder.distance(elbow) + elbow.distance(hand.origin);
    let frame = roles.body_frame(skeleton);
    let (up, ahead) = (frame * Vec3A::Y, frame * Vec3A::Z);

    let prop_from_hand = hand.socket_of(&grip.hold).inverse();
    let [along, across, palm] =
        [hand.along, hand.across, hand.palm].map(|axis| prop_from_hand.transform_vector3a(axis));
    let length = project.prop_length(project.rig.posables.get(&grip.posable)?).ok()? * grip.prop_scale;
    let stands = palm.y < -0.5 || (across.y > 0.5 && length < TALLEST_STANDING * hand.length);
    let top = if stands { Vec3A::Y } else { -palm };
    let upright = Quat::from_rotation_arc(top.into(), up.into());
    let turn = Quat::from_axis_angle(up.into(), angle_about(up, reject(upright * along, up), ahead)) * upright;
    let handle = shoulder + frame * (WITHIN_REACH * Vec3A::new(grip.hand.sign(), 1.0, 1.0)) * arm;
    let origin = handle - turn * prop_from_hand.transform_point3a(hand.palm_centre());
    Some(Affine3A::from_rotation_translation(turn, origin.into()))
}

/// A cue that works as it is, as far as the rig allows.
pub fn new_cue(project: &mut Project, time: f32, wanted: HandlingAction) -> Cue {
    measure_props(project);
    let rig = &project.rig;
    let earlier = rig.scene.cues.iter().filter(|cue| cue.time <= time);
    let moves = earlier.filter_map(|cue| Some((cue, cue.handling()?)));
    let last = moves
        .filter(|(_, last)| last.action != HandlingAction::CurlFinger)
        .max_by(|a, b| a.0.time.total_cmp(&b.0.time));
    let last_grip = last.map(|(cue, last)| if last.action == HandlingAction::HandOver { &last.to } else { &cue.name });
    let grip = last_grip.cloned().or_else(|| grip_at_hand(rig)).unwrap_or_default();
    let stands =
        rig.grips.get(&grip).and_then(|grip| rig.posables.get(&grip.posable)).is_some_and(|prop| prop.place.is_some());
    let mut handling = action(wanted);
    match wanted {
        HandlingAction::PickUp if last.is_some() || stands => {}
        HandlingAction::PickUp | HandlingAction::PutDown => {
            handling.place = place_in_reach(project, &grip).as_ref().map(Place::of);
        }
        HandlingAction::Holster => handling.socket = usual_socket(project, &grip).unwrap_or_default(),
        HandlingAction::HandOver => handling.to = partners(rig, &grip).into_iter().next().unwrap_or_default(),
        HandlingAction::CurlFinger => {}
    }
    cue(time, &grip, handling)
}

/// The back for a long gun or anything longer than a sword, the near thigh for a short thing, and else the far hip.
fn usual_socket(project: &Project, name: &str) -> Option<String> {
    let rig = &project.rig;
    let grip = rig.grips.get(name)?;
    let posable = rig.posables.get(&grip.posable)?;
    let length = project.prop_length(posable).ok()? * grip.prop_scale / project.hand(grip.hand).ok()?.length;
    let has_stock = posable.muzzle.as_ref().is_some_and(|muzzle| muzzle.stock.is_some());
    let usual = if has_stock || length > LONGEST_ON_HIP {
        format!("{}Back", grip.hand.name())
    } else if length < LONGEST_ON_THIGH {
        format!("{}Thigh", grip.hand.name())
    } else {
        format!("{}Hip", grip.hand.other().name())
    };
    if rig.sockets.contains_key(&usual) { Some(usual) } else { rig.sockets.keys().next().cloned() }
}

pub fn title(cue: &Cue, handling: &HandlingCue) -> String {
    format!("{} {}", handling.action.label(), cue.name)
}

pub fn cue_ui(form: &mut Form, path: &str, cue: &mut Cue, rig: &Rig, bound: &Bound, ui: &mut Ui) {
    let Some(handling) = &mut cue.handling else { return };
    let sockets: Vec<String> = bound.handling.sockets.iter().map(|socket| socket.name.clone()).collect();
    match handling.action {
        HandlingAction::PickUp | HandlingAction::PutDown => {
            let mut has_place = handling.place.is_some();
            let tip = "Without one, the prop is taken from where it rests, or put back where it was taken from.";
            form.toggle(ui, Field::new("Has a Place", tip), &mut has_place);
            let ahead = bound.torso.frame * Vec3A::new(0.0, 0.55, 0.22) * bound.torso.height;
            handling.place = has_place.then(|| handling.place.take().unwrap_or(Place::new(ahead, Quat::IDENTITY)));
            if let Some(place) = &mut handling.place {
                form.place(ui, place, 1.0);
            } else if handling.action == HandlingAction::PickUp {
                let field = Field::new("Starts In", "The socket that the prop is in, if this is its first cue.");
                form.field(ui, field, &mut handling.socket, |ui, socket| {
                    names_ui(ui, socket, &sockets, Some("None"), ui.available_width())
                });
            }
        }
        HandlingAction::Holster => {
            pick_ui(form, Field::new("Socket", "Where on the body it goes."), &mut handling.socket, &sockets, ui)
        }
        HandlingAction::HandOver => {
            let field = Field::new("To", "A grip of the other hand on the same prop. Mirror, in the Poser, makes one.");
            pick_ui(form, field, &mut handling.to, &partners(rig, &cue.name), ui);
        }
        HandlingAction::CurlFinger => {
            form.field(ui, Field::new("Finger", "Of the grip's leading hand."), &mut handling.finger, finger_ui);
            let field = Field::new("Curl", "0 is as the grip has it, 1 as in a fist, and -1 straight.");
            form.number(ui, field, &mut cue.value, "", -1.0..=1.0);
        }
    }
    form.number(ui, Field::new("Over", "How long the whole move takes."), &mut cue.seconds, " s", 0.0..=5.0);
    form.problems_ui(ui, path);
}

fn finger_ui(ui: &mut Ui, chosen: &mut Finger) -> egui::Response {
    let list = egui::ComboBox::from_id_salt("finger").width(ui.available_width()).selected_text(chosen.name());
    let options =
        |ui: &mut Ui| FINGERS.into_iter().for_each(|finger| _ = ui.selectable_value(chosen, finger, finger.name()));
    list.show_ui(ui, options).response
}

/// The grip to stage, which is a new one on the sample sword if the rig has none.
pub fn grip_to_stage(project: &mut Project) -> anyhow::Result<String> {
    measure_props(project);
    if let Some(name) = grip_at_hand(&project.rig) {
        return Ok(name);
    }
    let request = Request { prop: "builtin:sword".to_owned(), side: rigsmith_core::Side::Right, ..Request::default() };
    let outcome = grip_batch::run(project, &[request], &|_| true).pop().context("No grip was found.")?;
    outcome.result.map(|_| outcome.name).map_err(anyhow::Error::msg)
}

/// Takes a prop from a table, holsters and draws it, passes it to the other hand and back, and puts it down.
pub fn stage(project: &mut Project) -> anyhow::Result<Staged> {
    let grip = grip_to_stage(project)?;
    let place =
        place_in_reach(project, &grip).context("The grip's hand has no arm. Give the arm its roles in Setup.")?;
    let stored = project.rig.grips[&grip].clone();
    let partner = match partners(&project.rig, &grip).into_iter().next() {
        Some(partner) => Some(partner),
        // A character with one hand does without.
        None => project.bring_grip(&project.clone(), &grip, stored.hand.other(), &|_| true).ok().flatten(),
    };

    let mut moves = vec![(&grip, HandlingCue { place: Some(Place::of(&place)), ..action(HandlingAction::PickUp) })];
    if let Some(socket) = usual_socket(project, &grip) {
        moves.push((&grip, HandlingCue { socket, ..action(HandlingAction::Holster) }));
        moves.push((&grip, action(HandlingAction::PickUp)));
    }
    if let Some(partner) = &partner {
        moves.push((&grip, HandlingCue { to: partner.clone(), ..action(HandlingAction::HandOver) }));
        moves.push((partner, HandlingCue { to: grip.clone(), ..action(HandlingAction::HandOver) }));
    }
    moves.push((&grip, HandlingCue { place: Some(Place::of(&place)), ..action(HandlingAction::PutDown) }));
    let timed = moves.into_iter().enumerate();
    let cues = timed.map(|(index, (grip, handling))| cue(start_of(index), grip, handling)).collect();

    let table = table_under(project, &stored, &place);
    let clip = own_or_borrowed(project, "idle").or_else(|| first_clip(project));
    project.rig.scene =
        Scene { clip, cues, grips: vec![grip], surfaces: table.into_iter().collect(), ..Scene::default() };
    Ok(Staged { open_row: stages::CUES, notice: "Click a cue to change it, or to drag its place in the viewport." })
}

/// A table for a prop at this place. The handle of a long prop stands over its edge, so that fingers can close round it.
fn table_under(project: &Project, grip: &Grip, place: &Affine3A) -> Option<Ground> {
    let model = project.library.get(&project.rig.posables.get(&grip.posable)?.model).ok()?;
    let hand = project.hand(grip.hand).ok()?;
    let palm = (*place * hand.socket_of(&grip.hold).inverse()).transform_point3a(hand.palm_centre());
    let corners =
        || model.triangles().iter().flatten().map(|&corner| place.transform_point3a(corner * grip.prop_scale));
    let is_clear_of_hand = |corner: &Vec3A| (*corner - palm).with_y(0.0).length() > 0.7 * hand.length;
    let body = Body::of(project);
    let from_feet = |corner: Vec3A| body.frame.inverse() * (corner - body.origin);
    let mut top = Bounds::of(corners().filter(is_clear_of_hand).map(from_feet))
        .or_else(|| Bounds::of(corners().map(from_feet)))?;
    let size = top.size().max(Vec3A::splat(hand.length));
    let near_edge = (top.centre().z - 0.5 * size.z).max(TABLE_CLEARANCE * body.leg);
    top.max.z = top.max.z.max(near_edge + hand.length);
    top.min.z = near_edge;
    let size = Vec3A::new(size.x, top.min.y, top.size().z);
    let place = body.origin + body.frame * top.centre().with_y(0.0);
    (size.y > 0.0).then(|| surface(GroundKind::Table, place, body.frame, size.to_array()))
}

/// The time of a staged move, with a rest after each.
pub fn start_of(index: usize) -> f32 {
    const REST_SECONDS: f32 = 0.4;
    REST_SECONDS + index as f32 * (MOVE_SECONDS + REST_SECONDS)
}
