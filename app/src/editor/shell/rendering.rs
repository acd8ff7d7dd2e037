//! File > Render: a picture or a video of the scene, made in the background.

use std::path::PathBuf;
use std::sync::mpsc;

use eframe::egui::{self, Ui};
use image::RgbaImage;
use rigsmith_studio::project::KeepGoing;
use rigsmith_viewport::{Frame, Offscreen};

use super::Editor;
use crate::editor::session::{FileKind, FileQuestion};
use crate::editor::widgets::buttons::answers_ui;
use crate::editor::widgets::fields::{hint_ui, label_ui};
use crate::editor::widgets::theme;
use crate::review::{Format, Framing, LENGTHS, RATES, Review, SIDES};

const RENDER: FileQuestion = FileQuestion {
    title: "Render to a file",
    explanation: "An .mp4, .gif or .png file. The frames of a video in PNG get numbers after this name.",
    verb: "Render",
    kind: FileKind::NewFile,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Picture,
    Clip,
    Turntable,
}

/// What the dialog has chosen. It is kept for the next time.
#[derive(Clone, Copy)]
pub struct Options {
    subject: Subject,
    format: Format,
    size: [u32; 2],
    fps: u32,
    /// 0 for the usual length.
    seconds: f32,
    fits_camera: bool,
    shows_counter: bool,
    shows_before: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            subject: Subject::Clip,
            format: if Format::Mp4.is_available() { Format::Mp4 } else { Format::Gif },
            size: [1280, 720],
            fps: 30,
            seconds: 0.0,
            fits_camera: false,
            shows_counter: false,
            shows_before: false,
        }
    }
}

/// A frame that the window is asked to draw, on a system where only a window can.
pub struct Order {
    frame: Frame,
    size: [u32; 2],
    reply: mpsc::Sender<Result<RgbaImage, String>>,
}

fn row_ui(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui, egui::Id)) {
    ui.horizontal(|ui| {
        let label = label_ui(ui, label);
        contents(ui, label.id);
    });
}

fn choices_ui<T: Copy + PartialEq>(ui: &mut Ui, label: &str, value: &mut T, choices: &[(T, &str, &str)]) {
    row_ui(ui, label, |ui, _| {
        for &(choice, label, tip) in choices {
            ui.selectable_value(value, choice, label).on_hover_text(tip);
        }
    });
}

impl Options {
    fn format(&self) -> Format {
        if self.subject == Subject::Picture { Format::Png } else { self.format }
    }

    fn ui(&mut self, ui: &mut Ui) {
        let subjects = [
            (Subject::Picture, "Picture", "The moment at the playhead"),
            (Subject::Clip, "Clip", "The scene from its start, with its cues"),
            (Subject::Turntable, "Turntable", "Once round the pose at the playhead"),
        ];
        choices_ui(ui, "What", &mut self.subject, &subjects);
        ui.add_enabled_ui(self.subject != Subject::Picture, |ui| self.video_ui(ui));
        row_ui(ui, "Size", |ui, label| {
            for side in &mut self.size {
                ui.add(egui::DragValue::new(side).range(SIDES).suffix(" px")).labelled_by(label);
            }
        });
        let cameras = [
            (false, "The Viewport's", "As you have it now. It goes along with a character that travels"),
            (true, "Fit the Motion", "From the same side, as near as shows the whole character throughout"),
        ];
        choices_ui(ui, "Camera", &mut self.fits_camera, &cameras);
        row_ui(ui, "Show", |ui, _| {
            ui.visuals_mut().widgets.inactive.bg_stroke = egui::Stroke::new(1.0, theme::FAINT);
            ui.checkbox(&mut self.shows_counter, "Frame Counter").on_hover_text("The timeline's frame and time");
            ui.checkbox(&mut self.shows_before, "Before and After")
                .on_hover_text("Side by side: the clip before the rig has mended it, and after");
        });
        if !self.format().is_available() {
            hint_ui(ui, theme::WARNING, "An MP4 needs ffmpeg, which is not on the PATH. Install it, or choose GIF.");
        }
    }

