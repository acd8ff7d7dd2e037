class_name RigsmithInputs
extends RigsmithCalls
## What the world tells a character, in world space. Each input stays set until it is changed, and null clears it.


func set_gaze(target: RigsmithTarget, weight: float = 1.0) -> bool:
	return _command(&"set_gaze", [RigsmithTarget.to_native(target), weight])


func set_pointing(target: RigsmithTarget, weight: float = 1.0) -> bool:
	return _command(&"set_pointing", [RigsmithTarget.to_native(target), weight])


## Places a thing that a target follows or that is a moving floor. Use 0 to 3: the modifier has 4 to 7.
func set_object(object: int, place: Variant) -> bool:
	return _command(&"set_object", [object, place])


## The velocity of the air that springs catch.
func set_wind(velocity: Vector3) -> bool:
	return _command(&"set_wind", [velocity])


## Gives a limb a plane of your own. [param limb] is as in [enum Rigsmith.Limb].
func set_floor(limb: int, point: Vector3, normal: Vector3, weight: float = 1.0) -> bool:
	return _command(&"set_floor", [limb, point, normal, weight])


func clear_floor(limb: int) -> void:
	_command(&"clear_floor", [limb])


## Says that a limb's plane moves as this object does. -1 is the still world.
func set_floor_object(limb: int, object: int) -> bool:
	return _command(&"set_floor_object", [limb, object])


## A Transform3D: where the bone should be, and its turn from rest.
func set_reach_target(effector: Rigsmith.Effector, target: Variant) -> bool:
	return _command(&"set_reach_target", [effector, target])


## Places one of the 64 points that fire touch triggers, at a Vector3.
func set_touch_point(point_index: int, point: Variant) -> bool:
	return _command(&"set_touch_point", [point_index, point])
