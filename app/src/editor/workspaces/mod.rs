//! One module for each workspace: its panel, its overlay and its readings.

pub mod contact;
mod diagram;
pub mod face;
mod hold;
mod hold_overlay;
pub mod layers;
pub mod motion;
pub mod poser;
pub mod setup;

use eframe::egui::Ui;
use glam::Vec3A;

use super::Session;
use super::view::{Handle, Overlay};
use crate::core::model::math::Bounds;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workspace {
    Setup,
    Hold,
    Poser,
    Contact,
    Motion,
    Face,
    Layers,
}

impl Workspace {
    pub const ALL: [Self; 7] =
        [Self::Setup, Self::Hold, Self::Poser, Self::Contact, Self::Motion, Self::Face, Self::Layers];

    pub fn title(self) -> &'static str {
        ["Setup", "IK Compensation", "Poser", "Contact", "Motion", "Face", "Layers"][self as usize]
    }

    pub fn panel_ui(self, session: &mut Session, ui: &mut Ui) {
        ui.add_space(8.0);
        if self != Self::Poser {
            session.player.set_hands(None, 1.0);
        }
        if self != Self::Motion {
            session.player.set_stages(Default::default());
        }
        match self {
            Self::Setup => setup::panel_ui(session, ui),
            Self::Hold => hold::panel_ui(session, ui),
            Self::Poser => poser::panel_ui(session, ui),
            Self::Contact => contact::panel_ui(session, ui),
            Self::Motion => motion::panel_ui(session, ui),
            Self::Face => face::panel_ui(session, ui),
            Self::Layers => layers::panel_ui(session, ui),
        }
        ui.add_space(8.0);
    }

    pub fn overlay(self, session: &mut Session, overlay: &mut Overlay, can_edit: bool) {
        match self {
            Self::Setup => {}
            Self::Hold => hold_overlay::overlay(session, overlay),
            Self::Poser => poser::overlay(session, overlay),
            Self::Contact => contact::overlay(session, overlay, can_edit),
            Self::Motion => motion::overlay(session, overlay),
            Self::Face => face::overlay(session, overlay),
            Self::Layers => layers::overlay(session, overlay),
        }
    }

    /// The line of readings in the viewport's corner.
    pub fn status(self, session: &Session) -> String {
        match self {
            Self::Setup => {
                session.selected_bone.map(|joint| session.document.project.skeleton().label(joint)).unwrap_or_default()
            }
            Self::Hold => hold_overlay::status(session),
            Self::Poser => poser::status(session),
            Self::Contact => contact::status(session),
            Self::Motion => motion::status(session),
            Self::Face => face::status(session),
            Self::Layers => layers::status(session),
        }
    }

    /// What the camera frames on entering, and from which side.
    pub fn subject(self, session: &Session) -> Option<(Bounds, Vec3A)> {
        let shot = session.shot();
        let subject = match self {
            Self::Setup | Self::Hold | Self::Motion => None,
            Self::Poser => poser::subject(session),
            Self::Contact => contact::subject(session),
            Self::Face => face::subject(session),
            Self::Layers => layers::subject(session),
        };
        subject.or_else(|| {
            let body = shot.bounds(None)?;
            // Room for the toolbar above, and for the look target.
            let headroom = body.max + Vec3A::Y * 0.06 * body.size().y;
            let scene = &session.player.scene;
            let targets =
                [scene.point_at, scene.aim_at].into_iter().flatten().map(Vec3A::from).filter(|_| self == Self::Motion);
            let look = session.player.look_target().filter(|_| matches!(self, Self::Hold | Self::Motion));
            let target = targets.chain(look).filter(|target| target.distance(body.centre()) < body.size().length());
            Some((
                Bounds::of(
                    [body.min, headroom].into_iter().chain(target.map(|target| target.lerp(body.centre(), -0.1))),
                )?,
                shot.front(),
            ))
        })
    }

    /// What has the gizmo on entering.
    pub fn first_handle(self, session: &Session) -> Option<Handle> {
        (self == Self::Poser && !session.document.project.rig.grips.is_empty())
            .then_some(Handle::Poser(poser::Part::Prop))
    }
}

/// A length in scene units, as millimetres.
fn millimetres(session: &Session, length: f32) -> f32 {
    1000.0 * length * session.document.project.metres_per_unit()
}
