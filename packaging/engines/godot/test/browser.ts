// Runs a pack on one of Godot's web export templates, in Chromium, with the stand-in on the page.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { buildSync } from "esbuild";
import { launch } from "../../three/test/browser.ts";
import { type Files, filesUnder } from "./pack.ts";

const TYPES: Record<string, string> = { "": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
/** A template that has threads needs them. */
const ISOLATION = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };
/** A script that fails while it waits never says that it is done. */
const LONGEST_SILENCE_MS = 120_000;
const VIEWPORT = { width: 960, height: 540 };

function site(template: string, game: Buffer, args: string[]): Files {
  const executable = readdirSync(template)
    .map((file) => file.match(/^([^.]+)\.wasm$/)?.[1])
    .find(Boolean);
  assert(executable, `${template} has no .wasm file. Give the folder of an unzipped web export template.`);
  const config = {
    executable,
    mainPack: "game.pck",
    canvasResizePolicy: 0,
    args: ["--audio-driver", "Dummy", ...args],
  };
  const page = `<link rel="icon" href="data:,"><canvas id="canvas" width="${VIEWPORT.width}" height="${VIEWPORT.height}"></canvas>
    <script src="${executable}.js"></script>
    <script type="module">
      import "./stand-in.js";
      await standIn.ready;
      new Engine(${JSON.stringify(config)}).startGame();
    </script>`;
  const entryPoints = [join(import.meta.dirname, "stand-in/page.ts")];
  const [bundle] = buildSync({ entryPoints, bundle: true, format: "esm", write: false }).outputFiles;
  return filesUnder(template)
    .set("", Buffer.from(page))
    .set("game.pck", game)
    .set("stand-in.js", Buffer.from(bundle?.text ?? ""))
    .set("rigsmith.wasm", readFileSync(join(import.meta.dirname, "../../three/dist/rigsmith.wasm")));
}

/** Prints what `godot/main.gd` prints, and saves its pictures. Gives whether it reached its end with no failure. */
export async function run(template: string, game: Buffer, args: string[], pictures: string): Promise<boolean> {
  const files = site(template, game, args);
  const server = createServer((request, response) => {
    const path = request.url?.slice(1) ?? "";
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(files.has(path) ? 200 : 404, { "content-type": type, ...ISOLATION }).end(files.get(path));
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const browser = await launch();
  try {
    const page = await browser.newPage({ viewport: VIEWPORT });
    return await new Promise<boolean>((end, fail) => {
      const silence = setTimeout(() => fail(new Error("Godot has gone silent")), LONGEST_SILENCE_MS).unref();
      page.on("pageerror", fail);
      page.on("console", (message) => {
        silence.refresh();
        const [word, name = "", png = ""] = message.text().split(" ");
        if (word === "PICTURE") return writeFileSync(join(pictures, `${name}.png`), Buffer.from(png, "base64"));
        console.log(message.text());
        if (word === "DONE") end(name === "0");
      });
      page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`).catch(fail);
    });
  } finally {
    await browser.close();
    server.close();
  }
}
