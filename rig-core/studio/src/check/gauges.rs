//! What is measured in each frame. Limits are parts of the character's size, and are quoted for one of 1.7 m.

use std::sync::Arc;

use glam::Vec3A;
use rigsmith_core::internal::contact::{Markers, SWING_SPEED, slot_index, slot_label, slot_path};
use rigsmith_core::internal::grip::{BoundGrip, Distance};
use rigsmith_core::internal::hold::HeldPoint;
use rigsmith_core::internal::model::{JointId, LimbId, Role, SIDES};

use super::Flaw;
use crate::grip_search::Solid;
use crate::project::Project;
use crate::scene::{Preview, STEP};

/// A millimetre.
const MM: f32 = 1.0 / 1700.0;
/// How far a held bone may be from its point, a marker under its plane, and a planted foot from where it came down.
const HOLD_LIMIT: f32 = 10.0 * MM;
const SINK_LIMIT: f32 = 4.0 * MM;
const SLIDE_LIMIT: f32 = 15.0 * MM;
/// How much a joint's displacement may change from one frame to the next, beyond twice what it does without IK.
const POP_LIMIT: f32 = 30.0 * MM;
/// The flesh that is taken to be round the trunk, the head and the legs, and how far into it a prop may go.
const FLESH: f32 = 50.0 * MM;
const OVERLAP_LIMIT: f32 = 20.0 * MM;

pub struct Reading {
    pub kind: Flaw,
    pub subject: String,
    pub path: String,
    /// In scene units.
    pub error: f32,
    pub limit: f32,
}

/// A contact limb that is down.
#[derive(Clone, Copy)]
struct Planted {
    /// In the last frame.
    markers: Markers,
    /// Since it came down.
    slid: Vec3A,
}

/// Where the limbs' middle and end joints are in one frame.
struct Places {
    with_ik: Vec<Vec3A>,
    without_ik: Vec<Vec3A>,
}

pub struct Gauges<'a> {
    project: &'a Project,
    size: f32,
    /// For each contact limb, while it is down.
    planted: Vec<Option<Planted>>,
    /// The last three frames.
    history: Vec<Places>,
    /// For each grip.
    solids: Vec<Option<Arc<Solid>>>,
}

impl<'a> Gauges<'a> {
    pub fn new(project: &'a Project, preview: &Preview) -> Self {
        let bound = preview.bound();
        let solid = |grip: &BoundGrip| {
            let posable = project.rig.posables.get(&grip.posable)?;
            project.library.get(&posable.model).ok()?.solid(&posable.colliders).ok()
        };
        Self {
            project,
            size: bound.torso.height,
            planted: vec![None; bound.contact.limbs.len()],
            history: Vec::new(),
            solids: bound.grips.grips.iter().map(solid).collect(),
        }
    }

    /// `plain` is at the same time as `solved`, with no IK.
    pub fn read(&mut self, solved: &Preview, plain: &Preview) -> Vec<Reading> {
        let mut readings = Vec::new();
        let size = self.size;
        let mut note = |kind, subject: String, path: String, error: f32, limit: f32| {
            readings.push(Reading { kind, subject, path, error, limit: limit * size });
        };
        self.holds(solved, &mut note);
        self.contacts(solved, &mut note);
        self.pops(solved, plain, &mut note);
        self.props(solved, &mut note);
        readings
    }

    fn holds(&self, preview: &Preview, note: &mut impl FnMut(Flaw, String, String, f32, f32)) {
        for (slot, hold) in self.project.rig.hold.slots().zip(&preview.state().hold) {
            let Some((HeldPoint { point, free, .. }, end)) = hold.held.zip(hold.end) else { continue };
            // A weight below 1 is meant to leave part of the way.
            let meant = (1.0 - hold.weight.value) * point.distance(free.end);
            let error = point.distance(preview.pose().position(end)) - meant;
            note(Flaw::HoldLetsGo, slot.label(), "hold.overReach".to_owned(), error, HOLD_LIMIT);
        }
    }

