//! Plays a rig's scene through the runtime, as a game would: it sets the inputs and casts the rays. The viewport,
//! `bake` and `render` all get their poses here.

use glam::{Affine3A, Vec3A};

use super::{Project, Terrain, find_clip};
use crate::error::{InFile, Result, fault};
use crate::model::{Posed, Trs};
use crate::rig::{ContactSlot, Extremity, GroundKind, Scene, slot_index};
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
    slots: Vec<ContactSlot>,
    /// The velocity that keeps the feet from sliding, and how far the walk goes.
    walk: Option<(Vec3A, f32)>,
    /// Whether there is anything upright for a hand to meet.
    walls: bool,
}

impl Preview {
    /// Settled at time 0.
    pub fn new(project: &Project, solver: &Solver, scene: &Scene) -> Result<Self> {
        let file = || project.path.as_ref().map_or_else(|| project.rig.model.clone().into(), Clone::clone);
        let mut instance = solver.instance();
        let mut clip_seconds = 0.0;
        if let Some(wanted) = &scene.clip {
            let clip = &find_clip(&bound(solver).clips, wanted, |playable| &playable.clip.name).in_file(file())?.clip;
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
                return Err(fault(format!("it has no grip \"{grip}\" that works"), mend)).in_file(file());
            }
        }
        let mut inputs = Inputs::new();
        inputs.set_look_at(scene.look_at, 1.0);
        let mut preview = Self {
            solver: solver.clone(),
            walk: Some(scene.travel)
                .filter(|&travel| travel > 0.0)
                .and_then(|travel| Some((stride_velocity(&instance, clip_seconds)?, travel))),
            terrain: Terrain::new(&scene.surfaces, &project.library),
            walls: scene.surfaces.iter().any(|surface| matches!(surface.kind, GroundKind::Wall | GroundKind::Mesh)),
            slots: project.rig.contact.slots().collect(),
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
        self.walk.map_or(self.clip_seconds, |(velocity, travel)| (travel / velocity.length()).min(120.0))
    }

    pub fn is_walking(&self) -> bool {
        self.walk.is_some()
    }

    /// Jumps to a time, with every ease finished.
    pub fn settle_at(&mut self, time: f64) {
        self.prepare(time, 0.0);
        state_mut(&mut self.instance).contacts.iter_mut().for_each(|contact| contact.footing = Default::default());
        self.instance.settle(&self.inputs);
    }

    /// Goes on to a time from the frame before, `dt` earlier. The time may have wrapped to the start.
    pub fn advance_to(&mut self, time: f64, dt: f32) {
        self.prepare(time, dt);
        self.instance.update(dt, &self.inputs);
    }

    /// Carries on from another preview of the same character, as after an edit.
    pub fn continue_from(&mut self, other: &Self) {
        self.settle_at(other.time.min(f64::from(self.duration())));
        let (old, new) = (other.state(), state_mut(&mut self.instance));
        new.gaze = old.gaze;
        new.contacts.iter_mut().zip(&old.contacts).for_each(|(new, old)| new.footing = old.footing);
        self.advance_to(self.time, 0.0);
    }

    /// Sets the inputs for a time, and winds the instance to `dt` before it.
    fn prepare(&mut self, time: f64, dt: f32) {
        self.time = time;
        let walks = self.walk.is_some();
        let state = state_mut(&mut self.instance);
        // Without a walk, the end of the preview is the clip's last frame and not its first again.
        state.playing = state.playing.map(|(clip, _)| (clip, walks));
        (state.time, state.clock) = (time, time);
        if let Some((velocity, _)) = self.walk {
            let up = self.bound().contact.clip_floor.normal;
            let level = velocity * time as f32;
            self.inputs.set_root(Trs::at(level + up * self.body_height(level, velocity.normalize())).plain());
        }
        if !self.terrain.is_empty() {
            self.cast_rays();
        }
        let state = state_mut(&mut self.instance);
        (state.time, state.clock) = (time - f64::from(dt), time - f64::from(dt));
    }

    /// The ground's height under a walking body, averaged over a stride so that stairs carry it as a ramp would.
    fn body_height(&self, place: Vec3A, heading: Vec3A) -> f32 {
        const SAMPLES: i32 = 48;
        let floor = self.bound().contact.clip_floor;
        let size = self.bound().skeleton.size();
        let height = |step: i32| {
            let point = floor.point + place + heading * (0.22 * size * step as f32 / SAMPLES as f32);
            self.terrain.under(point, floor.normal, 4.0 * size).map_or(0.0, |ground| floor.height(ground.point))
        };
        let weight = |step: i32| (SAMPLES + 1 - step.abs()) as f32;
        (-SAMPLES..=SAMPLES).map(|step| height(step) * weight(step)).sum::<f32>()
            / (-SAMPLES..=SAMPLES).map(weight).sum::<f32>()
    }

