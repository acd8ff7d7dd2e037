//! Contact within a frame: a rough pass that sets goals before the body is pulled, and an exact pass at the very end.

use glam::{Quat, Vec3A};

use super::bind::BoundContactLimb;
use super::calls::ContactReport;
use super::digit::DigitJob;
use super::ground::GroundJob;
use super::pelvis::Lowest;
use super::settings::{ContactType, Extremity};
use super::state::ContactState;
use crate::api::Inputs;
use crate::frame::{Bound, LimbGoal, State};
use crate::model::math::{rotation_arc, scale_rotation, smoothstep};
use crate::model::{Posed, Skeleton};
use crate::solve::{LimbPose, Plane};

/// The limbs that have contact on, with their indices.
fn enabled(bound: &Bound) -> impl Iterator<Item = (usize, &BoundContactLimb)> {
    bound
        .contact
        .limbs
        .iter()
        .enumerate()
        .filter_map(|(index, limb)| Some((index, limb.as_ref().filter(|limb| limb.enabled)?)))
}

impl BoundContactLimb {
    /// Whether something other than the limb takes care of the markers at the tip.
    fn front_bends(&self) -> bool {
        self.sole.kind == ContactType::Normal && (self.sole.toes.is_some() || self.digit_contact)
    }

    fn plate(&self, skeleton: &Skeleton, pose: &Posed) -> [Vec3A; 6] {
        self.sole.rear_plate(skeleton, pose, self.front_bends())
    }

    /// The markers that stay above the plane. Where fingers have their own spheres, those replace the two at the tip.
    pub fn markers(&self, skeleton: &Skeleton, pose: &Posed, plane: Option<&Plane>) -> [Vec3A; 6] {
        let mut markers = self.sole.rear_plate(skeleton, pose, self.front_bends() && self.sole.toes.is_none());
        if let Some(plane) = plane {
            self.sole.nearest_face(skeleton, pose, plane, &mut markers);
        }
        markers
    }

    /// The height of the lowest marker, digit or knuckle.
    fn height(&self, skeleton: &Skeleton, pose: &Posed, plane: &Plane) -> f32 {
        let digits = self.digits.iter().filter(|_| self.digit_contact).flat_map(|digit| {
            digit.knuckles(skeleton, pose, plane).chain([digit.centre(skeleton, pose) - plane.normal * digit.radius])
        });
        let points = self.markers(skeleton, pose, Some(plane)).into_iter().chain(digits);
        points.map(|point| plane.height(point)).fold(f32::MAX, f32::min)
    }

    fn ground_job(&self, bound: &Bound, pose: &Posed, inputs: &Inputs, index: usize, dt: f32) -> GroundJob {
        let floor = inputs.floor(index);
        GroundJob {
            clip_floor: bound.contact.clip_floor,
            ground: floor.map(|(plane, _)| plane),
            plate: self.plate(&bound.skeleton, pose),
            length: bound.limbs[self.limb].length,
            weight: floor.map_or(1.0, |(_, weight)| weight),
            world_from_model: inputs.world_from_model,
            dt,
        }
    }

    /// Whether a plane is one to stay above. One that the limb's root is behind is not: to meet it, the limb would
    /// have to turn round and come out on the far side.
    fn can_meet(&self, bound: &Bound, pose: &Posed, plane: &Plane) -> f32 {
        let limb = &bound.limbs[self.limb];
        smoothstep(-0.3, 0.0, plane.height(limb.points(pose)[0]) / limb.length)
    }
}

pub fn advance(bound: &Bound, state: &mut State, pose: &Posed, inputs: &Inputs, dt: f32) {
    let (mut lowest, mut first, mut has_ground) = (Lowest::default(), None, false);
    for (index, limb) in enabled(bound) {
        // After a teleport, where a toe touched down is nowhere near.
        if dt.is_infinite() {
            state.contacts[index].landed.fill(None);
        }
        let (job, footing) = (limb.ground_job(bound, pose, inputs, index, dt), &mut state.contacts[index].footing);
        job.advance(footing);
        if limb.follow_ground && limb.extremity == Extremity::Feet {
            has_ground |= job.ground.is_some();
            let job = GroundJob { weight: 1.0, ..job };
            lowest = lowest.with(footing, job.room(footing, bound.limbs[limb.limb].points(pose), limb.plant));
            first = first.or(Some((index, job.length)));
        }
    }
    let Some((first, length)) = first else { return };
    let pelvis = &mut state.contacts[first].footing.pelvis;
    if has_ground {
        pelvis.advance(lowest, &inputs.world_from_model, bound.contact.clip_floor.normal, length, dt);
    } else {
        *pelvis = Default::default();
    }
}

