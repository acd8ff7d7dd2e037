extends RefCounted
## An export, read and bound to one kind of skeleton. Characters of that kind share it.

const BoundExport := preload("bound_export.gd")
const Bones := preload("bones.gd")
const Library := preload("library.gd")
const Log := preload("log.gd")
const Meshes := preload("meshes.gd")

## How the path of a problem starts when it is about a bone that the skeleton lacks or has elsewhere.
const BONE_PATH := "bones."
const MOST_LISTED := 3
const AS_BONES := "Turn on Import as Skeleton Bones for the model."
const NOT_PACKED := (
	'An exported game has it only with "*.rig.json, *.clips.bin" among the export preset\'s'
	+ " filters for non-resource files."
)

static var _shared: Dictionary[Array, WeakRef] = {}

## Null when there is an [member error].
var native_solver: Object
## The file, the cause and the mend.
var error: String = ""
## When each file that was read was last changed, and its size.
var stamps: Dictionary[String, Array] = {}


## With [param is_fresh], the files are read again even if they seem the same.
static func open(rig_file: String, settings: String, skeleton: Skeleton3D, is_fresh: bool) -> BoundExport:
	var names: PackedStringArray = []
	var parents: PackedInt32Array = []
	for bone: int in skeleton.get_bone_count():
		names.append(skeleton.get_bone_name(bone))
		parents.append(skeleton.get_bone_parent(bone))
	var rests: PackedFloat32Array = Bones.rest_pose(skeleton)

	var key: Array = [rig_file, settings, names, parents, rests]
	var bound: BoundExport = _shared[key].get_ref() if _shared.has(key) else null
	if bound != null and bound.error.is_empty() and not is_fresh and not bound.is_stale():
		return bound
	bound = BoundExport.new()
	var native_exported: Object = bound._load(rig_file)
	if native_exported != null and not settings.strip_edges().is_empty():
		native_exported = bound._take(native_exported.with_settings(settings), "The settings for " + rig_file)
	if native_exported != null:
		var outcome: Dictionary = native_exported.for_skeleton(names, parents, rests)
		bound._bind(outcome, native_exported.bone_count(), rig_file, skeleton)
	_shared[key] = weakref(bound)
	return bound


static func _stamp(file: String) -> Array:
	return [FileAccess.get_modified_time(file), FileAccess.get_size(file)] if FileAccess.file_exists(file) else []


## Whether one of its files has changed since it was read.
func is_stale() -> bool:
	return stamps.keys().any(func(file: String) -> bool: return _stamp(file) != stamps[file])


## The export on its own skeleton, or null.
func _load(rig_file: String) -> Object:
	error = Library.fault()
	var rig: PackedByteArray = _read(rig_file)
	if not error.is_empty():
		return null
	var native_loader: Object = Library.loader()
	var clip_name: Variant = _take(native_loader.clip_data_file(rig), rig_file)
	if not error.is_empty():
		return null
	var clip_file: String = rig_file.get_base_dir().path_join(clip_name)
	var clip_data: PackedByteArray = _read(clip_file)
	if not error.is_empty():
		return null
	return _take(native_loader.load_export(rig, clip_data), clip_file)


## The value of a call that can fail, or null. Its error is blamed on [param culprit].
func _take(outcome: Dictionary, culprit: String) -> Variant:
	if outcome.has("error"):
		error = "%s: %s" % [culprit, outcome["error"]]
	return outcome.get("value")


## It reads nothing once there is an error.
func _read(file: String) -> PackedByteArray:
	if not error.is_empty():
		return []
	stamps[file] = _stamp(file)
	var access: FileAccess = FileAccess.open(file, FileAccess.READ)
	if access == null:
		var cause: String = error_string(FileAccess.get_open_error()).to_lower()
		error = "%s: %s. Copy the export's whole folder into the project. %s" % [file, cause, NOT_PACKED]
		return []
	return access.get_buffer(access.get_length())


func _bind(outcome: Dictionary, exported_nodes: int, rig_file: String, skeleton: Skeleton3D) -> void:
	var mend: String = "Use the model that was exported with it, and leave its rest pose as it is when importing."
	var mismatch: String = '%s does not fit the skeleton "%s"' % [rig_file, skeleton.get_path()]
	if outcome.has("error"):
		error = "%s, whose bones are another character's. %s" % [mismatch, mend]
		return
	var native_bound: Object = outcome["value"]
	# The bound rig has the export's nodes, any bones that are not among them, and perhaps one node above all.
	var has_other_bones: bool = Meshes.names_of(native_bound).size() > exported_nodes + 1
	var misfits: PackedStringArray = []
	var unmoved: PackedStringArray = []
	for problem: Dictionary in native_bound.problems():
		var path: String = problem["path"]
		if not problem["is_error"]:
			continue
		if not path.begins_with(BONE_PATH):
			Log.warn("%s: %s: %s" % [rig_file, path, problem["message"]])
		elif problem["kind"] == Rigsmith.ProblemKind.MISSING and not has_other_bones:
			unmoved.append(path.trim_prefix(BONE_PATH))
		else:
			misfits.append(path.trim_prefix(BONE_PATH))
	if not misfits.is_empty():
		error = "%s, which lacks these bones or has them elsewhere: %s. %s" % [mismatch, _listed(misfits), mend]
		return
	if not unmoved.is_empty():
		Log.warn("%s cannot move what is no bone in Godot: %s. %s" % [rig_file, _listed(unmoved), AS_BONES])
	native_solver = native_bound
	native_solver.prepare()


static func _listed(bones: PackedStringArray) -> String:
	return ", ".join(bones.slice(0, MOST_LISTED)) + (" and more" if bones.size() > MOST_LISTED else "")
