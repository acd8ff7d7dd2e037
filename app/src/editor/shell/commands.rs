//! Everything that a menu item or a shortcut can do.

use self::Command::*;
use super::Editor;
use super::dialogs::Dialog;
use super::files::Purpose;
use crate::editor::session::Document;
use crate::editor::view::{Side3, Tool};
use crate::editor::workspaces::WorkspaceId;
use crate::editor::workspaces::poser::{self, Mend};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Demo,
    Ask(Purpose),
    Recover,
    Save,
    Render,
    Quit,
    Undo,
    Redo,
    AutoSetup,
    Check,
    FixAll,
    Enter(WorkspaceId),
    Frame,
    FrameAll,
    Look(Side3),
    Use(Tool),
    Grip(Mend),
    ToggleSkeleton,
    ToggleBefore,
    ToggleOutliner,
    ToggleScrollZoom,
    /// A step up or down in the size of the interface, or 0 for the usual size.
    Scale(i32),
    Play,
    Step(i32),
    Palette,
    Shortcuts,
}

pub struct Menu {
    pub title: &'static str,
    /// With `None` between groups.
    pub items: &'static [Option<Command>],
}

impl Command {
    pub const MENUS: [Menu; 4] = [
        Menu {
            title: "File",
            items: &[
                Some(Ask(Purpose::Open)),
                Some(Recover),
                Some(Demo),
                None,
                Some(Save),
                Some(Ask(Purpose::SaveAs)),
                None,
                Some(Ask(Purpose::AddClips)),
                Some(Ask(Purpose::AddProps)),
                None,
                Some(Ask(Purpose::SaveRoleMap)),
                Some(Ask(Purpose::ApplyRoleMap)),
                None,
                Some(Ask(Purpose::Export)),
                Some(Ask(Purpose::Bake)),
                Some(Render),
                None,
                Some(Quit),
            ],
        },
        Menu {
            title: "Edit",
            items: &[
                Some(Undo),
                Some(Redo),
                None,
                Some(AutoSetup),
                Some(Check),
                Some(FixAll),
                None,
                Some(Use(Tool::Move)),
                Some(Use(Tool::Rotate)),
                None,
                Some(Grip(Mend::Place)),
                Some(Grip(Mend::Flip)),
                Some(Grip(Mend::Roll)),
            ],
        },
        Menu {
            title: "View",
            items: &[
                Some(Frame),
                Some(FrameAll),
                Some(Look(Side3::Front)),
                Some(Look(Side3::Side)),
                Some(Look(Side3::Top)),
                Some(ToggleScrollZoom),
                None,
                Some(ToggleSkeleton),
                Some(ToggleBefore),
                Some(ToggleOutliner),
                None,
                Some(Play),
                Some(Step(-1)),
                Some(Step(1)),
                None,
                Some(Scale(1)),
                Some(Scale(-1)),
                Some(Scale(0)),
            ],
        },
        Menu { title: "Help", items: &[Some(Palette), Some(Shortcuts)] },
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        Self::MENUS.into_iter().flat_map(|menu| menu.items).flatten().copied().chain(WorkspaceId::all().map(Enter))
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
            Ask(Purpose::SaveRoleMap) => "Save Role Map…",
            Ask(Purpose::ApplyRoleMap) => "Apply Role Map…",
            Recover => "Recover Unsaved Work…",
            Save => "Save",
            Render => "Render a Picture or Video…",
            Quit => "Quit",
            Undo => "Undo",
            Redo => "Redo",
            AutoSetup => "Run Auto Setup",
            Check => "Check Every Clip",
            FixAll => "Fix All",
            Enter(workspace) => workspace.title(),
            Frame => "Frame Selection",
            FrameAll => "Frame All",
            Look(Side3::Front) => "Front View",
            Look(Side3::Side) => "Side View",
            Look(Side3::Top) => "Top View",
            Use(Tool::Move) => "Move Tool",
            Use(Tool::Rotate) => "Rotate Tool",
            Grip(mend) => mend.label(),
            ToggleSkeleton => "Show Skeleton",
            ToggleBefore => "Show Before Solving",
            ToggleScrollZoom => "Scrolling Always Zooms",
            ToggleOutliner => "Show Outliner",
            Scale(0) => "Normal Interface Size",
            Scale(1..) => "Larger Interface",
            Scale(_) => "Smaller Interface",
            Palette => "Command Palette…",
            Play => "Play or Pause",
            Step(..0) => "Previous Frame",
            Step(_) => "Next Frame",
            Shortcuts => "Shortcuts",
        }
    }

    pub fn tip(self) -> &'static str {
        match self {
            Demo => "The mannequin, with everything set up",
            Ask(purpose) => purpose.question().explanation,
            Recover => "Changes that were autosaved when Rigsmith ended without saving",
            Save => "Write the rig to its file",
            Render => "A picture, a clip or a turntable for a review, as MP4, GIF or PNG",
            Quit => "Close the editor",
            Undo => "Take back the last change",
            Redo => "Make the change that was undone again",
            Check => "Play each clip through the solver, and list the frames where it fails",
            AutoSetup => "Find the roles and measure the skin again. Your changes are kept",
            FixAll => "Checks every clip, and writes keys for each finding that keys can clear",
            Enter(workspace) => workspace.tab().tip,
            Frame => "Point the camera at the selected bone, or at the workspace's subject",
            FrameAll => "Point the camera at the whole character",
            Look(_) => "Turn the camera to this side of the character",
            Use(_) => "What the gizmo does to the selected handle",
            Grip(mend) => mend.tip(),
            ToggleSkeleton => "Draw the bones over the character, to click them",
            ToggleBefore => "Compare with the hold, contact, reach and corrections off",
            ToggleScrollZoom => "For a smooth wheel that is taken for a trackpad, and orbits",
            ToggleOutliner => "The list of props, grips, clips and bones",
            Scale(_) => "The UI scale: zoom text and controls",
            Play => "Start or stop playback",
            Step(_) => "Pause, and step by a thirtieth of a second",
            Palette => "Find any command by typing",
            Shortcuts => "Every key and mouse button",
        }
    }
}

