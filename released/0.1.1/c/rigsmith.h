// The Rigsmith runtime. Generated from rig-core/capi: do not edit.
//
// - Units and axes are glTF's: scene units, right-handed, +Y up, quaternions as x, y, z, w. Weights go from 0 to 1.
// - A call returns RIGSMITH_OK, RIGSMITH_NONE where it says so, or a negative error that rigsmith_last_error explains.
//   Results go through pointers, and mean something only after RIGSMITH_OK.
// - A pointer may be null only where that is said, or where its count is 0. Freeing null does nothing. Any other
//   pointer must be to a live handle, or to as many items as its count says, and none is kept after the call.
// - Strings that go in are UTF-8 with a closing zero.
// - A call that lists things writes the first `capacity` of them, and sets `count` to how many there are.
// - Any number of threads can use a handle as const, or one can change it. Anything else gives RIGSMITH_ERROR_BUSY,
//   except that no other thread may be using a handle as it is freed.
// - A callback must return. It may not throw or jump out.

#ifndef RIGSMITH_H
#define RIGSMITH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A rig bound to a skeleton. It never changes, and many characters share it.
typedef struct RigsmithSolver RigsmithSolver;
// One character: what it is playing, its weights, and its pose.
typedef struct RigsmithInstance RigsmithInstance;
// What the world tells a character, in world space.
typedef struct RigsmithInputs RigsmithInputs;
// The pose in the middle of a frame, for a game's own stage to read and change.
typedef struct RigsmithStagePose RigsmithStagePose;
// A hand that closes live on a game's own colliders.
typedef struct RigsmithGhost RigsmithGhost;
// A line to speak, as timed visemes.
typedef struct RigsmithSpeech RigsmithSpeech;
// Updates many characters in one call, and writes their skinning matrices.
typedef struct RigsmithBatch RigsmithBatch;

// Rises whenever something is added. Nothing is ever changed or taken away.
#define RIGSMITH_ABI_VERSION 2

// The most other colliders that one closing can meet. One may stand for everything on its layer.
#define RIGSMITH_MAX_COLLIDERS 64

// The numbers that a bone has in a pose override: its offset from rest, then its turn from rest as an axis that is as
// long as the angle in degrees. Both are along the model's axes.
#define RIGSMITH_FREEDOMS 6

// What sort of thing went wrong. Later versions may add more.
typedef uint32_t RigsmithErrorKind;

// What a call returns. Every error is negative, and later versions may add more.
typedef int32_t RigsmithStatus;

// A translation, a rotation and a scale, with glTF's conventions: right-handed, +Y up, scale applied first.
typedef struct {
  // In scene units.
  float translation[3];
  // A unit quaternion, as x, y, z, w.
  float rotation[4];
  // A factor for each axis.
  float scale[3];
} RigsmithTransform;

// A bone of a game's own skeleton.
typedef struct {
  const char *name;
  // The index of its parent, or -1 for none.
  int32_t parent;
  // Relative to its parent.
  RigsmithTransform rest;
} RigsmithBone;

// UTF-8 with no closing zero. It lasts until the handle that it came from is changed or freed.
typedef struct {
  const char *bytes;
  size_t length;
} RigsmithText;

// Something wrong in a rig. The feature that it names is off or limited.
typedef struct {
  // The field that mends it, such as `hold.leftHand.chain`.
  RigsmithText path;
  RigsmithText message;
  // Otherwise it is a warning.
  bool is_error;
} RigsmithProblem;

// What sort of thing is wrong in a rig. Later versions may add more.
typedef uint32_t RigsmithProblemKind;

// A morph target.
typedef struct {
  RigsmithText mesh;
  RigsmithText name;
} RigsmithShapeName;

// What a target's `value` is.
typedef uint32_t RigsmithTargetKind;

// What to look, point or aim at.
typedef struct {
  RigsmithTargetKind kind;
  float value[3];
  uint32_t object;
} RigsmithTarget;

// A contact limb.
typedef uint32_t RigsmithLimb;

// A reach effector.
typedef uint32_t RigsmithReachEffector;

// A game's own stage, called with 0 and then with 9. `pose` lasts until it returns.
typedef void (*RigsmithStageCallback)(void *user, uint32_t stage, RigsmithStagePose *pose);

// The character's own left or right.
typedef uint32_t RigsmithSide;

// How the holds fared in the last frame.
typedef struct {
  // The effectors with a weight above zero.
  uint32_t active;
  // Those of them that over-reach has not let go.
  uint32_t pinned;
} RigsmithHoldStatus;

// How a contact limb fared in the last frame.
typedef struct {
  // The lowest marker's height over the plane, in model units. It is negative when the limb could not get clear.
  float height;
  // Without a plane, the height is 0.
  bool has_floor;
  // Whether the clip has the limb on its floor.
  bool is_down;
  // Whether the knee or the elbow is behind the plane.
  bool joint_through;
} RigsmithContactReport;

// A ray for the game to cast against its level, in world space.
typedef struct {
  float origin[3];
  // A unit.
  float direction[3];
  float length;
  // What rigsmith_instance_set_hit knows it by.
  uint32_t id;
} RigsmithProbe;

// Where a probe met the level, in world space.
typedef struct {
  float point[3];
  // It may have any length, and face either way.
  float normal[3];
  // 0 for ground that stays still. For a floor that moves, 1 more than its index in rigsmith_inputs_set_object.
  uint32_t moving_floor;
} RigsmithHit;

// Casts a probe. It returns whether that met anything, and if so fills `hit`, which starts as zeros.
typedef bool (*RigsmithCastCallback)(void *user, const RigsmithProbe *probe, RigsmithHit *hit);

// Where a grip's prop is. Later versions may add more.
typedef uint32_t RigsmithPropLocation;

// One of a hand's five digits.
typedef uint32_t RigsmithFinger;

// Hears On Set Posable. `posable` is null for none, and lasts until the callback returns.
typedef void (*RigsmithPosableCallback)(void *user, const char *posable);

// The signed distance from a point in world space to a surface: negative inside.
typedef float (*RigsmithDistanceCallback)(void *user, float x, float y, float z);

// Something other than the prop that could stop the fingers.
typedef struct {
  const char *layer;
  RigsmithDistanceCallback distance;
  void *user;
} RigsmithCollider;

// What follows a target at a pace of its own.
typedef uint32_t RigsmithFollower;

// How a follower gets to its target.
typedef uint32_t RigsmithEasing;

// How much of the body takes part in a look.
typedef uint32_t RigsmithExtent;

// What sort of thing an event is. Later versions may add more.
typedef uint32_t RigsmithEventKind;

