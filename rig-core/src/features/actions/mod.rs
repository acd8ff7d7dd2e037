//! Actions: clips and blend trees, the cross-fades between them, their aim, and root motion.

mod bind;
mod calls;
mod clips;
mod mixer;
mod root_motion;
mod run;
mod sample;
mod settings;
mod space;
mod state;
mod timing;
mod tree;

pub use self::bind::sound_seconds;
pub use self::clips::ClipBank;
pub use self::mixer::{BoundActions, ClipSpan, ClipUse, Mixer, Passage};
pub use self::root_motion::RootMotion;
pub use self::run::{advance, advance_aim, sample};
pub use self::sample::Sample;
pub use self::settings::{Action, ActionInput, ActionKind, Aiming, MAX_INPUTS, Mask, Parameter};
pub use self::space::Space;
pub use self::state::PreviewAction;
pub use self::timing::WalkingClip;
pub use self::tree::MAX_DEPTH;
