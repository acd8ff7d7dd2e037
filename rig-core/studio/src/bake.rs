//! Baking: the model with the solved motion added as its last animation.

use rigsmith_core::internal::api::bound;
use rigsmith_core::internal::document::{Scene, unique_name};
use rigsmith_core::internal::error::{InFile, Result, fault};
use rigsmith_core::internal::handling::location;
use rigsmith_core::internal::model::{Channel, Character, Clip, Pose, Trs, frame_times};
use rigsmith_core::{Error, ErrorKind, PropLocation, Solver};

use crate::glb::{Compression, Writer};
use crate::project::Project;
use crate::scene::Preview;

/// Follows the name of a clip that has been baked.
pub const SOLVED: &str = " (solved)";
/// The most poses of one bone in a bake. It keeps the file within what can be read back.
const MAX_BONE_FRAMES: f32 = 2e7;

/// A scene's solved motion.
pub struct Recording<'a> {
    character: &'a Character,
    /// The action or clip that it starts with.
    source: Option<String>,
    times: Vec<f32>,
    frames: Vec<(Pose, Vec<f32>)>,
    /// A channel that the source keys at rest is still the source's to drive, when a player blends it with others.
    keyed: Vec<Channel>,
    /// For each bound grip.
    props: Vec<PropPath>,
}

/// What a grip's prop does over a recording.
#[derive(Clone, Default)]
struct PropPath {
    /// In the world, at each frame.
    places: Vec<Trs>,
    /// Whether it is ever out of the grip's hand: at rest, on its way, or with another grip.
    leaves_hand: bool,
    is_seen: bool,
    /// Whether it came from another grip, whose path is then the whole of the prop's.
    is_received: bool,
}

fn record_props(paths: &mut [PropPath], preview: &Preview) {
    let state = preview.state();
    for (index, grip) in preview.bound().grips.grips.iter().enumerate() {
        let keeper = state.handling.keeper(index);
        if keeper != index && paths[index].is_seen && !paths[keeper].is_seen {
            paths[keeper].is_received = true;
        }
        let path = &mut paths[index];
        let place = preview.instance.prop_transform(&grip.name);
        path.places.extend(place.as_ref().map(Trs::from_plain));
        path.leaves_hand |= state.handling.is_handled(index);
    }
    for (index, path) in paths.iter_mut().enumerate() {
        path.is_seen |= !matches!(location(state, index), PropLocation::Nowhere | PropLocation::OtherGrip);
    }
}

pub fn cancelled() -> Error {
    fault(ErrorKind::Cancelled, "it was cancelled", "Nothing has been written.")
}

impl<'a> Recording<'a> {
    pub fn new(project: &'a Project, solver: &Solver, scene: &Scene, fps: f32) -> Result<Self> {
        let mut preview = Preview::new(project, solver, scene)?.with_springs_under_way();
        if preview.duration() * fps * project.skeleton().len() as f32 > MAX_BONE_FRAMES {
            let cause = format!("{:.0} seconds at {fps} keys a second is too much to bake", preview.duration());
            return Err(fault(ErrorKind::TooLarge, cause, "Lower --fps, or cut the clip.")).in_file(&project.rig.model);
        }
        let times = frame_times(preview.duration(), fps);
        let mut frames = Vec::with_capacity(times.len());
        let mut props = vec![PropPath::default(); solver.grip_names().count()];
        for (index, &time) in times.iter().enumerate() {
            if index > 0 {
                preview.advance_through_spring_steps(f64::from(time), time - times[index - 1]);
            }
            frames.push((preview.local_pose_in_world(), preview.state().weights.clone()));
            record_props(&mut props, &preview);
        }
        preview.close_spring_loop(&times, frames.iter_mut().map(|(pose, _)| pose));
        let source = preview.state().actions.playing.map(|playing| &preview.bound().actions.trees[playing.action]);
        let clips = source.iter().flat_map(|tree| &tree.leaves).map(|leaf| &preview.bound().clips[leaf.clip].clip);
        let keyed = clips.flat_map(|clip| clip.tracks()).map(|track| track.channel).collect();
        Ok(Self {
            character: project.character(),
            source: source.map(|tree| tree.name.clone()),
            times,
            frames,
            keyed,
            props,
        })
    }

    fn clip(&self, name: &str) -> Clip {
        let rest = (self.character.skeleton.rest(), &self.character.rest_weights()[..]);
        Clip::from_frames(name, &self.times, &self.frames, rest)
    }

    /// Adds it as the last animation.
    pub fn write(&self, name: &str, writer: &mut Writer) -> Result<()> {
        let name = unique_name(name, |name| self.character.clips.iter().any(|clip| clip.name == name));
        writer.add_clip(&self.character.skeleton, &self.clip(&name), &self.times, &self.keyed)
    }

    /// Adds its channels to an animation that has no motion.
    pub fn write_into(&self, animation: usize, writer: &mut Writer) -> Result<()> {
        let clip = self.clip(self.source.as_deref().unwrap_or_default());
        writer.extend_animation(animation, &self.character.skeleton, &clip, &self.times, &self.keyed)
    }
}

/// The GLB of a scene, with `fps` keys a second and nothing compressed.
pub fn bake(project: &Project, scene: &Scene, fps: f32) -> Result<Vec<u8>> {
    bake_with(project, scene, fps, Compression::Decode)
}

pub fn bake_with(project: &Project, scene: &Scene, fps: f32, compression: Compression) -> Result<Vec<u8>> {
    let skeleton = project.skeleton();
    let solver = project.solver();
    let recording = Recording::new(project, &solver, scene, fps)?;
    let model = compression.apply(&project.model.document).in_file(&project.rig.model)?;
    let mut writer = Writer::new(&model).in_file(&project.rig.model)?;
    let name = format!("{}{SOLVED}", recording.source.as_deref().unwrap_or("rest"));
    recording.write(&name, &mut writer).in_file(project.file())?;

    let grips = &bound(&solver).grips;
    for (grip, path) in grips.grips.iter().zip(&recording.props) {
        if path.is_received || !scene.used_grips().any(|name| *name == grip.name) {
            continue;
        }
        let Some(lead) = &grips.hands[grip.lead.side] else { continue };
        let Some(posable) = project.rig.posables.get(&grip.posable) else { continue };
        let transform: Trs = lead.hand.local_socket(skeleton, &grip.lead.socket, grip.scale);
        let node = if path.leaves_hand {
            writer.add_moving_node(&grip.name, &recording.times, &path.places)
        } else {
            writer.add_node(skeleton.node(lead.hand.wrist), &grip.name, &transform)
        };
        let node = node.in_file(project.file())?;
        let prop = project.library.get(&posable.model)?;
        let document = compression.apply(&prop.document).in_file(&posable.model)?;
        writer.add_prop(node, &document, &prop.character).in_file(&posable.model)?;
    }
    Ok(writer.finish())
}
