// Beside the real three-vrm, on the mannequin as a VRM with an outline, a blush, a constraint and a spring.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { type MToonMaterial, type VRM, VRMLoaderPlugin } from "@pixiv/three-vrm";
import { Character, Solver } from "rigsmith-three";
import { AnimationClip, AnimationMixer, type Mesh, type Object3D, Quaternion, Texture, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { assertNear } from "./support.ts";

const DT = 1 / 60;
assert(process.env.RIGSMITH_VRM_SAMPLE, "RIGSMITH_VRM_SAMPLE must name the export that `packaging/dev test` makes");
const rig = pathToFileURL(process.env.RIGSMITH_VRM_SAMPLE);
const solver = await Solver.load(rig);
const model = await readFile(new URL(rig.href.replace(/\.rig\.json$/, ".vrm")));

async function create(withVrm = true) {
  // Node decodes no images, and one texture shared by all is the harder case.
  const texture = new Texture();
  const loader = new GLTFLoader().register(() => ({ name: "no_images", loadTexture: async () => texture }));
  if (withVrm) loader.register((parser) => new VRMLoaderPlugin(parser));
  const gltf = await loader.parseAsync(new Uint8Array(model).buffer, "");
  const character = await Character.create(gltf, solver);
  character.instance.setBlinking(false);
  return { gltf, character, texture, vrm: gltf.userData.vrm as VRM };
}

const placeOf = (character: Character, role: string) =>
  character.bone(role)?.getWorldPosition(new Vector3()) as Vector3;

function bodyMaterials(scene: Object3D): MToonMaterial[] {
  const meshes = scene.getObjectsByProperty("isMesh", true) as Mesh[];
  return meshes.map((mesh) => mesh.material).find(Array.isArray) as MToonMaterial[];
}

function weightOf(character: Character, shape: string): number | undefined {
  const face = character.bone("face")?.getObjectByProperty("isMesh", true) as Mesh;
  return face.morphTargetInfluences?.[face.morphTargetDictionary?.[shape] ?? -1];
}

for (const order of ["before", "after", "never"]) {
  test(`with vrm.update() ${order}, a mixer's walk and a look are as they are without three-vrm`, async () => {
    const [beside, alone] = [await create(), await create(false)];
    for (const { gltf, character, vrm } of [beside, alone]) {
      const mixer = new AnimationMixer(gltf.scene);
      mixer.clipAction(AnimationClip.findByName(gltf.animations, "walk") as AnimationClip).play();
      character.inputs.setLookAt({ x: 3, y: 2, z: 2 });
      character.instance.setEmotion("happy", 1);
      for (let frame = 0; frame < 40; frame++) {
        mixer.update(DT);
        if (order === "before") vrm?.update(DT);
        character.update(DT);
        if (order === "after") vrm?.update(DT);
      }
    }
    for (const role of ["leftToes", "leftEye", "rightIndexDistal"]) {
      assertNear(placeOf(beside.character, role).distanceTo(placeOf(alone.character, role)), 0);
    }
    assertNear(weightOf(beside.character, "mouthSmileLeft"), 1);
  });
}

test("normalized bones and three-vrm's expressions are the animation that the rig works on", async () => {
  const { character, vrm } = await create();
  const rest = placeOf(character, "leftHand");
  vrm.humanoid.getNormalizedBoneNode("leftUpperArm")?.rotateZ(1);
  vrm.expressionManager?.setValue("happy", 0.5);
  character.instance.setWink("left", 1);
  character.inputs.setLookAt({ x: 3, y: 1.6, z: 1 });
  for (let frame = 0; frame < 90; frame++) {
    character.update(DT);
    vrm.update(DT);
  }
  assert(placeOf(character, "leftHand").y > rest.y + 0.2);
  assert((character.bone("head")?.quaternion.angleTo(new Quaternion()) ?? 0) > 0.2);
  assertNear(weightOf(character, "mouthSmileLeft"), 0.5);
  assertNear(weightOf(character, "eyeBlinkLeft"), 1);
  assertNear(weightOf(character, "eyeBlinkRight"), 0);
});

test("an expression changes a surface and its outline, frame after frame, and no other texture", async () => {
  const { gltf, character, vrm, texture } = await create();
  const materials = bodyMaterials(gltf.scene);
  const state = (material: MToonMaterial) => [
    ...material.color,
    ...material.shadeColorFactor,
    ...(material.map?.offset ?? []),
    ...(material.map?.repeat ?? []),
  ];
  const rest = state(materials[0] as MToonMaterial);
  const happy = [1, 0.2, 0.2, 0.6, 0, 0, 0.5, 0.25, 2, 1];
  assert.deepEqual([materials.length, rest.length], [2, happy.length]);
  for (const weight of [0.5, 0.5, 1, 0]) {
    character.instance.setEmotion("happy", weight);
    character.update(DT);
    vrm.update(DT);
    for (const found of materials.map(state)) {
      for (const [place, start] of rest.entries()) {
        assertNear(found[place], start + weight * ((happy[place] as number) - start));
      }
    }
    assert.equal(texture.offset.x, 0);
  }
});

test("the rig's constraint is not run twice, and three-vrm's update is its own again after dispose", async () => {
  const { character, vrm } = await create();
  let runs = 0;
  assert(vrm.nodeConstraintManager);
  vrm.nodeConstraintManager.update = () => void runs++;
  vrm.humanoid.getNormalizedBoneNode("head")?.rotateY(0.8);
  character.update(DT);
  vrm.update(DT);
  assertNear(character.bone("follower")?.quaternion.angleTo(new Quaternion()), 0.4, 1e-3);
  assert.equal(runs, 0);
  character.update(DT);
  character.dispose();
  vrm.update(DT);
  assert.equal(runs, 1);
});

test("the rig's spring is not run twice", async () => {
  const { character, vrm } = await create();
  assert.equal(vrm.springBoneManager?.joints.size, 1);
  vrm.springBoneManager.update = () => assert.fail("three-vrm ran its own spring");
  for (let frame = 0; frame < 120; frame++) {
    character.update(DT);
    vrm.update(DT);
  }
  // Gravity that equals the stiffness holds it halfway down.
  assertNear(character.bone("tuft")?.quaternion.angleTo(new Quaternion()), Math.PI / 4, 0.02);
});

test("a node that the file hides stays hidden", async () => {
  const { character } = await create();
  character.update(DT);
  assert.equal(character.bone("follower")?.visible, false);
});
