//! From every use of every bar to the few really different places that the search tries.

use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::grip::{Distance, GripHint};
use rigsmith_core::internal::math::{angle_between, reject};

use super::evidence::Evidence;
use super::fitter::Fitter;
use super::survey::{HALF_FIST, Handle, Merit, Use, on_surface};

/// Lengths here are in millimetres of the hand. Places are different when they are this far apart, or this share of
/// the prop's length, or when the thumb points another way by this cosine.
const APART: f32 = 70.0;
const APART_SHARE: f32 = 0.18;
const SAME_WAY: f32 = 0.3;
/// A place that is this much less likely than the best is not offered.
const UNLIKELY: f32 = 4.0;
/// A place is tried at up to this many spots, this far apart, that are this nearly as good as its best.
const SPOTS: usize = 3;
const SPOT_SPACING: f32 = 12.0;
const AS_GOOD: f32 = 0.25;
/// A point that was shown is on a handle when it is within this of its side and this far along from its middle, and
/// each millimetre from it costs this.
const SHOWN_BESIDE: f32 = 14.0;
const SHOWN_ALONG: f32 = 26.0;
const OFF_SHOWN: f32 = 0.02;
/// A handle keeps its use when the artist turns the knuckles less than this many radians from where it has them.
const SAME_ROLL: f32 = 0.6;
/// The middle of a fist, from the knuckles: along the fingers, and out of the palm's skin.
const FIST_ALONG: f32 = -4.0;
const FIST_DEPTH: f32 = 16.0;

/// How a hand lies on a prop: in the prop's frame and in millimetres of the hand, and the same for either hand.
#[derive(Clone, Copy, Debug)]
pub struct HandOnProp {
    /// The middle of the fist.
    pub centre: Vec3A,
    pub thumbward: Vec3A,
    /// From the wrist to the knuckles.
    pub ahead: Vec3A,
}

/// As much of that as is asked for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    pub near: Option<Vec3A>,
    pub thumbward: Option<Vec3A>,
    pub ahead: Option<Vec3A>,
}

/// Whether two handles are one place, taken the same way up.
pub fn is_same_place(a: &Handle, b: &Handle, prop_length: f32) -> bool {
    a.centre.distance(b.centre) < APART.max(APART_SHARE * prop_length).min(2.0 * APART)
        && a.axis.dot(b.axis) > -SAME_WAY
        && (a.axis.dot(b.axis) > SAME_WAY || a.centre.distance(b.centre) < HALF_FIST)
}

impl Fitter {
    /// The prop's unit, in millimetres of the hand.
    pub fn unit(&self) -> f32 {
        self.scale() / self.hand.millimetre()
    }

    pub fn on_prop(&self, socket: &Affine3A) -> HandOnProp {
        let hand = &self.hand;
        let prop_from_hand = socket.inverse();
        let fist = hand.knuckles
            + hand.palm * hand.palm_depth
            + (hand.along * FIST_ALONG + hand.palm * FIST_DEPTH) * hand.millimetre();
        HandOnProp {
            centre: prop_from_hand.transform_point3a(fist) / hand.millimetre(),
            thumbward: prop_from_hand.transform_vector3a(hand.across),
            ahead: prop_from_hand.transform_vector3a(hand.along),
        }
    }

    /// Ranks the prop's handles by its shape, by what its file says, and by what the artist has shown.
    pub fn weigh_handles(&mut self, evidence: &Evidence, hint: Option<&GripHint>) {
        let unit = self.unit();
        let mut handles = self.survey.handles.clone();
        handles.iter_mut().for_each(|handle| evidence.weigh(handle, unit));
        let direction = |way: Option<[f32; 3]>| way.and_then(|way| Vec3A::from(way).try_normalize());
        self.shown = hint.map_or_else(Wanted::default, |hint| Wanted {
            near: Some(Vec3A::from(hint.near) * unit).filter(|near| near.is_finite()),
            thumbward: direction(hint.thumbward),
            ahead: direction(hint.ahead),
        });
        if let Some(near) = self.shown.near {
            handles = self.handles_near(handles, near);
        }
        handles.sort_by(|a, b| b.merit.total().total_cmp(&a.merit.total()));
        self.set_handles(handles);
    }

    fn handles_near(&self, handles: Vec<Handle>, near: Vec3A) -> Vec<Handle> {
        let form = &self.survey.form;
        let mesh = &form.mesh;
        let on_mesh = if mesh.distance(near) > 0.0 { mesh.nearest(near, 1.0) } else { near };
        let there = |mut handle: Handle| {
            // A point in the opening of a loop is nearer to its handle than the nearest surface may be.
            let is_beside = |point: &Vec3A| {
                let offset = *point - handle.centre;
                reject(offset, handle.axis).length() < handle.radius + SHOWN_BESIDE
                    && offset.dot(handle.axis).abs() < SHOWN_ALONG
            };
            let offset = [near, on_mesh].into_iter().find(is_beside)? - handle.centre;
            match handle.purpose {
                Use::Surface { .. } => return None,
                // These have one place for the hand.
                Use::PistolGrip(_) | Use::Bail(_) => {}
                _ => handle.centre += handle.axis * offset.dot(handle.axis),
            }
            handle.merit = handle.merit.less("off the point shown", OFF_SHOWN * offset.dot(handle.axis).abs());
            self.turned_as_shown(handle)
        };
        let mut found: Vec<Handle> = handles.into_iter().filter_map(there).collect();
        if found.is_empty() {
            let point = mesh.nearest(near, 1.0);
            let outward = mesh.normal(point, SHOWN_BESIDE).normalize_or(form.axes[2]);
            found.extend(self.turned_as_shown(on_surface(form, point, outward, Merit::default())));
        }
        found
    }

