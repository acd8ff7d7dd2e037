//! Where the second hand goes, given the first: under a long barrel, lower on a haft, on the other loop or the other
//! side, or else cupped round the first hand.

use glam::Vec3A;
use rigsmith_core::internal::grip::Distance;
use rigsmith_core::internal::math::reject;

use super::fitter::Fitter;
use super::grasp_prior::{Placement, Site};
use super::places::HandOnProp;
use super::starts::{CUPPED, FORE_END, HandleCandidate};
use super::survey::{Bar, Gun, HALF_FIST, Handle, Merit, Use, on_surface};

/// Lengths here are in millimetres of the hand. Two fists side by side have their middles this far apart.
const TWO_FISTS: f32 = 2.0 * HALF_FIST;
/// On a pole they are this share of its length apart, up to what the arms allow.
const POLE_SHARE: f32 = 0.22;
const WIDEST_APART: f32 = 380.0;
/// With this much of it behind the first hand, the second leads, as on a spear: lower down it would be behind the back.
const POLE_BUTT: f32 = 330.0;
/// A foregrip is about this far ahead of the first hand, no nearer than this, and this far short of the muzzle.
const FOREGRIP: f32 = 270.0;
const NEAREST_FOREGRIP: f32 = 130.0;
const CLEAR_OF_MUZZLE: f32 = 85.0;
/// This far from the best place costs a point.
const OFF_PLACE: f32 = 110.0;
/// A bar is along a line within this cosine, and is no use to a fist below this merit.
const PARALLEL: f32 = 0.85;
const USABLE: f32 = -1.3;
/// An upright foregrip is as good a bar as this, and no broader than this: a magazine is.
const UPRIGHT_MERIT: f32 = -0.6;
const UPRIGHT_WIDTH: f32 = 44.0;
/// A cupping hand is this much lower than the first on a pistol grip, and on a hilt with no room for it.
const CUP_DROPS: [f32; 2] = [16.0, 28.0];
const HILT_DROPS: [f32; 2] = [35.0, 55.0];
/// The radius of a fist.
const FIST: f32 = 45.0;

impl Fitter {
    pub fn beside(&self, first: &HandOnProp) -> Vec<Placement> {
        let Some(held) = self.handle_under(first) else { return self.opposite(first) };
        match held.purpose {
            Use::PistolGrip(gun) => {
                let starts = self.on_foregrip(first, &gun);
                if starts.is_empty() { self.cupping(first, held.axis, CUP_DROPS) } else { starts }
            }
            Use::Haft | Use::Stave { .. } | Use::Body => {
                let is_pole = self.survey.form.reach(first.centre, -held.axis) > POLE_BUTT;
                let ways = if is_pole { [1.0, -1.0] } else { [-1.0, 1.0] };
                match ways.into_iter().find_map(|way| self.along_haft(first, held, way)) {
                    Some(bar) => {
                        let thumbward = bar.axis * bar.axis.dot(held.axis).signum();
                        let purpose = Use::Stave { ahead: Some(first.ahead) };
                        self.starts_on(&Handle::new(bar, thumbward, purpose, Merit::default()))
                    }
                    None => self.cupping(first, held.axis, HILT_DROPS),
                }
            }
            Use::Bail(_) | Use::Rim { .. } => {
                let is_twin = |other: &&Handle| {
                    other.purpose.label() == held.purpose.label()
                        && other.centre.distance(held.centre) > 1.5 * TWO_FISTS
                        && other.merit.total() > held.merit.total() + USABLE
                };
                let across = 2.0 * self.survey.form.mass - held.centre;
                // Both thumbs point the same way.
                let miss = |other: &Handle| other.centre.distance(across) - TWO_FISTS * other.axis.dot(held.axis);
                let twin = self.handles.iter().filter(is_twin).min_by(|a, b| miss(a).total_cmp(&miss(b)));
                twin.map_or_else(|| self.opposite(first), |twin| self.starts_on(twin))
            }
            Use::Surface { .. } => self.opposite(first),
        }
    }

    /// Where a hand at the very butt of a haft should move to, so that the second has room below it.
    pub fn further_up(&self, first: &HandOnProp) -> Option<Vec3A> {
        let held = self.handle_under(first).filter(|held| matches!(held.purpose, Use::Haft))?;
        let above = self.along_haft(first, held, 1.0).filter(|_| self.along_haft(first, held, -1.0).is_none())?;
        Some(above.section.centre / self.unit())
    }

    /// The best bar of the same haft: towards the thumb for a `way` of 1, and away from it for -1.
    fn along_haft(&self, first: &HandOnProp, held: &Handle, way: f32) -> Option<&Bar> {
        let apart = (POLE_SHARE * self.survey.form.size[0]).clamp(1.1 * TWO_FISTS, WIDEST_APART);
        let along = |bar: &Bar| (bar.section.centre - first.centre).dot(held.axis) * way;
        let is_free = |bar: &&Bar| {
            let aside = reject(bar.section.centre - held.centre, held.axis).length();
            (0.92 * TWO_FISTS..2.0 * apart).contains(&along(bar))
                && bar.axis.dot(held.axis).abs() > PARALLEL
                && aside < held.radius + 0.25 * along(bar)
                && bar.section.width < 3.0 * held.radius
                && bar.fist_merit().total() > USABLE
                && !self.is_past_guard(held, bar)
        };
        let worth = |bar: &Bar| bar.fist_merit().total() - (along(bar) - apart).abs() / OFF_PLACE;
        self.survey.bars.iter().filter(is_free).max_by(|a, b| worth(a).total_cmp(&worth(b)))
    }

