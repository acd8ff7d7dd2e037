class_name RigsmithFace
extends RigsmithCalls
## Emotions, speech and blinks. They need the rig's face switched on.


func set_emotion(emotion: String, weight: float, seconds: float = 0.0) -> bool:
	return _command(&"set_emotion", [emotion, weight, seconds])


func set_viseme(viseme: String, weight: float) -> bool:
	return _command(&"set_viseme", [viseme, weight])


## Chooses what [method speak] says, by English spelling.
func set_line_from_text(text: String) -> void:
	_command(&"set_line_from_text", [text])


## The same from the JSON that Rhubarb Lip Sync writes.
func set_line_from_rhubarb(json: String) -> bool:
	return _command(&"set_line_from_rhubarb", [json])


## The same from times in seconds, each with the viseme that starts then. The last only ends the line.
func set_line_from_cues(times: PackedFloat32Array, visemes: PackedStringArray) -> bool:
	return _command(&"set_line_from_cues", [times, visemes])


func line_seconds() -> float:
	return _query(&"line_seconds", [], 0.0)


## Speaks the line from [param seconds] into it. Call it again to keep in step with the sound.
func speak(seconds: float = 0.0) -> bool:
	return _command(&"speak", [seconds])


func stop_speaking() -> void:
	_command(&"stop_speaking", [])


func is_speaking() -> bool:
	return _query(&"is_speaking", [], false)


func set_blinking(is_automatic: bool) -> void:
	_command(&"set_blinking", [is_automatic])


## Gives the character a rhythm of its own, so that a crowd does not blink as one.
func set_blink_seed(blink_seed: int) -> void:
	_command(&"set_blink_seed", [blink_seed])


func blink() -> void:
	_command(&"blink", [])


func set_wink(side: Rigsmith.BodySide, weight: float, seconds: float = 0.0) -> bool:
	return _command(&"set_wink", [side, weight, seconds])


## Asks for a weight on a shape, by its place in [method RigsmithSolver.shape_names].
func drive_shape(shape: int, weight: float) -> bool:
	return _command(&"drive_shape", [shape, weight])
