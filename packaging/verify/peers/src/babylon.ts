// Usage: babylon.ts JOBS.json
// Opens each job's file in Babylon.js, poses it, and writes to the job's `out`, as JSON, where its named nodes and
// the corners of its triangles are. `../../blender/pose.py` does the same jobs.

import { readFile, writeFile } from "node:fs/promises";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";
import { GLTFLoaderAnimationStartMode } from "@babylonjs/loaders/glTF/glTFFileLoader.js";
import "@babylonjs/loaders/glTF/2.0/index.js";

interface Job {
  file: string;
  out: string;
  /** The clip's name, or null for the rest pose. */
  clip: string | null;
  frame: number;
  fps: number;
  /** For every shape, or null to leave them to the clip. */
  shapeWeight: number | null;
}

function pose(scene: Scene, { file, clip, frame, shapeWeight }: Job) {
  if (clip !== null) {
    const group = scene.getAnimationGroupByName(clip);
    if (group === null) {
      throw new Error(`${file} has no clip ${clip}`);
    }
    group.start().goToFrame(frame);
  }
  if (shapeWeight !== null) {
    for (const manager of scene.morphTargetManagers) {
      for (let target = 0; target < manager.numTargets; target++) {
        manager.getTarget(target).influence = shapeWeight;
      }
    }
  }
  for (const node of [...scene.transformNodes, ...scene.meshes]) {
    node.computeWorldMatrix(true);
  }
  for (const skeleton of scene.skeletons) {
    skeleton.prepare(true);
  }
}

function corners(mesh: AbstractMesh): number[][] {
  const positions = mesh.getPositionData(true, true) ?? [];
  const place = (vertex: number) =>
    Vector3.TransformCoordinates(Vector3.FromArray(positions, 3 * vertex), mesh.getWorldMatrix()).asArray();
  return [...new Set(mesh.getIndices() ?? [])].map(place);
}

async function run(job: Job) {
  const engine = new NullEngine();
  const scene = new Scene(engine);
  scene.useRightHandedSystem = true;
  const gltf = { animationStartMode: GLTFLoaderAnimationStartMode.NONE, targetFps: job.fps };
  await ImportMeshAsync(await readFile(job.file), scene, { pluginExtension: ".glb", pluginOptions: { gltf } });
  pose(scene, job);
  const nodes = [...scene.meshes, ...scene.transformNodes].map((node) => [node.name, node.absolutePosition.asArray()]);
  const found = { nodes: Object.fromEntries(nodes), vertices: scene.meshes.flatMap(corners) };
  await writeFile(job.out, JSON.stringify(found));
  engine.dispose();
}

Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;
const jobs: Job[] = JSON.parse(await readFile(process.argv[2] ?? "jobs.json", "utf8"));
for (const job of jobs) {
  await run(job).catch((cause) => {
    throw new Error(`Babylon.js cannot open ${job.file}`, { cause });
  });
}