// Something that happened during the last update.
typedef struct {
  // Of the marker, or of the action that ended. It is empty for a foot.
  RigsmithText name;
  RigsmithEventKind kind;
  // The foot that came down or lifted. For other kinds it is 0.
  RigsmithLimb limb;
  // How long before the end of the update it happened.
  float seconds_ago;
} RigsmithEvent;

// A moment of a line.
typedef struct {
  // From the start of the line.
  float seconds;
  // The one that starts then: sil, pp, ff, th, dd, kk, ch, ss, nn, rr, aa, ee, ih, oh or ou.
  const char *viseme;
} RigsmithSpeechCue;

// A layer, and the state that it is in.
typedef struct {
  RigsmithText layer;
  RigsmithText state;
} RigsmithLayerState;

// A material's glTF factors, as layers and expressions have set them. Colours are linear.
typedef struct {
  // Red, green, blue and opacity.
  float color[4];
  float emissive[3];
  float metallic;
  float roughness;
} RigsmithMaterial;

// A value of a material that an expression can change. Colours are linear.
typedef uint32_t RigsmithMaterialFactor;

// What an id stands for.
typedef uint32_t RigsmithIdKind;

// How much of its rig a character runs.
typedef uint32_t RigsmithDetail;

// It worked.
#define RIGSMITH_OK 0

// It worked, but there is nothing to give. Only calls that say so return this.
#define RIGSMITH_NONE 1

// A pointer is null or misaligned.
#define RIGSMITH_ERROR_NULL -1

// An array has the wrong length.
#define RIGSMITH_ERROR_LENGTH -2

// A string is not UTF-8.
#define RIGSMITH_ERROR_UTF8 -3

// A name, an index or a number is not one that the call can use.
#define RIGSMITH_ERROR_REFUSED -4

// A file, a skeleton or a text cannot be used.
#define RIGSMITH_ERROR_DATA -5

// A handle is in use, by another thread or by the call that is calling back.
#define RIGSMITH_ERROR_BUSY -6

// A bug in Rigsmith was caught. A handle that the call was changing can only be freed.
#define RIGSMITH_ERROR_PANIC -7

// None of those below: no error yet, or a bug in Rigsmith.
#define RIGSMITH_ERROR_KIND_OTHER 0

// There is no such file, or nothing of that name or index.
#define RIGSMITH_ERROR_KIND_NOT_FOUND 1

// The system refused to read or write a file.
#define RIGSMITH_ERROR_KIND_IO 2

// The data is cut short or malformed.
#define RIGSMITH_ERROR_KIND_DAMAGED 3

// The data is of another format, or of a version that is not read.
#define RIGSMITH_ERROR_KIND_UNSUPPORTED 4

// It is over one of the limits.
#define RIGSMITH_ERROR_KIND_TOO_LARGE 5

// Two things that must belong together do not, as with the clips of another skeleton.
#define RIGSMITH_ERROR_KIND_MISMATCH 6

// The call cannot be made with these arguments, or on this rig as it is.
#define RIGSMITH_ERROR_KIND_INVALID 7

// Writing would destroy a file that must be kept.
#define RIGSMITH_ERROR_KIND_WOULD_OVERWRITE 8

// The user stopped the work.
#define RIGSMITH_ERROR_KIND_CANCELLED 9

// None of those below.
#define RIGSMITH_PROBLEM_KIND_OTHER 0

// It names a bone, shape, clip or the like that does not exist, or names none where one is needed.
#define RIGSMITH_PROBLEM_KIND_MISSING 1

// A number is out of its range.
#define RIGSMITH_PROBLEM_KIND_OUT_OF_RANGE 2

// Parts do not fit together, as with bones that are no chain or a tree with a cycle.
#define RIGSMITH_PROBLEM_KIND_STRUCTURE 3

// Two settings work against each other.
#define RIGSMITH_PROBLEM_KIND_CONFLICT 4

// A setting does nothing.
#define RIGSMITH_PROBLEM_KIND_NO_EFFECT 5

// Something is cut short by one of the limits.
#define RIGSMITH_PROBLEM_KIND_LIMIT 6

// A key of the file is not known.
#define RIGSMITH_PROBLEM_KIND_UNKNOWN_KEY 7

// A file that the rig names cannot be used whole, or comes from elsewhere.
#define RIGSMITH_PROBLEM_KIND_FILE 8

// Auto Setup is unsure of a role. Only the editor and the commands report it.
#define RIGSMITH_PROBLEM_KIND_DOUBT 9

#define RIGSMITH_SIDE_LEFT 0

#define RIGSMITH_SIDE_RIGHT 1

#define RIGSMITH_LIMB_LEFT_FOOT 0

#define RIGSMITH_LIMB_RIGHT_FOOT 1

#define RIGSMITH_LIMB_LEFT_HAND 2

#define RIGSMITH_LIMB_RIGHT_HAND 3

// The first of the rig's `contact.additional`. Add 1 for each one after it.
#define RIGSMITH_LIMB_ADDITIONAL 4

#define RIGSMITH_REACH_LEFT_FOOT 0

#define RIGSMITH_REACH_RIGHT_FOOT 1

#define RIGSMITH_REACH_LEFT_HAND 2

#define RIGSMITH_REACH_RIGHT_HAND 3

#define RIGSMITH_REACH_HIPS 4

// A point in world space.
#define RIGSMITH_TARGET_WORLD 0

// A point in model space, which goes along with the character.
#define RIGSMITH_TARGET_LOCAL 1

// Degrees to the character's left, then degrees up. The third number is ignored.
#define RIGSMITH_TARGET_ANGLES 2

// A point in the space of `object`, which rigsmith_inputs_set_object places.
#define RIGSMITH_TARGET_OBJECT 3

#define RIGSMITH_FINGER_THUMB 0

#define RIGSMITH_FINGER_INDEX 1

#define RIGSMITH_FINGER_MIDDLE 2

#define RIGSMITH_FINGER_RING 3

#define RIGSMITH_FINGER_LITTLE 4

// The grip is open, and its prop has not been put anywhere.
#define RIGSMITH_PROP_NOWHERE 0

// It stands in the world.
#define RIGSMITH_PROP_WORLD 1

// It hangs in a socket.
#define RIGSMITH_PROP_SOCKET 2

// The grip's hand has it.
#define RIGSMITH_PROP_HAND 3

// It has gone to another grip.
#define RIGSMITH_PROP_OTHER_GRIP 4

#define RIGSMITH_FOLLOWER_GAZE 0

#define RIGSMITH_FOLLOWER_POINTING 1

#define RIGSMITH_FOLLOWER_AIM 2

