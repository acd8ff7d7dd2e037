//! Finding a grip with no pose point: try many placements with capsules, improve the best, and finish them on the skin.
//!
//! Each of the prop's few different places is searched by itself, and they stay in the order of their merit: fingers
//! close well on much that is no handle. The method is stochastic hill climbing from many starts. A random change, of a
//! size that shrinks, is kept if it raises `score + site's merit + grasp prior - drift cost`.

use glam::{Affine3A, Quat, Vec3A};
use rigsmith_core::internal::grip::{Capsules, FAR, Moved, Probe, rest_on_palm};
use rigsmith_core::internal::model::{Finger, hash};

use super::fitter::Fitter;
use super::grasp_prior::{Apart, Placement, Placing, Site};
use super::judge::Fit;
use super::places::HandOnProp;
use super::score::{capsule_touches, is_wrap, score};
use super::survey::Use;
use super::weights;

/// How much work a place gets.
struct Effort {
    /// One in this many of its starts is tried.
    stride: usize,
    /// How many placements are improved, and by how many random steps each.
    improved: usize,
    steps: u32,
    /// How many are finished on the skin when all goes well, and at most.
    finished: usize,
    most_finished: usize,
    /// The random steps that the best gets on the skin once it is sound, and at most. They are the dearest part.
    polish: u32,
    most_polish: u32,
}

/// For the likeliest place, and for each of the others.
const THOROUGH: Effort =
    Effort { stride: 1, improved: 6, steps: 60, finished: 3, most_finished: 12, polish: 5, most_polish: 14 };
const BRIEF: Effort =
    Effort { stride: 3, improved: 1, steps: 40, finished: 1, most_finished: 2, polish: 0, most_polish: 0 };
/// How many places are offered.
const PLACES: usize = 4;
/// The likeliest place gives way, if the hand cannot close there, to one whose merit is within this.
const FALLBACK: f32 = 1.5;
/// Pinches are different ones when they are this many millimetres or radians apart.
const OTHER_PINCH_SLIDE: f32 = 30.0;
const OTHER_PINCH_TURN: f32 = 0.8;
/// The thumb's places round the palm that a wrapping hand tries, in radians.
const OPPOSITIONS: [f32; 4] = [0.7, 1.0, 1.3, 1.6];
/// A flat hand keeps its thumb nearer the side of the palm.
const FLAT_OPPOSITIONS: [f32; 4] = [0.1, 0.4, 0.8, 1.2];
/// One that cups the other lays it along the prop.
const CUPPED_OPPOSITIONS: [f32; 3] = [0.2, 0.45, MOST_CUPPED_OPPOSITION];
const MOST_CUPPED_OPPOSITION: f32 = 0.7;
const LEAST_OPPOSITION: f32 = 0.1;
const MOST_OPPOSITION: f32 = 1.9;
/// A prop is held off the palm when the skin keeps it this many millimetres further out than the capsules did.
const HELD_OFF: f32 = 12.0;

/// The largest random step: a turn and a change of opposition in radians, and a slide in millimetres of the hand.
const STEP_TURN: f32 = 0.16;
const STEP_OPPOSITION: f32 = 0.4;
const STEP_SLIDE: f32 = 9.0;
/// The turn is about the middle of what the hand holds, this many millimetres off the knuckles.
const PIVOT_DEPTH: f32 = 35.0;
/// The share of its size that a step has lost by the last, and the size of a step on the skin.
const STEP_DECAY: f32 = 0.8;
const POLISH_SIZE: f32 = 0.5;
/// A step draws a size for each of up to this many numbers, and as many coins for whether they change.
const DRAWS: u32 = 8;
/// Placements are different ones when they are this many millimetres or radians apart.
const DISTINCT_SLIDE: f32 = 10.0;
const DISTINCT_TURN: f32 = 0.2;
/// With capsules, fingers close in this many iterations at most, and gaps are exact up to this many millimetres.
const ROUGH_ITERATIONS: u32 = 14;
const ROUGH_GAP: f32 = 4.0;

/// The shares of the progress that go to trying the starts, improving them and finishing them. Polish has the rest.
const TRYING_SHARE: f32 = 0.4;
const IMPROVING_SHARE: f32 = 0.3;
const FINISHING_SHARE: f32 = 0.2;
/// The share of the whole search that the likeliest place takes.
const FIRST_SHARE: f32 = 0.75;

