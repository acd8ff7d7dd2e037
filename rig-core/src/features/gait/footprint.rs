//! Where a foot would be if it were laid flat on the floor without sliding the part of it that is lowest. That place
//! stays still while a foot rolls from its heel to its tip.

use glam::{Vec2, Vec3A};
use serde::{Deserialize, Serialize};

use super::bind::{BoundGait, GaitLeg};
use crate::features::contact::{BoundPoint, MAX_POINTS, SolePose};
use crate::model::math::reject;
use crate::model::{Posed, Skeleton};

/// A point that is this much higher than the lowest, in lengths of the leg, has no say in the place.
const RAISED_POINT: f32 = 0.006;

/// In model space.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Footprint {
    /// The middle of the sole, on the clip's floor.
    pub centre: Vec3A,
    /// From the heel to the tip: a unit along the floor.
    pub heading: Vec3A,
    /// Of the sole over the floor.
    pub height: f32,
    /// Of the heel and the ball on average. Of two feet that are both low, the one that bears the weight has less.
    pub mean_height: f32,
    pub pose: SolePose,
}

impl Footprint {
    pub fn of(gait: &BoundGait, leg: &GaitLeg, skeleton: &Skeleton, pose: &Posed) -> Self {
        Self::of_sole(gait, leg, leg.sole.pose(skeleton, pose))
    }

    pub fn of_sole(gait: &BoundGait, leg: &GaitLeg, pose: SolePose) -> Self {
        let (floor, sole) = (gait.floor, &leg.sole);
        let up = floor.normal;
        // The sole's side does not turn as the foot pitches, even past the vertical.
        let heading = (pose.turn * leg.left).cross(up).try_normalize();
        let heading = heading.unwrap_or_else(|| reject(pose.turn * leg.along, up).normalize_or(gait.frame * Vec3A::Z));
        let mut heights = [0.0; MAX_POINTS];
        heights.iter_mut().zip(pose.heights(&leg.points, up)).for_each(|(kept, height)| *kept = height);
        let lowest = heights[..leg.points.len()].iter().copied().fold(f32::MAX, f32::min);
        let shaped = if sole.shape.is_empty() { 0.0 } else { pose.shape_share(sole.up, up) };
        let of_outline = if shaped < 1.0 { sole.lowest_marker(&pose, up) } else { lowest };
        let rear = sole.markers.heel.middle().midpoint(sole.markers.ball.middle());
        let mut print = Self {
            centre: Vec3A::ZERO,
            heading,
            height: of_outline + (lowest - of_outline) * shaped - floor.point.dot(up),
            mean_height: floor.height(pose.origin + pose.turn * rear),
            pose,
        };
        let (mut sum, mut total) = (Vec3A::ZERO, 0.0);
        for (height, point) in heights.into_iter().zip(&leg.points) {
            let weight = contact_weight(height - lowest, leg);
            if weight > 0.0 {
                sum += print.centre_by(point, leg, up) * weight;
                total += weight;
            }
        }
        print.centre = sum / total - up * floor.height(sum / total);
        print
    }

    /// Where the sole's middle would be, with the foot laid flat and one of its points left where it is.
    fn centre_by(&self, point: &BoundPoint, leg: &GaitLeg, up: Vec3A) -> Vec3A {
        let offset = point.offset - leg.middle;
        self.pose.point(point) - self.heading * offset.dot(leg.along) - up.cross(self.heading) * offset.dot(leg.left)
    }

    /// How far the centre must go since an earlier footprint, along the heading and to its left, for the skin that
    /// touches in both not to slip. A round sole rolls further than it is long.
    pub fn rolled_since(&self, last: &Self, leg: &GaitLeg, up: Vec3A) -> Vec2 {
        let mut heights = [0.0; MAX_POINTS];
        let both = self.pose.heights(&leg.points, up).zip(last.pose.heights(&leg.points, up));
        heights.iter_mut().zip(both).for_each(|(height, (now, before))| *height = now + before);
        let lowest = heights[..leg.points.len()].iter().copied().fold(f32::MAX, f32::min);
        let (mut sum, mut total) = (Vec2::ZERO, 0.0);
        for (height, point) in heights.into_iter().zip(&leg.points) {
            let weight = contact_weight(height - lowest, leg);
            if weight > 0.0 {
                let [now, before] = [self, last].map(|print| {
                    let way = print.centre - print.centre_by(point, leg, up);
                    Vec2::new(way.dot(print.heading), way.dot(up.cross(print.heading)))
                });
                sum += (now - before) * weight;
                total += weight;
            }
        }
        sum / total
    }
}

/// Of a point that is this much higher than the lowest.
fn contact_weight(height: f32, leg: &GaitLeg) -> f32 {
    (1.0 - height / (RAISED_POINT * leg.length)).max(0.0).powi(2)
}
