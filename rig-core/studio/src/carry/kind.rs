//! What kind of thing a hand holds, as far as carrying it goes. Lengths are in hands, from the middle of the fist.

use glam::Vec3A;
use rigsmith_core::internal::carry::CarryStyle;
use rigsmith_core::internal::math::{range_along, reject};

use super::barrel::Barrel;
use super::shape::{FINGERS, HeldShape, THUMB, size_along, towards};

/// A thing shorter than this is no matter for the arm.
const SMALL: f32 = 0.33;
/// A ball's surface is all within this share of its radius.
const ROUND: f32 = 0.12;
/// A shield's least width, its most thickness for that, and how far from its middle it is held at most, for that too.
const SHIELD_WIDTH: f32 = 1.6;
const SHIELD_THICKNESS: f32 = 0.5;
const SHIELD_GRIP: f32 = 0.27;
/// A vessel's greatest size. It is at least this wide for its height, and at most this long, handle and all, for its width.
const LARGEST_VESSEL: f32 = 2.0;
const VESSEL_WIDTH: f32 = 0.2;
const VESSEL_LENGTH: f32 = 1.75;
/// A vessel's two widths differ by less than this factor, where a tool's head is flat.
const VESSEL_ROUNDNESS: f32 = 0.55;
/// The cosine of the most that a vessel's axis lies from the thumb's way, as a stem does in the fingers.
const VESSEL_SLANT: f32 = 0.55;
/// A thing whose middle is this far beyond the fingers, and further than it is to either side, hangs from them.
const HANGS: f32 = 0.55;
/// What is longer than this, or reaches further than this under the fist, stands beside the body.
const POLE: f32 = 6.5;
const POLE_BUTT: f32 = 1.8;

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// A key, a ball or a pen.
    Trinket,
    Gun(Barrel),
    Bow(Barrel),
    Shield {
        face: Vec3A,
        top: Vec3A,
    },
    /// A mug, a glass or a bottle.
    Vessel {
        up: Vec3A,
    },
    /// A suitcase, a bucket or a lantern.
    Load {
        down: Vec3A,
    },
    /// A spear or a staff.
    Pole {
        tip: Vec3A,
    },
    /// A sword, an axe or a torch.
    Tool {
        tip: Vec3A,
    },
}

impl Kind {
    pub fn with_barrel(barrel: Barrel, shape: &HeldShape) -> Self {
        let is_bow = size_along(&shape.points, barrel.top()) > 2.0 * size_along(&shape.points, barrel.ahead());
        if is_bow { Self::Bow(barrel) } else { Self::Gun(barrel) }
    }

    /// Of a prop with no muzzle.
    pub fn of(shape: &HeldShape) -> Self {
        let [length, width, thickness] = shape.sizes;
        if length < SMALL || is_ball(shape) {
            return Self::Trinket;
        }
        let face = towards(shape.axes[2], shape.centre);
        if width > SHIELD_WIDTH
            && thickness < SHIELD_THICKNESS * width
            && reject(shape.centre, face).length() < SHIELD_GRIP * width
        {
            return Self::Shield { face, top: reject(THUMB, face).normalize_or(shape.axes[0]) };
        }
        if let Some(up) = vessel_axis(shape) {
            return Self::Vessel { up };
        }
        if shape.centre.dot(FINGERS) > HANGS && shape.centre.dot(FINGERS) > 1.5 * shape.centre.dot(THUMB).abs() {
            return Self::Load { down: shape.centre.normalize() };
        }
        let tip = towards(shape.axes[0], THUMB + 0.5 * FINGERS);
        let (butt, _) = range_along(&shape.points, tip);
        if length > POLE || -butt > POLE_BUTT { Self::Pole { tip } } else { Self::Tool { tip } }
    }

