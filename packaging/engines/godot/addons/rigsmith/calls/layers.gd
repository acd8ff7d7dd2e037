class_name RigsmithLayers
extends RigsmithCalls
## Toggles, presets and triggers, and what they show. Colours are linear.


func layer_parameter_names() -> PackedStringArray:
	return _query(&"layer_parameter_names", [], PackedStringArray())


func set_layer_parameter(name: String, value: float) -> bool:
	return _command(&"set_layer_parameter", [name, value])


## Null when there is no such parameter.
func layer_parameter(name: String) -> Variant:
	return _query(&"layer_parameter", [name], null)


func apply_preset(name: String) -> bool:
	return _command(&"apply_preset", [name])


## Each has a layer and the state that it is in.
func layer_states() -> Array[Dictionary]:
	return _query(&"layer_states", [], NO_ITEMS)


## Whether to draw the mesh on a node, as [method RigsmithSolver.find_bone] numbers it.
func is_visible(bone: int) -> bool:
	return _query(&"is_visible", [bone], false)


## Its color, emissive, metallic and roughness, by its place in [method RigsmithSolver.material_names]. Or null.
func material(material_index: int) -> Variant:
	return _query(&"material", [material_index], null)


## One of a material's values, MToon's among them, for a shader of your own. Or null.
func material_factor(material_index: int, factor: Rigsmith.Factor) -> Variant:
	return _query(&"material_factor", [material_index, factor], null)


## Adds an item of the rig file's layers.merged to this character.
func add_layers(json: String) -> bool:
	return _command(&"add_layers", [json])


func remove_layers(name: String) -> bool:
	return _command(&"remove_layers", [name])
