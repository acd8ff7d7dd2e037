import assert from "node:assert/strict";
import { test } from "node:test";
import { Character, Solver } from "rigsmith-three";
import {
  AnimationClip,
  AnimationMixer,
  Group,
  type Mesh,
  type MeshStandardMaterial,
  NumberKeyframeTrack,
  Vector3,
} from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { assertNear, loadGlb, modelOf, sample } from "./support.ts";

const DT = 1 / 60;
const solver = await Solver.load(sample());
const create = async () => Character.create(await modelOf(sample()), solver);
const placeOf = (character: Character, role: string) =>
  character.bone(role)?.getWorldPosition(new Vector3()) as Vector3;

function meshOf(character: Character, node: string): Mesh {
  return character.bone(node)?.getObjectByProperty("isMesh", true) as Mesh;
}

test("after a mixer, it gives the pose that the rig's own clip gives", async () => {
  const gltf = await modelOf(sample());
  const [mixed, played] = [await Character.create(gltf, solver), await create()];
  const mixer = new AnimationMixer(gltf.scene);
  mixer.clipAction(AnimationClip.findByName(gltf.animations, "walk") as AnimationClip).play();
  played.animation = "rig";
  played.instance.crossFade("walk", 0);
  for (let frame = 0; frame < 150; frame++) {
    mixer.update(DT);
    for (const character of [mixed, played]) {
      character.inputs.setLookAt({ x: 3, y: 2, z: 2 });
      character.inputs.setFloor("leftFoot", { x: 0, y: 0.1, z: 0 }, { x: 0, y: 1, z: 0.2 });
      character.update(DT);
    }
    for (const role of ["leftToes", "leftEye", "rightIndexDistal"]) {
      assertNear(placeOf(mixed, role).distanceTo(placeOf(played, role)), 0, 1e-3);
    }
  }
});

test("a bone that nothing animates does not pile up its solved turns, and takes the game's own", async () => {
  const character = await create();
  const rest = placeOf(character, "leftEye");
  character.inputs.setLookAt({ x: 3, y: 1.6, z: 1 });
  character.update(5);
  assert(placeOf(character, "leftEye").distanceTo(rest) > 0.05);
  character.inputs.setLookAt(null);
  character.update(5);
  assertNear(placeOf(character, "leftEye").distanceTo(rest), 0, 0.03);

  character.bone("leftLowerLeg")?.rotateX(1);
  const raised = placeOf(character, "leftFoot");
  character.update(DT);
  character.update(DT);
  assertNear(placeOf(character, "leftFoot").distanceTo(raised), 0, 0.01);
});

test("targets and props are in the world, wherever the scene and the prop hang", async () => {
  const character = await create();
  const [prop, shelf] = [(await loadGlb(new URL("props/sword.glb", sample()))).scene, new Group()];
  const carrier = new Group().add(character.scene).rotateY(2).translateX(5);
  carrier.scale.setScalar(2);
  shelf.add(prop).rotateZ(1).translateY(3);
  const wanted = carrier.localToWorld(new Vector3(-0.25, 1.2, 0.3));
  character.hold("sword", prop);
  character.inputs.setReachTarget("rightHand", { position: wanted });
  character.instance.setReachWeights("rightHand", 1);
  character.update(DT);
  assertNear(placeOf(character, "rightHand").distanceTo(wanted), 0, 1e-3);
  assertNear(prop.getWorldPosition(new Vector3()).distanceTo(wanted), 0, 0.4);
  assertNear(prop.scale.x, 2);

  const left = prop.position.clone();
  character.release("sword");
  carrier.translateX(1);
  character.update(DT);
  assert(prop.position.equals(left));
});

test("the face and a mixer's morph track both show", async () => {
  const character = await create();
  const face = meshOf(character, "face");
  const weightOf = (name: string) => face.morphTargetInfluences?.[face.morphTargetDictionary?.[name] ?? -1];
  const track = new NumberKeyframeTrack(".morphTargetInfluences[browInnerUp]", [0, 1], [0.4, 0.4]);
  const mixer = new AnimationMixer(face);
  const action = mixer.clipAction(new AnimationClip("puff", 1, [track])).play();
  character.instance.setEmotion("happy", 1);
  for (let frame = 0; frame < 3; frame++) {
    mixer.update(DT);
    character.update(DT);
    assertNear(weightOf("browInnerUp"), 0.4);
    assertNear(weightOf("mouthSmileLeft"), 1, 0.4);
  }
  action.stop();
  character.instance.setEmotion("happy", 0);
  character.update(DT);
  assert.deepEqual([weightOf("browInnerUp"), weightOf("mouthSmileLeft")], [0, 0]);
});

test("layers hide objects and colour materials, and put them back", async () => {
  const character = await create();
  const { color } = character.scene
    .getObjectsByProperty("isMesh", true)
    .map((mesh) => (mesh as Mesh).material as MeshStandardMaterial)
    .find((material) => material.name === "body") as MeshStandardMaterial;
  const green = color.g;
  character.instance.applyPreset("Both");
  character.instance.skipEasing();
  character.update(DT);
  assert.deepEqual([character.bone("face")?.visible, color.toArray()], [false, [1, 0, 0]]);
  character.instance.setLayerParameter("Red", false);
  character.instance.setLayerParameter("Faceless", false);
  character.update(DT);
  assert(character.bone("face")?.visible);
  assertNear(color.g, green);
});

test("a copy of the scene moves on its own", async () => {
  const gltf = await modelOf(sample());
  const [original, copy] = [
    await Character.create(gltf, solver),
    await Character.create(gltf, solver, clone(gltf.scene)),
  ];
  const before = placeOf(original, "leftHand");
  copy.inputs.setPointing({ azimuth: 0, elevation: 60 });
  copy.update(5);
  assert(placeOf(copy, "leftHand").y > 1.6 && placeOf(original, "leftHand").equals(before));
});

test("another model is refused", async () => {
  const sword = await loadGlb(new URL("props/sword.glb", sample()));
  await assert.rejects(Character.create(sword, solver), /not the rig's/);
});
