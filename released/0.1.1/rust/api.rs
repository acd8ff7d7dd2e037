//! What 0.1.1 adds at the root of `rigsmith-core`, with every type's traits, generated from its rustdoc JSON. It only has to
//! compile.

use std::borrow::{Borrow, BorrowMut};
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;

use rigsmith_core::{
    Batch, Bone, Collider, ContactLimb, ContactReport, Detail, Easing, Error, ErrorKind, Event, EventKind, Finger,
    Follower, GazeExtent, Ghost, Hit, HoldStatus, Id, IdKind, Inputs, Instance, MaterialFactor, MaterialState, Probe,
    Problem, ProblemKind, PropLocation, ReachEffector, Side, Solver, Speech, StagePose, Target, Transform,
};

mod batch {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + fmt::Debug>() {}
        has::<Batch>();
    }
    const _: fn(&[usize], &[[f32; 16]]) -> Option<Batch> = Batch::new;
    const _: fn(&mut Batch, usize) -> bool = Batch::set_threads;
    fn update(
        this: &Batch,
        instances: &mut [impl BorrowMut<Instance> + Send],
        inputs: &[impl Borrow<Inputs> + Sync],
        dt: f32,
        matrices: &mut [[f32; 16]],
    ) -> bool {
        Batch::update(this, instances, inputs, dt, matrices)
    }
}

mod bone {
    use super::*;

    fn traits<'a>() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug + PartialEq>() {}
        has::<Bone<'a>>();
    }
}

mod collider {
    use super::*;

    fn traits<'a>() {
        fn has<T: Unpin + Clone + Copy>() {}
        has::<Collider<'a>>();
    }
}

mod contact_limb {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug + PartialEq + Eq>() {}
        has::<ContactLimb>();
    }
}

mod contact_report {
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
                + serde::Serialize
                + serde::de::DeserializeOwned,
        >() {
        }
        has::<ContactReport>();
    }
}

mod detail {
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
                + std::hash::Hash,
        >() {
        }
        has::<Detail>();
    }
    const _: () = assert!(Detail::Full as usize == 0);
    const _: () = assert!(Detail::Medium as usize == 1);
    const _: () = assert!(Detail::Distant as usize == 2);
    fn variants(value: Detail) {
        match value {
            Detail::Full => {}
            Detail::Medium => {}
            Detail::Distant => {}
            _ => {}
        }
    }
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
    const _: fn(&Error) -> ErrorKind = Error::kind;
}

mod error_kind {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug + PartialEq + Eq>() {}
        has::<ErrorKind>();
    }
    const _: () = assert!(ErrorKind::NotFound as usize == 0);
    const _: () = assert!(ErrorKind::Io as usize == 1);
    const _: () = assert!(ErrorKind::Damaged as usize == 2);
    const _: () = assert!(ErrorKind::Unsupported as usize == 3);
    const _: () = assert!(ErrorKind::TooLarge as usize == 4);
    const _: () = assert!(ErrorKind::Mismatch as usize == 5);
    const _: () = assert!(ErrorKind::Invalid as usize == 6);
    const _: () = assert!(ErrorKind::WouldOverwrite as usize == 7);
    const _: () = assert!(ErrorKind::Cancelled as usize == 8);
    fn variants(value: ErrorKind) {
        match value {
            ErrorKind::NotFound => {}
            ErrorKind::Io => {}
            ErrorKind::Damaged => {}
            ErrorKind::Unsupported => {}
            ErrorKind::TooLarge => {}
            ErrorKind::Mismatch => {}
            ErrorKind::Invalid => {}
            ErrorKind::WouldOverwrite => {}
            ErrorKind::Cancelled => {}
            _ => {}
        }
    }
}

mod event {
    use super::*;

    fn traits<'a>() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug + PartialEq>() {}
        has::<Event<'a>>();
    }
    fn kind<'a>(this: &Event<'a>) -> EventKind {
        Event::kind(this)
    }
    fn limb<'a>(this: &Event<'a>) -> Option<ContactLimb> {
        Event::limb(this)
    }
    fn name<'a>(this: &Event<'a>) -> &'a str {
        Event::name(this)
    }
    fn seconds_ago<'a>(this: &Event<'a>) -> f32 {
        Event::seconds_ago(this)
    }
}

