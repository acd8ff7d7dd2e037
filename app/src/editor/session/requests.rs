//! What a panel asks of the editor around it. The shell carries each request out, in order, once the panels are drawn.

use std::any::{Any, TypeId};
use std::path::PathBuf;

use rigsmith_studio::project::{KeepGoing, Project};

use super::{FileQuestion, Session};

type StateChange = Box<dyn FnOnce(&mut dyn Any, &mut Session)>;
type Finish = Box<dyn FnOnce(&mut Session) + Send>;
type Work = Box<dyn FnOnce(&mut Project, KeepGoing) -> anyhow::Result<Finish> + Send>;
type UseFiles = Box<dyn FnOnce(&mut Session, Vec<PathBuf>)>;

/// A workspace is named by the type of its state.
pub enum Request {
    Enter(TypeId),
    WithState {
        workspace: TypeId,
        change: StateChange,
    },
    Work {
        label: &'static str,
        work: Work,
    },
    AskForFiles {
        question: &'static FileQuestion,
        then: UseFiles,
    },
    FrameSubject,
    /// The rotate tool and the skeleton.
    ShowPosingTools,
    Notify(String),
    ShowError(String),
}

impl Session {
    pub(crate) fn request(&mut self, request: Request) {
        self.requests.push_back(request);
    }

    pub(crate) fn next_request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }

    pub(crate) fn enter<State: Any>(&mut self) {
        self.request(Request::Enter(TypeId::of::<State>()));
    }

    /// Runs something on a workspace's state, from where that is not to hand.
    pub(crate) fn with_state<State: Any>(&mut self, change: impl FnOnce(&mut State, &mut Self) + 'static) {
        let change = move |state: &mut dyn Any, session: &mut Self| {
            if let Some(state) = state.downcast_mut() {
                change(state, session);
            }
        };
        self.request(Request::WithState { workspace: TypeId::of::<State>(), change: Box::new(change) });
    }

    /// Changes a copy of the project in the background. If the work succeeds, the copy becomes the document and
    /// `finish` is called.
    pub(crate) fn work_then<T: Send + 'static>(
        &mut self,
        label: &'static str,
        work: impl FnOnce(&mut Project, KeepGoing) -> anyhow::Result<T> + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let work = move |project: &mut Project, keep_going: KeepGoing| {
            let value = work(project, keep_going)?;
            Ok(Box::new(move |session: &mut Self| finish(session, value)) as Finish)
        };
        self.request(Request::Work { label, work: Box::new(work) });
    }

    /// [`Self::work_then`], for work that ends in a workspace's state.
    pub(crate) fn work_then_with_state<State: Any, T: Send + 'static>(
        &mut self,
        label: &'static str,
        work: impl FnOnce(&mut Project, KeepGoing) -> anyhow::Result<T> + Send + 'static,
        finish: impl FnOnce(&mut State, &mut Self, T) + Send + 'static,
    ) {
        self.work_then(label, work, |session, value| {
            session.with_state(|state, session| finish(state, session, value))
        });
    }

    /// [`Self::work_then`], for work that returns a text for the status line.
    pub(crate) fn work(
        &mut self,
        label: &'static str,
        work: impl FnOnce(&mut Project, KeepGoing) -> anyhow::Result<String> + Send + 'static,
    ) {
        self.work_then(label, work, Self::notify);
    }

    /// `then` gets at least one path, and is not called after Cancel.
    pub(crate) fn ask_for_files(
        &mut self,
        question: &'static FileQuestion,
        then: impl FnOnce(&mut Self, Vec<PathBuf>) + 'static,
    ) {
        self.request(Request::AskForFiles { question, then: Box::new(then) });
    }

    pub(crate) fn ask_for_file(
        &mut self,
        question: &'static FileQuestion,
        then: impl FnOnce(&mut Self, PathBuf) + 'static,
    ) {
        self.ask_for_files(question, |session, mut paths| then(session, paths.swap_remove(0)));
    }

    /// Points the camera at the current workspace's subject.
    pub(crate) fn frame_subject(&mut self) {
        self.request(Request::FrameSubject);
    }

    /// Puts a text in the status line.
    pub(crate) fn notify(&mut self, notice: String) {
        self.request(Request::Notify(notice));
    }

    pub(crate) fn show_error(&mut self, message: String) {
        self.request(Request::ShowError(message));
    }
}
