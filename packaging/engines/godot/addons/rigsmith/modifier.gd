class_name RigsmithModifier
extends SkeletonModifier3D
## Runs a Rigsmith export on its parent Skeleton3D.
##
## Choose the export's [member rig_file], and give it targets. Scripts make their calls on its groups, as in
## [code]rig.face.set_emotion("happy", 1.0, 0.3)[/code], from its parent's [code]_ready[/code] on. If the rig cannot
## run, the log says why and the skeleton keeps Godot's animation.

## A foot has landed. The rig needs Foot Events on. [param limb] is as in [enum Rigsmith.Limb].
signal foot_down(limb: int)
signal foot_up(limb: int)
## A clip has passed one of its markers.
signal marker_passed(marker: String, seconds_ago: float)
## An action that plays once has reached its end.
signal action_ended(action: String, seconds_ago: float)
## A frame has been solved, and its bones and props are in place.
signal solved
## The export has been loaded again. Ids from before are void.
signal reloaded

enum Source {
	## The pose that an AnimationPlayer, an AnimationTree or an earlier modifier leaves.
	GODOT,
	## The rig's own actions and clips.
	RIG,
}

const BoundExport := preload("binding/bound_export.gd")
const Character := preload("binding/character.gd")
const Ground := preload("binding/ground.gd")
const Log := preload("binding/log.gd")
const Meshes := preload("binding/meshes.gd")
const Props := preload("binding/props.gd")
const Targets := preload("binding/targets.gd")

const WATCH_SECONDS := 0.5

## The export's NAME.rig.json.
@export_file_path("*.rig.json") var rig_file: String = "":
	set(file):
		rig_file = file
		if is_node_ready():
			_load(false)
## A part of a rig file that is merged into the export's as it is loaded, such as
## [code]{"events": {"feet": true}}[/code].
@export_multiline var settings: String = ""
## Whose animation the rig works on.
@export var source: Source = Source.GODOT
## How much of the rig runs. Medium has no face, eyes, breath or springs. Distant has no look, IK, foot placement or
## closing of fingers either, and solves the rig's own actions 15 times a second. A change is faded.
@export var detail: Rigsmith.Detail = Rigsmith.Detail.FULL
## What plays at the start, when the source is the rig.
@export var autoplay: String = ""
## Grips that are closed at the start, each on the export's own prop.
@export var held_grips: PackedStringArray = []
## The physics layers that feet stand on. With none, no rays are cast.
@export_flags_3d_physics var ground_mask: int = 1
## What the actions' root motion moves.
@export var root_motion_node: Node3D
## The node that the model's meshes are under. By default it is the root of the skeleton's scene.
@export var model: Node3D

@export_group("Targets")
@export var look_target: Node3D
@export_range(0.0, 1.0) var look_weight: float = 1.0
@export var point_target: Node3D
@export_range(0.0, 1.0) var point_weight: float = 1.0
## It is followed while an action or a held prop aims.
@export var aim_target: Node3D
## What fires the rig's touch triggers.
@export var touch_points: Array[Node3D] = []
## The velocity of the air that springs catch.
@export var wind: Vector3 = Vector3.ZERO

@export_group("Reach")
@export var left_hand_target: Node3D
@export var right_hand_target: Node3D
@export var left_foot_target: Node3D
@export var right_foot_target: Node3D
@export var hips_target: Node3D
@export_range(0.0, 1.0) var reach_weight: float = 1.0
## A target's rotation is the bone's turn from rest.
@export_range(0.0, 1.0) var reach_rotation_weight: float = 0.0
## How far a target that is out of reach drags the body after it.
@export_range(0.0, 1.0) var reach_pull: float = 0.0

var solver: RigsmithSolver = RigsmithSolver.new()
var instance: RigsmithInstance = RigsmithInstance.new()
var inputs: RigsmithInputs = RigsmithInputs.new()
var motion: RigsmithMotion = RigsmithMotion.new()
var body: RigsmithBody = RigsmithBody.new()
var hands: RigsmithHands = RigsmithHands.new()
var face: RigsmithFace = RigsmithFace.new()
var layers: RigsmithLayers = RigsmithLayers.new()
## The game's own stages: [code]func(number: int, pose: RigsmithStagePose)[/code], called with 0 and 9 in each frame. It
## must make no call on this character.
var stage: Callable
## Loads the export again whenever its files change. It is on in a game that was started from the editor.
var watch_files: bool = OS.has_feature("editor")
## Why the last load failed, or nothing.
var error: String = ""

## Null while the rig is not running.
var _character: Character
## The last that was tried, whether or not it loaded.
var _export: BoundExport
var _ground: Ground
var _targets: Targets
var _props: Props = Props.new()
var _root_motion: Transform3D = Transform3D.IDENTITY
var _solved_frame: int = -1
var _is_settling: bool = false
var _watched_seconds: float = 0.0


func _ready() -> void:
	_load(false)


func _process(delta: float) -> void:
	if _character != null and not active:
		_character.restore()
	_watched_seconds += delta
	if watch_files and _watched_seconds >= WATCH_SECONDS:
		_watched_seconds = 0.0
		if _export != null and _export.is_stale():
			_load(false)


