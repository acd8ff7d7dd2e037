// The scripts are run against a stand-in, and the native classes are only compiled. These hold the three together.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { GODOT_FOLDER, nativeMethods, sources } from "./native.ts";

const native = nativeMethods();
const rust = sources("native/src", ".rs").join("\n");
const scripts = sources("addons", ".gd");
const read = (file: string) => readFileSync(join(GODOT_FOLDER, file), "utf8");
const sorted = (items: string[]) => [...new Set(items)].sort();
const snakeCase = (name: string) => name.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();

/** How many items the list has that starts after the bracket at `start`. */
function countItems(source: string, start: number): number {
  let [depth, count, isInItem] = [0, 0, false];
  for (const letter of source.slice(start)) {
    if (")]".includes(letter) && depth-- === 0) break;
    if ("([".includes(letter)) depth++;
    if (letter === "," && depth === 0) {
      isInItem = false;
    } else if (!isInItem && letter.trim()) {
      isInItem = true;
      count++;
    }
  }
  return count;
}

/** A script calls the library on a variable whose name starts with `native`, or through `RigsmithCalls`. */
function callsIn(script: string): string[] {
  const direct = script.matchAll(/\bnative(_\w+)?\.(?!callv)(\w+)\(/g);
  const wrapped = script.matchAll(/_(?:query|command)\(\s*&"()(\w+)",\s*\[/g);
  const groupOwner = script.startsWith("class_name RigsmithSolver") ? "NativeSolver" : "NativeInstance";
  return [...direct, ...wrapped].map((call) => {
    const [whole, variable, name] = call;
    const owner = !variable ? groupOwner : variable === "_loader" ? "NativeLoader" : "NativeSolver";
    return `${owner}.${name} with ${countItems(script, call.index + whole.length)}`;
  });
}

test("every native method is found", () => {
  assert.equal(native.length, rust.match(/#\[func/g)?.length);
});

test("the scripts call each native method and no other, with its number of arguments", () => {
  const declared = native.map(({ owner, name, parameters }) => `${owner}.${name} with ${parameters.length}`);
  assert.deepEqual(sorted(scripts.flatMap(callsIn)), sorted(declared));
});

test("the stand-in has the native methods, with the same parameters in the same order", () => {
  const files = { NativeLoader: "loader", NativeSolver: "solver", NativeInstance: "instance" };
  const stoodIn = Object.entries(files).flatMap(([owner, file]) =>
    [...read(`test/stand-in/${file}.ts`).matchAll(/^ {4}(\w+): \(([^)]*)\)/gm)].map(([, name, list = ""]) => {
      return `${owner}.${name}(${(list.match(/\w+(?=:)/g) ?? []).map(snakeCase)})`;
    }),
  );
  const declared = native.map(
    ({ owner, name, parameters }) => `${owner}.${name}(${parameters.map(({ name }) => name)})`,
  );
  assert.deepEqual(sorted(stoodIn), sorted(declared));
});

test("each key of a dictionary that the scripts use is one of the library's", () => {
  const uses = scripts
    .join("\n")
    .replaceAll(/#.*/g, "")
    .matchAll(/(?:\w\[|\.get\(|\.has\(|"kind": )"(\w+)"|"(\w+)": /g);
  const keys = sorted([...uses].map(([, indexed, listed]) => indexed ?? listed ?? ""));
  // Those of the physics server's hits, and two that the scripts add to a material's.
  const others = ["collider", "normal", "position", "rid", "uv_offset", "uv_scale"];
  assert.deepEqual(
    keys.filter((key) => !rust.includes(`"${key}"`)),
    others,
  );
});

test("each enum has its choices in the same order in the scripts and the library", () => {
  const enums = [...read("addons/rigsmith/rigsmith.gd").matchAll(/^enum (\w+) \{([^}]*)\}/gm)];
  assert(enums.length > 0);
  for (const [, name = "", choices = ""] of enums) {
    const constant = `${snakeCase(name.replace("Body", "")).toUpperCase()}S`;
    const list = rust.match(new RegExp(`const ${constant}: [^=]*=\\s*\\[([^\\]]*)\\]`))?.[1] ?? "";
    const inRust = [...list.matchAll(/(?:\w+::)?(\w+)(?:\((\w+)\))?/g)].map(([, choice, side = ""]) =>
      snakeCase(side + choice).toUpperCase(),
    );
    assert.deepEqual(
      choices.match(/\w+/g)?.filter((choice) => choice !== "ADDITIONAL"),
      inRust,
      name,
    );
  }
});

test("the scripts and the library agree on their version and their names", () => {
  const library = read("addons/rigsmith/binding/library.gd");
  const version = library.match(/INTERFACE_VERSION := (\d+)/)?.[1];
  assert(rust.includes(`INTERFACE_VERSION: i64 = ${version};`));
  assert(rust.includes(`#[class(init, rename = ${library.match(/LOADER_CLASS := &"(\w+)"/)?.[1]})]`));
  assert(
    rust.includes(
      `entry_symbol = ${read("addons/rigsmith/rigsmith.gdextension").match(/entry_symbol = "(\w+)"/)?.[1]})`,
    ),
  );
});

test("the library uses every function that the runtime publishes", () => {
  // Not a batch's: Godot calls each skeleton's modifier in turn, and makes its own skinning matrices.
  const functions = read("../c/rigsmith.h").matchAll(
    /\brigsmith_(?:solver|inputs|instance|stage_pose|ghost|speech)_(\w+)\(/g,
  );
  const unused = sorted([...functions].map(([, name = ""]) => name)).filter(
    (name) => !new RegExp(`[.:]${name}\\(`).test(rust),
  );
  // The scripts do these with other calls: they cast, read files, choose a posable, list problems with their
  // kinds, look at a target and settle. Godot frees what is not used.
  const doneOtherwise = [
    "cast_probes",
    "free",
    "load",
    "on_set_posable",
    "problem_kinds",
    "set_look_at",
    "set_posable",
    "settle",
  ];
  assert.deepEqual(unused, doneOtherwise);
});
