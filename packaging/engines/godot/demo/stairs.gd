@tool
extends Node3D
## Stairs that climb along +X to a landing. Feet stand on the steps, and a body slides up a ramp through them.

const FEET_LAYER := 1
const BODY_LAYER := 2
const STEPS := 6
## In metres.
const RISE := 0.17
const TREAD := 0.29
const WIDTH := 2.0
const LANDING := 1.6

@export var material: Material


func _ready() -> void:
	var end: float = (STEPS - 1) * TREAD + LANDING
	for step: int in STEPS:
		var box: BoxShape3D = BoxShape3D.new()
		box.size = Vector3(end - step * TREAD, RISE, WIDTH)
		var mesh: BoxMesh = BoxMesh.new()
		mesh.size = box.size
		mesh.material = material
		var drawn: MeshInstance3D = MeshInstance3D.new()
		drawn.mesh = mesh
		_add_body(box, FEET_LAYER, Vector3(end - box.size.x / 2.0, (step + 0.5) * RISE, 0.0)).add_child(drawn)

	var corners: PackedVector3Array = []
	for side: float in [-WIDTH / 2.0, WIDTH / 2.0]:
		corners.append(Vector3(-TREAD / 2.0, 0.0, side))
		corners.append(Vector3((STEPS - 0.5) * TREAD, STEPS * RISE, side))
		corners.append(Vector3(end, STEPS * RISE, side))
		corners.append(Vector3(end, 0.0, side))
	var ramp: ConvexPolygonShape3D = ConvexPolygonShape3D.new()
	ramp.points = corners
	_add_body(ramp, BODY_LAYER, Vector3.ZERO)


func _add_body(shape: Shape3D, layer: int, at: Vector3) -> StaticBody3D:
	var collider: CollisionShape3D = CollisionShape3D.new()
	collider.shape = shape
	var body: StaticBody3D = StaticBody3D.new()
	body.collision_layer = layer
	body.position = at
	body.add_child(collider)
	add_child(body)
	return body
