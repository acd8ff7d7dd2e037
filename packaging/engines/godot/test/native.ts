// The native classes' methods, as their source declares them.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const GODOT_FOLDER = join(import.meta.dirname, "..");

export interface Method {
  /** The Rust struct that has it. */
  owner: string;
  name: string;
  parameters: { name: string; type: string }[];
  /** Empty for nothing. */
  returns: string;
}

/** The text of each file with a suffix, under a folder of the Godot package. */
export function sources(folder: string, suffix: string): string[] {
  const files = readdirSync(join(GODOT_FOLDER, folder), { recursive: true, encoding: "utf8" });
  return files
    .filter((file) => file.endsWith(suffix))
    .map((file) => readFileSync(join(GODOT_FOLDER, folder, file), "utf8"));
}

/** It relies on each file having one class. */
export function nativeMethods(): Method[] {
  return sources("native/src", ".rs").flatMap((source) => {
    const owner = source.match(/^impl (Native\w+) \{/m)?.[1] ?? "";
    const functions = source.matchAll(/#\[func\]\s+fn (\w+)\(([^)]*)\)(?: -> ([^{]+))? \{/g);
    return [...functions].map(([, name = "", list = "", returns = ""]) => {
      const parameters = [...list.matchAll(/(\w+): ([\w<>]+)/g)].map(([, name = "", type = ""]) => ({ name, type }));
      return { owner, name, parameters, returns };
    });
  });
}
