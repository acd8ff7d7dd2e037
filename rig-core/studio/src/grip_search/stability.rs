//! Whether a grip would hold: force closure, and the torque of the prop's weight.
//!
//! Force closure is Ferrari and Canny's measure, the least wrench that unit contact forces can resist, taken over a
//! fixed spread of directions `u`: `min over u of max over contacts of (-n·v + FRICTION * |v - n (n·v)|)`, where
//! `v = u_force + u_torque × r / REACH` and `r` runs from the middle of the contacts.

use glam::Vec3A;
use rigsmith_core::internal::math::reject;

use super::mesh::SurfacePoint;

/// Of skin on most things.
const FRICTION: f32 = 0.8;
/// The lever at which a torque counts as much as a force, and the radius of a pad, in millimetres of the hand.
const REACH: f32 = 30.0;
const PAD: f32 = 8.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Stability {
    /// Above 0 when the contacts can resist any push and twist.
    pub force_closure: f32,
    /// The lever of the prop's weight about the contacts, over their own spread.
    pub torque: f32,
}

impl Stability {
    /// `axes` are the hand's, so that the measure turns with it. Lengths are in millimetres of the hand.
    pub fn of(contacts: &[SurfacePoint], mass: Vec3A, axes: [Vec3A; 3]) -> Self {
        if contacts.is_empty() {
            return Self::default();
        }
        let middle = contacts.iter().map(|contact| contact.point).sum::<Vec3A>() / contacts.len() as f32;
        let resisted = |force: Vec3A, torque: Vec3A| {
            let of_contact = |&SurfacePoint { point, normal }: &SurfacePoint| {
                let way = force + torque.cross(point - middle) / REACH;
                // A soft pad also resists a twist about its normal.
                FRICTION * (reject(way, normal).length() + torque.dot(normal).abs() * PAD / REACH) - way.dot(normal)
            };
            contacts.iter().map(of_contact).fold(f32::MIN, f32::max)
        };
        // Every wrench whose six parts are -1, 0 or 1.
        let vector = |code: u32| (0..3).map(|i| axes[i as usize] * ((code / 3_u32.pow(i) % 3) as f32 - 1.0)).sum();
        let vectors: [Vec3A; 27] = std::array::from_fn(|code| vector(code as u32));
        let wrenches = vectors.iter().flat_map(|&force| vectors.iter().map(move |&torque| (force, torque)));
        let margins = wrenches.filter_map(|(force, torque)| {
            let size = force.length().hypot(torque.length());
            (size > 0.5).then(|| resisted(force, torque) / size)
        });
        let spread = contacts.iter().map(|contact| contact.point.distance(middle)).fold(PAD, f32::max);
        Self { force_closure: margins.fold(f32::MAX, f32::min), torque: mass.distance(middle) / spread }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_ball(normals: &[Vec3A], mass: Vec3A) -> Stability {
        let contacts: Vec<_> = normals.iter().map(|&normal| SurfacePoint { point: normal * 30.0, normal }).collect();
        Stability::of(&contacts, mass, Vec3A::AXES)
    }

    #[test]
    fn only_contacts_that_face_each_other_close() {
        let beside = Vec3A::new(1.0, 0.3, 0.0).normalize();
        assert!(on_ball(&[Vec3A::X, beside], Vec3A::ZERO).force_closure < 0.0);
        let pinch = on_ball(&[Vec3A::X, Vec3A::NEG_X], Vec3A::ZERO).force_closure;
        let all_round = on_ball(&[Vec3A::X, Vec3A::NEG_X, Vec3A::Y, Vec3A::NEG_Y, Vec3A::Z], Vec3A::ZERO).force_closure;
        assert!(0.0 < pinch && pinch < all_round, "{pinch} {all_round}");
    }

    #[test]
    fn the_torque_is_the_lever_over_the_spread() {
        assert_eq!(on_ball(&[Vec3A::X, Vec3A::NEG_X], Vec3A::ZERO).torque, 0.0);
        assert_eq!(on_ball(&[Vec3A::X, Vec3A::NEG_X], Vec3A::Y * 300.0).torque, 10.0);
    }
}
