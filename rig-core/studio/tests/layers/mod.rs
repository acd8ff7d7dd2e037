//! Tests of the layers, one for each rule.

mod bad_input;
mod entries;
mod face;
mod files;
mod flip;
mod hold_rest;
mod order;
mod ownership;
mod pins;
mod stage;
mod triggers;
mod warnings;
mod write_defaults;
