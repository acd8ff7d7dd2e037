//! All that the springs read of a pose.

use glam::{Affine3A, Vec3A};
use serde::{Deserialize, Serialize};

use super::bind::BoundSprings;
use crate::model::Posed;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Segment {
    pub start: Vec3A,
    pub end: Vec3A,
}

impl Segment {
    #[inline]
    pub fn span(self) -> Vec3A {
        self.end - self.start
    }

    #[inline]
    pub fn moved(self, by: &Affine3A) -> Self {
        Self { start: by.transform_point3a(self.start), end: by.transform_point3a(self.end) }
    }

    #[inline]
    fn lerp(self, other: Self, share: f32) -> Self {
        Self { start: self.start.lerp(other.start, share), end: self.end.lerp(other.end, share) }
    }
}

/// Where the animation has everything at one moment, in model space.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    /// From each link's joint to its tail.
    pub links: Vec<Segment>,
    pub colliders: Vec<Segment>,
    pub centres: Vec<Affine3A>,
}

impl Snapshot {
    pub fn with_room(springs: &BoundSprings) -> Self {
        Self {
            links: vec![Segment::default(); springs.links.len()],
            colliders: vec![Segment::default(); springs.colliders.len()],
            centres: vec![Affine3A::IDENTITY; springs.centres.len()],
        }
    }

    pub fn read(&mut self, springs: &BoundSprings, pose: &Posed) {
        for (segment, link) in self.links.iter_mut().zip(&springs.links) {
            let end = pose.model[link.tail_joint].transform_point3a(link.tail_offset);
            *segment = Segment { start: pose.position(link.joint), end };
        }
        for (segment, collider) in self.colliders.iter_mut().zip(&springs.colliders) {
            *segment = collider.local.moved(&pose.model[collider.joint]);
        }
        for (matrix, centre) in self.centres.iter_mut().zip(&springs.centres) {
            *matrix = centre.map_or(Affine3A::IDENTITY, |joint| pose.model[joint]);
        }
    }

    /// Becomes the moment that is `share` of the way from `last` to `now`. `now_from_last` joins their model spaces.
    pub fn blend(&mut self, last: &Self, now_from_last: &Affine3A, now: &Self, share: f32) {
        let blend_all = |blended: &mut [Segment], last: &[Segment], now: &[Segment]| {
            for ((segment, last), now) in blended.iter_mut().zip(last).zip(now) {
                *segment = last.moved(now_from_last).lerp(*now, share);
            }
        };
        blend_all(&mut self.links, &last.links, &now.links);
        blend_all(&mut self.colliders, &last.colliders, &now.colliders);
        for ((matrix, last), now) in self.centres.iter_mut().zip(&last.centres).zip(&now.centres) {
            let last = *now_from_last * *last;
            matrix.matrix3 = last.matrix3 * (1.0 - share) + now.matrix3 * share;
            matrix.translation = last.translation.lerp(now.translation, share);
        }
    }
}
