//! The x-ray skeleton, and picking its bones.

use eframe::egui::{self, Pos2, Stroke};
use glam::{Vec2, Vec3A};
use rigsmith_core::internal::model::JointId;

use super::Overlay;
use crate::editor::session::Session;
use crate::editor::widgets::theme;

/// How near the pointer must be to a bone, in points.
const PICK_RADIUS: f32 = 10.0;

/// Draws the skeleton, or only its selected bone. Returns the bone under the pointer.
pub fn overlay(session: &Session, overlay: &Overlay, is_shown: bool, pointer: Option<Pos2>) -> Option<JointId> {
    let shot = session.shot();
    let character = session.document.project.character();
    let skeleton = &character.skeleton;
    let roles = &session.player.preview.bound().humanoid;
    let mut is_bone = vec![character.skins.is_empty(); skeleton.len()];
    character
        .skins
        .iter()
        .flat_map(|skin| &skin.joints)
        .chain(roles.joints.values())
        .for_each(|&joint| is_bone[joint] = true);
    // A bone runs from its joint to each child's. One with no child is a dot.
    let bones: Vec<(JointId, Vec3A, Vec3A)> = (skeleton.joints().filter(|&joint| is_bone[joint]))
        .flat_map(|joint| {
            skeleton.children(joint).filter(|&child| is_bone[child]).chain([joint]).map(move |end| (joint, end))
        })
        .map(|(joint, end)| (joint, shot.at(joint), shot.at(end)))
        .collect();
    let hovered = match pointer {
        Some(pointer) if is_shown => {
            overlay.screen.pick(Vec2::new(pointer.x, pointer.y), PICK_RADIUS, bones.iter().copied())
        }
        _ => None,
    };
    for &(joint, start, end) in &bones {
        let color = match Some(joint) {
            bone if bone == session.selected_bone => theme::WARNING,
            bone if bone == hovered => egui::Color32::WHITE,
            _ if !is_shown => continue,
            _ if roles.role_of(joint).is_some() => theme::ACCENT,
            _ => theme::BONE.gamma_multiply(0.55),
        };
        let Some((from, to)) = overlay.place(start).zip(overlay.place(end)) else { continue };
        let side = (to - from).normalized().rot90() * (0.07 * from.distance(to)).min(5.0);
        let waist = from + (to - from) * 0.18;
        if from.distance(to) > 3.0 {
            overlay.painter.add(egui::Shape::convex_polygon(
                vec![from, waist + side, to, waist - side],
                color.gamma_multiply(0.45),
                Stroke::NONE,
            ));
            overlay.painter.line_segment([from, to], Stroke::new(1.2, color));
        } else {
            overlay.dot(start, 2.8, color);
        }
    }
    if let Some(joint) = hovered {
        let role = roles.role_of(joint).map(|role| format!("  ({})", role.label())).unwrap_or_default();
        overlay.label(shot.at(joint), &format!("{}{role}", skeleton.label(joint)), theme::TEXT);
    }
    hovered
}
