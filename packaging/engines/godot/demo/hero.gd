extends CharacterBody3D
## Walks with the arrows, at the pace of its clips. The rig places its feet, its eyes and its sword.

signal stepped

## Values of the rig's parameter "speed".
const WALK := 1.0
const RUN := 2.0
const GAIT_CHANGE_PER_SECOND := 3.0
const TURN_PER_SECOND := 5.0
## In metres a second, for when there is no rig to ask.
const PLAIN_SPEED := 1.3

@export var rig: RigsmithModifier
@export var player: AnimationPlayer

var _gait: float = 0.0


func _ready() -> void:
	rig.body.set_speed_factor_applied(true)
	rig.foot_down.connect(stepped.emit.unbind(1))


func _physics_process(delta: float) -> void:
	var wish: Vector2 = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	var top_gait: float = RUN if Input.is_key_pressed(KEY_SHIFT) else WALK
	_gait = move_toward(_gait, wish.length() * top_gait, GAIT_CHANGE_PER_SECOND * delta)
	if wish != Vector2.ZERO:
		rotation.y = rotate_toward(rotation.y, atan2(wish.x, wish.y), TURN_PER_SECOND * delta)

	rig.motion.set_blend_parameter("speed", _gait)
	var speed: float = rig.body.clip_velocity().length() * rig.body.speed_factor()
	if not rig.is_running():
		player.play("walk" if _gait > 0.0 else "idle")
		speed = PLAIN_SPEED * minf(_gait, WALK)

	var fall: float = 0.0 if is_on_floor() else velocity.y + get_gravity().y * delta
	velocity = basis.z * speed + Vector3.UP * fall
	move_and_slide()
	rig.body.set_grounded(is_on_floor())


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match (event as InputEventKey).keycode:
		KEY_E:
			rig.motion.gesture("wave-left")
		KEY_S:
			rig.face.set_line_from_text("Mind the step.")
			rig.face.speak()
		KEY_C:
			rig.layers.set_layer_parameter("Red", 0.0 if rig.layers.layer_parameter("Red") else 1.0)
