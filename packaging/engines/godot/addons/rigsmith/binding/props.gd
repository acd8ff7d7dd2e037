extends RefCounted
## Keeps nodes where the rig's grips have their props.

const Log := preload("log.gd")

var _props: Dictionary[String, Prop] = {}


class Prop:
	var node: Node3D
	## Whether it was made here, from the export's own file.
	var is_own: bool


## The export's model of a grip's prop, or null.
static func instantiate(file: String) -> Node3D:
	var scene: PackedScene = load(file) as PackedScene if ResourceLoader.exists(file) else null
	if scene == null:
		Log.warn(
			"%s: Godot has not imported it, so the hand is empty. Copy the export's props into the project." % file
		)
		return null
	return scene.instantiate() as Node3D


func node_of(grip: String) -> Node3D:
	return _props[grip].node if _props.has(grip) and is_instance_valid(_props[grip].node) else null


func add(grip: String, node: Node3D, is_own: bool) -> void:
	var old: Node3D = node_of(grip)
	if old == node:
		return
	if old != null and _props[grip].is_own:
		old.queue_free()
	_props[grip] = Prop.new()
	_props[grip].node = node
	_props[grip].is_own = is_own


## A node of the game's stays where it is. One of the export's goes on until the hand has opened.
func release(grip: String) -> void:
	if _props.has(grip) and not _props[grip].is_own:
		_props.erase(grip)


func write(native: Object) -> void:
	for grip: String in _props:
		var node: Node3D = node_of(grip)
		if node == null or not node.is_inside_tree():
			continue
		# A reload can take a grip away.
		var place: Variant = native.prop_transform(grip)
		if _props[grip].is_own:
			node.visible = place != null and native.prop_location(grip) != Rigsmith.PropLocation.NOWHERE
		if place != null:
			_draw_at(node, place)


## With physics interpolation, a parent is drawn somewhere else than its transform says.
static func _draw_at(node: Node3D, place: Transform3D) -> void:
	if not Engine.is_in_physics_frame():
		node.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	var parent: Node3D = node.get_parent_node_3d()
	node.transform = place if parent == null else parent.get_global_transform_interpolated().affine_inverse() * place
