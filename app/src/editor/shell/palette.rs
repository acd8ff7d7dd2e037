//! The command palette: every command, workspace's button, recent file and clip, found by typing.

use std::path::PathBuf;

use eframe::egui::{self, Key, Modifiers, Ui};

use super::Editor;
use super::commands::Command;
use super::panel_buttons::{PanelButton, stand_in_for};
use crate::editor::session::Session;
use crate::editor::widgets::buttons::named;
use crate::editor::widgets::fields::folder_note;
use crate::editor::workspaces::WorkspaceId;

const LIST_HEIGHT: f32 = 300.0;

#[derive(Default)]
pub struct Palette {
    text: String,
    selected: usize,
    buttons: Vec<PanelButton>,
    /// How many workspaces have been asked for their buttons.
    surveyed: usize,
    /// Kept until all have been.
    stand_in: Option<Box<Session>>,
}

enum Action {
    Run(Command),
    /// By its place among the palette's buttons.
    Press(usize),
    Open(PathBuf),
    Play(String),
}

struct Line {
    label: String,
    /// Shown faintly at the right.
    note: String,
    action: Action,
}

/// How well a label answers what was typed, least first: by its start, the starts of its words, any of its parts or
/// its tooltip's, and last by letters in order.
fn rank(label: &str, tip: &str, wanted: &str) -> Option<u8> {
    let label = label.to_lowercase();
    let tip = tip.to_lowercase();
    let all = |has: &dyn Fn(&str) -> bool| wanted.split_whitespace().all(has);
    let mut letters = label.chars();
    let tests = [
        label.starts_with(wanted),
        all(&|part| label.split(' ').any(|word| word.starts_with(part))),
        all(&|part| label.contains(part) || tip.contains(part)),
        wanted.chars().filter(|letter| *letter != ' ').all(|letter| letters.any(|found| found == letter)),
    ];
    (0..).zip(tests).find(|(_, holds)| *holds).map(|(rank, _)| rank)
}

impl Editor {
    /// Lists the buttons of one more workspace, starting with the one that shows. False when there is none left.
    fn survey_next(&mut self, palette: &mut Palette) -> bool {
        let current = self.workspaces.current_id;
        let mut order = std::iter::once(current).chain(WorkspaceId::all().filter(|&other| other != current));
        let Some(workspace) = order.nth(palette.surveyed).filter(|_| !self.is_busy()) else {
            palette.stand_in = None;
            return false;
        };
        palette.surveyed += 1;
        if palette.stand_in.is_none() {
            palette.stand_in =
                self.session.as_ref().and_then(|session| stand_in_for(session, &self.context)).map(Box::new);
        }
        if let Some(stand_in) = &mut palette.stand_in {
            palette.buttons.extend(self.panel_buttons(workspace, stand_in));
        }
        true
    }

    /// The lines that match, best first.
    fn palette_lines(&self, palette: &Palette) -> Vec<Line> {
        let wanted = &palette.text.trim().to_lowercase();
        let commands =
            Command::all().filter(|&command| command != Command::Palette && self.can(command)).map(|command| {
                let label = if matches!(command, Command::Enter(_)) {
                    format!("Go to {}", command.label())
                } else {
                    command.label().into()
                };
                Line { label, note: command.keys(&self.context), action: Action::Run(command) }
            });
        let files = self.recent_files().map(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            Line { label: format!("Open {name}"), note: folder_note(&path), action: Action::Open(path.clone()) }
        });
        let session = if self.is_busy() { None } else { self.session.as_ref() };
        let clips = session.into_iter().flat_map(|session| session.document.solver.clip_names());
        let clips = clips.map(|name| Line {
            label: format!("Play {name}"),
            note: "Clip".to_owned(),
            action: Action::Play(name.to_owned()),
        });
        let buttons = palette.buttons.iter().enumerate().filter(|_| !self.is_busy()).map(|(index, button)| Line {
            label: button.label.clone(),
            note: button.workspace.title().to_owned(),
            action: Action::Press(index),
        });
        let ranked = commands.chain(files).chain(clips).chain(buttons).filter_map(|line| {
            let tip = match line.action {
                Action::Run(command) => command.tip(),
                Action::Press(_) => &line.note,
                Action::Open(_) | Action::Play(_) => "",
            };
            Some((rank(&line.label, tip, wanted)?, line))
        });
        let mut ranked: Vec<_> = ranked.collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, line)| line).collect()
    }

    /// Returns the palette while it is to stay open.
    pub(super) fn palette_ui(&mut self, mut palette: Palette, ui: &mut Ui) -> Option<Palette> {
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let field = egui::TextEdit::singleline(&mut palette.text)
            .hint_text("Type a command, a button, a recent file or a clip");
        let field = ui.add(field.desired_width(f32::INFINITY));
        field.widget_info(|| egui::WidgetInfo::labeled(egui::Role::TextInput, true, "Command"));
        if !field.has_focus() {
            field.request_focus();
        }
        // One workspace in a frame, so that typing never waits. Enter does wait for them all.
        while self.survey_next(&mut palette) && enter {}
        if palette.stand_in.is_some() {
            ui.ctx().request_repaint();
        }
        let mut lines = self.palette_lines(&palette);
        let moved = (palette.selected + usize::from(down)).saturating_sub(usize::from(up));
        palette.selected = if field.changed() { 0 } else { moved.min(lines.len().saturating_sub(1)) };
        let mut chosen = (enter && !lines.is_empty()).then_some(palette.selected);
        let height = LIST_HEIGHT.min(0.6 * ui.ctx().content_rect().height());
        egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (index, Line { label, note, .. }) in lines.iter().enumerate() {
                let line = egui::Button::selectable(index == palette.selected, label).shortcut_text(note).truncate();
                let line = named(ui.add(line.min_size(egui::vec2(ui.available_width(), 22.0))), label);
                if index == palette.selected && (up || down || field.changed()) {
                    line.scroll_to_me(None);
                }
                chosen = chosen.or(line.clicked().then_some(index));
            }
            if lines.is_empty() {
                ui.weak("Nothing matches.");
            }
        });
        let Some(index) = chosen else { return Some(palette) };
        match (lines.swap_remove(index).action, &mut self.session) {
            (Action::Run(command), _) => self.run(command),
            (Action::Press(index), _) => self.press(&palette.buttons[index]),
            (Action::Open(path), _) => self.unless_unsaved(|editor| editor.open(path)),
            (Action::Play(clip), Some(session)) => {
                session.document.rig().scene.clip = Some(clip);
                session.player.is_playing = true;
            }
            (Action::Play(_), None) => {}
        }
        None
    }
}
