//! Every item at the root of `rigsmith-core` 0.1.0, generated from its rustdoc JSON. It only has to compile.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;

use rigsmith_core::{
    Bone, Collider, ContactLimb, ContactReport, Easing, Error, Follower, GazeExtent, Ghost, HoldStatus, Inputs,
    Instance, MaterialState, Problem, ReachEffector, Side, Solver, Speech, StagePose, Target, Transform,
};

mod bone {
    use super::*;

    fn traits<'a>() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug + PartialEq>() {}
        has::<Bone<'a>>();
    }
    fn fields<'a>(value: Bone<'a>) {
        let Bone { name, parent, rest } = value;
        let _: *const &'a str = &raw const name;
        let _: *const Option<usize> = &raw const parent;
        let _: *const Transform = &raw const rest;
    }
    fn literal<'a>(name: &'a str, parent: Option<usize>, rest: Transform) -> Bone<'a> {
        Bone { name, parent, rest }
    }
}

mod collider {
    use super::*;

    fn traits<'a>() {
        fn has<T: Unpin + Clone + Copy>() {}
        has::<Collider<'a>>();
    }
    fn new<'a>() {
        let _: fn(&'a str, &'a dyn Fn([f32; 3]) -> f32) -> Collider<'a> = Collider::new;
    }
}

mod contact_limb {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug + PartialEq + Eq>() {}
        has::<ContactLimb>();
    }
    const _: fn(Side) -> ContactLimb = ContactLimb::Foot;
    const _: fn(Side) -> ContactLimb = ContactLimb::Hand;
    const _: fn(usize) -> ContactLimb = ContactLimb::Additional;
    fn variants(value: ContactLimb) {
        match value {
            ContactLimb::Foot(..) => {}
            ContactLimb::Hand(..) => {}
            ContactLimb::Additional(..) => {}
            _ => {}
        }
    }
}

mod contact_report {
    use super::*;

    fn traits() {
        fn has<
            T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug + Default + PartialEq,
        >() {
        }
        has::<ContactReport>();
    }
    const _: fn(&ContactReport) -> Option<f32> = ContactReport::height;
    const _: fn(&ContactReport) -> bool = ContactReport::is_down;
    const _: fn(&ContactReport) -> bool = ContactReport::joint_through;
}

mod easing {
    use super::*;

    fn traits() {
        fn has<
            T: Send
                + Sync
                + Unpin
                + UnwindSafe
                + RefUnwindSafe
                + Clone
                + Copy
                + fmt::Debug
                + PartialEq
                + Eq
                + PartialOrd
                + Ord
                + serde::Serialize
                + serde::de::DeserializeOwned,
        >() {
        }
        has::<Easing>();
    }
    const _: () = assert!(Easing::Smooth as usize == 0);
    const _: () = assert!(Easing::EaseOut as usize == 1);
    const _: () = assert!(Easing::Linear as usize == 2);
    fn variants(value: Easing) {
        match value {
            Easing::Smooth => {}
            Easing::EaseOut => {}
            Easing::Linear => {}
            _ => {}
        }
    }
}

mod error {
    use super::*;

    fn traits() {
        fn has<
            T: Send
                + Sync
                + Unpin
                + UnwindSafe
                + RefUnwindSafe
                + Clone
                + fmt::Debug
                + PartialEq
                + Eq
                + fmt::Display
                + std::error::Error,
        >() {
        }
        has::<Error>();
    }
    const _: for<'s> fn(&'s Error) -> &'s str = Error::file;
    const _: for<'s> fn(&'s Error) -> &'s str = Error::cause;
    const _: for<'s> fn(&'s Error) -> &'s str = Error::mend;
}

mod follower {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug + PartialEq + Eq>() {}
        has::<Follower>();
    }
    const _: () = assert!(Follower::Gaze as usize == 0);
    const _: () = assert!(Follower::Pointing as usize == 1);
    const _: () = assert!(Follower::Aim as usize == 2);
    fn variants(value: Follower) {
        match value {
            Follower::Gaze => {}
            Follower::Pointing => {}
            Follower::Aim => {}
            _ => {}
        }
    }
}

mod gaze_extent {
    use super::*;

