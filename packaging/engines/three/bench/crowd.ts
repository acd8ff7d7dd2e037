// Times a crowd with a look and foot IK, in three.js alone and with Rigsmith, and checks that they reach one pose.
// Usage: npm run bench -- RIGSMITH, the path of that program. `packaging/engines/build-libraries three` comes first.

import assert from "node:assert/strict";
import { resolve } from "node:path";
import { type Bone, Matrix4, Vector3 } from "three";
import { boneOf, type Crowd, loadScene, SIDES, skeletonOf } from "./scene.ts";
import { withBatch, withCharacters } from "./with-rigsmith.ts";
import { withThree } from "./with-three.ts";

const COUNT = 200;
const [RUNS, FRAMES] = [41, 8];
/** CCD gets the fewest iterations that bring every ankle this near to its target, in metres. */
const ANKLE_TOLERANCE = 0.01;
const MOST_ITERATIONS = 64;
/** The solvers choose where a knee points, so their poses may differ by this much, in metres. */
const POSE_TOLERANCE = 0.05;
/** Points this far along a bone's axes show how it is turned, in metres. */
const LEVER = 0.1;

assert(process.argv[2], "Give the path of the program rigsmith.");
const scene = await loadScene(resolve(process.env.INIT_CWD ?? "", process.argv[2]));
const { bones, boneInverses } = skeletonOf(scene.gltf.scene);
const origin = new Vector3();
const levers = [origin, new Vector3(LEVER, 0, 0), new Vector3(0, LEVER, 0), new Vector3(0, 0, LEVER)];

/** How far apart two crowds of one put points near some of the skin's bones, at worst over a lap of the clip. */
function gap(crowds: Crowd[], among: number[], offsets: Vector3[]): number {
  const atRest = among.flatMap((bone) => {
    const joint = new Vector3().setFromMatrixPosition((boneInverses[bone] as Matrix4).clone().invert());
    return offsets.map((offset) => ({ bone, point: joint.clone().add(offset) }));
  });
  let worst = 0;
  for (const _ of scene.targets) {
    for (const crowd of crowds) crowd.update();
    for (const { bone, point } of atRest) {
      const skinned = (crowd: Crowd) =>
        point.clone().applyMatrix4(new Matrix4().fromArray(crowd.matrices(0), 16 * bone));
      const [first, second] = crowds.map(skinned) as [Vector3, Vector3];
      worst = Math.max(worst, first.distanceTo(second));
    }
  }
  return worst;
}

const millimetres = (metres: number) => `${(1000 * metres).toFixed(2)} mm`;
const ankles = SIDES.map((side) => bones.indexOf(boneOf(scene, scene.gltf.scene, `${side}Foot`) as Bone));
const ankleGap = (iterations: number) =>
  gap([withBatch(scene, 1, "full"), withThree(scene, 1, iterations)], ankles, [origin]);

let iterations = 1;
while (ankleGap(iterations) > ANKLE_TOLERANCE) {
  assert(++iterations <= MOST_ITERATIONS, "CCD does not bring the ankles to where Rigsmith has them.");
}
console.log(`${scene.name}: ${bones.length} bones, clip "${scene.clip.name}" with ${scene.clip.tracks.length} tracks`);
console.log(`CCD's ankles are ${millimetres(ankleGap(1))} off after 1 iteration`);
console.log(`CCD's ankles are ${millimetres(ankleGap(iterations))} off after ${iterations}`);
const others = { "three.js": withThree(scene, 1, iterations), Character: await withCharacters(scene, 1, "full") };
for (const [name, other] of Object.entries(others)) {
  const apart = gap([withBatch(scene, 1, "full"), other], [...bones.keys()], levers);
  console.log(`The poses of Batch and ${name} are at most ${millimetres(apart)} apart`);
  assert(apart < POSE_TOLERANCE, "They do not reach the same pose, so their times cannot be compared.");
}

const cases: Record<string, Crowd> = {
  [`three.js, CCD of ${iterations}`]: withThree(scene, COUNT, iterations),
  "three.js, CCD of 1, which misses": withThree(scene, COUNT, 1),
  "Batch.update": withBatch(scene, COUNT, "full"),
  "Character.update": await withCharacters(scene, COUNT, "full"),
  "Batch.update, distant": withBatch(scene, COUNT, "distant"),
  "Character.update, distant": await withCharacters(scene, COUNT, "distant"),
};
const least = new Map<string, number>();
// They take turns, so that a busy moment of the machine spoils none of them alone.
for (let run = 0; run < RUNS; run++) {
  for (const [label, crowd] of Object.entries(cases)) {
    const start = performance.now();
    for (let frame = 0; frame < FRAMES; frame++) crowd.update();
    least.set(label, Math.min(least.get(label) ?? Infinity, (performance.now() - start) / FRAMES));
  }
}
console.log(`A frame of ${COUNT} characters:`);
const [reference = 0] = least.values();
for (const [label, milliseconds] of least) {
  const speed = (reference / milliseconds).toFixed(1);
  console.log(`${label.padEnd(34)}${milliseconds.toFixed(2).padStart(8)} ms${speed.padStart(8)}x`);
}
