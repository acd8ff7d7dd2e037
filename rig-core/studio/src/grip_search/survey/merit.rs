//! How much a place looks meant for a hand, reason by reason.

use crate::grip_search::score::Term;

/// An ordinary good handle comes to about 0, and one point is a clear fault.
#[derive(Clone, Debug, Default)]
pub struct Merit {
    pub terms: Vec<Term>,
}

impl Merit {
    pub fn plus(mut self, name: &'static str, value: f32) -> Self {
        if value != 0.0 {
            self.terms.push(Term::of_hand(name, value));
        }
        self
    }

    pub fn less(self, name: &'static str, cost: f32) -> Self {
        self.plus(name, -cost)
    }

    pub fn total(&self) -> f32 {
        self.terms.iter().map(|term| term.value).sum()
    }
}
