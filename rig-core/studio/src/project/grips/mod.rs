//! Making and changing the grips of a project.

mod bring;
mod hints;
mod obstacles;
mod second_hand;

use std::path::Path;
use std::sync::Arc;

use glam::Affine3A;
use rigsmith_core::internal::document::{BUILTIN, unique_name};
use rigsmith_core::internal::error::{InFile, Result, fault};
use rigsmith_core::internal::grip::{Grip, GripHand, Hand, HandPose, Posable, Poses, TooFar};
use rigsmith_core::internal::math::Bounds;
use rigsmith_core::internal::model::{Finger, JointId, Sided};
use rigsmith_core::{Error, ErrorKind, Side};

use super::library::resolve;
use super::open::Project;
use crate::grip_search::{Fit, Fitter, FitterParts, HandSkin, PROP_SIZES, Region, fit_automatically};

/// A size to offer for a prop whose own is no use, in lengths of the hand.
const HANDY: f32 = 1.3;

/// Asked with the fraction of the work that is done. False abandons it.
pub type KeepGoing<'a> = &'a (dyn Fn(f32) -> bool + Sync);

impl Project {
    pub fn hand(&self, side: Side) -> Result<Hand> {
        Hand::new(self.skeleton(), side, self.rig.poser.hand(side), |key| self.joint(key)).ok_or_else(|| {
            let mend = "Give the hand and its fingers their roles in the Setup workspace, or use the other hand.";
            fault(ErrorKind::Invalid, format!("the character has no fingers on its {} hand", side.name()), mend)
                .in_file(self.file())
        })
    }

    /// The posable for a prop file, added with a fitted collider if it is new. Its size is left as it is.
    pub fn add_posable(&mut self, source: &str) -> Result<String> {
        let source = resolve(Path::new("."), source);
        if let Some((name, _)) = self.rig.posables.iter().find(|(_, posable)| posable.model == source) {
            return Ok(name.clone());
        }
        let model = self.library.get(&source).or_else(|_| self.library.reload(&source))?;
        let longest = model.solid(&[])?.longest;
        // The samples are known to be life size, in metres.
        let size = source.starts_with(BUILTIN).then_some(longest);
        let name = unique_name(&model.stem(), |name| self.rig.posables.contains_key(name));
        let posable = Posable {
            model: source,
            size,
            middle: model.middle(),
            colliders: vec![fit_automatically(model.triangles())],
            ..Posable::default()
        };
        self.rig.posables.insert(name.clone(), posable);
        Ok(name)
    }

    fn posable(&self, name: &str) -> Result<&Posable> {
        self.rig.posables.get(name).ok_or_else(|| {
            fault(ErrorKind::NotFound, format!("it has no posable \"{name}\""), "Add the prop again.")
                .in_file(self.file())
        })
    }

    /// The prop's longest side in its own units.
    pub fn prop_length(&self, posable: &Posable) -> Result<f32> {
        let model = self.library.get(&posable.model)?;
        Ok(Bounds::of(model.triangles().iter().flatten().copied()).map_or(0.0, |bounds| bounds.size().max_element()))
    }

    /// The character's units in one unit of the prop.
    pub fn prop_scale(&self, posable: &Posable) -> f32 {
        let scale =
            posable.size.zip(self.prop_length(posable).ok()).map(|(metres, length)| self.units(metres) / length);
        scale.filter(|scale| scale.is_finite()).unwrap_or(1.0)
    }

    /// A size in metres to offer, when the prop's own is unlikely for something that is held in this hand.
    pub fn better_size(&self, posable: &Posable, hand: &Hand) -> Option<f32> {
        let longest = self.prop_length(posable).ok()?;
        let is_likely = |length: f32| (0.05..7.0).contains(&(length / hand.length));
        if posable.size.is_some() && is_likely(longest * self.prop_scale(posable))
            || posable.size.is_none() && is_likely(longest)
        {
            return None;
        }
        let in_another_unit = [1.0, 0.01, 0.001]
            .into_iter()
            .map(|unit| longest * unit)
            .find(|&metres| (0.3..6.0).contains(&(self.units(metres) / hand.length)));
        Some(in_another_unit.unwrap_or(HANDY * hand.length * self.metres_per_unit()))
    }

    /// What closes this hand on this posable. `skin` is the hand's, where the caller has kept it.
    pub fn fitter(&self, name: &str, side: Side, gesture: HandPose, skin: Option<Arc<HandSkin>>) -> Result<Fitter> {
        let hand = self.hand(side)?;
        let posable = self.posable(name)?;
        let model = self.library.get(&posable.model)?;
        let solid = model.solid(&posable.colliders)?;
        let scale = self.prop_scale(posable);
        let length = solid.longest * scale;
        if !PROP_SIZES.contains(&(length / hand.millimetre())) {
            let (metres, hand_metres) = (length * self.metres_per_unit(), hand.length * self.metres_per_unit());
            let cause = format!(
                "at {metres:.3} m it is far too {} for a hand {hand_metres:.3} m long",
                if length > hand.length { "big" } else { "small" }
            );
            let mend = format!(
                "Give it its real size, for example with --size {:.2}.",
                self.better_size(posable, &hand).unwrap_or(hand_metres)
            );
            return Err(fault(ErrorKind::Mismatch, cause, mend)).in_file(&posable.model);
        }
        let parts = FitterParts {
            poses: Poses::stored(&hand, self.rig.poser.hand(side)),
            skin: skin.unwrap_or_else(|| Arc::new(HandSkin::new(self.character(), &hand))),
            obstacles: self.obstacles(name, posable, &hand),
            hand,
            solid,
            scale,
        };
        let flat = || fault(ErrorKind::Invalid, "its colliders have no surface", "Give them a size, or remove them.");
        let mut fitter =
            Fitter::new(parts, &self.rig.poser, posable, gesture).ok_or_else(flat).in_file(&posable.model)?;
        fitter.weigh_handles(model.evidence(), self.hint(posable)?.as_ref());
        Ok(fitter)
    }

