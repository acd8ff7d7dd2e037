import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { Character, type Id, Inputs, Solver } from "rigsmith-three";
import { assertNear, modelOf, sample } from "./support.ts";

const DT = 1 / 60;
const solver = await Solver.load(sample());
const inputs = new Inputs();

test("the runtime names an export's files, and a grip's prop and hand", async () => {
  assert.equal(Solver.clipDataFile(await readFile(sample())), "sample.clips.bin");
  assert.deepEqual(
    [solver.modelFile(), solver.gripProp("sword"), solver.gripPropFile("sword"), solver.gripHand("sword")],
    ["sample.glb", "sword", "props/sword.glb", "right"],
  );
  const model = await readFile(new URL("sample.glb", sample()));
  assert(!solver.hasFileChanged("sample.glb", model) && solver.hasFileChanged("sample.glb", model.subarray(1)));
  assert(solver.hasSprings() && !solver.hasConstraints() && !solver.withSettings({ springs: null }).hasSprings());
  assert.throws(() => solver.gripHand("axe"), { kind: "notFound" });
});

test("ids do what names do", () => {
  solver.prepare();
  const hero = solver.instance();
  const sword = solver.id("grip", "sword") as Id;
  assert.equal(solver.id("secondHand", "sword"), undefined);
  hero.playId(solver.id("action", "move") as Id);
  hero.setValue(sword, 1, 1);
  hero.place(sword, { position: { x: -0.2, y: 1.1, z: 0.3 } });
  hero.update(0.5, inputs);
  assert.equal(hero.action(), "move");
  assertNear(hero.value(sword), 0.5);
  assert.deepEqual(hero.transform(sword), hero.propTransform("sword"));
  assertNear(hero.transform(sword).position.y, 1.1);
  assert.throws(() => hero.playId(sword), { kind: "notFound" });
});

test("the game's shape weights go with its pose", () => {
  const [hero, own] = [solver.instance(), new Inputs()];
  own.setShapeWeights(Float32Array.of(0.25));
  hero.updateFrom(hero.readPose(), 0, own);
  assert.equal(hero.shapeWeights()[0], 0.25);
});

test("a loaded state carries on as the saved one", () => {
  const [saved, loaded] = [solver.instance(), solver.instance()];
  saved.play("move");
  saved.update(0.4, inputs);
  const bytes = saved.saveState();
  assert.throws(() => loaded.loadState(bytes.subarray(1)), { kind: "damaged" });
  loaded.loadState(bytes);
  for (const hero of [saved, loaded]) {
    hero.update(DT, inputs);
  }
  assert.deepEqual(loaded.readPose(), saved.readPose());
});

test("a character goes on with a new export, and lets go of a grip that is gone", async () => {
  const character = await Character.create(await modelOf(sample()), solver);
  character.animation = "rig";
  character.instance.play("move");
  character.hold("sword", character.scene.clone());
  character.update(0.4);
  const [progress, changed] = [character.instance.actionProgress(), solver.withSettings({ grips: null })];
  character.reload(changed);
  character.update(0);
  assert.equal(character.instance.solver, changed);
  assertNear(character.instance.actionProgress(), progress);
});
