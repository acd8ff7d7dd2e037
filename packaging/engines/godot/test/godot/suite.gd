extends Node3D
## What the tests share. One fails if it checks nothing, or leaves anything in the log that it has not taken.

const SAMPLE := "res://exports/sample/sample"
## In metres.
const SAME_PLACE := 0.0001
const FRAME_SECONDS := 1.0 / 60.0

var listener: Listener
var checks: int = 0
var has_failed: bool = false


class Listener:
	extends Logger

	var messages: PackedStringArray = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		_error_type: int,
		_script_backtraces: Array[ScriptBacktrace]
	) -> void:
		messages.append(code + rationale)


## A model in the scene, and where its bones were when it was last drawn.
class Actor:
	var model: Node3D
	var skeleton: Skeleton3D
	var player: AnimationPlayer
	var rig: RigsmithModifier
	var drawn: Array[Transform3D] = []

	func _init(root: Node3D) -> void:
		model = root
		for found: Skeleton3D in root.find_children("*", "Skeleton3D", true, false):
			if skeleton == null or found.get_bone_count() > skeleton.get_bone_count():
				skeleton = found
		player = root.find_child("AnimationPlayer", true, false)
		if skeleton != null:
			skeleton.skeleton_updated.connect(_record)

	func at(role: String) -> Vector3:
		return drawn[rig.solver.role_bone(role)].origin

	func gap_to(other: Actor) -> float:
		var gap: float = 0.0
		for bone: int in drawn.size():
			gap = maxf(gap, drawn[bone].origin.distance_to(other.drawn[bone].origin))
		return gap

	func mesh(mesh_name: String) -> MeshInstance3D:
		return model.find_children(mesh_name, "MeshInstance3D")[0]

	func _record() -> void:
		drawn.clear()
		for bone: int in skeleton.get_bone_count():
			drawn.append(skeleton.get_global_transform_interpolated() * skeleton.get_bone_global_pose(bone))


func _init() -> void:
	physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF


func check(is_so: bool, what: String) -> void:
	checks += 1
	if not is_so:
		has_failed = true
		print("  not so: ", what)


func check_under(found: float, limit: float, what: String) -> void:
	check(found < limit, "%s is %f, and must be under %f" % [what, found, limit])


func take_log() -> PackedStringArray:
	var messages: PackedStringArray = listener.messages.duplicate()
	listener.messages.clear()
	return messages


func check_one_message(parts: PackedStringArray) -> void:
	var messages: PackedStringArray = take_log()
	check(messages.size() == 1, "there is one message, in %s" % messages)
	for part: String in parts:
		check(part in "".join(messages), 'the message has "%s"' % part)


## With no rig.
func plain(root: Node3D) -> Actor:
	var actor: Actor = Actor.new(root)
	add_child(root)
	return actor


func rigged(properties: Dictionary = {}, root: Node3D = null) -> Actor:
	var actor: Actor = plain(root if root else load(SAMPLE + ".glb").instantiate())
	actor.rig = RigsmithModifier.new()
	actor.rig.rig_file = SAMPLE + ".rig.json"
	for property: String in properties:
		actor.rig.set(property, properties[property])
	actor.skeleton.add_child(actor.rig)
	return actor


func playing(action: String) -> Actor:
	return rigged({"source": RigsmithModifier.Source.RIG, "autoplay": action})


func marker(at: Vector3) -> Node3D:
	var node: Node3D = Node3D.new()
	node.position = at
	add_child(node)
	return node


func frames(count: int) -> void:
	for frame: int in count:
		await get_tree().process_frame


func picture(picture_name: String) -> void:
	RenderingServer.force_draw()
	var png: PackedByteArray = get_viewport().get_texture().get_image().save_png_to_buffer()
	print("PICTURE %s %s" % [picture_name, Marshalls.raw_to_base64(png)])