mod event_kind {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug + PartialEq + Eq>() {}
        has::<EventKind>();
    }
    const _: () = assert!(EventKind::FootDown as usize == 0);
    const _: () = assert!(EventKind::FootUp as usize == 1);
    const _: () = assert!(EventKind::ActionEnd as usize == 2);
    const _: () = assert!(EventKind::Marker as usize == 3);
    fn variants(value: EventKind) {
        match value {
            EventKind::FootDown => {}
            EventKind::FootUp => {}
            EventKind::ActionEnd => {}
            EventKind::Marker => {}
            _ => {}
        }
    }
}

mod finger {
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
                + std::hash::Hash
                + serde::Serialize
                + serde::de::DeserializeOwned,
        >() {
        }
        has::<Finger>();
    }
    const _: () = assert!(Finger::Thumb as usize == 0);
    const _: () = assert!(Finger::Index as usize == 1);
    const _: () = assert!(Finger::Middle as usize == 2);
    const _: () = assert!(Finger::Ring as usize == 3);
    const _: () = assert!(Finger::Little as usize == 4);
    fn variants(value: Finger) {
        match value {
            Finger::Thumb => {}
            Finger::Index => {}
            Finger::Middle => {}
            Finger::Ring => {}
            Finger::Little => {}
        }
    }
    const _: fn(Finger) -> &'static str = Finger::name;
}

mod follower {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug + PartialEq + Eq>() {}
        has::<Follower>();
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
}

mod ghost {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
        has::<Ghost>();
    }
}

mod hit {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug + PartialEq>() {}
        has::<Hit>();
    }
    const _: fn([f32; 3], [f32; 3]) -> Hit = Hit::new;
    const _: fn(Hit, usize) -> Hit = Hit::on_object;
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
}

mod id {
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
                + std::hash::Hash,
        >() {
        }
        has::<Id>();
    }
}

mod id_kind {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug + PartialEq + Eq>() {}
        has::<IdKind>();
    }
    const _: () = assert!(IdKind::Action as usize == 0);
    const _: () = assert!(IdKind::BlendParameter as usize == 1);
    const _: () = assert!(IdKind::LayerParameter as usize == 2);
    const _: () = assert!(IdKind::Emotion as usize == 3);
    const _: () = assert!(IdKind::Viseme as usize == 4);
    const _: () = assert!(IdKind::Grip as usize == 5);
    const _: () = assert!(IdKind::SecondHand as usize == 6);
    const _: () = assert!(IdKind::Carry as usize == 7);
    const _: () = assert!(IdKind::Override as usize == 8);
    const _: () = assert!(IdKind::Socket as usize == 9);
    const _: () = assert!(IdKind::Muzzle as usize == 10);
    fn variants(value: IdKind) {
        match value {
            IdKind::Action => {}
            IdKind::BlendParameter => {}
            IdKind::LayerParameter => {}
            IdKind::Emotion => {}
            IdKind::Viseme => {}
            IdKind::Grip => {}
            IdKind::SecondHand => {}
            IdKind::Carry => {}
            IdKind::Override => {}
            IdKind::Socket => {}
            IdKind::Muzzle => {}
            _ => {}
        }
    }
}

mod inputs {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + Default>() {}
        has::<Inputs>();
    }
    const _: fn(&mut Inputs, [f32; 3]) -> bool = Inputs::set_wind;
    const _: fn(&mut Inputs, Option<&[f32]>) -> bool = Inputs::set_shape_weights;
    const _: fn(&mut Inputs, ContactLimb, Option<usize>) -> bool = Inputs::set_floor_object;
}

