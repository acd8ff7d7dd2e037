import assert from "node:assert/strict";
import { cp, mkdtemp, readFile, rm, truncate } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Ghost, Inputs, type Instance, type Limb, Solver, Speech, type StagePose } from "rigsmith-three";
import { Vector3 } from "three";
import { assertNear, sample } from "./support.ts";

const solver = await Solver.load(sample());
const bone = (role: string) => solver.roleBone(role) as number;
const placeOf = (hero: Instance, role: string) => new Vector3().setFromMatrixPosition(hero.modelMatrix(bone(role)));

test("every function of the module refuses nulls", async () => {
  const bytes = await readFile(new URL(import.meta.resolve("rigsmith-three/rigsmith.wasm")));
  const rigsmith = { on_stage: assert.fail, on_distance: assert.fail, on_posable: assert.fail };
  const { exports } = (await WebAssembly.instantiate(bytes, { rigsmith })).instance;
  const names = Object.keys(exports).filter((name) => /^rigsmith_(?!wasm|abi|last)/.test(name));
  assert(names.length > 90);
  for (const name of names) {
    assert.equal((exports[name] as () => number)(), name.endsWith("_free") ? 0 : -1, name);
  }
});

test("mistakes throw with a code and a message", async () => {
  const [hero, inputs] = [solver.instance(), new Inputs()];
  assert.throws(() => hero.play("möönwalk"), { code: "refused", message: /no action or clip "möönwalk"/ });
  assert.throws(() => hero.updateFrom(new Float32Array(10 * solver.boneCount + 1), 0, inputs), { code: "length" });
  assert.throws(() => hero.local(solver.findBone("tail") as number), { code: "refused" });
  assert.throws(() => inputs.clearFloor("left" as Limb), /not one of: leftFoot/);
  assert.throws(() => inputs.setLookAt({ x: Number.NaN, y: 0, z: 0 }), /finite/);
  await assert.rejects(Solver.load(new URL("rig.schema.json", sample())), {
    code: "data",
    message: /rig\.schema\.json/,
  });
  hero.dispose();
  hero.dispose();
  assert.throws(() => hero.update(0, inputs), { code: "null" });
});

test("damaged clip data is blamed on its own file", async (context) => {
  const folder = await mkdtemp(join(tmpdir(), "rigsmith-"));
  context.after(() => rm(folder, { recursive: true }));
  await cp(new URL(".", sample()), folder, { recursive: true });
  await truncate(join(folder, "sample.clips.bin"), 100);
  await assert.rejects(Solver.load(pathToFileURL(join(folder, "sample.rig.json"))), /sample\.clips\.bin: /);
});

test("errors and problems have kinds", async () => {
  const rig = await readFile(new URL(sample()), "utf8");
  const clips = await readFile(new URL("sample.clips.bin", sample()));
  const flawed = new TextEncoder().encode(rig.replace('"torsoReference": "', '"torsoReference": "no '));
  const half = clips.subarray(0, clips.length >> 1);
  assert.throws(() => Solver.fromExport(flawed, half), { code: "data", kind: "damaged" });
  await assert.rejects(Solver.load(new URL("rig.schema.json", sample())), { kind: "unsupported" });
  assert.throws(() => solver.instance().play("moonwalk"), { kind: "notFound" });
  assert.throws(() => new Inputs().setLookAt({ x: Number.NaN, y: 0, z: 0 }), { kind: "invalid" });
  const problems = Solver.fromExport(flawed, clips).problems();
  assert.deepEqual(
    problems.map(({ path, kind }) => ({ path, kind })),
    [{ path: "hold.torsoReference", kind: "missing" }],
  );
});

test("names and reports come out whole", () => {
  const [hero, inputs] = [solver.instance(), new Inputs()];
  assert.deepEqual([solver.problems(), solver.gripNames(), solver.blendParameterNames()], [[], ["sword"], ["speed"]]);
  assert(solver.shapeNames().some(({ mesh, name }) => mesh === "face" && name === "cheekPuff"));
  hero.setPace("aim", 2, "linear");
  hero.play("idle");
  hero.setHandWeight("left", 1);
  hero.addLayers({ name: "Extra", parameters: { größe: 3 } });
  hero.speak(
    Speech.fromCues([
      [0, "aa"],
      [2, "sil"],
    ]),
  );
  inputs.setFloor("leftFoot", { x: 0, y: 0.1, z: 0 }, { x: 0, y: 1, z: 0 });
  hero.settle(new Inputs(inputs));
  assert.deepEqual(
    [hero.pace("aim"), hero.action(), hero.holdStatus(), hero.layerParameter("größe"), hero.isSpeaking()],
    [{ seconds: 2, easing: "linear" }, "idle", { active: 1, pinned: 1 }, 3, true],
  );
  assert.deepEqual(
    [hero.contact("leftFoot")?.isDown, hero.contact("rightFoot")?.height, hero.contact(0)],
    [true, undefined, undefined],
  );
  assertNear(hero.contact("leftFoot")?.height, 0, 1e-3);
  assertNear(hero.material(solver.materialNames().indexOf("body")).roughness, 0.55);
  assert.equal(hero.layerStates()[0]?.layer, "Red");
  const nearest = hero.nearestGrip("sword", "right", {});
  assert.equal(nearest?.grip, "sword");
  assertNear(nearest.snapped.position.distanceTo(hero.propTransform("sword").position), 0);
  assert.equal(Speech.fromRhubarb('{"mouthCues": [{"start": 0, "end": 2, "value": "D"}]}').seconds, 2);
});

