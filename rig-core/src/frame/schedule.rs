//! The features, and the order of a frame.

use std::sync::{Arc, OnceLock};

use glam::Affine3A;
use serde::{Deserialize, Serialize};

use super::row::Phase::{Advance, Constraints, ExactContact, FaceAndLayers, Ik, RootMotion, Simulation, Source, Stage};
use super::row::{GAZE_STAGE, Phase, Row, STAGE_COUNT, Step};
use super::{Binder, Edit, Feature, GameSpace, Playable, Reload, Stages, ik};
use crate::api::Origin;
use crate::document::Problem;
use crate::features::constraints;
use crate::features::{
    actions, body, carry, contact, events, face, floors, gait, gaze, gestures, grip, handling, hold, layers, overrides,
    placement, pointing, reach, springs, texture, twist,
};
use crate::model::{Humanoid, JointId, JointRange, Posed, Shape, Skeleton, Torso};
use crate::solve::Limb;

// In the order of binding, of Auto Setup, and of the problems that a user sees.
features! {
    hold: hold::BoundHold(),
    contact: contact::BoundContact(),
    reach: reach::BoundReach(contact),
    grips: grip::BoundGrips(contact),
    face: face::BoundFace(),
    floors: floors::BoundFloors(contact),
    gait: gait::BoundGait(contact),
    placement: placement::BoundPlacement(contact, gait),
    actions: actions::BoundActions(contact, reach, gait),
    events: events::BoundEvents(gait),
    gaze: gaze::BoundGaze(contact, reach, actions, face),
    pointing: pointing::BoundPointing(grips),
    overrides: overrides::BoundOverrides(),
    gestures: gestures::BoundGestures(pointing),
    texture: texture::BoundTexture(),
    twist: twist::BoundTwist(),
    constraints: constraints::BoundConstraints(),
    body: body::BoundBody(),
    carry: carry::BoundCarries(grips, body),
    handling: handling::BoundHandling(grips, body),
    layers: layers::BoundLayers(face),
    springs: springs::BoundSprings(contact),
}

