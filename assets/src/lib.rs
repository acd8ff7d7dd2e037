//! Rigsmith's built-in mannequin, sample props and icon, generated in code.
//!
//! Models are glTF 2.0 binaries in metres, with +Y up and +Z forward. The same call always gives the same bytes.

mod clips;
mod geometry;
mod glb;
mod icon;
mod mannequin;
mod material;
mod props;
mod skeleton;

pub use icon::icon;
pub use mannequin::mannequin;
pub use props::{Prop, RIFLE_FOREGRIP};

/// Height in metres of the table top on which the `at-table` clip rests its left palm.
pub const TABLE_HEIGHT: f32 = 0.95;

/// Height in metres of the desk on which the `sit-at-desk` clip rests its forearms and palms.
pub const DESK_HEIGHT: f32 = 0.74;

/// Height in metres of the seat under the `sit-at-desk` clip.
pub const SEAT_HEIGHT: f32 = 0.45;

/// The mannequin's clips for the corners of an aim, each with the degrees to the left and up that it aims.
pub const AIM_POSES: [(&str, [f32; 2]); 4] = [
    ("aim-up-left", [50.0, 35.0]),
    ("aim-up-right", [-50.0, 35.0]),
    ("aim-down-left", [50.0, -35.0]),
    ("aim-down-right", [-50.0, -35.0]),
];

/// The GLB of the mannequin or of a sample prop, by its name.
pub fn builtin(name: &str) -> Option<Vec<u8>> {
    match name {
        "mannequin" => Some(mannequin()),
        _ => Prop::ALL.into_iter().find(|prop| prop.name() == name).map(Prop::glb),
    }
}
