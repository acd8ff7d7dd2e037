//! One character's layers: where each is, and how they advance.

use std::iter::successors;
use std::sync::Arc;

use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use super::BoundLayers;
use super::machine::{Layer, MOMENT, Rank};
use super::parameters::ParameterKind;
use super::touch::TouchPoints;
use crate::features::face::Pauses;
use crate::frame::{Bound, Edit, Feature, Reload, State, namesakes};
use crate::model::{JointId, Posed};
#[cfg(feature = "setup")]
use crate::{model::Humanoid, setup::Filler, setup::Mapping};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct LayersState {
    /// The solver's layers compiled again with the game's, which then stands in for them.
    #[serde(skip)]
    pub with_added: Option<Arc<BoundLayers>>,
    pub playing: Playing,
}

/// Each list is in the order of its counterpart in [`BoundLayers`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Playing {
    pub parameters: Vec<f32>,
    /// For each parameter that flips, whether a point is still in its ball.
    pub touched: Vec<bool>,
    pub places: Vec<Place>,
    pub slots: Vec<SlotState>,
    /// Of this frame, for the layers that advance after the face.
    pub dt: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Place {
    pub state: usize,
    /// How long the state has played. `None` before the first frame, which counts as the start.
    seconds: Option<f64>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SlotState {
    pub value: Vec3,
    /// What the clip and the face gave a shape in this frame.
    pub under: f32,
    pub left: Option<Leftover>,
}

/// The value that stays when nothing writes a slot.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Leftover {
    pub value: Vec3,
    /// The layer that left it.
    pub layer: u32,
}

impl Feature for BoundLayers {
    type State = LayersState;

    fn start(&self) -> Self::State {
        LayersState::new(self)
    }

    fn reads(&self, _: &Bound) -> Vec<JointId> {
        Vec::new()
    }

    fn keep_calls(reload: &Reload, state: &mut State) {
        let (layers, playing) = state.layers.split(&reload.bound.layers);
        let old_layers = reload.old.layers.layers(&reload.old_bound.layers);
        let (values, starts) = (&reload.old.layers.playing.parameters, old_layers.starting_values());
        for pair in namesakes(&layers.parameters, &old_layers.parameters, |parameter| &parameter.name) {
            if old_layers.parameters[pair.old].kind.is_settable() && values[pair.old] != starts[pair.old] {
                layers.set(&mut playing.parameters, pair.new, values[pair.old]);
            }
        }
    }

    /// If the edit was to the layers themselves they load afresh, so that no value is left from a target that has changed.
    fn carry_over(edit: &Edit, state: &mut State) {
        let before = edit.old.layers.layers(&edit.old_bound.layers);
        let (after, new) = state.layers.split(&edit.bound.layers);
        if before.layers != after.layers || before.slots != after.slots {
            return;
        }
        let old = &edit.old.layers.playing;
        new.places.clone_from(&old.places);
        new.slots.clone_from(&old.slots);
        // With no point, nothing but the scene's values can have flipped them.
        if edit.has_touch_point {
            new.carry_flips(after, old, before);
        }
    }

    #[cfg(feature = "setup")]
    fn set_up(filler: &mut Filler, _: &Humanoid, _: &Mapping) {
        let hidden = filler.keys_of(&filler.character.declared.hidden);
        if !hidden.is_empty() {
            filler.set("layers.hidden".to_owned(), &hidden);
        }
    }
}

impl LayersState {
    pub fn new(layers: &BoundLayers) -> Self {
        Self { with_added: None, playing: Playing::new(layers) }
    }

    /// The layers that it plays, given its solver's.
    pub fn layers<'a>(&'a self, solvers: &'a BoundLayers) -> &'a BoundLayers {
        self.with_added.as_deref().unwrap_or(solvers)
    }

    pub fn split<'a>(&'a mut self, solvers: &'a BoundLayers) -> (&'a BoundLayers, &'a mut Playing) {
        (self.with_added.as_deref().unwrap_or(solvers), &mut self.playing)
    }
}

impl Playing {
    pub fn new(bound: &BoundLayers) -> Self {
        Self {
            parameters: bound.starting_values(),
            touched: vec![false; bound.parameters.len()],
            places: bound.layers.iter().map(|layer| Place { state: layer.start, seconds: None }).collect(),
            slots: (bound.slots.iter().map(|slot| SlotState { value: slot.start, under: slot.start.x, left: None }))
                .collect(),
            dt: 0.0,
        }
    }

