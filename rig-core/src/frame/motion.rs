//! The motion's part of a frame: what advances, and what each stage does to a pose.

use glam::{Vec3A, Vec4, Vec4Swizzles};

use super::bind::Bound;
use super::bind_motion::BoundMotion;
use super::smoothed::{Pace, Smoothed};
use super::target::{ResolvedTarget, Target, angles_of};
use crate::api::Inputs;
use crate::features::actions::{BoundActions, Mixer, RootMotion, Sample};
use crate::features::gaze::{GIVE_UP, GazeState, TorsoPose, Turning};
use crate::features::gestures::{Gestures, Nods, Repertoire};
use crate::features::overrides::JointOverride;
use crate::features::pointing::{Arm, Point, Pointer};
use crate::model::math::{angle_about, axis_angle};
use crate::model::{Posed, Side};
use crate::solve::{Goal, Limb, LimbPose, Ramp};

/// The most legs that stay on the floor while a look turns the hips.
pub const MAX_LEGS: usize = 8;

#[derive(Clone, Debug)]
pub struct MotionState {
    pub mixer: Mixer,
    pub aim_target: Option<Target>,
    /// Azimuth and elevation, in radians.
    pub aim: Smoothed,
    pub aim_pace: Pace,
    pub orientation: bool,
    pub turning: Option<Turning>,
    pub pointing_arm: Side,
    pub pointing_pace: Pace,
    /// Left, then right.
    pub points: [Point; 2],
    /// For each of the rig's overrides.
    pub override_weights: Vec<Ramp>,
    /// The game's own override.
    pub overridden: Vec<JointOverride>,
    pub gestures: Gestures,
    pub nods: Nods,
    pub applies_root_motion: bool,
    /// From the game's root to the model: all of the root motion where it is applied, and else the last frame's.
    pub travel: RootMotion,
}

impl MotionState {
    pub fn new(motion: &BoundMotion) -> Self {
        let settings = &motion.settings;
        Self {
            mixer: Mixer::new(&motion.actions),
            aim_target: None,
            aim: Smoothed::default(),
            aim_pace: Pace { seconds: settings.aim.ease_seconds, easing: settings.aim.easing },
            orientation: settings.gaze.orientation,
            turning: None,
            pointing_arm: settings.pointing.arm,
            pointing_pace: Pace { seconds: settings.pointing.ease_seconds, easing: settings.pointing.easing },
            points: Default::default(),
            override_weights: motion.overrides.iter().map(|own| Ramp::at(own.weight)).collect(),
            overridden: Vec::new(),
            gestures: Gestures::new(&motion.gestures),
            nods: Nods::default(),
            applies_root_motion: settings.apply_root_motion,
            travel: RootMotion::default(),
        }
    }

    /// Takes up what is under way in another binding of the same character, and keeps its own settings.
    pub fn carry_on(&mut self, old: &Self, actions: &BoundActions, has_same_gestures: bool) {
        (self.aim, self.points, self.nods) = (old.aim, old.points, old.nods);
        let travels = self.mixer.action().is_some_and(|action| actions.trees[action].root_motion);
        if self.orientation || travels {
            (self.travel, self.turning) = (old.travel, old.turning);
        }
        if has_same_gestures {
            self.gestures.playing = old.gestures.playing;
        }
    }

    /// Whether anything but the action would move if time passed.
    pub fn is_moving(&self) -> bool {
        self.gestures.is_playing()
            || self.nods.is_playing()
            || self.turning.is_some()
            || !(self.aim.has_arrived() && self.points.iter().all(Point::has_arrived))
    }

    /// Advances the action, unless the game has its own, and the stepping round. Both make root motion.
    pub fn advance_root(&mut self, bound: &Bound, inputs: &Inputs, plays: bool, [dt, ease_dt]: [f32; 2]) {
        let (motion, up) = (&bound.motion, bound.motion.actions.bank.up);
        if !self.applies_root_motion {
            self.travel = RootMotion::default();
        }
        if ease_dt > dt {
            self.mixer.settle();
        }
        let stepped = if plays { self.mixer.advance(&motion.actions, dt) } else { RootMotion::default() };
        if stepped != RootMotion::default() {
            self.travel = self.travel.then(stepped, up);
        }
        if self.orientation && self.turning.is_none() {
            self.turning = self.wanted_turn(bound, inputs);
        }
        if let Some(turning) = &mut self.turning {
            self.travel = self.travel.then(RootMotion::round(motion.pivot, turning.advance(ease_dt), up), up);
            self.turning.take_if(|turning| turning.is_over());
        }
    }

