extends ResourceFormatLoader
## Makes a scene of a GLB with Godot's own glTF reader, as the editor's import does.


func _get_recognized_extensions() -> PackedStringArray:
	return ["glb"]


func _handles_type(type: StringName) -> bool:
	return type == &"PackedScene"


func _get_resource_type(path: String) -> String:
	return "PackedScene" if path.get_extension() == "glb" else ""


func _load(path: String, _original_path: String, _use_sub_threads: bool, _cache_mode: int) -> Variant:
	var root: Node = read(path, false)
	if root == null:
		return ERR_FILE_CORRUPT
	var scene: PackedScene = PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


static func read(path: String, as_skeleton_bones: bool) -> Node:
	var document: GLTFDocument = GLTFDocument.new()
	var state: GLTFState = GLTFState.new()
	state.import_as_skeleton_bones = as_skeleton_bones
	return document.generate_scene(state) if document.append_from_file(path, state) == OK else null
