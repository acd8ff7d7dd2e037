//! Finding a grip with no pose point: try many placements with capsules, improve the best, and finish them on the skin.

use glam::{Affine3A, Mat3A, Quat, Vec3A};

use super::score::{Touches, capsule_touches, score};
use super::sites::{Bar, bars, nips};
use super::{Fit, Fitter};
use crate::model::math::{about, across, angle_of, smoothstep, turn_between};
use crate::model::{Finger, Sided};
use crate::motion::hash;
use crate::poser::{Capsules, Closing, Distance, FAR, Moved, Probe, rest_on_palm, tip_gap};
use crate::rig::HandPose;

/// How many placements are improved, and by how many random steps each.
const IMPROVED: usize = 10;
const STEPS: u32 = 70;
/// How many are finished on the skin when all goes well, and at most.
const FINISHED: [usize; 2] = [4, 14];
/// The thumb's places round the palm that a wrapping hand tries, in radians.
const OPPOSITIONS: [f32; 4] = [0.55, 0.95, 1.3, 1.65];
/// A bar thicker than this, in millimetres of the hand, is a vessel's body and not a handle.
const STOUT: f32 = 55.0;
/// From the middle of a gun's grip to its front, likewise.
const GUN_GRIP: f32 = 28.0;

#[derive(Clone, Copy)]
struct Placement {
    socket: Affine3A,
    opposition: f32,
    /// What the prop's shape says of this place, before any closing.
    merit: f32,
    score: f32,
    /// The socket that it started from. It may be improved, but not into some other grip.
    start: Affine3A,
    /// The bar that it goes round, in the prop's frame.
    bar: Option<Bar>,
}

impl Placement {
    fn new(socket: Affine3A, merit: f32, bar: Option<Bar>) -> Self {
        Self { socket, opposition: 0.0, merit, score: 0.0, start: socket, bar }
    }
}

/// Where the search may put the hand.
#[derive(Clone, Copy, Debug)]
pub enum Region {
    Anywhere,
    /// For a second hand: clear of the first, whose palm is at this point of the prop.
    Besides(Vec3A),
    /// Close to a socket that another hand used, in this hand's model space.
    Near(Affine3A),
}

fn frame(origin: Vec3A, x: Vec3A, y: Vec3A) -> Affine3A {
    let y = across(y, x).normalize_or(x.any_orthonormal_vector());
    Affine3A { matrix3: Mat3A::from_cols(x, y, x.cross(y)), translation: origin }
}

impl Fitter {
    /// The best few grips, best first. `keep_going` is asked with the fraction done; false abandons the search.
    pub fn search(&self, region: Region, keep_going: &dyn Fn(f32) -> bool) -> Vec<Fit> {
        let wraps = !matches!(self.gesture, HandPose::IndexPinch | HandPose::FullPinch);
        let starts = match region {
            Region::Near(socket) => vec![Placement::new(socket, 0.0, None); IMPROVED],
            _ if wraps => self.round_bars(region),
            _ => self.between_tips(),
        };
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

        let mut fits: Vec<(f32, Fit)> = Vec::new();
        for (index, placement) in placements.iter().take(FINISHED[1]).enumerate() {
            if !keep_going(0.7 + 0.3 * (index as f32 / FINISHED[0] as f32).min(1.0)) {
                return Vec::new();
            }
            if index >= FINISHED[0] && fits.iter().any(|entry| entry.1.is_sound(&self.hand)) {
                break;
            }
            let closing = self.closing(&placement.socket, Some(placement.opposition));
            if let Some(socket) = if wraps { self.on_palm(&placement.socket, &closing) } else { Some(placement.socket) }
            {
                let fit = self.close_on_skin(&socket, &closing);
                let manner = self.manner(placement, &fit.touches) - self.wander(placement);
                fits.push((fit.score + placement.merit + manner + 2.0 * f32::from(fit.is_sound(&self.hand)), fit));
            }
        }
        fits.sort_by(|a, b| b.0.total_cmp(&a.0));
        fits.into_iter().take(FINISHED[0]).map(|entry| entry.1).collect()
    }

