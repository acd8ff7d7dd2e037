// What the runtime says of a rig's feet and its travel, asked once of an instance that is never shown.

import { Inputs, type Instance, type Limb, type Solver } from "rigsmith-three";
import { Vector3 } from "three";
import { ACTION, PARAMETER, WALK } from "./locomotion.ts";

/** In the model's units: a plane this far under its origin touches no foot. */
const FAR_BELOW = 500;

function asking<Answer>(solver: Solver, ask: (instance: Instance, inputs: Inputs) => Answer): Answer {
  const [instance, inputs] = [solver.instance(), new Inputs()];
  const answer = ask(instance, inputs);
  instance.dispose();
  inputs.dispose();
  return answer;
}

/** The height along `up` of its lowest sole at rest, in model space. Nothing if it has no feet. */
export function soleLevel(solver: Solver, up: Vector3): number | undefined {
  return asking(solver, (instance, inputs) => {
    const rest = instance.readPose();
    const limbs: Limb[] = ["leftFoot", "rightFoot"];
    for (let additional = 0; instance.contact(additional); additional++) {
      limbs.push(additional);
    }
    for (const limb of limbs) {
      inputs.setFloor(limb, up.clone().multiplyScalar(-FAR_BELOW), up);
    }
    instance.updateFrom(rest, 0, inputs);
    const heights = limbs.flatMap((limb) => instance.contact(limb)?.height ?? []);
    return heights.length > 0 ? Math.min(...heights) - FAR_BELOW : undefined;
  });
}

/** Its walk's velocity in model space, by its steps and by its root motion. Each is zero if it has none. */
export function walkOf(solver: Solver): { steps: Vector3; rootMotion: Vector3 } {
  return asking(solver, (instance, inputs) => {
    const seconds = 0.25;
    if (solver.actionNames().includes(ACTION)) {
      instance.setRootMotionApplied(false);
      instance.setBlendParameter(PARAMETER, WALK);
      instance.crossFade(ACTION, 0);
      instance.settle(inputs);
      instance.update(seconds, inputs);
    }
    const rootMotion = new Vector3().copy(instance.rootMotion().position).divideScalar(seconds);
    return { steps: instance.clipVelocity(), rootMotion };
  });
}
