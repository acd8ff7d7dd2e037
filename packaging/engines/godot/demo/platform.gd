extends AnimatableBody3D
## Waits at the landing, goes out, and comes back.

const TRAVEL := Vector3(2.0, 0.6, 0.0)
const SECONDS := 4.0


func _ready() -> void:
	var tween: Tween = create_tween().set_loops().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.set_trans(Tween.TRANS_SINE)
	tween.tween_interval(2.0 * SECONDS)
	tween.tween_property(self, "position", position + TRAVEL, SECONDS)
	tween.tween_property(self, "position", position, SECONDS)
