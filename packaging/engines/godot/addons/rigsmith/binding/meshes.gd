extends RefCounted
## Finds the MeshInstance3D that Godot made of a node of the model.
##
## Godot replaces some characters of a name, calls a nameless mesh "Mesh", and numbers the later of equal names.

const NAMELESS := "Mesh"


## All under [param model], but for those under [param except].
static func under(model: Node, except: Node) -> Array[MeshInstance3D]:
	var meshes: Array[MeshInstance3D] = []
	for mesh: MeshInstance3D in model.find_children("*", "MeshInstance3D", true, false):
		if mesh.mesh != null and not except.is_ancestor_of(mesh):
			meshes.append(mesh)
	return meshes


## Takes the mesh of a node out of [param meshes], or gives null. [param names] has every name in the model as Godot
## spells it, so that the mesh of "Arm2" is not taken for a second "Arm".
static func take(meshes: Array[MeshInstance3D], node_name: String, names: PackedStringArray) -> MeshInstance3D:
	var stem: String = spelled(node_name)
	var best: MeshInstance3D = null
	var lowest: int = 0
	for mesh: MeshInstance3D in meshes:
		var mesh_name: String = mesh.name
		var suffix: String = mesh_name.trim_prefix(stem).trim_prefix("_")
		var is_numbered: bool = mesh_name.begins_with(stem) and suffix.is_valid_int() and not names.has(mesh_name)
		if (mesh_name == stem or is_numbered) and (best == null or suffix.to_int() < lowest):
			best = mesh
			lowest = suffix.to_int()
	meshes.erase(best)
	return best


static func spelled(node_name: String) -> String:
	return NAMELESS if node_name.is_empty() else node_name.validate_node_name()


## The name of each bone and then of each other node, as Godot spells it.
static func names_of(native_solver: Object) -> PackedStringArray:
	var names: PackedStringArray = []
	var node_name: Variant = native_solver.bone_name(0)
	while node_name != null:
		names.append(spelled(node_name))
		node_name = native_solver.bone_name(names.size())
	return names
