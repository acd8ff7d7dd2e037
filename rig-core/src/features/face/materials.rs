//! What expressions do to materials. As in VRM, each adds its weight times the way from the model's value to its own.

use glam::Vec4;

use super::settings::MaterialChange;
use crate::document::{Fix, ProblemKind};
use crate::frame::Binder;
use crate::model::{MaterialFactor, factor_width, find_materials};

/// No colour or offset is this large, and sums of those below it stay finite.
const LARGEST: f32 = 1e9;

/// By material. Empty while no expression changes any.
#[derive(Default)]
pub struct MaterialTerms(Vec<Vec<Term>>);

#[derive(Clone, Copy)]
struct Term {
    slot: usize,
    factor: MaterialFactor,
    /// From the model's value, at full weight.
    change: Vec4,
}

impl MaterialTerms {
    pub fn add(&mut self, binder: &mut Binder, path: &str, slot: usize, entry: &MaterialChange) {
        let MaterialChange { material: key, factor, value, .. } = entry;
        let materials = binder.subject.materials;
        let found = find_materials(materials, key);
        if found.is_empty() {
            let message = format!("The model has no material \"{key}\". Pick another material, or remove this one.");
            return binder.error(ProblemKind::Missing, path, message, None);
        }
        let width = factor_width(*factor);
        if value.len() > width || !value.iter().all(|number| number.abs() <= LARGEST) {
            let message = format!("This takes up to {width} numbers of a usual size, so it is ignored.");
            return binder.warning(ProblemKind::OutOfRange, format!("{path}.value"), message, Some(Fix::Reset));
        }
        self.0.resize_with(materials.len(), Vec::new);
        for index in found {
            let start = materials[index].factor(*factor);
            let mut target = start.to_array();
            target[..value.len()].copy_from_slice(value);
            self.0[index].push(Term { slot, factor: *factor, change: Vec4::from(target) - start });
        }
    }

    /// Gives a slot a part of what another does.
    pub fn copy(&mut self, from: usize, to: usize, part: f32) {
        for terms in &mut self.0 {
            let originals: Vec<Term> = terms.iter().filter(|term| term.slot == from).copied().collect();
            terms.extend(originals.into_iter().map(|term| Term { slot: to, change: term.change * part, ..term }));
        }
    }

    pub fn retain(&mut self, keeps_slot: impl Fn(usize) -> bool) {
        self.0.iter_mut().for_each(|terms| terms.retain(|term| keeps_slot(term.slot)));
    }

    /// Those that change a material, some of them more than once.
    pub fn slots(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flatten().map(|term| term.slot)
    }

    /// What the expressions add to a value. `levels` has each slot's weight.
    pub fn change(&self, material: usize, factor: MaterialFactor, levels: &[f32]) -> Vec4 {
        let terms = self.0.get(material).into_iter().flatten().filter(|term| term.factor == factor);
        terms.map(|term| term.change * levels[term.slot]).sum()
    }
}
