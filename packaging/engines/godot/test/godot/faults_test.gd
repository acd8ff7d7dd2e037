extends "suite.gd"
## What goes wrong gives one message, and the plain animation goes on. Also reloading, which mends it.

const Library := preload("res://addons/rigsmith/binding/library.gd")

## Each test has its own, since the log says a thing once.
var _stem: String = "/tmp/%d/sample" % Time.get_ticks_usec()


func _ready() -> void:
	DirAccess.make_dir_recursive_absolute(_stem.get_base_dir())
	for suffix: String in [".rig.json", ".clips.bin"]:
		_write(suffix, _original(suffix))


func test_no_library() -> void:
	var stand_in: Object = Library.stand_in
	Library.stand_in = null
	await _check_plain(["native library", "rigsmith.gdextension"])
	Library.stand_in = stand_in


func test_a_newer_export() -> void:
	_edit_rig('"version": 1', '"version": 99')
	await _check_plain(["sample.rig.json", "99"])


func test_a_rig_that_is_cut_short() -> void:
	_write(".rig.json", _original(".rig.json").slice(0, 3000))
	await _check_plain(["sample.rig.json"])


func test_a_rig_that_is_no_export() -> void:
	_edit_rig('"clipData"', '"_clipData"')
	await _check_plain(["sample.rig.json", "export"])


func test_clips_that_are_cut_short() -> void:
	_write(".clips.bin", _original(".clips.bin").slice(0, -100))
	await _check_plain(["sample.clips.bin"])


func test_clips_that_were_not_packed() -> void:
	DirAccess.remove_absolute(_stem + ".clips.bin")
	await _check_plain(["sample.clips.bin", "*.clips.bin"])


func test_settings_that_do_not_fit() -> void:
	await _check_plain(["settings", "events.feet"], {"settings": '{"events": {"feet": "yes"}}'})


func test_another_skeleton() -> void:
	var lengthen: Callable = func(skeleton: Skeleton3D) -> void:
		var bone: int = skeleton.find_bone("leftLowerLeg")
		skeleton.set_bone_rest(bone, skeleton.get_bone_rest(bone).translated(Vector3.DOWN * 0.2))
	await _check_plain(["sample.rig.json", "does not fit", "Skeleton3D"], {}, lengthen)


func test_no_skeleton() -> void:
	add_child(RigsmithModifier.new())
	await frames(2)
	check_one_message(["Skeleton3D"])


func test_a_reload_goes_on_from_where_it_was() -> void:
	var actor: Actor = rigged(
		{"rig_file": _stem + ".rig.json", "source": RigsmithModifier.Source.RIG, "autoplay": "walk"}
	)
	var twin: Actor = playing("walk")
	actor.rig.layers.set_layer_parameter("Faceless", 1.0)
	await frames(20)
	_edit_rig('"Red"', '"Crimson"')
	check(actor.rig.reload() and actor.rig.layers.layer_parameter_names().has("Crimson"), "it has the new rig")
	await frames(10)
	check_under(actor.gap_to(twin), SAME_PLACE, "the gap to one that was not reloaded")
	check(not actor.mesh("face").visible, "its layers are as they were")

	_write(".clips.bin", [])
	check(not actor.rig.reload() and actor.rig.is_running(), "a damaged export does not stop it")
	check_one_message(["sample.clips.bin", "The rig that was loaded goes on"])
	await frames(10)
	check_under(actor.gap_to(twin), SAME_PLACE, "the gap after that")


func test_a_change_of_the_files_is_noticed_and_mends_a_fault() -> void:
	_write(".clips.bin", [])
	var actor: Actor = rigged({"rig_file": _stem + ".rig.json"})
	check_one_message(["sample.clips.bin"])
	actor.rig.watch_files = true
	await frames(40)
	_write(".clips.bin", _original(".clips.bin"))
	await frames(40)
	check(actor.rig.is_running() and actor.rig.error.is_empty(), "it runs")


func _original(suffix: String) -> PackedByteArray:
	return FileAccess.get_file_as_bytes(SAMPLE + suffix)


func _write(suffix: String, bytes: PackedByteArray) -> void:
	FileAccess.open(_stem + suffix, FileAccess.WRITE).store_buffer(bytes)


func _edit_rig(from: String, to: String) -> void:
	_write(".rig.json", _original(".rig.json").get_string_from_utf8().replace(from, to).to_utf8_buffer())


## Two characters meet the fault, and a third has no rig.
func _check_plain(parts: PackedStringArray, more: Dictionary = {}, alter: Callable = Callable()) -> void:
	var properties: Dictionary = more.merged({"rig_file": _stem + ".rig.json", "look_target": marker(Vector3.ONE)})
	var actors: Array[Actor] = []
	for index: int in 3:
		var root: Node3D = load(SAMPLE + ".glb").instantiate()
		if alter.is_valid():
			alter.call(root.find_child("Skeleton3D"))
		actors.append(plain(root) if index == 0 else rigged(properties, root))
		actors[-1].player.play("walk")
	var rig: RigsmithModifier = actors[1].rig
	check(not rig.motion.play("run") and rig.hold("sword") == null and rig.body.probes().is_empty(), "calls do nothing")
	await frames(3)
	var start: Vector3 = actors[1].drawn[-1].origin
	await frames(10)
	check(not rig.is_running() and actors[1].drawn[-1].origin != start, "it is animated with no rig")
	check_under(actors[1].gap_to(actors[0]), SAME_PLACE, "the gap to the plain animation")
	check_one_message(parts)
