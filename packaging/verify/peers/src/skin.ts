// Usage: skin.ts JOBS.json
// Skins each job's file in three.js, and writes every vertex's scene position to the job's `out` as three 32-bit
// floats: meshes in the order of their nodes, then of their primitives.

import { readFile, writeFile } from "node:fs/promises";
import { AnimationMixer, LoopOnce, Mesh, type Object3D, Vector3 } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { load } from "./load.ts";

interface Job {
  file: string;
  out: string;
  /** The clip's index, or null for the rest pose. */
  clip: number | null;
  time: number;
}

function play(gltf: GLTF, { file, clip, time }: Job) {
  if (clip === null) {
    return;
  }
  const animation = gltf.animations[clip];
  if (animation === undefined) {
    throw new Error(`${file} has no clip ${clip}`);
  }
  const mixer = new AnimationMixer(gltf.scene);
  const action = mixer.clipAction(animation).setLoop(LoopOnce, 1);
  action.clampWhenFinished = true;
  action.play();
  mixer.update(time);
}

function positions(gltf: GLTF): Float32Array {
  const nodeOf = (object: Object3D): number =>
    gltf.parser.associations.get(object)?.nodes ?? (object.parent === null ? -1 : nodeOf(object.parent));
  const meshes: Mesh[] = [];
  gltf.scene.updateMatrixWorld(true);
  gltf.scene.traverse((object) => {
    if (object instanceof Mesh) {
      meshes.push(object);
    }
  });
  const numbers: number[] = [];
  const point = new Vector3();
  for (const mesh of meshes.toSorted((a, b) => nodeOf(a) - nodeOf(b))) {
    for (let vertex = 0; vertex < mesh.geometry.getAttribute("position").count; vertex++) {
      numbers.push(...mesh.getVertexPosition(vertex, point).applyMatrix4(mesh.matrixWorld));
    }
  }
  return new Float32Array(numbers);
}

const jobs: Job[] = JSON.parse(await readFile(process.argv[2] ?? "jobs.json", "utf8"));
for (const job of jobs) {
  const gltf = await load(job.file).catch((cause) => {
    throw new Error(`three.js cannot read ${job.file}`, { cause });
  });
  play(gltf, job);
  await writeFile(job.out, positions(gltf));
}
