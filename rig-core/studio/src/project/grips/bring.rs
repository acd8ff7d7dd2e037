//! Solving a grip again for the other hand, or for another character.

use glam::{Affine3A, Mat3A, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::document::unique_name;
use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::grip::{Distance, Grip, GripHand, Posable};
use rigsmith_core::internal::math::Bounds;
use rigsmith_core::internal::model::Sided;

use super::KeepGoing;
use crate::grip_search::{Region, Solid, Triangle};
use crate::project::open::Project;

impl Project {
    /// Solves a grip of `from`, which may be a copy of this project, again for one of this character's hands, and
    /// returns its name here. If that fails or is abandoned, the rig is as it was.
    pub fn bring_grip(
        &mut self,
        from: &Project,
        name: &str,
        side: Side,
        keep_going: KeepGoing,
    ) -> Result<Option<String>> {
        let posables = self.rig.posables.clone();
        let brought = self.solve_again(from, name, side, keep_going);
        if !matches!(brought, Ok(Some(_))) {
            self.rig.posables = posables;
        }
        brought
    }

    fn solve_again(&mut self, from: &Project, name: &str, side: Side, keep_going: KeepGoing) -> Result<Option<String>> {
        let grip = from.grip(name)?;
        let source = from.posable(&grip.posable)?;
        let theirs = from.hand(grip.hand)?;
        let known =
            self.rig.posables.iter().find(|(_, known)| known.model == source.model).map(|(name, _)| name.clone());
        let posable = known.unwrap_or_else(|| {
            let size = from.prop_length(source).ok().map(|length| length * grip.prop_scale * from.metres_per_unit());
            let name = unique_name(&grip.posable, |name| self.rig.posables.contains_key(name));
            self.rig.posables.insert(name.clone(), Posable { size, place: None, ..source.clone() });
            name
        });
        let fitter = self.fitter(&posable, side, grip.gesture, None)?;
        let triangles = self.library.get(&source.model)?;
        let mut palm = theirs.socket_of(&grip.hold).inverse() * theirs.palm_frame();
        palm.translation /= grip.prop_scale;
        if side != grip.hand {
            palm = mirrored(&palm, triangles.triangles());
        }
        palm.translation *= fitter.scale();
        let near = Region::Near(fitter.hand.palm_frame() * palm.inverse());
        let Some(fit) = self.find_grips(&posable, &fitter, near, keep_going)?.into_iter().next() else {
            return Ok(None);
        };
        let wanted = if side == grip.hand {
            name.to_owned()
        } else {
            format!("{} {}", name.trim_end_matches(grip.hand.name()).trim_end(), side.name())
        };
        let new_name = unique_name(&wanted, |name| self.rig.grips.contains_key(name));
        // A finger's angles mean the same on either side, so the edits and the locked fingers come along as they are.
        let edits =
            GripHand { tweaks: grip.hold.tweaks.clone(), angles: grip.hold.angles.clone(), ..GripHand::default() };
        self.rig.grips.insert(new_name.clone(), Grip { hand: side, hold: edits, ..Grip::default() });
        self.store_grip(&new_name, &posable, &fitter, &fit);
        Ok(Some(new_name))
    }
}

/// A palm's frame on the other side of the prop's plane of symmetry: the one of its middle planes that it is most
/// nearly symmetric about and that leaves the thumb pointing the same way.
fn mirrored(palm: &Affine3A, triangles: &[Triangle]) -> Affine3A {
    let Some((solid, bounds)) = Solid::new(triangles, &[]).zip(Bounds::of(triangles.iter().flatten().copied())) else {
        return *palm;
    };
    let flip = |axis: usize, vector: Vec3A| vector - Vec3A::AXES[axis] * 2.0 * vector[axis];
    let reflect = |axis: usize, point: Vec3A| bounds.centre() + flip(axis, point - bounds.centre());
    let asymmetry = |axis: usize| {
        let corners = triangles.iter().step_by((triangles.len() / 200).max(1)).map(|triangle| triangle[0]);
        let (sum, count) =
            corners.fold((0.0, 0.0), |(sum, n), corner| (sum + solid.clearance(reflect(axis, corner)), n + 1.0));
        sum / (count * solid.longest) + 0.01 * palm.x_axis[axis].abs()
    };
    let axis = (0..3).min_by(|&a, &b| asymmetry(a).total_cmp(&asymmetry(b))).unwrap_or(0);
    let (x, y) = (flip(axis, palm.x_axis), flip(axis, palm.y_axis));
    Affine3A { matrix3: Mat3A::from_cols(x, y, x.cross(y)), translation: reflect(axis, palm.translation) }
}
