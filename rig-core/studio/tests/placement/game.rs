//! A plain game: it moves a root, snaps it to the ground under it, and casts the rays that it is asked for.

use glam::{Affine3A, Quat, Vec3A};
use rigsmith_core::internal::api::bound;
use rigsmith_core::internal::contact::slot_index;
use rigsmith_core::{EventKind, Hit, Inputs, Instance, Probe, Solver, Transform};

use super::level::Level;

/// The object that the level is, in a game whose level moves.
pub const PLATFORM: usize = 3;

pub struct Game<'a> {
    pub level: &'a Level,
    pub hero: Instance,
    pub inputs: Inputs,
    pub dt: f32,
    /// The root in the level's own space, and its size.
    pub position: Vec3A,
    pub yaw: f32,
    to_face_forward: f32,
    pub scale: f32,
    /// Where the level is, if it moves.
    pub platform: Option<Affine3A>,
    pub applies_factor: bool,
    /// With this, the hits are handed back a frame late.
    pub batch: Option<Vec<(u32, Option<Hit>)>>,
    /// With this, the game has an animation system of its own, and this stands in for it.
    pub animator: Option<(Instance, Vec<Transform>)>,
    pub most_probes: usize,
    /// The limbs whose last event was that they came down, by their places among the contact limbs.
    pub planted: Vec<usize>,
}

fn plain(matrix: Affine3A) -> Transform {
    let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
    Transform { translation: translation.into(), rotation: rotation.to_array(), scale: scale.into() }
}

impl<'a> Game<'a> {
    pub fn new(solver: &Solver, action: &str, level: &'a Level) -> Self {
        let mut hero = solver.instance();
        assert!(hero.play(action), "{action}");
        hero.set_speed_factor_applied(true);
        let forward = bound(solver).torso.frame * Vec3A::Z;
        Self {
            level,
            hero,
            inputs: Inputs::new(),
            dt: 1.0 / 60.0,
            position: Vec3A::ZERO,
            yaw: 0.0,
            to_face_forward: -forward.x.atan2(forward.z),
            scale: 1.0,
            platform: None,
            applies_factor: true,
            batch: None,
            animator: None,
            most_probes: 0,
            planted: Vec::with_capacity(8),
        }
    }

    pub fn with_own_animation(mut self, solver: &Solver) -> Self {
        self.animator = Some((self.hero.clone(), vec![Transform::IDENTITY; solver.bone_count()]));
        self
    }

    pub fn at_steady_speed(mut self) -> Self {
        self.applies_factor = false;
        self.hero.set_speed_factor_applied(false);
        self
    }

    /// Of the action, in metres a second.
    pub fn clip_speed(&self) -> f32 {
        let mut hero = self.hero.clone();
        hero.settle(&Inputs::new());
        Vec3A::from(hero.clip_velocity()).length() * self.scale
    }

    pub fn level_from_model(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(
            glam::Vec3::splat(self.scale),
            Quat::from_rotation_y(self.yaw + self.to_face_forward),
            self.position.into(),
        )
    }

    /// Of a bone, in the level's space.
    pub fn bone(&self, bone: usize) -> Affine3A {
        self.level_from_model()
            * Affine3A::from_mat4(glam::Mat4::from_cols_array(&self.hero.model_matrix(bone).unwrap()))
    }

    pub fn frame(&mut self, velocity: Vec3A) {
        self.position += velocity * (self.dt * if self.applies_factor { self.hero.speed_factor() } else { 1.0 });
        if let Some((ground, _)) = self.level.cast_down(self.position + Vec3A::Y * 0.5, 1.0) {
            self.position.y = ground.y;
        }
        self.solve();
        let (level, platform) = (self.level, self.platform);
        match &mut self.batch {
            None => self.hero.cast_probes(&self.inputs, |probe| cast(level, platform, probe)),
            Some(batch) => {
                batch.drain(..).for_each(|(id, hit)| assert!(self.hero.set_hit(&self.inputs, id, hit)));
                batch.extend(self.hero.probes().iter().map(|probe| (probe.id(), cast(level, platform, probe))));
            }
        }
    }

    /// A frame with no move and no rays.
    pub fn solve(&mut self) {
        self.inputs.set_object(PLATFORM, self.platform.map(plain));
        self.inputs.set_root(plain(self.platform.unwrap_or_default() * self.level_from_model()));
        match &mut self.animator {
            Some((animator, pose)) => {
                animator.update(self.dt, &Inputs::new());
                assert!(animator.read_pose(pose) && self.hero.update_from(pose, self.dt, &self.inputs));
            }
            None => self.hero.update(self.dt, &self.inputs),
        }
        for event in self.hero.events() {
            match (event.kind(), event.limb().map(slot_index)) {
                (EventKind::FootDown, Some(slot)) => self.planted.push(slot),
                (EventKind::FootUp, Some(slot)) => self.planted.retain(|&planted| planted != slot),
                _ => {}
            }
        }
        self.most_probes = self.most_probes.max(self.hero.probes().len());
    }

    pub fn run_for(&mut self, seconds: f32, velocity: Vec3A) {
        (0..(seconds / self.dt).round() as usize).for_each(|_| self.frame(velocity));
    }
}

fn cast(level: &Level, platform: Option<Affine3A>, probe: &Probe) -> Option<Hit> {
    assert!(Vec3A::from(probe.direction()).distance(Vec3A::NEG_Y) < 1e-3);
    let place = platform.unwrap_or_default();
    let (point, normal) = level.cast_down(place.inverse().transform_point3a(probe.origin().into()), probe.length())?;
    let hit = Hit::new(place.transform_point3a(point).into(), place.transform_vector3a(normal).into());
    Some(if platform.is_some() { hit.on_object(PLATFORM) } else { hit })
}
