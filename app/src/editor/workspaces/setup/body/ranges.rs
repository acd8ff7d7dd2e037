//! The joints' ranges: their fields, and a fan for each angle with a handle at either end.

use eframe::egui::{self, Color32, Ui};
use glam::Vec3A;
use rigsmith_core::internal::body::{AngleRange, BodyShape, BoundRange, JointAngles, RangeOfMotion, mirrored_name};
use rigsmith_core::internal::model::Role;

use super::{selection_ui, title_of};
use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::view::Overlay;
use crate::editor::widgets::fields::{drag, filled, hint_ui, readout_ui};
use crate::editor::widgets::theme;

/// The radius of a fan on the screen, in points.
const FAN_POINTS: f32 = 90.0;
/// The twist's ring is this share of that, and as far along the bone.
const RING: f32 = 0.45;
const FAN_STEPS: usize = 36;
/// A joint is shown as past its range from this far beyond it.
const PAST: f32 = 0.5_f32.to_radians();

#[derive(Default)]
pub struct Ranges {
    pub selected: String,
}

#[derive(Clone, Copy)]
enum Angle {
    Bend,
    Spread,
    Twist,
}

impl Angle {
    const ALL: [Self; 3] = [Self::Bend, Self::Spread, Self::Twist];

    fn field(self) -> Field<'static> {
        match self {
            Self::Bend => {
                let tip =
                    "From a T-pose. Positive is forward. A knee folds back, a wrist to its palm, and a foot lifts.";
                Field::new("Bend", tip).key("bend")
            }
            Self::Spread => {
                let tip =
                    "From a T-pose. Positive is up for an arm, to the thumb, out for a leg, and left for the trunk.";
                Field::new("Spread", tip).key("spread")
            }
            Self::Twist => {
                let tip = "About the bone. Positive rolls a limb inward, and turns the trunk to the left.";
                Field::new("Twist", tip).key("twist")
            }
        }
    }

    fn color(self) -> Color32 {
        match self {
            Self::Bend => theme::WARNING,
            Self::Spread => theme::GOOD,
            Self::Twist => theme::GHOST,
        }
    }

    fn limits(self, range: &mut RangeOfMotion) -> &mut AngleRange {
        match self {
            Self::Bend => &mut range.bend,
            Self::Spread => &mut range.spread,
            Self::Twist => &mut range.twist,
        }
    }
}

/// The selected joint in the pose that the viewport shows.
struct Shown {
    range: BoundRange,
    angles: JointAngles,
    /// In the world.
    origin: Vec3A,
}

impl Shown {
    fn new(session: &Session, name: &str, range: &RangeOfMotion) -> Option<Self> {
        let preview = &session.player.preview;
        let bound = preview.bound();
        let range = BoundRange::new(Role::from_name(name)?, range, &bound.skeleton, &bound.humanoid)?;
        Some(Self {
            angles: range.angles(&bound.skeleton, preview.pose()),
            origin: session.shot().at(range.axes.joint),
            range,
        })
    }

    fn is_past(&self) -> bool {
        self.angles.distance(self.range.clamp(self.angles)) > PAST
    }

    /// One of the bone's own axes in the world, were the joint at these angles.
    fn direction(&self, session: &Session, angles: JointAngles, axis: Vec3A) -> Vec3A {
        let preview = &session.player.preview;
        let frame = self.range.axes.parent_frame(&preview.bound().skeleton, preview.pose());
        preview.world_from_model().transform_vector3a(frame * self.range.axes.turn_of(angles) * axis)
    }
}

impl Ranges {
    pub fn panel_ui(&mut self, session: &Session, shape: &mut BodyShape, form: &mut Form, ui: &mut Ui) {
        if shape.ranges.is_empty() {
            return hint_ui(ui, theme::FAINT, "There are no ranges. Auto Setup gives them to a humanoid.");
        }
        let mut names = Vec::from_iter(shape.ranges.keys());
        names.sort_by_key(|name| Role::from_name(name));
        let field = Field::new("Joint", "The one to edit. Or click its dot in the viewport.");
        selection_ui(form, ui, field, &names, &mut self.selected);
        let Some(range) = shape.ranges.get_mut(&self.selected) else { return };
        let path = format!("body.ranges.{}", self.selected);
        form.within(&path, range);
        for angle in Angle::ALL {
            form.field(ui, angle.field(), angle.limits(range), |ui, AngleRange { min, max, .. }| {
                let least = filled(ui, 2, drag(min, 1.0, "°").range(-AngleRange::LIMIT..=*max).speed(0.5));
                least | filled(ui, 1, drag(max, 1.0, "°").range(*min..=AngleRange::LIMIT).speed(0.5))
            });
        }
        if let Some(shown) = Shown::new(session, &self.selected, range) {
            let whole = |angle: f32| angle.to_degrees().round() as i32;
            let JointAngles { bend, spread, twist } = shown.angles;
            let text = format!("{}°, {}°, {}°", whole(bend), whole(spread), whole(twist));
            readout_ui(ui, "In This Pose", &text, if shown.is_past() { theme::ERROR } else { theme::TEXT });
        }
        form.problems_ui(ui, &path);
        let range = range.clone();
        let twin =
            mirrored_name(&self.selected).filter(|twin| session.document.project.rig.humanoid.contains_key(twin));
        let mirror = ui.add_enabled(twin.is_some(), egui::Button::new("Mirror Range"));
        if mirror.on_hover_text("Gives the other side the same range").clicked() {
            shape.ranges.extend(twin.map(|twin| (twin, range)));
        }
    }