    fn video_ui(&mut self, ui: &mut Ui) {
        let formats = [
            (Format::Mp4, "MP4", "Small, and plays anywhere. It needs ffmpeg"),
            (Format::Gif, "GIF", "Loops in a chat or a web page"),
            (Format::Png, "Numbered PNGs", "A picture for each frame, for a video editor"),
        ];
        choices_ui(ui, "Format", &mut self.format, &formats);
        row_ui(ui, "Rate", |ui, label| {
            ui.add(egui::DragValue::new(&mut self.fps).range(RATES).suffix(" fps")).labelled_by(label);
        });
        row_ui(ui, "Length", |ui, label| {
            let length = egui::DragValue::new(&mut self.seconds).range(0.0..=*LENGTHS.end()).speed(0.05).suffix(" s");
            ui.add(length).labelled_by(label);
            ui.weak("0 is the whole clip, or a turn in 4 s.");
        });
    }
}

impl Editor {
    /// Returns the options while the dialog is to stay open.
    pub(super) fn render_options_ui(&mut self, mut options: Options, ui: &mut Ui) -> Option<Options> {
        ui.heading("Render a picture or a video");
        options.ui(ui);
        self.render_options = Some(options);
        let Some(goes_on) = answers_ui(ui, &[("Render…", true), ("Cancel", false)]) else { return Some(options) };
        if goes_on && let Some(session) = &self.session {
            let name = format!("{}.{}", session.document.project.name(), options.format().extension());
            let start = self.suggest_folder().join(name);
            self.ask(&RENDER, start, move |editor, mut paths| editor.render(options, paths.swap_remove(0)));
        }
        None
    }

    fn render(&mut self, options: Options, mut path: PathBuf) {
        let Some(session) = &mut self.session else { return };
        if path.extension().is_none() {
            path.set_extension(options.format().extension());
        }
        // Playback would take the processor from a software renderer.
        session.player.is_playing = false;
        let preview = &session.player.preview;
        let mut camera = self.view.camera;
        camera.target -= preview.world_from_model().translation;
        let ahead = preview.bound().torso.frame * glam::Vec3A::Z;
        let view = [camera.yaw - ahead.x.atan2(ahead.z), camera.pitch].map(f32::to_degrees);
        let plays = options.subject == Subject::Clip;
        let review = Review {
            plays,
            turns: options.subject == Subject::Turntable,
            start: if plays { 0.0 } else { preview.time as f32 },
            seconds: (options.seconds > 0.0).then_some(options.seconds),
            fps: options.fps,
            size: options.size,
            shows_counter: options.shows_counter,
            shows_before: options.shows_before,
            framing: if options.fits_camera {
                Framing::Fit { focus: None, view: Some(view) }
            } else {
                Framing::Camera(camera)
            },
        };
        let project = session.document.project.clone();
        let scene = session.player.scene.clone();
        let context = self.context.clone();
        let (sender, orders) = mpsc::channel();
        self.render_orders = Some(orders);
        let work = move |keep_going: KeepGoing| {
            let mut offscreen = Offscreen::new().ok();
            let mut paint = |frame: &Frame, size| match &mut offscreen {
                Some(offscreen) => Ok(offscreen.picture(frame, size)),
                None => {
                    let (reply, answer) = mpsc::channel();
                    _ = sender.send(Order { frame: frame.clone(), size, reply });
                    context.request_repaint();
                    answer.recv()?.map_err(|why| anyhow::anyhow!("{}: it cannot be drawn. {why}", path.display()))
                }
            };
            review.render(&project, &scene, &path, &mut paint, keep_going)
        };
        self.start("Rendering", work, |editor, rendered| {
            editor.notice = [vec![rendered.summary()], rendered.warnings].concat().join("  ");
        });
    }

    /// Draws the frame that a render is waiting for, if it is.
    pub(super) fn fill_render_order(&mut self) {
        if let Some(Order { frame, size, reply }) = self.render_orders.as_ref().and_then(|all| all.try_recv().ok()) {
            _ = reply.send(self.view.picture.draw_apart(&frame, size));
        }
    }

    /// Cancels a render and waits until it has cleared its files away, which the end of the program would not.
    pub(super) fn stop_rendering(&mut self) {
        self.job = None;
        self.render_orders.take().into_iter().flatten().for_each(drop);
    }
}
