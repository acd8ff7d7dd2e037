// Exports for the scripts to play, each with the editor's own bake of the same motion.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { GODOT_FOLDER } from "./native.ts";

/** Multiples of the character's height. */
const LOOK_AT = [0.8, 1.1, 1];
const FLOOR_HEIGHT = 0.03;
const FLOOR_NORMAL = [0.1, 1, 0];

interface Inspection {
  nodes: { position: [number, number, number] }[];
  clips: { name: string; seconds: number }[];
}

const readJson = (file: string) => JSON.parse(readFileSync(file, "utf8"));

export class Fixtures {
  readonly #command: string;
  readonly #folder: string;

  /** Each export is made in `folder/exports/NAME`, unless it is there. */
  constructor(command: string, folder: string) {
    this.#command = command;
    this.#folder = folder;
    mkdirSync(join(folder, "exports"), { recursive: true });
  }

  #rigsmith(...args: string[]): string {
    return execFileSync(this.#command, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
  }

  /** Gives the folder of a model's export, with `baked.glb` and the `case.json` that says what was baked. */
  compared(model: string): string {
    const name = basename(model, extname(model)).replace("builtin:", "");
    return this.#export(name, model, { contact: { feet: { enabled: true } } }, (rig, out) => {
      const { nodes, clips }: Inspection = JSON.parse(this.#rigsmith("inspect", model, "--json"));
      const height = Math.max(...nodes.map(({ position }) => position[1]));
      const clip = (clips.find(({ name }) => /walk/i.test(name)) ?? clips.find(({ seconds }) => seconds > 0))?.name;
      const [lookAt, floor] = [LOOK_AT.map((share) => share * height), [0, FLOOR_HEIGHT * height, 0]];
      const pose = [`--look-at=${lookAt}`, `--floor=${[...floor, ...FLOOR_NORMAL]}`, ...(clip ? ["--clip", clip] : [])];
      this.#rigsmith("bake", rig, "-o", join(out, "baked.glb"), ...pose);
      writeFileSync(join(out, "case.json"), JSON.stringify({ clip: clip ?? "", lookAt, floor, normal: FLOOR_NORMAL }));
    });
  }

  /** The mannequin with every feature on. */
  sample(): string {
    const rig = readJson(join(GODOT_FOLDER, "../sample.rig.json"));
    rig.events.feet = true;
    rig.motion.actions.greet = { clip: "wave", loop: false };
    // The mannequin walks on the spot, but its hips go aside in a quarter of a stride.
    rig.clips = { sway: { file: "builtin:mannequin", clip: "walk", edit: { end: 0.27 } } };
    rig.motion.actions.travel = { clip: "sway", rootMotion: true };
    return this.#export("sample", "builtin:mannequin", rig, (file) => {
      this.#rigsmith("grip", file, "builtin:sword", "--name", "sword");
    });
  }

  #export(name: string, model: string, settings: object, finish: (rig: string, out: string) => void): string {
    const [rig, out] = [join(this.#folder, `${name}.rig.json`), join(this.#folder, "exports", name)];
    if (!existsSync(join(out, `${name}.rig.json`))) {
      mkdirSync(out, { recursive: true });
      writeFileSync(rig, JSON.stringify({ format: "rigsmith", version: 1, model, ...settings }));
      this.#rigsmith("setup", model, "-o", rig);
      finish(rig, out);
      this.#rigsmith("export", rig, "-o", out);
    }
    return out;
  }
}
