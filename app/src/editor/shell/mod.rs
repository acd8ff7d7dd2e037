//! The window around the workspaces: menus, commands, dialogs, files, settings and the layout of the panels.

mod background_writer;
mod clip_report;
mod commands;
mod demo;
mod dialogs;
mod export_options;
mod file_browser;
mod files;
mod home;
mod jobs;
mod notice;
mod opening;
mod palette;
mod panel_buttons;
mod panels;
mod path_dialog;
mod recovery;
mod rendering;
mod requests;
mod saving;
mod settings;
mod shortcuts;
mod viewport;
mod watch;
mod window;

use std::collections::HashSet;
use std::path::PathBuf;

use eframe::egui::{self, CentralPanel, Panel};
pub use file_browser::Browsed;
pub use home::Home;
pub use window::{has_display, native_options, run};

use self::settings::Settings;
use crate::editor::session::Session;
use crate::editor::view::View;
use crate::editor::widgets::theme;
use crate::editor::workspaces::{WorkspaceId, Workspaces};

/// In a window that a large scale has made narrower than this, the outliner gives its room to the viewport.
const OUTLINER_NEEDS: f32 = 800.0;

pub struct Editor {
    /// `None` until the first file has loaded.
    pub session: Option<Session>,
    /// The system's file dialog. With `None`, paths are typed.
    pub file_browser: Option<file_browser::FileBrowser>,
    context: egui::Context,
    view: View,
    zoom: panels::time_ruler::Zoom,
    workspaces: Workspaces,
    /// The workspaces in which the skeleton is drawn.
    shows_skeleton: HashSet<WorkspaceId>,
    /// What the shell's own panels have left until all of them are drawn.
    deferred: Vec<Continuation>,
    job: Option<jobs::Job>,
    dialog: Option<dialogs::Dialog>,
    /// The last thing that happened, for the status line.
    notice: String,
    shown_notice: notice::Shown,
    title: String,
    may_close: bool,
    /// What the export dialog has ticked.
    extras: rigsmith_studio::export::Extras,
    /// What the render dialog had when it was last open.
    render_options: Option<rendering::Options>,
    /// From the last render. The channel closes when that has ended.
    render_orders: Option<std::sync::mpsc::Receiver<rendering::Order>>,
    /// The text field that had the keyboard at the end of the last frame.
    typed_in: Option<egui::Id>,
    /// `None` for an editor that keeps nothing of its own on disk.
    home: Option<Home>,
    settings: Settings,
    /// The settings as their file has them.
    kept_settings: Settings,
    /// Before `autosave`, so that it has finished writing when the slot's lock is dropped.
    writer: background_writer::BackgroundWriter,
    autosave: recovery::Autosave,
    has_offered_recovery: bool,
}

/// Something that the editor is to do later.
type Continuation = Box<dyn FnOnce(&mut Editor)>;

impl Editor {
    /// Starts loading `file`, or the demo scene, in an editor that is the same on every machine: it has no saved
    /// settings, no autosave and no system file dialog.
    pub fn new(creation: &eframe::CreationContext, file: Option<PathBuf>) -> Self {
        Self::at_home(creation, file, None)
    }

    pub fn at_home(creation: &eframe::CreationContext, file: Option<PathBuf>, home: Option<Home>) -> Self {
        theme::apply(&creation.egui_ctx);

        let settings = Settings::read(home.as_ref());
        settings.apply(creation);
        let mut editor = Self {
            session: None,
            context: creation.egui_ctx.clone(),
            file_browser: None,
            view: View::new(creation.gl.clone()),
            zoom: Default::default(),
            workspaces: Workspaces::default(),
            shows_skeleton: WorkspaceId::all().filter(|id| id.tab().starts_with_skeleton).collect(),
            deferred: Vec::new(),
            job: None,
            dialog: None,
            notice: String::new(),
            shown_notice: Default::default(),
            title: String::new(),
            may_close: false,
            extras: Default::default(),
            render_options: None,
            render_orders: None,
            typed_in: None,
            home,
            kept_settings: settings.clone(),
            settings,
            writer: background_writer::BackgroundWriter::new(creation.egui_ctx.clone()),
            autosave: Default::default(),
            has_offered_recovery: false,
        };
        match file {
            Some(file) => editor.open(file),
            None => editor.open_demo(),
        }
        editor
    }

    /// Whether work is going on in the background.
    pub fn is_busy(&self) -> bool {
        self.job.is_some() || self.session.as_ref().is_some_and(|session| session.player.is_replaying())
    }

    /// Where a point of the world is in the window.
    pub fn on_screen(&self, point: [f32; 3]) -> Option<egui::Pos2> {
        self.view.screen().project(point.into()).map(|place| egui::pos2(place.x, place.y))
    }

    pub fn camera(&self) -> rigsmith_viewport::Camera {
        self.view.camera
    }

    /// Goes to a workspace that the user chose, which the next run remembers.
    fn enter(&mut self, workspace: WorkspaceId) {
        workspace.title().clone_into(&mut self.settings.workspace);
        if workspace != self.workspaces.current_id {
            self.drop_old_notice();
        }
        self.show(workspace);
    }

