// Plays the run that rig-core/capi/tests/recording.rs records. Usage: replay.ts RIG CALLS FRAMES

import { readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { Character, Solver, Speech } from "rigsmith-three";
import { Vector3 } from "three";
import { frameOf, modelOf } from "./support.ts";

type Numbers = [number, number, number, number, number, number, number];
const LIMBS = ["leftFoot", "rightFoot", "leftHand", "rightHand"] as const;

const [rig, calls, out] = process.argv.slice(2) as [string, string, string];
const character = await Character.create(await modelOf(pathToFileURL(rig)), await Solver.load(pathToFileURL(rig)));
const { instance: hero, inputs, scene } = character;
const frames: number[][] = [];
character.animation = "rig";

for (const line of (await readFile(calls, "utf8")).trim().split("\n")) {
  const [verb, name, ...fields] = line.split("\t") as [string, string, ...string[]];
  const n = fields.map(Number) as Numbers;
  const point = new Vector3().fromArray(n);
  const verbs = {
    play: () => hero.play(name),
    speak: () => hero.speak(Speech.fromText(name)),
    emotion: () => hero.setEmotion(name, n[0]),
    layer: () => hero.setLayerParameter(name, n[0]),
    touch: () => inputs.setTouchPoint(0, point),
    skip: () => hero.skipEasing(),
    root: () => scene.position.copy(point),
    floor: () => inputs.setFloor(LIMBS[n[6] as 0], point, new Vector3().fromArray(n, 3)),
    air: () => inputs.clearFloor(LIMBS[n[0] as 0]),
    look: () => inputs.setLookAt(point, n[3]),
    point: () => inputs.setPointing(point, n[3]),
    aim: () => hero.aim(point),
    gesture: () => hero.gesture(name, n[0]),
    nod: () => hero.nod(n[0], n[1], n[2]),
    shake: () => hero.shake(n[0], n[1], n[2]),
    "hold-left": () => hero.setHandWeight("left", n[0], n[1]),
    grip: () => hero.setGripWeight(name, n[0], n[1]),
    parameter: () => hero.setBlendParameter(name, n[0]),
    override: () => hero.setOverrideWeight(name, n[0], n[1]),
    update: () => character.update(n[0]),
    frame: () => frames.push(frameOf(scene, character.nodes)),
  };
  verbs[verb as keyof typeof verbs]();
}
await writeFile(out, new Float32Array(frames.flat()));