/// How the body must move for its limbs to follow the ground: a turn about a point, then a drop.
pub struct Posture {
    pub pivot: Vec3A,
    pub tilt: Quat,
    pub drop: Vec3A,
}

/// Sums over the limbs of one group that follow the ground, each weighted by how much it does.
#[derive(Clone, Copy, Default)]
struct Followers {
    weight: f32,
    root: Vec3A,
    under: Vec3A,
    rise: f32,
}

/// Edits the limbs' aims, and returns what that asks of the body.
pub fn rough_pass(
    bound: &Bound,
    state: &mut State,
    pose: &Posed,
    inputs: &Inputs,
    aims: &mut [Option<LimbGoal>],
) -> Posture {
    let mut groups = [Followers::default(); 2];
    for (index, limb) in enabled(bound) {
        let at = LimbPose { skeleton: &bound.skeleton, limb: &bound.limbs[limb.limb], pose };
        let (floor, own) = (inputs.floor(index), &mut state.contacts[index]);
        own.followed = None;
        if floor.is_none() && !limb.follow_ground && !limb.plant {
            continue;
        }
        let mut job = limb.ground_job(bound, pose, inputs, index, 0.0);
        let mut aim = aims[limb.limb].unwrap_or(LimbGoal::free(&at));
        let unpinned = aim.goal.turn.is_none();
        aim.goal.turn = aim.goal.turn.or(at.goal().turn);
        let before = aim.goal;
        // A limb that has a target of its own is already where it is wanted.
        let bearing = if limb.is_leg { 1.0 } else { job.bearing() } * aim.rides[0].max(f32::from(aim.is_standing));
        job.weight *= bearing;
        if limb.follow_ground && job.weight > 0.0 {
            let (rise, group) = (job.follow(&own.footing, &mut aim.goal), &mut groups[limb.extremity as usize]);
            own.followed = Some((rise, job.weight));
            group.weight += job.weight;
            group.root += at.limb.points(pose)[0] * job.weight;
            group.under += job.under() * job.weight;
            group.rise += rise;
            aim.rides = aim.rides.map(|rides| rides * (1.0 - job.weight));
        }
        if limb.plant {
            job.plant(&own.footing, &mut aim.goal);
        }
        let moved = own.followed.is_some() || aim.goal.position.distance(before.position) > 1e-6 * at.limb.length;
        let lifted = floor.is_some_and(|(plane, weight)| {
            // The exact pass alone applies a partial weight, and lifts an end whose angle is not yet known.
            let weight = weight * limb.can_meet(bound, pose, &plane);
            weight >= 1.0 && !unpinned && limb.sole.rest_on(&at, &job.plate, &plane, 1.0, &mut aim.goal)
        });
        if moved || lifted {
            aim.is_soft |= moved;
            aims[limb.limb] = Some(aim);
        }
    }
    posture(bound, state, pose, aims, groups)
}