    fn contacts(&mut self, preview: &Preview, note: &mut impl FnMut(Flaw, String, String, f32, f32)) {
        let (bound, state) = (preview.bound(), preview.state());
        let contact = &self.project.rig.contact;
        for slot in contact.slots() {
            let index = slot_index(slot);
            let Some(limb) = bound.contact.limbs[index].as_ref().filter(|limb| limb.enabled) else { continue };
            let report = state.contact[index].report;
            let depth = -report.height().unwrap_or(0.0);
            note(Flaw::LimbSinks, slot_label(slot), format!("{}.end", slot_path(slot)), depth, SINK_LIMIT);

            let markers = limb
                .sole
                .posed(&bound.skeleton, &state.pose)
                .map(|marker| state.world_from_model.transform_point3a(marker));
            // A foot that rolls has one marker that stays.
            let slide = |Planted { markers: last, slid }| {
                let moves = markers
                    .iter()
                    .zip(last.iter())
                    .map(|(now, last)| (now - last).reject_from(bound.contact.clip_floor.normal));
                let stillest =
                    moves.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default();
                // Faster than this, it is low in its swing and not planted.
                let is_slow = stillest.length() < SWING_SPEED * bound.limbs[limb.limb].length * STEP as f32;
                if is_slow { slid + stillest } else { Vec3A::ZERO }
            };
            let slid = self.planted[index].map_or(Vec3A::ZERO, slide);
            self.planted[index] =
                (limb.plant && report.is_down() && report.height().is_some()).then_some(Planted { markers, slid });
            let path = format!("{}.plant", limb.extremity.path());
            note(
                Flaw::FootSlides,
                slot_label(slot),
                path,
                self.planted[index].map_or(0.0, |_| slid.length()),
                SLIDE_LIMIT,
            );
        }
    }

    fn pops(&mut self, solved: &Preview, plain: &Preview, note: &mut impl FnMut(Flaw, String, String, f32, f32)) {
        let bound = solved.bound();
        let joints: Vec<JointId> = bound.limbs.iter().flat_map(|limb| [limb.hinge().lower, limb.end]).collect();
        let places = |preview: &Preview| {
            joints
                .iter()
                .map(|&joint| preview.world_from_model().transform_point3a(preview.pose().position(joint)))
                .collect()
        };
        self.history.push(Places { with_ik: places(solved), without_ik: places(plain) });
        let [first, second, third] = &self.history[..] else { return };
        for (index, &joint) in joints.iter().enumerate() {
            let with = (first.with_ik[index] - 2.0 * second.with_ik[index] + third.with_ik[index]).length();
            let without = (first.without_ik[index] - 2.0 * second.without_ik[index] + third.without_ik[index]).length();
            let limb_id = LimbId::new(index / 2);
            let is_held = solved.state().hold.iter().any(|hold| hold.limb == Some(limb_id) && hold.held.is_some());
            let touching = bound.contact.limbs.iter().flatten().find(|limb| limb.limb == limb_id && limb.enabled);
            let path = match touching {
                _ if is_held => "hold.overReach".to_owned(),
                Some(limb) => format!("{}.stiffness", limb.extremity.path()),
                None => "reach".to_owned(),
            };
            note(Flaw::JointPops, bound.skeleton.label(joint), path, with - 2.0 * without, POP_LIMIT);
        }
        self.history.remove(0);
    }

    /// A prop that passes through the body, and a second hand that cannot stay on its prop.
    fn props(&self, preview: &Preview, note: &mut impl FnMut(Flaw, String, String, f32, f32)) {
        let (bound, state) = (preview.bound(), preview.state());
        for ((grip, stored), solid) in bound.grips.grips.iter().zip(&state.grips.stored).zip(&self.solids) {
            let Some(solid) = solid else { continue };
            let is_fully_on = stored.weight.value >= 1.0;
            if !is_fully_on {
                continue;
            }
            let path = format!("grips.{}", grip.name);
            let prop_from_model = stored.prop.inverse();
            let chains = [bound.humanoid.present(Role::TRUNK)]
                .into_iter()
                .chain(SIDES.map(|side| bound.humanoid.present(Role::leg(side))));
            let points = chains.flat_map(|chain| {
                let bones: Vec<_> =
                    chain.windows(2).map(|pair| [pair[0], pair[1]].map(|joint| state.pose.position(joint))).collect();
                bones.into_iter().flat_map(|[from, to]| (0..=6).map(move |step| from.lerp(to, step as f32 / 6.0)))
            });
            let gap = |point: Vec3A| solid.distance(prop_from_model.transform_point3a(point) / grip.scale) * grip.scale;
            let depth = FLESH * self.size - points.map(gap).fold(f32::MAX, f32::min);
            note(
                Flaw::GripOverlaps,
                format!("The prop of \"{}\" in the body", grip.name),
                path.clone(),
                depth,
                OVERLAP_LIMIT,
            );

            if stored.second_weight.value >= 1.0
                && let Some(second) = &grip.second
                && let Some(bound_hand) = &bound.grips.hands[second.side]
            {
                let hand = &bound_hand.hand;
                let wanted = (stored.prop * second.socket.inverse()).transform_point3a(hand.origin);
                let error = wanted.distance(state.pose.position(hand.wrist));
                note(Flaw::HoldLetsGo, format!("The second hand of \"{}\"", grip.name), path, error, HOLD_LIMIT);
            }
        }
    }
}
