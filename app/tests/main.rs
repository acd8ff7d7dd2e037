//! The editor and the commands, tested as a person uses them. One binary, so that they link once.

mod body;
mod carry;
mod check;
mod clip_tools;
mod commands;
mod contacts;
mod corrections;
mod drawing;
mod driver;
mod export_options;
mod exports;
mod face;
mod failed_writes;
mod fbx;
mod file_dialogs;
mod grip_mending;
mod habits;
mod handling;
mod job;
mod layering;
mod layers;
mod levels;
mod motion;
mod motion_capture;
mod nothing_lost;
mod overwrites;
mod palette;
mod retarget;
mod review;
mod roles;
mod rough_edges;
mod scrolling;
mod shared_rigs;
mod springs;
mod twist;
mod undo;
mod vrm;
mod warnings;
mod window;
mod workspaces;

#[allow(dead_code, reason = "the example's `main` is not called here")]
#[path = "../../rig-core/examples/play.rs"]
mod example;
