// What every side of the crowd benchmark is given: a model, a clip, and each frame's targets.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Solver } from "rigsmith-three";
import { AnimationClip, AnimationMixer, type Object3D, type SkinnedMesh, Texture, Vector3 } from "three";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";

export const DT = 1 / 60;
export const SIDES = ["left", "right"] as const;

const CORPUS_MODEL = { file: "humanoids/m2m_mannequin_addon_clips.glb", clip: "Dance Charleston" };
const MANNEQUIN = { file: "builtin:mannequin", clip: "walk" };
/** The ground under a foot rises and falls between these heights, in metres. */
const [LOWEST_GROUND, HIGHEST_GROUND] = [0.02, 0.12];
const NO_SHARE = { share: 0 };
/** The head alone looks, at once, and nothing runs that three.js's side lacks. */
const SETTINGS = {
  humanoid: { leftEye: null, rightEye: null },
  twist: null,
  motion: {
    gaze: { easeSeconds: 0, extent: "head", neck: NO_SHARE, eyes: NO_SHARE, head: { maxYaw: 90, maxPitch: 90 } },
  },
};

/** In model space. */
export interface Targets {
  look: Vector3;
  feet: Record<(typeof SIDES)[number], Vector3>;
}

export interface Scene {
  name: string;
  gltf: GLTF;
  solver: Solver;
  clip: AnimationClip;
  /** For each frame of one lap of the clip. */
  targets: Targets[];
}

/** A way to animate a crowd. */
export interface Crowd {
  /** One frame of each character, as far as its skinning matrices. */
  update(): void;
  /** A character's skinning matrices. All stand at the origin, so model space is the world. */
  matrices(character: number): Float32Array;
}

/** Where each character of a crowd is in the clip. They are spread evenly over it. */
export class Playhead {
  readonly #scene: Scene;
  readonly #count: number;
  #frame = 0;

  constructor(scene: Scene, count: number) {
    this.#scene = scene;
    this.#count = count;
  }

  advance(): void {
    this.#frame++;
  }

  seconds(character: number): number {
    return DT * this.#frameOf(character);
  }

  targets(character: number): Targets {
    return this.#scene.targets[this.#frameOf(character)] as Targets;
  }

  #frameOf(character: number): number {
    const { length } = this.#scene.targets;
    return (this.#frame + Math.floor((character * length) / this.#count)) % length;
  }
}

export const skeletonOf = (model: Object3D) =>
  (model.getObjectByProperty("isSkinnedMesh", true) as SkinnedMesh).skeleton;

/** The bone of a role in a copy of the model. */
export function boneOf({ gltf, solver }: Pick<Scene, "gltf" | "solver">, model: Object3D, role: string): Object3D {
  const bone = skeletonOf(model).bones[gltf.parser.json.skins[0].joints.indexOf(solver.roleBone(role))];
  assert(bone, `The model's skin has no ${role}.`);
  return bone;
}

/** Exports the model with the program `rigsmith`, and loads that. */
export async function loadScene(rigsmith: string): Promise<Scene> {
  const corpus = process.env.RIGSMITH_CORPUS;
  const { file, clip: clipName } = corpus ? { ...CORPUS_MODEL, file: join(corpus, CORPUS_MODEL.file) } : MANNEQUIN;
  const folder = await mkdtemp(join(tmpdir(), "rigsmith-crowd-"));
  try {
    const [rig, exported] = [join(folder, "crowd.rig.json"), join(folder, "export")];
    execFileSync(rigsmith, ["setup", file, "-o", rig]);
    execFileSync(rigsmith, ["export", rig, "-o", exported]);
    const solver = (await Solver.load(pathToFileURL(join(exported, "crowd.rig.json")))).withSettings(SETTINGS);
    const gltf = await loadModel(join(exported, solver.modelFile() ?? ""));
    const clip = AnimationClip.findByName(gltf.animations, clipName);
    assert(clip, `${file} has no clip "${clipName}".`);
    return { name: file, gltf, solver, clip, targets: targetsOf({ gltf, solver, clip }) };
  } finally {
    await rm(folder, { recursive: true });
  }
}

async function loadModel(file: string): Promise<GLTF> {
  // The loader looks for a browser's global.
  Object.assign(globalThis, { self: globalThis });
  const loader = new GLTFLoader().register(() => ({ name: "without_images", loadTexture: async () => new Texture() }));
  return loader.parseAsync(new Uint8Array(await readFile(file)).buffer, "");
}

/** Each ankle is lifted from where the clip has it, as by uneven ground, and the look sweeps from side to side. */
function targetsOf(scene: Pick<Scene, "gltf" | "solver" | "clip">): Targets[] {
  const model = clone(scene.gltf.scene);
  const mixer = new AnimationMixer(model);
  mixer.clipAction(scene.clip).play();
  const length = Math.round(scene.clip.duration / DT);
  assert(Math.abs(length * DT - scene.clip.duration) < 1e-4, "The clip must last a whole number of frames.");
  return Array.from({ length }, (_, frame) => {
    mixer.setTime(frame * DT);
    const angle = (2 * Math.PI * frame) / length;
    const lifted = (role: string, wave: number) => {
      const ankle = boneOf(scene, model, role).getWorldPosition(new Vector3());
      return ankle.setY(ankle.y + LOWEST_GROUND + (HIGHEST_GROUND - LOWEST_GROUND) * wave ** 2);
    };
    return {
      look: new Vector3(Math.sin(angle), 1.5, 3),
      feet: { left: lifted("leftFoot", Math.sin(angle)), right: lifted("rightFoot", Math.cos(angle)) },
    };
  });
}
