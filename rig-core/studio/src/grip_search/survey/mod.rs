//! Where a prop is meant to be held, judged by its shape.
//!
//! `bars` finds every length that a hand can close round. Where a bar is relative to the mass then says what it could
//! be for, and each such use is a [`Handle`] with a merit. Every direction comes from the prop itself, so turning the
//! file turns the result. Lengths are in millimetres of the hand, in the prop's frame.

mod bail;
mod bars;
mod body;
mod form;
mod haft;
mod head;
mod merit;
mod outline;
mod pistol_grip;
mod section;
mod upright;

use glam::Vec3A;
use rigsmith_core::internal::math::smoothstep;

pub use self::bail::Opening;
pub use self::bars::Bar;
pub use self::body::on_surface;
pub use self::form::Form;
pub use self::haft::HALF_FIST;
pub use self::head::{Head, knuckle_guard};
pub use self::merit::Merit;
pub use self::pistol_grip::Gun;
pub use self::upright::uprightness;
use super::mesh::Triangle;

/// What a bar is for.
#[derive(Clone, Copy, Debug)]
pub enum Use {
    Haft,
    /// `ahead` is the way that the knuckles face, where the limbs sweep back from it.
    Stave {
        ahead: Option<Vec3A>,
    },
    PistolGrip(Gun),
    Bail(Opening),
    Body,
    Rim {
        outward: Vec3A,
    },
    /// No bar at all. The handle's centre is on the surface.
    Surface {
        outward: Vec3A,
    },
}

impl Use {
    pub fn label(&self) -> &'static str {
        match self {
            Self::Haft => "haft",
            Self::Stave { .. } => "middle",
            Self::PistolGrip(_) => "pistol grip",
            Self::Bail(_) => "loop",
            Self::Body => "body",
            Self::Rim { .. } => "rim",
            Self::Surface { .. } => "surface",
        }
    }
}

/// One way to take a bar.
#[derive(Clone, Debug)]
pub struct Handle {
    pub centre: Vec3A,
    /// Along it, towards where the thumb should be.
    pub axis: Vec3A,
    /// The wider way across it, and half of its width that way.
    pub wide: Vec3A,
    pub radius: f32,
    /// From 1 for a cylinder to 0 for a ball, which has no axis to respect.
    pub straightness: f32,
    pub purpose: Use,
    pub merit: Merit,
}

impl Handle {
    pub fn new(bar: &Bar, thumbward: Vec3A, purpose: Use, merit: Merit) -> Self {
        let section = &bar.section;
        let straightness = smoothstep(0.42, 0.3, section.slope);
        let radius = 0.5 * section.width;
        Self { centre: section.centre, axis: thumbward, wide: section.wide, radius, straightness, purpose, merit }
    }
}

pub struct Survey {
    pub form: Form,
    pub bars: Vec<Bar>,
    /// Every use of every bar, best first.
    pub handles: Vec<Handle>,
}

impl Survey {
    /// `None` for a mesh with no area.
    pub fn new(triangles: &[Triangle]) -> Option<Self> {
        let form = Form::new(triangles)?;
        let mut bars = bars::find_bars(&form);
        let mirrors: Vec<Vec3A> = form.axes.into_iter().filter(|&axis| form.is_mirrored(axis)).collect();
        let pointings = pistol_grip::pointings(&form, triangles, &mirrors);
        bars.extend(pointings.iter().flat_map(|pointing| pointing.bars_behind_triggers(&form)));
        let mut handles = [body::rims(&form), body::sides(&form)].concat();
        for bar in &bars {
            for thumbward in [bar.axis, -bar.axis] {
                handles.push(haft::as_haft(&form, bar, thumbward));
                if mirrors.contains(&form.axes[0]) {
                    handles.extend(haft::as_stave(&form, bar, thumbward));
                }
            }
            handles.extend(body::as_body(&form, bar));
            handles.extend(body::as_neck(&form, bar));
            handles.extend(bail::as_bail(&form, bar).into_iter().flatten());
            handles.extend(pointings.iter().filter_map(|pointing| pistol_grip::as_pistol_grip(&form, bar, pointing)));
        }
        handles.sort_by(|a, b| b.merit.total().total_cmp(&a.merit.total()));
        Some(Self { form, bars, handles })
    }
}