    /// Whether something much wider than the haft is between two places on it.
    fn is_past_guard(&self, held: &Handle, bar: &Bar) -> bool {
        let way = bar.section.centre - held.centre;
        self.survey.form.radius(held.centre, way.normalize_or(held.axis), 0.0..way.length()) > held.radius + 0.6 * FIST
    }

    /// Empty for a gun that is too short.
    fn on_foregrip(&self, first: &HandOnProp, gun: &Gun) -> Vec<Placement> {
        let ahead = |bar: &Bar| (bar.section.centre - first.centre).dot(gun.forward);
        let furthest = (gun.muzzle - first.centre).dot(gun.forward) - CLEAR_OF_MUZZLE;
        let side = gun.forward.cross(gun.up);
        let in_reach = self.survey.bars.iter().filter(|bar| {
            let offset = bar.section.centre - gun.muzzle;
            (NEAREST_FOREGRIP..furthest).contains(&ahead(bar))
                && offset.dot(gun.up) < 0.5 * bar.section.depth
                && offset.dot(side).abs() < HALF_FIST
        });
        let worth = |bar: &Bar| bar.fist_merit().total() - (ahead(bar) - FOREGRIP).abs() / OFF_PLACE;
        let mut bars: Vec<&Bar> = in_reach.collect();
        bars.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        let is_upright = |bar: &&&Bar| {
            bar.axis.dot(gun.up).abs() > PARALLEL
                && bar.section.width < UPRIGHT_WIDTH
                && bar.fist_merit().total() > UPRIGHT_MERIT
        };
        if let Some(bar) = bars.iter().find(is_upright) {
            let purpose = Use::Stave { ahead: Some(gun.forward) };
            return self.starts_on(&Handle::new(
                bar,
                bar.axis * bar.axis.dot(gun.up).signum(),
                purpose,
                Merit::default(),
            ));
        }
        // The hand cups a fore-end with its knuckles on the far side, which puts its wrist below.
        let outward = self.palm_side(gun.up, gun.forward);
        let sides = [-1.0, -0.6, -0.25].map(|aside| (outward * aside - gun.up).normalize());
        let fore_ends = bars.into_iter().filter(|bar| bar.axis.dot(gun.forward).abs() > PARALLEL).take(3);
        let mut candidates: Vec<HandleCandidate> =
            fore_ends.map(|bar| self.candidate(&Handle::new(bar, gun.forward, Use::Body, Merit::default()))).collect();
        if candidates.is_empty() && furthest > NEAREST_FOREGRIP {
            let along = [NEAREST_FOREGRIP.midpoint(furthest), furthest].map(|ahead| ahead.min(FOREGRIP));
            candidates.extend(along.into_iter().filter_map(|ahead| self.underside(first, gun, ahead)));
        }
        candidates.iter().flat_map(|bar| sides.into_iter().flat_map(|side| self.laid(bar, side, FORE_END))).collect()
    }

    /// The underside of a gun that is too bulky to close round, this far ahead of the first hand.
    fn underside(&self, first: &HandOnProp, gun: &Gun, ahead: f32) -> Option<HandleCandidate> {
        let form = &self.survey.form;
        let from = first.centre + gun.forward * ahead - gun.up * (form.reach(first.centre, -gun.up) + 1.0);
        let depth = form.mesh.ray(from, gun.up, form.size[0])?;
        Some(HandleCandidate {
            centre: (from + gun.up * (depth + 0.5 * FIST)) * self.hand.millimetre(),
            axis: gun.forward,
            wide: gun.up,
            radius: 1.5 * FIST * self.hand.millimetre(),
            straightness: 1.0,
            ..HandleCandidate::default()
        })
    }

    /// The first hand is part of what this one closes on.
    fn cupping(&self, first: &HandOnProp, axis: Vec3A, drops: [f32; 2]) -> Vec<Placement> {
        let millimetre = self.hand.millimetre();
        let outward = self.palm_side(axis, first.ahead);
        let sides = [-0.3, 0.0, 0.3].map(|back| (outward - reject(first.ahead, axis) * back).normalize());
        let fists = drops.map(|drop| HandleCandidate {
            centre: (first.centre - axis * drop) * millimetre,
            axis,
            wide: first.ahead,
            radius: 2.0 * FIST * millimetre,
            straightness: 0.5,
            ..HandleCandidate::default()
        });
        let starts = fists.iter().flat_map(|fist| sides.into_iter().flat_map(|side| self.laid(fist, side, CUPPED)));
        starts.map(|start| Placement { site: Site::Cupped, ..start }).collect()
    }

    /// Flat on the far side of the mass.
    fn opposite(&self, first: &HandOnProp) -> Vec<Placement> {
        let form = &self.survey.form;
        let outward = (form.mass - first.centre).normalize_or(form.axes[2]);
        let reach = form.reach(form.mass, outward) + 1.0;
        let from = form.mass + outward * reach;
        let Some(depth) = form.mesh.ray(from, -outward, 2.0 * reach) else { return Vec::new() };
        let point = from - outward * depth;
        let normal = form.mesh.normal(point + outward, 0.2 * FIST).normalize_or(outward);
        let mut side = on_surface(form, point, normal, Merit::default());
        side.axis = reject(first.thumbward, normal).normalize_or(side.axis);
        self.starts_on(&side)
    }
}
