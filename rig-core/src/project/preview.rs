//! Plays a rig's scene through the runtime, as a game would: it sets the inputs and casts the rays. The viewport,
//! `bake` and `render` all get their poses here.

mod face;
mod layers;
mod walk;

use std::sync::Arc;

use glam::Affine3A;

use self::walk::Walk;
use super::{Project, Terrain, find_clip};
use crate::error::{InFile, Result, fault};
use crate::model::{Posed, Trs};
use crate::rig::{ContactSlot, GroundKind, Scene, slot_index};
use crate::runtime::{Bound, BoundContactLimb, Inputs, Instance, Solver, State, bound, state, state_mut};
use crate::solve::Plane;

/// The editor's time step, in seconds.
pub const STEP: f64 = 1.0 / 60.0;
/// How far a foot and a hand are lifted onto a surface, as fractions of the limb. A hand further under a table than
/// that is meant to be under it.
const CLIMB: [f32; 2] = [0.55, 0.25];

#[derive(Clone)]
pub struct Preview {
    pub solver: Solver,
    pub instance: Instance,
    pub inputs: Inputs,
    pub terrain: Terrain,
    /// Seconds from the start.
    pub time: f64,
    /// Of the clip, in seconds.
    pub clip_seconds: f32,
    scene: Arc<Scene>,
    slots: Vec<ContactSlot>,
    walk: Option<Arc<Walk>>,
    /// Whether there is anything upright for a hand to meet.
    walls: bool,
}

impl Preview {
    /// Settled at time 0.
    pub fn new(project: &Project, solver: &Solver, scene: &Scene) -> Result<Self> {
        let mut instance = solver.instance();
        let mut clip_seconds = 0.0;
        if let Some(wanted) = &scene.clip {
            let clip =
                &find_clip(&bound(solver).clips, wanted, |playable| &playable.clip.name).in_file(project.file())?.clip;
            instance.play(&clip.name);
            clip_seconds = clip.duration;
        }
        for grip in &scene.grips {
            if !instance.set_grip_weight(grip, 1.0, 0.0) {
                let names = solver.grip_names().collect::<Vec<_>>().join(", ");
                let mend = if names.is_empty() {
                    "Make one with `rigsmith grip`.".to_owned()
                } else {
                    format!("Its grips are: {names}.")
                };
                return Err(fault(format!("it has no grip \"{grip}\" that works"), mend)).in_file(project.file());
            }
        }
        let mut inputs = Inputs::new();
        inputs.set_look_at(scene.look_at, 1.0);
        let terrain = Terrain::new(&scene.surfaces, &project.library);
        let walk = (scene.travel > 0.0).then(|| Walk::new(&instance, clip_seconds, scene.travel, &terrain));
        let mut preview = Self {
            solver: solver.clone(),
            walk: walk.flatten().map(Arc::new),
            terrain,
            walls: scene.surfaces.iter().any(|surface| matches!(surface.kind, GroundKind::Wall | GroundKind::Mesh)),
            slots: project.rig.contact.slots().collect(),
            scene: Arc::new(scene.clone()),
            time: 0.0,
            instance,
            inputs,
            clip_seconds,
        };
        preview.settle_at(0.0);
        Ok(preview)
    }

    pub fn state(&self) -> &State {
        state(&self.instance)
    }

    pub fn pose(&self) -> &Posed {
        &self.state().pose
    }

    pub fn bound(&self) -> &Bound {
        bound(&self.solver)
    }

    pub fn world_from_model(&self) -> Affine3A {
        self.state().world_from_model
    }

    /// How long the preview is: the clip, or the whole walk.
    pub fn duration(&self) -> f32 {
        let own = self.clip_seconds.max(face::seconds(&self.scene.face, self.bound()));
        self.walk.as_ref().map_or(own, |walk| walk.seconds)
    }

    pub fn is_walking(&self) -> bool {
        self.walk.is_some()
    }

    /// Jumps to a time, with every ease finished.
    pub fn settle_at(&mut self, time: f64) {
        self.prepare(time, 0.0);
        forget_footing(&mut self.instance);
        self.instance.settle(&self.inputs);
    }

    /// Goes on to a time from the frame before, `dt` earlier. The time may have wrapped to the start.
    pub fn advance_to(&mut self, time: f64, dt: f32) {
        if self.walk.is_some() && time < self.time {
            forget_footing(&mut self.instance);
        }
        self.prepare(time, dt);
        self.instance.update(dt, &self.inputs);
    }

