//! Fitting a hand to a prop's mesh: colliders, the hand's skin, and the search for where to take hold.

mod colliders;
mod doubts;
mod evidence;
mod field;
mod fitter;
mod grasp_prior;
mod judge;
mod key;
mod loops;
mod mesh;
mod pinch_sites;
mod places;
mod preshape;
mod score;
mod search;
mod second_hand;
mod skin;
mod stability;
mod starts;
mod survey;
mod weights;

pub use self::colliders::{Solid, fit_automatically, fit_collider, triangles_of};
pub use self::doubts::GripDoubt;
pub use self::evidence::Evidence;
pub use self::fitter::{Fitter, FitterParts, Obstacle, PROP_SIZES};
pub use self::grasp_prior::{GraspPrior, Placing};
pub use self::judge::Fit;
pub use self::mesh::{SurfacePoint, Triangle};
pub use self::places::HandOnProp;
pub use self::score::{FingerScore, Score, Term};
pub use self::search::Region;
pub use self::skin::HandSkin;
pub use self::stability::Stability;
pub use self::survey::{Handle, Survey, Use};
pub use self::weights::TOUCH;
