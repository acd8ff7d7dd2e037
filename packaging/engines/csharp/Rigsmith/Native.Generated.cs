// Generated from rigsmith.h: do not edit.

using System;
using System.Runtime.InteropServices;

namespace Rigsmith
{
    static unsafe partial class Native
    {
        public const int ABI_VERSION = 2;
        public const int MAX_COLLIDERS = 64;
        public const int FREEDOMS = 6;
        public const int OK = 0;
        public const int NONE = 1;
        public const int ERROR_NULL = -1;
        public const int ERROR_LENGTH = -2;
        public const int ERROR_UTF8 = -3;
        public const int ERROR_REFUSED = -4;
        public const int ERROR_DATA = -5;
        public const int ERROR_BUSY = -6;
        public const int ERROR_PANIC = -7;
        public const int ERROR_KIND_OTHER = 0;
        public const int ERROR_KIND_NOT_FOUND = 1;
        public const int ERROR_KIND_IO = 2;
        public const int ERROR_KIND_DAMAGED = 3;
        public const int ERROR_KIND_UNSUPPORTED = 4;
        public const int ERROR_KIND_TOO_LARGE = 5;
        public const int ERROR_KIND_MISMATCH = 6;
        public const int ERROR_KIND_INVALID = 7;
        public const int ERROR_KIND_WOULD_OVERWRITE = 8;
        public const int ERROR_KIND_CANCELLED = 9;
        public const int PROBLEM_KIND_OTHER = 0;
        public const int PROBLEM_KIND_MISSING = 1;
        public const int PROBLEM_KIND_OUT_OF_RANGE = 2;
        public const int PROBLEM_KIND_STRUCTURE = 3;
        public const int PROBLEM_KIND_CONFLICT = 4;
        public const int PROBLEM_KIND_NO_EFFECT = 5;
        public const int PROBLEM_KIND_LIMIT = 6;
        public const int PROBLEM_KIND_UNKNOWN_KEY = 7;
        public const int PROBLEM_KIND_FILE = 8;
        public const int PROBLEM_KIND_DOUBT = 9;
        public const int SIDE_LEFT = 0;
        public const int SIDE_RIGHT = 1;
        public const int LIMB_LEFT_FOOT = 0;
        public const int LIMB_RIGHT_FOOT = 1;
        public const int LIMB_LEFT_HAND = 2;
        public const int LIMB_RIGHT_HAND = 3;
        public const int LIMB_ADDITIONAL = 4;
        public const int REACH_LEFT_FOOT = 0;
        public const int REACH_RIGHT_FOOT = 1;
        public const int REACH_LEFT_HAND = 2;
        public const int REACH_RIGHT_HAND = 3;
        public const int REACH_HIPS = 4;
        public const int TARGET_WORLD = 0;
        public const int TARGET_LOCAL = 1;
        public const int TARGET_ANGLES = 2;
        public const int TARGET_OBJECT = 3;
        public const int FINGER_THUMB = 0;
        public const int FINGER_INDEX = 1;
        public const int FINGER_MIDDLE = 2;
        public const int FINGER_RING = 3;
        public const int FINGER_LITTLE = 4;
        public const int PROP_NOWHERE = 0;
        public const int PROP_WORLD = 1;
        public const int PROP_SOCKET = 2;
        public const int PROP_HAND = 3;
        public const int PROP_OTHER_GRIP = 4;
        public const int FOLLOWER_GAZE = 0;
        public const int FOLLOWER_POINTING = 1;
        public const int FOLLOWER_AIM = 2;
        public const int EASING_SMOOTH = 0;
        public const int EASING_EASE_OUT = 1;
        public const int EASING_LINEAR = 2;
        public const int EXTENT_EYES = 0;
        public const int EXTENT_HEAD = 1;
        public const int EXTENT_TORSO = 2;
        public const int EXTENT_BODY = 3;
        public const int EVENT_OTHER = 0;
        public const int EVENT_FOOT_DOWN = 1;
        public const int EVENT_FOOT_UP = 2;
        public const int EVENT_ACTION_END = 3;
        public const int EVENT_MARKER = 4;
        public const int FACTOR_COLOR = 0;
        public const int FACTOR_EMISSIVE = 1;
        public const int FACTOR_SHADE = 2;
        public const int FACTOR_MATCAP = 3;
        public const int FACTOR_RIM = 4;
        public const int FACTOR_OUTLINE = 5;
        public const int FACTOR_UV_SCALE = 6;
        public const int FACTOR_UV_OFFSET = 7;
        public const int ID_KIND_ACTION = 0;
        public const int ID_KIND_BLEND_PARAMETER = 1;
        public const int ID_KIND_LAYER_PARAMETER = 2;
        public const int ID_KIND_EMOTION = 3;
        public const int ID_KIND_VISEME = 4;
        public const int ID_KIND_GRIP = 5;
        public const int ID_KIND_SECOND_HAND = 6;
        public const int ID_KIND_CARRY = 7;
        public const int ID_KIND_OVERRIDE = 8;
        public const int ID_KIND_SOCKET = 9;
        public const int ID_KIND_MUZZLE = 10;
        public const int DETAIL_FULL = 0;
        public const int DETAIL_MEDIUM = 1;
        public const int DETAIL_DISTANT = 2;

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint rigsmith_abi_version();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* rigsmith_last_error();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorKind rigsmith_last_error_kind();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_load([MarshalAs(UnmanagedType.LPUTF8Str)] string path, out IntPtr solver);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_from_export(byte* rig, UIntPtr rigLength, byte* clipData, UIntPtr clipDataLength, out IntPtr solver);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_for_skeleton(Solver solver, Bone* bones, UIntPtr count, out IntPtr bound);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_free(IntPtr solver);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_instance(Solver solver, out IntPtr instance);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_problems(Solver solver, Problem* problems, UIntPtr capacity, UIntPtr* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_problem_kinds(Solver solver, ProblemKind* kinds, UIntPtr capacity, UIntPtr* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_bone_count(Solver solver, UIntPtr* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_bone_name(Solver solver, uint bone, Text* name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_bone_parent(Solver solver, uint bone, uint* parent);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_bone_rest(Solver solver, uint bone, Trs* rest);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_find_bone(Solver solver, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, uint* bone);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_role_bone(Solver solver, [MarshalAs(UnmanagedType.LPUTF8Str)] string role, uint* bone);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_shape_names(Solver solver, ShapeName* names, UIntPtr capacity, UIntPtr* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_clip_names(Solver solver, Text* names, UIntPtr capacity, UIntPtr* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_action_names(Solver solver, Text* names, UIntPtr capacity, UIntPtr* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_blend_parameter_names(Solver solver, Text* names, UIntPtr capacity, UIntPtr* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_gesture_names(Solver solver, Text* names, UIntPtr capacity, UIntPtr* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_override_names(Solver solver, Text* names, UIntPtr capacity, UIntPtr* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_grip_names(Solver solver, Text* names, UIntPtr capacity, UIntPtr* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_emotion_names(Solver solver, Text* names, UIntPtr capacity, UIntPtr* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_material_names(Solver solver, Text* names, UIntPtr capacity, UIntPtr* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_inputs_new(out IntPtr inputs);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_inputs_clone(Inputs inputs, out IntPtr copy);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_inputs_free(IntPtr inputs);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_inputs_set_root(Inputs inputs, Trs* root);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_inputs_set_gaze(Inputs inputs, Target* target, float weight);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_inputs_set_look_at(Inputs inputs, Float3* point, float weight);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_inputs_set_pointing(Inputs inputs, Target* target, float weight);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_inputs_set_object(Inputs inputs, uint index, Trs* place);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_inputs_set_floor(Inputs inputs, Limb limb, Float3* point, Float3* normal, float weight);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_inputs_clear_floor(Inputs inputs, Limb limb);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_inputs_set_reach_target(Inputs inputs, ReachEffector effector, Trs* target);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_inputs_set_touch_point(Inputs inputs, uint index, Float3* point);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_inputs_set_shape_weights(Inputs inputs, float* weights, UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_clone(Instance instance, out IntPtr copy);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_free(IntPtr instance);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_update(Instance instance, float dt, Inputs inputs);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_update_from(Instance instance, Trs* pose, UIntPtr count, float dt, Inputs inputs);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_skip_easing(Instance instance);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_settle(Instance instance, Inputs inputs);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_read_pose(Instance instance, Trs* pose, UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_local(Instance instance, uint bone, Trs* local);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_model_matrix(Instance instance, uint bone, float* matrix);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_shape_weights(Instance instance, float* weights, UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_update_with(Instance instance, Trs* pose, UIntPtr count, float dt, Inputs inputs, StageCallback callback, IntPtr user);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_stage_pose_local(IntPtr pose, uint bone, Trs* local);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_stage_pose_model_matrix(IntPtr pose, uint bone, float* matrix);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_stage_pose_set_local(IntPtr pose, uint bone, Trs* local);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_stage_pose_turn(IntPtr pose, uint bone, Rotation* rotation);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_hand_weight(Instance instance, Side side, float weight, float seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_effector_weight(Instance instance, uint bone, float weight, float seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_add_effector(Instance instance, uint bone, float weight);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_hold_status(Instance instance, HoldStatus* status);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_hold_drift(Instance instance, uint bone, float* drift);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_contact(Instance instance, Limb limb, ContactReport* report);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_reach_weights(Instance instance, ReachEffector effector, float translation, float rotation, float pull);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_probes(Instance instance, Probe* probes, UIntPtr capacity, UIntPtr* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_hit(Instance instance, Inputs inputs, uint id, Hit* hit);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_cast_probes(Instance instance, Inputs inputs, CastCallback cast, IntPtr user);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_grounded(Instance instance, [MarshalAs(UnmanagedType.U1)] bool isGrounded);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_speed_factor(Instance instance, float* factor);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_speed_factor_applied(Instance instance, [MarshalAs(UnmanagedType.U1)] bool isApplied);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_clip_velocity(Instance instance, Float3* velocity);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_inputs_set_floor_object(Inputs inputs, Limb limb, uint* index);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_grip_prop(Solver solver, [MarshalAs(UnmanagedType.LPUTF8Str)] string grip, Text* posable);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_grip_prop_file(Solver solver, [MarshalAs(UnmanagedType.LPUTF8Str)] string grip, Text* file);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_grip_hand(Solver solver, [MarshalAs(UnmanagedType.LPUTF8Str)] string grip, Side* side);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_grip_weight(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string grip, float weight, float seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_second_hand_weight(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string grip, float weight, float seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_place_prop(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string grip, Trs* prop);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_prop_transform(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string grip, Trs* prop);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_nearest_grip(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string posable, Side side, Trs* prop, Text* grip, Trs* snapped);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_carry_weight(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string grip, float weight, float seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_muzzle_transform(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string grip, Trs* muzzle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_socket_names(Solver solver, Text* names, UIntPtr capacity, UIntPtr* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_pick_up(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string grip, Trs* place, float seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_put_down(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string grip, Trs* place, float seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_holster(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string grip, [MarshalAs(UnmanagedType.LPUTF8Str)] string socket, float seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_hand_over(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string grip, [MarshalAs(UnmanagedType.LPUTF8Str)] string to, float seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_prop_location(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string grip, PropLocation* location);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_is_handling(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string grip, bool* isHandling);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_socket_transform(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string socket, Trs* place);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_finger_curl(Instance instance, Side side, Finger finger, float curl, float seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_ghost_new(Solver solver, Side side, out IntPtr ghost);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_ghost_free(IntPtr ghost);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_ghost_on_set_posable(Ghost ghost, PosableCallback callback, IntPtr user);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_ghost_set_posable(Ghost ghost, [MarshalAs(UnmanagedType.LPUTF8Str)] string posable);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_ghost_set_posable_quietly(Ghost ghost, [MarshalAs(UnmanagedType.LPUTF8Str)] string posable);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_ghost_close(Ghost ghost, Instance master, Trs* prop, DistanceCallback distance, IntPtr user, Collider* others, UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_ghost_wrist(Ghost ghost, Trs* wrist);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_ghost_apply(Ghost ghost, Instance master, float blend);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_play(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string action);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_cross_fade(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string action, float seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_action(Instance instance, Text* action);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_action_progress(Instance instance, float* progress);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_blend_parameter(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, float value);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_root_motion_applied(Instance instance, [MarshalAs(UnmanagedType.U1)] bool isApplied);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_root_motion(Instance instance, Trs* motion);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_aim(Instance instance, Target* target);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_pace(Instance instance, Follower follower, float* seconds, Easing* easing);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_pace(Instance instance, Follower follower, float seconds, Easing easing);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_gaze_extent(Instance instance, Extent extent, [MarshalAs(UnmanagedType.U1)] bool orientation);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_pointing_arm(Instance instance, Side side);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_marker_names(Solver solver, Text* names, UIntPtr capacity, UIntPtr* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_events(Instance instance, Event* events, UIntPtr capacity, UIntPtr* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_dropped_events(Instance instance, UIntPtr* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_inertialize(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string action, float seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_seek(Instance instance, float progress);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_capture_pose(Instance instance, float* values, UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_pose_override(Instance instance, float* values, float* weights, UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_override_weight(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, float weight, float seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_gesture(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, uint repeats);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_finish_gesture(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_gesture_stage(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, uint* stage);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_channel_weight(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string gesture, uint channel, float weight, float seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_nod(Instance instance, uint count, float degrees, float perSecond);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_shake(Instance instance, uint count, float degrees, float perSecond);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_speech_from_cues(SpeechCue* cues, UIntPtr count, out IntPtr speech);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_speech_from_rhubarb(byte* json, UIntPtr length, out IntPtr speech);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_speech_from_text([MarshalAs(UnmanagedType.LPUTF8Str)] string line, out IntPtr speech);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_speech_free(IntPtr speech);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_speech_seconds(Speech speech, float* seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_emotion(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string emotion, float weight, float seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_viseme(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string viseme, float weight);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_speak(Instance instance, Speech line, float seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_stop_speaking(Instance instance);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_is_speaking(Instance instance, bool* isSpeaking);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_blinking(Instance instance, [MarshalAs(UnmanagedType.U1)] bool isAutomatic);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_blink_seed(Instance instance, uint seed);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_blink(Instance instance);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_wink(Instance instance, Side side, float weight, float seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_drive_shape(Instance instance, uint shape, float weight);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_layer_parameter_names(Instance instance, Text* names, UIntPtr capacity, UIntPtr* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_layer_parameter(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, float value);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_layer_parameter(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, float* value);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_apply_preset(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_layer_states(Instance instance, LayerState* states, UIntPtr capacity, UIntPtr* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_is_visible(Instance instance, uint bone, bool* isVisible);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_material(Instance instance, uint index, MaterialState* material);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_material_factor(Instance instance, uint index, MaterialFactor factor, Rotation* numbers);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_add_layers(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string json);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_remove_layers(Instance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_spring_weight(Instance instance, float weight, float seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_reset_springs(Instance instance);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_inputs_set_wind(Inputs inputs, Float3* velocity);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_clip_data_file(byte* rig, UIntPtr rigLength, Text* file);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_model_file(Solver solver, Text* file);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_has_file_changed(Solver solver, [MarshalAs(UnmanagedType.LPUTF8Str)] string file, byte* bytes, UIntPtr length, bool* hasChanged);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_with_settings(Solver solver, [MarshalAs(UnmanagedType.LPUTF8Str)] string json, out IntPtr changed);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_prepare(Solver solver);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_has_springs(Solver solver, bool* hasSprings);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_has_constraints(Solver solver, bool* hasConstraints);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_solver_id(Solver solver, IdKind kind, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, uint* id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_play_id(Instance instance, uint action);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_value(Instance instance, uint id, float value, float seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_value(Instance instance, uint id, float* value);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_transform(Instance instance, uint id, Trs* place);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_place(Instance instance, uint grip, Trs* prop);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_save_state(Instance instance, byte* bytes, UIntPtr capacity, UIntPtr* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_load_state(Instance instance, byte* bytes, UIntPtr length);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_reload(Instance instance, Solver solver);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_set_detail(Instance instance, Detail detail);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_instance_detail(Instance instance, Detail* detail);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_batch_new(uint* bones, UIntPtr boneCount, float* inverseBinds, UIntPtr floatCount, out IntPtr batch);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_batch_free(IntPtr batch);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_batch_set_threads(Batch batch, uint threads);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rigsmith_batch_update(Batch batch, IntPtr* instances, IntPtr* inputs, UIntPtr count, float dt, float* matrices, UIntPtr floatCount);
    }
}
