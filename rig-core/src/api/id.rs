//! Names that are looked up once, for the calls that a game makes on every frame.

use super::instance::Instance;
use super::solver::Solver;
use crate::features::face::ExpressionKind;
use crate::model::Transform;
use crate::solve::Ramp;

/// What an [`Id`] stands for, and so which calls take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IdKind {
    /// An action or a clip, for [`Instance::play_id`].
    Action,
    /// As [`Instance::set_blend_parameter`].
    BlendParameter,
    /// One of the rig's own, as [`Instance::set_layer_parameter`].
    LayerParameter,
    /// As [`Instance::set_emotion`].
    Emotion,
    /// As [`Instance::set_viseme`].
    Viseme,
    /// A grip's weight, and its prop for [`Instance::transform`] and [`Instance::place`].
    Grip,
    /// By its grip's name, as [`Instance::set_second_hand_weight`].
    SecondHand,
    /// By its grip's name, as [`Instance::set_carry_weight`].
    Carry,
    /// As [`Instance::set_override_weight`].
    Override,
    /// For [`Instance::transform`].
    Socket,
    /// By its grip's name, for [`Instance::transform`].
    Muzzle,
}

/// In the order of their declaration.
const KINDS: [IdKind; 11] = {
    use IdKind::*;
    [Action, BlendParameter, LayerParameter, Emotion, Viseme, Grip, SecondHand, Carry, Override, Socket, Muzzle]
};
const INDEX_BITS: u32 = 24;

/// A name that [`Solver::id`] has looked up. It holds for that solver's instances only. It converts to and from a
/// number, which is never 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Id(u32);

impl Id {
    fn new(kind: IdKind, index: usize) -> Option<Self> {
        (index < 1 << INDEX_BITS).then(|| Self((kind as u32 + 1) << INDEX_BITS | index as u32))
    }

    fn kind(self) -> Option<IdKind> {
        KINDS.get(((self.0 >> INDEX_BITS) as usize).checked_sub(1)?).copied()
    }

    fn index(self) -> usize {
        self.0 as usize % (1 << INDEX_BITS)
    }
}

impl From<Id> for u32 {
    fn from(id: Id) -> Self {
        id.0
    }
}

impl From<u32> for Id {
    fn from(number: u32) -> Self {
        Self(number)
    }
}

impl Solver {
    /// Looks a name up once. `None` when the rig has no such thing, as for the second hand of a grip with one.
    #[must_use]
    pub fn id(&self, kind: IdKind, name: &str) -> Option<Id> {
        let bound = &self.0;
        let is_it = |known: &str| known == name;
        let grip = || self.grip_index(name);
        let index = match kind {
            IdKind::Action => bound.actions.find(name),
            IdKind::BlendParameter => self.blend_parameter_names().position(is_it),
            IdKind::LayerParameter => bound.layers.parameter_by_name.get(name).copied(),
            IdKind::Emotion => bound.face.slot(ExpressionKind::Emotion, name),
            IdKind::Viseme => bound.face.slot(ExpressionKind::Viseme, name),
            IdKind::Grip => grip(),
            IdKind::SecondHand => grip().filter(|&grip| bound.grips.grips[grip].second.is_some()),
            IdKind::Carry => grip().filter(|&grip| bound.carry.carries.iter().any(|carry| carry.grip == grip)),
            IdKind::Override => self.override_names().position(is_it),
            IdKind::Socket => self.socket_names().position(is_it),
            IdKind::Muzzle => grip().filter(|&grip| bound.carry.muzzles[grip].is_some()),
        };
        Id::new(kind, index?)
    }
}

impl Instance {
    /// [`play`](Self::play) for an action's id.
    #[must_use = "false means that it is not the id of an action"]
    pub fn play_id(&mut self, action: Id) -> bool {
        action.kind() == Some(IdKind::Action) && self.play_at(action.index())
    }

    /// Sets a parameter, or ramps a weight over `seconds`, as the call that takes its name does. Parameters ease as the
    /// rig says, and ignore `seconds`.
    #[must_use = "false means that nothing was set"]
    pub fn set_value(&mut self, id: Id, value: f32, seconds: f32) -> bool {
        let (state, index) = (&mut self.state, id.index());
        let ramp = match id.kind() {
            Some(IdKind::BlendParameter) => return self.set_blend_parameter_at(index, value),
            Some(IdKind::LayerParameter) => {
                return self
                    .layer_parameter_place(index)
                    .is_some_and(|place| self.set_layer_parameter_at(place, value));
            }
            Some(IdKind::Emotion | IdKind::Viseme) => state.face.asked.get_mut(index),
            Some(IdKind::Grip) => state.grips.stored.get_mut(index).map(|grip| &mut grip.weight),
            Some(IdKind::SecondHand) => state.grips.stored.get_mut(index).map(|grip| &mut grip.second_weight),
            Some(IdKind::Carry) => state.carry.weights.get_mut(index),
            Some(IdKind::Override) => state.overrides.weights.get_mut(index),
            Some(IdKind::Action | IdKind::Socket | IdKind::Muzzle) | None => None,
        };
        let Some(ramp) = ramp else { return false };
        ramp.go_to(value, seconds);
        true
    }

    /// How far a parameter or a weight has come. `None` for an id that has no value.
    #[must_use]
    pub fn value(&self, id: Id) -> Option<f32> {
        let (state, index) = (&self.state, id.index());
        let of = |ramp: Option<&Ramp>| ramp.map(|ramp| ramp.value);
        match id.kind()? {
            IdKind::BlendParameter => state.actions.mixer.parameters.get(index).map(|parameter| parameter.eased.value),
            IdKind::LayerParameter => Some(state.layers.playing.parameters[self.layer_parameter_place(index)?]),
            IdKind::Emotion | IdKind::Viseme => of(state.face.asked.get(index)),
            IdKind::Grip => of(state.grips.stored.get(index).map(|grip| &grip.weight)),
            IdKind::SecondHand => of(state.grips.stored.get(index).map(|grip| &grip.second_weight)),
            IdKind::Carry => of(state.carry.weights.get(index)),
            IdKind::Override => of(state.overrides.weights.get(index)),
            IdKind::Action | IdKind::Socket | IdKind::Muzzle => None,
        }
    }

    /// Where a grip's prop, a muzzle or a socket is in the world. `None` for any other id.
    #[must_use]
    pub fn transform(&self, id: Id) -> Option<Transform> {
        match id.kind()? {
            IdKind::Grip => self.prop_transform_at(id.index()),
            IdKind::Muzzle => self.muzzle_transform_at(id.index()),
            IdKind::Socket => self.socket_transform_at(id.index()),
            _ => None,
        }
    }

    /// [`place_prop`](Self::place_prop) for a grip's id.
    #[must_use = "false means that it is not the id of a grip, or that its prop cannot stand there"]
    pub fn place(&mut self, grip: Id, prop: Option<Transform>) -> bool {
        grip.kind() == Some(IdKind::Grip) && self.place_prop_at(grip.index(), prop)
    }
}
