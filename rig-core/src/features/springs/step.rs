//! One step of the simulation.

use glam::{Affine3A, Quat, Vec3A};
use serde::{Deserialize, Serialize};

use super::bind::{BoundSprings, Cone, Link};
use super::cloth::{self, Seam};
use super::collider::{ColliderBatch, Lanes, Placed, Solid};
use super::snapshot::{Segment, Snapshot};
use crate::model::LANES;
use crate::model::math::{inverse, reject, rotation_arc};
use crate::solve::Plane;

/// In seconds. VRM's values are tuned at this rate.
pub const STEP: f64 = 1.0 / 60.0;
/// The periods of the two waves that make gusts, in seconds, and how far each chain lags the one before, in radians.
const GUST_PERIODS: [f64; 2] = [1.7, 0.61];
const GUST_LAG: f64 = 0.4;

/// What surrounds the character in one frame, in model space.
#[derive(Clone, Copy)]
pub struct Surroundings {
    pub model_from_world: Quat,
    /// In units a second.
    pub wind: Vec3A,
    pub floor: Option<Plane>,
    /// How many times its size at rest the pose has the body.
    pub scale: f32,
}

/// A link's tail, in model space.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Particle {
    pub place: Vec3A,
    /// One step earlier.
    pub previous: Vec3A,
}

/// Where a step has put a link.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Solved {
    pub bone: Segment,
    /// From the animation's orientation, in model space.
    pub turn: Quat,
    /// Where the tail started from, once its centre had carried it.
    origin: Vec3A,
}

/// What is the same for every link of a chain during one step.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Forces {
    down: Vec3A,
    wind: Vec3A,
}

/// How the last step moved a collider that is on a swinging bone.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Ride {
    turn: Quat,
    shift: Vec3A,
}

/// The particles as the last whole step left them, and room to work out the next.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Simulation {
    pub particles: Vec<Particle>,
    pub solved: Vec<Solved>,
    /// Where each centre was at the last step.
    centres: Vec<Affine3A>,
    rides: Vec<Ride>,
    /// Whole steps so far. Gusts follow it.
    steps: u64,
    centre_moves: Vec<Affine3A>,
    forces: Vec<Forces>,
    colliders: Vec<Placed>,
    batches: Vec<ColliderBatch>,
    swings: Vec<Swing>,
}

/// The step that is being solved.
struct Step<'a> {
    springs: &'a BoundSprings,
    snapshot: &'a Snapshot,
    scale: f32,
    share: f32,
}

/// A link while it is solved: a tail on a sphere about its head.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Swing {
    head: Vec3A,
    length: f32,
    /// A unit.
    direction: Vec3A,
    /// The direction that the animation and the links above give it.
    axis: Vec3A,
    turn_above: Quat,
    /// See [`Solved::origin`].
    origin: Vec3A,
}

impl Swing {
    #[inline]
    fn tail(&self) -> Vec3A {
        self.head + self.direction * self.length
    }

    #[inline(always)]
    fn point_at(&mut self, point: Vec3A) {
        self.direction = (point - self.head).normalize_or(self.direction);
    }

    #[inline]
    fn keep_within(&mut self, axis: Vec3A, cone: Cone) {
        if self.direction.dot(axis) < cone.cos {
            self.direction = self.leaning(axis, cone);
        }
    }

    /// The direction on a cone about a unit axis that is nearest to this one.
    fn leaning(&self, axis: Vec3A, cone: Cone) -> Vec3A {
        let aside = reject(self.direction, axis).try_normalize().unwrap_or_else(|| axis.any_orthonormal_vector());
        axis * cone.cos + aside * cone.sin
    }

    /// A bone whose head is itself too low lies level, and does not stand up.
    #[inline]
    fn keep_above(&mut self, floor: &Plane, clearance: f32) {
        let least_rise = (clearance - floor.height(self.head)).min(0.0);
        if self.direction.dot(floor.normal) * self.length < least_rise {
            let cos = least_rise / self.length;
            self.direction = self.leaning(floor.normal, Cone { cos, sin: (1.0 - cos * cos).max(0.0).sqrt() });
        }
    }
}

impl Simulation {
    pub fn with_room(springs: &BoundSprings) -> Self {
        Self {
            particles: vec![Particle::default(); springs.links.len()],
            solved: vec![Solved::default(); springs.links.len()],
            centres: vec![Affine3A::IDENTITY; springs.centres.len()],
            rides: vec![Ride::default(); springs.colliders.len()],
            steps: 0,
            swings: vec![Swing::default(); springs.links.len()],
            centre_moves: vec![Affine3A::IDENTITY; springs.centres.len()],
            forces: vec![Forces::default(); springs.chains.len()],
            colliders: springs.colliders.iter().map(|collider| collider.placed(collider.local, 1.0)).collect(),
            batches: vec![ColliderBatch::default(); springs.colliders.len().div_ceil(LANES)],
        }
    }

