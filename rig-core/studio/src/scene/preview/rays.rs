//! The ray casts that a game would make for its contact limbs.

use rigsmith_core::internal::api::{bound, state};
use rigsmith_core::internal::contact::{BoundContactLimb, slot_index};
use rigsmith_core::internal::frame::State;
use rigsmith_core::internal::solve::{LimbPoints, Plane};

use super::{FOOT_CLIMB, HAND_CLIMB, Preview, forget_footing};
use crate::scene::ground::WALL;

impl Preview {
    /// Gives each limb the plane under it, found from the frame as it would be with no planes.
    pub fn cast_rays(&mut self, dt: f32) {
        self.slots.iter().for_each(|&slot| self.inputs.clear_floor(slot));
        let mut free = None;
        for &slot in &self.slots {
            let index = slot_index(slot);
            let Some(limb) = bound(&self.solver).contact.limbs[index].as_ref().filter(|limb| limb.enabled) else {
                continue;
            };
            if self.is_limb_placed(index) {
                continue;
            }
            let free = free.get_or_insert_with(|| {
                let mut free = self.instance.clone();
                forget_footing(&mut free);
                free.set_spring_weight(0.0, 0.0);
                if self.start.is_none() {
                    free.skip_easing();
                }
                free.update(dt, &self.inputs);
                free
            });
            let planned = self.planned_walk.as_ref().and_then(|walk| walk.plane(index, self.time));
            if let Some(plane) = planned.or_else(|| self.plane_for(limb, state(free))) {
                self.inputs.set_floor(slot, plane.point.to_array(), plane.normal.to_array(), 1.0);
            }
        }
    }

    /// Whether the runtime finds the ground for the contact limb with this index by its probes.
    fn is_limb_placed(&self, index: usize) -> bool {
        let bound = self.bound();
        bound.placement.legs.iter().any(|&leg| bound.gait.legs[leg].slot == index)
    }

    fn plane_for(&self, contact: &BoundContactLimb, free: &State) -> Option<Plane> {
        let bound = self.bound();
        let world = free.world_from_model;
        let limb = &bound.limbs[contact.limb];
        let up = bound.contact.clip_floor.normal;
        let markers = contact.sole.posed(&bound.skeleton, &free.pose).map(|marker| world.transform_point3a(marker));
        let LimbPoints { root, end, .. } = limb.points(&free.pose).map(|point| world.transform_point3a(point));
        let rows = [markers.heel.middle(), markers.ball.middle(), markers.tip.middle()];
        if !contact.is_leg && self.walls {
            let towards = rows.into_iter().chain([end]).filter_map(|point| {
                self.terrain.cast(root, (point - root).try_normalize()?, point.distance(root) + 0.3 * limb.length)
            });
            if let Some(wall) = towards.into_iter().find(|hit| hit.normal.dot(up).abs() < 0.5) {
                return Some(wall);
            }
        }
        // A hand is on a table when its middle is. A foot is on a step as soon as any of it is.
        let ground = if contact.is_leg {
            self.terrain.support(&markers, up, FOOT_CLIMB * limb.length)
        } else {
            self.terrain.under(markers.ball.middle(), up, HAND_CLIMB * limb.length)
        };
        ground.or_else(|| self.terrain.floors.iter().copied().find(|floor| floor.normal.dot(up) <= WALL))
    }
}
