// How fast the ground must go by for the feet not to skate, measured by playing the action out of sight.

import { Inputs, type Solver } from "rigsmith-three";
import { Vector3 } from "three";
import { ACTION, PARAMETER } from "./locomotion.ts";
import type { Foot } from "./rig.ts";

const DT = 1 / 60;
const FRAMES = 180;
/** A foot is planted while it is in this lowest part of its rise and fall. */
const PLANTED = 0.15;

const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1] ?? 0;

/** The body's velocity as seen from a foot on this path, in each frame that it is planted. */
function pushes(path: Vector3[], up: Vector3): Vector3[] {
  const heights = path.map((place) => place.dot(up));
  const limit = (1 - PLANTED) * Math.min(...heights) + PLANTED * Math.max(...heights);
  return path.flatMap((place, frame) => {
    const next = path[frame + 1];
    return next && Math.max(place.dot(up), next.dot(up)) <= limit ? place.clone().sub(next).divideScalar(DT) : [];
  });
}

/** At one value of the parameter, in model space. It is the root motion, or for clips on the spot, the feet's push. */
export function velocityAt(speed: number, solver: Solver, feet: Foot[], up: Vector3): Vector3 {
  const [probe, inputs, rootMotion] = [solver.instance(), new Inputs(), new Vector3()];
  const paths = feet.map(({ bone }) => ({ bone, places: [] as Vector3[] }));
  probe.setRootMotionApplied(false);
  probe.setBlendParameter(PARAMETER, speed);
  probe.crossFade(ACTION, 0);
  for (let frame = 0; frame < FRAMES; frame++) {
    probe.update(DT, inputs);
    rootMotion.addScaledVector(probe.rootMotion().position, 1 / (FRAMES * DT));
    for (const { bone, places } of paths) {
      places.push(new Vector3().setFromMatrixPosition(probe.modelMatrix(bone)));
    }
  }
  probe.dispose();
  inputs.dispose();
  const all = paths.flatMap(({ places }) => pushes(places, up));
  const medianAlong = (axis: number) => median(all.map((velocity) => velocity.getComponent(axis)));
  const push = new Vector3().fromArray([0, 1, 2].map(medianAlong));
  // A blend of a clip that travels with one that does not has only a part of its pace as root motion.
  return (rootMotion.length() > 0.8 * push.length() ? rootMotion : push).projectOnPlane(up);
}
