//! The Motion workspace.
