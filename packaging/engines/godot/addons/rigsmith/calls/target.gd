class_name RigsmithTarget
extends RefCounted
## What to look, point or aim at.

var _fields: Dictionary


## A point in the world.
static func world(point: Vector3) -> RigsmithTarget:
	return RigsmithTarget.new({"kind": "world", "value": point})


## A point in the skeleton's space, which goes along with the character.
static func local(point: Vector3) -> RigsmithTarget:
	return RigsmithTarget.new({"kind": "local", "value": point})


## Degrees to the character's left, and up.
static func angles(azimuth: float, elevation: float) -> RigsmithTarget:
	return RigsmithTarget.new({"kind": "angles", "value": Vector3(azimuth, elevation, 0.0)})


## A point on something that [method RigsmithInputs.set_object] places.
static func on_object(object: int, offset: Vector3 = Vector3.ZERO) -> RigsmithTarget:
	return RigsmithTarget.new({"kind": "object", "value": offset, "object": object})


## As the library takes it.
static func to_native(target: RigsmithTarget) -> Variant:
	if target == null:
		return null
	return target._fields


func _init(fields: Dictionary = {}) -> void:
	_fields = fields
