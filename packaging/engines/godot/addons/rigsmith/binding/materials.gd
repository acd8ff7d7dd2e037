extends RefCounted
## Shows the material values that layers and expressions set.
##
## Godot shares a model's materials among its copies. So while a material is not at rest, its surfaces have a copy of
## their own as an override.

## What Godot calls a material that has no name.
const NAMELESS := "material_%d"

var _uses: Array[Use] = []


## A surface that is drawn with one of the rig's materials.
class Surface:
	var mesh: MeshInstance3D
	var index: int
	## Its override before the rig's, or null.
	var override_before: Material


class Use:
	## Its place among the rig's materials.
	var index: int
	var surfaces: Array[Surface] = []
	var rest: Dictionary
	var shown: Dictionary


## [param native] is a character that has not been solved.
func _init(native_solver: Object, native: Object, meshes: Array[MeshInstance3D]) -> void:
	var names: PackedStringArray = native_solver.material_names()
	for index: int in names.size():
		var use: Use = Use.new()
		use.index = index
		use.surfaces = _surfaces_with(NAMELESS % index if names[index].is_empty() else names[index], meshes)
		use.rest = _values(native, index)
		use.shown = use.rest
		if not use.surfaces.is_empty():
			_uses.append(use)


func write(native: Object) -> void:
	for use: Use in _uses:
		_show(use, _values(native, use.index))


func restore() -> void:
	for use: Use in _uses:
		_show(use, use.rest)


static func _surfaces_with(material_name: String, meshes: Array[MeshInstance3D]) -> Array[Surface]:
	var surfaces: Array[Surface] = []
	for mesh: MeshInstance3D in meshes:
		for index: int in mesh.mesh.get_surface_count():
			var material: Material = mesh.mesh.surface_get_material(index)
			if material != null and material.resource_name == material_name:
				var surface: Surface = Surface.new()
				surface.mesh = mesh
				surface.index = index
				surfaces.append(surface)
	return surfaces


static func _values(native: Object, index: int) -> Dictionary:
	var values: Dictionary = native.material(index)
	values["uv_scale"] = native.material_factor(index, Rigsmith.Factor.UV_SCALE)
	values["uv_offset"] = native.material_factor(index, Rigsmith.Factor.UV_OFFSET)
	return values


static func _show(use: Use, values: Dictionary) -> void:
	if values == use.shown:
		return
	for surface: Surface in use.surfaces:
		# A shader of the game's own takes its values from RigsmithLayers.material.
		if not is_instance_valid(surface.mesh) or surface.mesh.get_active_material(surface.index) is not BaseMaterial3D:
			continue
		var mesh: MeshInstance3D = surface.mesh
		if use.shown == use.rest:
			surface.override_before = mesh.get_surface_override_material(surface.index)
			mesh.set_surface_override_material(surface.index, mesh.get_active_material(surface.index).duplicate())
		if values == use.rest:
			mesh.set_surface_override_material(surface.index, surface.override_before)
		elif mesh.get_surface_override_material(surface.index) is BaseMaterial3D:
			_change(mesh.get_surface_override_material(surface.index) as BaseMaterial3D, use.shown, values)
	use.shown = values


static func _change(material: BaseMaterial3D, from: Dictionary, to: Dictionary) -> void:
	if to["color"] != from["color"]:
		var color: Color = to["color"]
		material.albedo_color = color.linear_to_srgb()
		if (
			color.a < 1.0
			and color.a != from["color"].a
			and material.transparency == BaseMaterial3D.TRANSPARENCY_DISABLED
		):
			material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS
	if to["emissive"] != from["emissive"]:
		_glow(material, to["emissive"])
	if to["metallic"] != from["metallic"]:
		material.metallic = to["metallic"]
	if to["roughness"] != from["roughness"]:
		material.roughness = to["roughness"]
	if to["uv_scale"] != from["uv_scale"] or to["uv_offset"] != from["uv_offset"]:
		material.uv1_scale = Vector3(to["uv_scale"].x, to["uv_scale"].y, 1.0)
		material.uv1_offset = Vector3(to["uv_offset"].x, to["uv_offset"].y, 0.0)


static func _glow(material: BaseMaterial3D, light: Vector3) -> void:
	var energy: float = maxf(1.0, light[light.max_axis_index()])
	material.emission_enabled = true
	material.emission = Color(light.x / energy, light.y / energy, light.z / energy).linear_to_srgb()
	material.emission_energy_multiplier = energy
	if material.emission_texture != null:
		material.emission_operator = BaseMaterial3D.EMISSION_OP_MULTIPLY
