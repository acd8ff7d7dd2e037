//! The runtime's tests, as one binary so that they link once.

mod body;
mod carry;
mod corrections;
mod face;
mod files;
mod games;
mod handling;
mod layers;
mod motion;
mod placement;
mod plug_ins;
mod poser;
mod solvers;
mod springs;
mod support;
mod vrm;
