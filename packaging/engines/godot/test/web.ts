// Runs the add-on's scripts and the demo in Godot's web runtime, which cannot load the native library.

import { mkdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { run } from "./browser.ts";
import { Fixtures } from "./fixtures.ts";
import { classCache, filesUnder, pack } from "./pack.ts";
import { standInScript } from "./stand-in-script.ts";

const USAGE = "usage: web TEMPLATE_FOLDER PROJECT_FOLDER OUT_FOLDER [MODEL...] [--rigsmith COMMAND] [--only SUITE,...]";
const SUITES = "poses,frames,looks,calls,faults,demo";

const options = {
  rigsmith: { type: "string", default: "rigsmith" },
  only: { type: "string", default: SUITES },
} as const;
const { values, positionals } = parseArgs({ options, allowPositionals: true });
// npm runs a script in its own folder.
const [template, project, out, ...models] = positionals.map((path) => resolve(process.env.INIT_CWD ?? "", path));
if (!template || !project || !out) {
  console.error(USAGE);
  process.exit(2);
}

mkdirSync(out, { recursive: true });
const fixtures = new Fixtures(values.rigsmith, out);
const exported = [fixtures.sample(), ...["builtin:mannequin", ...models].map((model) => fixtures.compared(model))];
const files = new Map([
  ...filesUnder(project),
  ...filesUnder(join(import.meta.dirname, "godot"), "test/"),
  ...exported.flatMap((folder) => [...filesUnder(folder, `exports/${basename(folder)}/`)]),
]);
files.set("test/stand_in.gd", Buffer.from(standInScript()));
files.set(".godot/global_script_class_cache.cfg", classCache(files));
const settings = String(files.get("project.godot")).replace(/main_scene=.*/, 'main_scene="res://test/main.tscn"');
files.set("project.godot", Buffer.from(settings));

const hasPassed = await run(template, pack(files), ["--fixed-fps", "60", "--", ...values.only.split(",")], out);
process.exitCode = hasPassed ? 0 : 1;
