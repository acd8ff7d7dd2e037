//! Carries out what the workspaces ask for.

use super::Editor;
use super::files::Purpose;
use crate::editor::session::{Request, Session};
use crate::editor::view::Tool;
use crate::editor::workspaces::WorkspaceId;

impl Editor {
    /// Goes on until none is left, since one request may make another.
    pub(super) fn run_requests(&mut self) {
        while let Some(request) = self.session.as_mut().and_then(Session::next_request) {
            self.run_request(request);
            self.context.request_repaint();
        }
    }

    fn run_request(&mut self, request: Request) {
        match request {
            Request::Enter(workspace) => self.enter(WorkspaceId::of_type(workspace)),
            Request::WithState { workspace, change } => {
                if let Some(session) = &mut self.session {
                    change(self.workspaces.by_id(WorkspaceId::of_type(workspace)), session);
                }
            }
            Request::Work { label, work } => self.work(label, work, |editor, finish| editor.with_session(finish)),
            Request::AskForFiles { question, then } => {
                let is_role_map = question.title == Purpose::SaveRoleMap.question().title;
                let start = if is_role_map { self.suggest_path(Purpose::SaveRoleMap) } else { self.suggest_folder() };
                self.ask(question, start, |editor, paths| editor.with_session(|session| then(session, paths)));
            }
            Request::FrameSubject => self.view.wants_framing = true,
            Request::ShowPosingTools => {
                self.view.tool = Tool::Rotate;
                self.shows_skeleton.insert(self.workspaces.current_id);
            }
            Request::Notify(notice) => self.notice = notice,
            Request::ShowError(message) => self.show_error(message),
        }
    }

    pub(super) fn with_session(&mut self, act: impl FnOnce(&mut Session)) {
        if let Some(session) = &mut self.session {
            act(session);
        }
    }
}