func _process_modification_with_delta(delta: float) -> void:
	if _character != null and not _character.is_on(get_skeleton()):
		_load(false)
	if _character == null:
		return
	if not _is_due(delta):
		_character.write_pose()
		return
	var native: Object = _character.native
	_solved_frame = Engine.get_process_frames()
	_is_settling = false
	if not native.set_detail(detail):
		Log.warn('"%s" has a Detail of %d. Give it one of Rigsmith.Detail.' % [get_path(), detail])
	_targets.write(native, self)
	_ground.place_floors(native)
	var is_moved: bool = Targets.exists(root_motion_node)
	if is_moved:
		native.set_root_motion_applied(false)
	_character.solve(delta, source == Source.GODOT, stage)
	_character.write_pose()
	_root_motion *= native.root_motion()
	if is_moved:
		_move(root_motion_node)
	_props.write(native)
	if ground_mask != 0:
		_ground.cast_probes(native, get_world_3d(), _model(), ground_mask)
	_announce(native.events())


func is_running() -> bool:
	return _character != null


## Reads the export again, and goes on with what the character was doing. If that fails, the old one still runs.
func reload() -> bool:
	return _load(true)


## Solves the next frame with every ease finished, even if no time passes: for a cut or a teleport.
func settle() -> void:
	instance.skip_easing()
	_is_settling = true
	if get_skeleton() != null:
		get_skeleton().advance(0.0)


## Closes a grip over [param seconds], and does as [method attach].
func hold(grip: String, prop: Node3D = null, seconds: float = 0.0) -> Node3D:
	return attach(grip, prop) if hands.set_grip_weight(grip, 1.0, seconds) else null


## Keeps [param prop] wherever a grip has it, as when it is picked up or holstered. It can have any parent. With none,
## the export's own model of the prop is used. Gives the prop.
func attach(grip: String, prop: Node3D = null) -> Node3D:
	if not solver.grip_names().has(grip):
		if is_running():
			Log.warn('%s has no grip "%s". Its grips are %s.' % [rig_file, grip, solver.grip_names()])
		return null
	if prop != null:
		_props.add(grip, prop, false)
	elif _props.node_of(grip) == null and not solver.grip_prop_file(grip).is_empty():
		var own: Node3D = Props.instantiate(rig_file.get_base_dir().path_join(solver.grip_prop_file(grip)))
		if own != null:
			own.hide()
			add_child(own)
			_props.add(grip, own, true)
	return _props.node_of(grip)


## Opens a grip over [param seconds]. A prop of yours stays where it is, and the export's own is hidden.
func release(grip: String, seconds: float = 0.0) -> void:
	hands.set_grip_weight(grip, 0.0, seconds)
	_props.release(grip)


## The root motion since the last call, in world space: a node's next global transform is this times its last. There is
## none while the rig applies it to the pose, or [member root_motion_node] takes it.
func take_root_motion() -> Transform3D:
	var moved: Transform3D = _root_motion
	_root_motion = Transform3D.IDENTITY
	if moved == Transform3D.IDENTITY or get_skeleton() == null:
		return Transform3D.IDENTITY
	var root: Transform3D = get_skeleton().global_transform
	return root * moved * root.affine_inverse()


## Godot calls again, with no time, whenever something else changes the skeleton. Solving then would repeat events, and
## show the root moving at an endless speed. While time stands still, the pose follows its inputs once a frame.
func _is_due(delta: float) -> bool:
	if delta > 0.0 or _is_settling or not _character.is_solved():
		return true
	return (Engine.time_scale == 0.0 or not can_process()) and _solved_frame != Engine.get_process_frames()


func _load(is_fresh: bool) -> bool:
	var skeleton: Skeleton3D = get_skeleton()
	if _character != null and not _character.is_on(skeleton):
		_character.restore()
		_run(null, null)
	if skeleton == null or rig_file.is_empty():
		error = (
			'"%s" needs a Skeleton3D as its parent, and a Rig File.'
			% (get_path() if is_inside_tree() else NodePath(name))
		)
		Log.error(error, [error])
		return false
	_export = BoundExport.open(rig_file, settings, skeleton, is_fresh)
	error = _export.error
	if not error.is_empty():
		var outcome: String = "The rig that was loaded goes on." if is_running() else "The plain animation goes on."
		Log.error("%s %s" % [error, outcome], [error.replace(str(skeleton.get_path()), ""), _export.stamps])
		return false

	var before: Character = _character
	if before != null:
		before.restore()
	var meshes: Array[MeshInstance3D] = Meshes.under(_model(), self)
	_run(
		Character.new(_export.native_solver, skeleton, meshes, before.native if before else null), _export.native_solver
	)
	if before == null:
		_start()
	else:
		reloaded.emit()
	return true


func _run(character: Character, native_solver: Object) -> void:
	_character = character
	solver.native = native_solver
	for calls: RigsmithCalls in [instance, inputs, motion, body, hands, face, layers]:
		calls.native = character.native if character else null


func _start() -> void:
	_ground = Ground.new()
	_targets = Targets.new()
	if not autoplay.is_empty():
		motion.cross_fade(autoplay, 0.0)
	for grip: String in held_grips:
		hold(grip)


func _model() -> Node:
	if is_instance_valid(model):
		return model
	return get_skeleton().owner if get_skeleton().owner else get_skeleton().get_parent()


func _move(node: Node3D) -> void:
	# Rounding would otherwise change its size, a little in each frame.
	var size: Vector3 = node.scale
	node.global_transform = take_root_motion() * node.global_transform
	node.scale = size


func _announce(events: Array[Dictionary]) -> void:
	for event: Dictionary in events:
		match event["kind"]:
			Rigsmith.EventKind.FOOT_DOWN:
				foot_down.emit(event["limb"])
			Rigsmith.EventKind.FOOT_UP:
				foot_up.emit(event["limb"])
			Rigsmith.EventKind.ACTION_END:
				action_ended.emit(event["name"], event["seconds_ago"])
			Rigsmith.EventKind.MARKER:
				marker_passed.emit(event["name"], event["seconds_ago"])
	solved.emit()