mod instance {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone>() {}
        has::<Instance>();
    }
    const _: fn(&mut Instance, Detail) = Instance::set_detail;
    const _: fn(&Instance) -> Detail = Instance::detail;
    const _: fn(&mut Instance, Id) -> bool = Instance::play_id;
    const _: fn(&mut Instance, Id, f32, f32) -> bool = Instance::set_value;
    const _: fn(&Instance, Id) -> Option<f32> = Instance::value;
    const _: fn(&Instance, Id) -> Option<Transform> = Instance::transform;
    const _: fn(&mut Instance, Id, Option<Transform>) -> bool = Instance::place;
    const _: fn(&mut Instance, &Solver) = Instance::reload;
    const _: fn(&Instance) -> Vec<u8> = Instance::save_state;
    const _: fn(&mut Instance, &[u8]) -> Result<(), Error> = Instance::load_state;
    const _: fn(&mut Instance, &str, f32) -> bool = Instance::inertialize;
    const _: fn(&mut Instance, f32) -> bool = Instance::seek;
    const _: fn(&mut Instance, &str, f32, f32) -> bool = Instance::set_carry_weight;
    const _: fn(&Instance, &str) -> Option<Transform> = Instance::muzzle_transform;
    fn events<'s>(this: &'s Instance) -> impl ExactSizeIterator<Item = Event<'s>> {
        Instance::events(this)
    }
    const _: fn(&Instance) -> usize = Instance::dropped_events;
    const _: fn(&mut Instance, Side, f32, f32) -> bool = Instance::set_wink;
    const _: fn(&mut Instance, &str, Option<Transform>, f32) -> bool = Instance::pick_up;
    const _: fn(&mut Instance, &str, Option<Transform>, f32) -> bool = Instance::put_down;
    const _: fn(&mut Instance, &str, &str, f32) -> bool = Instance::holster;
    const _: fn(&mut Instance, &str, &str, f32) -> bool = Instance::hand_over;
    const _: fn(&Instance, &str) -> Option<PropLocation> = Instance::prop_location;
    const _: fn(&Instance, &str) -> bool = Instance::is_handling;
    const _: fn(&Instance, &str) -> Option<Transform> = Instance::socket_transform;
    const _: fn(&mut Instance, Side, Finger, f32, f32) -> bool = Instance::set_finger_curl;
    const _: fn(&Instance, usize, MaterialFactor) -> Option<[f32; 4]> = Instance::material_factor;
    fn probes<'s>(this: &'s Instance) -> &'s [Probe] {
        Instance::probes(this)
    }
    const _: fn(&mut Instance, &Inputs, u32, Option<Hit>) -> bool = Instance::set_hit;
    fn cast_probes(this: &mut Instance, inputs: &Inputs, cast: impl FnMut(&Probe) -> Option<Hit>) {
        Instance::cast_probes(this, inputs, cast)
    }
    const _: fn(&mut Instance, bool) = Instance::set_grounded;
    const _: fn(&Instance) -> f32 = Instance::speed_factor;
    const _: fn(&mut Instance, bool) = Instance::set_speed_factor_applied;
    const _: fn(&Instance) -> [f32; 3] = Instance::clip_velocity;
    const _: fn(&mut Instance, f32, f32) = Instance::set_spring_weight;
    const _: fn(&mut Instance) = Instance::reset_springs;
}

mod material_factor {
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
        has::<MaterialFactor>();
    }
    const _: () = assert!(MaterialFactor::Color as usize == 0);
    const _: () = assert!(MaterialFactor::Emissive as usize == 1);
    const _: () = assert!(MaterialFactor::Shade as usize == 2);
    const _: () = assert!(MaterialFactor::Matcap as usize == 3);
    const _: () = assert!(MaterialFactor::Rim as usize == 4);
    const _: () = assert!(MaterialFactor::Outline as usize == 5);
    const _: () = assert!(MaterialFactor::UvScale as usize == 6);
    const _: () = assert!(MaterialFactor::UvOffset as usize == 7);
    fn variants(value: MaterialFactor) {
        match value {
            MaterialFactor::Color => {}
            MaterialFactor::Emissive => {}
            MaterialFactor::Shade => {}
            MaterialFactor::Matcap => {}
            MaterialFactor::Rim => {}
            MaterialFactor::Outline => {}
            MaterialFactor::UvScale => {}
            MaterialFactor::UvOffset => {}
            _ => {}
        }
    }
}

mod material_state {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug + PartialEq>() {}
        has::<MaterialState>();
    }
}

mod probe {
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
                + serde::Serialize
                + serde::de::DeserializeOwned,
        >() {
        }
        has::<Probe>();
    }
    const _: fn(&Probe) -> [f32; 3] = Probe::origin;
    const _: fn(&Probe) -> [f32; 3] = Probe::direction;
    const _: fn(&Probe) -> f32 = Probe::length;
    const _: fn(&Probe) -> u32 = Probe::id;
}

