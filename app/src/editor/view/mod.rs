//! The tools of the 3D viewport: camera, picture, overlays, handles and gizmo. The shell puts them together.

mod gizmo;
pub mod handles;
mod navigate;
pub mod outline;
mod overlay;
mod picture;
mod scroll;
pub mod skeleton;

use eframe::egui::{self, Rect, Ui};
pub use gizmo::Tool;
use glam::{Vec2, Vec3A};
pub use handles::Spot;
pub use overlay::Overlay;
pub use picture::{Companion, Picture};
use rigsmith_core::internal::document::SavedCamera;
use rigsmith_core::internal::math::{Bounds, angle_about, axis_angle, reject, smoothstep};
use rigsmith_viewport::{Camera, Screen};

use crate::editor::session::Session;

/// As parts of the body's size: the camera lets a clip carry the body as far as the first, and keeps up from the second.
const SWAY: f32 = 0.3;
const TRAVEL: f32 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side3 {
    Front,
    Side,
    Top,
}

/// What the camera is to frame.
pub struct Subject {
    pub bounds: Bounds,
    /// The direction that it is seen from.
    pub side: Vec3A,
}

pub struct View {
    pub camera: Camera,
    pub tool: Tool,

    pub wants_framing: bool,
    /// Whether the user has moved the camera since the rig was opened or saved.
    pub is_moved: bool,
    pub shows_overlays: bool,
    pub picture: Picture,
    pub gizmo: gizmo::Gizmo,
    pub scroll: scroll::ScrollReader,
    rect: Rect,
    /// Where a walking character was in the last frame. The camera goes with it.
    last_root: Vec3A,
}

impl View {
    pub fn new(gl: Option<std::sync::Arc<eframe::glow::Context>>) -> Self {
        Self {
            camera: Camera::default(),
            tool: Tool::Move,

            wants_framing: true,
            is_moved: false,
            shows_overlays: true,
            picture: Picture::new(gl),
            gizmo: gizmo::Gizmo::default(),
            scroll: scroll::ScrollReader::default(),
            rect: Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(800.0, 600.0)),
            last_root: Vec3A::ZERO,
        }
    }

    /// Frees what is on the graphics card, while its context still lives.
    pub fn release(&mut self) {
        self.picture = Picture::new(None);
    }

    pub fn screen(&self) -> Screen {
        Screen::new(
            self.camera,
            Vec2::new(self.rect.left(), self.rect.top()),
            Vec2::new(self.rect.width(), self.rect.height()),
        )
    }

    /// As it is for a walking character that is back at its start.
    pub fn saved_camera(&self) -> SavedCamera {
        let Camera { target, yaw, pitch, distance } = self.camera;
        let target = (target - self.last_root).to_array();
        SavedCamera { target, yaw: yaw.to_degrees(), pitch: pitch.to_degrees(), distance, ..Default::default() }
    }

    pub fn restore(&mut self, saved: Option<SavedCamera>) {
        self.last_root = Vec3A::ZERO;
        self.is_moved = false;
        if let Some(saved) = saved.filter(|saved| {
            saved.distance > 0.0 && (Vec3A::from(saved.target) + saved.yaw + saved.pitch + saved.distance).is_finite()
        }) {
            self.camera = Camera {
                target: saved.target.into(),
                yaw: saved.yaw.to_radians(),
                pitch: saved.pitch.to_radians(),
                distance: saved.distance,
            };
            self.wants_framing = false;
        }
    }

    /// Frames the selected bone, or else the workspace's subject, without turning.
    pub fn frame_selection(&mut self, session: &Session, subject: Option<Subject>) {
        let bounds = session.selected_bone.and_then(|joint| session.shot().bounds(Some(joint)));
        self.frame(bounds.or(subject.map(|subject| subject.bounds)));
    }

    pub fn frame_all(&mut self, session: &Session) {
        self.frame(session.shot().bounds(None));
    }

    fn frame(&mut self, bounds: Option<Bounds>) {
        if let Some(bounds) = bounds {
            self.camera.frame(&bounds, self.rect.aspect_ratio());
            self.is_moved = true;
        }
    }

    /// Turns the camera round what it looks at, and keeps its distance.
    pub fn look_from(&mut self, session: &Session, side: Side3) {
        let frame = session.player.preview.bound().torso.frame;
        let frame =
            axis_angle(frame * Vec3A::Y, angle_about(frame * Vec3A::Y, frame * Vec3A::Z, session.shot().facing()))
                * frame;
        let direction = match side {
            Side3::Front => Vec3A::Z,
            Side3::Side => Vec3A::X,
            Side3::Top => Vec3A::new(0.0, 1.0, 1e-3),
        };
        self.camera.look_from(frame * direction);
        self.is_moved = true;
    }

    /// Takes this frame's place in the window, follows a walking character, and frames the subject if that is wanted.
    pub fn begin_frame(&mut self, session: &Session, rect: Rect, subject: impl FnOnce() -> Option<Subject>) {
        self.rect = rect;
        let root = followed_point(session);
        self.camera.target += root - std::mem::replace(&mut self.last_root, root);
        if std::mem::take(&mut self.wants_framing)
            && let Some(subject) = subject()
        {
            self.camera.look_from(subject.side);
            self.camera.frame(&subject.bounds, rect.aspect_ratio());
        }
    }

    /// Gives the pointer to the gizmo or else to the camera. Returns what the gizmo has moved.
    pub fn take_pointer(
        &mut self,
        session: &Session,
        spots: &[Spot],
        response: &egui::Response,
        ui: &Ui,
    ) -> Option<handles::Moved> {
        let is_navigating = navigate::claim_drag(response, ui);
        let selected =
            if is_navigating { None } else { spots.iter().find(|spot| Some(&spot.handle) == session.handle.as_ref()) };
        let place = self.gizmo.update(&self.screen(), response, self.tool, selected);
        if !self.gizmo.has_pointer() {
            self.navigate(response, ui);
        }
        Some(handles::Moved { handle: selected?.handle.clone(), place: place? })
    }
}

/// The character's root, and the way that a travelling clip has taken its body from there.
fn followed_point(session: &Session) -> Vec3A {
    let preview = &session.player.preview;
    let torso = &preview.bound().torso;
    let moved = torso.joints.first().map_or(Vec3A::ZERO, |lowest| {
        preview.pose().position(lowest.joint) - session.document.project.skeleton().position(lowest.joint)
    });
    let travel = reject(moved, torso.frame * Vec3A::Y);
    let share = smoothstep(SWAY * torso.height, TRAVEL * torso.height, travel.length());
    preview.steady_root() + preview.world_from_model().transform_vector3a(travel * share) - session.player.shake.offset
}
