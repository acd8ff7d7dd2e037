//! Fitting a hand to a prop's mesh: colliders, the hand's skin, and the search for where to take hold.

mod colliders;
mod field;
mod fitter;
mod grasp_prior;
mod handles;
mod head;
mod judge;
mod key;
mod loops;
mod mesh;
mod outline;
mod pinch_sites;
mod preshape;
mod score;
mod search;
mod skin;
mod starts;
mod trigger;
mod weights;

pub(crate) use self::colliders::main_axis;
pub use self::colliders::{Solid, fit_automatically, fit_collider, triangles_of};
pub use self::fitter::{Fitter, FitterParts, Obstacle, PROP_SIZES};
pub use self::grasp_prior::{GraspPrior, Placing};
pub use self::judge::Fit;
pub(crate) use self::mesh::scatter;
pub use self::mesh::{SurfacePoint, Triangle};
pub use self::score::{FingerScore, Score, Term};
pub use self::search::Region;
pub use self::skin::HandSkin;
pub use self::weights::TOUCH;
