//! A GLB that any engine plays with no runtime: every clip and action solved, and the grips as clips and sockets.

use glam::{Affine3A, Vec3, Vec3A};
use rigsmith_core::internal::api::bound;
use rigsmith_core::internal::document::{Ground, Scene};
use rigsmith_core::internal::error::{InFile, Result, fault};
use rigsmith_core::internal::frame::Bound;
use rigsmith_core::internal::gltf::{Document, list};
use rigsmith_core::internal::grip::{BoundGrip, Place};
use rigsmith_core::internal::math::rotation_arc;
use rigsmith_core::internal::model::{Channel, Clip, Posed, Trs};
use rigsmith_core::{ErrorKind, Side, Solver};

use super::Extras;
use crate::bake::{Recording, SOLVED, cancelled};
use crate::glb::{Writer, clear_motion, drop_unused_data};
use crate::project::{KeepGoing, Project};

const FPS: f32 = 30.0;

/// The names of the actions and clips that a baked GLB can have. An action hides a clip of its name.
pub fn bakeable_clips(solver: &Solver) -> Vec<&str> {
    let actions = &bound(solver).actions;
    let trees = actions.trees.iter().enumerate();
    trees.filter(|(index, tree)| actions.find(&tree.name) == Some(*index)).map(|(_, tree)| tree.name.as_str()).collect()
}

/// In the rig's order, each once.
fn chosen_clips<'a>(solver: &'a Solver, extras: &Extras) -> Result<Vec<&'a str>> {
    let mut clips = bakeable_clips(solver);
    let Some(chosen) = &extras.baked_clips else { return Ok(clips) };
    if let Some(unknown) = chosen.iter().find(|name| !clips.contains(&name.as_str())) {
        let mend = if clips.is_empty() {
            "It has none at all.".to_owned()
        } else {
            format!("Choose from: {}.", clips.join(", "))
        };
        return Err(fault(ErrorKind::NotFound, format!("it has no clip or action \"{unknown}\""), mend));
    }
    clips.retain(|clip| chosen.iter().any(|name| name == clip));
    Ok(clips)
}

/// The model as the solved clips are added to it.
struct Base<'a> {
    document: Document,
    /// The clip's name for each animation that is left.
    clips: Vec<&'a str>,
}

impl<'a> Base<'a> {
    /// It lacks the clips that are not chosen, and the motion of those that are to be replaced.
    fn new(project: &'a Project, solved: &[&str], extras: &Extras) -> Self {
        let mut document = project.model.document.clone();
        let (mut clips, mut animations) = (Vec::new(), Vec::new());
        for (clip, animation) in project.character().clips.iter().zip(list(&document.json["animations"])) {
            let is_solved = solved.contains(&clip.name.as_str());
            if !is_solved && extras.baked_clips.is_some() {
                continue;
            }
            let mut animation = animation.clone();
            if is_solved && extras.replace_clips {
                clear_motion(&mut animation);
            }
            clips.push(clip.name.as_str());
            animations.push(animation);
        }
        if let Some(root) = document.json.as_object_mut().filter(|_| animations.is_empty()) {
            root.shift_remove("animations");
        } else {
            document.json["animations"] = animations.into();
        }
        if extras.replace_clips || extras.baked_clips.is_some() {
            drop_unused_data(&mut document.json);
        }
        Self { document, clips }
    }
}

pub fn standalone_glb(project: &Project, solver: &Solver, extras: &Extras, keep_going: KeepGoing) -> Result<Vec<u8>> {
    if project.rig.placement.enabled {
        let unplaced = project.without_placement();
        return standalone_glb(&unplaced, &unplaced.solver(), extras, keep_going);
    }
    let bound = bound(solver);
    let solved = chosen_clips(solver, extras).in_file(project.file())?;
    let base = Base::new(project, &solved, extras);
    let model = extras.compression.apply(&base.document).in_file(&project.rig.model)?;
    let mut writer = Writer::new(&model).in_file(&project.rig.model)?;
    writer.shorten_still_channels();
    let floor = bound.contact.clip_floor;
    let floor = Ground { place: Place::new(floor.point, rotation_arc(Vec3A::Y, floor.normal)), ..Ground::default() };
    for (index, &name) in solved.iter().enumerate() {
        if !keep_going(index as f32 / solved.len() as f32) {
            return Err(cancelled());
        }
        let scene = Scene { clip: Some(name.to_owned()), surfaces: vec![floor.clone()], ..Scene::default() };
        let recording = Recording::new(project, solver, &scene, FPS)?;
        let written = match base.clips.iter().position(|&clip| clip == name) {
            Some(animation) if extras.replace_clips => recording.write_into(animation, &mut writer),
            Some(_) => recording.write(&format!("{name}{SOLVED}"), &mut writer),
            None => recording.write(name, &mut writer),
        };
        written.in_file(project.file())?;
    }
    for grip in &bound.grips.grips {
        add_grip(bound, grip, &mut writer).in_file(project.file())?;
    }
    Ok(writer.finish())
}

/// A clip of the fingers alone, a node for the prop, and under that one for the second hand's wrist.
fn add_grip(bound: &Bound, grip: &BoundGrip, writer: &mut Writer) -> Result<()> {
    let skeleton = &*bound.skeleton;
    let hand_of = |side: Side| Some(&bound.grips.hands[side].as_ref()?.hand);
    let Some(lead) = hand_of(grip.lead.side) else { return Ok(()) };
    let mut pose = Posed::at_rest(skeleton);
    let mut bones = Vec::new();
    let socket = lead.local_socket(skeleton, &grip.lead.socket, grip.scale);
    let socket = writer.add_node(skeleton.node(lead.wrist), &format!("{} socket", grip.name), &socket)?;
    for side in [Some(&grip.lead), grip.second.as_ref()].into_iter().flatten() {
        let Some(hand) = hand_of(side.side) else { continue };
        hand.apply(skeleton, &mut pose, &side.turns, 1.0);
        bones.extend(hand.fingers.iter().flat_map(|finger| &finger.joints).map(|&joint| Channel::Rotation(joint)));
        if side.side != grip.lead.side {
            let prop = side.socket * Affine3A::from_scale(Vec3::splat(grip.scale));
            let wrist = Trs::from_matrix(&(prop.inverse() * skeleton.rest_model()[hand.wrist]));
            writer.add_node(socket, &format!("{} second hand", grip.name), &wrist)?;
        }
    }
    let times = [0.0, 1.0 / FPS];
    let frames = [(pose.local.clone(), Vec::new()), (pose.local, Vec::new())];
    let clip = Clip::from_frames(&format!("{} grip", grip.name), &times, &frames, (skeleton.rest(), &[]));
    writer.add_clip(skeleton, &clip, &times, &bones)
}
