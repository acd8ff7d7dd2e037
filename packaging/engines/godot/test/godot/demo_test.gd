extends "suite.gd"
## Plays the demo by its keys: up the stairs, onto the platform, and down again.

const Library := preload("res://addons/rigsmith/binding/library.gd")

## The mannequin's ankle is this far over its sole, in metres.
const ANKLE_HEIGHT := 0.08
const FEET_LAYER := 1
const PLATFORM_X := 6.0
const MOST_FRAMES := 900

var _hero: CharacterBody3D
var _actor: Actor
## The least height of an ankle over the ground.
var _clearance: float = INF


func _ready() -> void:
	physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_ON


func test_the_hero_climbs_rides_and_comes_down() -> void:
	_start()
	var steps: Array[int] = []
	_actor.rig.foot_down.connect(steps.append)
	await _walk_to(2.9)
	picture("demo-stairs")
	check_under(_actor.rig.body.speed_factor(), 0.8, "its speed factor on the stairs")
	await _walk_to(PLATFORM_X)
	check(_hero.position.y > 1.0 and steps.size() >= 8, "it is up after %d steps" % steps.size())

	var platform: Node3D = _hero.get_node("../Platform")
	var start: Vector3 = platform.position
	while platform.position.distance_to(start) < 0.1:
		await frames(1)
	var foot_on_platform: Callable = func() -> Vector3:
		return _actor.at("leftFoot") - platform.get_global_transform_interpolated().origin
	await frames(30)
	var stood: Vector3 = foot_on_platform.call()
	steps.clear()
	await frames(170)
	picture("demo-platform")
	print("  a foot slid %.1f mm on the platform" % (1000.0 * stood.distance_to(foot_on_platform.call())))
	check(platform.position.distance_to(start) > 1.5 and steps.is_empty(), "it rides with no step")
	check_under(stood.distance_to(foot_on_platform.call()), 0.02, "a foot's slide")

	while platform.position.distance_to(start) > 0.001:
		await frames(1)
	await _walk_to(2.7)
	picture("demo-down")
	await _walk_to(0.0)
	print("  an ankle was at least %.1f mm over the ground" % (1000.0 * _clearance))
	check(_hero.position.y < 0.01 and _clearance > ANKLE_HEIGHT - 0.01, "it is down, and no heel sank")


func test_its_keys() -> void:
	_start()
	_hero.rotation.y = 0.0
	for key: Key in [KEY_C, KEY_E, KEY_S]:
		var event: InputEventKey = InputEventKey.new()
		event.keycode = key
		event.pressed = true
		get_viewport().push_input(event)
	await frames(35)
	picture("demo-keys")
	check(_actor.rig.face.is_speaking() and _actor.rig.motion.gesture_stage("wave-left") > 0, "it speaks and waves")
	check(_actor.mesh("body").get_surface_override_material(0) != null, "it has changed colour")


func test_it_walks_with_no_library() -> void:
	var stand_in: Object = Library.stand_in
	Library.stand_in = null
	_start()
	await _walk_to(2.9)
	picture("demo-plain")
	check(_hero.position.y > 0.3 and not _actor.rig.is_running(), "it climbs with no rig")
	# An earlier test may have had the message.
	check(take_log().size() <= 1, "there is no more than one message")
	Library.stand_in = stand_in


func _start() -> void:
	var level: Node = load("res://level.tscn").instantiate()
	add_child(level)
	_hero = level.get_node("Hero")
	_actor = Actor.new(_hero.get_node("Model"))
	_actor.rig = _hero.get("rig")


func _walk_to(x: float) -> void:
	var way: float = signf(x - _hero.position.x)
	var action: StringName = &"ui_right" if way > 0.0 else &"ui_left"
	Input.action_press(action)
	for frame: int in MOST_FRAMES:
		await frames(1)
		if _actor.rig.is_running() and frame > 0:
			_clearance = minf(_clearance, minf(_height_of("leftFoot"), _height_of("rightFoot")))
		if way * (x - _hero.position.x) <= 0.0:
			break
	Input.action_release(action)
	check(way * (x - _hero.position.x) <= 0.0, "it has got to %f, at %s" % [x, _hero.position])


func _height_of(role: String) -> float:
	var at: Vector3 = _actor.at(role)
	var query: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(
		at + Vector3.UP, at + Vector3.DOWN * 3.0, FEET_LAYER
	)
	return at.y - get_world_3d().direct_space_state.intersect_ray(query)["position"].y
