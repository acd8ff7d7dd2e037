// Packs a project as Godot's export would, for a runtime that has no editor.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/** By their paths under `res://`. */
export type Files = Map<string, Buffer>;

const PACK_FORMAT = 2;
const OLDEST_GODOT = [4, 5, 0];
/** The flags, the files' base and 16 reserved words. */
const UNUSED_HEADER_BYTES = 4 + 8 + 64;

export function filesUnder(folder: string, prefix = ""): Files {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return new Map(files.map((path) => [prefix + path, readFileSync(join(folder, path))]));
}

/** The list of named classes, which the editor keeps. */
export function classCache(files: Files): Buffer {
  const classes = [...files].flatMap(([path, bytes]) => {
    const source = path.endsWith(".gd") ? bytes.toString() : "";
    const name = source.match(/^class_name (\w+)/m)?.[1];
    const base = source.match(/^extends (\w+)/m)?.[1] ?? "RefCounted";
    const entry = { base, class: name, icon: "", is_abstract: false, is_tool: false, language: "GDScript" };
    return name ? [{ ...entry, path: `res://${path}` }] : [];
  });
  return Buffer.from(`list=${JSON.stringify(classes)}\n`);
}

const words = (...numbers: number[]) => Buffer.from(Uint32Array.from(numbers).buffer);

export function pack(files: Files): Buffer {
  const header = Buffer.concat([
    Buffer.from("GDPC"),
    words(PACK_FORMAT, ...OLDEST_GODOT),
    Buffer.alloc(UNUSED_HEADER_BYTES),
    words(files.size),
  ]);
  const directory = (start: number) => {
    let offset = start;
    const entries = [...files].flatMap(([path, bytes]) => {
      const name = Buffer.from(`res://${path}`);
      const place = words(offset, 0, bytes.length, 0);
      offset += bytes.length;
      return [words(name.length), name, place, createHash("md5").update(bytes).digest(), words(0)];
    });
    return Buffer.concat(entries);
  };
  return Buffer.concat([header, directory(header.length + directory(0).length), ...files.values()]);
}
