//! Gaze, the hold, contact and reach.
