use glam::Vec3A;
use serde::{Deserialize, Serialize};

use super::bind::BoundContact;
use super::calls::ContactReport;
use super::ground::Footing;
use crate::api::Inputs;
use crate::frame::{Bound, Edit, Feature, State};
use crate::model::JointId;
use crate::solve::Plane;
#[cfg(feature = "setup")]
use crate::{model::Humanoid, setup::Filler, setup::Mapping};

/// One contact limb of one character.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ContactState {
    pub footing: Footing,
    /// For each digit, where it touched down, in world space.
    pub landed: Vec<Option<Vec3A>>,
    pub report: ContactReport,
    /// The plane that foot placement keeps the limb above, in model space.
    pub placed: Option<Plane>,
    /// Whether it has the limb planted in a gait, where the knee is always kept out.
    pub is_walking: bool,
    /// The side that the knee or the elbow swings to while it is kept out, as a sign.
    pub swing_side: Option<f32>,
}

impl ContactState {
    /// The plane of the limb with this index, and its weight: the game's, or else foot placement's.
    pub fn floor(&self, inputs: &Inputs, index: usize) -> Option<(Plane, f32)> {
        inputs.floor(index).or(self.placed.map(|plane| (plane, 1.0)))
    }
}

impl Feature for BoundContact {
    type State = Vec<ContactState>;

    fn start(&self) -> Self::State {
        let digits = self.limbs.iter().map(|limb| limb.as_ref().map_or(0, |limb| limb.digits.len()));
        digits.map(|count| ContactState { landed: vec![None; count], ..ContactState::default() }).collect()
    }

    fn reads(&self, bound: &Bound) -> Vec<JointId> {
        let enabled = self.limbs.iter().flatten().filter(|limb| limb.enabled);
        enabled.flat_map(|limb| bound.skeleton.subtree(bound.limbs[limb.limb].end)).collect()
    }

    fn carry_over(edit: &Edit, state: &mut State) {
        if edit.keeps_motion {
            state.contact.iter_mut().zip(&edit.old.contact).for_each(|(new, old)| new.footing = old.footing);
        }
    }

    fn go_distant(_: &Bound, state: &mut State) {
        for limb in &mut state.contact {
            limb.landed.fill(None);
            *limb = ContactState { landed: std::mem::take(&mut limb.landed), ..ContactState::default() };
        }
    }

    #[cfg(feature = "setup")]
    fn set_up(filler: &mut Filler, roles: &Humanoid, mapping: &Mapping) {
        filler.feet(roles);
        filler.hands(roles);
        filler.creature(mapping);
    }
}
