//! The face: the resolver's rules, its drivers, Auto Setup and the files.

mod blinking;
mod bones;
mod corpus;
mod cues;
mod files;
mod setup;
mod sharing;
mod speech;
mod stage;
mod vrm;
