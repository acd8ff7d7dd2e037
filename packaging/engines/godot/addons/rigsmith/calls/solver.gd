class_name RigsmithSolver
extends RigsmithCalls
## What a rig has, by name. Bones are numbered as the Skeleton3D has them.


## Each has a kind from [enum Rigsmith.ProblemKind], a path, a message and is_error. Its feature is off or limited.
func problems() -> Array[Dictionary]:
	return _query(&"problems", [], NO_ITEMS)


func bone_count() -> int:
	return _query(&"bone_count", [], 0)


## Null past the last. The model's other nodes, such as meshes, come after the bones.
func bone_name(bone: int) -> Variant:
	return _query(&"bone_name", [bone], null)


## Null for a bone at the top.
func bone_parent(bone: int) -> Variant:
	return _query(&"bone_parent", [bone], null)


## Relative to its parent. Null past the last.
func bone_rest(bone: int) -> Variant:
	return _query(&"bone_rest", [bone], null)


## -1 when there is none.
func find_bone(name: String) -> int:
	return _query(&"find_bone", [name], -1)


## The bone of a VRM 1.0 role such as "leftHand", or -1.
func role_bone(role: String) -> int:
	return _query(&"role_bone", [role], -1)


## Each has its mesh and its own name, in the order of their weights.
func shape_names() -> Array[Dictionary]:
	return _query(&"shape_names", [], NO_ITEMS)


func clip_names() -> PackedStringArray:
	return _query(&"clip_names", [], PackedStringArray())


func action_names() -> PackedStringArray:
	return _query(&"action_names", [], PackedStringArray())


func blend_parameter_names() -> PackedStringArray:
	return _query(&"blend_parameter_names", [], PackedStringArray())


func marker_names() -> PackedStringArray:
	return _query(&"marker_names", [], PackedStringArray())


func gesture_names() -> PackedStringArray:
	return _query(&"gesture_names", [], PackedStringArray())


func override_names() -> PackedStringArray:
	return _query(&"override_names", [], PackedStringArray())


func grip_names() -> PackedStringArray:
	return _query(&"grip_names", [], PackedStringArray())


func socket_names() -> PackedStringArray:
	return _query(&"socket_names", [], PackedStringArray())


func emotion_names() -> PackedStringArray:
	return _query(&"emotion_names", [], PackedStringArray())


func material_names() -> PackedStringArray:
	return _query(&"material_names", [], PackedStringArray())


## Relative to the rig file.
func model_file() -> String:
	return _query(&"model_file", [], "")


## Whether one of the export's files, by its path from the rig file, differs from what was written.
func has_file_changed(file: String, content: PackedByteArray) -> bool:
	return _query(&"has_file_changed", [file, content], false)


func has_springs() -> bool:
	return _query(&"has_springs", [], false)


func has_constraints() -> bool:
	return _query(&"has_constraints", [], false)


## The name of a grip's posable. Empty when there is no such grip.
func grip_prop(grip: String) -> String:
	return _query(&"grip_prop", [grip], "")


## Relative to the rig file. Empty when there is none.
func grip_prop_file(grip: String) -> String:
	return _query(&"grip_prop_file", [grip], "")


## A [enum Rigsmith.BodySide], or null when there is no such grip.
func grip_hand(grip: String) -> Variant:
	return _query(&"grip_hand", [grip], null)


## A number that stands for a name in [RigsmithInstance], until the next reload. Null when there is no such name.
func id(kind: Rigsmith.IdKind, name: String) -> Variant:
	return _query(&"id", [kind, name], null)