    /// Puts every tail where the animation has it, at rest.
    pub fn start_from(&mut self, snapshot: &Snapshot) {
        for (particle, link) in self.particles.iter_mut().zip(&snapshot.links) {
            *particle = Particle { place: link.end, previous: link.end };
        }
        self.centres.copy_from_slice(&snapshot.centres);
        self.rides.fill(Ride::default());
        self.steps = 0;
    }

    /// Takes all that it remembers into another model space.
    pub fn move_by(&mut self, new_from_old: &Affine3A) {
        for particle in &mut self.particles {
            particle.place = new_from_old.transform_point3a(particle.place);
            particle.previous = new_from_old.transform_point3a(particle.previous);
        }
        self.centres.iter_mut().for_each(|centre| *centre = *new_from_old * *centre);
    }

    /// Keeps what [`Self::solve`] has found for a whole step.
    pub fn commit(&mut self, springs: &BoundSprings, snapshot: &Snapshot) {
        for (particle, solved) in self.particles.iter_mut().zip(&self.solved) {
            *particle = Particle { place: solved.bone.end, previous: solved.origin };
        }
        for (ride, collider) in self.rides.iter_mut().zip(&springs.colliders) {
            if let Some(link) = collider.link {
                let Solved { bone, turn, .. } = self.solved[link];
                *ride = Ride { turn, shift: bone.start - snapshot.links[link].start };
            }
        }
        self.centres.copy_from_slice(&snapshot.centres);
        self.steps += 1;
    }

    /// Takes a share of every tail's speed away, and returns the furthest that one moved in the last step.
    pub fn slow_down(&mut self, share: f32) -> f32 {
        let mut furthest_square = 0.0_f32;
        for particle in &mut self.particles {
            furthest_square = furthest_square.max(particle.place.distance_squared(particle.previous));
            particle.previous = particle.previous.lerp(particle.place, share);
        }
        furthest_square.sqrt()
    }

    /// Fills `solved` with where the links are after `share` of a step, in the pose of that moment.
    pub fn solve(&mut self, springs: &BoundSprings, snapshot: &Snapshot, surroundings: &Surroundings, share: f32) {
        self.prepare(springs, snapshot, surroundings, share);
        let step = Step { springs, snapshot, scale: surroundings.scale, share };
        let mut swings = std::mem::take(&mut self.swings);
        // Each link's work is one long line of square roots that wait for each other. The links of a level do not, so in
        // short loops a processor overlaps them.
        for level in &springs.levels {
            let swings = &mut swings[level.clone()];
            for (index, swing) in level.clone().zip(swings.iter_mut()) {
                *swing = self.hang(&step, index);
            }
            for (index, swing) in level.clone().zip(swings.iter_mut()) {
                self.integrate(&step, index, swing);
            }
            for (index, swing) in level.clone().zip(swings.iter_mut()) {
                self.constrain(&step, index, surroundings.floor.as_ref(), swing);
            }
            for (solved, swing) in self.solved[level.clone()].iter_mut().zip(swings.iter()) {
                let turn = rotation_arc(swing.axis, swing.direction) * swing.turn_above;
                *solved = Solved { bone: Segment { start: swing.head, end: swing.tail() }, turn, origin: swing.origin };
            }
        }
        self.swings = swings;
    }

    /// A link as the animation has it, under the links above it as they have been solved.
    #[inline]
    fn hang(&self, &Step { springs, snapshot, .. }: &Step, index: usize) -> Swing {
        let animated = snapshot.links[index];
        let (head, turn_above) = match springs.links[index].parent {
            Some(parent) => {
                let Solved { bone, turn, .. } = self.solved[parent];
                (bone.start + turn * (animated.start - snapshot.links[parent].start), turn)
            }
            None => (animated.start, Quat::IDENTITY),
        };
        let (axis, length) = (turn_above * animated.span()).normalize_and_length();
        Swing { head, length, direction: axis, axis, turn_above, origin: self.particles[index].place }
    }

    #[inline]
    fn integrate(&self, &Step { springs, snapshot, scale, share }: &Step, index: usize, swing: &mut Swing) {
        let link = &springs.links[index];
        let chain = &springs.chains[link.chain];
        let Particle { mut place, mut previous } = self.particles[index];
        if let Some(centre) = chain.centre {
            let moved = &self.centre_moves[centre];
            place = place.lerp(moved.transform_point3a(place), chain.carried);
            previous = previous.lerp(moved.transform_point3a(previous), chain.carried);
        }
        let Forces { down, wind } = self.forces[link.chain];
        let pull = (swing.axis * link.stiffness + down * link.gravity) * scale + wind * link.drag;
        let mut stride = (place - previous) * (1.0 - link.drag) + pull * STEP as f32;
        for seam in link.seams.iter().flatten() {
            let animated_across = snapshot.links[seam.neighbour].end - snapshot.links[index].end;
            stride += (self.tails_apart(index, seam.neighbour) - animated_across) * cloth::TIE;
        }
        swing.origin = place;
        swing.point_at(place + stride * share);
    }