#define RIGSMITH_EASING_SMOOTH 0

#define RIGSMITH_EASING_EASE_OUT 1

#define RIGSMITH_EASING_LINEAR 2

#define RIGSMITH_EXTENT_EYES 0

#define RIGSMITH_EXTENT_HEAD 1

#define RIGSMITH_EXTENT_TORSO 2

#define RIGSMITH_EXTENT_BODY 3

// None of those below.
#define RIGSMITH_EVENT_OTHER 0

#define RIGSMITH_EVENT_FOOT_DOWN 1

#define RIGSMITH_EVENT_FOOT_UP 2

// An action that plays once has reached its end.
#define RIGSMITH_EVENT_ACTION_END 3

// A clip has passed one of its markers.
#define RIGSMITH_EVENT_MARKER 4

// Red, green, blue and opacity.
#define RIGSMITH_FACTOR_COLOR 0

#define RIGSMITH_FACTOR_EMISSIVE 1

// This and the next three are MToon's colours.
#define RIGSMITH_FACTOR_SHADE 2

#define RIGSMITH_FACTOR_MATCAP 3

#define RIGSMITH_FACTOR_RIM 4

#define RIGSMITH_FACTOR_OUTLINE 5

// This and the next place its textures, as KHR_texture_transform does.
#define RIGSMITH_FACTOR_UV_SCALE 6

#define RIGSMITH_FACTOR_UV_OFFSET 7

// An action or a clip.
#define RIGSMITH_ID_KIND_ACTION 0

#define RIGSMITH_ID_KIND_BLEND_PARAMETER 1

#define RIGSMITH_ID_KIND_LAYER_PARAMETER 2

#define RIGSMITH_ID_KIND_EMOTION 3

#define RIGSMITH_ID_KIND_VISEME 4

// A grip's weight, and its prop.
#define RIGSMITH_ID_KIND_GRIP 5

// This, a carry and a muzzle go by the name of their grip.
#define RIGSMITH_ID_KIND_SECOND_HAND 6

#define RIGSMITH_ID_KIND_CARRY 7

#define RIGSMITH_ID_KIND_OVERRIDE 8

#define RIGSMITH_ID_KIND_SOCKET 9

#define RIGSMITH_ID_KIND_MUZZLE 10

#define RIGSMITH_DETAIL_FULL 0

// No face, eyes, breath or springs.
#define RIGSMITH_DETAIL_MEDIUM 1

// Nor look, IK, foot placement or closing of fingers. The rig's own actions are solved 15 times a second, and
// interpolated between.
#define RIGSMITH_DETAIL_DISTANT 2

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's RIGSMITH_ABI_VERSION. A program can use it if that is at least the one that it was compiled with.
uint32_t rigsmith_abi_version(void);

// The cause and the mend of this thread's last error. It is never null, and lasts until the thread's next error.
const char *rigsmith_last_error(void);

// The kind of this thread's last error. Tell errors apart by this and their status, since their wording may change.
RigsmithErrorKind rigsmith_last_error_kind(void);

// Loads an exported rig, with the clip data beside it. Bones are numbered as the nodes of the model's glTF file.
RigsmithStatus rigsmith_solver_load(const char *path, RigsmithSolver **solver);

// The same from memory. The bytes are not needed afterwards.
RigsmithStatus rigsmith_solver_from_export(const uint8_t *rig,
                                           size_t rig_length,
                                           const uint8_t *clip_data,
                                           size_t clip_data_length,
                                           RigsmithSolver **solver);

// The same rig bound to a game's own skeleton, which may have other names, bone axes and nodes. The new solver
// numbers bones as `bones` does, and its model space is that skeleton's. Nodes of the model that it lacks, such as
// meshes, get numbers after those, which rigsmith_solver_find_bone gives.
RigsmithStatus rigsmith_solver_for_skeleton(const RigsmithSolver *solver,
                                            const RigsmithBone *bones,
                                            size_t count,
                                            RigsmithSolver **bound);

// Its instances and ghosts go on working.
RigsmithStatus rigsmith_solver_free(RigsmithSolver *solver);

// Makes one character, at rest.
RigsmithStatus rigsmith_solver_instance(const RigsmithSolver *solver, RigsmithInstance **instance);

// Lists what binding found wrong.
RigsmithStatus rigsmith_solver_problems(const RigsmithSolver *solver,
                                        RigsmithProblem *problems,
                                        size_t capacity,
                                        size_t *count);

// Lists the kind of each problem, in the order of rigsmith_solver_problems.
RigsmithStatus rigsmith_solver_problem_kinds(const RigsmithSolver *solver,
                                             RigsmithProblemKind *kinds,
                                             size_t capacity,
                                             size_t *count);

// How many bones a pose has.
RigsmithStatus rigsmith_solver_bone_count(const RigsmithSolver *solver, size_t *count);

// A bone's name, which may be empty or repeated.
RigsmithStatus rigsmith_solver_bone_name(const RigsmithSolver *solver, uint32_t bone, RigsmithText *name);

// A bone's parent, or RIGSMITH_NONE.
RigsmithStatus rigsmith_solver_bone_parent(const RigsmithSolver *solver, uint32_t bone, uint32_t *parent);

// A bone's rest transform, relative to its parent.
RigsmithStatus rigsmith_solver_bone_rest(const RigsmithSolver *solver, uint32_t bone, RigsmithTransform *rest);

// The first bone with this name, or RIGSMITH_NONE.
RigsmithStatus rigsmith_solver_find_bone(const RigsmithSolver *solver, const char *name, uint32_t *bone);

// The bone of a VRM 1.0 role such as "leftHand", or RIGSMITH_NONE.
RigsmithStatus rigsmith_solver_role_bone(const RigsmithSolver *solver, const char *role, uint32_t *bone);

// Lists the shapes, in the order of their weights.
RigsmithStatus rigsmith_solver_shape_names(const RigsmithSolver *solver,
                                           RigsmithShapeName *names,
                                           size_t capacity,
                                           size_t *count);

// Lists the clips.
RigsmithStatus rigsmith_solver_clip_names(const RigsmithSolver *solver,
                                          RigsmithText *names,
                                          size_t capacity,
                                          size_t *count);

// Lists the actions. Each clip can be played too.
RigsmithStatus rigsmith_solver_action_names(const RigsmithSolver *solver,
                                            RigsmithText *names,
                                            size_t capacity,
                                            size_t *count);

// Lists the parameters that drive blends.
RigsmithStatus rigsmith_solver_blend_parameter_names(const RigsmithSolver *solver,
                                                     RigsmithText *names,
                                                     size_t capacity,
                                                     size_t *count);

