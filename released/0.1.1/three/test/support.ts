// The tests use the built package by its name, as a user would, and three.js's own loader.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import type { Mesh, Object3D } from "three";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** The export of packaging/engines/sample.rig.json, which `packaging/dev test` makes. */
export function sample(): URL {
  assert(process.env.RIGSMITH_SAMPLE, "RIGSMITH_SAMPLE must name an export of packaging/engines/sample.rig.json");
  return pathToFileURL(process.env.RIGSMITH_SAMPLE);
}

export async function loadGlb(file: URL | string): Promise<GLTF> {
  return new GLTFLoader().parseAsync(new Uint8Array(await readFile(file)).buffer, "");
}

export const modelOf = (rig: URL) => loadGlb(new URL(rig.href.replace(/\.rig\.json$/, ".glb")));

export function assertNear(found: number | undefined, wanted: number, tolerance = 1e-4) {
  assert(found !== undefined && Math.abs(found - wanted) <= tolerance, `${found} is not ${wanted}`);
}

/** A frame as the agreement test reads it: each node's world matrix, then each shape's weight. */
export function frameOf(scene: Object3D, nodes: readonly Object3D[]): number[] {
  scene.updateMatrixWorld(true);
  const firstPart = (node: Object3D) => (node.type === "Group" ? node.children[0] : node) as Mesh;
  const weights = nodes.flatMap((node) => firstPart(node).morphTargetInfluences ?? []);
  return [...nodes.flatMap((node) => node.matrixWorld.elements), ...weights];
}