/// Where the search may put the hand.
#[derive(Clone, Copy, Debug)]
pub enum Region {
    Anywhere,
    /// For a second hand: where it belongs, given the first.
    Besides(HandOnProp),
    /// Close to a socket that another hand used, in this hand's model space.
    Near(Affine3A),
}

/// A placement that has been closed on the skin.
struct Finished {
    placement: Placement,
    fit: Fit,
}

impl Fitter {
    /// The best few grips, best first. `keep_going` is asked with the fraction done; false abandons the search.
    pub fn search(&self, region: Region, keep_going: &dyn Fn(f32) -> bool) -> Vec<Fit> {
        let mut fits = match region {
            Region::Anywhere if self.wraps() => self.at_each_place(keep_going),
            Region::Anywhere => {
                // A key has a grip of its own. Where this hand cannot make it, the prop is pinched like any other.
                let mut fits = if self.shown.near.is_none() { self.keyed() } else { Vec::new() };
                fits.extend(self.best_of(&self.between_tips(), region, &THOROUGH, keep_going));
                self.different_pinches(fits)
            }
            Region::Besides(first) => self.best_of(&self.beside(&first), region, &THOROUGH, keep_going),
            Region::Near(socket) => {
                let mut fits = if self.lies_flat(&socket).is_some() { self.keyed() } else { Vec::new() };
                let is_flat = self
                    .handle_under(&self.on_prop(&socket))
                    .is_some_and(|handle| matches!(handle.purpose, Use::Surface { .. }));
                let start = Placement::new(socket, 0.0, if is_flat { Site::Surface } else { Site::Given });
                fits.extend(self.best_of(&[start; THOROUGH.improved], region, &THOROUGH, keep_going));
                fits
            }
        };
        fits.truncate(if keep_going(1.0) { PLACES } else { 0 });
        fits
    }

    /// The best grip at each different place.
    fn at_each_place(&self, keep_going: &dyn Fn(f32) -> bool) -> Vec<Fit> {
        let places = self.places();
        let is_usable = |fit: &Fit| !fit.is_broken(self.hand.millimetre());
        let mut fits: Vec<Fit> = Vec::new();
        for (index, place) in places.iter().take(PLACES).enumerate() {
            let may_lead = !fits.first().is_some_and(is_usable)
                && (fits.is_empty() || place.merit.total() > places[0].merit.total() - FALLBACK);
            let spots = if may_lead { self.spots_of(place) } else { vec![*place] };
            let starts = spots.into_iter().flat_map(|spot| {
                let merit = weights::HANDLE_MERIT * (spot.merit.total() - place.merit.total());
                self.starts_on(spot).into_iter().map(move |start| Placement { merit, ..start })
            });
            let progress = |done: f32| match index {
                0 => keep_going(FIRST_SHARE * done),
                _ => keep_going(FIRST_SHARE + (1.0 - FIRST_SHARE) * (index as f32 - 1.0 + done) / PLACES as f32),
            };
            let effort = if may_lead { &THOROUGH } else { &BRIEF };
            let found = self.best_of(&starts.collect::<Vec<_>>(), Region::Anywhere, effort, &progress);
            match found.into_iter().next() {
                Some(fit) if may_lead && is_usable(&fit) => fits.insert(0, fit),
                Some(fit) if fits.is_empty() || is_usable(&fit) => fits.push(fit),
                _ => {}
            }
        }
        fits
    }

    fn different_pinches(&self, fits: Vec<Fit>) -> Vec<Fit> {
        let mut kept: Vec<Fit> = Vec::new();
        for fit in fits {
            let differs = |other: &Fit| {
                let Apart { slide, turn } = self.apart(&fit.socket, &other.socket);
                slide > OTHER_PINCH_SLIDE || turn > OTHER_PINCH_TURN
            };
            if kept.iter().all(differs) {
                kept.push(fit);
            }
        }
        kept
    }

    /// Whether there is no need to look further. A flat hand has no thumb to oppose.
    fn is_settled(&self, Finished { placement, fit }: &Finished) -> bool {
        let is_flat = placement.site.is_open_handed();
        fit.is_sound(&self.hand)
            || (is_flat && fit.missed.is_empty() && fit.sink < weights::SOUND_SINK * self.hand.millimetre())
    }

    pub fn wraps(&self) -> bool {
        is_wrap(self.gesture)
    }

