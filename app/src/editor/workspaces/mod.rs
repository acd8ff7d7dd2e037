//! The workspaces. Each is a folder whose `State` is a [`Workspace`], and a line in [`TABS`].

pub mod contact;
pub mod correct;
pub mod face;
mod gaze_fields;
pub mod hold;
pub mod layers;
pub mod motion;
pub mod poser;
pub mod setup;
pub mod springs;
mod workspace;

use std::any::{Any, TypeId};

pub use workspace::Workspace;

use self::workspace::Tab;

/// In the order of the tabs.
const TABS: &[Tab] =
    &[setup::TAB, hold::TAB, poser::TAB, contact::TAB, motion::TAB, face::TAB, layers::TAB, correct::TAB, springs::TAB];

/// A workspace's place in [`TABS`]. The default is the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct WorkspaceId(usize);

impl WorkspaceId {
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..TABS.len()).map(Self)
    }

    pub fn of<State: Workspace>() -> Self {
        Self::of_type(TypeId::of::<State>())
    }

    pub fn of_type(state: TypeId) -> Self {
        Self::all().find(|id| (id.tab().state_type)() == state).expect("every workspace is listed in TABS")
    }

    pub fn index(self) -> usize {
        self.0
    }

    pub fn tab(self) -> &'static Tab {
        &TABS[self.0]
    }

    pub fn title(self) -> &'static str {
        self.tab().title
    }
}

/// Every workspace's state for one document, and which of them shows.
pub struct Workspaces {
    states: Vec<Box<dyn Workspace>>,
    pub current_id: WorkspaceId,
}

impl Default for Workspaces {
    fn default() -> Self {
        Self { states: TABS.iter().map(|tab| (tab.new_state)()).collect(), current_id: WorkspaceId::default() }
    }
}

impl Workspaces {
    pub fn current(&mut self) -> &mut dyn Workspace {
        self.by_id(self.current_id)
    }

    pub fn by_id(&mut self, id: WorkspaceId) -> &mut dyn Workspace {
        &mut *self.states[id.0]
    }

    pub fn get<State: Workspace>(&mut self) -> &mut State {
        let state: &mut dyn Any = self.by_id(WorkspaceId::of::<State>());
        state.downcast_mut().expect("a tab makes a state of its own type")
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Box<dyn Workspace>> {
        self.states.iter_mut()
    }
}
