class_name RigsmithCalls
extends RefCounted
## What each group of a [RigsmithModifier]'s calls is built on.
##
## While the rig is not running, a call does nothing and gives false, null or the like. So a game needs no checks for
## that. A call that the rig refuses gives false, and warns the first time.

const Log := preload("../binding/log.gd")
const NO_ITEMS: Array[Dictionary] = []

## The library's object, or null. The modifier sets it.
var native: Object


func _query(method: StringName, arguments: Array, otherwise: Variant) -> Variant:
	return otherwise if native == null else native.callv(method, arguments)


func _command(method: StringName, arguments: Array) -> bool:
	if native == null:
		return false
	var answer: Variant = native.callv(method, arguments)
	var reason: String = ""
	if answer is Dictionary:
		reason = answer.get("error", "")
	elif answer is bool and not answer:
		reason = "check the names and numbers, and that the rig has this feature switched on."
	if reason.is_empty():
		return true
	# Numbers change from frame to frame, and would make each refusal a new one.
	var names: Array = arguments.filter(func(argument: Variant) -> bool: return argument is String)
	Log.warn("%s%s was refused: %s" % [method, arguments, reason], [method, names])
	return false
