//! Measures a game's character as the eye judges it: on the skin of its legs.

use std::collections::BTreeSet;

use glam::{Affine3A, Vec2, Vec3A, Vec3Swizzles};
use rigsmith_core::Solver;
use rigsmith_core::internal::api::bound;
use rigsmith_core::internal::model::Character;

use super::game::Game;

/// Skin within this of the ground touches it.
const TOUCHING: f32 = 0.003;

/// A vertex, as each bone that moves it has it, times its weight.
type Vertex = Vec<(usize, glam::Vec4)>;

/// The skin from each knee down.
pub struct Legs {
    legs: Vec<Leg>,
    bones: BTreeSet<usize>,
    hips: usize,
}

struct Leg {
    slot: usize,
    knee: usize,
    ankle: usize,
    skin: Vec<Vertex>,
}

impl Legs {
    pub fn of(character: &Character, solver: &Solver) -> Self {
        let (bound, skeleton) = (bound(solver), &character.skeleton);
        let bone = |joint| bound.skeleton.node(joint).index();
        let mut legs = Vec::new();
        for leg in &bound.gait.legs {
            let limb = &bound.limbs[leg.limb];
            let (knee, ankle) = (limb.hinge().lower, limb.end);
            let mut seen = BTreeSet::new();
            let mut skin = Vec::new();
            for (mesh, part) in character.parts().filter(|(mesh, _)| mesh.skin.is_some()) {
                let bind = &character.skins[mesh.skin.unwrap()];
                for (position, influence) in part.positions.iter().zip(&part.influences) {
                    let owner = bind.joints[usize::from(influence.slots[0])];
                    let is_leg = skeleton.carries(knee, owner) || skeleton.carries(ankle, owner);
                    if is_leg && seen.insert(position.to_array().map(f32::to_bits)) {
                        let pulls = influence.slots.iter().zip(influence.weights).filter(|(_, weight)| *weight > 0.0);
                        let pull = |(&slot, weight): (&u16, f32)| {
                            let inside = bind.inverse_binds[usize::from(slot)].transform_point3(*position);
                            (skeleton.node(bind.joints[usize::from(slot)]).index(), inside.extend(1.0) * weight)
                        };
                        skin.push(pulls.map(pull).collect());
                    }
                }
            }
            legs.push(Leg { slot: leg.slot, knee: bone(knee), ankle: bone(ankle), skin });
        }
        let bones = legs.iter().flat_map(|leg| leg.skin.iter().flatten()).map(|&(bone, _)| bone).collect();
        Self { legs, bones, hips: bone(bound.reach.body.as_ref().unwrap().hips) }
    }

    pub fn count(&self) -> usize {
        self.legs.len()
    }

    /// Of each leg, in the level's space.
    pub fn skins(&self, game: &Game) -> Vec<Vec<Vec3A>> {
        let mut matrices = vec![Affine3A::IDENTITY; self.bones.last().map_or(0, |last| last + 1)];
        self.bones.iter().for_each(|&bone| matrices[bone] = game.bone(bone));
        let pull = |&(bone, inside): &(usize, glam::Vec4)| {
            matrices[bone].matrix3 * Vec3A::from_vec4(inside) + matrices[bone].translation * inside.w
        };
        self.legs.iter().map(|leg| leg.skin.iter().map(|vertex| vertex.iter().map(pull).sum()).collect()).collect()
    }
}

/// The worst of something, in metres, and how far along the level the root was.
#[derive(Clone, Copy, Default)]
pub struct Worst {
    pub value: f32,
    pub at: f32,
}

impl std::fmt::Debug for Worst {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:.1} mm at {:.2} m", 1000.0 * self.value, self.at)
    }
}

impl Worst {
    fn note(&mut self, value: f32, game: &Game) {
        assert!(value.is_finite());
        if value > self.value {
            *self = Self { value, at: game.position.z };
        }
    }
}

/// The last two places of a point.
#[derive(Clone, Copy, Default)]
struct Trail(Option<Vec3A>, Option<Vec3A>);

impl Trail {
    /// The change of step from the last frame to this one.
    fn bend(&mut self, now: Vec3A) -> f32 {
        let bend = self.0.zip(self.1).map_or(0.0, |(older, last)| (now - 2.0 * last + older).length());
        *self = Self(self.1, Some(now));
        bend
    }
}

