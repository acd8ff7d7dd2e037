extends "suite.gd"
## When frames are solved, and what they do to the scene.


func test_extra_calls_in_a_frame_change_nothing() -> void:
	var calm: Actor = playing("walk")
	var busy: Actor = playing("walk")
	var counts: Dictionary[String, int] = {"calls": 0, "solves": 0, "calm steps": 0, "busy steps": 0}
	var count: Callable = func(key: String) -> void: counts[key] += 1
	await frames(1)
	busy.rig.modification_processed.connect(count.bind("calls"))
	busy.rig.solved.connect(count.bind("solves"))
	calm.rig.foot_down.connect(count.bind("calm steps").unbind(1))
	busy.rig.foot_down.connect(count.bind("busy steps").unbind(1))
	for frame: int in 90:
		await get_tree().physics_frame
		busy.skeleton.set_bone_pose_position(1, Vector3.ONE * frame)
		await frames(1)
		# The last call was the one in the physics frame.
		check_under(busy.gap_to(calm), SAME_PLACE, "the gap to a character that is called once")
	check(counts["calls"] >= 180 and counts["solves"] == 90, "it is called twice and solved once: %s" % counts)
	check(counts["calm steps"] > 1 and counts["busy steps"] == counts["calm steps"], "steps are signalled once")


func test_a_skeleton_that_runs_in_physics_frames_keeps_time() -> void:
	var actor: Actor = playing("walk")
	actor.skeleton.modifier_callback_mode_process = Skeleton3D.MODIFIER_CALLBACK_MODE_PROCESS_PHYSICS
	var twin: Actor = playing("walk")
	await frames(2)
	var lead: float = twin.rig.motion.action_progress() - actor.rig.motion.action_progress()
	Engine.physics_ticks_per_second = 120
	await frames(60)
	Engine.physics_ticks_per_second = 60
	var lag: float = twin.rig.motion.action_progress() - actor.rig.motion.action_progress() - lead
	check_under(absf(lag), FRAME_SECONDS, "its lag with two ticks a frame")


func test_a_look_does_not_pile_up_and_ends_with_its_target() -> void:
	var target: Node3D = marker(Vector3(2.0, 1.6, 1.0))
	var actor: Actor = rigged({"look_target": target, "settings": '{"motion": {"texture": {"enabled": false}}}'})
	var facing: Callable = func() -> Vector3: return actor.drawn[actor.rig.solver.role_bone("head")].basis.z
	actor.rig.settle()
	await frames(2)
	var first: Vector3 = facing.call()
	await frames(20)
	check(first.x > 0.3, "the head has turned")
	check_under(first.distance_to(facing.call()), 0.001, "its drift")
	target.free()
	actor.rig.settle()
	await frames(2)
	check_under(absf(facing.call().x), 0.001, "its turn with no target")


func test_a_hand_reaches_its_target_while_time_stands_still() -> void:
	var target: Node3D = marker(Vector3(0.3, 1.2, 0.3))
	var actor: Actor = rigged({"left_hand_target": target})
	await frames(2)
	Engine.time_scale = 0.0
	target.position.y = 1.4
	await frames(3)
	Engine.time_scale = 1.0
	check_under(actor.at("leftHand").distance_to(target.position), 0.001, "the hand's gap")


func test_a_distant_character_has_no_ik_until_its_detail_is_back() -> void:
	var target: Node3D = marker(Vector3(0.3, 1.2, 0.3))
	var actor: Actor = rigged({"left_hand_target": target, "detail": Rigsmith.Detail.DISTANT})
	await frames(60)
	check(actor.rig.instance.detail() == Rigsmith.Detail.DISTANT, "the instance has the level")
	check(actor.at("leftHand").distance_to(target.position) > 0.1, "the hand does not reach")
	actor.rig.detail = Rigsmith.Detail.FULL
	await frames(60)
	check_under(actor.at("leftHand").distance_to(target.position), 0.001, "the hand's gap")
	actor.rig.set("detail", 7)
	await frames(3)
	check_one_message(["Detail of 7"])


func test_markers_and_ends_are_signalled() -> void:
	var actor: Actor = playing("greet")
	var heard: PackedStringArray = []
	var hear: Callable = func(what: String, _seconds_ago: float) -> void: heard.append(what)
	actor.rig.marker_passed.connect(hear)
	actor.rig.action_ended.connect(hear)
	await frames(120)
	check(heard == PackedStringArray(["hello", "greet"]), "it heard %s" % heard)


func test_root_motion_goes_to_the_pose_a_node_or_the_game_alike() -> void:
	var in_pose: Actor = playing("travel")
	var moved: Actor = playing("travel")
	var handed: Actor = playing("travel")
	moved.rig.root_motion_node = moved.model
	handed.rig.motion.set_root_motion_applied(false)
	var start: Transform3D = Transform3D(Basis(Vector3.UP, 1.0).scaled(Vector3.ONE * 2.0), Vector3(3.0, 0.0, 1.0))
	for actor: Actor in [in_pose, moved, handed]:
		actor.model.transform = start
		actor.rig.ground_mask = 0
	await frames(60)
	check(moved.model.position.distance_to(start.origin) > 0.05, "it has travelled")
	check_under(moved.at("hips").distance_to(in_pose.at("hips")), SAME_PLACE, "the hips' gap")
	var taken: Transform3D = handed.rig.take_root_motion() * start
	check_under(taken.origin.distance_to(moved.model.position), SAME_PLACE, "the taken motion's gap")


func test_feet_stand_on_a_step_and_not_on_the_characters_own_collider() -> void:
	add_child(_box(StaticBody3D.new(), Vector3(4.0, 1.0, 4.0), Vector3(0.0, -0.5, 0.0)))
	add_child(_box(StaticBody3D.new(), Vector3(1.0, 0.15, 1.0), Vector3(0.5, 0.075, 0.0)))
	var carrier: PhysicsBody3D = _box(CharacterBody3D.new(), Vector3(1.0, 0.5, 1.0), Vector3.ZERO)
	add_child(carrier)
	var actor: Actor = rigged()
	actor.player.play("idle")
	actor.model.reparent(carrier)
	await frames(100)
	check_under(absf(actor.at("leftFoot").y - actor.at("rightFoot").y - 0.15), 0.005, "the left foot's gap to the step")
	check_under(actor.at("rightFoot").y, 0.1, "the right ankle's height")


func _box(body: PhysicsBody3D, size: Vector3, at: Vector3) -> PhysicsBody3D:
	var box: BoxShape3D = BoxShape3D.new()
	box.size = size
	var collider: CollisionShape3D = CollisionShape3D.new()
	collider.shape = box
	body.add_child(collider)
	body.position = at
	return body