    /// Placements with a bar lying across the palm.
    fn round_bars(&self, region: Region) -> Vec<Placement> {
        let (hand, millimetre) = (&self.hand, self.hand.millimetre());
        let mut points = self.samples.clone();
        let gun = self.gun.map(|gun| (gun, gun.forward.cross(gun.grip_up).normalize_or_zero() * -hand.side.sign()));
        // Each bar, with the directions from it in which the palm may lie.
        let round = |bar: Bar| {
            (bar, (0..8).map(|step| about(bar.axis, step as f32 * std::f32::consts::FRAC_PI_4) * bar.wide).collect())
        };
        let sites: Vec<(Bar, Vec<Vec3A>)> = match (gun, region) {
            (Some((gun, outward)), Region::Besides(_)) => {
                // The second hand cups the fore-end with its knuckles on the far side, which puts its wrist below.
                points.retain(|&(point, _)| {
                    (70.0..330.0).contains(&((point - gun.trigger).dot(gun.forward) / millimetre))
                });
                let along = bars(&points, millimetre, 12)
                    .into_iter()
                    .filter(|bar| bar.axis.dot(gun.forward).abs() > 0.9)
                    .take(5);
                let below = -across(gun.grip_up, gun.forward).normalize_or_zero();
                along
                    .map(|bar| {
                        (
                            Bar { axis: gun.forward, ..bar },
                            [-1.0, -0.6, -0.25].map(|aside| (below + outward * aside).normalize()).to_vec(),
                        )
                    })
                    .collect()
            }
            (Some((gun, outward)), _) => {
                let sides =
                    [0.0, 0.3, 0.6, 1.0].map(|back| (outward - across(gun.forward, gun.grip_up) * back).normalize());
                let bar = |rise: f32| Bar {
                    centre: gun.grip + gun.grip_up * rise * millimetre,
                    axis: gun.grip_up,
                    wide: gun.forward,
                    radius: GUN_GRIP * millimetre,
                    straightness: 0.0,
                    edge: Vec3A::ZERO,
                    merit: 0.0,
                };
                [-10.0, 0.0, 10.0, 20.0, 30.0].map(|rise| (bar(rise), sides.to_vec())).to_vec()
            }
            (None, Region::Besides(taken)) => {
                let free =
                    bars(&points, millimetre, 40).into_iter().filter(|bar| bar.centre.distance(taken) > hand.width);
                free.take(5).map(round).collect()
            }
            (None, _) => {
                // Fingers may close well on a blade too, so a place that looks much worse than the best is not tried.
                let found = bars(&points, millimetre, 5);
                found.iter().copied().filter(|bar| bar.merit > found[0].merit - 0.7).map(round).collect()
            }
        };
        let mut starts = Vec::new();
        for (bar, sides) in sites {
            let radius_towards = |outward: Vec3A| {
                let reach = 120.0 * millimetre;
                self.field
                    .cast(bar.centre + outward * reach, -outward, reach, 0.5 * millimetre)
                    .map_or(0.0, |far| reach - far)
            };
            for outward in sides {
                let radius = radius_towards(outward);
                let on_prop = frame(bar.centre + outward * radius, bar.axis, outward);
                // A handle lies slantwise: at the root of the index finger, and towards the heel of the hand.
                let slim = [(0.15_f32, -6.0), (0.15, 8.0), (0.4, 2.0), (0.4, 16.0)];
                // A vessel stands square, and further out, so that the thumb has room to go round it.
                let stout = [(0.05, -24.0), (0.05, -12.0), (0.05, 0.0), (0.2, -6.0)];
                let is_stout = self.gun.is_none() && radius + radius_towards(-outward) > STOUT * millimetre;
                // The arm comes to a fore-end from behind, so that lies more along the hand than across it.
                let fore_end = [(0.55, 4.0), (0.55, 16.0), (0.8, 12.0), (0.8, 26.0)];
                let is_fore_end = self.gun.is_some() && matches!(region, Region::Besides(_));
                for (slant, inset) in if is_fore_end {
                    fore_end
                } else if is_stout {
                    stout
                } else {
                    slim
                } {
                    // The thumb needs some of a vessel's wall too.
                    let aside = if is_stout { 8.0 } else { 0.0 };
                    let anchor = hand.knuckles
                        + (hand.across * aside - hand.along * inset) * millimetre
                        + hand.palm * hand.palm_depth;
                    let on_hand = frame(anchor, hand.across * slant.cos() + hand.along * slant.sin(), -hand.palm);
                    starts.push(Placement::new(on_hand * on_prop.inverse(), 3.0 * bar.merit, Some(bar)));
                }
            }
        }
        starts
    }