    fn best_of(
        &self,
        starts: &[Placement],
        region: Region,
        effort: &Effort,
        keep_going: &dyn Fn(f32) -> bool,
    ) -> Vec<Fit> {
        let mut placements = Vec::new();
        for (index, &placement) in starts.iter().enumerate().step_by(effort.stride) {
            if !keep_going(TRYING_SHARE * index as f32 / starts.len() as f32) {
                return Vec::new();
            }
            let usual = [self.poses.get(self.gesture)[Finger::Thumb].spread];
            let oppositions: &[f32] = match placement.site {
                Site::Surface => &FLAT_OPPOSITIONS,
                Site::Cupped => &CUPPED_OPPOSITIONS,
                _ if self.wraps() => &OPPOSITIONS,
                _ => &usual,
            };
            placements.extend(self.try_out(placement, oppositions));
        }
        let mut placements =
            if matches!(region, Region::Near(_)) { placements } else { self.distinct(placements, effort.improved) };
        let mut pool = placements.clone();
        for (index, placement) in placements.iter_mut().enumerate() {
            if !keep_going(TRYING_SHARE + IMPROVING_SHARE * index as f32 / effort.improved as f32) {
                return Vec::new();
            }
            *placement = self.improve(*placement, index as u32, effort.steps);
        }
        placements.sort_by(|a, b| b.score.total_cmp(&a.score));
        placements.append(&mut pool);

        let mut fits: Vec<Finished> = Vec::new();
        for (index, placement) in placements.iter().take(effort.most_finished).enumerate() {
            if !keep_going(
                TRYING_SHARE + IMPROVING_SHARE + FINISHING_SHARE * (index as f32 / effort.finished as f32).min(1.0),
            ) {
                return Vec::new();
            }
            if index >= effort.finished && fits.iter().any(|entry| self.is_settled(entry)) {
                break;
            }
            fits.extend(self.finish(*placement));
        }
        fits.sort_by(|a, b| b.placement.score.total_cmp(&a.placement.score));
        // Capsules are only roughly the hand, so the winner gets some more steps on the skin.
        for step in (0..effort.most_polish).take_while(|_| keep_going(TRYING_SHARE + IMPROVING_SHARE + FINISHING_SHARE))
        {
            let Some(best) = fits.first_mut() else { break };
            if step >= effort.polish && self.is_settled(best) {
                break;
            }
            if let Some(tried) = self.finish(self.nudged(&best.placement, effort.improved as u32, step, POLISH_SIZE))
                && tried.placement.score > best.placement.score
            {
                *best = tried;
            }
        }
        fits.into_iter().map(|entry| entry.fit).collect()
    }

    /// Closes the hand on the skin, and scores the placement by that. A thumb that stands out from the palm can hold
    /// a tall prop off the fingers, so then it is tried nearer the side as well.
    fn finish(&self, placement: Placement) -> Option<Finished> {
        let first = self.finish_as_it_is(placement)?;
        let lift = first.placement.socket.translation.distance(placement.socket.translation);
        if lift < HELD_OFF * self.hand.millimetre() || self.is_settled(&first) {
            return Some(first);
        }
        let aside = self.finish_as_it_is(Placement { opposition: 0.5 * placement.opposition, ..placement });
        aside.filter(|aside| aside.placement.score > first.placement.score).or(Some(first))
    }

    fn finish_as_it_is(&self, placement: Placement) -> Option<Finished> {
        let closing = self.closing(Some(placement.opposition));
        let socket = if self.wraps() { self.on_palm(&placement.socket, &closing)? } else { placement.socket };
        let mut fit = self.close_on_skin(&socket, &self.preshaped_on_skin(&socket, closing));
        let placement = Placement { socket, ..placement };
        fit.placing = Placing {
            site_merit: placement.merit,
            prior: self.grasp_prior(&placement, &fit.shape, &fit.touches),
            drift: -self.drift_cost(&placement),
            sound: weights::SOUND * f32::from(fit.is_sound(&self.hand)),
        };
        Some(Finished { placement: Placement { score: fit.rank(), ..placement }, fit })
    }

