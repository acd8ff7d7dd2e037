//! The open rig, its solver and its history.
//!
//! Panels change `project.rig` in place. Every such change takes one route: [`Document::rebind`] notices it, and
//! [`Document::end_step`] makes it one step of undo when the gesture is over. No change, no step.

use std::sync::Arc;

use rigsmith_core::internal::api::bound;
use rigsmith_core::internal::document::Rig;
use rigsmith_core::{Problem, Solver};
use rigsmith_studio::project::{Model, Project};

/// Steps of undo that are kept.
const MAX_STEPS: usize = 300;

pub struct Document {
    pub project: Project,
    pub solver: Solver,
    pub problems: Arc<[Problem]>,
    /// The rig that `solver` was bound from.
    pub bound: Arc<Rig>,
    bound_model: Option<Arc<Model>>,
    /// Goes up with each binding.
    pub revision: u64,
    /// The rig after the last finished step.
    settled: Arc<Rig>,
    /// `None` when no rig in the history is the one in the file.
    saved: Option<Arc<Rig>>,
    /// Whether the rig's file has been deleted since it was saved.
    pub is_file_gone: bool,
    undo: Vec<Arc<Rig>>,
    redo: Vec<Arc<Rig>>,
}

impl Document {
    pub fn new(project: Project) -> Self {
        let solver = project.solver();
        let rig = Arc::new(project.rig.clone());
        Self {
            problems: project.problems(&solver).into(),
            bound_model: Some(project.model.clone()),
            bound: rig.clone(),
            settled: rig.clone(),
            saved: Some(rig),
            is_file_gone: false,
            revision: 0,
            undo: Vec::new(),
            redo: Vec::new(),
            project,
            solver,
        }
    }

    pub fn rig(&mut self) -> &mut Rig {
        &mut self.project.rig
    }

    /// Binds the rig if it or its model has changed. True if so.
    pub fn rebind(&mut self) -> bool {
        let is_same_model = self.bound_model.as_ref().is_some_and(|model| Arc::ptr_eq(model, &self.project.model));
        if is_same_model && *self.bound == self.project.rig {
            return false;
        }
        let old = std::mem::replace(&mut self.solver, self.project.solver());
        bound(&self.solver).actions.bank.learn_from(&bound(&old).actions.bank);
        self.problems = self.project.problems(&self.solver).into();
        (self.bound, self.bound_model) = (Arc::new(self.project.rig.clone()), Some(self.project.model.clone()));
        self.revision += 1;
        true
    }

    /// Makes the next [`Self::rebind`] bind, as after a prop or a clip file has changed.
    pub fn invalidate(&mut self) {
        self.bound_model = None;
    }

    pub fn end_step(&mut self) {
        if *self.settled != self.project.rig {
            self.undo.push(std::mem::replace(&mut self.settled, Arc::new(self.project.rig.clone())));
            self.undo.drain(..self.undo.len().saturating_sub(MAX_STEPS));
            self.redo.clear();
        }
    }

    /// Takes the rig as it is for the current step, for a change that is not the artist's.
    pub fn absorb(&mut self) {
        self.settled = Arc::new(self.project.rig.clone());
    }

    /// Changes every step of undo and redo, as if the rig had always been so.
    pub fn rewrite_history(&mut self, change: impl Fn(&mut Rig)) {
        self.undo.iter_mut().chain(&mut self.redo).for_each(|rig| change(Arc::make_mut(rig)));
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty() || *self.settled != self.project.rig
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        self.end_step();
        if let Some(rig) = self.undo.pop() {
            self.redo.push(self.settled.clone());
            self.restore(&rig);
        }
    }

    pub fn redo(&mut self) {
        self.end_step();
        if let Some(rig) = self.redo.pop() {
            self.undo.push(self.settled.clone());
            self.restore(&rig);
        }
    }

    /// The project as the next undo or redo leaves it, if that needs any clip to be made again.
    pub fn slow_step(&mut self, is_back: bool) -> Option<Project> {
        self.end_step();
        let rig = if is_back { &self.undo } else { &self.redo }.last()?;
        let now = &self.project.rig;
        let is_other_body = rig.humanoid != now.humanoid || rig.model != now.model || rig.body != now.body;
        let borrows = rig.clips.iter().any(|(name, source)| is_other_body || now.clips.get(name) != Some(source));
        let corrects =
            rig.corrections.iter().any(|(name, keys)| is_other_body || now.corrections.get(name) != Some(keys));
        (borrows || corrects).then(|| {
            let mut project = self.project.clone();
            set_rig(&mut project, rig);
            project
        })
    }

    fn restore(&mut self, rig: &Rig) {
        set_rig(&mut self.project, rig);
        self.absorb();
    }

    pub fn is_changed(&self) -> bool {
        self.is_file_gone || self.saved.as_deref() != Some(&self.project.rig)
    }

    pub fn mark_saved(&mut self) {
        self.absorb();
        self.saved = Some(self.settled.clone());
        self.is_file_gone = false;
    }

    /// Says that the file holds something else. If that is given, Undo goes back to it.
    pub fn mark_unsaved(&mut self, in_file: Option<Rig>) {
        self.saved = in_file.map(Arc::new);
        self.undo.extend(self.saved.clone().filter(|saved| *saved != self.settled));
    }
}

/// A step may be from before a reload that named another model. The library still has the old one.
fn set_rig(project: &mut Project, rig: &Rig) {
    project.rig = rig.clone();
    if project.rig.model == project.model.source || project.use_reloaded_model().is_err() {
        project.find_bones();
    }
}
