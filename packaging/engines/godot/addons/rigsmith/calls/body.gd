class_name RigsmithBody
extends RigsmithCalls
## The hold, contact, reach, foot placement and springs.


## How firmly a hand is held where the animation has it.
func set_hand_weight(side: Rigsmith.BodySide, weight: float, seconds: float = 0.0) -> void:
	_command(&"set_hand_weight", [side, weight, seconds])


func set_effector_weight(bone: int, weight: float, seconds: float = 0.0) -> bool:
	return _command(&"set_effector_weight", [bone, weight, seconds])


func add_effector(bone: int, weight: float) -> bool:
	return _command(&"add_effector", [bone, weight])


## How many holds are active, and how many of those are pinned.
func hold_status() -> Variant:
	return _query(&"hold_status", [], null)


## How far a held bone is off. Null while it is not held.
func hold_drift(bone: int) -> Variant:
	return _query(&"hold_drift", [bone], null)


## A limb's height over its plane or null, is_down and joint_through. Null when the rig has no such limb.
func contact(limb: int) -> Variant:
	return _query(&"contact", [limb], null)


func set_reach_weights(
	effector: Rigsmith.Effector, translation: float, rotation: float = 0.0, pull: float = 0.0
) -> void:
	_command(&"set_reach_weights", [effector, translation, rotation, pull])


## The rays that the last frame asks for: id, origin, direction and length. Answer them yourself only with no ground
## mask.
func probes() -> Array[Dictionary]:
	return _query(&"probes", [], NO_ITEMS)


## Answers a probe. [param object] is that of a moving floor.
func set_hit(id: int, point: Vector3, normal: Vector3, object: int = -1) -> bool:
	return _command(&"set_hit", [id, point, normal, object])


## Answers a probe that met nothing.
func set_miss(id: int) -> bool:
	return _command(&"set_miss", [id])


## False lets go of the ground, as for a jump or a fall.
func set_grounded(is_grounded: bool) -> void:
	_command(&"set_grounded", [is_grounded])


## The share of its speed at which the steps fit the ground ahead: 1 on the flat, and less on stairs.
func speed_factor() -> float:
	return _query(&"speed_factor", [], 1.0)


## Says that the game multiplies its speed by [method speed_factor].
func set_speed_factor_applied(is_applied: bool) -> void:
	_command(&"set_speed_factor_applied", [is_applied])


## At which the walk or run travels when it is not warped, in the skeleton's space.
func clip_velocity() -> Vector3:
	return _query(&"clip_velocity", [], Vector3.ZERO)


func set_spring_weight(weight: float, seconds: float = 0.0) -> void:
	_command(&"set_spring_weight", [weight, seconds])


## Makes the next frame hang every chain at rest.
func reset_springs() -> void:
	_command(&"reset_springs", [])