    fn wanted_turn(&self, bound: &Bound, inputs: &Inputs) -> Option<Turning> {
        let (motion, up) = (&bound.motion, bound.motion.actions.bank.up);
        let sight = inputs.sight(inputs.gaze, bound, motion.pivot).filter(|own| own.is_in_world && own.weight > 0.0)?;
        let span = bound.root_from_model(Some(self.travel)).inverse().transform_point3a(sight.point) - motion.pivot;
        let (angle, gaze) = (angle_about(up, bound.torso.frame * Vec3A::Z, span), &motion.settings.gaze);
        // A target over its head or under its feet has no side to turn to.
        let is_clear = span.cross(up).length() > 0.1 * bound.torso.height;
        (is_clear && angle.abs() > gaze.range_degrees.max(5.0).to_radians())
            .then(|| Turning::new(angle, gaze.step_seconds.clamp(0.05, 5.0)))
    }

    /// Where the aim's angles are measured from. `None` unless the action aims.
    pub fn aim_origin(&self, bound: &Bound) -> Option<Vec3A> {
        let actions = &bound.motion.actions;
        let tree = &actions.trees[self.mixer.action()?];
        Some(actions.bank.facts(tree.leaves[tree.aims_from?].clip).shoulders)
    }

    pub fn advance_aim(&mut self, bound: &Bound, inputs: &Inputs, dt: f32) {
        if self.aim_target.is_none() && self.aim.value() == Vec4::ZERO {
            return;
        }
        let origin = self.aim_origin(bound);
        // An aim ends with its action.
        self.aim_target = self.aim_target.filter(|_| origin.is_some());
        let span = origin.and_then(|origin| {
            Some(inputs.sight(self.aim_target.map(|target| (target, 1.0)), bound, origin)?.point - origin)
        });
        let wanted = span.map(|span| angles_of(bound.torso.frame.inverse() * span)).unwrap_or_default();
        let aim = self.aim.step(wanted.extend(0.0).extend(0.0), self.aim_pace, dt);
        if span.is_none() && self.aim.has_arrived() {
            self.aim = Smoothed::default();
        }
        self.mixer.aim = aim.xy().map(f32::to_degrees);
    }

    pub fn step_round(&self, bound: &Bound, pose: &mut Posed) {
        let motion = &bound.motion;
        if let (Some(turning), Some(body), &[left, right]) = (&self.turning, &bound.reach.body, &motion.legs[..]) {
            let legs = [&bound.limbs[left], &bound.limbs[right]];
            turning.step(&bound.skeleton, pose, (body, legs), motion.pivot, motion.actions.bank.up);
        }
    }

    /// Advances what follows the base pose.
    pub fn advance(&mut self, bound: &Bound, gaze: &mut GazeState, pose: &Posed, inputs: &Inputs, steps: [f32; 2]) {
        let (motion, [dt, ease_dt]) = (&bound.motion, steps);
        let at = TorsoPose { torso: &bound.torso, skeleton: &bound.skeleton, pose };
        let sight = inputs.gaze.and_then(|_| inputs.sight(inputs.gaze, bound, at.eye()?));
        motion.gaze.advance(at, gaze, sight.map(|sight| self.led(bound, sight, gaze.pace)), ease_dt);
        for (point, arm) in self.points.iter_mut().zip(&motion.arms) {
            let Some(arm) = arm else { continue };
            let wanted = inputs.pointing.filter(|_| arm.side == self.pointing_arm);
            if wanted.is_some() || point.weight() > 0.0 {
                let sight = inputs.sight(wanted, bound, pose.position(arm.upper));
                pointer(bound, arm).advance(point, pose, sight, self.pointing_pace, ease_dt);
            }
        }
        self.override_weights.iter_mut().for_each(|weight| weight.step(ease_dt));
        self.gestures.advance(&motion.gestures, dt, ease_dt);
        self.nods.advance(dt);
    }

