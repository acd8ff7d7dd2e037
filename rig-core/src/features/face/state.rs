//! The drivers: from what the game has asked for to a weight for each expression.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Pauses;
use super::blink::Blinks;
use super::bound::{BoundFace, Overridable};
use super::resolver::Asks;
use super::settings::VrmOverride;
use super::slots::{BLINK, FIRST_EMOTION, FIRST_LOOK, SILENCE};
use super::talk::Talk;
use crate::frame::{Bound, Edit, Feature, Reload, State, namesakes};
use crate::model::JointId;
use crate::model::math::weight;
use crate::solve::Ramp;
#[cfg(feature = "setup")]
use crate::{model::Humanoid, setup::Filler, setup::Mapping};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FaceState {
    /// By slot: the weight that the game has set.
    pub asked: Vec<Ramp>,
    /// By shape: what the game's own driver asks for.
    pub driven: Vec<f32>,
    /// What layers have paused in this frame.
    pub pauses: Pauses,
    pub talk: Talk,
    pub blinks: Blinks,
    /// By slot: the weight in the last frame.
    pub levels: Vec<f32>,
    /// How far emotions were off the regions that are Per Region in the last frame.
    pub aside: f32,
    /// By shape: who asked for what in the last frame. Only the editor has it kept.
    #[serde(skip)]
    pub ledger: Option<Vec<Asks>>,
}

impl FaceState {
    pub fn new(face: &BoundFace) -> Self {
        Self {
            asked: vec![Ramp::default(); face.rules.len()],
            driven: vec![0.0; face.shapes.len()],
            blinks: Blinks::new(&face.blink),
            levels: vec![0.0; face.rules.len()],
            ..Self::default()
        }
    }

    /// Finds `levels` for a face that is on. `eyes` is how far gaze has turned them, to the left and up.
    pub fn advance(&mut self, face: &BoundFace, eyes: Vec2, pauses: Pauses, clock: f64, dt: f32) {
        for (level, asked) in self.levels.iter_mut().zip(&mut self.asked) {
            asked.step(dt);
            *level = asked.value;
        }
        let voiced = self.levels[SILENCE + 1..BLINK].iter().any(|&level| level > 0.0);
        self.talk.advance(&face.yielding, voiced, pauses.speech, clock, dt);

        let eyes = if face.looks_with_shapes { eyes } else { Vec2::ZERO };
        let add = |levels: &mut [f32], added: &[f32]| {
            levels.iter_mut().zip(added).for_each(|(level, &added)| *level = weight(*level + weight(added)));
        };
        add(&mut self.levels, &self.talk.mouth(clock));
        add(&mut self.levels[BLINK..], &[self.blinks.level(&face.blink, clock)]);
        add(&mut self.levels[FIRST_LOOK..], &[eyes.x, -eyes.x, eyes.y, -eyes.y]);
        let mut free = Overridable { speech: f32::from(!pauses.speech), blink: f32::from(!pauses.blink), look: 1.0 };
        for (level, rules) in self.levels.iter_mut().zip(&face.rules).filter(|(level, _)| **level > 0.0) {
            if rules.binary {
                *level = f32::from(*level > 0.5);
            }
            for (free, rule) in free.iter_mut().zip(rules.overrides.iter()) {
                let blocked = match rule {
                    Some(VrmOverride::Block) => level.ceil(),
                    Some(VrmOverride::Blend) => *level,
                    None => 0.0,
                };
                *free = (*free - blocked).max(0.0);
            }
        }
        // Each viseme is a whole mouth, so together they make no more than one.
        let mouths = self.levels[SILENCE + 1..BLINK].iter().sum::<f32>().max(1.0);
        let slots = self.levels[..FIRST_EMOTION].iter_mut().zip(&face.rules).enumerate();
        for (slot, (level, rules)) in slots.filter(|(_, (level, _))| **level > 0.0) {
            let (free, sharers) = match slot {
                ..BLINK => (free.speech, mouths),
                BLINK..FIRST_LOOK => (free.blink, 1.0),
                _ => (free.look, 1.0),
            };
            *level *= if rules.binary && face.has_strict_binary { free.floor() } else { free / sharers };
        }
        // An emotion does not leave for speech that it is blocking itself.
        self.aside = self.talk.aside() * if pauses.speech { 1.0 } else { free.speech };
    }
}

impl Feature for BoundFace {
    type State = FaceState;

    fn start(&self) -> Self::State {
        FaceState::new(self)
    }

    fn reads(&self, _: &Bound) -> Vec<JointId> {
        Vec::new()
    }

    fn keep_calls(reload: &Reload, state: &mut State) {
        let (face, old_face) = (&reload.bound.face, &reload.old_bound.face);
        if !face.is_on() || !old_face.is_on() {
            return;
        }
        let (new, old) = (&mut state.face, &reload.old.face);
        new.asked[..FIRST_EMOTION].copy_from_slice(&old.asked[..FIRST_EMOTION]);
        for pair in namesakes(&face.emotions, &old_face.emotions, |name| name) {
            new.asked[FIRST_EMOTION + pair.new] = old.asked[FIRST_EMOTION + pair.old];
        }
        for pair in namesakes(&reload.bound.shapes, &reload.old_bound.shapes, |shape| (&shape.mesh, &shape.name)) {
            new.driven[pair.new] = old.driven[pair.old];
        }
        new.talk.clone_from(&old.talk);
        reload.keep(&mut new.blinks.seed, |state| state.face.blinks.seed);
        reload.keep(&mut new.blinks.automatic, |state| state.face.blinks.automatic);
    }

    /// The scene and the clock say all that the face does.
    fn carry_over(_: &Edit, _: &mut State) {}

    #[cfg(feature = "setup")]
    fn set_up(filler: &mut Filler, roles: &Humanoid, _: &Mapping) {
        filler.face(roles);
    }
}
