//! The preview as a plain game: a walker moves the root, and the terrain answers the runtime's probes.

use std::sync::Arc;

use glam::Vec3A;
use rigsmith_core::internal::api::{bound, state};
use rigsmith_core::internal::document::Scene;
use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::gait::walking_velocity;
use rigsmith_core::internal::model::Trs;
use rigsmith_core::{Hit, Probe, Solver};

use super::Preview;
use super::driving::{Driver, Gaits, Steering};
use super::rehearsal::Rehearsal;
use super::walker::{Build, Guide, Walker};
use crate::project::Project;
use crate::scene::ground::{GroundHit, Terrain};

/// A point of a path that is further out than this is a mistake.
const FURTHEST: f32 = 1e9;

impl Preview {
    /// The walker of a scene that has a path, or of one that travels or has a moving floor while placement is on.
    pub(super) fn walker_for(&self, project: &Project) -> Option<Walker> {
        let is_placed = project.rig.placement.enabled;
        let has_moving_floor = self.terrain.meshes.iter().any(|mesh| mesh.object.is_some());
        if self.scene.path.is_empty() && !(is_placed && (self.scene.travel > 0.0 || has_moving_floor)) {
            return None;
        }
        let pacer = self.pacer(project);
        let pace = self.pace(&pacer);
        let build = Build::of(self.bound(), pace);
        let mut points: Vec<Vec3A> = self.scene.path.iter().map(|&point| Vec3A::from(point)).collect();
        if points.is_empty() {
            let travels = self.scene.travel > 0.0 && pace != Vec3A::ZERO;
            points.extend((travels || has_moving_floor).then_some(build.anchor));
            points.extend(travels.then(|| build.anchor + build.forward * self.scene.travel.min(0.5 * FURTHEST)));
        }
        points.retain(|point| point.length() < FURTHEST);
        Walker::on_path(build, pacer, &self.terrain, &points)
    }

    /// Walks the scene once, to find its length. A solver with the feet's contact switched off, as a comparison has it,
    /// goes where the rig's own does.
    pub(super) fn begin_walk(&mut self, project: &Project, mut walker: Walker) -> Result<()> {
        let places = |solver: &Solver| !bound(solver).placement.legs.is_empty();
        let own = (project.rig.placement.enabled && !places(&self.solver)).then(|| project.solver()).filter(places);
        if let Some(own) = own {
            self.rehearsal = Self::new(project, &own, &self.scene)?.rehearsal;
            walker.guide = self.rehearsal.clone().map_or(walker.guide, Guide::Track);
        }
        self.hand_root_to(walker);
        self.settle_at(0.0);
        if self.rehearsal.is_none() {
            self.rehearsal = Some(Arc::new(Rehearsal::of(self.clone(), project.metres_per_unit())));
        }
        Ok(())
    }

    fn hand_root_to(&mut self, walker: Walker) {
        self.instance.set_root_motion_applied(false);
        self.walker = Some(walker);
        self.start = Some(Arc::new(self.checkpoint()));
    }

    /// A preview of a scene in which the character stands where it does in `from`, and goes where it is
    /// [steered](Self::steer). It has no end, and no cues.
    pub fn driven(project: &Project, solver: &Solver, scene: &Scene, gaits: &Gaits, from: &Self) -> Result<Self> {
        let scene = Scene { clip: Some(gaits.moving.clone()), cues: Vec::new(), ..scene.clone() };
        let mut preview = Self::unsettled(project, solver, &scene)?;
        let pacer = preview.pacer(project);
        let build = Build::of(bound(solver), preview.pace(&pacer));
        _ = preview.instance.cross_fade(&gaits.still, 0.0);
        preview.terrain.move_to(from.time);
        let world = from.world_from_model();
        let (start, yaw) =
            (world.transform_point3a(build.anchor), build.yaw_for(world.transform_vector3a(build.forward)));
        let keys = Guide::Keys(Driver::new(gaits.clone()));
        preview.hand_root_to(Walker::new(build, pacer, &preview.terrain, start, yaw, keys));
        preview.settle(from.time);
        Ok(preview)
    }

    /// It holds until the next call. Only a [driven](Self::driven) preview heeds it.
    pub fn steer(&mut self, steering: Steering) {
        if let Some(Walker { guide: Guide::Keys(driver), .. }) = &mut self.walker {
            driver.steering = steering;
        }
    }

    pub fn is_driven(&self) -> bool {
        matches!(self.walker, Some(Walker { guide: Guide::Keys(_), .. }))
    }

    /// Whether the action that plays has a pace to follow a path at.
    pub fn has_pace(&self, project: &Project) -> bool {
        self.pace(&self.pacer(project)) != Vec3A::ZERO
    }

    /// The velocity that keeps the feet of the action that plays from sliding.
    fn pace(&self, pacer: &Solver) -> Vec3A {
        let mut mixer = state(&self.instance).actions.mixer.clone();
        mixer.settle();
        walking_velocity(&bound(pacer).actions, &mixer)
    }

    /// A solver that measures the strides of the clips. The runtime does so only for placement and the foot events.
    fn pacer(&self, project: &Project) -> Solver {
        if !self.bound().gait.legs.is_empty() {
            return self.solver.clone();
        }
        let mut measuring = project.clone();
        measuring.rig.events.feet = true;
        measuring.solver()
    }

    /// Whether its root is moved as a game would move it.
    pub fn has_walker(&self) -> bool {
        self.walker.is_some()
    }

    /// Where the character stands at each [`STEP`](super::STEP) of its path.
    pub fn trail(&self) -> Vec<Vec3A> {
        self.rehearsal.iter().flat_map(|rehearsal| rehearsal.positions()).collect()
    }

    /// A sentence for each thing that is wrong with its path.
    pub fn path_warnings(&self) -> &[String] {
        self.rehearsal.as_ref().map_or(&[], |rehearsal| &rehearsal.warnings)
    }

    /// The model's origin in the world, without the jolt of each step. A camera goes along with it.
    pub fn steady_root(&self) -> Vec3A {
        let root = self.world_from_model().translation;
        let Some(Walker { build, stand, .. }) = &self.walker else {
            // A floor that is dragged would run away from the pointer if the camera rose with it.
            return root - self.standing.map_or(Vec3A::ZERO, |build| build.up * self.floor_level(&build));
        };
        root + build.up * (stand.eased_height.value - stand.position.dot(build.up))
    }

    pub(super) fn move_walker(&mut self, time: f64, dt: f32) {
        let Some(walker) = &mut self.walker else { return };
        for mesh in &self.terrain.meshes {
            if let Some(object) = mesh.object {
                self.inputs.set_object(object, Some(Trs::from_matrix(&mesh.world_from_mesh).plain()));
            }
        }
        walker.advance(&self.terrain, &mut self.instance, &mut self.inputs, time, dt);
    }

    pub(super) fn answer_probes(&mut self) {
        let (terrain, belt) = (&self.terrain, self.belt());
        self.instance.cast_probes(&self.inputs, |probe| {
            if let Some(belt) = &belt {
                return belt.probe(probe);
            }
            let found = terrain.probe(probe)?;
            let hit = Hit::new(found.point.to_array(), found.normal.to_array());
            Some(found.mesh.and_then(|mesh| terrain.meshes[mesh].object).map_or(hit, |object| hit.on_object(object)))
        });
    }
}

impl Terrain {
    pub fn probe(&self, probe: &Probe) -> Option<GroundHit> {
        self.ray(probe.origin().into(), probe.direction().into(), probe.length())
    }
}
