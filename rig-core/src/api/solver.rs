use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::clip_data::read_clip_data;
use super::export::not_exported;
use super::foreign::Origin;
use super::instance::Instance;
use crate::document::{Problem, Rig};
use crate::error::{InFile, Result};
use crate::files::{beside, read};
use crate::frame::{Bound, Subject};
use crate::model::{Role, Transform};

/// A rig bound to a skeleton. It never changes, and is cheap to clone and to share between threads.
///
/// Bones are numbered as the nodes of the model's glTF file are, or as the game has them after
/// [`for_skeleton`](Self::for_skeleton).
#[derive(Clone)]
pub struct Solver(pub(crate) Arc<Bound>);

impl fmt::Debug for Solver {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Solver");
        fields.field("bone_count", &self.bone_count()).field("problems", &self.problems()).finish_non_exhaustive()
    }
}

impl Solver {
    /// Loads a rig that was exported, with the clip data beside it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let rig = Rig::from_json(&read(path)?).in_file(path)?;
        let data_path = rig.clip_data.as_ref().map(|name| beside(path, name));
        let data = data_path.as_deref().map(read).transpose()?;
        Self::from_rig(rig, data.as_deref()).in_file(data_path.as_deref().unwrap_or(path))
    }

    /// The same from memory: the exported rig file and its clip data.
    pub fn from_export(rig: &[u8], clip_data: &[u8]) -> Result<Self> {
        Self::from_rig(Rig::from_json(rig)?, Some(clip_data))
    }

    fn from_rig(rig: Rig, clip_data: Option<&[u8]>) -> Result<Self> {
        let (Some(clip_data), Some(_)) = (clip_data, &rig.clip_data) else {
            return Err(not_exported());
        };
        let (skeleton, keys) = rig.stored_skeleton();
        let clips = read_clip_data(clip_data, &skeleton, rig.shapes.len())?;
        Ok(Origin { rig, keys, skeleton: Arc::new(skeleton), clips }.solver())
    }

    /// Imports a glTF, GLB or VRM file and runs Auto Setup on it. The hold, foot contact and the face are on,
    /// with no weights and no blinking, so they wait only for their inputs.
    #[cfg(all(feature = "gltf", feature = "setup"))]
    pub fn from_gltf(path: impl AsRef<Path>) -> Result<Self> {
        use crate::frame::Playable;
        use crate::gltf::{Document, import};
        use crate::setup::auto_setup;

        let path = path.as_ref();
        let character = import(&Document::open(path)?).in_file(path)?;
        let (mut rig, mut keys) = Default::default();
        auto_setup(&character, &mut rig, &mut keys)?;
        rig.hold.enabled = true;
        rig.contact.feet.enabled = true;
        rig.face.enabled = true;
        rig.face.blink.enabled = false;
        let clips: Vec<_> = character.clips.iter().map(|clip| Playable { clip: clip.clone(), looping: true }).collect();
        for joint in character.skeleton.joints() {
            rig.mention(&mut keys, &character.skeleton, joint);
        }
        rig.materials = character.material_values();
        rig.shapes = character.shapes;
        Ok(Origin { rig, keys, skeleton: character.skeleton, clips }.solver())
    }

    /// One character's state, at rest.
    pub fn instance(&self) -> Instance {
        Instance::new(self.clone())
    }

    /// What binding found wrong. The features that they name are off or limited.
    pub fn problems(&self) -> &[Problem] {
        &self.0.problems
    }

    /// How many bones a pose has.
    pub fn bone_count(&self) -> usize {
        self.0.bone_count
    }

    /// A bone's name, which may be empty or repeated. `None` past the last bone.
    pub fn bone_name(&self, bone: usize) -> Option<&str> {
        self.0.joint_of_bone(bone).map(|joint| self.0.skeleton.name(joint))
    }

    /// A bone's parent. `None` for one at the top, and past the last bone.
    pub fn bone_parent(&self, bone: usize) -> Option<usize> {
        let joint = self.0.joint_of_bone(bone).filter(|&joint| !self.0.is_top(joint))?;
        self.0.skeleton.parent(joint).map(|parent| self.0.skeleton.node(parent).index())
    }

    /// A bone's transform at rest, relative to its parent. `None` past the last bone.
    pub fn bone_rest(&self, bone: usize) -> Option<Transform> {
        self.0.joint_of_bone(bone).map(|joint| self.0.skeleton.rest().get(joint).plain())
    }

    /// The first bone with this name.
    #[must_use]
    pub fn find_bone(&self, name: &str) -> Option<usize> {
        self.0.skeleton.find(name).map(|joint| self.0.skeleton.node(joint).index())
    }

    /// The bone of a VRM 1.0 role such as `leftHand`.
    #[must_use]
    pub fn role_bone(&self, role: &str) -> Option<usize> {
        self.0.humanoid.get(Role::from_name(role)?).map(|joint| self.0.skeleton.node(joint).index())
    }

    /// The name of each shape's mesh and its own, in the order of [`Instance::shape_weights`].
    pub fn shape_names(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.shapes.iter().map(|shape| (shape.mesh.as_str(), shape.name.as_str()))
    }

    /// The names of the clips that can be played.
    pub fn clip_names(&self) -> impl Iterator<Item = &str> {
        self.0.clips.iter().map(|playable| playable.clip.name.as_str())
    }

    /// The names of the stored grips.
    pub fn grip_names(&self) -> impl Iterator<Item = &str> {
        self.0.grips.grips.iter().map(|grip| grip.name.as_str())
    }
}

pub fn bind(rig: &Rig, subject: &Subject) -> Solver {
    Solver(Arc::new(Bound::new(rig, subject)))
}

pub fn bound(solver: &Solver) -> &Bound {
    &solver.0
}
