//! What only authors use: a rig with its files, the scene that previews it, the search for grips, the check, the bake and
//! the export. The editor and the commands are built on it. It promises no API, and no game needs it.

pub mod bake;
mod carry;
pub mod check;
pub mod clip_compression;
pub mod clip_tools;
pub mod corrections;
pub mod disk;
pub mod export;
pub mod glb;
pub mod grip_search;
pub mod import;
pub mod project;
pub mod retarget;
pub mod scene;
