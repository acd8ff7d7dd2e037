// The WebAssembly module: loading it, its memory, its errors, and its calls back.
//
// A call is written `check(abi().rigsmith_…(handle, text(name), OUT))`. JavaScript evaluates `abi()` first, which takes
// back the room that the last call's arguments had. So a frame allocates nothing in the module.

import type { Functions, Pointer } from "./generated.ts";
import * as C from "./generated.ts";

interface Exports extends Functions {
  memory: WebAssembly.Memory;
  rigsmith_wasm_allocate(bytes: number): Pointer;
  rigsmith_wasm_release(block: Pointer, bytes: number): void;
  rigsmith_wasm_callback(kind: number): Pointer;
}

/** For one call's arguments: a pose of several thousand bones. Anything larger, such as a file, gets its own block. */
const ROOM_BYTES = 1 << 18;
/** For the largest result, a matrix. */
const OUT_BYTES = 64;
/** The order of `rigsmith_wasm_callback`. */
const CALLBACKS = ["stage", "distance", "posable"] as const;
const CODES = {
  [C.ERROR_NULL]: "null",
  [C.ERROR_LENGTH]: "length",
  [C.ERROR_UTF8]: "utf8",
  [C.ERROR_REFUSED]: "refused",
  [C.ERROR_DATA]: "data",
  [C.ERROR_BUSY]: "busy",
  [C.ERROR_PANIC]: "panic",
} as const;
const KINDS = {
  [C.ERROR_KIND_OTHER]: "other",
  [C.ERROR_KIND_NOT_FOUND]: "notFound",
  [C.ERROR_KIND_IO]: "io",
  [C.ERROR_KIND_DAMAGED]: "damaged",
  [C.ERROR_KIND_UNSUPPORTED]: "unsupported",
  [C.ERROR_KIND_TOO_LARGE]: "tooLarge",
  [C.ERROR_KIND_MISMATCH]: "mismatch",
  [C.ERROR_KIND_INVALID]: "invalid",
  [C.ERROR_KIND_WOULD_OVERWRITE]: "wouldOverwrite",
  [C.ERROR_KIND_CANCELLED]: "cancelled",
} as const;
const HTTP_NOT_FOUND = 404;

export type ErrorCode = (typeof CODES)[keyof typeof CODES];
/** What sort of thing went wrong. Later versions may add more. */
export type ErrorKind = (typeof KINDS)[keyof typeof KINDS];

export class RigsmithError extends Error {
  override readonly name = "RigsmithError";
  readonly code: ErrorCode;
  readonly kind: ErrorKind;

  constructor(code: ErrorCode, message: string, kind: ErrorKind = "invalid") {
    super(message);
    this.code = code;
    this.kind = kind;
  }
}

let wasm: Exports;
let loading: Promise<void> | undefined;
let views: { bytes: Uint8Array; words: Uint32Array; floats: Float32Array };
/** Where a call writes its result, to be read before the next call. */
export let OUT: Pointer = 0;
/** Arguments lie from `floor` to `top`. Those below `floor` are of calls that are calling back. */
const room = { floor: 0, top: 0, end: 0 };
const blocks: { start: Pointer; bytes: number }[] = [];
type Callback = (a: number, b: number, c: number) => unknown;
/** What the calls in progress may call back. A `user` pointer is a place in it. */
const lent: Callback[] = [];
let thrown: { error: unknown } | undefined;

