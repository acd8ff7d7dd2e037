//! A body and two hands, with a dot for each role.

use eframe::egui::{self, Color32, Rect, Sense, Stroke, Ui, Vec2, vec2};
use rigsmith_core::Side;
use rigsmith_core::internal::model::{FINGERS, Role, SIDES, Sided};

use crate::editor::widgets::buttons::named;
use crate::editor::widgets::theme;

const HEIGHT: f32 = 268.0;

/// A role's place from the top middle, for a body that faces the viewer.
fn place(role: Role) -> Vec2 {
    let [x, y] = match role {
        Role::Head => [0.0, 30.0],
        Role::Jaw => [0.0, 44.0],
        Role::Eye(_) => [9.0, 18.0],
        Role::Neck => [0.0, 60.0],
        Role::UpperChest => [0.0, 78.0],
        Role::Chest => [0.0, 97.0],
        Role::Spine => [0.0, 116.0],
        Role::Hips => [0.0, 135.0],
        Role::Shoulder(_) => [16.0, 70.0],
        Role::UpperArm(_) => [34.0, 73.0],
        Role::LowerArm(_) => [64.0, 92.0],
        Role::Hand(_) => [92.0, 112.0],
        Role::UpperLeg(_) => [16.0, 146.0],
        Role::LowerLeg(_) => [19.0, 192.0],
        Role::Foot(_) => [20.0, 236.0],
        Role::Toes(_) => [31.0, 251.0],
        Role::Finger(_, finger, bone) => {
            let [x, y, lean] = [
                [76.0, 166.0, -8.0],
                [83.0, 200.0, -2.0],
                [99.0, 204.0, 0.0],
                [115.0, 201.0, 2.0],
                [130.0, 194.0, 4.0],
            ][finger as usize];
            [x + lean * bone as f32, y + 16.0 * bone as f32]
        }
    };
    vec2(x * role.side().map_or(0.0, Side::sign), y)
}

/// `color_of` gives `None` for a role with no bone. Returns the role that was clicked.
pub fn diagram_ui(ui: &mut Ui, selected: Option<Role>, color_of: impl Fn(Role) -> Option<Color32>) -> Option<Role> {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let painter = ui.painter_at(rect);
    let at = |role| rect.center_top() + place(role);
    painter.rect_filled(rect, 6.0, theme::WELL);
    let limb = |roles: &[Role], width: f32| {
        roles
            .windows(2)
            .for_each(|pair| _ = painter.line_segment([at(pair[0]), at(pair[1])], Stroke::new(width, theme::LINE)));
        roles.iter().for_each(|&role| _ = painter.circle_filled(at(role), 0.5 * width, theme::LINE));
    };
    painter.circle_filled(at(Role::Head) - vec2(0.0, 2.0), 22.0, theme::LINE);
    limb(&[Role::Hips, Role::UpperChest], 42.0);
    limb(&[Role::Neck, Role::Head], 14.0);
    for side in SIDES {
        limb(&Role::arm(side), 16.0);
        limb(&Role::leg(side), 18.0);
        let palm = rect.center_top() + vec2(104.0 * side.sign(), 177.0);
        painter.rect_filled(Rect::from_center_size(palm, vec2(58.0, 54.0)), 18.0, theme::LINE);
        FINGERS.into_iter().for_each(|finger| limb(&Role::finger(side, finger), 14.0));
        painter.text(palm, egui::Align2::CENTER_CENTER, side.title(), egui::FontId::proportional(11.5), theme::FAINT);
    }
    let legend =
        [("Sure", theme::GOOD), ("By shape", theme::WARNING), ("Doubtful", theme::ERROR), ("Yours", theme::ACCENT)];
    for (row, (meaning, color)) in legend.into_iter().enumerate() {
        let place = rect.left_top() + vec2(12.0, 13.0 + 14.0 * row as f32);
        painter.circle_filled(place, 3.5, color);
        painter.text(
            place + vec2(8.0, 0.0),
            egui::Align2::LEFT_CENTER,
            meaning,
            egui::FontId::proportional(11.0),
            theme::FAINT,
        );
    }
    let dot = |role: Role| {
        let response =
            ui.interact(Rect::from_center_size(at(role), Vec2::splat(14.0)), ui.scope_id().with(role), Sense::click());
        let ring = if selected == Some(role) || response.hovered() {
            Stroke::new(2.0, Color32::WHITE)
        } else {
            Stroke::new(1.0, theme::FAINT.gamma_multiply(0.7))
        };
        painter.circle(at(role), 5.5, color_of(role).unwrap_or(theme::WELL), ring);
        named(response, &format!("Role: {}", role.label())).on_hover_text(role.label()).clicked().then_some(role)
    };
    Role::all().filter_map(dot).last()
}