// Lists the gestures.
RigsmithStatus rigsmith_solver_gesture_names(const RigsmithSolver *solver,
                                             RigsmithText *names,
                                             size_t capacity,
                                             size_t *count);

// Lists the stored pose overrides.
RigsmithStatus rigsmith_solver_override_names(const RigsmithSolver *solver,
                                              RigsmithText *names,
                                              size_t capacity,
                                              size_t *count);

// Lists the stored grips.
RigsmithStatus rigsmith_solver_grip_names(const RigsmithSolver *solver,
                                          RigsmithText *names,
                                          size_t capacity,
                                          size_t *count);

// Lists the emotions. There are none while the rig's face is off.
RigsmithStatus rigsmith_solver_emotion_names(const RigsmithSolver *solver,
                                             RigsmithText *names,
                                             size_t capacity,
                                             size_t *count);

// Lists the materials in the order of the model's glTF file. A name may be empty or repeated.
RigsmithStatus rigsmith_solver_material_names(const RigsmithSolver *solver,
                                              RigsmithText *names,
                                              size_t capacity,
                                              size_t *count);

// Makes inputs with no targets and no floors. Each stays set until it is changed. One that is given numbers that are
// not finite is refused and cleared.
RigsmithStatus rigsmith_inputs_new(RigsmithInputs **inputs);

RigsmithStatus rigsmith_inputs_clone(const RigsmithInputs *inputs, RigsmithInputs **copy);

RigsmithStatus rigsmith_inputs_free(RigsmithInputs *inputs);

// Places the model in the world. The scale must be the same on all axes; its X is used.
RigsmithStatus rigsmith_inputs_set_root(RigsmithInputs *inputs, const RigsmithTransform *root);

// Looks at a target. Null eases back to the animation.
RigsmithStatus rigsmith_inputs_set_gaze(RigsmithInputs *inputs, const RigsmithTarget *target, float weight);

// The same for a point in the world, or null.
RigsmithStatus rigsmith_inputs_set_look_at(RigsmithInputs *inputs, const float point[3], float weight);

// Points at a target. Null lowers the arm.
RigsmithStatus rigsmith_inputs_set_pointing(RigsmithInputs *inputs, const RigsmithTarget *target, float weight);

// Places one of the eight objects that a target can follow. With null it is gone.
RigsmithStatus rigsmith_inputs_set_object(RigsmithInputs *inputs, uint32_t index, const RigsmithTransform *place);

// Gives a limb the plane through `point` whose `normal` points to the free side.
RigsmithStatus rigsmith_inputs_set_floor(RigsmithInputs *inputs,
                                         RigsmithLimb limb,
                                         const float point[3],
                                         const float normal[3],
                                         float weight);

// Takes a limb's plane away, as when its ray hits nothing.
RigsmithStatus rigsmith_inputs_clear_floor(RigsmithInputs *inputs, RigsmithLimb limb);

// Sets where an effector's bone should be, and its turn from rest. Null goes back to the rig's own target.
RigsmithStatus rigsmith_inputs_set_reach_target(RigsmithInputs *inputs,
                                                RigsmithReachEffector effector,
                                                const RigsmithTransform *target);

// Places one of the 64 points that fire touch triggers. Null takes it away.
RigsmithStatus rigsmith_inputs_set_touch_point(RigsmithInputs *inputs, uint32_t index, const float point[3]);

// The morph weights of the game's own animation, in the order of rigsmith_solver_shape_names. With a pose from the game,
// the face and the layers work on these as they do on a clip's. Shapes past `count` rest. Only the first call allocates.
RigsmithStatus rigsmith_inputs_set_shape_weights(RigsmithInputs *inputs,
                                                 const float *weights,
                                                 size_t count);

// Makes a copy that carries on exactly as the original would.
RigsmithStatus rigsmith_instance_clone(const RigsmithInstance *instance, RigsmithInstance **copy);

RigsmithStatus rigsmith_instance_free(RigsmithInstance *instance);

// Advances by `dt` seconds and solves the frame, on the action that is playing. It allocates nothing, except for the
// first frame on a thread other than the one that made the instance.
RigsmithStatus rigsmith_instance_update(RigsmithInstance *instance, float dt, const RigsmithInputs *inputs);

// The same, on the game's own animated pose: a local transform for each bone.
RigsmithStatus rigsmith_instance_update_from(RigsmithInstance *instance,
                                             const RigsmithTransform *pose,
                                             size_t count,
                                             float dt,
                                             const RigsmithInputs *inputs);

// Makes the next update finish every ease, ramp and cross-fade, as after a cut or a teleport.
RigsmithStatus rigsmith_instance_skip_easing(RigsmithInstance *instance);

// Solves the action's frame with the easing skipped. No time passes.
RigsmithStatus rigsmith_instance_settle(RigsmithInstance *instance, const RigsmithInputs *inputs);

// Every bone's solved transform relative to its parent. `count` must be the number of bones.
RigsmithStatus rigsmith_instance_read_pose(const RigsmithInstance *instance, RigsmithTransform *pose, size_t count);

// One bone's solved transform relative to its parent.
RigsmithStatus rigsmith_instance_local(const RigsmithInstance *instance, uint32_t bone, RigsmithTransform *local);

// A bone's solved matrix in model space, by columns.
RigsmithStatus rigsmith_instance_model_matrix(const RigsmithInstance *instance, uint32_t bone, float matrix[16]);

// Every shape's weight. `count` must be the number of shapes.
RigsmithStatus rigsmith_instance_shape_weights(const RigsmithInstance *instance, float *weights, size_t count);

// A frame with the game's own stages. `pose` is as for rigsmith_instance_update_from, or null with a `count` of 0
// to play the action.
RigsmithStatus rigsmith_instance_update_with(RigsmithInstance *instance,
                                             const RigsmithTransform *pose,
                                             size_t count,
                                             float dt,
                                             const RigsmithInputs *inputs,
                                             RigsmithStageCallback callback,
                                             void *user);

// A bone's transform relative to its parent, without root motion.
RigsmithStatus rigsmith_stage_pose_local(const RigsmithStagePose *pose, uint32_t bone, RigsmithTransform *local);

// A bone's matrix in model space, by columns.
RigsmithStatus rigsmith_stage_pose_model_matrix(const RigsmithStagePose *pose, uint32_t bone, float matrix[16]);

// Replaces a bone's local transform.
RigsmithStatus rigsmith_stage_pose_set_local(RigsmithStagePose *pose, uint32_t bone, const RigsmithTransform *local);

// Turns a bone about its own origin by a quaternion in model space.
RigsmithStatus rigsmith_stage_pose_turn(RigsmithStagePose *pose, uint32_t bone, const float rotation[4]);