    /// Each of these wins over those before it.
    #[inline]
    fn constrain(&self, step: &Step, index: usize, floor: Option<&Plane>, swing: &mut Swing) {
        let link = &step.springs.links[index];
        swing.keep_within(swing.axis, step.springs.chains[link.chain].limit);
        for seam in link.seams.iter().flatten() {
            self.keep_cloth_out(step, index, seam, swing);
        }
        self.keep_out(step.springs, link, link.radius * step.scale, swing);
        if let Some(floor) = floor {
            swing.keep_above(floor, link.floor_clearance * step.scale);
        }
    }

    fn prepare(&mut self, springs: &BoundSprings, snapshot: &Snapshot, surroundings: &Surroundings, share: f32) {
        for (index, collider) in springs.colliders.iter().enumerate() {
            let Segment { mut start, mut end } = snapshot.colliders[index];
            if let Some(link) = collider.link {
                let (Ride { turn, shift }, pivot) = (self.rides[index], snapshot.links[link].start);
                [start, end] = [start, end].map(|point| pivot + shift + turn * (point - pivot));
            }
            self.colliders[index] = collider.placed(Segment { start, end }, surroundings.scale);
        }
        for (batch, colliders) in self.batches.iter_mut().zip(self.colliders.chunks(LANES)) {
            *batch = ColliderBatch::new(colliders);
        }
        for ((moved, last), now) in self.centre_moves.iter_mut().zip(&self.centres).zip(&snapshot.centres) {
            *moved = inverse(last).map_or(Affine3A::IDENTITY, |back| *now * back);
        }
        let seconds = (self.steps as f64 + f64::from(share)) * STEP;
        for (index, (forces, chain)) in self.forces.iter_mut().zip(&springs.chains).enumerate() {
            let mut wind = surroundings.wind * chain.wind;
            if wind != Vec3A::ZERO {
                wind *= 1.0 + springs.gusts * gust(seconds, index);
            }
            *forces = Forces { down: surroundings.model_from_world * chain.gravity_direction, wind };
        }
    }

    /// Pushes the tail out of each collider in turn.
    #[inline]
    fn keep_out(&self, springs: &BoundSprings, link: &Link, radius: f32, swing: &mut Swing) {
        let mut tail = swing.tail();
        for lanes in &springs.chains[link.chain].colliders {
            let mut untried = lanes.bits;
            loop {
                let near = self.batches[lanes.batch].near(tail, radius) & untried;
                if near == 0 {
                    break;
                }
                let lane = near.trailing_zeros();
                untried &= u32::MAX << (lane + 1);
                let collider = &self.colliders[lanes.batch * LANES + lane as usize];
                let gap = collider.gap(tail);
                let meets_as_cloth = link.seams[0].is_some() && collider.solid == Solid::Capsule;
                if gap.distance < radius && !meets_as_cloth {
                    swing.point_at(tail + gap.normal * (radius - gap.distance));
                    tail = swing.tail();
                }
            }
        }
    }

    fn tails_apart(&self, from: usize, to: usize) -> Vec3A {
        self.particles[to].place - self.particles[from].place
    }

    /// Swings a link outward, so that the cloth between it and its neighbour clears the capsules.
    fn keep_cloth_out(&self, step: &Step, index: usize, seam: &Seam, swing: &mut Swing) {
        let links = &step.springs.links;
        let (ours, theirs) = (step.snapshot.links[index], step.snapshot.links[seam.neighbour]);
        let heads_apart = match links[index].parent.zip(links[seam.neighbour].parent) {
            Some((our_parent, their_parent)) => self.tails_apart(our_parent, their_parent),
            None => theirs.start - ours.start,
        };
        for (row, clearance) in cloth::ROWS.into_iter().zip(seam.clearances) {
            let across = heads_apart.lerp(self.tails_apart(index, seam.neighbour), row);
            let clearance = clearance * step.scale;
            let reach = clearance.max(0.0) + 0.5 * across.length();
            let start_of = |swing: &Swing| swing.head + swing.direction * (swing.length * row);
            for lanes in &step.springs.chains[links[index].chain].colliders {
                let bits = self.batches[lanes.batch].near(start_of(swing) + across * 0.5, reach) & lanes.bits;
                for collider in (Lanes { bits, ..*lanes }).indices() {
                    let start = start_of(swing);
                    let push =
                        cloth::push(&self.colliders[collider], Segment { start, end: start + across }, clearance);
                    if push > 0.0 {
                        let outward = (theirs.end - ours.end).cross(swing.direction).normalize_or_zero() * seam.outward;
                        swing.point_at(start + outward * (push * step.share));
                    }
                }
            }
        }
    }
}

/// From -1 to 1.
fn gust(seconds: f64, chain: usize) -> f32 {
    let wave = |period: f64| (std::f64::consts::TAU * seconds / period - GUST_LAG * chain as f64).sin();
    (GUST_PERIODS.into_iter().map(wave).sum::<f64>() / GUST_PERIODS.len() as f64) as f32
}
