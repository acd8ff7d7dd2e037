extends Node
## Runs each method `test_*` of the suites that the command line names.

const Importer := preload("importer.gd")
const Library := preload("res://addons/rigsmith/binding/library.gd")
const Suite := preload("suite.gd")


func _ready() -> void:
	var listener: Suite.Listener = Suite.Listener.new()
	OS.add_logger(listener)
	ResourceLoader.add_resource_format_loader(Importer.new(), true)
	Library.stand_in = load("res://test/stand_in.gd").NativeLoader.new()
	# Drawing in software is slow, so only pictures are drawn.
	RenderingServer.render_loop_enabled = false
	var failures: int = 0
	for suite_name: String in OS.get_cmdline_user_args():
		var script: GDScript = load("res://test/%s_test.gd" % suite_name)
		if script == null or not script.can_instantiate():
			failures += 1
			continue
		for method: Dictionary in script.get_script_method_list():
			if not method["name"].begins_with("test_"):
				continue
			var suite: Suite = script.new()
			suite.listener = listener
			add_child(suite)
			await suite.call(method["name"])
			var has_passed: bool = suite.checks > 0 and not suite.has_failed and suite.take_log().is_empty()
			print("%s %s %s" % ["ok" if has_passed else "FAILED", suite_name, method["name"]])
			failures += 0 if has_passed else 1
			suite.queue_free()
			await get_tree().process_frame
	print("DONE %d failed" % failures)