// Sets how firmly a hand is held, over `seconds`.
RigsmithStatus rigsmith_instance_set_hand_weight(RigsmithInstance *instance,
                                                 RigsmithSide side,
                                                 float weight,
                                                 float seconds);

// The same for any declared effector, by its bone.
RigsmithStatus rigsmith_instance_set_effector_weight(RigsmithInstance *instance,
                                                     uint32_t bone,
                                                     float weight,
                                                     float seconds);

// Declares an effector and fills its chain. For one that is already declared, only the weight changes.
RigsmithStatus rigsmith_instance_add_effector(RigsmithInstance *instance, uint32_t bone, float weight);

RigsmithStatus rigsmith_instance_hold_status(const RigsmithInstance *instance, RigsmithHoldStatus *status);

// How far a held bone ended from where the animation has it, in model units. RIGSMITH_NONE while it is not held.
RigsmithStatus rigsmith_instance_hold_drift(const RigsmithInstance *instance, uint32_t bone, float *drift);

// RIGSMITH_NONE when the rig has no such limb.
RigsmithStatus rigsmith_instance_contact(const RigsmithInstance *instance,
                                         RigsmithLimb limb,
                                         RigsmithContactReport *report);

// Sets how far an effector reaches for its target's place and rotation, and how much it pulls the body.
RigsmithStatus rigsmith_instance_set_reach_weights(RigsmithInstance *instance,
                                                   RigsmithReachEffector effector,
                                                   float translation,
                                                   float rotation,
                                                   float pull);

// The rays that the last update asks for: at most three for each leg, and none while placement is off.
RigsmithStatus rigsmith_instance_probes(const RigsmithInstance *instance,
                                        RigsmithProbe *probes,
                                        size_t capacity,
                                        size_t *count);

// Answers a probe, before the next update or the one after. Null is a ray that met nothing, and a hit that is refused
// counts as that. A ray is taken to have met a moving floor where `inputs` has it or, after a later update, where it
// was when the ray was asked for.
RigsmithStatus rigsmith_instance_set_hit(RigsmithInstance *instance,
                                         const RigsmithInputs *inputs,
                                         uint32_t id,
                                         const RigsmithHit *hit);

// Answers every probe by calling `cast`. Call it after each update.
RigsmithStatus rigsmith_instance_cast_probes(RigsmithInstance *instance,
                                             const RigsmithInputs *inputs,
                                             RigsmithCastCallback cast,
                                             void *user);

// False lets go of the ground, as for a jump or a fall: the feet and the body go with the root.
RigsmithStatus rigsmith_instance_set_grounded(RigsmithInstance *instance, bool is_grounded);

// The share of its speed at which the character's steps fit the ground ahead: 1 on the flat, and less on stairs.
RigsmithStatus rigsmith_instance_speed_factor(const RigsmithInstance *instance, float *factor);

// Says that the game multiplies its speed by that factor in every frame. Until it does, walking clips play faster
// instead. Root motion takes the factor by itself.
RigsmithStatus rigsmith_instance_set_speed_factor_applied(RigsmithInstance *instance, bool is_applied);

// At which the walk or run of the last frame travels when it is not warped, in the model's space.
RigsmithStatus rigsmith_instance_clip_velocity(const RigsmithInstance *instance, float velocity[3]);

// Says that the plane which rigsmith_inputs_set_floor gives a limb moves as an object does. Null is the still world.
RigsmithStatus rigsmith_inputs_set_floor_object(RigsmithInputs *inputs, RigsmithLimb limb, const uint32_t *index);

// The name of the posable that a grip holds. Grips that share one share a prop.
RigsmithStatus rigsmith_solver_grip_prop(const RigsmithSolver *solver, const char *grip, RigsmithText *posable);

// The model of a grip's prop, by its path from the rig file. RIGSMITH_NONE for a prop that has only colliders.
RigsmithStatus rigsmith_solver_grip_prop_file(const RigsmithSolver *solver, const char *grip, RigsmithText *file);

// The hand of a grip, or the one that leads where it has two.
RigsmithStatus rigsmith_solver_grip_hand(const RigsmithSolver *solver, const char *grip, RigsmithSide *side);

// Closes or opens a stored grip over `seconds`.
RigsmithStatus rigsmith_instance_set_grip_weight(RigsmithInstance *instance,
                                                 const char *grip,
                                                 float weight,
                                                 float seconds);

// Takes a grip's second hand off the prop or puts it back, as for a reload. It starts at 1.
RigsmithStatus rigsmith_instance_set_second_hand_weight(RigsmithInstance *instance,
                                                        const char *grip,
                                                        float weight,
                                                        float seconds);

// Stands a grip's prop in the world, so that the arm reaches to it. Null goes back to what the rig says.
RigsmithStatus rigsmith_instance_place_prop(RigsmithInstance *instance,
                                            const char *grip,
                                            const RigsmithTransform *prop);

// Where to draw a grip's prop, in world space, with the scale that the grip was made for.
RigsmithStatus rigsmith_instance_prop_transform(const RigsmithInstance *instance,
                                                const char *grip,
                                                RigsmithTransform *prop);

// Of a posable's grips for one hand, the one that the hand is nearest to taking, with the world transform that snaps
// the prop into it. `prop` is where the prop is now. RIGSMITH_NONE when it has no grip for that hand.
RigsmithStatus rigsmith_instance_nearest_grip(const RigsmithInstance *instance,
                                              const char *posable,
                                              RigsmithSide side,
                                              const RigsmithTransform *prop,
                                              RigsmithText *grip,
                                              RigsmithTransform *snapped);

// Hands a grip's arms back to the animation, at 0, or to its carry and its aim, at 1. It starts at 1.
RigsmithStatus rigsmith_instance_set_carry_weight(RigsmithInstance *instance,
                                                  const char *grip,
                                                  float weight,
                                                  float seconds);

// Where a grip's muzzle is, in world space, with +Z along the barrel and +Y to the prop's top.
RigsmithStatus rigsmith_instance_muzzle_transform(const RigsmithInstance *instance,
                                                  const char *grip,
                                                  RigsmithTransform *muzzle);

// Lists the sockets on the body.
RigsmithStatus rigsmith_solver_socket_names(const RigsmithSolver *solver,
                                            RigsmithText *names,
                                            size_t capacity,
                                            size_t *count);

// Reaches for a grip's prop, closes on it and brings it to where the grip carries it, all in `seconds`. `place` is
// where it stands in the world. Null takes it from where it rests: its socket, where it was put down, or its place in
// the rig. Calling again on the way follows a prop that moves.
RigsmithStatus rigsmith_instance_pick_up(RigsmithInstance *instance,
                                         const char *grip,
                                         const RigsmithTransform *place,
                                         float seconds);

