//! Each hold in the viewport: its chain, its point, the elbow's circle, the limit of reach, and the arm as it would be
//! with no hold.

use glam::Vec3A;
use rigsmith_core::internal::math::reject;
use rigsmith_core::internal::model::Role;
use rigsmith_core::internal::solve::LimbPoints;

use crate::editor::session::Session;
use crate::editor::view::Overlay;
use crate::editor::widgets::theme;

/// Drift below this many millimetres counts as held.
const HELD: f32 = 0.5;

pub fn overlay(session: &Session, overlay: &Overlay) {
    let shot = session.shot();
    let preview = &session.player.preview;
    let bound = preview.bound();
    let world = |point: Vec3A| preview.world_from_model().transform_point3a(point);
    if let Some((target, head)) = session.player.look_target().zip(bound.humanoid.get(Role::Head)) {
        let eye = bound.torso.eyes.iter().map(|&eye| shot.at(eye)).reduce(Vec3A::midpoint).unwrap_or(shot.at(head));
        overlay.dashes(&[eye.lerp(target, 0.12), target], 1.0, theme::WARNING.gamma_multiply(0.5));
    }
    for hold in &preview.state().hold {
        let Some(limb) = hold.limb.and_then(|limb| bound.limbs.get(limb.index())) else { continue };
        let chain: Vec<Vec3A> = limb.joints.iter().chain([&limb.end]).map(|&joint| shot.at(joint)).collect();
        let color = if hold.held.is_some() { theme::ACCENT } else { theme::FAINT };
        overlay.line(&chain, 2.0, color);
        chain.iter().for_each(|&joint| overlay.dot(joint, 3.5, color));
        let Some(held) = hold.held else { continue };

        let (point, free) = (world(held.point), held.free.map(world));
        overlay.line(&free.to_array(), 7.0, theme::GHOST.gamma_multiply(0.35));
        overlay.dashes(&[free.end, point], 1.0, theme::GHOST);
        overlay.dot(free.end, 4.5, theme::GHOST);

        let LimbPoints { root: shoulder, mid: elbow, end } = limb.points(preview.pose()).map(world);
        let axis = (end - shoulder).normalize_or_zero();
        let spoke = reject(elbow - shoulder, axis);
        overlay.line(
            &Overlay::arc(elbow - spoke, axis, spoke, std::f32::consts::PI),
            1.0,
            theme::BONE.gamma_multiply(0.5),
        );
        let facing = reject(overlay.screen.camera.rotation() * Vec3A::Z, axis).normalize_or_zero();
        overlay.dashes(
            &Overlay::arc(shoulder, facing, axis * limb.reach(preview.pose()), 0.35),
            1.3,
            theme::ERROR.gamma_multiply(0.8),
        );

        let drift = session.millimetres(end.distance(point));
        let color = if drift < HELD { theme::GOOD } else { theme::WARNING };
        overlay.dot(point, 5.0, color);
        // By the elbow, where it does not hide what the hand holds.
        overlay.label(elbow, &format!("drift {drift:.1} mm"), color);
    }
}

pub fn status(session: &Session) -> String {
    let preview = &session.player.preview;
    let held = || {
        preview
            .state()
            .hold
            .iter()
            .filter_map(|hold| Some((hold.held?.point, preview.pose().position(hold.end?), hold.held?.free.end)))
    };
    let status = preview.instance.hold_status();
    if status.active() == 0 {
        return status.to_string();
    }
    let drift = session.millimetres(held().map(|(point, end, _)| point.distance(end)).fold(0.0, f32::max));
    let free = session.millimetres(held().map(|(point, _, free)| point.distance(free)).fold(0.0, f32::max));
    format!("{status}      drift {drift:.1} mm      with no hold {free:.0} mm")
}
