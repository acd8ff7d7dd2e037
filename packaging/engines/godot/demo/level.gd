extends Node3D
## Keeps the camera on the hero, and counts its steps.

const HELP := "Arrows: walk    Shift: run    E: wave    S: speak    C: colour    Steps: %d"
const CAMERA_OFFSET := Vector3(0.0, 1.6, 3.4)

var _steps: int = 0

@onready var _hero: Node3D = $Hero
@onready var _camera: Camera3D = $Camera
@onready var _help: Label = $Help


func _process(_delta: float) -> void:
	_camera.position = _hero.get_global_transform_interpolated().origin + CAMERA_OFFSET
	_help.text = HELP % _steps


func _on_hero_stepped() -> void:
	_steps += 1