    /// Placements with the prop where the fingertips pass on their way to meeting.
    fn between_tips(&self) -> Vec<Placement> {
        let (hand, millimetre) = (&self.hand, self.hand.millimetre());
        let partner = if self.gesture == HandPose::IndexPinch { 1 } else { 2.min(hand.fingers.len() - 1) };
        let Some((thumb, finger)) = hand.finger(Finger::Thumb).zip(hand.fingers.get(partner)) else {
            return Vec::new();
        };
        let closing = self.closing(&Affine3A::IDENTITY, None);
        let shape_at = |progress: f32| crate::model::FINGERS.map(|own| closing.angles(own, [progress; 3]));
        let mut starts = Vec::new();
        for nip in nips(&self.samples, &self.field.exact, millimetre, 3) {
            let shape = (0..=40)
                .map(|step| shape_at(step as f32 / 40.0))
                .find(|shape| tip_gap(shape, thumb, finger) <= nip.width)
                .unwrap_or(closing.goal);
            let [a, b] = [thumb, finger].map(|own| own.tip(&own.pose(&shape[own.finger as usize])).0);
            let on_hand = frame(a.midpoint(b), (b - a).normalize_or(hand.along), hand.across);
            let points: Vec<Vec3A> = self.samples.iter().map(|sample| sample.0).collect();
            let long = super::main_axis(&points, nip.axis);
            for (flip, step) in [1.0, -1.0].into_iter().flat_map(|flip| (0..8).map(move |step| (flip, step))) {
                let on_prop = frame(
                    nip.centre,
                    nip.axis * flip,
                    about(nip.axis, step as f32 * std::f32::consts::FRAC_PI_4) * long,
                );
                starts.push(Placement::new(on_hand * on_prop.inverse(), nip.merit, None));
            }
        }
        starts
    }

    /// Closes the hand with capsules, once for each opposition of the thumb, and keeps the best.
    fn try_out(&self, mut placement: Placement, oppositions: &[f32], region: Region) -> Option<Placement> {
        let hand = &self.hand;
        let thickness = self.posable.bone_thickness;
        let mut closing = Closing::new(&self.poses, hand, &self.poser, &self.posable, self.gesture);
        if closing.wraps {
            placement.socket = rest_on_palm(hand, &placement.socket, self.posable.stand_off, |socket| {
                let probe = Capsules { solid: &Moved::new(&self.field, socket), thickness };
                let row = hand.fingers.iter().filter(|finger| finger.finger != Finger::Thumb).flat_map(|finger| {
                    let (pose, probe) = (finger.pose(&closing.opened[finger.finger as usize]), &probe);
                    (0..finger.bone_count())
                        .map(move |bone| probe.gap(finger, &pose, bone, 4.0 * hand.millimetre(), false))
                });
                row.fold(probe.palm_gap(hand), f32::min)
            })?;
        }
        if self.gun.is_some() {
            closing = self.closing(&placement.socket, None);
        }
        closing.iterations = closing.iterations.min(14);
        let solid = Moved::new(&self.field, &placement.socket);
        let probe = Capsules { solid: &solid, thickness };
        let mut closed = closing.clone().opposed(oppositions[0]).close(hand, &probe);
        let palm_sink = -probe.palm_gap(hand);
        let tried = oppositions.iter().enumerate().map(|(index, &opposition)| {
            let own = closing.clone().opposed(opposition);
            if let Some(thumb) = hand.finger(Finger::Thumb).filter(|_| index > 0) {
                own.close_finger(hand, thumb, &probe, &mut closed);
            }
            let sink = -closed.gaps.as_flattened().iter().copied().fold(FAR, f32::min);
            let touches = capsule_touches(hand, &closed, &solid);
            let mut value = score(hand, self.gesture, &closed, &touches, &solid, sink.max(palm_sink))
                + self.manner(&placement, &touches);
            if !matches!(region, Region::Besides(_)) {
                value -= self.trigger_cost(&placement.socket, &closed.shape);
            }
            Placement { opposition, score: value + placement.merit - self.wander(&placement), ..placement }
        });
        tried.max_by(|a, b| a.score.total_cmp(&b.score))
    }

