//! Everything that a menu item or a shortcut can do.

use eframe::egui::{Key, KeyboardShortcut, Modifiers};

use super::dialogs::{Dialog, Purpose};
use super::view::{Side3, Tool};
use super::{Editor, Workspace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Demo,
    Ask(Purpose),
    Save,
    Quit,
    Undo,
    Redo,
    AutoSetup,
    Enter(Workspace),
    Frame,
    Look(Side3),
    Use(Tool),
    ToggleSkeleton,
    ToggleBefore,
    Play,
    Step(i32),
    Shortcuts,
}

use Command::*;

impl Command {
    /// The menus, with `None` between groups.
    pub const MENUS: [(&str, &[Option<Self>]); 4] = [
        (
            "File",
            &[
                Some(Ask(Purpose::Open)),
                Some(Demo),
                None,
                Some(Save),
                Some(Ask(Purpose::SaveAs)),
                None,
                Some(Ask(Purpose::AddClips)),
                Some(Ask(Purpose::AddProps)),
                None,
                Some(Ask(Purpose::Export)),
                Some(Ask(Purpose::Bake)),
                None,
                Some(Quit),
            ],
        ),
        (
            "Edit",
            &[Some(Undo), Some(Redo), None, Some(AutoSetup), None, Some(Use(Tool::Move)), Some(Use(Tool::Rotate))],
        ),
        (
            "View",
            &[
                Some(Frame),
                Some(Look(Side3::Front)),
                Some(Look(Side3::Side)),
                Some(Look(Side3::Top)),
                None,
                Some(ToggleSkeleton),
                Some(ToggleBefore),
                None,
                Some(Play),
                Some(Step(-1)),
                Some(Step(1)),
            ],
        ),
        ("Help", &[Some(Shortcuts)]),
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        Self::MENUS.into_iter().flat_map(|menu| menu.1).flatten().copied().chain(Workspace::ALL.map(Enter))
    }

    pub fn label(self) -> &'static str {
        match self {
            Demo => "Demo Scene",
            Ask(Purpose::Open) => "Open…",
            Ask(Purpose::SaveAs) => "Save As…",
            Ask(Purpose::Export) => "Export for Games…",
            Ask(Purpose::Bake) => "Bake to GLB…",
            Ask(Purpose::AddClips) => "Add Clips…",
            Ask(Purpose::AddProps) => "Add Props…",
            Ask(Purpose::AddFurniture) => "Add Mesh…",
            Ask(Purpose::BringGrips) => "Bring from Another Rig…",
            Ask(Purpose::OpenVisemes) => "Open Viseme Track…",
            Ask(Purpose::MergeLayers) => "Merge from Another Rig…",
            Save => "Save",
            Quit => "Quit",
            Undo => "Undo",
            Redo => "Redo",
            AutoSetup => "Run Auto Setup",
            Enter(workspace) => workspace.title(),
            Frame => "Frame Selection",
            Look(Side3::Front) => "Front View",
            Look(Side3::Side) => "Side View",
            Look(Side3::Top) => "Top View",
            Use(Tool::Move) => "Move Tool",
            Use(Tool::Rotate) => "Rotate Tool",
            ToggleSkeleton => "Show Skeleton",
            ToggleBefore => "Show Before Solving",
            Play => "Play or Pause",
            Step(..0) => "Previous Frame",
            Step(_) => "Next Frame",
            Shortcuts => "Shortcuts",
        }
    }

    pub fn shortcut(self) -> Option<KeyboardShortcut> {
        let (plain, command, shifted) = (Modifiers::NONE, Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT);
        let (modifiers, key) = match self {
            Ask(Purpose::Open) => (command, Key::O),
            Ask(Purpose::SaveAs) => (shifted, Key::S),
            Ask(Purpose::Export) => (command, Key::E),
            Save => (command, Key::S),
            Quit => (command, Key::Q),
            Undo => (command, Key::Z),
            Redo => (shifted, Key::Z),
            Enter(workspace) => (
                command,
                [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7][workspace as usize],
            ),
            Frame => (plain, Key::F),
            Look(side) => (plain, [Key::Num1, Key::Num3, Key::Num7][side as usize]),
            Use(Tool::Move) => (plain, Key::W),
            Use(Tool::Rotate) => (plain, Key::E),
            ToggleSkeleton => (plain, Key::X),
            ToggleBefore => (plain, Key::B),
            Play => (plain, Key::Space),
            Step(frames) => (plain, if frames < 0 { Key::Comma } else { Key::Period }),
            Shortcuts => (plain, Key::F1),
            Demo | AutoSetup | Ask(_) => return None,
        };
        Some(KeyboardShortcut::new(modifiers, key))
    }
}

impl Editor {
    pub(super) fn can(&self, command: Command) -> bool {
        let document = self.session.as_ref().map(|session| &session.document);
        match command {
            Demo | Ask(Purpose::Open) | Quit | Shortcuts => true,
            Undo => self.job.is_none() && document.is_some_and(super::Document::can_undo),
            Redo => self.job.is_none() && document.is_some_and(super::Document::can_redo),
            Ask(_) | Save | AutoSetup => self.job.is_none() && document.is_some(),
            _ => document.is_some(),
        }
    }

    pub(super) fn run(&mut self, command: Command) {
        match (command, &mut self.session) {
            (Demo, _) => self.unless_unsaved(Self::open_demo),
            (Ask(purpose), _) => self.ask_path(purpose),
            (Save, _) => _ = self.save(),
            (Quit, _) => self.unless_unsaved(Self::quit),
            (Shortcuts, _) => self.dialog = Some(Dialog::Shortcuts),
            (Enter(workspace), _) => self.enter(workspace),
            (Use(tool), _) => self.view.tool = tool,
            (ToggleSkeleton, _) => self.view.shows_skeleton[self.workspace as usize] ^= true,
            (_, None) => {}
            (Undo, Some(session)) => session.document.undo(),
            (Redo, Some(session)) => session.document.redo(),
            (AutoSetup, Some(session)) => super::workspaces::setup::auto_setup(session),
            (Frame, Some(session)) => self.view.frame_selection(session, self.workspace),
            (Look(side), Some(session)) => self.view.look_from(session, self.workspace, side),
            (ToggleBefore, Some(session)) => {
                session.player.shows_before ^= true;
                session.player.rebind(&session.document);
            }
            (Play, Some(session)) => session.player.is_playing ^= true,
            (Step(frames), Some(session)) => session.player.step(frames),
        }
    }

    pub(super) fn take_shortcuts(&mut self) {
        if self.dialog.is_some() || self.context.text_edit_focused() {
            return;
        }
        // Those with Shift first: a shortcut without it also matches with it.
        let mut commands: Vec<_> = Command::all().filter_map(|command| Some((command, command.shortcut()?))).collect();
        commands.sort_by_key(|(_, shortcut)| !shortcut.modifiers.shift);
        for (command, shortcut) in commands {
            if self.context.input_mut(|input| input.consume_shortcut(&shortcut)) && self.can(command) {
                self.run(command);
            }
        }
        if let Some(session) =
            self.session.as_mut().filter(|_| self.context.input(|input| input.key_pressed(Key::Escape)))
        {
            (session.picking, session.contact.resting) = (None, None);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Command;

    #[test]
    fn no_two_commands_share_a_shortcut_or_a_label() {
        let all: Vec<Command> = Command::all().collect();
        for (index, a) in all.iter().enumerate() {
            for b in &all[index + 1..] {
                assert!(a.shortcut().is_none() || a.shortcut() != b.shortcut(), "{a:?} and {b:?}");
                assert_ne!(a.label(), b.label());
            }
        }
    }
}
