//! One folder for each feature.

pub mod contact;
pub mod grip;
pub mod hold;
pub mod reach;
