extends RefCounted
## Hides the meshes that the rig or a layer hides. Only a change is written, so the rest stays the game's to set.

const Meshes := preload("meshes.gd")

var _parts: Array[Part] = []


class Part:
	var mesh: MeshInstance3D
	## As the library numbers it.
	var node: int
	var is_shown: bool = true


func _init(native_solver: Object, meshes: Array[MeshInstance3D]) -> void:
	var names: PackedStringArray = Meshes.names_of(native_solver)
	var bones: int = native_solver.bone_count()
	var free_meshes: Array[MeshInstance3D] = meshes.duplicate()
	# A bone can have a mesh too, but more often only shares a name with one.
	for node: int in range(bones, names.size()) + range(bones):
		var part: Part = Part.new()
		part.mesh = Meshes.take(free_meshes, names[node], names)
		part.node = node
		if part.mesh != null:
			_parts.append(part)


func write(native: Object) -> void:
	for part: Part in _parts:
		_show(part, native.is_visible(part.node))


func restore() -> void:
	for part: Part in _parts:
		_show(part, true)


func _show(part: Part, is_shown: bool) -> void:
	if is_shown != part.is_shown and is_instance_valid(part.mesh):
		part.is_shown = is_shown
		part.mesh.visible = is_shown