/// A frame, from first to last. The `Ik` rows run after each stage that a feature's `afterStage` names.
#[rustfmt::skip]
const SCHEDULE: &[Row] = &[
    Row(RootMotion,        Step::Advance(events::begin)),
    Row(RootMotion,        Step::Advance(placement::note_ankles)),
    Row(RootMotion,        Step::Resolve(actions::advance)),
    Row(RootMotion,        Step::Advance(gaze::advance_turn)),

    Row(Source,            Step::Advance(actions::advance_aim)),
    Row(Source,            Step::Resolve(actions::sample)),
    Row(Source,            Step::Apply(gaze::step_round)),
    Row(Source,            Step::Game(0)),
    Row(Source,            Step::Advance(floors::advance)),
    Row(Source,            Step::Advance(gait::advance)),
    Row(Source,            Step::Advance(placement::advance_warp)),
    Row(Source,            Step::Apply(placement::turn_legs)),

    Row(Advance,           Step::Advance(hold::advance)),
    Row(Advance,           Step::Advance(grip::advance)),
    Row(Advance,           Step::Advance(handling::advance)),
    Row(Advance,           Step::Advance(carry::advance)),
    Row(Advance,           Step::Advance(gaze::advance)),
    Row(Advance,           Step::Advance(pointing::advance)),
    Row(Advance,           Step::Advance(overrides::advance)),
    Row(Advance,           Step::Advance(gestures::advance)),
    Row(Advance,           Step::Advance(placement::advance)),
    Row(Advance,           Step::Advance(contact::advance)),
    Row(Advance,           Step::Advance(events::hear_feet)),

    Row(Stage(0),          Step::Apply(carry::apply)),
    Row(Stage(GAZE_STAGE), Step::Disturb(gaze::turn_body)),
    Row(Stage(2),          Step::Apply(pointing::apply)),
    Row(Stage(3),          Step::Apply(overrides::apply)),
    Row(Stage(4),          Step::Apply(gestures::apply)),
    Row(Stage(5),          Step::Apply(gestures::apply_nods)),
    Row(Stage(6),          Step::Disturb(texture::apply)),
    Row(Stage(7),          Step::Resolve(gaze::turn_eyes)),
    Row(Stage(9),          Step::Game(9)),

    // Each limb gets one goal,
    Row(Ik,                Step::Ik(hold::set_goals)),
    Row(Ik,                Step::Ik(reach::set_goals)),
    Row(Ik,                Step::Ik(grip::set_goals)),
    Row(Ik,                Step::Ik(placement::set_goals)),
    Row(Ik,                Step::Ik(contact::set_goals)),
    // the body moves,
    Row(Ik,                Step::Ik(placement::move_body)),
    Row(Ik,                Step::Ik(contact::move_body)),
    Row(Ik,                Step::Ik(reach::pull)),
    Row(Ik,                Step::Ik(handling::move_body)),
    Row(Ik,                Step::Ik(hold::follow_body)),
    // and each limb is solved once.
    Row(Ik,                Step::Ik(ik::solve_limbs)),
    Row(Ik,                Step::Ik(carry::finish)),
    Row(Ik,                Step::Ik(handling::move_arms)),
    Row(Ik,                Step::Ik(grip::solve_second_hands)),
    Row(Ik,                Step::Ik(grip::close_fingers)),
    Row(Ik,                Step::Ik(handling::curl_fingers)),

    Row(ExactContact,      Step::Resolve(contact::exact_pass)),

    Row(Constraints,       Step::Advance(twist::advance)),
    Row(Constraints,       Step::Apply(twist::apply)),
    Row(Constraints,       Step::Apply(constraints::apply)),

    Row(Simulation,        Step::Resolve(springs::simulate)),

    Row(FaceAndLayers,     Step::Advance(layers::advance)),
    Row(FaceAndLayers,     Step::Advance(face::advance)),
    Row(FaceAndLayers,     Step::Resolve(face::resolve)),
    Row(FaceAndLayers,     Step::Resolve(layers::write)),
    Row(FaceAndLayers,     Step::Resolve(hold::report)),
    Row(FaceAndLayers,     Step::Resolve(grip::report)),
    Row(FaceAndLayers,     Step::Resolve(handling::report)),
];

/// The schedule, cut into its phases when the crate is compiled.
pub(super) const ROOT_MOTION: &[Row] = rows_of(RootMotion);
pub(super) const SOURCE: &[Row] = rows_of(Source);
pub(super) const ADVANCE: &[Row] = rows_of(Advance);
pub(super) const IK: &[Row] = rows_of(Ik);
pub(super) const EXACT_CONTACT: &[Row] = rows_of(ExactContact);
pub(super) const CONSTRAINTS: &[Row] = rows_of(Constraints);
pub(super) const SIMULATION: &[Row] = rows_of(Simulation);
pub(super) const FACE_AND_LAYERS: &[Row] = rows_of(FaceAndLayers);
pub(super) const STAGES: [&[Row]; STAGE_COUNT] = {
    let mut stages: [&[Row]; STAGE_COUNT] = [&[]; STAGE_COUNT];
    let mut stage = 0;
    while stage < STAGE_COUNT {
        stages[stage] = rows_of(Stage(stage as u8));
        stage += 1;
    }
    stages
};

/// A row that is out of order, or an IK step in another phase, does not compile.
const fn rows_of(phase: Phase) -> &'static [Row] {
    let (mut start, mut end, mut index) = (0, 0, 0);
    while index < SCHEDULE.len() {
        let Row(row_phase, step) = &SCHEDULE[index];
        assert!(index == 0 || SCHEDULE[index - 1].0.order() <= row_phase.order(), "the rows are not in order");
        assert!(matches!(row_phase, Ik) == matches!(step, Step::Ik(_)), "IK steps, and only those, are in phase Ik");
        index += 1;
        if row_phase.order() < phase.order() {
            start = index;
        }
        if row_phase.order() <= phase.order() {
            end = index;
        }
    }
    SCHEDULE.split_at(end).0.split_at(start).1
}
