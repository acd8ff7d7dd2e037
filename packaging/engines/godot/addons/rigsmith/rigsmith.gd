class_name Rigsmith
## The choices that Rigsmith's calls take and give.

## The character's own left or right.
enum BodySide { LEFT, RIGHT }
## A contact limb. The rig's additional limbs count up from [constant ADDITIONAL].
enum Limb { LEFT_FOOT, RIGHT_FOOT, LEFT_HAND, RIGHT_HAND, ADDITIONAL }
## What reaches for a target.
enum Effector { LEFT_FOOT, RIGHT_FOOT, LEFT_HAND, RIGHT_HAND, HIPS }
## What follows a target at a pace of its own.
enum Follower { GAZE, POINTING, AIM }
enum Easing { SMOOTH, EASE_OUT, LINEAR }
## How much of the body looks.
enum Extent { EYES, HEAD, TORSO, BODY }
enum Finger { THUMB, INDEX, MIDDLE, RING, LITTLE }
## How much of its rig a character runs.
enum Detail { FULL, MEDIUM, DISTANT }
## One of a material's values.
enum Factor { COLOR, EMISSIVE, SHADE, MATCAP, RIM, OUTLINE, UV_SCALE, UV_OFFSET }
enum PropLocation { NOWHERE, WORLD, SOCKET, HAND, OTHER_GRIP }
enum EventKind { FOOT_DOWN, FOOT_UP, ACTION_END, MARKER }
enum ProblemKind { MISSING, OUT_OF_RANGE, STRUCTURE, CONFLICT, NO_EFFECT, LIMIT, UNKNOWN_KEY, FILE }
## What a name is looked up as.
enum IdKind {
	ACTION, BLEND_PARAMETER, LAYER_PARAMETER, EMOTION, VISEME, GRIP, SECOND_HAND, CARRY, OVERRIDE, SOCKET, MUZZLE
}
