//! The carries' rows of the schedule.

use std::ops::Range;

use glam::{Quat, Vec3A};

use super::aim::AimJob;
use super::bind::{BoundCarry, Lifts};
use super::hands::Hands;
use super::keys::CarryOffset;
use super::obstacles::Obstacles;
use super::settings::CarryStyle;
use super::spine::SpineTurn;
use super::state::CarryWeights;
use crate::frame::{Bound, EndTarget, Frame, IkPass, State, Work};
use crate::model::math::{axis_angle, reject, rotation_arc, scale_rotation, smoothstep, unit};
use crate::model::{Posed, Sided};

/// The sine of the furthest that a walk or a run swings an upper arm. A clip that raises it more is doing something else.
const FULL_SWING: f32 = 0.6;
/// Between these, any prop comes to lean with the chest, since it would hang through the body or the floor: the sines of a
/// lean back and of one aside, and of how far a stoop has gone past level, as in a roll.
const LEANING_BACK: Range<f32> = 0.1..0.6;
const LEANING_ASIDE: Range<f32> = 0.5..0.9;
const ROLLING: Range<f32> = -0.1..0.6;
/// The cosine of the most that an elbow bends in a walk, and the radians that it bends further in a run.
const WALKING_ELBOW: f32 = 0.8;
const RUNNING_FLEX: f32 = 1.0;

/// Turns the spine for a carry or an aim, and puts the arms where they carry.
pub fn apply(frame @ &Frame { bound, .. }: &Frame, state: &State, pose: &mut Posed, _: &mut Work) {
    let mut has_turned_to_aim = false;
    for (index, carry) in bound.carry.carries.iter().enumerate() {
        let Some(weights) = carry.weights(state) else { continue };
        let aim = AimJob::new(bound, state, carry, weights);
        // An aim that corrects the animation's stance must find it as it is.
        // One at full weight replaces the carry, unless a second arm is on its way and so shows some of each.
        let is_joining = carry.second.is_some() && weights.second > 0.0 && weights.second < 1.0;
        let yields = aim.as_ref().is_some_and(|job| job.aim.from_pose || (job.weight >= 1.0 && !is_joining));
        let share = if yields { 1.0 - weights.aimed } else { 1.0 };
        let weights = CarryWeights { whole: smoothstep(0.0, 1.0, weights.whole) * share, ..weights };
        if weights.whole > 0.0 {
            let offset = state.carry.drafts.get(index).copied().unwrap_or_else(|| carry.keyed_offset(frame, state));
            CarryJob { bound, carry, weights }.run(pose, &offset);
        }
        if let Some(aim) = aim
            && !std::mem::replace(&mut has_turned_to_aim, true)
        {
            aim.turn_spine(pose);
        }
    }
}

/// After the limbs' IK: brings barrels onto the target, and levels what is kept upright.
pub fn finish(pass: &mut IkPass, pose: &mut Posed) {
    let IkPass { bound, state, stage, .. } = *pass;
    if stage != bound.grips.stage || state.stages.is_muted(0) {
        return;
    }
    for carry in &bound.carry.carries {
        let Some(weights) = carry.weights(state) else { continue };
        // A hand that IK has put somewhere has been turned there on purpose.
        let limb = bound.grips.hands[carry.lead.side].as_ref().and_then(|hand| hand.limb);
        if carry.style == CarryStyle::Upright && limb.is_some_and(|limb| pass.work.goals[limb].is_none()) {
            CarryJob { bound, carry, weights }.level(pose);
        }
        if let Some(aim) = AimJob::new(bound, state, carry, weights) {
            aim.place_arms(pose);
        }
    }
}

/// From 0 for a chest that is upright or stoops, to 1. It is given in the body's axes.
fn lying(chest: Quat) -> f32 {
    let up = chest.inverse() * Vec3A::Y;
    let within = |range: Range<f32>, value: f32| smoothstep(range.start, range.end, value);
    within(LEANING_BACK, up.z).max(within(LEANING_ASIDE, up.x.abs())).max(within(ROLLING, -up.y))
}

impl BoundCarry {
    /// The axes of its place, in a pose whose chest it has turned by `weight`.
    pub fn axes(&self, bound: &Bound, pose: &Posed, weight: f32) -> Quat {
        let frame = bound.torso.frame;
        let mut chest = frame.inverse() * bound.carry.spine.chest_axes(bound, pose);
        let share = self.style.lean_share().max(lying(chest));
        if share < 1.0 {
            chest = unit(Quat::from_xyzw(0.0, chest.y, 0.0, chest.w)).lerp(chest, share);
        }
        if self.chest_turn != 0.0 {
            chest *= Quat::from_rotation_y(-self.chest_turn * weight);
        }
        frame * chest
    }

    /// What the keys of the clips that play add up to. A game's own pose has no clips.
    fn keyed_offset(&self, frame: &Frame, state: &State) -> CarryOffset {
        let mut sum = CarryOffset::default();
        if !self.keys.is_empty() && frame.game_pose.is_none() {
            let may_loop = state.actions.playing.is_none_or(|playing| playing.may_loop);
            let mut add = |clip: usize, seconds: f32, weight: f32| sum.add_scaled(&self.keys[clip].at(seconds), weight);
            state.actions.mixer.visit_clips(&frame.bound.actions, may_loop, self.lead.limb.end, &mut add);
        }
        sum
    }

    pub(super) fn obstacles(&self, bound: &Bound, pose: &Posed) -> Option<Obstacles> {
        self.keep_clear.then(|| Obstacles::new(&bound.carry.obstacles, &bound.skeleton, pose))
    }
}