    /// `None` if the handle runs across the way that the thumb should point.
    fn turned_as_shown(&self, mut handle: Handle) -> Option<Handle> {
        let Some(thumbward) = self.shown.thumbward else { return Some(handle) };
        if let Use::Surface { outward } = handle.purpose {
            handle.axis = reject(thumbward, outward).normalize_or(handle.axis);
            return Some(handle);
        }
        let agreement = handle.axis.dot(thumbward);
        let is_rolled = |usual: Vec3A| {
            let flat = |way: Vec3A| reject(way, handle.axis);
            self.shown.ahead.is_some_and(|ahead| angle_between(flat(ahead), flat(usual)) > SAME_ROLL)
        };
        match handle.purpose {
            Use::PistolGrip(gun) if agreement < 0.0 || is_rolled(gun.forward) => handle.purpose = Use::Haft,
            Use::Bail(opening) if is_rolled(opening.inward) && self.shown.ahead?.dot(opening.inward) < -SAME_WAY => {
                handle.purpose = Use::Haft;
            }
            _ => {}
        }
        handle.axis *= agreement.signum();
        (agreement.abs() > SAME_WAY || handle.straightness < 0.5).then_some(handle)
    }

    /// The best of each different place, best first.
    pub fn places(&self) -> Vec<&Handle> {
        let floor = self.handles.first().map_or(0.0, |best| best.merit.total() - UNLIKELY);
        let mut places: Vec<&Handle> = Vec::new();
        for handle in self.handles.iter().take_while(|handle| handle.merit.total() > floor) {
            if !places.iter().any(|place| is_same_place(place, handle, self.survey.form.size[0])) {
                places.push(handle);
            }
        }
        places
    }

    /// A place, and its neighbours that are as good.
    pub fn spots_of<'a>(&'a self, place: &'a Handle) -> Vec<&'a Handle> {
        let is_neighbour = |handle: &&Handle| {
            handle.merit.total() > place.merit.total() - AS_GOOD
                && handle.purpose.label() == place.purpose.label()
                && handle.axis.dot(place.axis) > SAME_WAY
                && handle.centre.distance(place.centre) < HALF_FIST
        };
        let mut spots = vec![place];
        for handle in self.handles.iter().filter(is_neighbour) {
            if spots.len() < SPOTS && spots.iter().all(|spot| spot.centre.distance(handle.centre) > SPOT_SPACING) {
                spots.push(handle);
            }
        }
        spots
    }

    /// The likeliest handle that a hand is on.
    pub fn handle_under(&self, hand: &HandOnProp) -> Option<&Handle> {
        self.handles.iter().find(|handle| {
            let offset = hand.centre - handle.centre;
            let is_on = offset.dot(handle.axis).abs() < 0.8 * HALF_FIST
                && reject(offset, handle.axis).length() < handle.radius + 0.6 * HALF_FIST;
            is_on && (handle.axis.dot(hand.thumbward) > SAME_WAY || handle.straightness < 0.5)
        })
    }

    /// A hint that asks for the grip at `socket`, in the prop's own coordinates.
    pub fn hint_for(&self, socket: &Affine3A) -> GripHint {
        let hand = self.on_prop(socket);
        let bar = self.handle_under(&hand).filter(|handle| !matches!(handle.purpose, Use::Surface { .. }));
        let (near, thumbward) = match bar.filter(|_| self.wraps()) {
            Some(bar) => {
                let along = (hand.centre - bar.centre).dot(bar.axis);
                let is_still_there = self.shown.near.is_some() && along.abs() < SHOWN_ALONG;
                let near = if is_still_there { bar.centre } else { bar.centre + bar.axis * along };
                (near, if bar.straightness < 0.5 { hand.thumbward } else { bar.axis })
            }
            None => (self.shown.near.unwrap_or_else(|| self.nearest_to_hand(socket)), hand.thumbward),
        };
        // What was asked for, so that eight rolls come back to the start.
        let ahead = self.shown.ahead.filter(|&ahead| angle_between(ahead, hand.ahead) < SAME_ROLL);
        GripHint {
            near: (near / self.unit()).to_array(),
            thumbward: Some(thumbward.to_array()),
            ahead: Some(reject(ahead.unwrap_or(hand.ahead), thumbward).normalize_or(hand.ahead).to_array()),
            ..GripHint::default()
        }
    }

    fn nearest_to_hand(&self, socket: &Affine3A) -> Vec3A {
        let hand = self.on_prop(socket);
        let reach = if self.wraps() { 0.0 } else { HALF_FIST };
        self.survey.form.mesh.nearest(hand.centre + (hand.ahead + hand.thumbward * 0.5) * 0.6 * reach, 1.0)
    }
}
