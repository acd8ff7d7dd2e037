class_name RigsmithStagePose
extends RefCounted
## The pose in the middle of a frame, for [member RigsmithModifier.stage].
##
## Edits are made in their order once the stage returns, so the two lists do not show them.

## Each bone relative to its parent, without root motion.
var locals: Array[Transform3D] = []
## Each bone relative to the skeleton.
var model_matrices: Array[Transform3D] = []

var _edits: Array[Dictionary] = []


## Calls a game's stage as the library asks, and gives its edits.
static func run(number: int, local_pose: Array, model_pose: Array, stage: Callable) -> Array[Dictionary]:
	var pose: RigsmithStagePose = RigsmithStagePose.new()
	pose.locals.assign(local_pose)
	pose.model_matrices.assign(model_pose)
	stage.call(number, pose)
	return pose._edits


func set_local(bone: int, local: Transform3D) -> void:
	_edits.append({"bone": bone, "local": local})


## Turns a bone about its own origin, by a rotation in the skeleton's space.
func turn(bone: int, rotation: Quaternion) -> void:
	_edits.append({"bone": bone, "turn": rotation})
