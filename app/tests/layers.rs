//! The Layers workspace.
