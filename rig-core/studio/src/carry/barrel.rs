//! Finding a prop's line of fire. Lengths are in hands, from the middle of the fist.
//!
//! Whatever is held by a pistol grip points, and what is held by a haft does not. Failing those, a gun has a straight,
//! slender part that runs ahead of the hand and passes over the fist, where a blade passes through it. A bow has two
//! long limbs that both bend back from the fist.

use glam::{Mat3A, Quat, Vec3A};
use rigsmith_core::internal::carry::Muzzle;
use rigsmith_core::internal::grip::Place;
use rigsmith_core::internal::math::{facing, range_along, reject};

use super::shape::{FINGERS, HeldPart, HeldShape, THUMB, axes_of, mean, size_along, towards};

/// What is further ahead than this is clear of the hand.
const CLEAR_OF_HAND: f32 = 0.25;
/// A barrel's least length, and the cosines of its widest angle from the fingers and its narrowest from the palm.
const SHORTEST: f32 = 0.45;
const AHEAD: f32 = 0.4;
const SIDEWAYS: f32 = 0.55;
/// How far over the middle of the fist a barrel passes.
const OVER_FIST: std::ops::Range<f32> = 0.1..0.9;
/// The most that a gun's front is tall or, with no stock, wide, for its length.
const SLENDER: f32 = 0.7;
/// What reaches further than this behind the fist is a stock.
const STOCK: f32 = 0.7;
/// The share of the length at each end that is the muzzle or the butt.
const END: f32 = 0.03;
/// The shoulder takes a butt this share of the way from its middle to its top.
const HEEL: f32 = 0.35;
/// A bow's least length, the share of it that each limb has at least, and how far back its tips are at least.
const SHORTEST_BOW: f32 = 3.0;
const LIMB: f32 = 0.35;
const BRACE: f32 = 0.3;
/// A bow is at most this thick and this deep, for its length.
const BOW_THICKNESS: f32 = 0.15;
const BOW_DEPTH: f32 = 0.45;
/// An arrow lies this far above the middle of the fist.
const ARROW_REST: f32 = 0.3;
/// The sines within which a face counts as lying along the barrel, from the first round of its fit to the last.
const TOLERANCES: [f32; 8] = [0.3, 0.2, 0.1, 0.05, 0.05, 0.02, 0.02, 0.01];

#[derive(Clone, Copy, Debug)]
pub struct Barrel {
    pub muzzle: Vec3A,
    /// +Z along it, and +Y to the prop's top.
    pub axes: Quat,
    pub stock: Option<Vec3A>,
}

impl Barrel {
    pub fn of(muzzle: &Muzzle, shape: &HeldShape) -> Self {
        Self {
            muzzle: shape.point_from_prop(muzzle.place.position),
            axes: shape.turn_from_prop(muzzle.place.turn()),
            stock: muzzle.stock.map(|stock| shape.point_from_prop(stock)),
        }
    }

    pub fn stored(&self, shape: &HeldShape) -> Muzzle {
        let axes = facing(shape.direction_in_prop(self.ahead()), shape.direction_in_prop(self.top()));
        Muzzle {
            place: Place::new(shape.point_in_prop(self.muzzle), axes),
            stock: self.stock.map(|stock| shape.point_in_prop(stock).to_array()),
            proposed: true,
            ..Muzzle::default()
        }
    }

    pub fn ahead(&self) -> Vec3A {
        self.axes * Vec3A::Z
    }

    pub fn top(&self) -> Vec3A {
        self.axes * Vec3A::Y
    }

    pub fn find(shape: &HeldShape) -> Option<Self> {
        Self::of_bow(shape).or_else(|| match shape.part {
            HeldPart::PistolGrip { ahead, top } => {
                let ahead = along_faces(shape, ahead);
                Some(Self::along(shape, ahead, towards(top_of(shape, ahead), top)))
            }
            HeldPart::Haft => None,
            HeldPart::Other => Self::of_gun(shape),
        })
    }

    /// With a stock if the prop reaches far behind the hand.
    fn along(shape: &HeldShape, ahead: Vec3A, top: Vec3A) -> Self {
        let (back, _) = range_along(&shape.points, ahead);
        let barrel = Self { muzzle: end_of(shape, ahead), axes: facing(ahead, top), stock: None };
        Self { stock: (-back > STOCK).then(|| barrel.butt(shape)), ..barrel }
    }

    /// For a prop that is said to aim, such as a torch or a wand: along its length, to the end that is further out.
    pub fn guess(shape: &HeldShape) -> Self {
        Self::find(shape).unwrap_or_else(|| {
            let ahead = towards(shape.axes[0], shape.centre + CLEAR_OF_HAND * (THUMB + FINGERS));
            Self { muzzle: end_of(shape, ahead), axes: facing(ahead, THUMB - FINGERS), stock: None }
        })
    }

