//! The features, and the order of a frame.

use std::sync::{Arc, OnceLock};

use glam::Affine3A;
use serde::{Deserialize, Serialize};

use super::Detail::{Distant, Full, Medium};
use super::row::Phase::{
    Advance, Constraints, ExactContact, FaceAndLayers, Ik, Report, RootMotion, Simulation, Source, Stage,
};
use super::row::{GAZE_STAGE, MAX_ROWS, Phase, Row, STAGE_COUNT, Step};
use super::{Binder, DetailState, Edit, Feature, GameSpace, Playable, Reload, Stages, ik};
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

/// A frame, from first to last. The `Ik` rows run after each stage that a feature's `afterStage` names. The second
/// column is the furthest level of detail at which a row runs. Springs fade themselves, beyond `Full`.
#[rustfmt::skip]
const SCHEDULE: &[Row] = &[
    Row(RootMotion,        Distant, Step::Advance(events::begin)),
    Row(RootMotion,        Medium,  Step::Advance(placement::note_ankles)),
    Row(RootMotion,        Distant, Step::Resolve(actions::advance)),
    Row(RootMotion,        Distant, Step::Advance(gaze::advance_turn)),

    Row(Source,            Distant, Step::Advance(actions::advance_aim)),
    Row(Source,            Distant, Step::Resolve(actions::sample)),
    Row(Source,            Distant, Step::Apply(gaze::step_round)),
    Row(Source,            Distant, Step::Game(0)),
    Row(Source,            Medium,  Step::Advance(floors::advance)),
    Row(Source,            Distant, Step::Advance(gait::advance)),
    Row(Source,            Medium,  Step::Advance(placement::advance_warp)),
    Row(Source,            Medium,  Step::Apply(placement::turn_legs)),

    Row(Advance,           Distant, Step::Advance(hold::advance)),
    Row(Advance,           Distant, Step::Advance(grip::advance)),
    Row(Advance,           Distant, Step::Advance(handling::advance)),
    Row(Advance,           Distant, Step::Advance(carry::advance)),
    Row(Advance,           Medium,  Step::Advance(gaze::advance)),
    Row(Advance,           Distant, Step::Advance(pointing::advance)),
    Row(Advance,           Distant, Step::Advance(overrides::advance)),
    Row(Advance,           Distant, Step::Advance(gestures::advance)),
    Row(Advance,           Medium,  Step::Advance(placement::advance)),
    Row(Advance,           Medium,  Step::Advance(contact::advance)),
    Row(Advance,           Distant, Step::Advance(events::hear_feet)),

    Row(Stage(0),          Distant, Step::Apply(carry::apply)),
    Row(Stage(GAZE_STAGE), Medium,  Step::Disturb(gaze::turn_body)),
    Row(Stage(2),          Distant, Step::Apply(pointing::apply)),
    Row(Stage(3),          Distant, Step::Apply(overrides::apply)),
    Row(Stage(4),          Distant, Step::Overlay(gestures::apply)),
    Row(Stage(5),          Distant, Step::Overlay(gestures::apply_nods)),
    Row(Stage(6),          Full,    Step::Disturb(texture::apply)),
    Row(Stage(7),          Full,    Step::Resolve(gaze::turn_eyes)),
    Row(Stage(9),          Distant, Step::Game(9)),

    // Each limb gets one goal,
    Row(Ik,                Medium,  Step::Ik(hold::set_goals)),
    Row(Ik,                Medium,  Step::Ik(reach::set_goals)),
    Row(Ik,                Distant, Step::Ik(grip::set_goals)),
    Row(Ik,                Medium,  Step::Ik(placement::set_goals)),
    Row(Ik,                Medium,  Step::Ik(contact::set_goals)),
    // the body moves,
    Row(Ik,                Medium,  Step::Ik(placement::move_body)),
    Row(Ik,                Medium,  Step::Ik(contact::move_body)),
    Row(Ik,                Medium,  Step::Ik(reach::pull)),
    Row(Ik,                Distant, Step::Ik(handling::move_body)),
    Row(Ik,                Medium,  Step::Ik(hold::follow_body)),
    // and each limb is solved once.
    Row(Ik,                Distant, Step::Ik(ik::solve_limbs)),
    Row(Ik,                Distant, Step::Ik(carry::finish)),
    Row(Ik,                Distant, Step::Ik(handling::move_arms)),
    Row(Ik,                Distant, Step::Ik(grip::solve_second_hands)),
    Row(Ik,                Medium,  Step::Ik(grip::close_fingers)),
    Row(Ik,                Medium,  Step::Ik(handling::curl_fingers)),

    Row(ExactContact,      Medium,  Step::Resolve(contact::exact_pass)),

    Row(Constraints,       Distant, Step::Advance(twist::advance)),
    Row(Constraints,       Distant, Step::Apply(twist::apply)),
    Row(Constraints,       Distant, Step::Apply(constraints::apply)),

    Row(Simulation,        Distant, Step::Resolve(springs::simulate)),

    Row(FaceAndLayers,     Distant, Step::Advance(layers::advance)),
    Row(FaceAndLayers,     Distant, Step::Advance(face::advance)),
    Row(FaceAndLayers,     Full,    Step::Resolve(face::resolve)),
    Row(FaceAndLayers,     Distant, Step::Resolve(layers::write)),

    Row(Report,            Distant, Step::Resolve(hold::report)),
    Row(Report,            Distant, Step::Resolve(grip::report)),
    Row(Report,            Distant, Step::Resolve(handling::report)),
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
pub(super) const REPORT: &[Row] = rows_of(Report);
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
        let Row(row_phase, furthest, step) = &SCHEDULE[index];
        assert!(index == 0 || SCHEDULE[index - 1].0.order() <= row_phase.order(), "the rows are not in order");
        assert!(matches!(row_phase, Ik) == matches!(step, Step::Ik(_)), "IK steps, and only those, are in phase Ik");
        assert!(!matches!((row_phase, furthest), (Ik, Full)), "a pass of IK fades as one, beyond Medium");
        index += 1;
        if row_phase.order() < phase.order() {
            start = index;
        }
        if row_phase.order() <= phase.order() {
            end = index;
        }
    }
    assert!(end - start <= MAX_ROWS, "the phase has more rows than `unrolled` visits");
    SCHEDULE.split_at(end).0.split_at(start).1
}
