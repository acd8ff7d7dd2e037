//! The Face workspace.
