extends RefCounted
## Blend shapes between the meshes and the library.
##
## Unlike a bone, a shape keeps what was written to it, and solving on top of that would pile up. So a weight counts as
## the game's only if it is not the one that was last written.

const Log := preload("log.gd")
const Meshes := preload("meshes.gd")

## What Godot's animation or the game last gave each of the rig's shapes.
var animated: PackedFloat32Array = []

var _written: PackedFloat32Array = []
var _runs: Array[Run] = []


## One mesh's shapes, which are in a row among the rig's.
class Run:
	var mesh: MeshInstance3D
	var first: int
	var count: int


## [param rest] has the weights of a character that has not been solved.
func _init(native_solver: Object, rest: PackedFloat32Array, meshes: Array[MeshInstance3D]) -> void:
	var shapes: Array[Dictionary] = native_solver.shape_names()
	var names: PackedStringArray = Meshes.names_of(native_solver)
	var free_meshes: Array[MeshInstance3D] = meshes.filter(
		func(mesh: MeshInstance3D) -> bool: return mesh.get_blend_shape_count() > 0
	)
	var first: int = 0
	while first < shapes.size():
		var node_name: String = shapes[first]["mesh"]
		var end: int = first
		while end < shapes.size() and shapes[end]["mesh"] == node_name:
			end += 1
		var run: Run = Run.new()
		run.mesh = Meshes.take(free_meshes, node_name, names)
		if run.mesh == null or first + run.mesh.get_blend_shape_count() > end:
			(
				Log
				. warn(
					(
						"no mesh \"%s\" has the rig's shapes, so they stay still. Keep the model's own meshes and their names."
						% node_name
					)
				)
			)
			first = end
			continue
		run.first = first
		run.count = run.mesh.get_blend_shape_count()
		_runs.append(run)
		first += run.count
	animated = rest.duplicate()
	# Godot starts a mesh's shapes at 0, whatever weights the file gives them.
	_written.resize(rest.size())


func read() -> void:
	for run: Run in _runs:
		if not is_instance_valid(run.mesh):
			continue
		for place: int in run.count:
			var found: float = run.mesh.get_blend_shape_value(place)
			if found != _written[run.first + place]:
				animated[run.first + place] = found
				_written[run.first + place] = found


## Call [method read] first.
func write(weights: PackedFloat32Array) -> void:
	for run: Run in _runs:
		if not is_instance_valid(run.mesh):
			continue
		for place: int in run.count:
			var weight: float = weights[run.first + place]
			if weight != _written[run.first + place]:
				run.mesh.set_blend_shape_value(place, weight)
				_written[run.first + place] = weight


## Gives the shapes back to the game.
func restore() -> void:
	read()
	write(animated)
