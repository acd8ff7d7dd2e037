//! The editor. It has no solver code: it changes the rig, and shows what the runtime makes of it.

mod bones;
mod commands;
mod dialogs;
mod document;
mod files;
mod form;
mod icons;
mod jobs;
mod panels;
mod player;
mod shape_list;
mod staging;
mod theme;
mod view;
mod watch;
mod workspaces;

use std::path::PathBuf;

use eframe::egui::{self, CentralPanel, Panel};

pub use document::Document;
pub use player::Player;

use bones::BoneTarget;
use workspaces::Workspace;

pub struct Editor {
    /// `None` until the first file has loaded.
    pub session: Option<Session>,
    context: egui::Context,
    view: view::View,
    workspace: Workspace,
    job: Option<jobs::Job>,
    dialog: Option<dialogs::Dialog>,
    /// The last thing that happened, for the status line.
    notice: String,
    title: String,
    may_close: bool,
}

/// An open document, and what the editor knows about it.
pub struct Session {
    pub document: Document,
    pub player: Player,
    watcher: watch::Watcher,
    selected_bone: Option<usize>,
    /// The field that the next bone clicked goes into.
    picking: Option<BoneTarget>,
    /// What the gizmo moves.
    handle: Option<view::Handle>,
    search: String,
    setup: workspaces::setup::State,
    poser: workspaces::poser::State,
    contact: workspaces::contact::State,
    motion: workspaces::motion::State,
    face: workspaces::face::State,
    layers: workspaces::layers::State,
    /// What panels have asked for this frame that needs the whole editor.
    requests: Vec<Request>,
}

type Request = Box<dyn FnOnce(&mut Editor)>;

impl Session {
    /// Runs something on the editor once the panels have been drawn.
    fn later(&mut self, request: impl FnOnce(&mut Editor) + 'static) {
        self.requests.push(Box::new(request));
    }

    fn shot(&self) -> crate::picture::Shot<'_> {
        let project = &self.document.project;
        crate::picture::Shot { project, scene: &self.player.scene, preview: &self.player.preview }
    }
}

/// Opens the window, and returns when it is closed.
pub fn run(file: Option<PathBuf>) -> anyhow::Result<()> {
    const WITHOUT_WINDOW: &str =
        "The commands inspect, setup, grip, bake, render and export need none: see `rigsmith --help`.";
    let has_display =
        ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    anyhow::ensure!(
        has_display || !cfg!(target_os = "linux"),
        "there is no display to open the editor on. {WITHOUT_WINDOW}"
    );
    let icon = egui::IconData { rgba: rigsmith_assets::icon(64), width: 64, height: 64 };
    let viewport =
        egui::ViewportBuilder::default().with_inner_size([1280.0, 720.0]).with_min_inner_size([960.0, 560.0]);
    let options =
        eframe::NativeOptions { viewport: viewport.with_app_id("rigsmith").with_icon(icon), ..Default::default() };
    eframe::run_native("Rigsmith", options, Box::new(|creation| Ok(Box::new(Editor::new(creation, file))))).map_err(
        |error| anyhow::anyhow!("the editor's window could not be opened on this display ({error}). {WITHOUT_WINDOW}"),
    )
}

impl Editor {
    /// Starts loading `file`, or the demo scene.
    pub fn new(creation: &eframe::CreationContext, file: Option<PathBuf>) -> Self {
        theme::apply(&creation.egui_ctx);
        let mut editor = Self {
            session: None,
            context: creation.egui_ctx.clone(),
            view: view::View::new(creation.gl.clone()),
            workspace: Workspace::Setup,
            job: None,
            dialog: None,
            notice: String::new(),
            title: String::new(),
            may_close: false,
        };
        match file {
            Some(file) => editor.open(file),
            None => editor.open_demo(),
        }
        editor
    }

    /// Whether work is going on in the background.
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Where a point of the world is in the window.
    pub fn on_screen(&self, point: [f32; 3]) -> Option<egui::Pos2> {
        self.view.screen().project(point.into()).map(|place| egui::pos2(place.x, place.y))
    }

    fn enter(&mut self, workspace: Workspace) {
        self.workspace = workspace;
        if let Some(session) = &mut self.session {
            (session.selected_bone, session.picking, session.handle) = (None, None, workspace.first_handle(session));
            // A sweeping look would carry a free hand out of its close-up.
            if workspace == Workspace::Poser && session.player.sweep.take().is_some() {
                session.player.seek(session.player.preview.time);
            }
            self.view.wants_framing = true;
        }
    }

    fn panels_ui(&mut self, ui: &mut egui::Ui) {
        Panel::top("menus").frame(theme::bar()).show(ui, |ui| panels::menus::bar_ui(self, ui));
        Panel::bottom("status").frame(theme::bar()).show(ui, |ui| panels::status::bar_ui(self, ui));
        let (workspace, is_idle) = (self.workspace, self.job.is_none());
        let Some(session) = &mut self.session else {
            CentralPanel::default().show(ui, |ui| ui.centered_and_justified(|ui| ui.weak("Loading…")));
            return;
        };
        Panel::bottom("timeline").frame(theme::bar()).show(ui, |ui| panels::timeline::bar_ui(session, workspace, ui));
        Panel::left("outliner").default_size(200.0).size_range(150.0..=400.0).show(ui, |ui| {
            ui.add_enabled_ui(is_idle, |ui| panels::outliner::panel_ui(session, ui));
        });
        Panel::right("settings").default_size(340.0).size_range(320.0..=520.0).show(ui, |ui| {
            egui::ScrollArea::vertical().id_salt(workspace.title()).auto_shrink(false).show(ui, |ui| {
                ui.add_enabled_ui(is_idle, |ui| workspace.panel_ui(session, ui));
            });
        });
        // Before the picture is drawn, so that an edit in a panel shows in this very frame.
        session.sync();
        session.player.tick(ui.input(|input| input.stable_dt), ui.ctx());
        CentralPanel::no_frame().show(ui, |ui| self.view.ui(session, workspace, is_idle, ui));
    }

    fn update_title(&mut self) {
        let document = self.session.as_ref().map(|session| &session.document);
        let name = document
            .map(|document| format!("{}{} - ", document.project.name(), if document.is_changed() { "*" } else { "" }));
        let title = format!("{}Rigsmith", name.unwrap_or_default());
        if title != self.title {
            self.context.send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl Session {
    /// Binds the rig again if it has changed, and carries the preview on with it.
    fn sync(&mut self) -> bool {
        let changed = self.document.rebind();
        if changed {
            self.player.rebind(&self.document);
        }
        changed
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.poll_job();
        self.poll_watcher();
        self.take_dropped_files();
        self.take_shortcuts();
        self.panels_ui(ui);
        self.dialog_ui();
        self.guard_closing();
        let requests = self.session.as_mut().map(|session| std::mem::take(&mut session.requests));
        for request in requests.into_iter().flatten() {
            request(self);
            self.context.request_repaint();
        }
        if let Some(session) = &mut self.session {
            if session.sync() {
                self.context.request_repaint();
            }
            // A drag, or a number being typed, is one step.
            if !ui.input(|input| input.pointer.any_down()) && !self.context.text_edit_focused() {
                session.document.end_step();
            }
        }
        self.update_title();
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.view.release();
    }
}
