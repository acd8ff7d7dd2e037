use std::collections::BTreeMap;

use crate::document::is_default;

const DOWN: [f32; 3] = [0.0, -1.0, 0.0];

section! {
    /// Chains of bones that swing: hair, tails and cloth.
    Springs {
        /// While off, every chain is left as the animation has it.
        enabled: bool = false,
        /// Whether chains stop at the lowest floor that the feet stand on or, with none, the one under them at rest.
        floor: bool = true,
        /// How much the wind rises and falls, from 0 to 1.
        gusts: f32 = 0.5,
        /// Each under a name with no dot in it.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        chains: BTreeMap<String, SpringChain> = BTreeMap::new(),
        /// Each under a name with no dot in it.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        colliders: BTreeMap<String, SpringCollider> = BTreeMap::new(),
    }
}

section! {
    /// A line of bones that swings. Stiffness, drag and gravity mean what they do in VRM.
    SpringChain {
        enabled: bool = true,
        /// What it is. It changes no motion.
        kind: SpringKind = SpringKind::Other,
        /// From the top down. Each points at the next.
        bones: Vec<String> = Vec::new(),
        /// From the last bone to the chain's end, in model space at rest. Without it the last bone is the end.
        #[serde(skip_serializing_if = "Option::is_none")]
        tip: Option<[f32; 3]> = None,
        /// How quickly a bone's end is drawn to where the animation points it, in scene units a second.
        stiffness: f32 = 1.0,
        /// The share of its speed that it loses in a sixtieth of a second.
        drag: f32 = 0.4,
        /// How quickly it is drawn along `gravityDirection`, in scene units a second.
        gravity: f32 = 0.0,
        /// In the world.
        #[serde(skip_serializing_if = "is_down")]
        gravity_direction: [f32; 3] = DOWN,
        /// How far each bone's end stays from colliders and the floor.
        radius: f32 = 0.0,
        /// The most that a bone bends from its animation, in degrees. Colliders can push it further.
        angle_limit: f32 = Self::NO_LIMIT,
        /// The share of the wind that it catches.
        wind: f32 = 1.0,
        /// The bone whose movement `carried` takes out. Without one, the character's root.
        #[serde(skip_serializing_if = "Option::is_none")]
        centre: Option<String> = None,
        /// The share of the centre's movement that takes the chain along and does not swing it.
        #[serde(skip_serializing_if = "is_default")]
        carried: f32 = 0.0,
        /// The names of the colliders that it stays out of.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        colliders: Vec<String> = Vec::new(),
        /// The next chain of the same cloth. The cloth between the two meets spheres and capsules too.
        #[serde(skip_serializing_if = "Option::is_none")]
        sewn_to: Option<String> = None,
        #[serde(skip_serializing_if = "is_default")]
        profile: SpringProfile = SpringProfile::default(),
    }
}

section! {
    /// For each bone of a chain, from the top down, a factor on the chain's value. One that is not listed is 1.
    SpringProfile {
        #[serde(skip_serializing_if = "Vec::is_empty")]
        stiffness: Vec<f32> = Vec::new(),
        #[serde(skip_serializing_if = "Vec::is_empty")]
        drag: Vec<f32> = Vec::new(),
        #[serde(skip_serializing_if = "Vec::is_empty")]
        gravity: Vec<f32> = Vec::new(),
        #[serde(skip_serializing_if = "Vec::is_empty")]
        radius: Vec<f32> = Vec::new(),
    }
}

choice! {
    SpringKind {
        Hair = "Hair",
        Tail = "Tail",
        Skirt = "Skirt",
        /// A cape, a scarf, a sleeve or a ribbon.
        Cloth = "Cloth",
        /// An ear or an antenna.
        Ear = "Ear",
        Other = "Other",
    }
}

section! {
    /// A shape on a bone, which chains stay out of.
    SpringCollider {
        bone: String = String::new(),
        shape: SpringShape = SpringShape::Sphere,
        /// From the bone's joint to a sphere's middle, a capsule's start or a point of a plane, in model space at rest.
        offset: [f32; 3] = [0.0; 3],
        #[serde(skip_serializing_if = "is_default")]
        radius: f32 = 0.0,
        /// From the joint to a capsule's other end.
        #[serde(skip_serializing_if = "is_default")]
        end: [f32; 3] = [0.0; 3],
        /// A capsule's radius there. Without it, the same as `radius`.
        #[serde(skip_serializing_if = "Option::is_none")]
        end_radius: Option<f32> = None,
        /// Towards a plane's free side, in model space at rest.
        #[serde(skip_serializing_if = "is_up")]
        normal: [f32; 3] = [0.0, 1.0, 0.0],
        /// Whether a sphere or a capsule keeps chains in.
        #[serde(skip_serializing_if = "is_default")]
        inside: bool = false,
    }
}

choice! {
    SpringShape {
        Sphere = "Sphere",
        Capsule = "Capsule",
        Plane = "Plane",
    }
}

fn is_down(direction: &[f32; 3]) -> bool {
    *direction == DOWN
}

fn is_up(direction: &[f32; 3]) -> bool {
    *direction == DOWN.map(|part| -part)
}

impl SpringChain {
    /// An angle limit, in degrees, that stops nothing.
    pub const NO_LIMIT: f32 = 180.0;

    /// How many of its bones swing.
    pub fn link_count(&self) -> usize {
        if self.tip.is_some() { self.bones.len() } else { self.bones.len().saturating_sub(1) }
    }
}

impl Springs {
    /// Removes a chain, and unpicks those that are sewn to it.
    pub fn remove_chain(&mut self, name: &str) {
        self.chains.remove(name);
        for chain in self.chains.values_mut() {
            chain.sewn_to.take_if(|other| other == name);
        }
    }

    /// Removes a collider, also from the chains that list it.
    pub fn remove_collider(&mut self, name: &str) {
        self.colliders.remove(name);
        for chain in self.chains.values_mut() {
            chain.colliders.retain(|listed| listed != name);
        }
    }

    /// Gives every chain of the same kind this one's settings. Each keeps its bones, its seam and its profile.
    pub fn copy_to_kind(&mut self, name: &str) {
        let Some(source) = self.chains.get(name).cloned() else { return };
        for chain in self.chains.values_mut().filter(|chain| chain.kind == source.kind) {
            let SpringChain { bones, tip, sewn_to, profile, colliders, unknown, .. } = std::mem::take(chain);
            *chain = SpringChain { bones, tip, sewn_to, profile, colliders, unknown, ..source.clone() };
        }
    }
}