/// A body on all fours pitches with the ground between its hind limbs and its front ones. Then any body drops until no
/// limb has further to reach than in the clip.
fn posture(bound: &Bound, state: &State, pose: &Posed, aims: &[Option<LimbGoal>], groups: [Followers; 2]) -> Posture {
    let up = bound.contact.clip_floor.normal;
    let (mut pivot, mut tilt) = (Vec3A::ZERO, Quat::IDENTITY);
    if groups.iter().all(|group| group.weight > 0.0) {
        let [hind, front] = groups;
        let span = front.under / front.weight - hind.under / hind.weight;
        let rise = front.rise / front.weight - hind.rise / hind.weight;
        pivot = (hind.root / hind.weight).midpoint(front.root / front.weight);
        // Hands close beside the feet are a crouch, which has no length to pitch.
        let length = smoothstep(0.15, 0.35, span.length() / bound.skeleton.size());
        tilt = scale_rotation(rotation_arc(span, span + up * rise), length * hind.weight.min(front.weight).min(1.0));
    }
    let needs = enabled(bound).filter_map(|(index, limb)| {
        let (rise, weight) = state.contacts[index].followed?;
        let arm = bound.limbs[limb.limb].points(pose)[0] - pivot;
        Some(rise - (tilt * arm - arm).dot(up) * weight)
    });
    let eased = state.contacts.iter().filter_map(|own| Some(own.footing.pelvis.offset * own.followed?.1));
    let drop = needs.fold(0.0, f32::min) + eased.sum::<f32>();
    // A straight leg has nothing to spare for that ease, nor for a foot that a slope or a plant has moved sideways.
    let strains = enabled(bound).filter_map(|(index, contact)| {
        let (_, weight) = state.contacts[index].followed?;
        let at = LimbPose { skeleton: &bound.skeleton, limb: &bound.limbs[contact.limb], pose };
        let root = pivot + tilt * (at.limb.points(pose)[0] - pivot) + up * drop;
        let span = root - aims[contact.limb]?.goal.position;
        // Lowering the hip does less for a leg the further it slants, until it is no longer worth it.
        let upright = span.normalize_or_zero().dot(up);
        let steepness = upright / upright.powi(2).max(0.7);
        Some((span.length() - at.soft_start() * at.limb.reach(pose)).max(0.0) * steepness * weight)
    });
    Posture { pivot, tilt, drop: up * (drop - strains.fold(0.0, f32::max)) }
}

pub fn exact_pass(bound: &Bound, state: &mut State, pose: &mut Posed, inputs: &Inputs) {
    let skeleton = &*bound.skeleton;
    for (index, limb) in enabled(bound) {
        let own = &mut state.contacts[index];
        own.report = ContactReport { is_down: own.footing.down, ..Default::default() };
        let Some((plane, weight)) = inputs.floor(index) else {
            own.landed.fill(None);
            continue;
        };
        let weight = weight * limb.can_meet(bound, pose, &plane);
        let met = (weight > 0.0).then(|| meet(bound, limb, own, pose, inputs, (plane, weight)));
        own.report.height = met.or_else(|| Some(limb.height(skeleton, pose, &plane)));
        own.report.joint_through = plane.height(bound.limbs[limb.limb].points(pose)[1]) < 0.0;
    }
}

/// Returns the height that the limb is left at.
fn meet(
    bound: &Bound,
    contact: &BoundContactLimb,
    own: &mut ContactState,
    pose: &mut Posed,
    inputs: &Inputs,
    (plane, weight): (Plane, f32),
) -> f32 {
    let (skeleton, limb, sole) = (&*bound.skeleton, &bound.limbs[contact.limb], &contact.sole);
    let at = LimbPose { skeleton, limb, pose };
    let allowed = if weight < 1.0 { (-contact.height(skeleton, pose, &plane)).max(0.0) * (1.0 - weight) } else { 0.0 };
    let mut goal = at.goal();
    if sole.rest_on(&at, &contact.plate(skeleton, pose), &plane, weight, &mut goal) {
        limb.solve(skeleton, pose, &goal);
    }
    sole.bend_toes(skeleton, pose, &plane, weight);
    let turn = pose.turn_from_rest(skeleton, limb.end);
    for (digit, landed) in contact.digits.iter().zip(&mut own.landed).filter(|_| contact.digit_contact) {
        let (up, inward, mode, roll_stiffness) =
            (turn * sole.up, turn * sole.inward, contact.digit_mode, contact.roll_stiffness);
        let mut in_model = landed.map(|point| inputs.model_from_world.transform_point3a(point));
        DigitJob { skeleton, digit, plane, up, inward, mode, roll_stiffness, weight }.run(pose, &mut in_model);
        *landed = in_model.map(|point| inputs.world_from_model.transform_point3a(point));
    }
    // What toes and fingers could not clear by bending, the limb lifts.
    let height = contact.height(skeleton, pose, &plane);
    let depth = -height - allowed;
    let lifts = depth > 2e-6 * limb.length;
    if lifts {
        let mut goal = LimbPose { skeleton, limb, pose }.goal();
        goal.position += plane.normal * depth * weight;
        limb.solve(skeleton, pose, &goal);
    }
    let lay = if contact.lay_digits && contact.digit_contact { sole.flatness(skeleton, pose, &plane) } else { 0.0 };
    if lay > 0.0 {
        contact.digits.iter().for_each(|digit| digit.lay(skeleton, pose, &plane, lay * weight));
    }
    if lifts || lay > 0.0 { contact.height(skeleton, pose, &plane) } else { height }
}
