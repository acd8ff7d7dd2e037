//! What the studio, the viewport and the editor use besides the public API. None of it is promised to stay.
//!
//! It is a list of names, so that whatever else falls out of use is reported as dead. Exporting whole modules
//! would be shorter and would hide that. Most of it is types: the rig file's sections, which the editor edits, and the
//! plain data of a character.

pub mod actions {
    pub use crate::features::actions::{
        Action, ActionInput, ActionKind, BoundActions, MAX_DEPTH, MAX_INPUTS, Mask, Mixer, Parameter, PreviewAction,
        RootMotion, Space,
    };
}

pub mod api {
    pub use crate::api::{
        bind, bound, carry_over, checksum, floor_of, godot_bone_name, read_clip_data, solver_of, state, state_mut,
        write_clip_data,
    };
}

pub mod body {
    pub use crate::features::body::{
        AngleRange, BodyCapsule, BodyShape, BoundBody, BoundCapsule, BoundRange, Gap, JointAngles, JointAxes,
        RangeOfMotion, TaperedCapsule, is_part_of, mirrored_name,
    };
}

pub mod carry {
    pub use crate::features::carry::{
        BarrelAim, BoundCarry, Carry, CarryArm, CarryKeys, CarryOffset, CarryStyle, Elbows, Muzzle, Obstacles,
        PropCapsule, Rod, SecondHand, WristTurn,
    };
}

pub mod clip_data {
    pub use crate::api::clip_data::arithmetic::{Context, Field, Interval, MAX_LENGTH, Models, Probability};
    pub use crate::api::clip_data::grid::Grid;
    pub use crate::api::clip_data::packed::{MAX_PACKED_KEYS, OUT_TANGENT, key_cost, unpack_tracks};
    pub use crate::api::clip_data::series::{Series, predict_time};
    pub use crate::api::clip_data::{StoredChannel, compressed_record, exact_record, write_compressed_clip_data};
}

pub mod constraints {
    pub use crate::features::constraints::{ConstraintKind, NodeConstraint};
}

pub mod contact {
    #[cfg(feature = "setup")]
    pub use crate::features::contact::measure_limb;
    pub use crate::features::contact::{
        BoundContactLimb, ContactGroup, ContactLimb, ContactSlot, ContactType, DigitMode, Dimensions, Extremity,
        Markers, Pivot, SWING_SPEED, slot_index, slot_label, slot_path,
    };
}

pub mod document {
    pub use crate::document::{
        AcceptedFinding, BUILTIN, BodyPart, Bone, Choice, ClipContact, ClipEdit, ClipSource, ClipTravel, CorrectedPart,
        CorrectionKey, Corrections, Cue, CueKind, Envelope, ExportRecord, FORMAT, Fix, Ground, GroundKind,
        GroundMotion, Keys, MANNEQUIN, PosedBone, Rebound, RetargetedLimb, Rig, SavedCamera, SavedPose, Scene, Steps,
        Support, envelopes, fix_of, match_by_name, match_shapes, rebind, rig_error, rig_warning, same_value, to_value,
        unique_name, value_at,
    };
}

pub mod error {
    pub use crate::error::{InFile, Result, fault};
}

pub mod events {
    pub use crate::features::events::{ClipMarker, Events};
}

pub mod face {
    #[cfg(feature = "setup")]
    pub use crate::features::face::expression_named;
    pub use crate::features::face::{
        Asks, BLINK, BoneOffset, BoundFace, Driver, EYES, Expression, ExpressionKind, FIRST_EMOTION, FIRST_LOOK, Face,
        FaceScene, FaceShape, FaceState, MAX_LINE_SECONDS, MaterialChange, Pauses, Region, SILENCE, Scope, ShapeWeight,
        VISEMES, VrmOverride, WINKS, cues_of, face_shape_keys, resolve_bones, resolve_shapes, undotted, viseme_slot,
    };
}

pub mod files {
    pub use crate::files::{MAX_FILE_BYTES, beside, folder_of, read};
}

pub mod frame {
    pub use crate::frame::{Bound, Playable, Stages, State, Subject, angles_of, rotation_of};
}

pub mod gait {
    pub use crate::features::gait::walking_velocity;
}

pub mod gaze {
    pub use crate::features::gaze::{EyeRange, EyeRanges, Gaze, TorsoPose};
}

pub mod gestures {
    pub use crate::features::gestures::{Gesture, GestureChannel, MAX_CHANNELS};
}

