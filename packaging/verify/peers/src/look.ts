// Usage: look.ts MODEL TARGETS
// TARGETS is a JSON list of points. For each, prints what three-vrm's look-at makes of the model at rest: the eyes'
// local rotations, and the weights of lookLeft, lookRight, lookUp and lookDown.

import { type VRMCore, VRMCoreLoaderPlugin } from "@pixiv/three-vrm";
import { Vector3 } from "three";
import { load } from "./load.ts";

const [model = "", targets = ""] = process.argv.slice(2);
const gltf = await load(model);
gltf.scene.updateMatrixWorld(true);
await new VRMCoreLoaderPlugin(gltf.parser).afterRoot(gltf);
const vrm: VRMCore = gltf.userData.vrmCore;
const looks = (JSON.parse(targets) as number[][]).map((target) => {
  vrm.lookAt?.lookAt(new Vector3().fromArray(target));
  vrm.lookAt?.update(0);
  return {
    eyes: (["leftEye", "rightEye"] as const).flatMap((eye) => {
      const node = vrm.humanoid.getRawBoneNode(eye);
      return node ? [node.quaternion.toArray()] : [];
    }),
    weights: ["lookLeft", "lookRight", "lookUp", "lookDown"].map((name) => vrm.expressionManager?.getValue(name) ?? 0),
  };
});
console.log(JSON.stringify(looks));