    fn show(&mut self, workspace: WorkspaceId) {
        let last = std::mem::replace(&mut self.workspaces.current_id, workspace);
        let Some(session) = &mut self.session else { return };
        if last != workspace {
            self.workspaces.by_id(last).leave(session);
        }
        session.selected_bone = None;
        session.picking = None;
        session.handle = None;
        self.workspaces.current().enter(session);
        self.view.wants_framing = true;
    }

    fn panels_ui(&mut self, ui: &mut egui::Ui) {
        Panel::top("menus").frame(theme::bar()).show(ui, |ui| panels::menus::bar_ui(self, ui));
        Panel::bottom("status").frame(theme::bar()).show(ui, |ui| panels::status::bar_ui(self, ui));
        let is_idle = self.job.is_none();
        let Some(session) = &mut self.session else {
            CentralPanel::default().show(ui, |ui| ui.centered_and_justified(|ui| ui.weak("Loading…")));
            return;
        };
        Panel::bottom("timeline")
            .frame(theme::bar())
            .show(ui, |ui| panels::timeline::bar_ui(session, self.workspaces.current(), &mut self.zoom, is_idle, ui));
        let settings = &mut self.settings;
        let is_released = ui.input(|input| input.pointer.any_released());
        if settings.shows_outliner && ui.available_width() >= OUTLINER_NEEDS {
            let panel = Panel::left("outliner").default_size(settings.outliner_width).size_range(150.0..=400.0);
            let panel = panel.show(ui, |ui| {
                ui.add_enabled_ui(is_idle, |ui| panels::outliner::panel_ui(session, self.workspaces.get(), ui))
            });
            if is_released {
                settings.outliner_width = panel.response.rect.width();
            }
        }
        let panel =
            Panel::right("settings").default_size(settings.settings_width).size_range(320.0..=520.0).show(ui, |ui| {
                let scroll = egui::ScrollArea::vertical().id_salt(self.workspaces.current_id.title());
                scroll.auto_shrink(false).show(ui, |ui| {
                    ui.add_enabled_ui(is_idle, |ui| {
                        ui.add_space(8.0);
                        panel_buttons::panel_ui(self.workspaces.current_id, self.workspaces.current(), session, ui);
                        ui.add_space(8.0);
                    });
                });
            });
        if is_released {
            settings.settings_width = panel.response.rect.width();
        }
        if session.shows_problems {
            let panel = Panel::bottom("problems").frame(theme::bar()).resizable(true).default_size(150.0);
            panel.size_range(70.0..=400.0).show(ui, |ui| {
                ui.add_enabled_ui(is_idle, |ui| panels::problems::panel_ui(session, &mut self.deferred, ui))
            });
        }
        // Before the picture is drawn, so that an edit in a panel shows in this very frame.
        session.sync();
        session.player.tick(ui.input(|input| input.stable_dt), ui.ctx());
        CentralPanel::no_frame().show(ui, |ui| self.viewport_ui(is_idle, ui));
    }

    /// A drag is one step of undo, and so are the typing in one field and a run of jobs that start each other.
    fn end_gesture(&mut self) {
        let now = if self.context.text_edit_focused() { self.context.memory(egui::Memory::focused) } else { None };
        let last = std::mem::replace(&mut self.typed_in, now);
        // A number takes in its text once more in the frame after it is left.
        let is_typing = last.is_some() && (now.is_none() || now == last);
        if now != last {
            self.context.request_repaint();
        }
        if !is_typing && self.job.is_none() && !self.context.input(|input| input.pointer.any_down()) {
            self.session.iter_mut().for_each(|session| session.document.end_step());
        }
    }

    /// Once nothing else is going on: the demo if no file could be opened, and then the offer to recover.
    fn on_idle(&mut self) {
        if self.job.is_some() || self.dialog.is_some() {
            return;
        }
        if self.session.is_none() {
            self.open_demo();
        } else if !std::mem::replace(&mut self.has_offered_recovery, true) && self.offer_recovery() {
            self.context.request_repaint();
        }
    }

    fn update_title(&mut self, is_changed: bool) {
        let document = self.session.as_ref().map(|session| &session.document);
        let name =
            document.map(|document| format!("{}{} - ", document.project.name(), if is_changed { "*" } else { "" }));
        let title = format!("{}Rigsmith", name.unwrap_or_default());
        if title != self.title {
            self.context.send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for Editor {
    /// Runs for a minimised window too, which can be closed from the task bar.
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        self.guard_closing();
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if ui.input(|input| input.pointer.any_pressed())
            && let Some(session) = &mut self.session
        {
            // What was typed is a step of its own, even if the field is left by a press on another.
            session.document.end_step();
        }
        self.age_notice();
        self.fill_render_order();
        self.poll_job();
        self.run_requests();
        self.poll_watcher();
        self.take_dropped_files();
        self.take_shortcuts();
        self.panels_ui(ui);
        self.dialog_ui();
        self.on_idle();
        for continuation in std::mem::take(&mut self.deferred) {
            continuation(self);
            self.context.request_repaint();
        }
        self.run_requests();
        if self.session.as_mut().is_some_and(Session::sync) {
            self.context.request_repaint();
        }
        self.end_gesture();
        let is_changed = self.session.as_ref().is_some_and(|session| session.document.is_changed());
        self.update_title(is_changed);
        self.autosave(is_changed);
        self.keep_settings();
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.stop_rendering();
        self.view.release();
    }
}
