//! Motion texture: breath and sway.

mod bind;
mod run;
mod settings;

pub use self::bind::BoundTexture;
pub use self::run::apply;
pub use self::settings::MotionTexture;
