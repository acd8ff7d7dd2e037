//! The Problems panel: what is wrong in the rig, and the bad frames of its clips.

use eframe::egui::{self, RichText, Ui};
use rigsmith_studio::check::Finding;

use super::findings;
use crate::editor::session::{Handle, Session};
use crate::editor::shell::commands::Command;
use crate::editor::shell::{Continuation, Editor};
use crate::editor::widgets::fields::problem_ui;
use crate::editor::widgets::{spotlight, theme};
use crate::editor::workspaces::WorkspaceId;

impl Editor {
    /// Enters the workspace that has a field, and shows the field.
    fn go_to(&mut self, path: &str) {
        let Some(session) = &mut self.session else { return };
        let owner = WorkspaceId::all().find(|&id| self.workspaces.by_id(id).reveal(session, path));
        self.enter(owner.unwrap_or_default());
        spotlight::seek(&self.context, path);
    }

    pub(super) fn go_to_finding(&mut self, finding: &Finding) {
        let Some(session) = self.session.as_mut() else { return };
        if finding.is_in_frames() {
            session.player.is_playing = false;
            session.player.sweep = None;
            session.keeping_check(|Session { document, .. }| {
                document.project.rig.scene = document.project.scene_for_check(
                    &document.solver,
                    finding.clip.as_deref(),
                    finding.grip.as_deref(),
                );
            });
            session.player.seek(f64::from(finding.worst));
        }
        if !finding.fixable {
            return self.go_to(&finding.path);
        }
        self.go_to("corrections");
        self.with_session(|session| session.handle = finding.part(session.player.preview.bound()).map(Handle::new));
    }
}

/// The count in the status line, which opens and closes the panel.
pub fn button_ui(session: &mut Session, ui: &mut Ui) {
    let problems = &session.document.problems;
    let findings = session.open_findings().count();
    let text = match problems.len() + findings {
        0 => "No problems".to_owned(),
        1 => "1 problem".to_owned(),
        count => format!("{count} problems"),
    };
    let color = match problems.iter().any(rigsmith_core::Problem::is_error) {
        true => theme::ERROR,
        false if problems.len() + findings > 0 => theme::WARNING,
        false if session.shows_problems => egui::Color32::WHITE,
        false => theme::FAINT,
    };
    ui.toggle_value(&mut session.shows_problems, RichText::new(text).color(color))
        .on_hover_text("Show or hide the Problems panel");
}

pub fn panel_ui(session: &mut Session, deferred: &mut Vec<Continuation>, ui: &mut Ui) {
    ui.horizontal(|ui| {
        for command in [Command::Check, Command::FixAll] {
            if ui.button(command.label()).on_hover_text(command.tip()).clicked() {
                deferred.push(Box::new(move |editor| editor.run(command)));
            }
        }
        ui.weak(match &session.last_check {
            None => "It plays each clip through the solver, and lists the bad frames here.",
            Some(check) if check.revision != session.document.revision => "The rig has changed since the last check.",
            Some(_) if session.open_findings().next().is_none() => "No bad frames.",
            Some(_) => "Click a line to go to its frame and its field.",
        });
    });
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for problem in session.document.problems.clone().iter() {
            if ui.link(problem.path()).on_hover_text("Go to this field").clicked() {
                let path = problem.path().to_owned();
                deferred.push(Box::new(move |editor| editor.go_to(&path)));
            }
            if problem_ui(ui, problem, false) {
                session.mend(problem.clone());
            }
        }
        findings::list_ui(session, deferred, ui);
    });
}