    fn of_gun(shape: &HeldShape) -> Option<Self> {
        // A barrel lies between the fingers' way and the thumb's, as the grip is raked.
        let mut ahead = (FINGERS + 0.5 * THUMB).normalize();
        for _ in 0..2 {
            let front = shape.between(ahead, CLEAR_OF_HAND, f32::MAX);
            let whole_is_long = shape.sizes[0] > 2.0 * shape.sizes[1];
            ahead = towards(if whole_is_long { shape.axes[0] } else { axes_of(&front)[0] }, ahead);
        }
        let ahead = along_faces(shape, ahead);
        let top = top_of(shape, ahead);
        let (back, length) = range_along(&shape.points, ahead);
        let front = shape.between(ahead, 0.5 * length, length);
        let barrel = Self::along(shape, ahead, top);
        let is_gun = length > SHORTEST.max(-0.8 * back)
            && ahead.dot(FINGERS) > AHEAD
            && ahead.x.abs() < SIDEWAYS
            && OVER_FIST.contains(&barrel.muzzle.dot(top))
            && OVER_FIST.contains(&mean(&front)?.dot(top))
            && size_along(&front, top) < SLENDER * length
            && (barrel.stock.is_some() || size_along(&front, top.cross(ahead)) < SLENDER * length);
        is_gun.then_some(barrel)
    }

    /// The point of the rear end that a shoulder would take.
    pub fn butt(&self, shape: &HeldShape) -> Vec3A {
        let (back, front) = range_along(&shape.points, self.ahead());
        let butt = shape.between(self.ahead(), back, back + END * (front - back));
        let middle = end_of(shape, -self.ahead());
        middle + self.top() * HEEL * (range_along(&butt, self.top()).1 - middle.dot(self.top())).max(0.0)
    }

    fn of_bow(shape: &HeldShape) -> Option<Self> {
        let [length, depth, thickness] = shape.sizes;
        let limbs = towards(shape.axes[0], THUMB);
        let (bottom, top) = range_along(&shape.points, limbs);
        let ahead = towards(shape.axes[1], FINGERS);
        let is_bow = length > SHORTEST_BOW
            && thickness < BOW_THICKNESS * length
            && depth < BOW_DEPTH * length
            && limbs.dot(THUMB) > limbs.dot(FINGERS).abs()
            && top.min(-bottom) > LIMB * length
            && [limbs, -limbs].into_iter().all(|tip| end_of(shape, tip).dot(ahead) < -BRACE);
        let middle = reject(reject(shape.centre, limbs), ahead);
        is_bow.then(|| Self { muzzle: middle + limbs * ARROW_REST, axes: facing(ahead, limbs), stock: None })
    }
}

/// The middle of the prop's furthest end in a direction.
fn end_of(shape: &HeldShape, direction: Vec3A) -> Vec3A {
    let (least, most) = range_along(&shape.points, direction);
    let end = shape.between(direction, most - END * (most - least), most);
    reject(mean(&end).unwrap_or_default(), direction) + direction * most
}

/// The direction near `rough` that most faces ahead of the hand lie along, by iteratively reweighted least squares.
/// The points' own spread would be tilted by a magazine or a sight.
fn along_faces(shape: &HeldShape, rough: Vec3A) -> Vec3A {
    /// The pull of the last estimate, as a share of all the faces'. It settles what the faces leave free.
    const INERTIA: f32 = 0.01;
    TOLERANCES.into_iter().fold(rough, |ahead, tolerance| {
        let faces = shape.points.iter().zip(&shape.normals).filter(|(point, _)| point.dot(rough) > CLEAR_OF_HAND);
        let mut spread = Mat3A::ZERO;
        let mut total = 0.0;
        for (_, &normal) in faces {
            let weight = (1.0 + (normal.dot(ahead) / tolerance).powi(2)).powi(-2);
            spread += Mat3A::from_cols(normal * normal.x, normal * normal.y, normal * normal.z) * weight;
            total += weight;
        }
        ((spread + Mat3A::IDENTITY * INERTIA * total).inverse() * ahead).normalize_or(ahead)
    })
}

/// The way up a gun: across its barrel, and along its flat sides, which are found by mean shift from the palm's normal.
fn top_of(shape: &HeldShape, ahead: Vec3A) -> Vec3A {
    /// Cosines, from the first round to the last.
    const WINDOWS: [f32; 6] = [0.7, 0.7, 0.85, 0.85, 0.95, 0.98];
    let side = WINDOWS.into_iter().fold(reject(Vec3A::X, ahead).normalize_or(Vec3A::X), |side, window| {
        let near = shape.normals.iter().map(|&normal| towards(normal, side)).filter(|normal| normal.dot(side) > window);
        reject(near.sum(), ahead).normalize_or(side)
    });
    ahead.cross(side)
}