    fn traits() {
        fn has<
            T: Send
                + Sync
                + Unpin
                + UnwindSafe
                + RefUnwindSafe
                + Clone
                + Copy
                + fmt::Debug
                + PartialEq
                + Eq
                + PartialOrd
                + Ord
                + serde::Serialize
                + serde::de::DeserializeOwned,
        >() {
        }
        has::<GazeExtent>();
    }
    const _: () = assert!(GazeExtent::Eyes as usize == 0);
    const _: () = assert!(GazeExtent::Head as usize == 1);
    const _: () = assert!(GazeExtent::Torso as usize == 2);
    const _: () = assert!(GazeExtent::Body as usize == 3);
    fn variants(value: GazeExtent) {
        match value {
            GazeExtent::Eyes => {}
            GazeExtent::Head => {}
            GazeExtent::Torso => {}
            GazeExtent::Body => {}
            _ => {}
        }
    }
}

mod ghost {
    use super::*;

    fn traits() {
        fn has<T: Send + Unpin>() {}
        has::<Ghost>();
    }
    const _: fn(&Solver, Side) -> Option<Ghost> = Ghost::new;
    fn on_set_posable(this: &mut Ghost, listener: impl FnMut(Option<&str>) + Send + 'static) {
        Ghost::on_set_posable(this, listener)
    }
    const _: fn(&mut Ghost, Option<&str>) = Ghost::set_posable;
    const _: fn(&mut Ghost, Option<&str>) = Ghost::set_posable_quietly;
    const _: fn(&mut Ghost, &Instance, Transform, &dyn Fn([f32; 3]) -> f32, &[Collider<'_>]) -> bool = Ghost::close;
    const _: fn(&Ghost) -> Transform = Ghost::wrist;
    const _: fn(&Ghost, &mut Instance, f32) = Ghost::apply;
}

mod hold_status {
    use super::*;

    fn traits() {
        fn has<
            T: Send
                + Sync
                + Unpin
                + UnwindSafe
                + RefUnwindSafe
                + Clone
                + Copy
                + fmt::Debug
                + Default
                + PartialEq
                + Eq
                + fmt::Display,
        >() {
        }
        has::<HoldStatus>();
    }
    const _: fn(&HoldStatus) -> usize = HoldStatus::active;
    const _: fn(&HoldStatus) -> usize = HoldStatus::pinned;
}

mod inputs {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + Default>() {}
        has::<Inputs>();
    }
    const _: fn() -> Inputs = Inputs::new;
    const _: fn(&mut Inputs, Transform) -> bool = Inputs::set_root;
    const _: fn(&mut Inputs, Option<Target>, f32) -> bool = Inputs::set_gaze;
    const _: fn(&mut Inputs, Option<[f32; 3]>, f32) -> bool = Inputs::set_look_at;
    const _: fn(&mut Inputs, Option<Target>, f32) -> bool = Inputs::set_pointing;
    const _: fn(&mut Inputs, usize, Option<Transform>) -> bool = Inputs::set_object;
    const _: fn(&mut Inputs, ContactLimb, [f32; 3], [f32; 3], f32) -> bool = Inputs::set_floor;
    const _: fn(&mut Inputs, ContactLimb) = Inputs::clear_floor;
    const _: fn(&mut Inputs, ReachEffector, Option<Transform>) -> bool = Inputs::set_reach_target;
    const _: fn(&mut Inputs, usize, Option<[f32; 3]>) -> bool = Inputs::set_touch_point;
}

mod instance {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone>() {}
        has::<Instance>();
    }
    const _: fn(&mut Instance, &str, f32, f32) -> bool = Instance::set_emotion;
    const _: fn(&mut Instance, &str, f32) -> bool = Instance::set_viseme;
    const _: fn(&mut Instance, &Speech, f32) -> bool = Instance::speak;
    const _: fn(&mut Instance) = Instance::stop_speaking;
    const _: fn(&Instance) -> bool = Instance::is_speaking;
    const _: fn(&mut Instance, bool) = Instance::set_blinking;
    const _: fn(&mut Instance, u32) = Instance::set_blink_seed;
    const _: fn(&mut Instance) = Instance::blink;
    const _: fn(&mut Instance, usize, f32) -> bool = Instance::drive_shape;
    const _: fn(&mut Instance, &str, f32, f32) -> bool = Instance::set_grip_weight;
    const _: fn(&mut Instance, &str, f32, f32) -> bool = Instance::set_second_hand_weight;
    const _: fn(&mut Instance, &str, Option<Transform>) -> bool = Instance::place_prop;
    const _: fn(&Instance, &str) -> Option<Transform> = Instance::prop_transform;
    const _: for<'s> fn(&'s Instance, &str, Side, Transform) -> Option<(&'s str, Transform)> = Instance::nearest_grip;
    const _: fn(&mut Instance, f32, &Inputs) = Instance::update;
    const _: fn(&mut Instance, &[Transform], f32, &Inputs) -> bool = Instance::update_from;
    fn update_with(
        this: &mut Instance,
        pose: Option<&[Transform]>,
        dt: f32,
        inputs: &Inputs,
        user: impl FnMut(u8, &mut StagePose<'_>),
    ) -> bool {
        Instance::update_with(this, pose, dt, inputs, user)
    }
    const _: fn(&mut Instance) = Instance::skip_easing;
    const _: fn(&mut Instance, &Inputs) = Instance::settle;
    const _: fn(&Instance, usize) -> Option<Transform> = Instance::local;
    const _: fn(&Instance, &mut [Transform]) -> bool = Instance::read_pose;
    const _: fn(&Instance, usize) -> Option<[f32; 16]> = Instance::model_matrix;
    const _: for<'s> fn(&'s Instance) -> &'s [f32] = Instance::shape_weights;
    const _: fn(&mut Instance, Side, f32, f32) = Instance::set_hand_weight;
    const _: fn(&mut Instance, usize, f32, f32) -> bool = Instance::set_effector_weight;
    const _: fn(&mut Instance, usize, f32) -> bool = Instance::add_effector;
    const _: fn(&Instance) -> HoldStatus = Instance::hold_status;
    const _: fn(&Instance, usize) -> Option<f32> = Instance::hold_drift;
    const _: fn(&Instance, ContactLimb) -> Option<ContactReport> = Instance::contact;
    const _: fn(&mut Instance, ReachEffector, f32, f32, f32) = Instance::set_reach_weights;
    fn layer_parameter_names<'s>(this: &'s Instance) -> impl Iterator<Item = &'s str> + Send + Sync {
        Instance::layer_parameter_names(this)
    }
    const _: fn(&mut Instance, &str, f32) -> bool = Instance::set_layer_parameter;
    const _: fn(&Instance, &str) -> Option<f32> = Instance::layer_parameter;
    const _: fn(&mut Instance, &str) -> bool = Instance::apply_preset;
    fn layer_states<'s>(this: &'s Instance) -> impl Iterator<Item = (&'s str, &'s str)> + Send + Sync {
        Instance::layer_states(this)
    }
    const _: fn(&Instance, usize) -> bool = Instance::is_visible;
    const _: fn(&Instance, usize) -> Option<MaterialState> = Instance::material;
    const _: fn(&mut Instance, &str) -> Result<(), Error> = Instance::add_layers;
    const _: fn(&mut Instance, &str) -> bool = Instance::remove_layers;
    const _: fn(&mut Instance, &str) -> bool = Instance::play;
    const _: fn(&mut Instance, &str, f32) -> bool = Instance::cross_fade;
    const _: for<'s> fn(&'s Instance) -> Option<&'s str> = Instance::action;
    const _: fn(&Instance) -> f32 = Instance::action_progress;
    const _: fn(&mut Instance, &str, f32) -> bool = Instance::set_blend_parameter;
    const _: fn(&mut Instance, bool) = Instance::set_root_motion_applied;
    const _: fn(&Instance) -> Transform = Instance::root_motion;
    const _: fn(&mut Instance, Option<Target>) -> Result<(), Error> = Instance::aim;
    const _: fn(&Instance, Follower) -> (f32, Easing) = Instance::pace;
    const _: fn(&mut Instance, Follower, f32, Easing) = Instance::set_pace;
    const _: fn(&mut Instance, GazeExtent, bool) = Instance::set_gaze_extent;
    const _: fn(&mut Instance, Side) = Instance::set_pointing_arm;
    const _: fn(&Instance, &mut [f32]) -> bool = Instance::capture_pose;
    const _: fn(&mut Instance, &[f32], &[f32]) -> bool = Instance::set_pose_override;
    const _: fn(&mut Instance, &str, f32, f32) -> bool = Instance::set_override_weight;
    const _: fn(&mut Instance, &str, u32) -> bool = Instance::gesture;
    const _: fn(&mut Instance, &str) -> bool = Instance::finish_gesture;
    const _: fn(&Instance, &str) -> Option<u8> = Instance::gesture_stage;
    const _: fn(&mut Instance, &str, usize, f32, f32) -> bool = Instance::set_channel_weight;
    const _: fn(&mut Instance, u32, f32, f32) -> bool = Instance::nod;
    const _: fn(&mut Instance, u32, f32, f32) -> bool = Instance::shake;
}

