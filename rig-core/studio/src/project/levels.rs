//! Putting a level in a scene, and readying the rig to walk it.

use std::path::Path;

use rigsmith_core::ErrorKind;
use rigsmith_core::internal::actions::{Action, RootMotion};
use rigsmith_core::internal::api::bound;
use rigsmith_core::internal::contact::Extremity;
use rigsmith_core::internal::document::{Ground, GroundKind};
use rigsmith_core::internal::error::{InFile, Result, fault};

use super::library::resolve;
use super::open::Project;

/// A clip travels when it ends further from its start than this share of the body's height.
const LEAST_TRAVEL: f32 = 0.1;

impl Project {
    /// A file as a surface, with its origin at the world's. Without a scale, its unit is taken for a metre.
    pub fn level(&self, source: &str, scale: Option<f32>) -> Result<Ground> {
        let model = self.library.get(&resolve(Path::new("."), source))?;
        if model.tree().triangles.is_empty() {
            let cause = "it has no triangles, so there is nothing to walk on";
            return Err(fault(ErrorKind::Invalid, cause, "Export the level with its meshes.")).in_file(source);
        }
        let size = [scale.unwrap_or_else(|| self.units(1.0)); 3];
        Ok(Ground { kind: GroundKind::Mesh, model: Some(model.source.clone()), size, ..Ground::default() })
    }

    /// Switches on foot placement, and the contact of every leg.
    pub fn switch_on_placement(&mut self) {
        let contact = &mut self.rig.contact;
        contact.feet.enabled = true;
        contact.hands.enabled |= contact.additional.iter().any(|limb| limb.group == Some(Extremity::Hands));
        self.rig.placement.enabled = true;
    }

    /// For clips as they are on any ground. Footholds belong to the ground that they were chosen on.
    pub fn without_placement(&self) -> Self {
        let mut unplaced = self.clone();
        unplaced.rig.placement.enabled = false;
        unplaced
    }

    /// Gives root motion to an action or a clip that travels, which would otherwise leave its path and jump back. A clip
    /// gets an action of its own name for that. True if the rig has changed.
    pub fn root_travel_of(&mut self, name: &str) -> bool {
        let solver = self.solver();
        let (actions, height) = (&bound(&solver).actions, bound(&solver).torso.height);
        let by_index =
            || bound(&solver).clips.get(name.parse::<usize>().ok()?).and_then(|it| actions.find(&it.clip.name));
        let Some(tree) = actions.find(name).or_else(by_index).map(|index| &actions.trees[index]) else { return false };
        let travels = |clip: usize| {
            let RootMotion { shift, .. } = actions.bank.facts(clip).root_motion(0.0, 1.0, actions.bank.up);
            shift.length() > LEAST_TRAVEL * height
        };
        if tree.root_motion || !tree.leaves.iter().any(|leaf| travels(leaf.clip)) {
            return false;
        }
        let of_clip = Action { clip: tree.name.clone(), looping: tree.looping, ..Action::default() };
        self.rig.motion.actions.entry(tree.name.clone()).or_insert(of_clip).root_motion = true;
        true
    }
}
