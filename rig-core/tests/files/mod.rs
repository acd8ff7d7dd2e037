//! Import, Auto Setup, rebinding and borrowed clips.