mod material_state {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug + PartialEq>() {}
        has::<MaterialState>();
    }
    const _: fn(&MaterialState) -> [f32; 4] = MaterialState::color;
    const _: fn(&MaterialState) -> [f32; 3] = MaterialState::emissive;
    const _: fn(&MaterialState) -> f32 = MaterialState::metallic;
    const _: fn(&MaterialState) -> f32 = MaterialState::roughness;
}

mod problem {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq + fmt::Display>() {}
        has::<Problem>();
    }
    const _: for<'s> fn(&'s Problem) -> &'s str = Problem::path;
    const _: for<'s> fn(&'s Problem) -> &'s str = Problem::message;
    const _: fn(&Problem) -> bool = Problem::is_error;
}

mod reach_effector {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug + PartialEq + Eq>() {}
        has::<ReachEffector>();
    }
    const _: fn(Side) -> ReachEffector = ReachEffector::Foot;
    const _: fn(Side) -> ReachEffector = ReachEffector::Hand;
    fn variants(value: ReachEffector) {
        match value {
            ReachEffector::Foot(..) => {}
            ReachEffector::Hand(..) => {}
            ReachEffector::Hips => {}
            _ => {}
        }
    }
}

mod side {
    use super::*;

    fn traits() {
        fn has<
            T: Send
                + Sync
                + Unpin
                + UnwindSafe
                + RefUnwindSafe
                + Clone
                + Copy
                + fmt::Debug
                + Default
                + PartialEq
                + Eq
                + PartialOrd
                + Ord
                + std::hash::Hash
                + serde::Serialize
                + serde::de::DeserializeOwned,
        >() {
        }
        has::<Side>();
    }
    const _: () = assert!(Side::Left as usize == 0);
    const _: () = assert!(Side::Right as usize == 1);
    fn variants(value: Side) {
        match value {
            Side::Left => {}
            Side::Right => {}
        }
    }
}

