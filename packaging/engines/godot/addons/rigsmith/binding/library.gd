extends RefCounted
## The native library. No script names its classes as types, so that all of them parse without it.

## That of the library which these scripts were written for.
const INTERFACE_VERSION := 2
const LOADER_CLASS := &"RigsmithNative"

## What tests put in the library's place, where Godot cannot load one.
static var stand_in: Object


## Null without the library. It is not kept, so that no object of the library's is left when Godot unloads that.
static func loader() -> Object:
	return ClassDB.instantiate(LOADER_CLASS) if ClassDB.class_exists(LOADER_CLASS) else stand_in


## Why the library cannot be used, or nothing.
static func fault() -> String:
	var native_loader: Object = loader()
	if native_loader == null:
		var platform: String = "%s %s" % [OS.get_name(), Engine.get_architecture_name()]
		var mend: String = "Put it where addons/rigsmith/rigsmith.gdextension says, and start Godot again."
		return "the native library for %s is not loaded. %s" % [platform, mend]
	if native_loader.interface_version() != INTERFACE_VERSION:
		return "the native library is of another version than the scripts. Copy addons/rigsmith again, whole."
	return ""
