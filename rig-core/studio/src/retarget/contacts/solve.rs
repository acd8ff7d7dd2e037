//! The least correction that meets a frame's goals and keeps its skin over the floor.
//!
//! The method is damped least squares, solved for its multipliers. With `J` the rows' gradients, `M` how readily each
//! joint gives and `C` how readily each row does, the correction is `prior + M Jᵀ λ`, where `(J M Jᵀ + C) λ` is what the
//! rows still lack at the prior. A multiplier is a force: the floor's can only push, and none may be so large as to wreck
//! the pose for a contact that is out of reach.

use std::ops::RangeInclusive;

use glam::{Quat, Vec3A};
use rigsmith_core::internal::model::{PerSide, Posed, SIDES};

use super::correction::{Base, Body, Correction};
use super::goals::{Aim, Goal};
use super::hull::Hull;
use super::linear::bounded_solve;
use super::segments::{PerSegment, Segment};
use super::survey::Palm;

/// How readily the pelvis moves up and down, and along the floor. A radian at the hip is 1.
const RISE: f32 = 3.0;
const SWAY: f32 = 0.5;
/// How readily a row gives when its weight is 1, and how much more at a weight of a half.
const FIRM: f32 = 2e-4;
const HALF_WEIGHT: f32 = 1.0;
/// The largest force with which the floor or a joint's stop pushes.
const MOST_PUSH: f32 = 2.5;
const NO_FORCE: f32 = 1e-3;
/// Skin this near the floor, in lengths of the leg, may be carried through it by a step.
const NEAR_FLOOR: f32 = 0.1;
/// A step this small, in radians or lengths of the leg, is the last. So is the one after this many.
const SETTLED: f32 = 4e-3;
const MOST_STEPS: usize = 14;
/// Later steps are halved, since whole ones swing to and fro about a straight knee.
const FULL_STEPS: usize = 4;
/// A hand or a foot that settles this far over its contact, in lengths of the leg, reaches down with its tip. Its lowest
/// skin may be at the joint, where no turn moves it.
const STUCK: f32 = 0.01;
/// The longest step.
const MOST_STEP: f32 = 0.4;

/// One thing that is asked of a frame, in lengths of the leg.
struct Row {
    gradient: Correction,
    /// What it lacks in the pose as it is.
    error: f32,
    weight: f32,
    /// From 0 if it asks for at least so much, and not for exactly that.
    forces: RangeInclusive<f32>,
    contact: Option<usize>,
}

pub struct Solver<'a> {
    pub body: &'a Body<'a>,
    pub hull: &'a Hull,
    pub palms: PerSide<Option<Palm>>,
    pub mobilities: PerSegment<f32>,
}

/// One frame's task.
pub struct Task<'a> {
    pub base: &'a Base,
    pub goals: &'a [Goal],
    /// How far under the floor skin may be, in lengths of the leg.
    pub depth: f32,
    /// What the correction stays near to.
    pub prior: &'a Correction,
    /// The share of each force that may be used to leave the prior.
    pub effort: f32,
    /// The share of their mobility that the pelvis and the back have.
    pub trunk_share: f32,
}

/// A corrected frame, as the rows are measured in it.
struct State<'a> {
    pose: &'a Posed,
    turns: PerSegment<Quat>,
    lowest: PerSegment<Option<Vec3A>>,
    /// The steps have settled with a contact still lacking.
    is_stuck: bool,
}

