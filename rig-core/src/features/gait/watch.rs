//! Watches one foot of a pose whose future is unknown, and remembers its last stride.

use glam::Vec3A;
use serde::{Deserialize, Serialize};

use super::footprint::Footprint;
use super::forecast::Forecast;
use super::swing::{Progress, Swing};

/// A foot can come down below the first of these heights and is up above the second, in lengths of the leg.
pub const DOWN_HEIGHT: f32 = 0.035;
const UP_HEIGHT: f32 = 0.06;
/// A pose that travels slower than this many lengths of the leg a second does not walk.
pub const LEAST_SPEED: f32 = 0.12;
/// A foot stands while it is slower than this many lengths of the leg a second, or this share of the pose's speed.
const STILL_SPEED: f32 = 0.5;
const STILL_SHARE: f32 = 0.5;
/// A foot that stands goes this much faster before it counts as moving.
const HYSTERESIS: f32 = 1.3;
/// The shortest stance and swing, and the longest of either that is part of a gait, in seconds.
const MIN_STANCE: f32 = 0.06;
const MIN_SWING: f32 = 0.12;
const MAX_PHASE: f32 = 2.0;
/// A stride is no longer expected once it has taken this many times as long as the last.
const OVERDUE: f32 = 1.6;
/// What is expected of a first swing: its length in seconds, and that of its stance as a share of the leg.
const USUAL_SWING: f32 = 0.45;
const USUAL_STANCE: f32 = 0.8;
/// A foot is seen to move this many seconds after it starts to.
const LEAD: f32 = 0.04;
/// A foot of a walk that has gone less than this many legs has not swung yet.
const SCUFF: f32 = 0.25;
const TRACE_LENGTH: usize = 32;

/// How fast a foot may move over the ground and still stand.
pub fn still_speed(leg_length: f32, velocity: Vec3A) -> f32 {
    (STILL_SPEED * leg_length).max(STILL_SHARE * velocity.length())
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Watch {
    pub is_down: bool,
    /// Since it last came down or went up.
    seconds: f32,
    /// Of the stance before the present swing.
    stance_seconds: f32,
    lift_off: Vec3A,
    trace: Trace,
    last: Option<Swing>,
}

/// One frame of a foot.
pub struct Sighting {
    pub print: Footprint,
    /// Of the footprint, in model space.
    pub velocity: Vec3A,
    /// Of the pose over its ground.
    pub pose_velocity: Vec3A,
    pub leg_length: f32,
    pub dt: f32,
}

impl Watch {
    /// After a cut: the foot is taken as it is found.
    pub fn restart(&mut self, print: &Footprint, leg_length: f32) {
        let is_down = print.height < DOWN_HEIGHT * leg_length;
        *self = Self { is_down, seconds: MAX_PHASE, last: self.last, ..Self::default() };
    }

    /// `known` is whether the foot is down, where its clip tells that.
    pub fn advance(&mut self, sighting: &Sighting, known: Option<bool>) {
        let Sighting { print, velocity, pose_velocity, dt, .. } = *sighting;
        self.seconds += dt;
        if !self.is_down {
            self.trace.record((velocity + pose_velocity).dot(pose_velocity.normalize_or_zero()), dt);
        }
        let is_down = known.unwrap_or_else(|| self.looks_down(sighting));
        if is_down == self.is_down {
            return;
        }
        if !is_down {
            self.stance_seconds = self.seconds;
            self.lift_off = print.centre;
            self.trace = Trace::default();
            self.trace.record(0.0, LEAD);
        } else if self.seconds.max(self.stance_seconds) < MAX_PHASE {
            self.last = Some(Swing {
                seconds: self.seconds + LEAD,
                cycle_seconds: self.seconds + self.stance_seconds,
                lift_off: self.lift_off,
                landing: print.centre,
                heading: print.heading,
                progress: Progress::from_distances(self.trace.distances()),
            });
        }
        (self.is_down, self.seconds) = (is_down, 0.0);
    }

    fn looks_down(&self, &Sighting { print, velocity, pose_velocity, leg_length, .. }: &Sighting) -> bool {
        let speed = (velocity + pose_velocity).length();
        let slow = still_speed(leg_length, pose_velocity);
        if self.is_down {
            self.seconds < MIN_STANCE || print.height < UP_HEIGHT * leg_length && speed < HYSTERESIS * slow
        } else {
            // Many walks scuff a toe as it leaves, which is no landing.
            let walks = pose_velocity.length() > LEAST_SPEED * leg_length;
            let has_scuffed = walks && self.seconds < USUAL_SWING && self.trace.distance < SCUFF * leg_length;
            !has_scuffed && self.seconds >= MIN_SWING && print.height < DOWN_HEIGHT * leg_length && speed < slow
        }
    }

    /// For a pose that walks: the last stride again or, with none, a usual one.
    pub fn forecast(&self, print: &Footprint, pose_velocity: Vec3A, leg_length: f32) -> Option<Forecast> {
        let swing = self.last.or_else(|| (!self.is_down).then(|| self.usual(print, pose_velocity, leg_length)))?;
        let seen_swing = swing.seconds - LEAD;
        let expected = if self.is_down { swing.cycle_seconds - seen_swing } else { seen_swing };
        let left = (expected - self.seconds).max(0.0);
        let seconds_to_landing = if self.is_down { left + seen_swing } else { left };
        (self.seconds < OVERDUE * expected).then_some(Forecast { seconds_to_landing, swing })
    }

    fn usual(&self, print: &Footprint, pose_velocity: Vec3A, leg_length: f32) -> Swing {
        let (direction, speed) = pose_velocity.normalize_and_length();
        let stance = (USUAL_STANCE * leg_length).min(speed * USUAL_SWING);
        Swing {
            seconds: USUAL_SWING,
            cycle_seconds: USUAL_SWING + stance / speed.max(f32::MIN_POSITIVE),
            lift_off: self.lift_off,
            landing: self.lift_off + direction * stance,
            heading: print.heading,
            progress: Progress::default(),
        }
    }
}

/// How far a swinging foot has gone, at even intervals. When it is full it keeps every second entry, and the interval
/// doubles.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Trace {
    distances: [f32; TRACE_LENGTH],
    count: usize,
    interval: f32,
    /// Now, and the seconds since the last entry.
    distance: f32,
    since: f32,
}

impl Default for Trace {
    fn default() -> Self {
        Self { distances: [0.0; TRACE_LENGTH], count: 1, interval: 1.0 / 240.0, distance: 0.0, since: 0.0 }
    }
}

impl Trace {
    fn record(&mut self, speed: f32, dt: f32) {
        let dt = dt.min(MAX_PHASE);
        self.distance += speed * dt;
        self.since += dt;
        while self.since >= self.interval {
            self.since -= self.interval;
            let distance = self.distance - speed * self.since;
            if self.count == TRACE_LENGTH {
                (0..TRACE_LENGTH / 2).for_each(|entry| self.distances[entry] = self.distances[2 * entry]);
                self.count = TRACE_LENGTH / 2;
                self.interval *= 2.0;
            }
            self.distances[self.count] = distance;
            self.count += 1;
        }
    }

    fn distances(&self) -> &[f32] {
        &self.distances[..self.count]
    }
}