    /// What contact alone does not tell: whether the bar is held the way that people hold one. 0 at best.
    fn manner(&self, placement: &Placement, touches: &Touches) -> f32 {
        let Some(bar) = placement.bar else { return 0.0 };
        let centre = placement.socket.transform_point3a(bar.centre);
        let [axis, edge] = [bar.axis, bar.edge].map(|way| placement.socket.transform_vector3a(way));
        // A digit that presses along the bar is on a rim, a shoulder or a pommel.
        let endwise = |touch: &super::Touch| {
            let normals = touch.contacts.iter().flatten().map(|contact| contact.1.dot(axis).abs());
            smoothstep(0.3, 0.8, normals.fold(0.0, f32::max))
        };
        let on_ends: f32 = touches
            .iter()
            .zip([3.0, 1.0, 1.0, 1.0, 1.0])
            .filter_map(|(touch, cost)| Some(cost * endwise(touch.as_ref()?)))
            .sum();
        // A tool strikes the way that the knuckles face.
        let askew = 2.0 * edge.dot(self.hand.palm).powi(2) + (-edge.dot(self.hand.along)).max(0.0);
        // A digit that touches far out from the bar has been caught by a guard or a pommel.
        let caught = |touch: &super::Touch| {
            let radii = touch.contacts.iter().flatten().map(|contact| across(contact.0 - centre, axis).length());
            smoothstep(1.5, 7.0, (radii.fold(0.0, f32::max) - bar.radius) / self.hand.millimetre())
        };
        let on_guards: f32 = touches[if self.gun.is_some() { 2 } else { 0 }..].iter().flatten().map(caught).sum();
        -bar.straightness * on_ends - 1.5 * on_guards - askew
    }

    /// How far two sockets are apart: the slide of the palm on the prop in millimetres, and the turn in radians.
    fn apart(&self, a: &Affine3A, b: &Affine3A) -> (f32, f32) {
        let palm = self.hand.palm_centre();
        let moved = a.transform_point3a(b.inverse().transform_point3a(palm)) - palm;
        (across(moved, self.hand.palm).length() / self.hand.millimetre(), angle_of(turn_between(a, b)))
    }

    fn wander(&self, placement: &Placement) -> f32 {
        let (slide, turn) = self.apart(&placement.socket, &placement.start);
        (slide / 25.0).powi(2) + (turn / 0.45).powi(2)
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

    /// Random steps that shrink, each kept if it is better. The same every time.
    fn improve(&self, mut best: Placement, stream: u32, region: Region) -> Placement {
        let (hand, millimetre) = (&self.hand, self.hand.millimetre());
        let pivot = hand.knuckles + hand.palm * 35.0 * millimetre;
        for step in 0..STEPS {
            let size = 1.0 - 0.8 * step as f32 / STEPS as f32;
            // About half of the numbers stay as they are in each step.
            let random = |which: u32| {
                let moves = hash(stream, 16 * step + 8 + which) < 0.5;
                (2.0 * hash(stream, 16 * step + which) as f32 - 1.0) * size * f32::from(moves)
            };
            let turn = Quat::from_scaled_axis(glam::Vec3::new(random(0), random(1), random(2)) * 0.16);
            let slide = Vec3A::new(random(3), random(4), random(5)) * 9.0 * millimetre;
            let change = Affine3A::from_rotation_translation(turn, (pivot + slide - turn * pivot).into());
            let opposition = (best.opposition + 0.3 * random(6)).clamp(0.1, 1.9);
            let tried = self.try_out(Placement { socket: change * best.socket, ..best }, &[opposition], region);
            best = tried.filter(|tried| tried.score > best.score).unwrap_or(best);
        }
        best
    }
}
