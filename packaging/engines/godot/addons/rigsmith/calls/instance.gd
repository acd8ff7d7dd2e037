class_name RigsmithInstance
extends RigsmithCalls
## The solved frame, the character's whole state, and calls by id.


## How many events the last frame had no room to signal.
func dropped_events() -> int:
	return _query(&"dropped_events", [], 0)


## Makes the next frame finish every ease and cross-fade, as after a cut or a teleport.
func skip_easing() -> void:
	_command(&"skip_easing", [])


## The level of the last frame. [member RigsmithModifier.detail] sets it.
func detail() -> Rigsmith.Detail:
	return _query(&"detail", [], Rigsmith.Detail.FULL)


## Ten numbers for each bone: its position, rotation and scale, relative to its parent.
func read_pose() -> PackedFloat32Array:
	return _query(&"read_pose", [], PackedFloat32Array())


## A bone's solved transform relative to its parent. Null past the last.
func local(bone: int) -> Variant:
	return _query(&"local", [bone], null)


## The same relative to the skeleton.
func model_matrix(bone: int) -> Variant:
	return _query(&"model_matrix", [bone], null)


## In the order of [method RigsmithSolver.shape_names].
func shape_weights() -> PackedFloat32Array:
	return _query(&"shape_weights", [], PackedFloat32Array())


## For a saved game or a rollback.
func save_state() -> PackedByteArray:
	return _query(&"save_state", [], PackedByteArray())


## Takes what [method save_state] gave, on the same export and skeleton.
func load_state(state: PackedByteArray) -> bool:
	return _command(&"load_state", [state])


## Plays the action of an id from [method RigsmithSolver.id].
func play_id(id: int) -> bool:
	return _command(&"play_id", [id])


## How far the parameter or the weight of an id has come, or null.
func value(id: int) -> Variant:
	return _query(&"value", [id], null)


## Sets the parameter or ramps the weight of an id.
func set_value(id: int, amount: float, seconds: float = 0.0) -> bool:
	return _command(&"set_value", [id, amount, seconds])


## Where the prop, the muzzle or the socket of an id is in the world, or null.
func transform(id: int) -> Variant:
	return _query(&"transform", [id], null)


## As [method RigsmithHands.place_prop].
func place(id: int, prop: Variant) -> bool:
	return _command(&"place", [id, prop])
