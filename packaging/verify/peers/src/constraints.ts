// Usage: constraints.ts MODEL POSES.json
// POSES has, for each frame, each node's local rotation. Prints them as three-vrm's node constraints leave them.

import { readFile } from "node:fs/promises";
import { VRMNodeConstraintLoaderPlugin, type VRMNodeConstraintManager } from "@pixiv/three-vrm";
import type { Object3D } from "three";
import { load } from "./load.ts";

const [model = "", file = ""] = process.argv.slice(2);
const gltf = await load(model);
await new VRMNodeConstraintLoaderPlugin(gltf.parser).afterRoot(gltf);
const manager: VRMNodeConstraintManager = gltf.userData.vrmNodeConstraintManager;
const nodes: Object3D[] = await gltf.parser.getDependencies("node");
const poses: number[][][] = JSON.parse(await readFile(file, "utf8"));
const constrained = poses.map((pose) => {
  for (const [index, rotation] of pose.entries()) {
    nodes[index]?.quaternion.fromArray(rotation);
  }
  manager.update();
  return nodes.map((node) => node.quaternion.toArray());
});
console.log(JSON.stringify(constrained));
