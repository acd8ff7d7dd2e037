// Usage: npm run demo -- EXPORT
// Serves the demo on this machine, over the folder that packaging/engines/sample.rig.json was exported to.

import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { context } from "esbuild";

export async function serve(folder: string) {
  const files = { main: "./main.ts", index: "./index.html", rigsmith: "rigsmith-three/rigsmith.wasm" };
  const bundler = await context({
    entryPoints: Object.entries(files).map(([out, file]) => ({ in: fileURLToPath(import.meta.resolve(file)), out })),
    loader: { ".html": "copy", ".wasm": "copy" },
    bundle: true,
    format: "esm",
    outdir: folder,
    write: false,
  });
  const { port } = await bundler.serve({ host: "127.0.0.1", servedir: folder });
  return { url: `http://127.0.0.1:${port}/`, stop: () => bundler.dispose() };
}

if (process.argv[1] === import.meta.filename) {
  const folder = resolve(process.env.INIT_CWD ?? "", process.argv[2] ?? "");
  if (!existsSync(join(folder, "sample.rig.json"))) {
    console.error(
      `${folder} has no sample.rig.json. Export the sample as docs/three-js.md says, and give that folder.`,
    );
    process.exit(1);
  }
  console.log((await serve(folder)).url);
}
