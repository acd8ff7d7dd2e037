extends "suite.gd"
## Shapes, visibility, materials and props.


func test_a_touch_drives_a_shape_and_the_games_own_weight_stays() -> void:
	var actor: Actor = rigged()
	var face: MeshInstance3D = actor.mesh("face")
	var puff: int = face.find_blend_shape_by_name("cheekPuff")
	var jaw: int = face.find_blend_shape_by_name("jawOpen")
	face.set_blend_shape_value(jaw, 0.25)
	await frames(2)
	actor.rig.touch_points = [marker(actor.at("head"))]
	await frames(30)
	check(face.get_blend_shape_value(puff) > 0.5, "the cheeks are puffed")
	check_under(absf(face.get_blend_shape_value(jaw) - 0.25), 0.001, "the jaw's drift")
	actor.rig.touch_points = []
	await frames(30)
	check_under(face.get_blend_shape_value(puff), 0.01, "the puff with no touch")


func test_layers_change_one_character_only_and_are_undone() -> void:
	var actor: Actor = rigged()
	var other: Actor = rigged()
	var color: Callable = func(of: Actor) -> Color: return of.mesh("body").get_active_material(0).albedo_color
	var rest: Color = color.call(other)
	check(actor.rig.layers.apply_preset("Both"), "the preset is taken")
	await frames(30)
	check(color.call(actor).is_equal_approx(Color.RED) and color.call(other) == rest, "one is red")
	check(not actor.mesh("face").visible and other.mesh("face").visible, "one has no face")
	actor.rig.active = false
	await frames(2)
	check(color.call(actor) == rest and actor.mesh("face").visible, "it is plain while inactive")
	actor.rig.active = true
	await frames(2)
	check(color.call(actor) != rest and not actor.mesh("face").visible, "it is changed again")


func test_the_exports_prop_is_held_holstered_and_hidden() -> void:
	var actor: Actor = playing("walk")
	actor.model.transform = Transform3D(Basis(Vector3.UP, 2.0), Vector3(4.0, 0.0, 1.0))
	var sword: Node3D = actor.rig.hold("sword")
	await frames(5)
	check(
		sword.visible and sword.global_transform.is_equal_approx(actor.rig.hands.prop_transform("sword")), "it is drawn"
	)
	check_under(sword.global_position.distance_to(actor.at("rightHand")), 0.2, "its gap to the wrist")
	check(actor.rig.hands.holster("sword", "leftHip", 0.3), "it is holstered")
	await frames(30)
	check(actor.rig.hands.prop_location("sword") == Rigsmith.PropLocation.SOCKET and sword.visible, "it hangs")
	check_under(sword.global_position.distance_to(actor.rig.hands.socket_transform("leftHip").origin), 0.2, "its gap")
	check(actor.rig.hands.pick_up("sword", null, 0.0), "it is drawn again")
	await frames(2)
	actor.rig.release("sword")
	await frames(2)
	check(not sword.visible, "it is hidden once released")


func test_a_prop_of_the_games_follows_until_it_is_released() -> void:
	var actor: Actor = playing("walk")
	var prop: Node3D = marker(Vector3.ZERO)
	prop.reparent(marker(Vector3(5.0, 1.0, 0.0)))
	actor.rig.hold("sword", prop)
	await frames(5)
	check_under(prop.global_position.distance_to(actor.at("rightHand")), 0.2, "its gap to the wrist")
	actor.rig.release("sword")
	var left_at: Vector3 = prop.global_position
	await frames(5)
	check(prop.visible and prop.global_position == left_at, "it stays")


func test_every_exports_shapes_reach_their_meshes() -> void:
	for export_name: String in DirAccess.get_directories_at("res://exports"):
		var stem: String = "res://exports/%s/%s" % [export_name, export_name]
		var root: Node3D = load(stem + ".glb").instantiate()
		take_log()
		if root.find_children("*", "Skeleton3D").is_empty():
			root.free()
			continue
		var actor: Actor = rigged({"rig_file": stem + ".rig.json", "settings": '{"face": {"enabled": true}}'}, root)
		for shape: int in actor.rig.solver.shape_names().size():
			actor.rig.face.drive_shape(shape, 0.2 + 0.1 * (shape % 5))
		await frames(3)
		var shown: Array[String] = []
		for mesh: MeshInstance3D in root.find_children("*", "MeshInstance3D"):
			for shape: int in mesh.get_blend_shape_count():
				shown.append("%s %.3f" % [mesh.mesh.get_blend_shape_name(shape), mesh.get_blend_shape_value(shape)])
		var shapes: Array[Dictionary] = actor.rig.solver.shape_names()
		var weights: PackedFloat32Array = actor.rig.instance.shape_weights()
		for shape: int in shapes.size():
			var weight: String = " %.3f" % weights[shape]
			# Godot numbers the shapes whose names are on a primitive and not on its mesh.
			var is_shown: bool = shown.has(shapes[shape]["name"] + weight) or shown.has("morph_%d%s" % [shape, weight])
			check(is_shown, "%s shows %s" % [export_name, shapes[shape]])
		check(take_log().is_empty(), export_name + " logs nothing")
		root.free()
