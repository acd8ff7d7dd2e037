// Loads the export in a folder, or says which file is at fault and how to mend it.

import { Character, RigsmithError, type Side, Solver } from "rigsmith-three";
import type { Object3D } from "three";
import type { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { AGAIN, EXPORT, reading, withoutLine } from "./faults.ts";
import type { Folder } from "./folder.ts";
import { lostTextures, parseGlb } from "./gltf.ts";
import { type Gaits, settingsFor } from "./locomotion.ts";

const SUFFIX = ".rig.json";

export interface Export {
  /** Of the rig file. */
  path: string;
  gaits: Gaits;
  character: Character;
  /** The rig's first grip, and its prop. */
  held: { grip: string; prop: Object3D; hand: Side; hasSecondHand: boolean } | undefined;
  /** What is wrong with its files or its rig, and does not stop it from playing. */
  doubts: string[];
}

interface RigFile {
  path: string;
  bytes: ArrayBuffer;
  clipData: string;
}

const LINE_FEED = 10;

/** The file of its clips, or nothing for a sound rig that has not been exported. */
function clipDataOf(rig: ArrayBuffer): string | undefined {
  try {
    return Solver.clipDataFile(rig);
  } catch (error) {
    if (!(error instanceof RigsmithError)) {
      throw error;
    }
    if (error.kind === "invalid") {
      return undefined;
    }
    const isOneLine = !new Uint8Array(rig).subarray(0, -2).includes(LINE_FEED);
    throw isOneLine ? new RigsmithError(error.code, withoutLine(error.message), error.kind) : error;
  }
}

/** Of several exports, the newest. If that is damaged, no older one takes its place. */
async function findRig(folder: Folder): Promise<RigFile> {
  const [first = ""] = folder.keys();
  if (folder.size === 1 && !first.includes("/")) {
    throw new Error(`${first} is one file, and the game needs the whole export. Drop the folder that Export wrote.`);
  }
  const rigs = [...folder].filter(([path]) => path.endsWith(SUFFIX));
  for (const [path, file] of rigs.sort(([, a], [, b]) => b.lastModified - a.lastModified)) {
    const bytes = await reading(path, () => file.arrayBuffer());
    const clipData = await reading(path, () => clipDataOf(bytes));
    if (clipData !== undefined) {
      return { path, bytes, clipData };
    }
  }
  const place = first.includes("/") ? first.split("/")[0] : "what was given";
  const fault = rigs[0]
    ? `${rigs[0][0]} names no file of clips, so it is a saved rig and not an export.`
    : `There is no NAME${SUFFIX} in ${place}, so it is not an export.`;
  throw new Error(`${fault} ${EXPORT}`);
}

/** The files that a rig names. */
class Parts {
  readonly doubts: string[] = [];
  readonly #folder: Folder;
  readonly #rigPath: string;

  constructor(folder: Folder, rigPath: string) {
    this.#folder = folder;
    this.#rigPath = rigPath;
  }

  pathOf(name: string): string {
    const folder = this.#rigPath.slice(0, this.#rigPath.lastIndexOf("/") + 1);
    return folder + name.replaceAll("\\", "/").replace(/^\.\//, "");
  }

  /** `what` is what the rig needs it for. */
  async bytes(name: string, what: string): Promise<ArrayBuffer> {
    const path = this.pathOf(name);
    const file = this.#folder.get(path);
    if (!file) {
      throw new Error(`${path} is missing, and the rig needs it for ${what}. ${AGAIN}`);
    }
    return reading(path, () => file.arrayBuffer());
  }

  /** A change is no error, since a model may well be compressed afterwards. */
  compare(solver: Solver, name: string, bytes: ArrayBuffer) {
    if (solver.hasFileChanged(name, bytes)) {
      this.doubts.push(`${this.pathOf(name)} has changed since it was exported. If it looks wrong, it is damaged.`);
    }
  }

  async model(solver: Solver, name: string | undefined, what: string, loader: GLTFLoader) {
    if (!name) {
      throw new Error(`${this.#rigPath} names no file for ${what}. ${AGAIN}`);
    }
    const [path, bytes] = [this.pathOf(name), await this.bytes(name, what)];
    this.compare(solver, name, bytes);
    const gltf = await reading(path, () => parseGlb(loader, bytes));
    const lost = await lostTextures(gltf);
    if (lost > 0) {
      this.doubts.push(`${lost} of the textures in ${path} could not be read, so parts of it have no colour.`);
    }
    return gltf;
  }
}

/** The solver with the game's settings, and the problems of the rig itself. */
async function bind({ path, bytes, clipData }: RigFile, parts: Parts) {
  const clips = await parts.bytes(clipData, "its clips");
  // The rig has been read already, so a fault here is the clips'.
  const plain = await reading(parts.pathOf(clipData), () => Solver.fromExport(bytes, clips));
  parts.compare(plain, clipData, clips);
  const problems = plain.problems().map(({ path, message }) => `${path}: ${message}`);
  const { settings, gaits } = settingsFor(plain);
  const solver = await reading(path, () => plain.withSettings(settings));
  plain.dispose();
  return { solver, gaits, problems };
}

async function heldBy(solver: Solver, parts: Parts, loader: GLTFLoader): Promise<Export["held"]> {
  const [grip] = solver.gripNames();
  const file = grip === undefined ? undefined : solver.gripPropFile(grip);
  if (grip === undefined || file === undefined) {
    return undefined;
  }
  const { scene } = await parts.model(solver, file, `the grip "${grip}"`, loader);
  return { grip, prop: scene, hand: solver.gripHand(grip), hasSecondHand: solver.id("secondHand", grip) !== undefined };
}

export async function load(folder: Folder, loader: GLTFLoader): Promise<Export> {
  const rigFile = await findRig(folder);
  const parts = new Parts(folder, rigFile.path);
  const { solver, gaits, problems } = await bind(rigFile, parts);
  const model = solver.modelFile();
  const gltf = await parts.model(solver, model, "its model", loader);
  const character = await reading(parts.pathOf(model ?? ""), () => Character.create(gltf, solver));
  const held = await heldBy(solver, parts, loader);
  return { path: rigFile.path, gaits, character, held, doubts: [...parts.doubts, ...problems] };
}
