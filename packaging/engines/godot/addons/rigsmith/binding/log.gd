extends RefCounted
## Godot's log, with each thing said once, however many characters or frames meet it.

static var _said: Dictionary[Array, bool] = {}


## It is said again only for another [param subject].
static func error(message: String, subject: Array) -> void:
	if _is_new(subject):
		push_error("Rigsmith: " + message)


static func warn(message: String, subject: Array = []) -> void:
	if _is_new([message] if subject.is_empty() else subject):
		push_warning("Rigsmith: " + message)


static func _is_new(subject: Array) -> bool:
	var is_new: bool = not _said.has(subject)
	_said[subject] = true
	return is_new