// Takes a held prop to a place in the world, lets go and draws the hand back, all in `seconds`. Null puts it back
// where it was picked up, which also calls off a pick-up. With 0 seconds it is there at once, even if it was not held.
RigsmithStatus rigsmith_instance_put_down(RigsmithInstance *instance,
                                          const char *grip,
                                          const RigsmithTransform *place,
                                          float seconds);

// As rigsmith_instance_put_down, into a socket on the body. rigsmith_instance_pick_up with null draws it again.
RigsmithStatus rigsmith_instance_holster(RigsmithInstance *instance,
                                         const char *grip,
                                         const char *socket,
                                         float seconds);

// Passes a held prop to a grip of the other hand on the same posable, in `seconds`.
RigsmithStatus rigsmith_instance_hand_over(RigsmithInstance *instance, const char *grip, const char *to, float seconds);

// Where a grip's prop is. It changes at the moment when the hand takes the prop or lets it go.
RigsmithStatus rigsmith_instance_prop_location(const RigsmithInstance *instance,
                                               const char *grip,
                                               RigsmithPropLocation *location);

// Whether a grip's hand is still picking up, putting down, holstering or handing over.
RigsmithStatus rigsmith_instance_is_handling(const RigsmithInstance *instance, const char *grip, bool *is_handling);

// Where a socket is in world space. A prop hangs along its -Y, and +Z is out of the body.
RigsmithStatus rigsmith_instance_socket_transform(const RigsmithInstance *instance,
                                                  const char *socket,
                                                  RigsmithTransform *place);

// Moves one finger on top of a grip or the animation, over `seconds`. At 0 it is left as it is, at 1 it is closed as
// in a fist, and at -1 it is straight.
RigsmithStatus rigsmith_instance_set_finger_curl(RigsmithInstance *instance,
                                                 RigsmithSide side,
                                                 RigsmithFinger finger,
                                                 float curl,
                                                 float seconds);

// Makes a ghost of one hand. It is refused when the rig has no fingers on that side.
RigsmithStatus rigsmith_ghost_new(const RigsmithSolver *solver, RigsmithSide side, RigsmithGhost **ghost);

RigsmithStatus rigsmith_ghost_free(RigsmithGhost *ghost);

// Adds a listener. `user` must last as long as the ghost.
RigsmithStatus rigsmith_ghost_on_set_posable(RigsmithGhost *ghost, RigsmithPosableCallback callback, void *user);

// Chooses what to close on, or null, and tells the listeners. A name that the rig lacks gets the default settings.
RigsmithStatus rigsmith_ghost_set_posable(RigsmithGhost *ghost, const char *posable);

// The same without telling them.
RigsmithStatus rigsmith_ghost_set_posable_quietly(RigsmithGhost *ghost, const char *posable);

// Poses the ghost. `prop` is the posable's transform in the world, and `distance` is to its surface. RIGSMITH_NONE
// when the hand took its idle pose instead, because there is no posable or it is beyond Max Distance.
RigsmithStatus rigsmith_ghost_close(RigsmithGhost *ghost,
                                    const RigsmithInstance *master,
                                    const RigsmithTransform *prop,
                                    RigsmithDistanceCallback distance,
                                    void *user,
                                    const RigsmithCollider *others,
                                    size_t count);

// Where the ghost's wrist bone is in the world: where to snap the master hand to.
RigsmithStatus rigsmith_ghost_wrist(const RigsmithGhost *ghost, RigsmithTransform *wrist);

// Gives the master hand the ghost's fingers from its next frame on, with a blend from 0 to 1.
RigsmithStatus rigsmith_ghost_apply(const RigsmithGhost *ghost, RigsmithInstance *master, float blend);

// Changes to an action or a clip by the transition that the rig gives it. A loop that is already playing goes on.
RigsmithStatus rigsmith_instance_play(RigsmithInstance *instance, const char *action);

// The same by a cross-fade over `seconds`. With 0 it is a cut, and the action starts from its beginning.
RigsmithStatus rigsmith_instance_cross_fade(RigsmithInstance *instance, const char *action, float seconds);

// The action or clip that is playing or fading in, or RIGSMITH_NONE.
RigsmithStatus rigsmith_instance_action(const RigsmithInstance *instance, RigsmithText *action);

// How many times it has played through. One that plays once stops at 1.
RigsmithStatus rigsmith_instance_action_progress(const RigsmithInstance *instance, float *progress);

// Eases a parameter to a value within its range.
RigsmithStatus rigsmith_instance_set_blend_parameter(RigsmithInstance *instance, const char *name, float value);

// Chooses whether root motion moves the pose or is handed to the game. What has been applied so far is dropped.
RigsmithStatus rigsmith_instance_set_root_motion_applied(RigsmithInstance *instance, bool is_applied);

// How far the last frame moved and turned the character: the game's next root is its last one times this. It is the
// identity while root motion is applied to the pose.
RigsmithStatus rigsmith_instance_root_motion(const RigsmithInstance *instance, RigsmithTransform *motion);

// Aims at a target until the aiming action ends. Null eases back. It is refused unless the action has an aim node.
RigsmithStatus rigsmith_instance_aim(RigsmithInstance *instance, const RigsmithTarget *target);

// About how many seconds a follower takes to arrive, and how it eases.
RigsmithStatus rigsmith_instance_pace(const RigsmithInstance *instance,
                                      RigsmithFollower follower,
                                      float *seconds,
                                      RigsmithEasing *easing);

// Changes that. With 0 seconds it arrives at once.
RigsmithStatus rigsmith_instance_set_pace(RigsmithInstance *instance,
                                          RigsmithFollower follower,
                                          float seconds,
                                          RigsmithEasing easing);

// Sets how much of the body looks, and whether the feet step round to a target in the world that is out of range.
RigsmithStatus rigsmith_instance_set_gaze_extent(RigsmithInstance *instance, RigsmithExtent extent, bool orientation);

// Chooses the arm that points.
RigsmithStatus rigsmith_instance_set_pointing_arm(RigsmithInstance *instance, RigsmithSide side);

// The names of the markers on the rig's clips, each once.
RigsmithStatus rigsmith_solver_marker_names(const RigsmithSolver *solver,
                                            RigsmithText *names,
                                            size_t capacity,
                                            size_t *count);

// What happened during the last update, oldest first. There are at most 32.
RigsmithStatus rigsmith_instance_events(const RigsmithInstance *instance,
                                        RigsmithEvent *events,
                                        size_t capacity,
                                        size_t *count);

