//! Finds the face's expressions.

use super::fill::Filler;
use crate::model::Humanoid;

impl Filler<'_> {
    pub fn face(&mut self, _roles: &Humanoid) {}
}
