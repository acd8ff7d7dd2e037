// Loads the export in a folder, or says which file is at fault and how to mend it.

import { Character, Solver } from "rigsmith-three";
import type { Object3D } from "three";
import type { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { Folder } from "./folder.ts";
import { type Gaits, withLocomotion } from "./locomotion.ts";
import type { Rig } from "./rig.ts";

const SUFFIX = ".rig.json";
const EXPORT = "Press Export in Rigsmith, and choose the folder that it writes.";
const AGAIN = "Export again, and keep the folder's files together.";

export interface Export {
  /** Of the rig file. */
  path: string;
  rig: Rig;
  gaits: Gaits;
  character: Character;
  /** The rig's first grip, and its prop. */
  held: { grip: string; prop: Object3D } | undefined;
}

async function reading<Result>(path: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    const reason = (cause instanceof Error ? cause.message : String(cause)).replace(/\.$/, "");
    throw new Error(`${path} could not be read (${reason}). ${AGAIN}`, { cause });
  }
}

/** Of several exports, the newest. */
async function findRig(folder: Folder): Promise<{ path: string; rig: Rig }> {
  const rigs = [...folder].filter(([path]) => path.endsWith(SUFFIX));
  for (const [path, file] of rigs.sort(([, a], [, b]) => b.lastModified - a.lastModified)) {
    const text = await reading(path, () => file.text());
    // A saved rig may have comments, so it is told apart before it is parsed.
    if (text.includes('"clipData"')) {
      return { path, rig: await reading(path, () => JSON.parse(text)) };
    }
  }
  const fault = rigs[0]
    ? `${rigs[0][0]} names no file of clips, so it is a saved rig and not an export.`
    : `There is no NAME${SUFFIX} in ${[...folder.keys()][0]?.split("/")[0] ?? "that folder"}, so it is not an export.`;
  throw new Error(`${fault} ${EXPORT}`);
}

export async function load(folder: Folder, loader: GLTFLoader): Promise<Export> {
  const { path, rig } = await findRig(folder);
  const read = <Result>(name: string, what: string, parse: (bytes: ArrayBuffer) => Promise<Result>) => {
    const filePath = path.slice(0, path.lastIndexOf("/") + 1) + name;
    const file = folder.get(filePath);
    if (!file) {
      throw new Error(`${filePath} is missing, and the rig needs it for ${what}. ${AGAIN}`);
    }
    return reading(filePath, async () => parse(await file.arrayBuffer()));
  };

  const clips = await read(rig.clipData, "its clips", async (bytes) => bytes);
  const solverOf = (variant: Rig) => Solver.fromExport(new TextEncoder().encode(JSON.stringify(variant)), clips);
  const { solver, gaits } = await reading(`${path} with ${rig.clipData}`, () => withLocomotion(rig, solverOf));
  const character = await read(rig.model, "its model", async (bytes) =>
    Character.create(await loader.parseAsync(bytes, ""), solver),
  );
  const [grip] = solver.gripNames();
  const model = rig.posables[rig.grips[grip ?? ""]?.posable ?? ""]?.model;
  const prop = model && (await read(model, `the grip "${grip}"`, (bytes) => loader.parseAsync(bytes, ""))).scene;
  return { path, rig, gaits, character, held: grip && prop ? { grip, prop } : undefined };
}
