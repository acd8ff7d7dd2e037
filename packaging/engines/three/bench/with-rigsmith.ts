// The crowd with Rigsmith: as one `Batch`, and as a `Character` each.

import { Batch, Character, type Detail, Inputs, type Instance } from "rigsmith-three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { type Crowd, DT, Playhead, type Scene, skeletonOf, type Targets } from "./scene.ts";

function start(instance: Instance, { clip }: Scene, seconds: number, detail: Detail): Instance {
  instance.crossFade(clip.name, 0);
  instance.seek(seconds / clip.duration);
  instance.setReachWeights("leftFoot", 1);
  instance.setReachWeights("rightFoot", 1);
  instance.setDetail(detail);
  return instance;
}

function aim(inputs: Inputs, { look, feet }: Targets) {
  inputs.setLookAt(look);
  inputs.setReachTarget("leftFoot", { position: feet.left });
  inputs.setReachTarget("rightFoot", { position: feet.right });
}

export function withBatch(scene: Scene, count: number, detail: Detail): Crowd {
  const playhead = new Playhead(scene, count);
  const inputs = Array.from({ length: count }, () => new Inputs());
  const instances = inputs.map((_, place) => start(scene.solver.instance(), scene, playhead.seconds(place), detail));
  const batch = new Batch(scene.gltf.parser.json.skins[0].joints, skeletonOf(scene.gltf.scene).boneInverses);
  const matrices = new Float32Array(count * batch.floatsPerInstance);
  return {
    update() {
      playhead.advance();
      for (const [place, own] of inputs.entries()) {
        aim(own, playhead.targets(place));
      }
      batch.update(instances, inputs, DT, matrices);
    },
    matrices: (place) => matrices.subarray(place * batch.floatsPerInstance, (place + 1) * batch.floatsPerInstance),
  };
}

export async function withCharacters(scene: Scene, count: number, detail: Detail): Promise<Crowd> {
  const playhead = new Playhead(scene, count);
  const create = async (_: unknown, place: number) => {
    const character = await Character.create(scene.gltf, scene.solver, clone(scene.gltf.scene));
    character.animation = "rig";
    start(character.instance, scene, playhead.seconds(place), detail);
    return { character, skeleton: skeletonOf(character.scene) };
  };
  const members = await Promise.all(Array.from({ length: count }, create));
  return {
    update() {
      playhead.advance();
      for (const [place, { character, skeleton }] of members.entries()) {
        aim(character.inputs, playhead.targets(place));
        character.update(DT);
        character.scene.updateMatrixWorld();
        skeleton.update();
      }
    },
    matrices: (place) => members[place]?.skeleton.boneMatrices as Float32Array,
  };
}
