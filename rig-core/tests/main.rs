//! The runtime's tests, as one binary so that they link once.

mod files;
mod poser;
mod solvers;
mod support;