    pub fn overlay(&mut self, session: &Session, shape: &mut BodyShape, overlay: &mut Overlay, can_edit: bool) {
        // The selected one comes last, so that its handles are on top.
        let mut ranges = Vec::from_iter(&mut shape.ranges);
        ranges.sort_by_key(|(name, _)| **name == self.selected);
        for (name, range) in ranges {
            let Some(shown) = Shown::new(session, name, range) else { continue };
            let color = if shown.is_past() { theme::ERROR } else { theme::TEXT };
            if *name == self.selected {
                let size = FAN_POINTS * overlay.screen.scale_at(shown.origin);
                for angle in Angle::ALL {
                    let fan = Fan { session, shown: &shown, angle, size };
                    fan.draw(angle.limits(range), overlay);
                    if can_edit {
                        fan.handles(angle.limits(range), overlay);
                    }
                }
                let tip = shown.origin + shown.direction(session, shown.angles, Vec3A::Y) * size;
                overlay.line(&[shown.origin, tip], 2.5, if shown.is_past() { theme::ERROR } else { theme::ACCENT });
            } else if can_edit
                && let Some((dot, _)) = overlay.grab(&format!("{} joint", title_of(name)), shown.origin, color)
            {
                if dot.hovered() {
                    overlay.label(shown.origin, &title_of(name), color);
                }
                if dot.clicked() {
                    self.selected.clone_from(name);
                }
            }
        }
    }
}

/// One angle of a joint, drawn round it.
struct Fan<'a> {
    session: &'a Session,
    shown: &'a Shown,
    angle: Angle,
    /// Its radius in the world.
    size: f32,
}

impl Fan<'_> {
    fn centre(&self) -> Vec3A {
        let Shown { origin, angles, .. } = *self.shown;
        match self.angle {
            Angle::Bend | Angle::Spread => origin,
            Angle::Twist => origin + self.shown.direction(self.session, angles, Vec3A::Y) * RING * self.size,
        }
    }

    /// The point of its rim at this many degrees.
    fn rim(&self, degrees: f32) -> Vec3A {
        let value = degrees.to_radians();
        let (angles, axis) = match self.angle {
            Angle::Bend => (JointAngles { bend: value, ..JointAngles::default() }, Vec3A::Y),
            Angle::Spread => (JointAngles { spread: value, ..JointAngles::default() }, Vec3A::Y),
            Angle::Twist => {
                let untwisted = self.shown.direction(self.session, self.shown.angles, Vec3A::Z);
                let along = self.shown.direction(self.session, self.shown.angles, Vec3A::Y);
                let turn = self.shown.range.axes.twist_by(along, value - self.shown.angles.twist);
                return self.centre() + turn * untwisted * RING * self.size;
            }
        };
        self.centre() + self.shown.direction(self.session, angles, axis) * self.size
    }

    fn draw(&self, &AngleRange { min, max, .. }: &AngleRange, overlay: &Overlay) {
        let rim: Vec<Vec3A> =
            (0..=FAN_STEPS).map(|step| self.rim(min + (max - min) * step as f32 / FAN_STEPS as f32)).collect();
        let color = self.angle.color();
        rim.iter().for_each(|&point| overlay.line(&[self.centre(), point], 1.0, color.gamma_multiply(0.25)));
        overlay.line(&[&[self.centre()], &rim[..], &[self.centre()]].concat(), 1.5, color);
    }

    fn handles(&self, AngleRange { min, max, .. }: &mut AngleRange, overlay: &mut Overlay) {
        if let Some(dragged) = self.handle("Least", *min, overlay) {
            *min = dragged.clamp(-AngleRange::LIMIT, *max);
        }
        if let Some(dragged) = self.handle("Most", *max, overlay) {
            *max = dragged.clamp(*min, AngleRange::LIMIT);
        }
    }

    /// Returns the degrees that it has been dragged to.
    fn handle(&self, end: &str, degrees: f32, overlay: &mut Overlay) -> Option<f32> {
        let name = format!("{end} {}", self.angle.field().key);
        let point = self.rim(degrees);
        let one_degree = self.rim(degrees + 0.5) - self.rim(degrees - 0.5);
        let moved = overlay.slide(&name, point, one_degree.try_normalize()?, self.angle.color())?;
        overlay.label(point, &format!("{name} {degrees:.0}°"), theme::TEXT);
        Some(degrees + moved / one_degree.length())
    }
}
