//! The touch triggers' balls, the point that fires them, the readings, and what the camera frames.

use glam::Vec3A;
use rigsmith_core::internal::layers::{ParameterKind, Property, TouchBall};
use rigsmith_core::internal::math::Bounds;
use rigsmith_core::internal::model::{Role, shape_key};

use super::{State, live, order};
use crate::editor::session::Session;
use crate::editor::view::{Overlay, Subject};
use crate::editor::widgets::theme;

/// How much of the body is framed round a face, in heads: to each side, above and below.
const BUST: [f32; 3] = [0.5, 0.15, 0.4];

/// Each touch trigger's ball, with its centre in the world and how far it has fired.
fn balls(session: &Session) -> Vec<(TouchBall, Vec3A, f32)> {
    let (bound, playing) = live(session);
    let preview = &session.player.preview;
    let balls =
        bound.parameters.iter().zip(&playing.parameters).filter_map(|(parameter, &value)| match parameter.kind {
            ParameterKind::Touch(ball) | ParameterKind::Flip(ball) => {
                Some((ball, preview.world_from_model().transform_point3a(ball.centre_in(preview.pose())), value))
            }
            _ => None,
        });
    balls.collect()
}

pub fn overlay(session: &mut Session, overlay: &mut Overlay) {
    let balls = balls(session);
    for &(ball, centre, value) in &balls {
        let color = if value > 0.0 { theme::GOOD } else { theme::GHOST };
        overlay.ball(centre, ball.radius, color);
        if value > 0.0 {
            overlay.ball(centre, ball.inner_radius, color.gamma_multiply(0.4));
        }
    }
    let Some(&(ball, centre, _)) = balls.first() else { return };
    // Until it is first dragged it waits beside the first ball, where a drag across the view leads into it.
    let beside = centre + overlay.screen.camera.rotation() * Vec3A::X * 1.3 * ball.radius;
    let touch = &mut session.document.rig().scene.layers.touch;
    let point = touch.map_or(beside, Vec3A::from);
    overlay.label(point, "Touch point", theme::WARNING);
    if let Some((_, moved)) =
        overlay.grab("Touch point", point, theme::WARNING).filter(|grabbed| grabbed.1 != Vec3A::ZERO)
    {
        *touch = Some((point + moved).to_array());
    }
}

pub fn status(state: &State, session: &Session) -> String {
    let bound = live(session).0;
    let setting = if bound.write_defaults.is_on() { "on" } else { "off" };
    let mut text = match bound.layers.len() {
        0 => return String::new(),
        1 => format!("1 layer    Write Defaults {setting}"),
        count => format!("{count} layers    Write Defaults {setting}"),
    };
    let preview = &session.player.preview;
    if let Some((shape, (name, _))) =
        order::asked(state, session).and_then(|shape| Some((shape, order::voices(session, shape).pop()?)))
    {
        let key = shape_key(&preview.bound().shapes, shape);
        text += &format!("    {key} {:.2}, decided by {name}", preview.state().weights[shape]);
    }
    text
}

/// The head and shoulders while the layers set shapes and no objects, and otherwise the whole character.
pub fn subject(session: &Session) -> Option<Subject> {
    let sets = |test: fn(&Property) -> bool| live(session).0.slots.iter().any(|slot| test(&slot.property));
    if !sets(|property| matches!(property, Property::Shape(_)))
        || sets(|property| matches!(property, Property::Visible(_)))
    {
        return None;
    }
    let shot = session.shot();
    let bound = shot.preview.bound();
    let joint = shot.preview.bound().humanoid.get(Role::Head)?;
    let head = shot.bounds(Some(joint))?;
    let [side, above, below] = BUST.map(|heads| heads * head.size().y);
    let bust = Bounds { min: head.min - Vec3A::new(side, below, 0.0), max: head.max + Vec3A::new(side, above, 0.0) };
    let gaze = shot.preview.pose().turn_from_rest(&bound.skeleton, joint) * bound.torso.frame * Vec3A::Z;
    Some(Subject { bounds: bust, side: gaze + 0.5 * shot.front() })
}
