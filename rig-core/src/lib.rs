//! The Rigsmith runtime: plays a rig that the editor exported, and gives the pose that the editor showed.
//!
//! A [`Solver`] is a rig bound to a skeleton. Each character has an [`Instance`] of it, and each frame its [`Inputs`]
//! say what to look at and where the ground is. In these examples, `path` is that of an exported `NAME.rig.json`.
//!
//! ```
//! use rigsmith_core::{Inputs, Solver, Transform};
//!
//! # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../released/0.1.0/export/stranger.rig.json");
//! let solver = Solver::load(path)?;
//! let mut hero = solver.instance();
//! assert!(hero.play("stroll"));
//!
//! let mut inputs = Inputs::new();
//! inputs.set_look_at(Some([2.0, 1.6, 1.0]), 1.0);
//!
//! let mut pose = vec![Transform::IDENTITY; solver.bone_count()];
//! for _ in 0..60 {
//!     hero.update(1.0 / 60.0, &inputs);
//!     assert!(hero.read_pose(&mut pose));
//! }
//! assert_eq!(hero.action(), Some("stroll"));
//! # Ok::<(), rigsmith_core::Error>(())
//! ```
//!
//! Units and axes are glTF's: scene units, right-handed, +Y up, quaternions as x, y, z, w.
//!
//! # The game's own skeleton
//!
//! An engine numbers bones its own way, and has its own animation. Bind the rig to its bones once, then pass its pose
//! through the instance each frame.
//!
//! ```
//! use rigsmith_core::{Bone, Inputs, Solver, Transform};
//!
//! # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../released/0.1.0/export/stranger.rig.json");
//! let exported = Solver::load(path)?;
//! // This engine has the bones in the opposite order.
//! let last = exported.bone_count() - 1;
//! let engine_bone = |bone| Bone {
//!     name: exported.bone_name(bone).unwrap(),
//!     parent: exported.bone_parent(bone).map(|parent| last - parent),
//!     rest: exported.bone_rest(bone).unwrap(),
//! };
//! let bones: Vec<Bone> = (0..=last).rev().map(engine_bone).collect();
//! let solver = exported.for_skeleton(&bones)?;
//! let head = solver.role_bone("head").unwrap();
//! assert_eq!(bones[head].name, "Head");
//!
//! let mut hero = solver.instance();
//! let mut inputs = Inputs::new();
//! inputs.set_look_at(Some([2.0, 1.6, 1.0]), 1.0);
//! hero.skip_easing();
//!
//! let mut pose: Vec<Transform> = bones.iter().map(|bone| bone.rest).collect();
//! assert!(hero.update_from(&pose, 1.0 / 60.0, &inputs));
//! assert!(hero.read_pose(&mut pose));
//! let [_, turn_to_the_left, _, _] = pose[head].rotation;
//! assert!(turn_to_the_left > 0.02);
//! # Ok::<(), rigsmith_core::Error>(())
//! ```
//!
//! # Contact
//!
//! Cast a ray under each foot, and pass what it hits. Here the left foot stands on a step that is 10 cm high.
//!
//! ```
//! use rigsmith_core::{ContactLimb, Inputs, Side, Solver};
//!
//! # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../released/0.1.0/export/stranger.rig.json");
//! let mut hero = Solver::load(path)?.instance();
//! let foot = ContactLimb::Foot(Side::Left);
//! let mut inputs = Inputs::new();
//! inputs.set_floor(foot, [0.0, 0.1, 0.0], [0.0, 1.0, 0.0], 1.0);
//! hero.settle(&inputs);
//!
//! let height_over_the_step = hero.contact(foot).unwrap().height().unwrap();
//! assert!(height_over_the_step.abs() < 0.001);
//! # Ok::<(), rigsmith_core::Error>(())
//! ```
//!
//! # The hold
//!
//! A held hand stays where the animation has it, while a look turns the torso.
//!
//! ```
//! use rigsmith_core::{Inputs, Side, Solver};
//!
//! # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../released/0.1.0/export/stranger.rig.json");
//! let solver = Solver::load(path)?;
//! let mut hero = solver.instance();
//! assert!(hero.play("ready"));
//! hero.set_hand_weight(Side::Right, 1.0, 0.25);
//!
//! let mut inputs = Inputs::new();
//! inputs.set_look_at(Some([-1.0, 1.2, 2.0]), 1.0);
//! hero.settle(&inputs);
//!
//! let hand = solver.role_bone("rightHand").unwrap();
//! assert_eq!(hero.hold_status().pinned(), 1);
//! assert!(hero.hold_drift(hand).unwrap() < 0.001);
//! # Ok::<(), rigsmith_core::Error>(())
//! ```
//!
//! # A ghost
//!
//! A [`Ghost`] closes a hand on anything that the game can give a signed distance to.
//!
//! ```
//! use rigsmith_core::{Ghost, Inputs, Side, Solver, Transform};
//!
//! # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../released/0.1.0/export/stranger.rig.json");
//! let solver = Solver::load(path)?;
//! let mut hero = solver.instance();
//! let inputs = Inputs::new();
//! hero.settle(&inputs);
//! let finger = solver.role_bone("leftMiddleIntermediate").unwrap();
//! let open = hero.local(finger).unwrap();
//!
//! let ball = Transform { translation: [0.7, 0.87, 0.0], ..Transform::IDENTITY };
//! let distance_to_ball = |[x, y, z]: [f32; 3]| (x - 0.7).hypot(y - 0.87).hypot(z) - 0.035;
//! let mut ghost = Ghost::new(&solver, Side::Left).unwrap();
//! ghost.set_posable(Some("ball"));
//! assert!(ghost.close(&hero, ball, &distance_to_ball, &[]));
//!
//! ghost.apply(&mut hero, 1.0);
//! hero.settle(&inputs);
//! assert_ne!(hero.local(finger).unwrap().rotation, open.rotation);
//! # Ok::<(), rigsmith_core::Error>(())
//! ```
//!
//! # Errors
//!
//! An [`Error`] has a file, a cause and a mend to show, and a [kind](ErrorKind) to act on. A call that takes a name
//! returns false when the rig has nothing of that name.
//!
//! ```
//! use rigsmith_core::{ErrorKind, Solver};
//!
//! # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../released/0.1.0/export/stranger.rig.json");
//! let error = Solver::load("nobody.rig.json").unwrap_err();
//! assert_eq!(error.kind(), ErrorKind::NotFound);
//! assert_eq!(error.file(), "nobody.rig.json");
//!
//! let rig = std::fs::read(path)?;
//! let error = Solver::from_export(&rig, b"not clip data").unwrap_err();
//! assert_eq!(error.kind(), ErrorKind::Damaged);
//!
//! assert!(!Solver::load(path)?.instance().play("moonwalk"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[macro_use]
mod document;

mod api;
mod error;
mod features;
mod files;
mod frame;
#[cfg(feature = "gltf")]
mod gltf;
#[doc(hidden)]
pub mod internal;
mod json;
mod model;
#[cfg(feature = "setup")]
mod setup;
mod solve;

pub use api::{Batch, Bone, Follower, Id, IdKind, Inputs, Instance, Solver, StagePose};
pub use document::{Easing, Problem, ProblemKind};
pub use error::{Error, ErrorKind};
pub use features::contact::{ContactReport, ContactSlot as ContactLimb};
pub use features::events::{Event, EventKind};
pub use features::face::Speech;
pub use features::gaze::GazeExtent;
pub use features::grip::ghost::{Collider, Ghost};
pub use features::handling::PropLocation;
pub use features::hold::HoldStatus;
pub use features::layers::MaterialState;
pub use features::placement::{Hit, Probe};
pub use features::reach::ReachSlot as ReachEffector;
pub use frame::{Detail, Target};
pub use model::{Finger, MaterialFactor, Side, Transform};