impl Solver<'_> {
    /// Improves `correction`, and leaves its frame in `pose`. Returns each contact with what it lacks, in lengths of the leg.
    pub fn solve(&self, task: &Task, correction: &mut Correction, pose: &mut Posed) -> Vec<(usize, f32)> {
        let mut lacks: Vec<(usize, f32)> = Vec::new();
        let mut is_stuck = false;
        for steps in 0..MOST_STEPS {
            let turns = self.body.apply(task.base, correction, pose);
            let lowest = PerSegment::from_fn(|segment| self.hull.lowest(pose, segment));
            let rows = self.rows(task, correction, &State { pose, turns, lowest, is_stuck });
            let mut step = self.best(task, correction, &rows);
            step.add_scaled(correction, -1.0);
            let size = step.dot(&step).sqrt();
            if !size.is_finite() {
                break;
            }
            let share = if steps < FULL_STEPS { 1.0 } else { 0.5 };
            correction.add_scaled(&step, (MOST_STEP / size).min(share));
            lacks = rows
                .iter()
                .filter_map(|row| Some((row.contact?, (row.error - row.gradient.dot(&step)).abs())))
                .collect();
            if size < SETTLED {
                if is_stuck || lacks.iter().all(|&(_, lack)| lack < STUCK) {
                    break;
                }
                is_stuck = true;
            }
        }
        self.body.apply(task.base, correction, pose);
        lacks
    }

    fn best(&self, task: &Task, now: &Correction, rows: &[Row]) -> Correction {
        let up = self.body.transfer.target.up();
        let given = |gradient: &Correction| Correction {
            shift: (gradient.shift * SWAY + up * gradient.shift.dot(up) * (RISE - SWAY)) * task.trunk_share,
            turns: PerSegment::from_fn(|segment| {
                let turn = gradient.turns[segment] * self.mobilities[segment];
                match (segment, task.base.hinges[segment]) {
                    (_, Some(hinge)) => hinge.axis * turn.dot(hinge.axis),
                    (Segment::Forearm(_) | Segment::Shin(_), None) => Vec3A::ZERO,
                    (Segment::Pelvis | Segment::Spine | Segment::Chest, _) => turn * task.trunk_share,
                    _ => turn,
                }
            }),
        };
        let moves: Vec<Correction> = rows.iter().map(|row| given(&row.gradient)).collect();
        let count = rows.len();
        let mut matrix = vec![0.0; count * count];
        for (i, row) in rows.iter().enumerate() {
            for (j, moved) in moves.iter().enumerate().take(i + 1) {
                let coupling = row.gradient.dot(moved);
                (matrix[i * count + j], matrix[j * count + i]) = (coupling, coupling);
            }
            matrix[i * count + i] += FIRM + HALF_WEIGHT * ((1.0 - row.weight) / row.weight).powi(2);
        }
        let mut from_prior = *now;
        from_prior.add_scaled(task.prior, -1.0);
        let lacks: Vec<f32> = rows.iter().map(|row| row.error + row.gradient.dot(&from_prior)).collect();
        let bounds: Vec<_> =
            rows.iter().map(|row| row.forces.start() * task.effort..=row.forces.end() * task.effort).collect();
        let mut best = *task.prior;
        for (moved, force) in moves.iter().zip(bounded_solve(&matrix, &lacks, &bounds)) {
            best.add_scaled(moved, force);
        }
        best
    }

    /// How a point of a segment moves along a way, for each part of a correction.
    fn gradient(&self, state: &State, segment: Segment, point: Vec3A, way: Vec3A) -> Correction {
        let mut gradient = Correction { shift: way, ..Correction::default() };
        let mut point = point;
        for above in segment.line() {
            let Some(joint) = self.body.joints[above] else { continue };
            let pivot = state.pose.position(joint);
            let carried = above.turned_by().map_or(Quat::IDENTITY, |parent| state.turns[parent]);
            gradient.turns[above] = carried.inverse() * ((point - pivot) / self.body.leg).cross(way);
            if above.turned_by().is_none() {
                point = pivot;
            }
        }
        gradient
    }

    fn rows(&self, task: &Task, correction: &Correction, state: &State) -> Vec<Row> {
        let target = &self.body.transfer.target;
        let (up, leg) = (target.up(), self.body.leg);
        let mut rows = Vec::new();

        for &Goal { aim, weight, force, contact } in task.goals.iter().filter(|goal| goal.force > NO_FORCE) {
            let row =
                |gradient, error: f32| Row { gradient, error: error / leg, weight, forces: -force..=force, contact };
            if let Aim::Height { part, height } = aim {
                let points = Segment::of_part(part).filter_map(|segment| Some((segment, state.lowest[segment]?)));
                let lowest = points.min_by(|a, b| a.1.dot(up).total_cmp(&b.1.dot(up)));
                if let Some((segment, point)) = lowest.or_else(|| self.far_point(state, Segment::pivot_of(part))) {
                    let hovers = state.is_stuck && self.hull.height(point) - height > STUCK * leg;
                    let is_end = matches!(segment, Segment::Foot(_) | Segment::Hand(_));
                    let point =
                        if hovers && is_end { self.hull.tip(state.pose, segment).unwrap_or(point) } else { point };
                    rows.push(row(self.gradient(state, segment, point, up), height - self.hull.height(point)));
                }
            } else if let Aim::Flat { foot } = aim {
                for axis in [Vec3A::X, Vec3A::Z].map(|axis| target.frame * axis) {
                    let mut gradient = Correction::default();
                    gradient.turns[foot] = axis;
                    rows.push(row(gradient, -correction.turns[foot].dot(axis) * leg));
                }
            } else if let Some(Tie { segment, point, other, wanted, is_level }) = self.tie(state, aim) {
                let ways = [Vec3A::X, Vec3A::Z, Vec3A::Y].map(|axis| target.frame * axis);
                for &way in &ways[..if is_level { 2 } else { 3 }] {
                    let mut gradient = self.gradient(state, segment, point, way);
                    if let Some((other, at)) = other {
                        gradient.add_scaled(&self.gradient(state, other, at, way), -1.0);
                    }
                    // A hand goes to the knee, and the knee does not come to the hand.
                    if matches!(aim, Aim::OnBody { .. }) {
                        for side in SIDES {
                            gradient.turns[Segment::Thigh(side)] = Vec3A::ZERO;
                            gradient.turns[Segment::Shin(side)] = Vec3A::ZERO;
                        }
                    }
                    rows.push(row(gradient, (wanted - point).dot(way)));
                }
            }
        }
        let stop = |gradient, error| Row { gradient, error, weight: 1.0, forces: 0.0..=MOST_PUSH, contact: None };
        for segment in Segment::all() {
            if let Some(point) = state.lowest[segment] {
                let clearance = self.hull.height(point) / leg + task.depth;
                if clearance < NEAR_FLOOR {
                    rows.push(stop(self.gradient(state, segment, point, up), -clearance));
                }
            }
            if let Some(hinge) = task.base.hinges[segment] {
                let angle = correction.turns[segment].dot(hinge.axis);
                let (sign, room) = if angle - hinge.least < hinge.most - angle {
                    (1.0, angle - hinge.least)
                } else {
                    (-1.0, hinge.most - angle)
                };
                if room < MOST_STEP {
                    let mut gradient = Correction::default();
                    gradient.turns[segment] = hinge.axis * sign;
                    rows.push(stop(gradient, -room));
                }
            }
        }
        rows
    }

    /// A segment that is too high for its skin to have been looked at is drawn down by its joint.
    fn far_point(&self, state: &State, segment: Segment) -> Option<(Segment, Vec3A)> {
        let joint = self.body.joints[segment].filter(|_| !self.hull.surface(segment).is_empty())?;
        Some((segment, state.pose.position(joint)))
    }

    fn tie(&self, state: &State, aim: Aim) -> Option<Tie> {
        let (target, pose) = (&self.body.transfer.target, state.pose);
        let joint = |segment: Segment| self.body.joints[segment].map(|joint| pose.position(joint));
        let [left, right] = SIDES.map(|side| self.palms[side].map(|palm| palm.place(target, pose)));
        let palms = PerSide { left, right };
        let between = |segment, point, other: Segment, at: Vec3A, offset: Vec3A| Tie {
            segment,
            point,
            other: Some((other, at)),
            wanted: at + offset,
            is_level: false,
        };
        Some(match aim {
            Aim::Height { .. } | Aim::Flat { .. } => return None,
            Aim::Place { segment, point, is_level } => {
                Tie { segment, point: joint(segment)?, other: None, wanted: point, is_level }
            }
            Aim::Hands { offset } => {
                let [left_hand, right_hand] = SIDES.map(Segment::Hand);
                between(left_hand, palms.left?, right_hand, palms.right?, offset)
            }
            Aim::OnBody { side, segment, carrier, point } => {
                between(Segment::Hand(side), palms[side]?, segment, target.carried(pose, carrier, point), Vec3A::ZERO)
            }
            Aim::Reach { root, end, offset } => between(end, joint(end)?, root, joint(root)?, offset),
        })
    }
}

/// A point of a segment that should be somewhere.
struct Tie {
    segment: Segment,
    point: Vec3A,
    /// The segment and the point that the place goes along with.
    other: Option<(Segment, Vec3A)>,
    wanted: Vec3A,
    /// Its height is left free.
    is_level: bool,
}