pub struct Gauge<'a> {
    legs: &'a Legs,
    feet: Vec<Foot>,
    hips_trail: Trail,
    /// Of the skin into the ground.
    pub sink: Worst,
    /// Of a planted foot in one stance. In each frame that is the least that any skin which touches the ground moves, since
    /// the skin at the ball creeps as the toes bend.
    pub slide: Worst,
    /// Of a planted foot's lowest skin, at its nearest in a stance.
    pub hover: Worst,
    /// The sharpest change of step.
    pub ankle: Worst,
    pub knee: Worst,
    pub hips: Worst,
    /// Where an ankle was as each foot came down, in their order.
    pub footfalls: Vec<Vec3A>,
}

#[derive(Clone, Default)]
struct Foot {
    ankle: Trail,
    knee: Trail,
    /// Each vertex that touched the ground in the last frame.
    touched: Vec<Option<Vec3A>>,
    /// How far it has slid since it came down.
    slid: Vec2,
    /// While it is planted.
    nearest: Option<f32>,
}

impl<'a> Gauge<'a> {
    fn new(legs: &'a Legs) -> Self {
        let foot = |leg: &Leg| Foot { touched: vec![None; leg.skin.len()], ..Foot::default() };
        let none = Worst::default();
        Self {
            legs,
            feet: legs.legs.iter().map(foot).collect(),
            hips_trail: Trail::default(),
            sink: none,
            slide: none,
            hover: none,
            ankle: none,
            knee: none,
            hips: none,
            footfalls: Vec::new(),
        }
    }

    fn read(&mut self, game: &Game) {
        self.hips.note(self.hips_trail.bend(game.bone(self.legs.hips).translation), game);
        for ((leg, foot), skin) in self.legs.legs.iter().zip(&mut self.feet).zip(self.legs.skins(game)) {
            let ankle = game.bone(leg.ankle).translation;
            self.ankle.note(foot.ankle.bend(ankle), game);
            self.knee.note(foot.knee.bend(game.bone(leg.knee).translation), game);
            let is_planted = game.planted.contains(&leg.slot);
            let mut lowest = f32::MAX;
            let mut slip: Option<Vec2> = None;
            for (point, touched) in skin.into_iter().zip(&mut foot.touched) {
                let height = game.level.height_at(point).map_or(f32::MAX, |ground| point.y - ground);
                if -height > self.sink.value {
                    self.sink.note(game.level.distance(point).min(-height), game);
                }
                lowest = lowest.min(height);
                let last = std::mem::replace(touched, (is_planted && height < TOUCHING).then_some(point));
                if let Some((last, now)) = last.zip(*touched) {
                    let moved = (now - last).xz();
                    slip = slip.filter(|least| least.length() < moved.length()).or(Some(moved));
                }
            }
            foot.slid = if is_planted { foot.slid + slip.unwrap_or_default() } else { Vec2::ZERO };
            self.slide.note(foot.slid.length(), game);
            match (foot.nearest, is_planted) {
                (None, true) if self.hips_trail.0.is_some() => self.footfalls.push(ankle),
                (Some(nearest), false) => self.hover.note(nearest, game),
                _ => {}
            }
            foot.nearest = is_planted.then(|| foot.nearest.map_or(lowest, |nearest| nearest.min(lowest)));
        }
    }

    /// Plays a game for some seconds, at the velocity that `steer` gives for each frame.
    pub fn over(legs: &'a Legs, game: &mut Game, seconds: f32, mut steer: impl FnMut(&mut Game) -> Vec3A) -> Self {
        let mut gauge = Self::new(legs);
        for _ in 0..(seconds / game.dt) as usize {
            let velocity = steer(game);
            game.frame(velocity);
            gauge.read(game);
        }
        gauge
    }

    /// Takes a game from a run-up on the flat to beyond the end of its course.
    pub fn of_crossing(legs: &'a Legs, game: &mut Game, speed: f32) -> Self {
        const RUN_UP_SECONDS: f32 = 2.0;
        let velocity = Vec3A::Z * speed;
        let run_up = speed * RUN_UP_SECONDS;
        game.position.z += 1.5 - run_up - speed * 0.5;
        game.run_for(RUN_UP_SECONDS, velocity);
        let mut gauge = Self::new(legs);
        for _ in 0..(120.0 / game.dt) as usize {
            game.frame(velocity);
            gauge.read(game);
            if game.position.z > game.level.end + 1.0 + 0.3 * speed {
                return gauge;
            }
        }
        panic!("stuck at {}", game.position.z);
    }
}
