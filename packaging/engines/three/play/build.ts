// Usage: npm run play -- OUT.html
// Builds the game as one file, which needs no server and no network.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { notices } from "./notices.ts";

/** What the script would otherwise fetch. */
const INLINED = [
  "rigsmith-three/rigsmith.wasm",
  "three/addons/libs/draco/gltf/draco_wasm_wrapper.js",
  "three/addons/libs/draco/gltf/draco_decoder.wasm",
  "three/addons/libs/basis/basis_transcoder.js",
  "three/addons/libs/basis/basis_transcoder.wasm",
];

const pathOf = (file: string) => fileURLToPath(import.meta.resolve(file));

export function build(output: string) {
  const urls = INLINED.map((file) => [basename(file), `data:;base64,${readFileSync(pathOf(file), "base64")}`]);
  // esbuild escapes any `</script` in what it writes.
  const { outputFiles } = buildSync({
    entryPoints: [pathOf("./main.ts")],
    define: { INLINED: JSON.stringify(Object.fromEntries(urls)) },
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  const page = readFileSync(pathOf("./index.html"), "utf8")
    .replace("<!-- notices -->", () => notices().replaceAll("&", "&amp;").replaceAll("<", "&lt;"))
    .replace("<!-- script -->", () => `<script type="module">${outputFiles[0]?.text}</script>`);
  mkdirSync(dirname(output), { recursive: true });
  writeFileSync(output, page);
}

if (process.argv[1] === import.meta.filename) {
  if (!process.argv[2]) {
    console.error("Give the file to write: npm run play -- OUT.html");
    process.exit(1);
  }
  build(resolve(process.env.INIT_CWD ?? "", process.argv[2]));
}
