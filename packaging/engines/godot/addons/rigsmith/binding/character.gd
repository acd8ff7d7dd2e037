extends RefCounted
## One running rig, joined to its skeleton and its meshes.

const Bones := preload("bones.gd")
const Log := preload("log.gd")
const Materials := preload("materials.gd")
const Shapes := preload("shapes.gd")
const Visibility := preload("visibility.gd")

var native: Object
var skeleton: Skeleton3D

var _bone_count: int
var _shapes: Shapes
var _visibility: Visibility
var _materials: Materials
## Empty until a frame is solved.
var _pose: PackedFloat32Array = []
var _weights: PackedFloat32Array = []


## It goes on from [param native_before], if that is not null.
func _init(native_solver: Object, on: Skeleton3D, meshes: Array[MeshInstance3D], native_before: Object) -> void:
	skeleton = on
	_bone_count = on.get_bone_count()
	native = native_solver.instance()
	_shapes = Shapes.new(native_solver, native.shape_weights(), meshes)
	_visibility = Visibility.new(native_solver, meshes)
	_materials = Materials.new(native_solver, native, meshes)
	if native_before != null:
		native = native_before
		native.reload(native_solver)


func is_on(other: Skeleton3D) -> bool:
	return other != null and other == skeleton and other.get_bone_count() == _bone_count


func is_solved() -> bool:
	return not _pose.is_empty()


func solve(seconds: float, is_on_godots_pose: bool, stage: Callable) -> void:
	if not native.set_root(skeleton.get_global_transform_interpolated()):
		Log.warn(
			'"%s" is mirrored or has no size, so its targets are missed. Give it a scale above 0.' % skeleton.get_path()
		)
	var pose: PackedFloat32Array = []
	if is_on_godots_pose:
		pose = Bones.read(skeleton)
		_shapes.read()
		native.set_shape_weights(_shapes.animated)
	if stage.is_valid():
		native.update_with(pose, seconds, RigsmithStagePose.run.bind(stage))
	elif is_on_godots_pose:
		native.update_from(pose, seconds)
	else:
		native.update(seconds)
	_pose = native.read_pose()
	_weights = native.shape_weights()
	_visibility.write(native)
	_materials.write(native)


## Writes the last solved frame over whatever Godot's animation has left.
func write_pose() -> void:
	Bones.write(skeleton, _pose)
	_shapes.read()
	_shapes.write(_weights)


## Leaves the meshes as they would be with no rig.
func restore() -> void:
	_shapes.restore()
	_visibility.restore()
	_materials.restore()