    /// While the body steps round, the look goes where the target is about to be, so that the head does not overshoot;
    /// and it leads the turn, even to a target that is right behind.
    fn led(&self, bound: &Bound, sight: ResolvedTarget, pace: Pace) -> ResolvedTarget {
        let Some(turning) = self.turning.filter(|_| sight.is_in_world) else { return sight };
        let (pivot, up) = (bound.motion.pivot, bound.motion.actions.bank.up);
        let span = axis_angle(up, -turning.ahead(0.4 * pace.seconds.max(0.0))) * (sight.point - pivot);
        let angle = angle_about(up, bound.torso.frame * Vec3A::Z, span);
        let limit = (0.85 * GIVE_UP).copysign(turning.ahead(f32::INFINITY));
        let span = if angle.abs() > limit.abs() { axis_angle(up, limit - angle) * span } else { span };
        ResolvedTarget { point: pivot + span, ..sight }
    }

    pub fn point(&self, bound: &Bound, pose: &mut Posed, spare: &mut Sample) {
        for (point, arm) in self.points.iter().zip(&bound.motion.arms) {
            if let Some(arm) = arm.as_ref().filter(|_| point.weight() > 0.0) {
                pointer(bound, arm).apply(point, pose, &mut spare.pose);
            }
        }
    }

    pub fn override_pose(&self, bound: &Bound, pose: &mut Posed) {
        let named = bound.motion.overrides.iter().zip(&self.override_weights);
        let all = named.map(|(own, weight)| (&own.joints, weight.value)).chain([(&self.overridden, 1.0)]);
        let mut has_changed = false;
        for (joints, weight) in all.filter(|(joints, weight)| *weight > 0.0 && !joints.is_empty()) {
            joints.iter().for_each(|joint| joint.apply(&bound.skeleton, &mut pose.local, weight));
            has_changed = true;
        }
        if has_changed {
            pose.refresh_all(&bound.skeleton);
        }
    }

    pub fn gesture(&self, bound: &Bound, pose: &mut Posed, spares: &mut [Sample]) {
        let BoundMotion { gestures, actions, arms, .. } = &bound.motion;
        if self.gestures.is_playing() {
            let from = Repertoire { gestures, bank: &actions.bank, arms, frame: bound.torso.frame };
            self.gestures.apply(from, &mut pose.local, spares);
            pose.refresh_all(&bound.skeleton);
        }
    }
}

fn pointer<'a>(bound: &'a Bound, arm: &'a Arm) -> Pointer<'a> {
    Pointer { skeleton: &bound.skeleton, arm, frame: bound.torso.frame, size: bound.torso.height }
}

/// Turns the body to look, and leaves the feet where they stand.
pub fn look(bound: &Bound, gaze: &GazeState, pose: &mut Posed) {
    let (skeleton, motion) = (&*bound.skeleton, &bound.motion);
    if !gaze.turns_hips() {
        return motion.gaze.turn_body(&bound.torso, skeleton, pose, gaze);
    }
    let leg = |index: usize| motion.legs.get(index).map(|&leg| &bound.limbs[leg]);
    let goals: [_; MAX_LEGS] =
        std::array::from_fn(|i| leg(i).map(|limb| (limb, LimbPose { skeleton, limb, pose }.goal())));
    motion.gaze.turn_body(&bound.torso, skeleton, pose, gaze);
    if let Some(body) = &bound.reach.body {
        // The hips sink as far as a straight leg needs to keep its foot down.
        let lack = |&(limb, goal): &(&Limb, Goal)| limb.points(pose)[0].distance(goal.position) - limb.reach(pose);
        let lack = goals.iter().flatten().map(lack).fold(0.0, f32::max);
        body.shift(skeleton, pose, motion.actions.bank.up * (-1.5 * lack));
    }
    goals.iter().flatten().for_each(|(limb, goal)| _ = limb.solve(skeleton, pose, goal));
}
