//! How much room a foot takes along a line. Lengths are in legs.

use glam::Vec3A;

use crate::features::gait::GaitLeg;

/// The room that a sole leaves all round, since its outline is not exact and neither are the edges that rays find.
pub const SOLE_MARGIN: f32 = 0.012;
/// Ground that is this high beside a sole can meet the hem or the cap of the toes, where lower ground cannot.
pub const TALL: f32 = 0.07;
/// A foot that is tipped onto its toes leans over them by this share of their thickness.
const TOE_LEAN: f32 = 0.5;
/// More room than this is a cloak's or a tail's, and cannot be kept.
const MAX_ROOM: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// From the sole's middle to its edge.
    pub half: f32,
    /// What it needs besides, ahead and behind, from ground that is [`TALL`].
    pub ahead: f32,
    pub behind: f32,
}

impl Extent {
    /// Of a foot with this heading, in a level direction.
    pub fn of(leg: &GaitLeg, heading: Vec3A, direction: Vec3A, up: Vec3A) -> Self {
        let (along, across) = (direction.dot(heading), direction.dot(up.cross(heading)));
        let heel = (leg.sole.heel_room / leg.length).min(MAX_ROOM) * along.abs();
        let toes = (TOE_LEAN * leg.sole.thickness / leg.length - SOLE_MARGIN).clamp(0.0, MAX_ROOM) * along.abs();
        let (ahead, behind) = if along > 0.0 { (toes, heel) } else { (heel, toes) };
        Self { half: (leg.half_length * along.abs() + leg.half_width * across.abs()) / leg.length, ahead, behind }
    }
}
