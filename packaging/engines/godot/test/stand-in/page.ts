// What the page gives Godot's JavaScriptBridge: `godot/bridge.gd` is its other end.

import { init, RigsmithError } from "../../../three/src/index.ts";
import { loaderMethods } from "./loader.ts";
import { spell } from "./spelling.ts";
import { type Callable, Native } from "./values.ts";

/** By their handles. The loader's is 0. */
const objects: Native[] = [new Native<unknown>("NativeLoader", null, loaderMethods)];
const bytesOf = (base64: string) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

function callBack(index: number): Callable {
  return (...values) => {
    standIn.onCall(index, spell(values));
    return JSON.parse(standIn.answer, revive);
  };
}

function revive(_key: string, value: { bytes?: string; floats?: string; handle?: number; callable?: number } | null) {
  if (value?.bytes !== undefined) return bytesOf(value.bytes);
  if (value?.floats !== undefined) return new Float32Array(bytesOf(value.floats).buffer);
  if (value?.handle !== undefined) return objects[value.handle];
  return value?.callable === undefined ? value : callBack(value.callable);
}

/** What the native method would return, which for a refusal depends on its type. */
function answerOf(call: () => unknown, returns: string): unknown {
  try {
    const given = call();
    const value = given instanceof Native ? { owner: given.owner, handle: objects.push(given) - 1 } : given;
    if (returns === "VarDictionary") return { value };
    return returns === "bool" ? (value ?? true) : value;
  } catch (error) {
    // The package takes objects where the library takes JSON.
    if (!(error instanceof RigsmithError || error instanceof SyntaxError)) throw error;
    // The C ABI ends a message with its function's name.
    if (returns === "VarDictionary") return { error: error.message.replace(/ \(rigsmith_\w+\)$/, "") };
    if (returns === "bool") return false;
    if (returns === "GString") return "";
    if (returns === "Variant") return null;
    throw error;
  }
}

const standIn = {
  ready: init("/rigsmith.wasm"),
  /** Godot sets these two. Its callbacks can return nothing. */
  onCall: (_index: number, _values: string) => {},
  answer: "null",

  invoke(handle: number, method: string, values: string, returns: string): string {
    const call = objects[handle]?.methods[method];
    if (!call) throw new Error(`the stand-in has no ${method}`);
    return spell(answerOf(() => call(...JSON.parse(values, revive)), returns));
  },
};

Object.assign(globalThis, { standIn });
