import assert from "node:assert/strict";
import { test } from "node:test";
import { Batch, Character, type Detail, Inputs, Solver } from "rigsmith-three";
import { Matrix4, Object3D, type SkinnedMesh } from "three";
import { assertNear, modelOf, sample } from "./support.ts";

const DT = 1 / 60;
const solver = await Solver.load(sample());
const gltf = await modelOf(sample());
const joints: number[] = gltf.parser.json.skins[0].joints;
const { boneInverses } = (gltf.scene.getObjectByProperty("isSkinnedMesh", true) as SkinnedMesh).skeleton;

/** Each walks at its own point of the clip, and looks its own way. */
function crowd(count: number) {
  const instances = Array.from({ length: count }, (_, place) => {
    const instance = solver.instance();
    instance.crossFade("walk", 0);
    instance.seek(place / count);
    return instance;
  });
  const inputs = instances.map((_, place) => {
    const own = new Inputs();
    own.setLookAt({ x: place - 1, y: 1.5, z: 2 });
    return own;
  });
  return { instances, inputs };
}

test("less detail drops the face, and full detail brings it back", () => {
  const [hero, inputs] = [solver.instance(), new Inputs()];
  hero.setBlinking(false);
  hero.setEmotion("happy", 1);
  assert.equal(hero.detail(), "full");
  for (const detail of ["medium", "full", "distant", "full"] as const) {
    hero.setDetail(detail);
    for (let frame = 0; frame < 120; frame++) hero.update(DT, inputs);
    assert.equal(hero.detail(), detail);
    assert.equal(Math.max(...hero.shapeWeights()) > 0.1, detail === "full", detail);
  }
  assert.throws(() => hero.setDetail("far" as Detail));
});

test("a character takes its detail from its distance, and keeps it on a border", async () => {
  const character = await Character.create(await modelOf(sample()), solver);
  const camera = new Object3D().translateX(100);
  camera.updateMatrixWorld();
  character.detailByDistance = { camera, medium: 10, distant: 30 };
  const walk: [distance: number, detail: Detail][] = [
    [9.9, "full"],
    [10.1, "medium"],
    [9.9, "medium"],
    [29.9, "medium"],
    [30.1, "distant"],
    [29.9, "distant"],
    [26, "medium"],
    [8, "full"],
    [50, "distant"],
    [1, "full"],
  ];
  for (const [distance, detail] of walk) {
    character.scene.position.set(100, 0, distance);
    character.update(DT);
    assert.equal(character.instance.detail(), detail, `at ${distance}`);
  }
  character.detailByDistance = null;
  character.instance.setDetail("medium");
  character.update(DT);
  assert.equal(character.instance.detail(), "medium");
});

test("a distant character's bones move in every frame, and its layers still show", async () => {
  const character = await Character.create(await modelOf(sample()), solver);
  const thigh = character.bone("leftUpperLeg") as Object3D;
  character.animation = "rig";
  character.instance.crossFade("walk", 0);
  character.instance.setDetail("distant");
  for (let frame = 0; frame < 60; frame++) character.update(DT);
  character.instance.setLayerParameter("Faceless", true);
  for (let frame = 0; frame < 12; frame++) {
    const before = thigh.quaternion.clone();
    character.update(DT);
    assert(!thigh.quaternion.equals(before), `in frame ${frame}`);
  }
  assert.equal(character.bone("face")?.visible, false);
});

test("a batch gives the skinning matrices that three.js makes of each character", async () => {
  const { instances, inputs } = crowd(3);
  const batch = new Batch(joints, boneInverses);
  const matrices = new Float32Array(3 * batch.floatsPerInstance + 1).fill(7);
  for (let frame = 0; frame < 10; frame++) batch.update(instances, inputs, DT, matrices);
  assert.equal(matrices.at(-1), 7);
  for (const place of instances.keys()) {
    const character = await Character.create(await modelOf(sample()), solver);
    character.animation = "rig";
    character.instance.crossFade("walk", 0);
    character.instance.seek(place / 3);
    character.inputs.setLookAt({ x: place - 1, y: 1.5, z: 2 });
    for (let frame = 0; frame < 10; frame++) character.update(DT);
    const { skeleton } = character.scene.getObjectByProperty("isSkinnedMesh", true) as SkinnedMesh;
    character.scene.updateMatrixWorld();
    skeleton.update();
    assert.equal(skeleton.boneMatrices?.length, batch.floatsPerInstance);
    for (const [at, wanted] of skeleton.boneMatrices.entries()) {
      assertNear(matrices[place * batch.floatsPerInstance + at], wanted);
    }
  }
});

test("a batch follows a crowd that grows and shrinks, while the runtime's memory grows", () => {
  const batch = new Batch(joints, boneInverses);
  const { instances, inputs } = crowd(2);
  const matrices = new Float32Array(600 * batch.floatsPerInstance);
  const assertFresh = () => {
    batch.update(instances, inputs, DT, matrices);
    const wanted = instances.at(-1)?.modelMatrix(joints.at(-1) as number);
    const found = new Matrix4().fromArray(matrices, instances.length * batch.floatsPerInstance - 16);
    for (const [at, number] of found.elements.entries()) {
      assertNear(wanted?.clone().multiply(boneInverses.at(-1) as Matrix4).elements[at], number);
    }
  };
  assertFresh();
  const more = crowd(598);
  assertFresh();
  instances.push(...more.instances);
  inputs.push(...more.inputs);
  assertFresh();
  instances.length = inputs.length = 5;
  assertFresh();
});

test("a batch with no skin only updates, and instances can share their inputs", () => {
  const { instances } = crowd(2);
  const [alone, shared] = [instances[1]?.clone(), new Inputs()];
  new Batch().update(instances, [shared, shared], DT);
  new Batch(joints, boneInverses).update([], [], DT);
  alone?.update(DT, shared);
  assert.deepEqual(instances[1]?.readPose(), alone?.readPose());
});

test("a batch refuses what does not fit, and then moves nobody", () => {
  const [hero, gone, inputs] = [solver.instance(), solver.instance(), new Inputs()];
  hero.crossFade("walk", 0);
  gone.dispose();
  const batch = new Batch(joints, boneInverses);
  const matrices = new Float32Array(2 * batch.floatsPerInstance);
  const before = hero.saveState();
  assert.throws(() => new Batch(joints, boneInverses.slice(1)), { code: "length" });
  assert.throws(() => new Batch([-1], [new Matrix4()]), { code: "refused" });
  assert.throws(() => batch.update([hero], [], DT, matrices), { code: "length" });
  assert.throws(() => batch.update([hero], [inputs], DT, new Float32Array(16)), { code: "length" });
  assert.throws(() => batch.update([hero, gone], [inputs, inputs], DT, matrices), { code: "null" });
  assert.throws(() => batch.update([hero, hero], [inputs, inputs], DT, matrices), { code: "refused" });
  const beyond = new Batch([solver.boneCount], [new Matrix4()]);
  assert.throws(() => beyond.update([hero], [inputs], DT, matrices), { name: "RigsmithError" });
  assert.deepEqual(hero.saveState(), before);
});
