//! Foot placement, through the public API with a game's own rays, and measured on the skin.

mod bad_input;
mod boarding;
mod gaits;
mod game;
mod gauge;
mod level;
mod moving_floors;
mod soles;
mod standing;
mod stopping;
mod subject;
mod targets;
mod warping;

pub use self::game::Game;
pub use self::level::Level;
pub use self::subject::mannequin;

const MM: f32 = 0.001;
