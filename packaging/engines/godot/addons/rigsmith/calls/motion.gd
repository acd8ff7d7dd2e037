class_name RigsmithMotion
extends RigsmithCalls
## Actions, aim, gestures and pose overrides.


## Changes to an action or a clip, by the transition that the rig gives it.
func play(action_name: String) -> bool:
	return _command(&"play", [action_name])


func cross_fade(action_name: String, seconds: float) -> bool:
	return _command(&"cross_fade", [action_name, seconds])


## Only the new action plays, and how the old pose differed from it dies away.
func inertialize(action_name: String, seconds: float) -> bool:
	return _command(&"inertialize", [action_name, seconds])


## Jumps to where [method action_progress] is this, with no events and no root motion.
func seek(progress: float) -> bool:
	return _command(&"seek", [progress])


## What is playing or fading in. Empty when nothing is.
func action() -> String:
	return _query(&"action", [], "")


## How many times it has played through.
func action_progress() -> float:
	return _query(&"action_progress", [], 0.0)


func set_blend_parameter(name: String, value: float) -> bool:
	return _command(&"set_blend_parameter", [name, value])


## False hands root motion to the game: see [method RigsmithModifier.take_root_motion].
func set_root_motion_applied(is_applied: bool) -> void:
	_command(&"set_root_motion_applied", [is_applied])


## The last frame's move and turn, in the skeleton's space.
func root_motion() -> Transform3D:
	return _query(&"root_motion", [], Transform3D.IDENTITY)


## Aims with the action's aim poses or a held prop's barrel. Null eases back.
func aim(target: RigsmithTarget) -> bool:
	return _command(&"aim", [RigsmithTarget.to_native(target)])


## The seconds and the easing with which a follower arrives.
func pace(follower: Rigsmith.Follower) -> Variant:
	return _query(&"pace", [follower], null)


func set_pace(follower: Rigsmith.Follower, seconds: float, easing: Rigsmith.Easing = Rigsmith.Easing.SMOOTH) -> void:
	_command(&"set_pace", [follower, seconds, easing])


## How much of the body looks, and whether the feet step round to a target that is out of range.
func set_gaze_extent(extent: Rigsmith.Extent, steps_round: bool = false) -> void:
	_command(&"set_gaze_extent", [extent, steps_round])


func set_pointing_arm(side: Rigsmith.BodySide) -> void:
	_command(&"set_pointing_arm", [side])


func gesture(name: String, repeats: int = 1) -> bool:
	return _command(&"gesture", [name, repeats])


## Drops the repeats that it has left.
func finish_gesture(name: String) -> bool:
	return _command(&"finish_gesture", [name])


## From 1 to 3, or 0 while it is not playing.
func gesture_stage(name: String) -> int:
	return _query(&"gesture_stage", [name], 0)


## Ramps one channel of a gesture.
func set_channel_weight(name: String, channel: int, weight: float, seconds: float = 0.0) -> bool:
	return _command(&"set_channel_weight", [name, channel, weight, seconds])


func nod(count: int, degrees: float, per_second: float) -> bool:
	return _command(&"nod", [count, degrees, per_second])


func shake(count: int, degrees: float, per_second: float) -> bool:
	return _command(&"shake", [count, degrees, per_second])


## Six numbers for each bone: its offset from rest, and its turn as an axis as long as the angle in degrees.
func capture_pose() -> PackedFloat32Array:
	return _query(&"capture_pose", [], PackedFloat32Array())


## Lays such values over the motion, each by its own weight. Two empty arrays end it.
func set_pose_override(values: PackedFloat32Array, weights: PackedFloat32Array) -> bool:
	return _command(&"set_pose_override", [values, weights])


func set_override_weight(name: String, weight: float, seconds: float = 0.0) -> bool:
	return _command(&"set_override_weight", [name, weight, seconds])
