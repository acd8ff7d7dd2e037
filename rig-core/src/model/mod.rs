//! Skeletons, poses, clips and meshes: plain data that knows no file format and no rig.

mod blend;
mod character;
mod clip;
mod compiled;
mod humanoid;
mod ids;
mod material;
mod material_values;
pub mod math;
mod noise;
mod per_side;
mod pose;
mod posed;
mod shapes;
mod skeleton;
mod skin;
mod springs;
mod strays;
mod torso;
mod transform;
mod vrm;

pub use self::blend::JointMask;
#[cfg(feature = "gltf")]
pub use self::character::Influence;
pub use self::character::{Character, MAX_UV_SETS, Mesh, MorphDelta, Part, Shape};
#[cfg(feature = "gltf")]
pub use self::character::{Declared, ExpressionJoint, FaceJoints, UvSet};
#[cfg(any(feature = "gltf", feature = "setup"))]
pub use self::character::{DeclaredExpression, MaterialBind, Skin};
pub use self::clip::{Channel, ChannelRows, Clip, Interpolation, Track, frame_times, keep_signs_continuous};
pub use self::compiled::CompiledClip;
#[cfg(feature = "setup")]
pub use self::humanoid::nearest_up;
pub use self::humanoid::{FINGERS, Finger, Humanoid, Role, SIDES, Side, Sided};
pub use self::ids::{JointId, JointRange, LimbId, NodeId};
#[cfg(feature = "gltf")]
pub use self::material::Outline;
pub use self::material::{Alpha, Material, Shading, Texture, Toon};
pub use self::material_values::{
    MaterialFactor, MaterialValues, factor_width, find_materials, material_key, unique_material_key,
};
pub use self::noise::hash;
pub use self::per_side::PerSide;
pub use self::pose::{LANES, Pose};
pub use self::posed::Posed;
pub use self::shapes::{find_shapes, shape_key, shape_keys};
pub use self::skeleton::{Node, Skeleton};
#[cfg(feature = "setup")]
pub use self::skin::Surface;
#[cfg(feature = "gltf")]
pub use self::springs::DeclaredSprings;
#[cfg(any(feature = "gltf", feature = "setup"))]
pub use self::springs::{ChainEnd, DeclaredChain, DeclaredCollider, DeclaredLink, DeclaredShape};
pub use self::torso::{Torso, TorsoJoint, TorsoPart};
pub use self::transform::{Transform, Trs};
pub use self::vrm::Licence;
#[cfg(feature = "gltf")]
pub use self::vrm::{DeclaredConstraint, LicenceTerm};
#[cfg(any(feature = "gltf", feature = "setup"))]
pub use self::vrm::{DeclaredLook, DeclaredRange, DeclaredRule};
