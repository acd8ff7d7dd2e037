use std::collections::BTreeMap;

use super::segment::Segment;
use crate::document::unique_name;
use crate::model::{Humanoid, JointId, Skeleton};

section! {
    /// Bones that share out the twist of the arms and legs.
    Twist {
        /// While off, they are left as the clip and IK have them.
        enabled: bool = false,
        /// Each under a name with no dot in it.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        bones: BTreeMap<String, TwistBone> = BTreeMap::new(),
    }
}

section! {
    TwistBone {
        bone: String = String::new(),
        /// The role of the upper arm, lower arm, upper leg or lower leg whose twist it takes: `leftLowerArm`.
        segment: String = String::new(),
        /// From 0, it stays with the end nearer the body, to 1, it turns with the far end.
        share: f32 = 0.5,
    }
}

impl Twist {
    /// Adds a bone to the segment that it is nearest to, with the share that its place along it gives. Returns the name
    /// of its entry, or `None` when it lies along no segment that could drive it.
    pub fn add(&mut self, skeleton: &Skeleton, roles: &Humanoid, joint: JointId, key: &str) -> Option<String> {
        let point = skeleton.position(joint);
        let is_free = |segment: &Segment| joint == segment.joint || roles.role_of(joint).is_none();
        let segments = Segment::all(skeleton, roles)
            .filter(|segment| is_free(segment) && segment.may_drive(skeleton, joint) && segment.is_near(point));
        let segment = segments.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))?;
        self.bones.retain(|_, entry| entry.bone != key);
        Some(self.insert(key, &segment, segment.place_of(point).along))
    }

    pub(super) fn insert(&mut self, key: &str, segment: &Segment, along: f32) -> String {
        // A dotted path cannot reach a name that has a dot of its own.
        let name = unique_name(&key.replace('.', "_"), |name| self.bones.contains_key(name));
        let share = (along.clamp(0.0, 1.0) * 100.0).round() / 100.0;
        let entry = TwistBone { bone: key.to_owned(), segment: segment.role.name(), share, ..TwistBone::default() };
        self.bones.insert(name.clone(), entry);
        name
    }
}