/** The bytes at a URL. In Node, a `file:` URL is read from the disk. */
export async function download(url: string | URL): Promise<Uint8Array<ArrayBuffer>> {
  const files = String(url).startsWith("file:") ? globalThis.process?.getBuiltinModule?.("fs/promises") : undefined;
  if (files) {
    return files.readFile(new URL(url));
  }
  const response = await fetch(url);
  if (!response.ok) {
    const kind = response.status === HTTP_NOT_FOUND ? "notFound" : "io";
    throw new RigsmithError("data", `${url}: the server answered ${response.status}. Check the address.`, kind);
  }
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * Loads the runtime, once. `Solver.load` does it for you, from beside this file. Call it first to give another place
 * for `rigsmith.wasm`, or its bytes.
 */
export function init(source: string | URL | BufferSource = new URL("./rigsmith.wasm", import.meta.url)): Promise<void> {
  loading ??= instantiate(source).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function instantiate(source: string | URL | BufferSource) {
  const bytes = typeof source === "string" || source instanceof URL ? await download(source) : source;
  const rigsmith = Object.fromEntries(CALLBACKS.map((kind) => [`on_${kind}`, callBack]));
  const exports = (await WebAssembly.instantiate(bytes, { rigsmith })).instance.exports as unknown as Exports;
  if (exports.rigsmith_abi_version() < C.ABI_VERSION) {
    const message = "rigsmith.wasm is older than this package. Use the one that came with it.";
    throw new RigsmithError("data", message, "mismatch");
  }
  wasm = exports;
  OUT = wasm.rigsmith_wasm_allocate(OUT_BYTES + ROOM_BYTES);
  room.floor = OUT + OUT_BYTES;
  room.end = room.floor + ROOM_BYTES;
}

/** Begins a call. */
export function abi(): Functions {
  if (wasm === undefined) {
    throw new RigsmithError("null", "The runtime is not loaded. Await `init()` or `Solver.load()` first.");
  }
  room.top = room.floor;
  while (lent.length === 0 && blocks.length > 0) {
    const block = blocks.pop();
    wasm.rigsmith_wasm_release(block?.start ?? 0, block?.bytes ?? 0);
  }
  return wasm;
}

/** The module's memory. These views go stale when it grows, so keep none over a call or a `reserve`. */
export function heap() {
  if (!views?.bytes.length) {
    const { buffer } = wasm.memory;
    views = { bytes: new Uint8Array(buffer), words: new Uint32Array(buffer), floats: new Float32Array(buffer) };
  }
  return views;
}

/** Room for an argument of the call that is being made. */
export function reserve(bytes: number): Pointer {
  const aligned = 4 * Math.ceil(bytes / 4);
  if (room.top + aligned <= room.end) {
    room.top += aligned;
    return room.top - aligned;
  }
  const start = allocate(bytes);
  blocks.push({ start, bytes });
  return start;
}

function allocate(bytes: number): Pointer {
  const start = wasm.rigsmith_wasm_allocate(bytes) >>> 0;
  if (start === 0) {
    const message = `There is no room for ${bytes} bytes. Dispose of what is no longer used.`;
    throw new RigsmithError("length", message, "tooLarge");
  }
  return start;
}

/** For a result of any size. It only grows, so that a frame allocates nothing. */
const results = { start: 0, bytes: 0 };

/** Where a call can write a result that is too large for `OUT`, to be read before the next such call. */
export function largeOut(bytes: number): Pointer {
  if (bytes > results.bytes) {
    // Twice as much, so that a crowd that grows by ones does not move it each time.
    const grown = Math.max(bytes, 2 * results.bytes);
    const start = allocate(grown);
    if (results.start !== 0) {
      wasm.rigsmith_wasm_release(results.start, results.bytes);
    }
    Object.assign(results, { start, bytes: grown });
  }
  return results.start;
}

const decoder = new TextDecoder();

/** A string with a length or, without one, a closing zero. */
export function decode(start: Pointer, length = heap().bytes.indexOf(0, start) - start): string {
  return decoder.decode(heap().bytes.subarray(start, start + length));
}

/** Throws an error. Otherwise, whether the call had something to give. */
export function check(status: number): boolean {
  if (status < C.OK) {
    const kind = KINDS[wasm.rigsmith_last_error_kind() as keyof typeof KINDS] ?? "other";
    throw new RigsmithError(CODES[status as keyof typeof CODES], decode(wasm.rigsmith_last_error()), kind);
  }
  return status === C.OK;
}

/** An exception may not cross the runtime, so the first is kept until the call is over. */
function callBack(user: number, a: number, b: number, c: number): unknown {
  const { floor, top } = room;
  room.floor = top;
  try {
    // A listener is registered once, so it counts from the end.
    return thrown ? undefined : lent.at(user)?.(a, b, c);
  } catch (error) {
    thrown = { error };
    return undefined;
  } finally {
    room.floor = floor;
    room.top = top;
  }
}

export function callbackPointer(kind: (typeof CALLBACKS)[number]): Pointer {
  return wasm.rigsmith_wasm_callback(CALLBACKS.indexOf(kind));
}

/** Makes and checks a call that may call back. It is given the first callback's `user`; the others follow. */
export function lending(callbacks: Callback[], call: (user: number) => number): boolean {
  const first = lent.length;
  lent.push(...callbacks);
  try {
    const status = call(first);
    if (thrown) {
      throw thrown.error;
    }
    return check(status);
  } finally {
    lent.length = first;
    thrown = undefined;
  }
}
