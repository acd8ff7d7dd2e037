//! Why a grip may not be the one that a person would take.

use std::fmt;

use super::fitter::Fitter;
use super::judge::Fit;
use super::survey::{HALF_FIST, Handle, Use, uprightness};

/// In points of merit: a handle below this is a poor one, and two within this of each other are a toss-up.
const POOR: f32 = -1.5;
const CLOSE_CALL: f32 = 0.3;
/// A faulty handle is less sure of its lead: the toss-up widens by this share of its faults.
const WIDER_CALL: f32 = 0.2;
/// A haft's head may be a foot, as on a candlestick, if the prop is shorter than this many millimetres of the hand, this
/// round by its thickness over its width, and this sure to stand on it.
const TALLEST_STAND: f32 = 450.0;
const ROUND: f32 = 0.85;
const STANDS: f32 = 0.7;
/// Two places are twins, as a pot's two loops are, when they are as far from the mass to within this share.
const TWINS: f32 = 0.15;
/// A grip is loose with this many fingers off the prop, or with skin this many millimetres of the hand in it.
const MISSED: usize = 3;
const SUNK: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GripDoubt {
    NoHandle,
    /// Another part, of this kind, is about as likely.
    Rival(&'static str),
    WayUp,
    TooBig,
    Loose,
}

impl fmt::Display for GripDoubt {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoHandle => write!(out, "the part in the hand does not look like a handle"),
            Self::Rival(kind) => write!(out, "another part ({kind}) is as likely to be the handle"),
            Self::WayUp => write!(out, "its shape does not say which way up it goes"),
            Self::TooBig => write!(out, "it is too big to close on, so the hand lies flat on it"),
            Self::Loose => write!(out, "the fingers cannot close well there"),
        }
    }
}

impl Fit {
    /// Whether it is no use however well it is placed.
    pub fn is_broken(&self, millimetre: f32) -> bool {
        self.missed.len() >= MISSED || self.sink > SUNK * millimetre
    }
}

impl Fitter {
    /// Empty for a grip that it is sure of. What the artist has shown is not doubted.
    pub fn doubts(&self, fit: &Fit) -> Vec<GripDoubt> {
        let mut doubts = Vec::new();
        let has_point = self.posable.point_for(self.hand.side).is_some();
        let is_placed = has_point || self.shown.near.is_some();
        let held = self.handle_under(&self.on_prop(&fit.socket)).filter(|_| self.wraps());
        let is_flat = held.is_some_and(|held| matches!(held.purpose, Use::Surface { .. })) && !fit.is_opposed;
        match held {
            _ if is_flat => doubts.extend((!is_placed).then_some(GripDoubt::TooBig)),
            Some(held) => {
                if !is_placed {
                    doubts.extend(self.doubt_of_place(held));
                }
                if !has_point && self.shown.thumbward.is_none() && self.might_be_upside_down(held) {
                    doubts.push(GripDoubt::WayUp);
                }
            }
            None => doubts.extend((self.wraps() && !is_placed).then_some(GripDoubt::NoHandle)),
        }
        let slips = !fit.is_opposed && fit.stability.force_closure <= 0.0;
        if fit.is_broken(self.hand.millimetre()) || (slips && !is_flat) {
            doubts.push(GripDoubt::Loose);
        }
        doubts
    }

    fn doubt_of_place(&self, held: &Handle) -> Option<GripDoubt> {
        if held.merit.total() < POOR {
            return Some(GripDoubt::NoHandle);
        }
        let mass = self.survey.form.mass;
        let is_rival = |other: &&Handle| {
            let is_alike = other.purpose.label() == held.purpose.label();
            let offset = other.centre - held.centre;
            let is_here = offset.length() < HALF_FIST && (is_alike || other.axis.dot(held.axis).abs() > 0.8);
            let is_further_along = is_alike
                && matches!(held.purpose, Use::Haft | Use::Body)
                && other.axis.dot(held.axis) > 0.8
                && offset.normalize_or_zero().dot(held.axis).abs() > 0.9;
            let [own_lever, other_lever] = [held, other].map(|handle| handle.centre.distance(mass));
            let is_like_loop = match (held.purpose, other.purpose) {
                (Use::Bail(own), Use::Bail(other)) => (own.reach - other.reach).abs() < 2.0 * TWINS * own.reach,
                _ => false,
            };
            let is_twin = is_alike
                && (own_lever - other_lever).abs() < TWINS * own_lever
                && (is_like_loop || self.survey.form.is_mirrored(offset.normalize_or(held.axis)));
            !(is_here || is_further_along || is_twin)
        };
        self.about_as_good_as(held).find(is_rival).map(|rival| GripDoubt::Rival(rival.purpose.label()))
    }

    fn might_be_upside_down(&self, held: &Handle) -> bool {
        let is_flipped =
            |other: &Handle| other.centre.distance(held.centre) < HALF_FIST && other.axis.dot(held.axis) < -0.8;
        let form = &self.survey.form;
        // A loop over the top, as on a bucket, has no way up, and nor has a plain rod.
        let is_alike_both_ways = || match held.purpose {
            Use::Stave { .. } | Use::Rim { .. } => true,
            Use::Bail(_) => form.is_mirrored(held.axis) || form.is_mirrored(form.axis_nearest(held.axis)),
            _ => form.is_mirrored(held.axis) && form.is_mirrored(held.wide),
        };
        let stands_on_its_head = matches!(held.purpose, Use::Haft)
            && form.size[0] < TALLEST_STAND
            && form.size[2] > ROUND * form.size[1]
            && uprightness(form, held.centre, -held.axis) > STANDS;
        stands_on_its_head
            || (held.straightness > 0.5 && self.about_as_good_as(held).any(is_flipped) && !is_alike_both_ways())
    }

    fn about_as_good_as(&self, held: &Handle) -> impl Iterator<Item = &Handle> {
        let floor = held.merit.total() - CLOSE_CALL + WIDER_CALL * held.merit.total().min(0.0);
        self.handles.iter().take_while(move |other| other.merit.total() > floor)
    }
}