    /// Closes the hand with capsules, once for each opposition of the thumb, and keeps the best.
    fn try_out(&self, mut placement: Placement, oppositions: &[f32]) -> Option<Placement> {
        let hand = &self.hand;
        let thickness = self.posable.bone_thickness;
        let mut closing = self.closing(None);
        if closing.wraps && !self.is_in_loop(&placement.socket) {
            placement.socket = rest_on_palm(hand, &placement.socket, self.posable.stand_off, |socket| {
                let probe = Capsules { solid: &Moved::new(&self.field, socket), thickness };
                let row = hand.row().flat_map(|finger| {
                    let pose = finger.pose(&closing.opened[finger.finger]);
                    let probe = &probe;
                    (0..finger.bone_count())
                        .map(move |bone| probe.gap(finger, &pose, bone, ROUGH_GAP * hand.millimetre(), false))
                });
                row.fold(probe.palm_gap(hand), f32::min)
            })?;
        }
        closing.iterations = closing.iterations.min(ROUGH_ITERATIONS);
        let solid = Moved::new(&self.field, &placement.socket);
        let probe = Capsules { solid: &solid, thickness };
        let closing = self.preshaped(&placement.socket, closing.opposed(oppositions[0]), &probe);
        let mut closed = closing.close(hand, &probe);
        let palm_sink = -probe.palm_gap(hand);
        let idle = self.beside_loop(&placement.socket);
        let tried = oppositions.iter().enumerate().map(|(index, &opposition)| {
            if index > 0
                && let Some(thumb) = hand.finger(Finger::Thumb)
            {
                closing.clone().opposed(opposition).close_finger(hand, thumb, &probe, &mut closed);
            }
            let sink = -closed.gaps.as_flattened().iter().copied().fold(FAR, f32::min);
            let touches = capsule_touches(hand, &closed, &solid);
            let value = score(hand, self.gesture, &closed, &touches, &solid, sink.max(palm_sink), idle).total()
                + self.grasp_prior(&placement, &closed.shape, &touches).total()
                - self.trigger_cost(&placement.socket, &closed.shape);
            Placement { opposition, score: value + placement.merit - self.drift_cost(&placement), ..placement }
        });
        tried.max_by(|a, b| a.score.total_cmp(&b.score))
    }

    /// The best `count` that differ from each other.
    fn distinct(&self, mut placements: Vec<Placement>, count: usize) -> Vec<Placement> {
        placements.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut kept: Vec<Placement> = Vec::new();
        for placement in placements {
            let differs = |other: &Placement| {
                let Apart { slide, turn } = self.apart(&placement.socket, &other.socket);
                slide > DISTINCT_SLIDE || turn > DISTINCT_TURN
            };
            if kept.len() < count && kept.iter().all(differs) {
                kept.push(placement);
            }
        }
        kept
    }

    /// Random steps that shrink, each kept if it is better.
    fn improve(&self, mut best: Placement, stream: u32, steps: u32) -> Placement {
        for step in 0..steps {
            let nudged = self.nudged(&best, stream, step, 1.0 - STEP_DECAY * step as f32 / steps as f32);
            let tried = self.try_out(nudged, &[nudged.opposition]);
            best = tried.filter(|tried| tried.score > best.score).unwrap_or(best);
        }
        best
    }

    /// A placement changed at random, by `size` of the largest step. The same every time.
    fn nudged(&self, placement: &Placement, stream: u32, step: u32, size: f32) -> Placement {
        let hand = &self.hand;
        let millimetre = self.hand.millimetre();
        let pivot = hand.knuckles + hand.palm * PIVOT_DEPTH * millimetre;
        // About half of the numbers stay as they are in each step.
        let random = |which: u32| {
            let moves = hash(stream, 2 * DRAWS * step + DRAWS + which) < 0.5;
            (2.0 * hash(stream, 2 * DRAWS * step + which) as f32 - 1.0) * size * f32::from(moves)
        };
        let turn = Quat::from_scaled_axis(glam::Vec3::new(random(0), random(1), random(2)) * STEP_TURN);
        let slide = Vec3A::new(random(3), random(4), random(5)) * STEP_SLIDE * millimetre;
        let change = Affine3A::from_rotation_translation(turn, (pivot + slide - turn * pivot).into());
        let most = if matches!(placement.site, Site::Cupped) { MOST_CUPPED_OPPOSITION } else { MOST_OPPOSITION };
        let opposition = (placement.opposition + STEP_OPPOSITION * random(6)).clamp(LEAST_OPPOSITION, most);
        Placement { socket: change * placement.socket, opposition, ..*placement }
    }
}
