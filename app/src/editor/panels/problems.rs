//! The Problems panel: what is wrong in the rig, and the bad frames of its clips.

use eframe::egui::{self, RichText, Ui};

use crate::core::project::{Finding, Flaw};
use crate::core::rig::Extremity;
use crate::editor::commands::Command;
use crate::editor::workspaces::{motion, poser};
use crate::editor::{Editor, Session, Workspace, form, spotlight, theme};

/// The last check's findings, and the revision of the document that it checked.
pub type Checked = Option<(Vec<Finding>, u64)>;

impl Session {
    /// Makes a change to the preview alone, which leaves the last check as good as it was.
    pub(in crate::editor) fn keeping_check(&mut self, change: impl FnOnce(&mut Self)) {
        self.sync();
        let is_current = self.checked.as_ref().is_some_and(|checked| checked.1 == self.document.revision);
        change(self);
        self.sync();
        self.checked.iter_mut().filter(|_| is_current).for_each(|checked| checked.1 = self.document.revision);
    }
}

impl Editor {
    pub(in crate::editor) fn check_every_clip(&mut self) {
        let Some(document) = self.session.as_ref().map(|session| &session.document) else { return };
        let (project, solver, revision) = (document.project.clone(), document.solver.clone(), document.revision);
        self.start(
            "Checking every clip",
            move |keep_going| Ok(project.check(&solver, keep_going)?),
            move |editor, findings| {
                editor.notice = match findings.len() {
                    0 => "Checked every clip: no bad frames.".to_owned(),
                    1 => "Checked every clip: bad frames in 1 place.".to_owned(),
                    count => format!("Checked every clip: bad frames in {count} places."),
                };
                if let Some(session) = &mut editor.session {
                    (session.checked, session.shows_problems) = (Some((findings, revision)), true);
                }
            },
        );
    }

    /// Enters the workspace that has a field, and shows the field.
    fn go_to(&mut self, path: &str) {
        let keys: Vec<&str> = path.splitn(3, '.').collect();
        let workspace = match keys[..] {
            ["hold", ..] => Workspace::Hold,
            ["poser" | "posables" | "grips", ..] => Workspace::Poser,
            ["contact" | "reach", ..] | ["scene", "surfaces", ..] => Workspace::Contact,
            ["motion", ..] | ["scene", "cues", ..] => Workspace::Motion,
            ["face", ..] | ["scene", "face", ..] => Workspace::Face,
            ["layers", ..] | ["scene", "layers", ..] => Workspace::Layers,
            _ => Workspace::Setup,
        };
        let Some(session) = &mut self.session else { return };
        let is_under = |name: &&String, section: &str| {
            path.strip_prefix(&format!("{section}.{name}")).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let rig = session.document.bound.clone();
        rig.grips.keys().filter(|name| is_under(name, "grips")).for_each(|name| poser::select_grip(session, name));
        rig.posables
            .keys()
            .filter(|name| is_under(name, "posables"))
            .for_each(|name| poser::select_posable(session, name));
        motion::unfold(session, path);
        if let ["contact", group @ ("feet" | "hands"), ..] = keys[..] {
            session.contact.extremity = if group == "feet" { Extremity::Feet } else { Extremity::Hands };
        }
        self.enter(workspace);
        spotlight::seek(&self.context, path);
    }

    fn go_to_finding(&mut self, finding: &Finding) {
        let Some(session) = self.session.as_mut() else { return };
        if finding.clip.is_some() || finding.kind != Flaw::GripOverlaps {
            (session.player.is_playing, session.player.sweep) = (false, None);
            session.keeping_check(|Session { document, .. }| {
                document.project.rig.scene =
                    document.project.scene_for_check(&document.solver, finding.clip.as_deref());
            });
            session.player.seek(f64::from(finding.worst));
        }
        self.go_to(&finding.path);
    }
}

/// The count in the status line, which opens and closes the panel.
pub fn button_ui(session: &mut Session, ui: &mut Ui) {
    let (problems, findings) =
        (&session.document.problems, session.checked.as_ref().map_or(0, |checked| checked.0.len()));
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

pub fn panel_ui(session: &mut Session, ui: &mut Ui) {
    ui.horizontal(|ui| {
        if ui.button(Command::Check.label()).on_hover_text(Command::Check.tip()).clicked() {
            session.later(|editor| editor.run(Command::Check));
        }
        ui.weak(match &session.checked {
            None => "It plays each clip through the solver, and lists the bad frames here.",
            Some((_, revision)) if *revision != session.document.revision => {
                "The rig has changed since the last check."
            }
            Some((findings, _)) if findings.is_empty() => "No bad frames.",
            Some(_) => "Click a line to go to its frame and its field.",
        });
    });
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for problem in session.document.problems.clone().iter() {
            if ui.link(problem.path()).on_hover_text("Go to this field").clicked() {
                let path = problem.path().to_owned();
                session.later(move |editor| editor.go_to(&path));
            }
            if form::problem_ui(ui, problem, false) {
                form::mend(session, problem.clone());
            }
        }
        let mut chosen = None;
        for finding in session.checked.iter().flat_map(|checked| &checked.0) {
            ui.horizontal(|ui| {
                let (mark, _) = ui.allocate_exact_size(egui::Vec2::splat(10.0), egui::Sense::hover());
                ui.painter().circle_filled(mark.center(), 4.0, super::error_curves::color_of(finding.kind));
                if ui.add(egui::Button::selectable(false, finding.to_string()).truncate()).clicked() {
                    chosen = Some(finding.clone());
                }
            });
        }
        if let Some(finding) = chosen {
            session.later(move |editor| editor.go_to_finding(&finding));
        }
    });
}
