//! A game's calls on contact. Lengths are in model units.

use serde::{Deserialize, Serialize};

use super::settings::{ContactSlot, slot_index};
use crate::api::Instance;

/// How one contact limb fared in the last frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ContactReport {
    pub(crate) height: Option<f32>,
    pub(crate) is_down: bool,
    pub(crate) joint_through: bool,
}

impl ContactReport {
    /// The lowest marker's height over the plane: negative when the limb could not get clear. `None` with no plane.
    pub fn height(&self) -> Option<f32> {
        self.height
    }

    /// Whether the clip has the limb on its floor.
    pub fn is_down(&self) -> bool {
        self.is_down
    }

    /// Whether the knee or the elbow is behind the plane. Contact prevents that only where the rig asks it to.
    pub fn joint_through(&self) -> bool {
        self.joint_through
    }
}

impl Instance {
    /// How a contact limb fared. `None` when the rig has no such limb.
    pub fn contact(&self, limb: ContactSlot) -> Option<ContactReport> {
        self.solver.0.contact.limbs.get(slot_index(limb))?.as_ref()?;
        Some(self.state.contact[slot_index(limb)].report)
    }
}
