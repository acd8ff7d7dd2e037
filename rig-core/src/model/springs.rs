//! The springs that a VRM file declares, in one form for both versions.

use glam::Vec3A;

use super::ids::JointId;

#[derive(Clone, Debug, Default)]
pub struct DeclaredSprings {
    pub chains: Vec<DeclaredChain>,
    pub colliders: Vec<DeclaredCollider>,
}

#[derive(Clone, Debug)]
pub struct DeclaredChain {
    /// The author's, which may be empty or repeated.
    pub name: String,
    /// From the top down. There is at least one.
    pub links: Vec<DeclaredLink>,
    pub end: ChainEnd,
    /// In the world.
    pub gravity_direction: Vec3A,
    pub centre: Option<JointId>,
    /// Indices of the file's colliders.
    pub colliders: Vec<usize>,
}

/// What the last link points at.
#[derive(Clone, Copy, Debug)]
pub enum ChainEnd {
    Joint(JointId),
    /// From the last link's joint, in model space at rest.
    Tip(Vec3A),
}

#[derive(Clone, Copy, Debug)]
pub struct DeclaredLink {
    pub joint: JointId,
    pub stiffness: f32,
    pub drag: f32,
    pub gravity: f32,
    pub radius: f32,
}

/// Its offsets are from the joint, in model space at rest.
#[derive(Clone, Copy, Debug)]
pub struct DeclaredCollider {
    pub joint: JointId,
    pub offset: Vec3A,
    pub radius: f32,
    pub is_inside: bool,
    pub shape: DeclaredShape,
}

#[derive(Clone, Copy, Debug)]
pub enum DeclaredShape {
    Sphere,
    Capsule { end: Vec3A },
    Plane { normal: Vec3A },
}
