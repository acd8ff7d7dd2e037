//! Finding a grip with no pose point: try many placements with capsules, improve the best, and finish them on the skin.

use glam::{Affine3A, Quat, Vec3A};
use rigsmith_core::internal::grip::{Capsules, FAR, HandPose, Moved, Probe, rest_on_palm};
use rigsmith_core::internal::model::{Finger, hash};

use super::fitter::Fitter;
use super::grasp_prior::{Placement, Site};
use super::judge::Fit;
use super::score::{capsule_touches, score};

/// How many placements are improved, and by how many random steps each.
const IMPROVED: usize = 10;
const STEPS: u32 = 70;
/// The random steps that the best of them gets on the skin once it is sound, and at most. They are the dearest part.
const POLISH: [u32; 2] = [7, 14];
/// How many are finished on the skin when all goes well, and at most.
const FINISHED: [usize; 2] = [4, 14];
/// The thumb's places round the palm that a wrapping hand tries, in radians.
const OPPOSITIONS: [f32; 4] = [0.7, 1.0, 1.3, 1.6];
/// Where the search may put the hand.
#[derive(Clone, Copy, Debug)]
pub enum Region {
    Anywhere,
    /// For a second hand: clear of the first, whose palm is at this point of the prop.
    Besides(Vec3A),
    /// Close to a socket that another hand used, in this hand's model space.
    Near(Affine3A),
}

impl Fitter {
    /// The best few grips, best first. `keep_going` is asked with the fraction done; false abandons the search.
    pub fn search(&self, region: Region, keep_going: &dyn Fn(f32) -> bool) -> Vec<Fit> {
        // A loop or a key has a grip of its own. Where this hand cannot make it, the prop is held like any other.
        let is_free = matches!(region, Region::Anywhere);
        let was_keyed = matches!(region, Region::Near(socket) if self.lies_flat(&socket).is_some());
        let mut fits = if is_free || was_keyed { self.keyed() } else { Vec::new() };
        let share = if is_free && self.handle.is_some() { 0.5 } else { 0.0 };
        if share > 0.0 {
            fits = self.best_of(&self.through_loop(), region, &|done| keep_going(share * done));
        }
        fits.retain(|fit| fit.is_sound(&self.hand));
        if fits.is_empty() || share == 0.0 {
            let starts = match region {
                Region::Near(socket) => vec![Placement::new(socket, 0.0, Site::Given); IMPROVED],
                _ if self.wraps() => self.round_bars(region),
                _ => self.between_tips(),
            };
            fits.extend(self.best_of(&starts, region, &|done| keep_going(share + (1.0 - share) * done)));
        }
        fits.truncate(if keep_going(1.0) { FINISHED[0] } else { 0 });
        fits
    }

    pub fn wraps(&self) -> bool {
        !matches!(self.gesture, HandPose::IndexPinch | HandPose::FullPinch)
    }

    fn best_of(&self, starts: &[Placement], region: Region, keep_going: &dyn Fn(f32) -> bool) -> Vec<Fit> {
        let wraps = self.wraps();
        let mut placements = Vec::new();
        for (index, &placement) in starts.iter().enumerate() {
            if !keep_going(0.4 * index as f32 / starts.len() as f32) {
                return Vec::new();
            }
            let usual = [self.poses.get(self.gesture)[0][0]];
            placements.extend(self.try_out(placement, if wraps { &OPPOSITIONS } else { &usual }, region));
        }
        let mut placements =
            if matches!(region, Region::Near(_)) { placements } else { self.distinct(placements, IMPROVED) };
        let mut pool = placements.clone();
        for (index, placement) in placements.iter_mut().enumerate() {
            if !keep_going(0.4 + 0.3 * index as f32 / IMPROVED as f32) {
                return Vec::new();
            }
            *placement = self.improve(*placement, index as u32, region);
        }
        placements.sort_by(|a, b| b.score.total_cmp(&a.score));
        placements.append(&mut pool);

        let mut fits: Vec<(Placement, Fit)> = Vec::new();
        for (index, placement) in placements.iter().take(FINISHED[1]).enumerate() {
            if !keep_going(0.7 + 0.2 * (index as f32 / FINISHED[0] as f32).min(1.0)) {
                return Vec::new();
            }
            if index >= FINISHED[0] && fits.iter().any(|entry| entry.1.is_sound(&self.hand)) {
                break;
            }
            fits.extend(self.finish(*placement));
        }
        fits.sort_by(|a, b| b.0.score.total_cmp(&a.0.score));
        // Capsules are only roughly the hand, so the winner gets some more steps on the skin.
        for step in (0..POLISH[1]).take_while(|_| keep_going(0.9)) {
            let Some(best) = fits.first_mut().filter(|best| step < POLISH[0] || !best.1.is_sound(&self.hand)) else {
                break;
            };
            if let Some(tried) = self.finish(self.nudged(&best.0, IMPROVED as u32, step, 0.5))
                && tried.0.score > best.0.score
            {
                *best = tried;
            }
        }
        fits.into_iter().take(FINISHED[0]).map(|entry| entry.1).collect()
    }

