//! The Poser.
