extends RefCounted
## Gives the library the places of a modifier's target nodes.
##
## An input is written only while it has a node, and cleared once when that goes. Otherwise it is a script's to set.

## The inputs that had a node in the last frame.
var _followed: Dictionary[StringName, bool] = {}
var _touch_count: int = 0
var _wind: Vector3 = Vector3.ZERO


func write(native: Object, rig: RigsmithModifier) -> void:
	if _is_due(&"look", rig.look_target):
		native.set_gaze(_target_at(rig.look_target), rig.look_weight)
	if _is_due(&"point", rig.point_target):
		native.set_pointing(_target_at(rig.point_target), rig.point_weight)
	if _is_due(&"aim", rig.aim_target):
		# It is refused until an action or a prop aims, and is then taken up.
		native.aim(_target_at(rig.aim_target))
	_reach(native, rig, &"left hand", Rigsmith.Effector.LEFT_HAND, rig.left_hand_target)
	_reach(native, rig, &"right hand", Rigsmith.Effector.RIGHT_HAND, rig.right_hand_target)
	_reach(native, rig, &"left foot", Rigsmith.Effector.LEFT_FOOT, rig.left_foot_target)
	_reach(native, rig, &"right foot", Rigsmith.Effector.RIGHT_FOOT, rig.right_foot_target)
	_reach(native, rig, &"hips", Rigsmith.Effector.HIPS, rig.hips_target)
	for index: int in maxi(_touch_count, rig.touch_points.size()):
		native.set_touch_point(index, _point_at(rig.touch_points[index]) if index < rig.touch_points.size() else null)
	_touch_count = rig.touch_points.size()
	if rig.wind != _wind:
		_wind = rig.wind
		native.set_wind(_wind)


## A node that has been freed is no Node3D, so these take any value.
static func exists(node: Variant) -> bool:
	return is_instance_valid(node) and node.is_inside_tree()


static func _point_at(node: Variant) -> Variant:
	return node.get_global_transform_interpolated().origin if exists(node) else null


static func _target_at(node: Variant) -> Variant:
	return RigsmithTarget.to_native(RigsmithTarget.world(_point_at(node))) if exists(node) else null


func _is_due(input: StringName, node: Variant) -> bool:
	var was_followed: bool = _followed.get(input, false)
	_followed[input] = exists(node)
	return was_followed or _followed[input]


func _reach(
	native: Object, rig: RigsmithModifier, input: StringName, effector: Rigsmith.Effector, node: Variant
) -> void:
	if not _is_due(input, node):
		return
	if exists(node):
		native.set_reach_target(effector, node.get_global_transform_interpolated())
		native.set_reach_weights(effector, rig.reach_weight, rig.reach_rotation_weight, rig.reach_pull)
	else:
		native.set_reach_target(effector, null)
		native.set_reach_weights(effector, 0.0, 0.0, 0.0)