mod solver {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug>() {}
        has::<Solver>();
    }
    fn emotion_names<'s>(this: &'s Solver) -> impl Iterator<Item = &'s str> + Send + Sync {
        Solver::emotion_names(this)
    }
    const _: fn(&Solver, &[Bone<'_>]) -> Result<Solver, Error> = Solver::for_skeleton;
    fn material_names<'s>(this: &'s Solver) -> impl Iterator<Item = &'s str> + Send + Sync {
        Solver::material_names(this)
    }
    fn action_names<'s>(this: &'s Solver) -> impl Iterator<Item = &'s str> + Send + Sync {
        Solver::action_names(this)
    }
    fn blend_parameter_names<'s>(this: &'s Solver) -> impl Iterator<Item = &'s str> + Send + Sync {
        Solver::blend_parameter_names(this)
    }
    fn gesture_names<'s>(this: &'s Solver) -> impl Iterator<Item = &'s str> + Send + Sync {
        Solver::gesture_names(this)
    }
    fn override_names<'s>(this: &'s Solver) -> impl Iterator<Item = &'s str> + Send + Sync {
        Solver::override_names(this)
    }
    fn load(path: impl AsRef<Path>) -> Result<Solver, Error> {
        Solver::load(path)
    }
    const _: fn(&[u8], &[u8]) -> Result<Solver, Error> = Solver::from_export;
    #[cfg(any(feature = "default", all(feature = "gltf", feature = "setup")))]
    fn from_gltf(path: impl AsRef<Path>) -> Result<Solver, Error> {
        Solver::from_gltf(path)
    }
    const _: fn(&Solver) -> Instance = Solver::instance;
    const _: for<'s> fn(&'s Solver) -> &'s [Problem] = Solver::problems;
    const _: fn(&Solver) -> usize = Solver::bone_count;
    const _: for<'s> fn(&'s Solver, usize) -> Option<&'s str> = Solver::bone_name;
    const _: fn(&Solver, usize) -> Option<usize> = Solver::bone_parent;
    const _: fn(&Solver, usize) -> Option<Transform> = Solver::bone_rest;
    const _: fn(&Solver, &str) -> Option<usize> = Solver::find_bone;
    const _: fn(&Solver, &str) -> Option<usize> = Solver::role_bone;
    fn shape_names<'s>(this: &'s Solver) -> impl Iterator<Item = (&'s str, &'s str)> + Send + Sync {
        Solver::shape_names(this)
    }
    fn clip_names<'s>(this: &'s Solver) -> impl Iterator<Item = &'s str> + Send + Sync {
        Solver::clip_names(this)
    }
    fn grip_names<'s>(this: &'s Solver) -> impl Iterator<Item = &'s str> + Send + Sync {
        Solver::grip_names(this)
    }
}

