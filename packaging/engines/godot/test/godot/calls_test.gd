extends "suite.gd"
## The calls that convert something on their way.


func test_every_call_without_arguments_answers() -> void:
	var rig: RigsmithModifier = playing("walk").rig
	await frames(2)
	for calls: RigsmithCalls in [rig.solver, rig.instance, rig.motion, rig.body, rig.hands, rig.face, rig.layers]:
		for method: Dictionary in calls.get_script().get_script_method_list():
			var type: int = method["return"]["type"]
			if method["args"].is_empty() and type != TYPE_NIL:
				check(typeof(calls.call(method["name"])) == type, "%s gives its type" % method["name"])
	check(rig.solver.grip_hand("sword") == Rigsmith.BodySide.RIGHT, "the sword is in the right hand")
	check(rig.body.contact(Rigsmith.Limb.LEFT_FOOT).has("is_down"), "a foot is reported")
	rig.motion.set_pace(Rigsmith.Follower.AIM, 0.5, Rigsmith.Easing.LINEAR)
	check(
		rig.motion.pace(Rigsmith.Follower.AIM) == {"seconds": 0.5, "easing": Rigsmith.Easing.LINEAR}, "a pace is kept"
	)


func test_each_kind_of_target_is_the_same_place() -> void:
	var point: Vector3 = Vector3(300.0, 1.6, 300.0)
	var by_node: Actor = rigged({"look_target": marker(point)})
	by_node.rig.settle()
	var others: Array[Actor] = []
	for target: RigsmithTarget in [
		RigsmithTarget.local(point), RigsmithTarget.angles(45.0, 0.0), RigsmithTarget.on_object(0, point / 2.0)
	]:
		others.append(rigged())
		others[-1].rig.inputs.set_object(0, Transform3D(Basis.IDENTITY, point / 2.0))
		others[-1].rig.inputs.set_gaze(target)
		others[-1].rig.settle()
	var ahead: Actor = rigged()
	await frames(2)
	check(ahead.gap_to(by_node) > 0.02, "a look moves something")
	for other: Actor in others:
		check_under(other.gap_to(by_node), 0.001, "the gap between two looks")


func test_pointing_and_aiming_follow_their_nodes() -> void:
	var pointing: Actor = rigged({"point_target": marker(Vector3(0.0, 5.0, 2.0))})
	pointing.rig.motion.set_pointing_arm(Rigsmith.BodySide.RIGHT)
	var left: Actor = playing("aim")
	var right: Actor = playing("aim")
	left.rig.aim_target = marker(Vector3(3.0, 1.5, 3.0))
	right.rig.aim_target = marker(Vector3(-3.0, 1.5, 3.0))
	await frames(60)
	check(pointing.at("rightHand").y > 1.6, "the arm is up")
	check(left.at("rightHand").x > right.at("rightHand").x + 0.2, "the aims differ")


func test_a_state_carries_a_character_over() -> void:
	var first: Actor = playing("move")
	var speed: int = first.rig.solver.id(Rigsmith.IdKind.BLEND_PARAMETER, "speed")
	check(first.rig.instance.set_value(speed, 2.0), "an id is taken")
	await frames(20)
	var second: Actor = playing("idle")
	await frames(1)
	check(second.rig.instance.load_state(first.rig.instance.save_state()), "the state loads")
	await frames(10)
	check_under(second.gap_to(first), SAME_PLACE, "the gap between the two")


func test_a_stage_turns_a_bone() -> void:
	var actor: Actor = rigged()
	var numbers: Array[int] = []
	var arm: int = actor.rig.solver.role_bone("leftUpperArm")
	actor.rig.stage = func(number: int, pose: RigsmithStagePose) -> void:
		numbers.append(number)
		if number == 9:
			var along: Vector3 = pose.model_matrices[arm + 1].origin - pose.model_matrices[arm].origin
			pose.turn(arm, Quaternion(along.normalized(), Vector3.UP))
	await frames(2)
	check(numbers.slice(0, 2) == [0, 9], "it is called twice")
	check((actor.at("leftLowerArm") - actor.at("leftUpperArm")).normalized().y > 0.999, "the arm is straight up")


func test_a_ghost_closes_on_a_distance() -> void:
	var actor: Actor = rigged()
	await frames(2)
	var open: Vector3 = actor.at("leftMiddleDistal")
	var centre: Vector3 = actor.at("leftMiddleProximal") + Vector3.DOWN * 0.05
	var distance: Callable = func(point: Vector3) -> float: return point.distance_to(centre) - 0.035
	check(
		actor.rig.hands.close_ghost(Rigsmith.BodySide.LEFT, "ball", Transform3D(Basis.IDENTITY, centre), distance),
		"it closes"
	)
	check(actor.rig.hands.apply_ghost(Rigsmith.BodySide.LEFT), "it is applied")
	await frames(2)
	check(actor.at("leftMiddleDistal").distance_to(open) > 0.005, "the finger has curled")


func test_a_line_is_spoken() -> void:
	var actor: Actor = rigged()
	check(actor.rig.face.set_line_from_cues([0.0, 0.5], ["aa", "sil"]) and actor.rig.face.speak(), "it speaks")
	await frames(15)
	var face: MeshInstance3D = actor.mesh("face")
	check(range(face.get_blend_shape_count()).map(face.get_blend_shape_value).max() > 0.5, "the mouth has a shape")
	await frames(30)
	check(not actor.rig.face.is_speaking(), "it has ended")


func test_a_refused_call_warns_once() -> void:
	var rig: RigsmithModifier = rigged().rig
	check(not rig.motion.cross_fade("moonwalk", 0.1) and not rig.motion.cross_fade("moonwalk", 0.2), "it is refused")
	check_one_message(["cross_fade", "moonwalk"])
	check(rig.attach("axe") == null, "there is no axe")
	check_one_message(["axe", "sword"])