mod problem {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq + fmt::Display>() {}
        has::<Problem>();
    }
    const _: fn(&Problem) -> ProblemKind = Problem::kind;
}

mod problem_kind {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug + PartialEq + Eq>() {}
        has::<ProblemKind>();
    }
    const _: () = assert!(ProblemKind::Missing as usize == 0);
    const _: () = assert!(ProblemKind::OutOfRange as usize == 1);
    const _: () = assert!(ProblemKind::Structure as usize == 2);
    const _: () = assert!(ProblemKind::Conflict as usize == 3);
    const _: () = assert!(ProblemKind::NoEffect as usize == 4);
    const _: () = assert!(ProblemKind::Limit as usize == 5);
    const _: () = assert!(ProblemKind::UnknownKey as usize == 6);
    const _: () = assert!(ProblemKind::File as usize == 7);
    const _: () = assert!(ProblemKind::Doubt as usize == 8);
    fn variants(value: ProblemKind) {
        match value {
            ProblemKind::Missing => {}
            ProblemKind::OutOfRange => {}
            ProblemKind::Structure => {}
            ProblemKind::Conflict => {}
            ProblemKind::NoEffect => {}
            ProblemKind::Limit => {}
            ProblemKind::UnknownKey => {}
            ProblemKind::File => {}
            ProblemKind::Doubt => {}
            _ => {}
        }
    }
}

mod prop_location {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug + PartialEq + Eq>() {}
        has::<PropLocation>();
    }
    const _: () = assert!(PropLocation::Nowhere as usize == 0);
    const _: () = assert!(PropLocation::World as usize == 1);
    const _: () = assert!(PropLocation::Socket as usize == 2);
    const _: () = assert!(PropLocation::Hand as usize == 3);
    const _: () = assert!(PropLocation::OtherGrip as usize == 4);
    fn variants(value: PropLocation) {
        match value {
            PropLocation::Nowhere => {}
            PropLocation::World => {}
            PropLocation::Socket => {}
            PropLocation::Hand => {}
            PropLocation::OtherGrip => {}
            _ => {}
        }
    }
}

mod reach_effector {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug + PartialEq + Eq>() {}
        has::<ReachEffector>();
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
}

mod solver {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug>() {}
        has::<Solver>();
    }
    const _: fn(&[u8]) -> Result<String, Error> = Solver::clip_data_file;
    fn model_file<'s>(this: &'s Solver) -> Option<&'s str> {
        Solver::model_file(this)
    }
    const _: fn(&Solver, &str, &[u8]) -> bool = Solver::has_file_changed;
    const _: fn(&Solver, &str) -> Result<Solver, Error> = Solver::with_settings;
    const _: fn(&Solver, IdKind, &str) -> Option<Id> = Solver::id;
    const _: fn(&Solver) = Solver::prepare;
    const _: fn(&Solver) -> bool = Solver::has_constraints;
    fn marker_names<'s>(this: &'s Solver) -> impl Iterator<Item = &'s str> {
        Solver::marker_names(this)
    }
    fn grip_prop<'s>(this: &'s Solver, grip: &str) -> Option<&'s str> {
        Solver::grip_prop(this, grip)
    }
    fn grip_prop_file<'s>(this: &'s Solver, grip: &str) -> Option<&'s str> {
        Solver::grip_prop_file(this, grip)
    }
    const _: fn(&Solver, &str) -> Option<Side> = Solver::grip_hand;
    fn socket_names<'s>(this: &'s Solver) -> impl Iterator<Item = &'s str> {
        Solver::socket_names(this)
    }
    const _: fn(&Solver) -> bool = Solver::has_springs;
}

mod speech {
    use super::*;

    fn traits() {
        fn has<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug>() {}
        has::<Speech>();
    }
}

mod stage_pose {
    use super::*;

    fn traits<'a>() {
        fn has<T: Send + Sync + Unpin + RefUnwindSafe>() {}
        has::<StagePose<'a>>();
    }
}

mod target {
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
                + serde::Serialize
                + serde::de::DeserializeOwned,
        >() {
        }
        has::<Target>();
    }
}

mod transform {
    use super::*;

    fn traits() {
        fn has<
            T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug + Default + PartialEq,
        >() {
        }
        has::<Transform>();
    }
}