test("a prop is picked up, holstered and put down, and a finger moves on top of the grip", () => {
  const [hero, inputs] = [solver.instance(), new Inputs()];
  const table = { position: { x: -0.25, y: 1, z: 0.35 } };
  const fromTable = () => hero.propTransform("sword").position.distanceTo(table.position);
  assert.throws(() => hero.pickUp("sword", null, 1), /cannot pick up/);
  hero.pickUp("sword", table, 1);
  hero.update(0.25, inputs);
  assert.deepEqual([hero.isHandling("sword"), hero.propLocation("sword")], [true, "world"]);
  assertNear(fromTable(), 0);
  hero.update(1, inputs);
  assert.deepEqual([hero.isHandling("sword"), hero.propLocation("sword")], [false, "hand"]);
  assert.throws(() => hero.handOver("sword", "sword", 1), /cannot hand over/);

  const knuckle = () => hero.local(solver.roleBone("rightIndexProximal") ?? -1).quaternion;
  const closed = knuckle();
  hero.setFingerCurl("right", "index", -1);
  hero.update(0, inputs);
  assert.ok(knuckle().angleTo(closed) > 0.3);

  assert.ok(solver.socketNames().includes("leftHip"));
  hero.holster("sword", "leftHip", 1);
  hero.settle(inputs);
  assert.equal(hero.propLocation("sword"), "socket");
  assert.ok(hero.propTransform("sword").position.distanceTo(hero.socketTransform("leftHip").position) < 0.2);
  hero.pickUp("sword", null, 0);
  hero.putDown("sword", table, 1);
  hero.settle(inputs);
  assertNear(fromTable(), 0);
});

test("each kind of target, a captured pose and another skeleton give the same look", () => {
  const point = { x: 30, y: 1.6, z: 30 };
  const bones = Array.from({ length: solver.boneCount }, (_, index) => ({
    name: solver.boneName(index),
    parent: solver.boneParent(index),
    rest: solver.boneRest(index),
  }));
  const [first, ...others] = [point, { local: point }, { azimuth: 45, elevation: 0 }, { object: 3 }].map((target) => {
    const [hero, inputs] = [solver.forSkeleton(bones).instance(), new Inputs()];
    inputs.setObject(3, { position: point });
    inputs.setGaze(target);
    hero.settle(inputs);
    return hero;
  }) as [Instance, ...Instance[]];
  const [copy, values] = [solver.instance(), first.capturePose()];
  copy.setPoseOverride(
    values,
    values.map(() => 1),
  );
  copy.settle(new Inputs());
  assert(placeOf(first, "leftEye").x > 0.06);
  // The copy breathes and sways on top of a pose that already does.
  for (const other of [...others, copy, first.clone()]) {
    assertNear(placeOf(other, "leftEye").distanceTo(placeOf(first, "leftEye")), 0, other === copy ? 0.02 : 0.002);
  }
});

test("a stage changes the pose, can run another character, and may throw", () => {
  const [hero, other, inputs] = [solver.instance(), solver.instance(), new Inputs()];
  const stages: number[] = [];
  let kept: StagePose | undefined;
  hero.updateWith(hero.readPose(), 0, inputs, (stage, pose) => {
    other.updateWith(null, 0, inputs, (inner) => stages.push(10 * stage + inner));
    const hips = pose.local(bone("hips"));
    hips.position.y += 1;
    pose.setLocal(bone("hips"), hips);
    pose.turn(bone("head"), { x: 0, y: 1, z: 0, w: 1 });
    assert(pose.modelMatrix(bone("head")).elements[13] > 2);
    assert.throws(() => hero.dispose(), { code: "busy" });
    kept = pose;
  });
  assert.deepEqual(stages, [0, 9, 90, 99]);
  assert(placeOf(hero, "leftEye").y > 3 && placeOf(hero, "leftEye").x < 0);
  assert.throws(() => kept?.local(0), { code: "null" });
  assert.throws(() => hero.updateWith(null, 0, inputs, () => assert.fail("mine")), /mine/);
  hero.update(0, inputs);
});