struct CarryJob<'a> {
    bound: &'a Bound,
    carry: &'a BoundCarry,
    weights: CarryWeights,
}

impl CarryJob<'_> {
    fn run(&self, pose: &mut Posed, offset: &CarryOffset) {
        let &Self { bound, carry, weights } = self;
        if carry.chest_turn != 0.0 {
            let up = bound.carry.spine.chest_axes(bound, pose) * Vec3A::Y;
            let chest = axis_angle(up, carry.chest_turn * weights.of_torso());
            bound.carry.spine.turn(bound, pose, SpineTurn { chest, ..SpineTurn::default() });
        }
        let axes = carry.axes(bound, pose, weights.of_torso());
        let hands = Hands {
            carry,
            skeleton: &bound.skeleton,
            left: axes * Vec3A::X,
            lifts: Lifts {
                lead: carry.lifts.lead + offset.lifts[carry.lead.side],
                second: carry.lifts.second + offset.lifts[carry.lead.side.other()],
            },
            weight: weights.whole,
            second_weight: weights.second,
        };
        if carry.style == CarryStyle::Clip {
            self.follow_clip(pose, &hands, axes);
        } else {
            self.go_to_place(pose, &hands, axes, offset);
        }
    }

    fn follow_clip(&self, pose: &mut Posed, hands: &Hands, axes: Quat) {
        let &Self { bound, carry, weights } = self;
        let (skeleton, arm) = (hands.skeleton, &carry.lead);
        if carry.wrist != Quat::IDENTITY {
            let turn = arm.hand(skeleton, pose).turn * scale_rotation(carry.wrist, weights.whole);
            arm.limb.turn_end(skeleton, pose, turn);
            arm.limit_wrist(skeleton, pose, weights.whole);
        }
        if let Some(obstacles) = carry.obstacles(bound, pose) {
            let hand = arm.hand(skeleton, pose);
            let cleared = hands.push_out(hand, self.outward(pose, hand, axes), |at| hands.prop_depth(&obstacles, at));
            if cleared.position != hand.position {
                arm.blend_to(skeleton, pose, cleared, weights.whole);
            }
        }
    }

    fn go_to_place(&self, pose: &mut Posed, hands: &Hands, axes: Quat, offset: &CarryOffset) {
        let &Self { bound, carry, weights } = self;
        let place = self.moved_by_clip(pose, axes);
        let mut lead = EndTarget {
            position: carry.lead.shoulder(pose) + axes * (place.position + offset.shift),
            turn: axes * offset.rotation() * place.turn * carry.wrist,
        };
        if carry.style == CarryStyle::Upright {
            lead.turn = self.levelling(lead.turn) * lead.turn;
        }
        hands.reach_with_collar(pose, lead, weights.of_torso());
        lead.position -= hands.shortfall(pose, lead);
        let obstacles = carry.obstacles(bound, pose);
        if let Some(obstacles) = &obstacles {
            let depth = |at| hands.prop_depth(obstacles, at).max(hands.forearm_depth(pose, obstacles, at));
            lead = hands.push_out(lead, self.outward(pose, lead, axes), depth);
            lead.position -= hands.shortfall(pose, lead);
        }
        hands.pose_arms(pose, lead, obstacles.as_ref());
        carry.lead.limit_wrist(hands.skeleton, pose, weights.whole);
    }

    /// The carry's place, with its shares of the clip's swing of the upper arm and bend of the elbow.
    fn moved_by_clip(&self, pose: &Posed, axes: Quat) -> EndTarget {
        let &BoundCarry { place, swing, flex, .. } = self.carry;
        if swing == 0.0 && flex == 0.0 {
            return place;
        }
        let points = self.carry.lead.limb.points(pose);
        let upper = (points.mid - points.root).normalize_or_zero();
        let swung = Quat::from_rotation_x(-swing * upper.dot(axes * Vec3A::Z).clamp(-FULL_SWING, FULL_SWING));
        let bend = smoothstep(WALKING_ELBOW, 0.0, upper.dot((points.end - points.mid).normalize_or_zero()));
        let flexed = Quat::from_rotation_x(-flex * bend * RUNNING_FLEX);
        let elbow = 0.5 * place.position;
        EndTarget { position: swung * (elbow + flexed * elbow), turn: swung * flexed * place.turn }
    }

    /// The level direction from the body's axis to the hands.
    fn outward(&self, pose: &Posed, lead: EndTarget, axes: Quat) -> Vec3A {
        let hands = match &self.carry.second {
            Some(second) => lead.position.lerp(second.target(lead).position, 0.5 * self.weights.second),
            None => lead.position,
        };
        let middle = self.bound.carry.between_shoulders(pose);
        reject(hands - middle, axes * Vec3A::Y).normalize_or(axes * Vec3A::Z)
    }

    /// The least turn that stands the prop up, in a hand that has this turn from rest.
    fn levelling(&self, hand: Quat) -> Quat {
        rotation_arc(hand * self.carry.up, self.bound.torso.frame * Vec3A::Y)
    }

    fn level(&self, pose: &mut Posed) {
        let (skeleton, arm) = (&*self.bound.skeleton, &self.carry.lead);
        let weight = smoothstep(0.0, 1.0, self.weights.whole);
        let levelling = self.levelling(arm.hand(skeleton, pose).turn);
        pose.turn(skeleton, arm.limb.end, scale_rotation(levelling, weight));
        arm.limit_wrist(skeleton, pose, weight);
    }
}
