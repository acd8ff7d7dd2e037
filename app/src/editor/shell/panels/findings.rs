//! The check's findings in the Problems panel, where they are fixed or accepted.

use eframe::egui::{self, Ui};
use rigsmith_studio::check::Finding;
use rigsmith_studio::project::{KeepGoing, Project};

use super::error_curves::color_of;
use crate::editor::session::{Check, Session};
use crate::editor::shell::{Continuation, Editor};
use crate::editor::widgets::fields::more_ui;

const MAX_LISTED: usize = 300;

impl Editor {
    pub(in crate::editor::shell) fn check_every_clip(&mut self) {
        let Some(document) = self.session.as_ref().map(|session| &session.document) else { return };
        let project = document.project.clone();
        let solver = document.solver.clone();
        let revision = document.revision;
        self.start(
            "Checking every clip",
            move |keep_going| Ok(project.check(&solver, keep_going)?),
            move |editor, findings| {
                let Some(session) = &mut editor.session else { return };
                session.last_check = Some(Check { findings, revision });
                session.shows_problems = true;
                let notice = match session.open_findings().count() {
                    0 => "Checked every clip: no bad frames.".to_owned(),
                    1 => "Checked every clip: bad frames in 1 place.".to_owned(),
                    count => format!("Checked every clip: bad frames in {count} places."),
                };
                session.notify(notice);
            },
        );
    }

    pub(in crate::editor::shell) fn fix_all(&mut self) {
        let fix = |project: &mut Project, keep_going: KeepGoing| {
            let mut open = project.check(&project.solver(), keep_going)?;
            open.retain(|finding| !finding.is_accepted(&project.rig.accepted));
            project.fix(&open, keep_going)?;
            Ok((open.len(), project.check(&project.solver(), keep_going)?))
        };
        self.work("Fixing every finding", fix, |editor, (before, findings)| {
            let Some(session) = &mut editor.session else { return };
            let left = findings.iter().filter(|finding| !finding.is_accepted(&session.document.bound.accepted)).count();
            session.last_check = Some(Check { findings, revision: session.document.revision });
            session.shows_problems = true;
            session.notify(format!(
                "Fixed {} of {before} findings. The keys are in Correct.",
                before.saturating_sub(left)
            ));
        });
    }

    fn fix_one(&mut self, finding: Finding) {
        let Some((session, clip)) = self.session.as_ref().zip(finding.clip.clone()) else { return };
        let was_current = session.last_check.as_ref().is_some_and(|check| check.revision == session.document.revision);
        let wanted = finding.clone();
        let fix = move |project: &mut Project, keep_going: KeepGoing| {
            let before = project.rig.corrections.clone();
            project.fix(&[wanted], keep_going)?;
            Ok((project.rig.corrections != before, project.check_clip(&project.solver(), &clip)?))
        };
        self.work("Fixing", fix, move |editor, (has_keys, of_clip)| {
            let Some(session) = &mut editor.session else { return };
            if let Some(check) = &mut session.last_check {
                let place = check.findings.iter().position(|other| other.clip == finding.clip).unwrap_or(0);
                check.findings.retain(|other| other.clip != finding.clip);
                check.findings.splice(place..place, of_clip);
                if was_current {
                    check.revision = session.document.revision;
                }
            }
            let layer = finding.clip.as_ref().and_then(|clip| session.document.bound.corrections.get(clip));
            let notice = if has_keys {
                "Fixed. Its keys are on the timeline."
            } else if layer.is_some_and(|layer| layer.muted) {
                "This clip's corrections are muted, so it is left alone."
            } else {
                "No keys were added: none that were tried clear it without doing other harm."
            };
            editor.go_to_finding(&finding);
            editor.with_session(|session| session.notify(notice.to_owned()));
        });
    }
}

pub fn list_ui(session: &mut Session, deferred: &mut Vec<Continuation>, ui: &mut Ui) {
    let open: Vec<Finding> = session.open_findings().take(MAX_LISTED).cloned().collect();
    for finding in open {
        ui.horizontal(|ui| {
            let (mark, _) = ui.allocate_exact_size(egui::Vec2::splat(10.0), egui::Sense::hover());
            ui.painter().circle_filled(mark.center(), 4.0, color_of(finding.kind));
            let fix = ui.add_enabled(finding.fixable, egui::Button::new("Fix"));
            let fix = fix.on_disabled_hover_text("Keys cannot mend this. Click the line to go to its field.");
            let fixes = fix.on_hover_text("Writes the smallest smooth correction, as keys that you can edit").clicked();
            if ui.button("Accept").on_hover_text("Keeps it quiet until it gets worse").clicked() {
                session.keeping_check(|session| session.document.rig().accepted.push(finding.acceptance()));
            }
            let line = ui.add(egui::Button::selectable(false, finding.to_string()).truncate());
            if fixes {
                deferred.push(Box::new(move |editor| editor.fix_one(finding)));
            } else if line.clicked() {
                deferred.push(Box::new(move |editor| editor.go_to_finding(&finding)));
            }
        });
    }
    more_ui(ui, session.open_findings().count().saturating_sub(MAX_LISTED), "Fix or accept some to see them.");
    accepted_ui(session, ui);
}

fn accepted_ui(session: &mut Session, ui: &mut Ui) {
    let accepted = &session.document.project.rig.accepted;
    let all = session.last_check.iter().flat_map(|check| &check.findings);
    let quiet: Vec<Finding> = all.filter(|finding| finding.is_accepted(accepted)).cloned().collect();
    if quiet.is_empty() {
        return;
    }
    egui::CollapsingHeader::new(format!("{} accepted", quiet.len())).id_salt("accepted").show(ui, |ui| {
        for finding in quiet {
            ui.horizontal(|ui| {
                if ui.button("Reopen").clicked() {
                    session.keeping_check(|session| {
                        session.document.rig().accepted.retain(|accepted| !finding.is_quieted_by(accepted));
                    });
                }
                ui.add(egui::Label::new(egui::RichText::new(finding.to_string()).weak()).truncate());
            });
        }
    });
}