// How many more happened than that list has room for, as after a very long frame.
RigsmithStatus rigsmith_instance_dropped_events(const RigsmithInstance *instance, size_t *count);

// Changes to an action or a clip by inertialization: only the new one plays, and how the old pose differed from it dies
// away over `seconds`.
RigsmithStatus rigsmith_instance_inertialize(RigsmithInstance *instance, const char *action, float seconds);

// Jumps to where rigsmith_instance_action_progress gives `progress`, with no events and no root motion.
RigsmithStatus rigsmith_instance_seek(RigsmithInstance *instance, float progress);

// Writes the last frame's pose as RIGSMITH_FREEDOMS numbers for each bone.
RigsmithStatus rigsmith_instance_capture_pose(const RigsmithInstance *instance, float *values, size_t count);

// Lays such values over the motion, each by its own weight, until this is called again. A `count` of 0 ends it.
RigsmithStatus rigsmith_instance_set_pose_override(RigsmithInstance *instance,
                                                   const float *values,
                                                   const float *weights,
                                                   size_t count);

// Ramps a stored override's weight over `seconds`.
RigsmithStatus rigsmith_instance_set_override_weight(RigsmithInstance *instance,
                                                     const char *name,
                                                     float weight,
                                                     float seconds);

// Plays a gesture's stage 1, its stage 2 `repeats` times, and its stage 3.
RigsmithStatus rigsmith_instance_gesture(RigsmithInstance *instance, const char *name, uint32_t repeats);

// Drops the repeats that a gesture has left.
RigsmithStatus rigsmith_instance_finish_gesture(RigsmithInstance *instance, const char *name);

// The stage that a gesture is in, from 1 to 3. RIGSMITH_NONE while it is not playing.
RigsmithStatus rigsmith_instance_gesture_stage(const RigsmithInstance *instance, const char *name, uint32_t *stage);

// Ramps the weight of a gesture's channel, before it plays or while it does.
RigsmithStatus rigsmith_instance_set_channel_weight(RigsmithInstance *instance,
                                                    const char *gesture,
                                                    uint32_t channel,
                                                    float weight,
                                                    float seconds);

// Dips the head by `degrees`, `count` times.
RigsmithStatus rigsmith_instance_nod(RigsmithInstance *instance, uint32_t count, float degrees, float per_second);

// Turns the head by `degrees` to each side, `count` times.
RigsmithStatus rigsmith_instance_shake(RigsmithInstance *instance, uint32_t count, float degrees, float per_second);

// Makes a line from cues in order. The last only ends it.
RigsmithStatus rigsmith_speech_from_cues(const RigsmithSpeechCue *cues, size_t count, RigsmithSpeech **speech);

// Makes a line from the JSON that Rhubarb Lip Sync writes.
RigsmithStatus rigsmith_speech_from_rhubarb(const uint8_t *json, size_t length, RigsmithSpeech **speech);

// Makes a line from English spelling at a usual pace. It follows no recording.
RigsmithStatus rigsmith_speech_from_text(const char *line, RigsmithSpeech **speech);

// A character that is speaking it goes on.
RigsmithStatus rigsmith_speech_free(RigsmithSpeech *speech);

// How long the line is.
RigsmithStatus rigsmith_speech_seconds(const RigsmithSpeech *speech, float *seconds);

// Sets an emotion's weight over `seconds`. Emotions add up. Like the other calls on the face, it needs the rig's face
// to be on.
RigsmithStatus rigsmith_instance_set_emotion(RigsmithInstance *instance,
                                             const char *emotion,
                                             float weight,
                                             float seconds);

// Sets a viseme's weight until it is set again, for lip sync of the game's own.
RigsmithStatus rigsmith_instance_set_viseme(RigsmithInstance *instance, const char *viseme, float weight);

// Speaks a line from `seconds` into it, in place of any other. Call it again to keep in step with the sound.
RigsmithStatus rigsmith_instance_speak(RigsmithInstance *instance, const RigsmithSpeech *line, float seconds);

// Cuts the line off.
RigsmithStatus rigsmith_instance_stop_speaking(RigsmithInstance *instance);

// Whether the line has yet to end.
RigsmithStatus rigsmith_instance_is_speaking(const RigsmithInstance *instance, bool *is_speaking);

// Switches automatic blinking.
RigsmithStatus rigsmith_instance_set_blinking(RigsmithInstance *instance, bool is_automatic);

// Gives this character a rhythm of its own, so that a crowd does not blink as one.
RigsmithStatus rigsmith_instance_set_blink_seed(RigsmithInstance *instance, uint32_t seed);

// Blinks once, now.
RigsmithStatus rigsmith_instance_blink(RigsmithInstance *instance);

// Shuts one eye by a weight over `seconds`, until it is set again.
RigsmithStatus rigsmith_instance_set_wink(RigsmithInstance *instance, RigsmithSide side, float weight, float seconds);

// Asks for a weight on a shape until it is set again, as face tracking would.
RigsmithStatus rigsmith_instance_drive_shape(RigsmithInstance *instance, uint32_t shape, float weight);

// Lists the layers' parameters and entries.
RigsmithStatus rigsmith_instance_layer_parameter_names(const RigsmithInstance *instance,
                                                       RigsmithText *names,
                                                       size_t capacity,
                                                       size_t *count);

// Sets a parameter or an entry. A toggle is on from 0.5, a radial goes from 0 to 1, and a group takes the number of a
// member, from 1, or 0 for none.
RigsmithStatus rigsmith_instance_set_layer_parameter(RigsmithInstance *instance, const char *name, float value);

// The value of a parameter or an entry. A trigger has how far it fired in the last frame.
RigsmithStatus rigsmith_instance_layer_parameter(const RigsmithInstance *instance, const char *name, float *value);

// Sets every entry that a preset names.
RigsmithStatus rigsmith_instance_apply_preset(RigsmithInstance *instance, const char *name);

// Lists the layers, first to last.
RigsmithStatus rigsmith_instance_layer_states(const RigsmithInstance *instance,
                                              RigsmithLayerState *states,
                                              size_t capacity,
                                              size_t *count);

// Whether to draw the mesh on a bone: false when a layer hides it or a bone above it, and past the last bone.
RigsmithStatus rigsmith_instance_is_visible(const RigsmithInstance *instance, uint32_t bone, bool *is_visible);

// A material's values, by its place in rigsmith_solver_material_names.
RigsmithStatus rigsmith_instance_material(const RigsmithInstance *instance, uint32_t index, RigsmithMaterial *material);

