// The game's test: folders that are wrong, damaged or unusual.

import assert from "node:assert/strict";
import { readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { play as Play } from "../play/main.ts";
import { meshoptCompressed } from "./meshopt.ts";
import type { Table } from "./play-support.ts";

declare const play: typeof Play;

export async function refusesDamage({ context, page, scratch, copy, choose, drop }: Table) {
  const rewrite = (path: string, change: (bytes: Buffer) => Uint8Array | string) =>
    writeFileSync(join(scratch, path), change(readFileSync(join(scratch, path))));
  const cut = (path: string, share: number) => rewrite(path, (bytes) => bytes.subarray(0, share * bytes.length));
  const refused = async (name: string, wanted: RegExp, give = choose) => {
    await give(name, wanted);
    const fault = await page.getByRole("alert").innerText();
    assert.match(fault, wanted);
    assert.doesNotMatch(fault, /rigsmith_|line 1\b|undefined|TypeError|RangeError|Unexpected/);
  };

  await context.test("names what is wrong with a folder, and how to mend it", async () => {
    rmSync(join(scratch, copy("art"), "sample.rig.json"));
    await refused("art", /no NAME.rig.json in art, so it is not an export. Press Export/);
    await refused(
      copy("saved", (rig) => delete rig.clipData),
      /saved\/sample.rig.json .* a saved rig/,
    );
    await refused(
      copy("newer", (rig) => Object.assign(rig, { version: 99 })),
      /newer\/sample.rig.json .* newer Rigsmith/,
    );
    await refused(
      copy("typed", (rig) => Object.assign(rig.contact, { feet: 3 })),
      /typed\/sample.rig.json .*contact.feet is 3/,
    );
    await refused(
      copy("bodiless", (rig) => delete rig.model),
      /bodiless\/sample.rig.json names no file for its model/,
    );
    await refused(`${copy("single")}/sample.rig.json`, /sample.rig.json is one file.* Drop the folder/, drop);
  });

  await context.test("names a file that is cut short, empty or missing", async () => {
    for (const [number, name] of ["sample.clips.bin", "sample.glb", "props/sword.glb", "sample.rig.json"].entries()) {
      const folder = copy(`cut${number}`);
      for (const share of [0.95, 0.3, 0]) {
        cut(`${folder}/${name}`, share);
        await refused(folder, new RegExp(`${folder}/.*${name} could not be read: .*[Ee]xport`));
      }
      if (name !== "sample.rig.json") {
        rmSync(join(scratch, folder, name));
        await refused(folder, new RegExp(`${folder}/${name} is missing, .* Export again`));
      }
    }
  });

  await context.test("takes the defaults of missing keys, and comments", async () => {
    for (const key of ["grips", "posables", "contact", "motion", "placement", "exportOf"]) {
      await choose(
        copy(`no-${key}`, (rig) => delete rig[key]),
        new RegExp(`Playing no-${key}/`),
      );
      await page.evaluate(() => play.step(1 / 60));
    }
    rewrite(`${copy("noted")}/sample.rig.json`, (bytes) => `// "Mine"\n${String(bytes).slice(0, -1)}, /* end */ }`);
    await choose("noted", /Playing noted/);
  });

  await context.test("plays a compressed model, and says that it is not the one that was exported", async () => {
    const path = join(scratch, copy("packed"), "sample.glb");
    writeFileSync(path, await meshoptCompressed(readFileSync(path)));
    await choose("packed", /Playing packed.*packed\/sample.glb has changed since it was exported/s);
    cut("packed/sample.glb", 0.95);
    await refused("packed", /packed\/sample.glb could not be read: it is cut short/);
  });

  await context.test("goes on with its game, and with no older export, when the newest is damaged", async () => {
    await choose(copy("running"), /Playing running/);
    const game = await page.evaluateHandle(() => play.game());
    utimesSync(join(scratch, copy("both/old"), "sample.rig.json"), 1, 1);
    cut(`${copy("both/new")}/sample.rig.json`, 0.3);
    await refused("both", /both\/new\/sample.rig.json could not be read: the text is cut short/);
    await refused("art", /not an export/);
    await page.getByText("Playing running").waitFor();
    assert(await page.evaluate((before) => before === play.game(), game));
    await page.evaluate(() => play.step(1 / 60));
  });
}
