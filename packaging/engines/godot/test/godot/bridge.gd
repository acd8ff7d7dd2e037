extends RefCounted
## What the stand-in's classes are built on. It passes their calls to `stand-in/page.ts`.

static var _page: JavaScriptObject = JavaScriptBridge.get_interface("standIn")

var handle: int = 0

## Those of the call that is being made.
var _callables: Array[Callable] = []


func forward(method: String, arguments: Array, returns: String) -> Variant:
	_callables.clear()
	var spelled: String = _json(arguments)
	var callback: JavaScriptObject = null
	if not _callables.is_empty():
		callback = JavaScriptBridge.create_callback(_on_call)
		_page.onCall = callback
	var answer: Variant = _page.invoke(handle, method, spelled, returns)
	if answer is not String:
		push_error("The stand-in threw in " + method)
		return null
	return _with_objects(str_to_var(answer))


func _on_call(arguments: Array) -> void:
	_page.answer = _json(_callables[int(arguments[0])].callv(str_to_var(arguments[1])))


func _with_objects(value: Variant) -> Variant:
	if value is Dictionary and value.has("value"):
		return {"value": _with_objects(value["value"])}
	if value is Dictionary and value.has("handle"):
		var object: RefCounted = load("res://test/stand_in.gd").get(value["owner"]).new()
		object.set("handle", value["handle"])
		return object
	return value


func _json(value: Variant) -> String:
	return JSON.stringify(_plain(value), "", false, true)


func _plain(value: Variant) -> Variant:
	var plain: Variant = value
	match typeof(value):
		TYPE_ARRAY:
			plain = Array(value, TYPE_NIL, &"", null).map(_plain)
		TYPE_DICTIONARY:
			plain = {}
			for key: String in value:
				plain[key] = _plain(value[key])
		TYPE_VECTOR3:
			plain = {"x": value.x, "y": value.y, "z": value.z}
		TYPE_QUATERNION:
			plain = {"x": value.x, "y": value.y, "z": value.z, "w": value.w}
		TYPE_TRANSFORM3D:
			var basis: Basis = value.basis
			plain = _plain(
				{"position": value.origin, "quaternion": basis.get_rotation_quaternion(), "scale": basis.get_scale()}
			)
		TYPE_PACKED_BYTE_ARRAY:
			plain = {"bytes": _base64(value)}
		TYPE_PACKED_FLOAT32_ARRAY:
			plain = {"floats": _base64(value.to_byte_array())}
		TYPE_OBJECT:
			plain = {"handle": value.handle}
		TYPE_CALLABLE:
			plain = {"callable": _callables.size()}
			_callables.append(value)
	return plain


static func _base64(bytes: PackedByteArray) -> String:
	return "" if bytes.is_empty() else Marshalls.raw_to_base64(bytes)