    /// Closes the hand on the skin, and scores the placement by that.
    fn finish(&self, placement: Placement) -> Option<(Placement, Fit)> {
        let closing = self.closing(Some(placement.opposition));
        let socket = if self.wraps() { self.on_palm(&placement.socket, &closing)? } else { placement.socket };
        let fit = self.close_on_skin(&socket, &self.threaded_on_skin(&socket, closing));
        let placement = Placement { socket, ..placement };
        let manner = self.manner(&placement, &fit.shape, &fit.touches) - self.wander(&placement);
        let score = fit.score + placement.merit + manner + 2.0 * f32::from(fit.is_sound(&self.hand));
        Some((Placement { score, ..placement }, fit))
    }

    /// Closes the hand with capsules, once for each opposition of the thumb, and keeps the best.
    fn try_out(&self, mut placement: Placement, oppositions: &[f32], region: Region) -> Option<Placement> {
        let hand = &self.hand;
        let thickness = self.posable.bone_thickness;
        let mut closing = self.closing(None);
        if closing.wraps && !self.is_in_loop(&placement.socket) {
            placement.socket = rest_on_palm(hand, &placement.socket, self.posable.stand_off, |socket| {
                let probe = Capsules { solid: &Moved::new(&self.field, socket), thickness };
                let row = hand.row().flat_map(|finger| {
                    let (pose, probe) = (finger.pose(&closing.opened[finger.finger as usize]), &probe);
                    (0..finger.bone_count())
                        .map(move |bone| probe.gap(finger, &pose, bone, 4.0 * hand.millimetre(), false))
                });
                row.fold(probe.palm_gap(hand), f32::min)
            })?;
        }
        closing.iterations = closing.iterations.min(14);
        let solid = Moved::new(&self.field, &placement.socket);
        let probe = Capsules { solid: &solid, thickness };
        let closing = self.threaded(&placement.socket, closing.opposed(oppositions[0]), &probe);
        let mut closed = closing.close(hand, &probe);
        let (palm_sink, idle) = (-probe.palm_gap(hand), self.beside_loop(&placement.socket));
        let tried = oppositions.iter().enumerate().map(|(index, &opposition)| {
            let own = closing.clone().opposed(opposition);
            if let Some(thumb) = hand.finger(Finger::Thumb).filter(|_| index > 0) {
                own.close_finger(hand, thumb, &probe, &mut closed);
            }
            let sink = -closed.gaps.as_flattened().iter().copied().fold(FAR, f32::min);
            let touches = capsule_touches(hand, &closed, &solid);
            let mut value = score(hand, self.gesture, &closed, &touches, &solid, sink.max(palm_sink), idle)
                + self.manner(&placement, &closed.shape, &touches);
            if !matches!(region, Region::Besides(_)) {
                value -= self.trigger_cost(&placement.socket, &closed.shape);
            }
            Placement { opposition, score: value + placement.merit - self.wander(&placement), ..placement }
        });
        tried.max_by(|a, b| a.score.total_cmp(&b.score))
    }

    /// The best `count` that differ from each other.
    fn distinct(&self, mut placements: Vec<Placement>, count: usize) -> Vec<Placement> {
        placements.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut kept: Vec<Placement> = Vec::new();
        for placement in placements {
            let differs = |other: &Placement| {
                let (slide, turn) = self.apart(&placement.socket, &other.socket);
                slide > 10.0 || turn > 0.2
            };
            if kept.len() < count && kept.iter().all(differs) {
                kept.push(placement);
            }
        }
        kept
    }

    /// Random steps that shrink, each kept if it is better.
    fn improve(&self, mut best: Placement, stream: u32, region: Region) -> Placement {
        for step in 0..STEPS {
            let nudged = self.nudged(&best, stream, step, 1.0 - 0.8 * step as f32 / STEPS as f32);
            let tried = self.try_out(nudged, &[nudged.opposition], region);
            best = tried.filter(|tried| tried.score > best.score).unwrap_or(best);
        }
        best
    }

    /// A placement changed at random, by `size` of the largest step. The same every time.
    fn nudged(&self, placement: &Placement, stream: u32, step: u32, size: f32) -> Placement {
        let (hand, millimetre) = (&self.hand, self.hand.millimetre());
        let pivot = hand.knuckles + hand.palm * 35.0 * millimetre;
        // About half of the numbers stay as they are in each step.
        let random = |which: u32| {
            let moves = hash(stream, 16 * step + 8 + which) < 0.5;
            (2.0 * hash(stream, 16 * step + which) as f32 - 1.0) * size * f32::from(moves)
        };
        let turn = Quat::from_scaled_axis(glam::Vec3::new(random(0), random(1), random(2)) * 0.16);
        let slide = Vec3A::new(random(3), random(4), random(5)) * 9.0 * millimetre;
        let change = Affine3A::from_rotation_translation(turn, (pivot + slide - turn * pivot).into());
        let opposition = (placement.opposition + 0.4 * random(6)).clamp(0.1, 1.9);
        Placement { socket: change * placement.socket, opposition, ..*placement }
    }
}