    pub fn style(&self, has_two_hands: bool) -> CarryStyle {
        match self {
            Self::Gun(_) | Self::Pole { .. } | Self::Tool { .. } if has_two_hands => CarryStyle::LowReady,
            Self::Bow(_) if has_two_hands => CarryStyle::LowReady,
            _ if has_two_hands => CarryStyle::InFront,
            Self::Trinket => CarryStyle::Clip,
            Self::Shield { .. } => CarryStyle::InFront,
            Self::Vessel { .. } | Self::Pole { .. } => CarryStyle::Upright,
            Self::Gun(_) | Self::Bow(_) | Self::Load { .. } | Self::Tool { .. } => CarryStyle::AtSide,
        }
    }

    pub fn barrel(&self) -> Option<&Barrel> {
        match self {
            Self::Gun(barrel) | Self::Bow(barrel) => Some(barrel),
            _ => None,
        }
    }

    /// The way that is up when it stands.
    pub fn up(&self) -> Vec3A {
        match *self {
            Self::Trinket => THUMB,
            Self::Gun(barrel) | Self::Bow(barrel) => barrel.top(),
            Self::Shield { top: up, .. } | Self::Vessel { up } | Self::Pole { tip: up } | Self::Tool { tip: up } => up,
            Self::Load { down } => -down,
        }
    }

    /// The end that leads when it is held out.
    pub fn tip(&self) -> Vec3A {
        match *self {
            Self::Gun(barrel) => barrel.ahead(),
            _ => self.up(),
        }
    }
}

fn is_ball(shape: &HeldShape) -> bool {
    let radius = 0.5 * shape.sizes[0];
    shape.points.iter().all(|point| (point.distance(shape.centre) - radius).abs() < ROUND * radius)
}

/// The axis of a thing that is small, round about the thumb's way, and not slender.
fn vessel_axis(shape: &HeldShape) -> Option<Vec3A> {
    let up = axis_of_revolution(shape);
    let across = reject(shape.centre + FINGERS * SMALL, up).normalize_or(FINGERS);
    let [height, length, width] = [up, across, up.cross(across)].map(|axis| size_along(&shape.points, axis));
    let is_vessel = shape.sizes[0] < LARGEST_VESSEL
        && up.dot(THUMB) > VESSEL_SLANT
        && width > VESSEL_WIDTH * height
        && length < VESSEL_LENGTH * width
        && length > VESSEL_ROUNDNESS * width;
    is_vessel.then_some(up)
}

/// The direction near the thumb's whose line through the middle most normals meet, as all do on a lathed thing.
fn axis_of_revolution(shape: &HeldShape) -> Vec3A {
    /// A normal that misses the line by more than this share of the size is a handle's or a spout's.
    const STRAY: f32 = 0.05;
    const STEPS: [f32; 7] = [0.4, 0.2, 0.1, 0.05, 0.025, 0.012, 0.006];
    /// A thing this much longer than wide can only be lathed about its length.
    const SLENDER: f32 = 1.75;
    const STRIDE: usize = 4;
    /// A line, as a direction and a point on it.
    type Line = (Vec3A, Vec3A);
    let misses = |&(axis, through): &Line| -> f32 {
        let faces = shape.points.iter().zip(&shape.normals).step_by(STRIDE);
        faces.map(|(&point, &normal)| (point - through).cross(normal).dot(axis).abs().min(STRAY * shape.sizes[0])).sum()
    };
    // A stem can lie far aslant in the fingers, and the misses tell nothing from so far off.
    let is_slender = shape.sizes[0] > SLENDER * shape.sizes[1];
    let mut line: Line = (if is_slender { towards(shape.axes[0], THUMB) } else { THUMB }, shape.centre);
    for step in STEPS.into_iter().flat_map(|step| [step; 3]) {
        let (axis, through) = line;
        let moves = [Vec3A::X, -Vec3A::X, FINGERS, -FINGERS].into_iter().flat_map(|way| {
            [((axis + way * step).normalize(), through), (axis, through + way * 0.25 * step * shape.sizes[0])]
        });
        let scored = moves.chain([line]).map(|line| (misses(&line), line));
        line = scored.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(line, |(_, line)| line);
    }
    line.0
}