    /// The same moment in layers that were compiled again with a set more or less.
    pub fn carried_over(&self, old: &BoundLayers, new: &BoundLayers) -> Self {
        let mut next = Self::new(new);
        for (parameter, &value) in old.parameters.iter().zip(&self.parameters) {
            if parameter.kind.is_settable()
                && let Some(&index) = new.parameter_by_name.get(&parameter.name)
            {
                new.set(&mut next.parameters, index, value);
            }
        }
        next.carry_flips(new, self, old);
        let mut moved: Vec<Option<usize>> = Vec::new();
        for (layer, place) in old.layers.iter().zip(&self.places) {
            let is_same =
                |other: &Layer| (&other.name, other.rank, &other.set) == (&layer.name, layer.rank, &layer.set);
            let index =
                (0..new.layers.len()).find(|&index| is_same(&new.layers[index]) && !moved.contains(&Some(index)));
            moved.push(index);
            if place.seconds.is_none() {
                continue;
            }
            let Some(index) = index else { continue };
            let name = &layer.states[place.state].name;
            if let Some(state) = new.layers[index].states.iter().position(|state| state.name == *name) {
                next.places[index] = Place { state, ..*place };
            }
        }
        for (slot, state) in old.slots.iter().zip(&self.slots) {
            if let Some(&index) = new.slot_by_property.get(&slot.property) {
                let left =
                    state.left.and_then(|left| Some(Leftover { layer: moved[left.layer as usize]? as u32, ..left }));
                next.slots[index] = SlotState { left, ..*state };
            }
        }
        next
    }

    /// Takes from another compilation what touches have flipped, and which of those touches go on.
    pub fn carry_flips(&mut self, bound: &BoundLayers, from: &Self, from_bound: &BoundLayers) {
        let flips =
            |layers: &BoundLayers, index: usize| matches!(layers.parameters[index].kind, ParameterKind::Flip(_));
        for (old, parameter) in from_bound.parameters.iter().enumerate() {
            let Some(&new) = bound.parameter_by_name.get(&parameter.name) else { continue };
            if flips(from_bound, old) && flips(bound, new) {
                self.parameters[new] = from.parameters[old];
                self.touched[new] = from.touched[old];
            }
        }
    }

    /// False until a layer has played a frame.
    pub fn has_begun(&self) -> bool {
        self.places.iter().any(|place| place.seconds.is_some())
    }

    /// Senses touches and conditions, and advances the layers. An infinite `dt` settles them.
    pub fn advance(
        &mut self,
        bound: &BoundLayers,
        pose: &Posed,
        points: &TouchPoints,
        model_from_world: &Affine3A,
        dt: f32,
    ) -> Pauses {
        for ((parameter, value), touched) in bound.parameters.iter().zip(&mut self.parameters).zip(&mut self.touched) {
            match &parameter.kind {
                ParameterKind::Touch(ball) => *value = ball.feel(pose, points, model_from_world),
                ParameterKind::Flip(ball) => {
                    let was_touched = *touched;
                    *touched = ball.is_touched(ball.nearest(pose, points, model_from_world), was_touched);
                    if *touched && !was_touched {
                        *value = 1.0 - *value;
                    }
                }
                _ => {}
            }
        }
        bound.test_conditions(&mut self.parameters);
        self.dt = dt;
        self.take_exits(bound, |layer| !layer.watches);
        let is_paused = |rank: Rank| {
            let last = bound.layers.iter().zip(&self.places).rev().take_while(|(layer, _)| layer.rank >= rank);
            last.into_iter().any(|(layer, place)| layer.rank == rank && place.state != layer.start)
        };
        Pauses { blink: is_paused(Rank::BlinkPause), speech: is_paused(Rank::SpeechPause) }
    }

    /// Each layer takes one exit at most, so that every state that it passes shows for a frame.
    pub fn take_exits(&mut self, bound: &BoundLayers, wanted: impl Fn(&Layer) -> bool) {
        for (index, layer) in bound.layers.iter().enumerate().filter(|(_, layer)| wanted(layer)) {
            if self.dt.is_infinite() {
                self.settle(layer, index);
                continue;
            }
            let place = &mut self.places[index];
            let seconds = place.seconds.map_or(0.0, |seconds| seconds + f64::from(self.dt));
            *place = match layer.next(place.state, seconds as f32, &self.parameters) {
                Some(state) => Place { state, seconds: Some(0.0) },
                None => Place { seconds: Some(seconds), ..*place },
            };
        }
    }

    /// Runs a layer through the states that last only a moment, as far as the first of a loop of them. A longer wait
    /// is the rig's own timing and no ease, so it goes on.
    fn settle(&mut self, layer: &Layer, index: usize) {
        let next = |state: &usize| layer.next(*state, MOMENT, &self.parameters);
        let loops = |state: usize| successors(next(&state), next).take(layer.states.len()).any(|later| later == state);
        let place = &mut self.places[index];
        while let Some(state) = next(&place.state)
            && !loops(place.state)
        {
            if layer.is_solid() {
                for curve in &layer.states[place.state].curves {
                    self.slots[curve.slot].left = curve
                        .lingers
                        .then(|| Leftover { value: curve.values.at(&self.parameters), layer: index as u32 });
                }
            }
            *place = Place { state, seconds: Some(0.0) };
        }
    }
}
