extends "suite.gd"
## Each export, live in Godot, against the editor's bake of the same clip, look and floor.

const Importer := preload("importer.gd")

const BAKE_SECONDS := 1.0 / 30.0
const MOST_FRAMES := 20
const MOST_LIMBS := 16
## Away from the origin and turned, so that a mistake of spaces shows.
const PLACE := Transform3D(Basis(Vector3.UP, 0.7), Vector3(1.0, 0.5, -2.0))


func test_poses_are_the_editors() -> void:
	for export_name: String in DirAccess.get_directories_at("res://exports"):
		if FileAccess.file_exists("res://exports/%s/case.json" % export_name):
			await _compare(export_name, RigsmithModifier.Source.RIG)
			await _compare(export_name, RigsmithModifier.Source.GODOT)


func _compare(export_name: String, source: RigsmithModifier.Source) -> void:
	var folder: String = "res://exports/%s/" % export_name
	var case: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(folder + "case.json"))
	var root: Node3D = Importer.read(folder + export_name + ".glb", false)
	# As the guide says to do for a model that has no skin.
	var as_bones: bool = root.find_children("*", "Skeleton3D").is_empty()
	if as_bones:
		root.free()
		root = Importer.read(folder + export_name + ".glb", true)
	var baked: Actor = plain(Importer.read(folder + "baked.glb", as_bones))
	# What Godot itself says of a model is not the add-on's.
	take_log()
	var target: Node3D = marker(PLACE * _vector(case["lookAt"]))
	var live: Actor = rigged(
		{"rig_file": folder + export_name + ".rig.json", "source": source, "look_target": target}, root
	)
	check(live.rig.is_running(), export_name + " runs")
	for actor: Actor in [live, baked]:
		actor.model.transform = PLACE
		actor.skeleton.modifier_callback_mode_process = Skeleton3D.MODIFIER_CALLBACK_MODE_PROCESS_MANUAL
	for limb: int in MOST_LIMBS:
		live.rig.inputs.set_floor(limb, PLACE * _vector(case["floor"]), PLACE.basis * _vector(case["normal"]))

	var players: Array[AnimationPlayer] = [_play(baked, _baked_clip(baked, live))]
	if not case["clip"].is_empty():
		if source == RigsmithModifier.Source.RIG:
			live.rig.motion.cross_fade(case["clip"], 0.0)
		else:
			players.append(_play(live, _godot_name(live, case["clip"])))
	live.rig.settle()
	var settings: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(live.rig.rig_file))
	var metres_per_unit: float = settings.get("metresPerUnit", 1.0)
	var worst: float = 0.0
	var frame_count: int = clampi(int(baked.player.current_animation_length / BAKE_SECONDS), 1, MOST_FRAMES)
	for frame: int in frame_count:
		await frames(2)
		worst = maxf(worst, live.gap_to(baked) * metres_per_unit)
		for player: AnimationPlayer in players:
			player.advance(BAKE_SECONDS)
		live.skeleton.advance(BAKE_SECONDS)
	var label: String = "%s from %s" % [export_name, RigsmithModifier.Source.keys()[source]]
	print("  %s: %d bones, %d frames, %.4f mm" % [label, live.drawn.size(), frame_count, 1000.0 * worst])
	check(not live.drawn.is_empty(), label + " is drawn")
	check_under(worst, SAME_PLACE, label)
	check(take_log().is_empty(), label + " logs nothing")
	live.model.free()
	baked.model.free()


static func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


static func _baked_clip(baked: Actor, live: Actor) -> String:
	var is_new: Callable = func(clip: String) -> bool: return live.player == null or not live.player.has_animation(clip)
	return Array(baked.player.get_animation_list()).filter(is_new)[0]


## Godot replaces some characters of a clip's name, numbers one that a node has too, and names one that has none.
static func _godot_name(actor: Actor, clip: String) -> String:
	var clips: PackedStringArray = actor.player.get_animation_list()
	for known: String in clips:
		if known.validate_node_name().begins_with(clip.validate_node_name()):
			return known
	return clips[0]


static func _play(actor: Actor, clip: String) -> AnimationPlayer:
	actor.player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	actor.player.play(clip)
	actor.player.advance(0.0)
	return actor.player
