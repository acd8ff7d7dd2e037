//! The two promises: each release's commands, Rust programs, rigs and export give what they gave. See
//! `released/README.md`.
//!
//! It is a binary of its own so that it sees only what a user sees: the program and the root of `rigsmith-core`.

mod commands;
mod examples;
mod poses;
mod release;
mod snapshot;
