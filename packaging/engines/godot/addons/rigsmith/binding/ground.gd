extends RefCounted
## Casts foot placement's probes in the physics server, and follows the moving floors that they meet.

const Log := preload("log.gd")

## The library's objects that are kept for floors. Those before them are the game's.
const FIRST_OBJECT := 4
const MAX_FLOORS := 4
const STILL_GROUND := -1
const ON_A_THREAD := "physics/3d/run_on_separate_thread"

## By their objects, from [constant FIRST_OBJECT].
var _floors: Dictionary[int, Floor] = {}
var _query: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.new()
var _is_threaded: bool = ProjectSettings.get_setting(ON_A_THREAD)
var _round: int = 0


class Floor:
	var body: PhysicsBody3D
	## The last round of probes that met it.
	var last_met: int

	func exists() -> bool:
		return is_instance_valid(body) and body.is_inside_tree()


## Tells the library where the floors are drawn. Call it before a frame is solved.
func place_floors(native: Object) -> void:
	for object: int in _floors.keys():
		if _floors[object].exists():
			native.set_object(object, _floors[object].body.get_global_transform_interpolated())
		else:
			_floors.erase(object)
			native.set_object(object, null)


## Answers the probes of the frame that was just solved. The rays pass through the character's own colliders.
func cast_probes(native: Object, world: World3D, model: Node, mask: int) -> void:
	var probes: Array[Dictionary] = native.probes()
	if probes.is_empty():
		return
	if _is_threaded and not Engine.is_in_physics_frame():
		Log.warn("with physics on a thread, feet are placed only if the Skeleton3D's Callback Mode Process is Physics.")
		return
	_round += 1
	_query.collision_mask = mask
	_query.exclude = []
	var space: PhysicsDirectSpaceState3D = world.direct_space_state
	var character: Node = _carrier_of(model)
	for probe: Dictionary in probes:
		_query.from = probe["origin"]
		_query.to = probe["origin"] + probe["direction"] * probe["length"]
		var hit: Dictionary = space.intersect_ray(_query)
		while _is_own(hit.get("collider") as CollisionObject3D, character):
			var excluded: Array[RID] = _query.exclude
			excluded.append(hit["rid"])
			_query.exclude = excluded
			hit = space.intersect_ray(_query)
		if hit.is_empty():
			native.set_miss(probe["id"])
			continue
		var object: int = _object_of(hit["collider"] as PhysicsBody3D)
		if object != STILL_GROUND:
			# The ray met it where the server has it, which is not always where it is drawn.
			native.set_object(object, PhysicsServer3D.body_get_state(hit["rid"], PhysicsServer3D.BODY_STATE_TRANSFORM))
		native.set_hit(probe["id"], hit["position"], hit["normal"], object)


## The nearest body that the model is under, unless that is a level or a platform. Otherwise the model.
static func _carrier_of(model: Node) -> Node:
	var above: Node = model
	while above != null and above is not PhysicsBody3D:
		above = above.get_parent()
	return model if above == null or above is StaticBody3D else above


static func _is_own(collider: CollisionObject3D, character: Node) -> bool:
	return collider != null and (collider == character or character.is_ancestor_of(collider))


func _object_of(body: PhysicsBody3D) -> int:
	if body == null or (body is StaticBody3D and body is not AnimatableBody3D):
		return STILL_GROUND
	var stalest: Floor = null
	for object: int in _floors:
		var known: Floor = _floors[object]
		if known.body == body:
			known.last_met = _round
			return object
		if stalest == null or known.last_met < stalest.last_met:
			stalest = known
	for object: int in range(FIRST_OBJECT, FIRST_OBJECT + MAX_FLOORS):
		if not _floors.has(object):
			_floors[object] = Floor.new()
			_floors[object].body = body
			_floors[object].last_met = _round
			return object
	# Its object is empty for a frame before it is used again, or the change would look like a floor that jumped.
	stalest.body = null
	return STILL_GROUND
