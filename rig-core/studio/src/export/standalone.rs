//! A GLB that any engine plays with no runtime: every clip and action solved, and the grips as clips and sockets.

use glam::{Affine3A, Vec3, Vec3A};
use rigsmith_core::internal::api::bound;
use rigsmith_core::internal::document::{Ground, Scene};
use rigsmith_core::internal::error::{InFile, Result};
use rigsmith_core::internal::frame::Bound;
use rigsmith_core::internal::grip::{BoundGrip, Place};
use rigsmith_core::internal::math::rotation_arc;
use rigsmith_core::internal::model::{Channel, Clip, Posed, Trs};
use rigsmith_core::{Side, Solver};

use crate::bake::{Recording, SOLVED, cancelled};
use crate::glb::Writer;
use crate::project::{KeepGoing, Project};

const FPS: f32 = 30.0;

pub fn standalone_glb(project: &Project, solver: &Solver, keep_going: KeepGoing) -> Result<Vec<u8>> {
    let bound = bound(solver);
    let floor = bound.contact.clip_floor;
    let mut writer = Writer::new(&project.model.document).in_file(&project.rig.model)?;
    let floor = Ground { place: Place::new(floor.point, rotation_arc(Vec3A::Y, floor.normal)), ..Ground::default() };
    let trees = &bound.actions.trees;
    for (index, tree) in trees.iter().enumerate() {
        if !keep_going(index as f32 / trees.len() as f32) {
            return Err(cancelled());
        }
        // An action hides a clip of its name.
        if bound.actions.find(&tree.name) == Some(index) {
            let scene = Scene { clip: Some(tree.name.clone()), surfaces: vec![floor.clone()], ..Scene::default() };
            let recording = Recording::new(project, solver, &scene, FPS)?;
            let is_in_model = project.character().clips.iter().any(|clip| clip.name == tree.name);
            let name = if is_in_model { format!("{}{SOLVED}", tree.name) } else { tree.name.clone() };
            recording.write(&name, &mut writer).in_file(project.file())?;
        }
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