mod speech {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug>() {}
        has::<Speech>();
    }
    const _: fn(&[(f32, &str)]) -> Result<Speech, Error> = Speech::from_cues;
    const _: fn(&[u8]) -> Result<Speech, Error> = Speech::from_rhubarb;
    const _: fn(&str) -> Speech = Speech::from_text;
    const _: fn(&Speech) -> f32 = Speech::seconds;
}

mod stage_pose {
    use super::*;

    fn traits<'a>() {
        fn has<T: Send + Sync + Unpin + RefUnwindSafe>() {}
        has::<StagePose<'a>>();
    }
    fn local<'a>() {
        let _: fn(&StagePose<'a>, usize) -> Option<Transform> = StagePose::local;
    }
    fn model_matrix<'a>() {
        let _: fn(&StagePose<'a>, usize) -> Option<[f32; 16]> = StagePose::model_matrix;
    }
    fn set_local<'a>() {
        let _: fn(&mut StagePose<'a>, usize, Transform) -> bool = StagePose::set_local;
    }
    fn turn<'a>() {
        let _: fn(&mut StagePose<'a>, usize, [f32; 4]) -> bool = StagePose::turn;
    }
}

mod target {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug + PartialEq>() {}
        has::<Target>();
    }
    const _: fn([f32; 3]) -> Target = Target::World;
    const _: fn([f32; 3]) -> Target = Target::Local;
    fn angles(azimuth: f32, elevation: f32) -> Target {
        Target::Angles { azimuth, elevation }
    }
    fn object(object: usize, offset: [f32; 3]) -> Target {
        Target::Object { object, offset }
    }
    fn variants(value: Target) {
        match value {
            Target::World(..) => {}
            Target::Local(..) => {}
            Target::Angles { azimuth, elevation } => {}
            Target::Object { object, offset } => {}
            _ => {}
        }
    }
}

mod transform {
    use super::*;

    fn traits() {
        fn has<
            T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug + PartialEq + Default,
        >() {
        }
        has::<Transform>();
    }
    fn fields(value: Transform) {
        let Transform { translation, rotation, scale } = value;
        let _: *const [f32; 3] = &raw const translation;
        let _: *const [f32; 4] = &raw const rotation;
        let _: *const [f32; 3] = &raw const scale;
    }
    fn literal(translation: [f32; 3], rotation: [f32; 4], scale: [f32; 3]) -> Transform {
        Transform { translation, rotation, scale }
    }
    const _: () = assert!(size_of::<Transform>() == 40);
    const _: () = assert!(std::mem::offset_of!(Transform, translation) == 0);
    const _: () = assert!(std::mem::offset_of!(Transform, rotation) == 12);
    const _: () = assert!(std::mem::offset_of!(Transform, scale) == 28);
    const _: Transform = Transform::IDENTITY;
}