pub mod ghost {
    pub use crate::features::grip::ghost::idle_pose;
}

#[cfg(feature = "gltf")]
pub mod gltf {
    pub use crate::gltf::{
        Attribute, Document, Draco, FLOAT, ForeignFormat, MESHOPT_NAMES, Reader, SHAPE, are_finite, damaged,
        existing_path, import, is_stand_in, join_glb, list, mend, meshopt, number, read_container, read_shapes,
        refuse_non_model, rest_of, surface_attributes, typed,
    };
}

pub mod grip {
    pub use crate::features::grip::{
        Approach, Ball, BoundGrip, Capsule, Capsules, Closed, Closing, Collider, ColliderShape, Distance, FAR,
        FingerAngles, FingerModel, FingerPose, GhostPose, Grip, GripHand, GripHint, GripMode, Hand, HandPose,
        HandShape, HandSpec, IdlePose, Moved, PerFinger, Place, Posable, Poser, Poses, PositionMode, Probe,
        RotationMode, SCENERY_LAYER, TooFar, Turns, Tweak, Union, finger_gap, limits_of, opened_gap, rest_on_palm,
        tip_gap, within_limits,
    };
}

pub mod handling {
    pub use crate::features::handling::{BoundSocket, GRASP, HandlingAction, HandlingCue, Socket, location};
}

pub mod hold {
    pub use crate::features::hold::{
        Effector, HeldPoint, HoldSlot, HoldSource, OverReach, SolverMode, SwivelReference,
    };
}

pub mod json {
    pub use crate::json::{decode, fold, has_comments, lines_of, read_values};
}

pub mod layers {
    pub use crate::features::layers::{
        BoundLayers, EntryKind, EntrySource, EntryTouch, HeldShapes, HoldTheRest, Layer, LayerCondition, LayerEntry,
        LayerSet, LayerTarget, LayerTest, LayerValue, Layers, LayersScene, MaterialProperty, OwnLayer, OwnState,
        OwnTransition, OwnTree, OwnTreeChild, Parameter, ParameterKind, Playing, Property, Rank, SourceMode, TouchBall,
        TouchMode, Voice, WriteDefaults, material_start,
    };
}

#[cfg(feature = "gltf")]
pub mod limits {
    pub use crate::gltf::limits::{
        Budget, MAX_CLIP_SECONDS, MAX_DECODED_BYTES, MAX_DEPTH, MAX_NODES, MAX_SHAPES, MAX_TEXTURE_SIDE, MAX_VERTICES,
        MAX_WEIGHTS, are_sane, check,
    };
}

pub mod math {
    pub use crate::model::math::{
        Bounds, along_segment, angle_about, angle_between, angle_of, axis_angle, facing, inverse, quantile,
        range_along, reject, rotation_arc, smoothstep, to_local, turn_between, twist_about, unit, weight,
    };
}

pub mod model {
    pub use crate::model::{
        Alpha, Channel, ChannelRows, Character, Clip, FINGERS, Finger, Humanoid, Interpolation, JointId, LANES, LimbId,
        Material, MaterialValues, Mesh, MorphDelta, Node, NodeId, Part, PerSide, Pose, Posed, Role, SIDES, Shape,
        Sided, Skeleton, Texture, Track, Trs, find_shapes, frame_times, hash, keep_signs_continuous, material_key,
        shape_key, shape_keys,
    };
    #[cfg(feature = "gltf")]
    pub use crate::model::{Influence, Skin};
    pub use crate::model::{Licence, MAX_UV_SETS, Shading, Toon, factor_width, find_materials, unique_material_key};
}

pub mod overrides {
    pub use crate::features::overrides::{JointOverride, Override, freedoms_of};
}

pub mod placement {
    pub use crate::features::placement::Placement;
}

pub mod reach {
    pub use crate::features::reach::{REACH_SLOTS, ReachEntry, ReachSlot};
}

#[cfg(feature = "setup")]
pub mod setup {
    pub use crate::setup::{Mapping, SetupReport, auto_setup, map_roles};
}

pub mod solve {
    pub use crate::solve::{Eased, Goal, Limb, LimbPoints, LookAtJob, Plane, Ramp, TwoBone, fill_chain, soften};
}

pub mod springs {
    pub use crate::features::springs::{SpringChain, SpringCollider, SpringKind, SpringShape, Springs};
    #[cfg(feature = "setup")]
    pub use crate::features::springs::{add_spring_chain, spring_collider_on};
}
