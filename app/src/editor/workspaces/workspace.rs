//! What the shell asks of a workspace.

use std::any::{Any, TypeId};

use eframe::egui::{self, Rect, Response, Ui};
use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::math::Bounds;

use crate::editor::session::{Handle, Session};
use crate::editor::view::handles::LookTarget;
use crate::editor::view::{Overlay, Picture, Spot, Subject};

/// What is known of a workspace before any document is open.
pub struct Tab {
    pub title: &'static str,
    pub tip: &'static str,
    pub starts_with_skeleton: bool,
    pub(super) new_state: fn() -> Box<dyn Workspace>,
    pub(super) state_type: fn() -> TypeId,
}

impl Tab {
    pub const fn new<State: Workspace + Default>(title: &'static str, tip: &'static str) -> Self {
        Self {
            title,
            tip,
            starts_with_skeleton: false,
            new_state: || Box::new(State::default()),
            state_type: TypeId::of::<State>,
        }
    }
}

/// Implemented by a workspace's state, which is made anew for each document. Only the panel is required.
pub trait Workspace: Any {
    fn panel_ui(&mut self, session: &mut Session, ui: &mut Ui);

    /// Called when its tab is chosen, even if it is showing already.
    fn enter(&mut self, _session: &mut Session) {}

    /// Takes back what it has done to the preview.
    fn leave(&mut self, _session: &mut Session) {}

    /// Drops what it has worked out from the model or a prop, after one has changed on disk.
    fn forget(&mut self) {}

    /// If this path in the rig is one of its fields, gets ready to show the field and returns true.
    fn reveal(&mut self, _session: &mut Session, _path: &str) -> bool {
        false
    }

    /// What the camera frames on entering.
    fn subject(&self, session: &Session) -> Option<Subject> {
        whole_character(session, None)
    }

    fn shows_scenery(&self, _session: &Session) -> bool {
        true
    }

    /// Called before the viewport's picture is drawn, to borrow its renderer.
    fn draw_thumbnails(&mut self, _session: &Session, _picture: &mut Picture, _context: &egui::Context) {}

    fn overlay(&mut self, _session: &mut Session, _overlay: &mut Overlay, _can_edit: bool) {}

    /// The line of readings in the viewport's corner.
    fn status(&self, _session: &Session) -> String {
        String::new()
    }

    /// What can be dragged in the viewport.
    fn handles(&self, session: &Session) -> Vec<Spot> {
        LookTarget::spot(session).into_iter().collect()
    }

    /// One of its own handles has been dragged to a place in the world.
    fn move_handle(&mut self, _session: &mut Session, _handle: &Handle, _world: &Affine3A) {}

    /// While it waits for a click in the viewport, the words that ask for one. It waits under any tab.
    fn click_prompt(&self) -> Option<&'static str> {
        None
    }

    /// The click that it waits for, as a ray in the world.
    fn click(&mut self, _session: &mut Session, _eye: Vec3A, _direction: Vec3A) {}

    fn cancel_click(&mut self) {}

    /// A click that nothing waited for and that is on no bone, while it shows. False lets it clear the selection.
    fn takes_click(&mut self, _session: &mut Session, _eye: Vec3A, _direction: Vec3A) -> bool {
        false
    }

    /// Called before the shortcuts, while nothing is being typed, so that it can take keys from them. `view` is the
    /// camera's rotation.
    fn take_keys(&mut self, _session: &mut Session, _view: glam::Quat, _context: &egui::Context) {}

    /// The height that it adds under the timeline's track.
    fn lanes_height(&self) -> f32 {
        0.0
    }

    /// Fills that height. `lanes` spans the preview's time, and `scrub` is the whole bar's response.
    fn lanes_ui(&mut self, _session: &Session, _lanes: Rect, _scrub: &Response, _ui: &Ui) {}

    /// Adds marks on top of the timeline. `track` spans the preview's time.
    fn marks_ui(&mut self, _session: &mut Session, _track: Rect, _ui: &mut Ui) {}
}

/// The character from the front, with room for those of the targets that are near it.
pub fn whole_character(session: &Session, targets: impl IntoIterator<Item = Vec3A>) -> Option<Subject> {
    let shot = session.shot();
    let body = shot.bounds(None)?;
    // Room for the toolbar above.
    let headroom = body.max + Vec3A::Y * 0.06 * body.size().y;
    let near = targets.into_iter().filter(|target| target.distance(body.centre()) < body.size().length());
    let points = [body.min, headroom].into_iter().chain(near.map(|target| target.lerp(body.centre(), -0.1)));
    Some(Subject { bounds: Bounds::of(points)?, side: shot.front() })
}

/// Whether a dotted path in the rig is `section` or lies inside it.
pub fn is_under(path: &str, section: &str) -> bool {
    path.strip_prefix(section).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}