    /// The grip at the posable's pose point or, with none, the best few that the search finds. Empty if abandoned.
    pub fn find_grips(&self, name: &str, fitter: &Fitter, region: Region, keep_going: KeepGoing) -> Result<Vec<Fit>> {
        let posable = self.posable(name)?;
        if matches!(region, Region::Anywhere)
            && let Some(point) = posable.point_for(fitter.hand.side)
        {
            let point = Affine3A { translation: point.matrix().translation * fitter.scale(), ..point.matrix() };
            let fit = fitter.place(&(fitter.hand.palm_frame() * point.inverse()), &GripHand::default());
            let fit = fit.map_err(|far| self.too_far(posable, far))?;
            return self.within_max_distance(posable, fitter, vec![fit]);
        }
        let fits = fitter.search(region, keep_going);
        if fits.is_empty() && keep_going(1.0) {
            let mend = "Check its size, try another gesture, or give it a pose point.";
            return Err(fault(ErrorKind::Mismatch, "no part of it fits this hand with this gesture", mend))
                .in_file(&posable.model);
        }
        self.within_max_distance(posable, fitter, fits)
    }

    /// The fits that hold the prop near enough to the palm. If there are some and none does, the error is the best
    /// one's.
    fn within_max_distance(&self, posable: &Posable, fitter: &Fitter, fits: Vec<Fit>) -> Result<Vec<Fit>> {
        let mut near = Vec::new();
        let mut first_refusal = None;
        for fit in fits {
            match fitter.approach().check_distance(&fit.socket) {
                Ok(()) => near.push(fit),
                Err(far) => first_refusal = first_refusal.or(Some(far)),
            }
        }
        match first_refusal {
            Some(far) if near.is_empty() => Err(self.too_far(posable, far)),
            _ => Ok(near),
        }
    }

    pub fn too_far(&self, posable: &Posable, far: TooFar) -> Error {
        let [distance, limit] = [far.distance, far.limit].map(|length| 100.0 * length * self.metres_per_unit());
        let cause = format!("it is too distant: {distance:.1} cm from the palm, and Max Distance is {limit:.1} cm");
        fault(ErrorKind::Invalid, cause, "Move the prop or its pose point nearer, or raise Max Distance.")
            .in_file(&posable.model)
    }

    /// The stored form of a fit. It keeps the tweaks of `last`.
    pub fn grip_hand(&self, fitter: &Fitter, fit: &Fit, last: &GripHand) -> GripHand {
        let key_of = |joint: JointId| self.keys.key(joint).map_or_else(|| self.skeleton().label(joint), str::to_owned);
        let stored = fitter.hand.store(self.skeleton(), &fit.shape, &fit.socket, fitter.scale(), key_of);
        let found = (fit.shape[Finger::Thumb].spread.to_degrees() * 100.0).round() / 100.0;
        GripHand {
            tweaks: last.tweaks.clone(),
            thumb_opposition: last.thumb_opposition.or(Some(found)),
            unknown: last.unknown.clone(),
            ..stored
        }
    }

    /// Stores a new fit as a grip's leading hand. The tweaks and locks of a grip of that name are applied to it.
    pub fn store_grip(&mut self, name: &str, posable: &str, fitter: &Fitter, fit: &Fit) -> Fit {
        let old = self.rig.grips.get(name).filter(|old| old.hand == fitter.hand.side).cloned().unwrap_or_default();
        let mut hold = self.grip_hand(fitter, fit, &GripHand { thumb_opposition: None, ..old.hold.clone() });
        let mut fit = fit.clone();
        if !hold.tweaks.is_empty() {
            fit = fitter.close(&fit.socket, &GripHand { angles: old.hold.angles.clone(), ..hold.clone() });
            hold = self.grip_hand(fitter, &fit, &hold);
        }
        let is_same_prop = old.posable == posable && old.prop_scale == fitter.scale();
        let second_hand = if is_same_prop { old.second_hand.clone() } else { None };
        self.rig.grips.insert(
            name.to_owned(),
            Grip {
                posable: posable.to_owned(),
                hand: fitter.hand.side,
                gesture: fitter.gesture,
                prop_scale: fitter.scale(),
                hold,
                second_hand,
                approved: false,
                ..old
            },
        );
        self.refresh_carry(name);
        fit
    }

    fn grip(&self, name: &str) -> Result<&Grip> {
        self.rig.grips.get(name).ok_or_else(|| {
            fault(ErrorKind::NotFound, format!("it has no grip \"{name}\""), "Check the name.").in_file(self.file())
        })
    }
}
