//! A rig's scene: the ground, and the preview that plays on it as a game would.

mod ground;
mod preview;
mod route;
mod shapes;
mod triangle_tree;

pub use self::ground::{GroundHit, PlacedMesh, Terrain};
pub use self::preview::{Carrier, Checkpoint, Gaits, PosePatch, Preview, STEP, Steering, call_cue, cuts};
pub use self::triangle_tree::TriangleTree;