    /// Gives each limb the plane under it, found from the frame as it would be with no planes.
    fn cast_rays(&mut self) {
        self.slots.iter().for_each(|&slot| self.inputs.clear_floor(slot));
        let mut free = self.instance.clone();
        state_mut(&mut free).contacts.iter_mut().for_each(|contact| contact.footing = Default::default());
        free.settle(&self.inputs);
        for &slot in &self.slots {
            let limb = bound(&self.solver).contact.limbs[slot_index(slot)].as_ref().filter(|limb| limb.enabled);
            if let Some(plane) =
                limb.and_then(|limb| self.plane_for(limb, state(&free), matches!(slot, ContactSlot::Hand(_))))
            {
                self.inputs.set_floor(slot, plane.point.to_array(), plane.normal.to_array(), 1.0);
            }
        }
    }

    fn plane_for(&self, contact: &BoundContactLimb, free: &State, is_hand: bool) -> Option<Plane> {
        let (bound, world) = (self.bound(), free.world_from_model);
        let (limb, up) = (&bound.limbs[contact.limb], bound.contact.clip_floor.normal);
        let markers = contact.sole.posed(&bound.skeleton, &free.pose).map(|marker| world.transform_point3a(marker));
        let [root, _, end] = limb.points(&free.pose).map(|point| world.transform_point3a(point));
        let rows = [0, 2, 4].map(|row| markers[row].midpoint(markers[row + 1]));
        if is_hand && self.walls {
            let towards = rows.into_iter().chain([end]).filter_map(|point| {
                self.terrain.cast(root, (point - root).try_normalize()?, point.distance(root) + 0.3 * limb.length)
            });
            if let Some(wall) = towards.into_iter().find(|hit| hit.normal.dot(up).abs() < 0.5) {
                return Some(wall);
            }
        }
        // A hand is on a table when its middle is. A foot is on a step as soon as any of it is.
        let points = if is_hand { &rows[1..2] } else { &rows[..] };
        let grounds =
            points.iter().filter_map(|&point| self.terrain.under(point, up, CLIMB[usize::from(is_hand)] * limb.length));
        let steep = || self.terrain.floors.iter().copied().find(|floor| floor.normal.dot(up) <= 0.05);
        // Of the planes under heel, ball and tip, the one that the foot must be lifted most to clear.
        grounds.min_by(|a, b| a.height(rows[1]).total_cmp(&b.height(rows[1]))).or_else(steep)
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

/// The velocity at which a clip that stays on the spot seems to travel: the opposite of that of its feet while they
/// are down. `None` for a clip that does not walk.
fn stride_velocity(playing: &Instance, seconds: f32) -> Option<Vec3A> {
    const SAMPLES: usize = 64;
    let (mut instance, bound) = (playing.clone(), bound(&playing.solver));
    let feet: Vec<_> = bound.contact.limbs.iter().flatten().filter(|limb| limb.extremity == Extremity::Feet).collect();
    let (floor, dt) = (bound.contact.clip_floor, seconds / SAMPLES as f32);
    let mut frames: Vec<Vec<Vec3A>> = Vec::new();
    for _ in 0..SAMPLES {
        instance.update(dt, &Inputs::new());
        frames.push(feet.iter().flat_map(|foot| foot.sole.posed(&bound.skeleton, &state(&instance).pose)).collect());
    }
    let length = bound.limbs[feet.first()?.limb].length;
    let lowest = frames.iter().flatten().map(|&marker| floor.height(marker)).fold(f32::MAX, f32::min);
    let mut steps: Vec<Vec3A> = (frames.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1])))
        .filter(|(a, b)| floor.height(**a).max(floor.height(**b)) < lowest + 0.025 * length)
        .map(|(a, b)| crate::model::math::across(*a - *b, floor.normal) / dt)
        .collect();
    let heading = steps.iter().sum::<Vec3A>().try_normalize()?;
    steps.sort_by(|a, b| a.dot(heading).total_cmp(&b.dot(heading)));
    let speed = steps[steps.len() / 2].dot(heading);
    // A gait goes straight ahead or straight aside. What is left over is the feet's own sway.
    let axes = [Vec3A::X, Vec3A::Z, Vec3A::NEG_X, Vec3A::NEG_Z].map(|axis| bound.torso.frame * axis);
    (speed > 0.1 * length).then(|| axes.into_iter().find(|axis| axis.dot(heading) > 0.95).unwrap_or(heading) * speed)
}
