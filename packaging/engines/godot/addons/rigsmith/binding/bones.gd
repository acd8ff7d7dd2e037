extends RefCounted
## Poses between a Skeleton3D and the library, which has ten numbers for each bone.

const ROTATION := 3
const SCALE := 7
const FLOATS := 10


static func rest_pose(skeleton: Skeleton3D) -> PackedFloat32Array:
	var pose: PackedFloat32Array = []
	pose.resize(FLOATS * skeleton.get_bone_count())
	for bone: int in skeleton.get_bone_count():
		var rest: Transform3D = skeleton.get_bone_rest(bone)
		var is_flat: bool = rest.basis.determinant() == 0.0
		var rotation: Quaternion = Quaternion.IDENTITY if is_flat else rest.basis.get_rotation_quaternion()
		_put(pose, bone, rest.origin, rotation, rest.basis.get_scale())
	return pose


## Godot puts back the animation's pose after its modifiers have run, so nothing that was written here is read again.
static func read(skeleton: Skeleton3D) -> PackedFloat32Array:
	var pose: PackedFloat32Array = []
	pose.resize(FLOATS * skeleton.get_bone_count())
	for bone: int in skeleton.get_bone_count():
		var position: Vector3 = skeleton.get_bone_pose_position(bone)
		_put(pose, bone, position, skeleton.get_bone_pose_rotation(bone), skeleton.get_bone_pose_scale(bone))
	return pose


static func write(skeleton: Skeleton3D, pose: PackedFloat32Array) -> void:
	for bone: int in skeleton.get_bone_count():
		var at: int = FLOATS * bone
		skeleton.set_bone_pose_position(bone, Vector3(pose[at], pose[at + 1], pose[at + 2]))
		at = FLOATS * bone + ROTATION
		skeleton.set_bone_pose_rotation(bone, Quaternion(pose[at], pose[at + 1], pose[at + 2], pose[at + 3]))
		at = FLOATS * bone + SCALE
		skeleton.set_bone_pose_scale(bone, Vector3(pose[at], pose[at + 1], pose[at + 2]))


static func _put(pose: PackedFloat32Array, bone: int, position: Vector3, rotation: Quaternion, scale: Vector3) -> void:
	var at: int = FLOATS * bone
	for axis: int in 3:
		pose[at + axis] = position[axis]
		pose[at + SCALE + axis] = scale[axis]
	pose[at + ROTATION] = rotation.x
	pose[at + ROTATION + 1] = rotation.y
	pose[at + ROTATION + 2] = rotation.z
	pose[at + ROTATION + 3] = rotation.w