impl Editor {
    pub(super) fn can(&self, command: Command) -> bool {
        let document = self.session.as_ref().map(|session| &session.document);
        match command {
            Demo | Ask(Purpose::Open) | Recover | Quit | Palette | Shortcuts => true,
            Scale(step) => self.settings.scale_after(step).is_some(),
            Undo => self.job.is_none() && document.is_some_and(Document::can_undo),
            Redo => self.job.is_none() && document.is_some_and(Document::can_redo),
            Ask(_) | Save | Render | AutoSetup | Check => self.job.is_none() && document.is_some(),
            Grip(_) => {
                self.job.is_none()
                    && document.is_some()
                    && self.workspaces.current_id == WorkspaceId::of::<poser::State>()
            }
            _ => document.is_some(),
        }
    }

    /// Undoes or redoes. A step that needs its borrowed clips retargeted is prepared in the background first.
    fn step_history(&mut self, is_back: bool) {
        self.drop_old_notice();
        let Some(document) = self.session.as_mut().map(|session| &mut session.document) else { return };
        let go = move |editor: &mut Self, ()| {
            let document = editor.session.as_mut().map(|session| &mut session.document);
            document.into_iter().for_each(if is_back { Document::undo } else { Document::redo });
        };
        match document.slow_step(is_back) {
            None => go(self, ()),
            Some(project) => {
                let prepare = move |_: &(dyn Fn(f32) -> bool + Sync)| {
                    project.prepare_clips();
                    Ok(())
                };
                self.start("Making the clips again", prepare, go);
            }
        }
    }

    pub(super) fn run(&mut self, command: Command) {
        match (command, &mut self.session) {
            (Demo, _) => self.unless_unsaved(Self::open_demo),
            (Ask(purpose), _) => self.ask_path(purpose),
            (Save, _) => self.save(Box::new(|_| ())),
            (Recover, _) => {
                if !self.offer_recovery() {
                    self.notice = "There is no unsaved work to recover.".to_owned();
                }
            }
            (Palette, _) => self.dialog = Some(Dialog::Palette(Default::default())),
            (ToggleOutliner, _) => self.settings.shows_outliner ^= true,
            (ToggleScrollZoom, _) => {
                self.settings.scroll_always_zooms ^= true;
                let trackpad = if self.settings.scroll_always_zooms { "zooms too" } else { "orbits" };
                self.notice = format!("A wheel zooms, and scrolling on a trackpad {trackpad}.");
            }
            (Scale(step), _) => {
                self.settings.scale = self.settings.scale_after(step).unwrap_or(self.settings.scale);
                self.context.set_zoom_factor(self.settings.scale);
                self.notice = format!("The interface is at {:.0}%.", 100.0 * self.settings.scale);
            }
            (Render, _) => self.dialog = Some(Dialog::Render(self.render_options.unwrap_or_default())),
            (Quit, _) => self.unless_unsaved(Self::quit),
            (Shortcuts, _) => self.dialog = Some(Dialog::Shortcuts),
            (FixAll, _) => self.fix_all(),
            (Enter(workspace), _) => self.enter(workspace),
            (Use(tool), _) => self.view.tool = tool,
            (ToggleSkeleton, _) => {
                let workspace = self.workspaces.current_id;
                if !self.shows_skeleton.remove(&workspace) {
                    self.shows_skeleton.insert(workspace);
                }
            }
            (Check, _) => self.check_every_clip(),
            (_, None) => {}
            (Undo | Redo, Some(_)) => self.step_history(command == Undo),
            (Grip(mend), Some(session)) => poser::mend(self.workspaces.get(), session, mend),
            (FrameAll, Some(session)) => self.view.frame_all(session),
            (AutoSetup, Some(session)) => session.auto_setup(),
            (Frame, Some(session)) => self.view.frame_selection(session, self.workspaces.current().subject(session)),
            (Look(side), Some(session)) => self.view.look_from(session, side),
            (ToggleBefore, Some(session)) => {
                session.player.shows_before ^= true;
                session.player.rebind(&session.document);
            }
            (Play, Some(session)) => session.player.is_playing ^= true,
            (Step(frames), Some(session)) => session.player.step(frames),
        }
    }
}
