//! The keys of each command, and the list of them.

use eframe::egui::{self, Key, KeyboardShortcut, Modifiers, Ui};

use super::Editor;
use super::commands::Command::{self, *};
use super::files::Purpose;
use crate::editor::view::{Side3, Tool};

const PLAIN: Modifiers = Modifiers::NONE;
const COMMAND: Modifiers = Modifiers::COMMAND;
const SHIFTED: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

impl Command {
    /// The one that menus show comes first. The others are habits from other programs.
    pub fn shortcuts(self) -> impl Iterator<Item = KeyboardShortcut> {
        const DIGITS: [Key; 9] =
            [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];
        let keys: &[(Modifiers, Key)] = match self {
            Ask(Purpose::Open) => &[(COMMAND, Key::O)],
            Ask(Purpose::SaveAs) => &[(SHIFTED, Key::S)],
            Ask(Purpose::Export) => &[(COMMAND, Key::E)],
            Save => &[(COMMAND, Key::S)],
            Quit => &[(COMMAND, Key::Q)],
            Undo => &[(COMMAND, Key::Z)],
            Redo => &[(SHIFTED, Key::Z), (COMMAND, Key::Y)],
            Enter(workspace) if workspace.index() < DIGITS.len() => &[(COMMAND, DIGITS[workspace.index()])],
            Frame => &[(PLAIN, Key::F)],
            FrameAll => &[(PLAIN, Key::Home), (PLAIN, Key::A)],
            Look(Side3::Front) => &[(PLAIN, Key::Num1)],
            Look(Side3::Side) => &[(PLAIN, Key::Num3)],
            Look(Side3::Top) => &[(PLAIN, Key::Num7)],
            Use(Tool::Move) => &[(PLAIN, Key::W), (PLAIN, Key::G)],
            Use(Tool::Rotate) => &[(PLAIN, Key::E), (PLAIN, Key::R)],
            Grip(mend) => &[(PLAIN, mend.key())],
            ToggleSkeleton => &[(PLAIN, Key::X)],
            ToggleBefore => &[(PLAIN, Key::B)],
            ToggleOutliner => &[(COMMAND, Key::B)],
            Scale(0) => &[(COMMAND, Key::Num0)],
            Scale(1..) => &[(COMMAND, Key::Plus), (COMMAND, Key::Equals)],
            Scale(_) => &[(COMMAND, Key::Minus)],
            Play => &[(PLAIN, Key::Space)],
            Step(frames) => &[(PLAIN, if frames < 0 { Key::Comma } else { Key::Period })],
            Palette => &[(COMMAND, Key::P), (COMMAND, Key::K), (PLAIN, Key::F3)],
            Shortcuts => &[(PLAIN, Key::F1)],
            Render => &[(PLAIN, Key::F12)],
            Check => &[(PLAIN, Key::F7)],
            Demo | Recover | AutoSetup | FixAll | ToggleScrollZoom | Ask(_) | Enter(_) => &[],
        };
        Vec::from_iter(keys.iter().map(|&(modifiers, key)| KeyboardShortcut::new(modifiers, key))).into_iter()
    }

    /// Its first shortcut in words, or nothing.
    pub fn keys(self, context: &egui::Context) -> String {
        self.shortcuts().next().map(|shortcut| context.format_shortcut(&shortcut)).unwrap_or_default()
    }
}

impl Editor {
    pub(super) fn take_shortcuts(&mut self) {
        if let Some(session) = &mut self.session {
            session.player.preview.steer(Default::default());
            if self.dialog.is_none() && self.job.is_none() && !self.context.text_edit_focused() {
                self.workspaces.current().take_keys(session, self.view.camera.rotation(), &self.context);
            }
        }
        let is_key = |event: &egui::Event| matches!(event, egui::Event::Key { pressed: true, .. });
        if self.dialog.is_some() || !self.context.input(|input| input.events.iter().any(is_key)) {
            return;
        }
        let is_typing = self.context.text_edit_focused();
        let all = Command::all().flat_map(|command| command.shortcuts().map(move |shortcut| (command, shortcut)));
        // A text field keeps its letters and its own undo.
        let mut commands: Vec<_> = all
            .filter(|(command, keys)| !is_typing || keys.modifiers.command && !matches!(command, Undo | Redo))
            .collect();
        // Those with Shift first: a shortcut without it also matches with it.
        commands.sort_by_key(|(_, shortcut)| !shortcut.modifiers.shift);
        for (command, shortcut) in commands {
            if !self.context.input_mut(|input| input.consume_shortcut(&shortcut)) || !self.can(command) {
                continue;
            }
            if is_typing && self.session.is_some() {
                // The field first takes in what was typed, as it does when it loses the focus.
                self.context.memory_mut(egui::Memory::stop_text_input);
                self.deferred.push(Box::new(move |editor| editor.run(command)));
            } else {
                self.run(command);
            }
        }
        let escapes = !is_typing && self.context.input(|input| input.key_pressed(Key::Escape));
        if escapes {
            self.with_session(|session| session.picking = None);
            self.workspaces.iter_mut().for_each(|workspace| workspace.cancel_click());
        }
    }
}

pub fn shortcuts_ui(ui: &mut Ui) {
    // winit reports no pinch on Linux.
    const TRACKPAD_ZOOM: &str = if cfg!(target_os = "linux") { "Ctrl scroll" } else { "Pinch or Ctrl scroll" };
    const POINTER: [[&str; 4]; 5] = [
        ["", "Orbit", "Pan", "Zoom"],
        ["Mouse", "Drag", "Right or Shift drag", "Wheel"],
        ["Trackpad", "Scroll", "Shift scroll", TRACKPAD_ZOOM],
        ["As in Blender", "Middle drag", "Shift middle drag", "Ctrl middle drag"],
        ["As in Maya", "Alt drag", "Alt middle drag", "Alt right drag"],
    ];
    ui.heading("Shortcuts");
    let height = 0.6 * ui.ctx().content_rect().height();
    egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false).show(ui, |ui| {
        egui::Grid::new("pointer").spacing([24.0, 2.0]).show(ui, |ui| {
            for (row, cells) in POINTER.into_iter().enumerate() {
                for (column, cell) in cells.into_iter().enumerate() {
                    _ = if row == 0 || column == 0 { ui.label(cell) } else { ui.weak(cell) };
                }
                ui.end_row();
            }
        });
        ui.separator();
        egui::Grid::new("shortcuts").spacing([40.0, 2.0]).show(ui, |ui| {
            for command in Command::all() {
                let keys: Vec<String> = command.shortcuts().map(|keys| ui.ctx().format_shortcut(&keys)).collect();
                if !keys.is_empty() {
                    ui.label(command.label());
                    ui.weak(keys.join(" or "));
                    ui.end_row();
                }
            }
        });
    });
}

#[cfg(test)]
mod tests {
    use super::Command;

    #[test]
    fn no_two_commands_share_a_shortcut_or_a_label() {
        let all: Vec<Command> = Command::all().collect();
        for (index, a) in all.iter().enumerate() {
            for b in &all[index + 1..] {
                assert!(a.shortcuts().all(|keys| b.shortcuts().all(|other| keys != other)), "{a:?} and {b:?}");
                assert_ne!(a.label(), b.label());
            }
        }
    }
}
