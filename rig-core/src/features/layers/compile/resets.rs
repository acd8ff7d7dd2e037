//! Load and Reset: a layer that lets go first puts back whatever no other layer owns.

use super::{Compiler, state};
use crate::features::layers::machine::{Curve, Exit, Layer, LayerState, MOMENT, Values};

/// Whether a layer can be trusted to decide a slot from the frame that another lets go of it.
fn owns(layer: &Layer, slot: usize) -> bool {
    let has_curve =
        |state: &'_ LayerState, test: fn(&Values) -> bool| state.curve(slot).is_some_and(|curve| test(&curve.values));
    let states = || layer.states.iter();
    !layer.is_additive
        && layer.weight > 0.0
        && layer.fade.is_none()
        && (states().all(|state| state.write_defaults) && layer.animates(slot)
            || states().all(|state| has_curve(state, |values| !matches!(values, Values::Blend { has_gaps: true, .. })))
            || states().any(|state| has_curve(state, |values| matches!(values, Values::Direct { .. }))))
}

impl Compiler<'_> {
    /// Runs when every layer is there.
    pub fn add_resets(&mut self) {
        for index in 0..self.drafts.len() {
            let is_free = |rest: &Curve| {
                let mut others = self.drafts.iter().enumerate().filter(|(other, _)| *other != index);
                !self.bound.slots[rest.slot].is_spoken_for && !others.any(|(_, other)| owns(&other.layer, rest.slot))
            };
            let (rests, owned): (Vec<Curve>, Vec<Curve>) = self.drafts[index].rests.iter().cloned().partition(is_free);
            let layer = &mut self.drafts[index].layer;
            // With no Reset to undo it, a value must not outlive the layer, even where its owner is idle.
            for curve in layer.states.iter_mut().flat_map(|state| &mut state.curves) {
                curve.lingers &= owned.iter().all(|rest| rest.slot != curve.slot);
            }
            if rests.is_empty() {
                continue;
            }
            let reset = layer.states.len();
            layer.states[1..].iter_mut().flat_map(|state| &mut state.exits).for_each(|exit| exit.to = reset);
            let curves = [layer.states[0].curves.clone(), rests].concat();
            for (name, to) in [("Reset", 0), ("Load", reset)] {
                let exits = vec![Exit { to, when: Vec::new(), after: MOMENT }];
                layer.states.push(LayerState { exits, ..state(name, false, curves.clone()) });
            }
            layer.start = reset + 1;
        }
    }
}
