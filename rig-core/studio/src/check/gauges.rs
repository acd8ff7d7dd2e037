//! What is measured of the solver's own work. Limits are parts of the character's size, and are quoted for one of 1.7 m.

use glam::Vec3A;
use rigsmith_core::internal::contact::{Markers, SWING_SPEED, slot_index};
use rigsmith_core::internal::hold::HeldPoint;
use rigsmith_core::internal::model::JointId;

use super::finding::{Flaw, Subject};
use super::reading::{MM, Reading};
use crate::project::Project;
use crate::scene::{Preview, STEP};

/// How far a held bone may be from its point, a marker under its plane, and a planted foot from where it came down.
pub const HOLD_LIMIT: f32 = 10.0 * MM;
const SINK_LIMIT: f32 = 4.0 * MM;
const SLIDE_LIMIT: f32 = 15.0 * MM;
/// How much a joint's displacement may change from one frame to the next, beyond twice what it does without IK.
pub const POP_LIMIT: f32 = 30.0 * MM;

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
}

impl<'a> Gauges<'a> {
    pub fn new(project: &'a Project, preview: &Preview) -> Self {
        let bound = preview.bound();
        Self { project, size: bound.torso.height, planted: vec![None; bound.contact.limbs.len()], history: Vec::new() }
    }

    /// `plain` is at the same time as `solved`, with no IK.
    pub fn read(&mut self, solved: &Preview, plain: &Preview) -> Vec<Reading> {
        let mut readings = Vec::new();
        let size = self.size;
        let mut note = |kind, on, error: f32, limit: f32| readings.push(Reading::new(kind, on, error, limit * size));
        self.holds(solved, &mut note);
        self.contacts(solved, &mut note);
        self.pops(solved, plain, &mut note);
        readings
    }

    fn holds(&self, preview: &Preview, note: &mut impl FnMut(Flaw, Subject, f32, f32)) {
        for (slot, hold) in self.project.rig.hold.slots().zip(&preview.state().hold) {
            let Some((HeldPoint { point, free, .. }, end)) = hold.held.zip(hold.end) else { continue };
            // A weight below 1 is meant to leave part of the way.
            let meant = (1.0 - hold.weight.value) * point.distance(free.end);
            let error = point.distance(preview.pose().position(end)) - meant;
            note(Flaw::HoldLetsGo, Subject::Hold(slot), error, HOLD_LIMIT);
        }
    }

    fn contacts(&mut self, preview: &Preview, note: &mut impl FnMut(Flaw, Subject, f32, f32)) {
        let (bound, state) = (preview.bound(), preview.state());
        let contact = &self.project.rig.contact;
        for slot in contact.slots() {
            let index = slot_index(slot);
            let Some(limb) = bound.contact.limbs[index].as_ref().filter(|limb| limb.enabled) else { continue };
            let report = state.contact[index].report;
            let depth = -report.height().unwrap_or(0.0);
            note(Flaw::LimbSinks, Subject::Contact(slot), depth, SINK_LIMIT);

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
            note(
                Flaw::FootSlides,
                Subject::Contact(slot),
                self.planted[index].map_or(0.0, |_| slid.length()),
                SLIDE_LIMIT,
            );
        }
    }

    fn pops(&mut self, solved: &Preview, plain: &Preview, note: &mut impl FnMut(Flaw, Subject, f32, f32)) {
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
            note(Flaw::JointPops, Subject::Joint(joint), with - 2.0 * without, POP_LIMIT);
        }
        self.history.remove(0);
    }
}
