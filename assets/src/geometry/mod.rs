//! Modelling tools. Every one of them makes closed meshes that are wound outwards.

pub mod curve;
pub mod field;
mod loft;
mod mesh;
pub mod shapes;
mod weights;

pub use loft::Loft;
pub use mesh::Mesh;
pub use weights::Weights;
