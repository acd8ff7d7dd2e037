use std::collections::BTreeMap;

use glam::Vec3A;

use crate::document::unique_name;

section! {
    /// Bones that follow other bones.
    Constraints {
        /// While off, they are left as the clip and IK have them.
        enabled: bool = false,
        /// Each under a name with no dot in it.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        bones: BTreeMap<String, NodeConstraint> = BTreeMap::new(),
    }
}

section! {
    NodeConstraint {
        /// The bone that it turns, in place of the clip.
        bone: String = String::new(),
        /// The bone that it follows.
        source: Option<String> = None,
        kind: ConstraintKind = ConstraintKind::Rotation,
        /// The axis of a roll or an aim: one of the bone's own, as the model has them.
        axis: BoneAxis = BoneAxis::X,
        /// From 0, the bone stays at rest, to 1.
        weight: f32 = 1.0,
    }
}

choice! {
    ConstraintKind {
        /// Takes the source's twist about the axis.
        Roll = "Roll",
        /// Points the axis at the source.
        Aim = "Aim",
        /// Turns about its own axes as the source does about its own.
        Rotation = "Rotation",
    }
}

choice! {
    BoneAxis {
        X = "+X",
        Y = "+Y",
        Z = "+Z",
        NegativeX = "-X",
        NegativeY = "-Y",
        NegativeZ = "-Z",
    }
}

impl BoneAxis {
    pub fn direction(self) -> Vec3A {
        match self {
            Self::X => Vec3A::X,
            Self::Y => Vec3A::Y,
            Self::Z => Vec3A::Z,
            Self::NegativeX => Vec3A::NEG_X,
            Self::NegativeY => Vec3A::NEG_Y,
            Self::NegativeZ => Vec3A::NEG_Z,
        }
    }
}

impl Constraints {
    /// Adds an entry under a name made from its bone's key, and returns that name.
    pub fn insert(&mut self, entry: NodeConstraint) -> String {
        // A dotted path cannot reach a name that has a dot of its own.
        let name = unique_name(&entry.bone.replace('.', "_"), |name| self.bones.contains_key(name));
        self.bones.insert(name.clone(), entry);
        name
    }
}
