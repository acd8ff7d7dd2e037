// The frame of docs/three-js.md, with the objects that it assumes. Node's three.js cannot fetch a file.

import assert from "node:assert/strict";
import { Character, Solver } from "rigsmith-three";
import { AnimationClip, AnimationMixer, Object3D, Vector3 } from "three";
import { assertNear, modelOf, sample } from "./test/support.ts";

const [sword, target] = [new Object3D(), new Object3D()];
const hit = { point: new Vector3(0, 0.1, 0) };
const normal = new Vector3(0, 1, 0);

const gltf = await modelOf(sample());
const hero = await Character.create(gltf, await Solver.load(sample()));
hero.hold("sword", sword, 0.2);                            // a grip, and any Object3D in your scene
hero.instance.setEmotion("happy", 1, 0.3);

function frame(dt: number) {
  mixer.update(dt);
  hero.inputs.setLookAt(target.position);                  // in world space
  hero.inputs.setFloor("leftFoot", hit.point, normal);
  hero.update(dt);
}

const mixer = new AnimationMixer(gltf.scene);
mixer.clipAction(AnimationClip.findByName(gltf.animations, "idle") as AnimationClip).play();
target.position.set(2, 1.6, 2);
for (let count = 0; count < 90; count++) {
  frame(1 / 60);
}

const bone = (role: string) => hero.bone(role) as Object3D;
assertNear(hero.instance.contact("leftFoot")?.height, 0, 1e-3);
assert(bone("rightHand").getWorldPosition(new Vector3()).distanceTo(sword.position) < 0.2, "the sword is not held");
assert(bone("leftEye").getWorldDirection(new Vector3()).x > 0.6, "the eyes are not on the target");
assert(Math.max(...hero.instance.shapeWeights()) > 0.8, "the face does not smile");
