//! What every feature must say of itself, and the macro that makes a bound rig and a character's state from the list.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Bound, Reload, State};
use crate::model::JointId;
#[cfg(feature = "setup")]
use crate::{model::Humanoid, setup::Filler, setup::Mapping};

/// A feature in its bound form. Its steps are rows of the [schedule](super::schedule).
pub trait Feature {
    /// What one character keeps from frame to frame. A game can save it as bytes.
    type State: Clone + Serialize + DeserializeOwned;

    fn start(&self) -> Self::State;

    /// The joints whose model matrices it reads before the `Constraints` phase, other than the joints of limbs. The
    /// matrices of fingers that nobody names here are stale until then.
    fn reads(&self, bound: &Bound) -> Vec<JointId>;

    /// Takes up what was under way before the editor bound the rig again. `state` is from [`Self::start`], and has been
    /// played to the same moment.
    fn carry_over(edit: &Edit, state: &mut State);

    /// Takes over what a game has set by its calls, when it reloads the export. [`Self::carry_over`] follows. A feature
    /// with no `calls.rs` has nothing to keep.
    fn keep_calls(_reload: &Reload, _state: &mut State) {}

    /// Forgets what would be out of date when its rows run again, as the character becomes distant. It must not allocate.
    fn go_distant(_bound: &Bound, _state: &mut State) {}

    /// Its part of Auto Setup, if it has one. `roles` are as the artist has them.
    #[cfg(feature = "setup")]
    fn set_up(_filler: &mut Filler, _roles: &Humanoid, _mapping: &Mapping) {}
}

/// A change to the rig of a character that is playing.
pub struct Edit<'a> {
    pub bound: &'a Bound,
    pub old_bound: &'a Bound,
    pub old: &'a State,
    /// False where the scene's cues have set the motion going again by themselves.
    pub keeps_motion: bool,
    /// Whether there is a point that could have flipped a touch.
    pub has_touch_point: bool,
}

/// Declares `Bound` and `State`, with a field for each feature. An entry is the field, the type that implements
/// [`Feature`], and the earlier features that its `bind` function is given.
macro_rules! features {
    ($($name:ident: $feature:ident::$bound:ident($($needs:ident),*),)*) => {
        /// A rig in the form that frames run.
        pub struct Bound {
            pub skeleton: Arc<Skeleton>,
            pub shapes: Vec<Shape>,
            pub rest_weights: Vec<f32>,
            pub clips: Vec<Playable>,
            pub humanoid: Humanoid,
            pub torso: Torso,
            /// Every limb that IK may bend. Features that name the same bones share one.
            pub limbs: Vec<Limb>,
            /// For each stage, whether any IK follows it.
            pub has_ik: [bool; STAGE_COUNT],
            /// The joints under each wrist, where no feature reads their matrices.
            pub idle_fingers: [JointRange; 2],
            pub problems: Vec<Problem>,
            /// How many of the skeleton's nodes are the game's bones. They come first.
            pub bone_count: usize,
            /// Where a game's skeleton has a model space of its own.
            pub game_space: Option<GameSpace>,
            /// For binding again, to a game's skeleton. The editor's solvers have none.
            pub origin: Option<Arc<Origin>>,
            /// Tells its saved states from another solver's. It is found when the first is saved or loaded.
            pub fingerprint: OnceLock<u32>,
            $(pub $name: $feature::$bound,)*
        }

        /// One character.
        #[derive(Clone, Serialize, Deserialize)]
        pub struct State {
            pub stages: Stages,
            pub detail: DetailState,
            pub skips_easing: bool,
            /// Seconds since the instance was made.
            pub clock: f64,
            /// The limbs of effectors that the game added. Their indices follow those of the solver's limbs.
            pub added_limbs: Vec<Limb>,
            pub pose: Posed,
            /// Of the shapes.
            pub weights: Vec<f32>,
            /// The root of the last frame.
            pub world_from_model: Affine3A,
            $(pub $name: <$feature::$bound as Feature>::State,)*
        }

        impl Bound {
            pub(super) fn bind_features(mut binder: Binder) -> Self {
                $(let $name = $feature::$bound::bind(&mut binder, $(&$needs),*);)*
                let subject = binder.subject;
                Self {
                    skeleton: subject.skeleton.clone(),
                    shapes: subject.shapes.to_vec(),
                    rest_weights: subject.shapes.iter().map(|shape| shape.weight).collect(),
                    clips: subject.clips.to_vec(),
                    humanoid: binder.humanoid,
                    torso: binder.torso,
                    limbs: binder.limbs,
                    has_ik: binder.has_ik,
                    idle_fingers: Default::default(),
                    problems: binder.problems,
                    bone_count: subject.skeleton.len(),
                    game_space: None,
                    origin: None,
                    fingerprint: OnceLock::new(),
                    $($name,)*
                }
            }

            pub(super) fn joints_read(&self) -> Vec<JointId> {
                [$(self.$name.reads(self)),*].concat()
            }

            #[cfg(feature = "setup")]
            pub fn set_up_features(filler: &mut crate::setup::Filler, roles: &Humanoid, found: &crate::setup::Mapping) {
                $($feature::$bound::set_up(filler, roles, found);)*
            }
        }

        impl State {
            pub fn at_rest(bound: &Bound) -> Self {
                Self {
                    stages: Stages::default(),
                    detail: DetailState::default(),
                    skips_easing: false,
                    clock: 0.0,
                    added_limbs: Vec::new(),
                    pose: Posed::at_rest(&bound.skeleton),
                    weights: bound.rest_weights.clone(),
                    world_from_model: Affine3A::IDENTITY,
                    $($name: bound.$name.start(),)*
                }
            }

            pub fn keep_calls(&mut self, reload: &Reload) {
                $($feature::$bound::keep_calls(reload, self);)*
            }

            pub(super) fn go_distant(&mut self, bound: &Bound) {
                $($feature::$bound::go_distant(bound, self);)*
            }

            pub fn carry_over(&mut self, edit: &Edit) {
                $($feature::$bound::carry_over(edit, self);)*
            }
        }
    };
}