// One of a material's values. `numbers` gets four, with 0 for those that the factor does not use.
RigsmithStatus rigsmith_instance_material_factor(const RigsmithInstance *instance,
                                                 uint32_t index,
                                                 RigsmithMaterialFactor factor,
                                                 float numbers[4]);

// Adds a named set of layers to this character. `json` is an item of the rig file's `layers.merged`. It allocates.
RigsmithStatus rigsmith_instance_add_layers(RigsmithInstance *instance, const char *json);

// Takes such a set away, with whatever it had set.
RigsmithStatus rigsmith_instance_remove_layers(RigsmithInstance *instance, const char *name);

// Fades the springs to a weight. It starts at 1. At 0 the chains are the animation's and cost nothing.
RigsmithStatus rigsmith_instance_set_spring_weight(RigsmithInstance *instance, float weight, float seconds);

// Makes the next update hang every chain at rest. A teleport does not need it.
RigsmithStatus rigsmith_instance_reset_springs(RigsmithInstance *instance);

// The velocity of the air that springs catch, in units a second.
RigsmithStatus rigsmith_inputs_set_wind(RigsmithInputs *inputs, const float velocity[3]);

// The file of clip data that goes with the bytes of an exported rig file, by its path from that file. The text lasts
// until this thread's next such call. A rig that is damaged, newer or not exported is an error.
RigsmithStatus rigsmith_solver_clip_data_file(const uint8_t *rig, size_t rig_length, RigsmithText *file);

// The export's model, by its path from the rig file, or RIGSMITH_NONE.
RigsmithStatus rigsmith_solver_model_file(const RigsmithSolver *solver, RigsmithText *file);

// Whether one of the export's files, by its path from the rig file, differs from what was written.
RigsmithStatus rigsmith_solver_has_file_changed(const RigsmithSolver *solver,
                                                const char *file,
                                                const uint8_t *bytes,
                                                size_t length,
                                                bool *has_changed);

// The same export with some of its settings changed. `json` is a part of a rig file: its objects are merged into the
// rig's, and null puts a key back to its default. Call it before rigsmith_solver_for_skeleton.
RigsmithStatus rigsmith_solver_with_settings(const RigsmithSolver *solver, const char *json, RigsmithSolver **changed);

// Readies every clip now, so that no first play has to.
RigsmithStatus rigsmith_solver_prepare(const RigsmithSolver *solver);

// Whether the rig swings any bones. If so, switch off the engine's own VRM springs.
RigsmithStatus rigsmith_solver_has_springs(const RigsmithSolver *solver, bool *has_springs);

// Whether the rig runs any constraints. If so, switch off the engine's own VRM constraints.
RigsmithStatus rigsmith_solver_has_constraints(const RigsmithSolver *solver, bool *has_constraints);

// Looks a name up once, for the calls that are made on every frame. The id is never 0, and holds for this solver's
// instances only. RIGSMITH_NONE when the rig has no such thing.
RigsmithStatus rigsmith_solver_id(const RigsmithSolver *solver, RigsmithIdKind kind, const char *name, uint32_t *id);

// rigsmith_instance_play for an action's id.
RigsmithStatus rigsmith_instance_play_id(RigsmithInstance *instance, uint32_t action);

// Sets a parameter, or ramps a weight over `seconds`, as the call that takes its name does.
RigsmithStatus rigsmith_instance_set_value(RigsmithInstance *instance, uint32_t id, float value, float seconds);

// How far a parameter or a weight has come.
RigsmithStatus rigsmith_instance_value(const RigsmithInstance *instance, uint32_t id, float *value);

// Where a grip's prop, a muzzle or a socket is in the world.
RigsmithStatus rigsmith_instance_transform(const RigsmithInstance *instance, uint32_t id, RigsmithTransform *place);

// rigsmith_instance_place_prop for a grip's id.
RigsmithStatus rigsmith_instance_place(RigsmithInstance *instance, uint32_t grip, const RigsmithTransform *prop);

// Lists the bytes of all that the character is doing, for a saved game or for a player who joins late. It allocates.
RigsmithStatus rigsmith_instance_save_state(const RigsmithInstance *instance,
                                            uint8_t *bytes,
                                            size_t capacity,
                                            size_t *count);

// Becomes the character that was saved. Bytes that are damaged, or were saved with another export, skeleton or version
// of Rigsmith, are an error and change nothing. Forgery is not found: take states only from those whom you trust.
RigsmithStatus rigsmith_instance_load_state(RigsmithInstance *instance, const uint8_t *bytes, size_t length);

// Goes on with another solver, as when the export has changed on disk. Its action keeps its place, and all that the game
// has set by name stays set. Ask for its ids again, and for the numbers of its bones and shapes.
RigsmithStatus rigsmith_instance_reload(RigsmithInstance *instance,
                                        const RigsmithSolver *solver);

// Fades to a level of detail. It starts at RIGSMITH_DETAIL_FULL. It may be called in every frame. The first change to
// RIGSMITH_DETAIL_DISTANT allocates.
RigsmithStatus rigsmith_instance_set_detail(RigsmithInstance *instance, RigsmithDetail detail);

// The level that was last set.
RigsmithStatus rigsmith_instance_detail(const RigsmithInstance *instance, RigsmithDetail *detail);

// Makes a batch for a skin, which may be empty. `inverse_binds` has a matrix by columns for each of `bones`, so
// `float_count` must be 16 times `bone_count`.
RigsmithStatus rigsmith_batch_new(const uint32_t *bones,
                                  size_t bone_count,
                                  const float *inverse_binds,
                                  size_t float_count,
                                  RigsmithBatch **batch);

RigsmithStatus rigsmith_batch_free(RigsmithBatch *batch);

// How many threads an update runs on, or 0 for one for each core. It starts at 1, which is the caller's own. It is
// refused when threads cannot be started, as in WebAssembly.
RigsmithStatus rigsmith_batch_set_threads(RigsmithBatch *batch, uint32_t threads);

// Updates each of `count` instances with the inputs at the same index. For each in turn it writes, for each bone of
// the skin, the model matrix times the inverse bind, by columns. So `float_count` must be 16 times `count` times the
// skin's bones. The same inputs may be listed many times, but an instance only once. After an error other than
// RIGSMITH_ERROR_PANIC nothing has changed. It allocates only as rigsmith_instance_update does, and when `count` is
// the largest that this thread has passed.
RigsmithStatus rigsmith_batch_update(const RigsmithBatch *batch,
                                     RigsmithInstance *const *instances,
                                     RigsmithInputs *const *inputs,
                                     size_t count,
                                     float dt,
                                     float *matrices,
                                     size_t float_count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* RIGSMITH_H */
