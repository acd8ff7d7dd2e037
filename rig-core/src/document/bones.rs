//! The rig's table of bones, and its link to one skeleton.

use std::collections::{BTreeMap, HashMap};

use super::NO_ROTATION;
use super::rig::{Rig, unique_name};
use crate::model::{Humanoid, JointId, Node, NodeId, Role, Skeleton, Transform, Trs};

section! {
    /// What finds a bone again after the model has changed.
    Bone {
        /// Its glTF node when the rig was saved. Only a hint.
        node: usize = 0,
        /// Its name in the model, where that is not its key.
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String> = None,
        /// Its parent's key.
        #[serde(skip_serializing_if = "Option::is_none")]
        parent: Option<String> = None,
        /// At rest, relative to its parent.
        #[serde(skip_serializing_if = "is_origin")]
        translation: [f32; 3] = [0.0; 3],
        #[serde(skip_serializing_if = "is_unturned")]
        rotation: [f32; 4] = NO_ROTATION,
        #[serde(skip_serializing_if = "is_unscaled")]
        scale: [f32; 3] = [1.0; 3],
    }
}

fn is_origin(translation: &[f32; 3]) -> bool {
    *translation == [0.0; 3]
}

fn is_unturned(rotation: &[f32; 4]) -> bool {
    *rotation == NO_ROTATION
}

fn is_unscaled(scale: &[f32; 3]) -> bool {
    *scale == [1.0; 3]
}

/// Which joint of a skeleton each bone key stands for. A key whose bone is gone is absent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keys {
    joints: BTreeMap<String, JointId>,
    keys: HashMap<JointId, String>,
}

impl Keys {
    pub fn insert(&mut self, key: &str, joint: JointId) {
        self.joints.insert(key.to_owned(), joint);
        self.keys.entry(joint).or_insert_with(|| key.to_owned());
    }

    pub fn joint(&self, key: &str) -> Option<JointId> {
        self.joints.get(key).copied()
    }

    pub fn key(&self, joint: JointId) -> Option<&str> {
        self.keys.get(&joint).map(String::as_str)
    }

    /// The joint of a key or, for a name typed into the file by hand, of the one bone that has that name.
    pub fn find(&self, rig: &Rig, skeleton: &Skeleton, key: &str) -> Option<JointId> {
        self.joint(key).or_else(|| {
            let mut named = skeleton.joints().filter(|&joint| skeleton.name(joint) == key);
            let first = named.next()?;
            (named.next().is_none() && !rig.bones.contains_key(key)).then_some(first)
        })
    }
}

impl Rig {
    /// The key of a joint. It and its ancestors are added to the table if they are not there.
    pub fn mention(&mut self, keys: &mut Keys, skeleton: &Skeleton, joint: JointId) -> String {
        let upward = std::iter::once(joint).chain(skeleton.ancestors(joint));
        let new: Vec<JointId> = upward.take_while(|&above| keys.key(above).is_none()).collect();
        for &bone in new.iter().rev() {
            let key = unique_name(&skeleton.label(bone), |key| self.bones.contains_key(key));
            keys.insert(&key, bone);
            self.describe(keys, skeleton, &key, bone);
        }
        keys.key(joint).unwrap_or_default().to_owned()
    }

    pub fn mention_all(&mut self, keys: &mut Keys, skeleton: &Skeleton, joints: &[JointId]) -> Vec<String> {
        joints.iter().map(|&joint| self.mention(keys, skeleton, joint)).collect()
    }

    /// Rewrites the table to describe this skeleton. Keys stay as they are, and so do bones that are gone.
    pub fn refresh_bones(&mut self, keys: &mut Keys, skeleton: &Skeleton) {
        for (key, joint) in keys.joints.clone() {
            if let Some(parent) = skeleton.parent(joint) {
                self.mention(keys, skeleton, parent);
            }
            self.describe(keys, skeleton, &key, joint);
        }
    }

    fn describe(&mut self, keys: &Keys, skeleton: &Skeleton, key: &str, joint: JointId) {
        let bone = self.bones.entry(key.to_owned()).or_default();
        bone.node = skeleton.node(joint).index();
        bone.name = Some(skeleton.name(joint).to_owned()).filter(|name| name != key);
        bone.parent = skeleton.parent(joint).and_then(|parent| keys.key(parent)).map(str::to_owned);
        Transform { translation: bone.translation, rotation: bone.rotation, scale: bone.scale } =
            skeleton.rest().get(joint).plain();
    }

    /// Drops the bones that are gone from the model and that nothing mentions any more.
    pub fn forget_unused_bones(&mut self, keys: &Keys) {
        let bones = std::mem::take(&mut *self.bones);
        let rest = if bones.keys().all(|key| keys.joint(key).is_some()) { String::new() } else { self.to_json() };
        let is_used =
            |key: &String| keys.joint(key).is_some() || rest.contains(&serde_json::Value::from(&**key).to_string());
        *self.bones = bones.into_iter().filter(|(key, _)| is_used(key)).collect();
    }

    /// The table as a skeleton of its own, with its nodes in the order of their indices.
    pub fn stored_skeleton(&self) -> (Skeleton, Keys) {
        let mut entries: Vec<(&String, &Bone)> = self.bones.iter().collect();
        entries.sort_by_key(|(_, bone)| bone.node);
        let places: HashMap<&String, NodeId> =
            entries.iter().enumerate().map(|(i, (key, _))| (*key, NodeId::new(i))).collect();
        let node = |&(key, bone): &(&String, &Bone)| {
            let Bone { translation, rotation, scale, .. } = *bone;
            let rest = Trs::from_plain(&Transform { translation, rotation, scale });
            Node {
                name: bone.name.as_ref().unwrap_or(key).clone(),
                parent: bone.parent.as_ref().and_then(|parent| places.get(parent)).copied(),
                rest: if rest.is_finite() { rest } else { Trs::IDENTITY },
            }
        };
        let mut nodes: Vec<Node> = entries.iter().map(node).collect();
        let skeleton = loop {
            match Skeleton::new(&nodes) {
                Ok(skeleton) => break skeleton,
                // A loop of parents, from an edit by hand. The names still find the bones.
                Err(looped) => nodes[looped].parent = None,
            }
        };
        let mut keys = Keys::default();
        for joint in skeleton.joints() {
            keys.insert(entries[skeleton.node(joint)].0, joint);
        }
        (skeleton, keys)
    }

    /// The roles that have a bone in this skeleton.
    pub fn roles(&self, keys: &Keys, skeleton: &Skeleton) -> Humanoid {
        let bound = |(role, key): (&String, &String)| Some((Role::from_name(role)?, keys.find(self, skeleton, key)?));
        Humanoid {
            joints: self.humanoid.iter().filter_map(bound).collect(),
            forward: self.forward.map(Into::into),
            size: self.body_size,
        }
    }
}