test("a ghost closes on the game's colliders", () => {
  const [hero, inputs, ghost] = [solver.instance(), new Inputs(), new Ghost(solver, "left")];
  hero.update(0, inputs);
  const [open, position] = [
    placeOf(hero, "leftMiddleDistal"),
    placeOf(hero, "leftMiddleProximal").add({ x: 0, y: -0.06, z: 0 }),
  ];
  const heard: (string | null)[] = [];
  let asked = 0;
  const ball = (point: Vector3) => point.distanceTo(position) - 0.035;
  ghost.onSetPosable((posable) => heard.push(posable));
  ghost.setPosable(null);
  assert(!ghost.close(hero, { position }, ball));
  ghost.setPosable("ball");
  assert(ghost.close(hero, { position }, ball, [{ layer: "default", distance: () => 100 + ++asked }]));
  ghost.apply(hero);
  hero.update(0, inputs);
  assert.deepEqual(heard, [null, "ball"]);
  assert(asked > 0 && ghost.wrist().position.distanceTo(position) < 0.2);
  assert(placeOf(hero, "leftMiddleDistal").distanceTo(open) > 0.01);
});

test("it goes on working as the memory grows", () => {
  const crowd = Array.from({ length: 3000 }, () => solver.instance());
  const [hero, inputs] = [crowd.at(-1) as Instance, new Inputs()];
  assert.throws(() => hero.play("x".repeat(1e7)), { code: "refused" });
  hero.play("walk");
  hero.update(0.5, inputs);
  assertNear(placeOf(hero, "head").y, 1.55, 0.15);
});

test("a marker is an event, and a seek passes none", () => {
  const [hero, inputs] = [solver.instance(), new Inputs()];
  hero.play("idle");
  hero.inertialize("wave", 0.2);
  hero.update(0.75, inputs);
  const { secondsAgo, ...marker } = hero.events()[0] ?? assert.fail("no event");
  assert.deepEqual(marker, { kind: "marker", limb: undefined, name: solver.markerNames()[0] });
  assert(Math.abs(secondsAgo - 0.25) < 1e-4);
  hero.seek(3.5);
  hero.update(0, inputs);
  assert.deepEqual([hero.events().length, hero.droppedEvents(), hero.actionProgress()], [0, 0, 3.5]);
});

test("the feet stand on what the probes meet, and a hit that is no place is refused", () => {
  const [hero, inputs] = [solver.instance(), new Inputs()];
  const normal = { x: -0.3, y: 1, z: 0 };
  hero.play("idle");
  for (let frame = 0; frame < 60; frame++) {
    hero.update(1 / 60, inputs);
    hero.castProbes(inputs, ({ origin }) => ({ point: origin.clone().setY(0.3 * origin.x), normal }));
  }
  const across = placeOf(hero, "leftFoot").sub(placeOf(hero, "rightFoot"));
  assertNear(across.y / across.x, 0.3, 0.02);
  const { id, origin } = hero.probes()[0] ?? assert.fail("there should be a probe");
  assert(hero.setHit(inputs, id, null));
  assert(!hero.setHit(inputs, id, { point: { x: 0, y: Number.NaN, z: 0 }, normal }));
  assert(!hero.setHit(inputs, id, { point: origin, normal, object: 3 }));

  hero.setGrounded(false);
  hero.setSpeedFactorApplied(true);
  inputs.setFloorObject("leftFoot", 3);
  hero.crossFade("walk", 0);
  hero.update(1 / 60, inputs);
  assert.deepEqual([hero.probes().length, hero.speedFactor()], [0, 1]);
  assertNear(hero.clipVelocity().z, 1.2, 0.05);
});

test("wind bends the sample's one spring, and its weight takes that away", () => {
  const [hero, inputs] = [solver.instance(), new Inputs()];
  const tip = () => hero.local(bone("leftLittleDistal")).quaternion;
  hero.update(0, inputs);
  const still = tip();
  assert.throws(() => inputs.setWind({ x: Number.NaN, y: 0, z: 0 }), /wind/);
  inputs.setWind({ x: 0, y: 0, z: 5 });
  hero.resetSprings();
  hero.update(0, inputs);
  assert.ok(tip().angleTo(still) > 0.2);
  hero.setSpringWeight(0);
  hero.update(0, inputs);
  assertNear(tip().angleTo(still), 0, 1e-3);
});
