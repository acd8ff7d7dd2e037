//! Motion texture: breath and sway.

mod run;
mod settings;

pub use self::run::breathe_and_sway;
pub use self::settings::MotionTexture;