    /// Carries on from another preview of the same character, as after an edit.
    pub fn continue_from(&mut self, other: &Self) {
        self.settle_at(other.time.min(f64::from(self.duration())));
        let (old, new) = (other.state(), state_mut(&mut self.instance));
        new.gaze = old.gaze;
        new.contacts.iter_mut().zip(&old.contacts).for_each(|(new, old)| new.footing = old.footing);
        layers::continue_from(&mut self.instance, &other.instance);
        self.advance_to(self.time, 0.0);
    }

    /// Sets the inputs for a time, and winds the instance to `dt` before it.
    fn prepare(&mut self, time: f64, dt: f32) {
        self.time = time;
        face::prepare(&self.scene.face, &mut self.instance, time);
        layers::prepare(&self.scene.layers, &mut self.instance, &mut self.inputs);
        let walks = self.duration() > self.clip_seconds;
        let state = state_mut(&mut self.instance);
        // Without a walk, the end of the preview is the clip's last frame and not its first again.
        state.playing = state.playing.map(|(clip, _)| (clip, walks));
        (state.time, state.clock) = (time, time);
        if let Some(walk) = &self.walk {
            self.inputs.set_root(Trs::at(walk.root(time)).plain());
        }
        if !self.terrain.is_empty() {
            self.cast_rays();
        }
        let state = state_mut(&mut self.instance);
        (state.time, state.clock) = (time - f64::from(dt), time - f64::from(dt));
    }

    /// Gives each limb the plane under it, found from the frame as it would be with no planes.
    fn cast_rays(&mut self) {
        self.slots.iter().for_each(|&slot| self.inputs.clear_floor(slot));
        let mut free = None;
        for &slot in &self.slots {
            let index = slot_index(slot);
            let Some(limb) = bound(&self.solver).contact.limbs[index].as_ref().filter(|limb| limb.enabled) else {
                continue;
            };
            let free = free.get_or_insert_with(|| {
                let mut free = self.instance.clone();
                forget_footing(&mut free);
                free.settle(&self.inputs);
                free
            });
            let planned = self.walk.as_ref().and_then(|walk| walk.plane(index, self.time));
            if let Some(plane) = planned.or_else(|| self.plane_for(limb, state(free))) {
                self.inputs.set_floor(slot, plane.point.to_array(), plane.normal.to_array(), 1.0);
            }
        }
    }

    fn plane_for(&self, contact: &BoundContactLimb, free: &State) -> Option<Plane> {
        let (bound, world) = (self.bound(), free.world_from_model);
        let (limb, up) = (&bound.limbs[contact.limb], bound.contact.clip_floor.normal);
        let markers = contact.sole.posed(&bound.skeleton, &free.pose).map(|marker| world.transform_point3a(marker));
        let [root, _, end] = limb.points(&free.pose).map(|point| world.transform_point3a(point));
        let rows = [0, 2, 4].map(|row| markers[row].midpoint(markers[row + 1]));
        if !contact.is_leg && self.walls {
            let towards = rows.into_iter().chain([end]).filter_map(|point| {
                self.terrain.cast(root, (point - root).try_normalize()?, point.distance(root) + 0.3 * limb.length)
            });
            if let Some(wall) = towards.into_iter().find(|hit| hit.normal.dot(up).abs() < 0.5) {
                return Some(wall);
            }
        }
        // A hand is on a table when its middle is. A foot is on a step as soon as any of it is.
        let ground = if contact.is_leg {
            self.terrain.support(&markers, up, CLIMB[0] * limb.length)
        } else {
            self.terrain.under(rows[1], up, CLIMB[1] * limb.length)
        };
        ground.or_else(|| self.terrain.floors.iter().copied().find(|floor| floor.normal.dot(up) <= 0.05))
    }

    /// The pose with the walk's root folded into its top joints, as a file must have it.
    pub fn local_pose_in_world(&self) -> crate::model::Pose {
        let (skeleton, mut pose) = (&self.bound().skeleton, self.pose().local.clone());
        for root in skeleton.joints().filter(|&joint| self.walk.is_some() && skeleton.parent(joint).is_none()) {
            pose.set_translation(root, pose.translation(root) + self.world_from_model().translation);
        }
        pose
    }
}

/// For a jump in time or place: nothing is planted, and no ground is eased from.
fn forget_footing(instance: &mut Instance) {
    for contact in &mut state_mut(instance).contacts {
        contact.footing = Default::default();
        contact.landed.fill(None);
    }
}
