// Gives every rig the same control: an action that a parameter takes from standing, through walking, to running.

import type { Solver } from "rigsmith-three";
import type { Rig } from "./rig.ts";

export const ACTION = "locomotion";
export const PARAMETER = "speed";
export const [IDLE, WALK, RUN] = [0, 0.5, 1];
const STILL = "locomotion, held still";

/** The rig's own action, or else the clips that stand in for it. With none, it cannot walk. */
export type Gaits = "action" | string[];

/** The shortest name that fits, so that "Walk" wins over "Walk_Backwards". */
function clipLike(solver: Solver, pattern: RegExp): string | undefined {
  const fitting = solver.clipNames().filter((name) => pattern.test(name));
  return fitting.sort((a, b) => a.length - b.length)[0];
}

/** A blend such as the editor's Walk to Run makes. With no idle, it stands in the first frame of its walk. */
function blendOfClips(solver: Solver) {
  const patterns = [/idle|stand(?!.*up)/i, /walk/i, /run|jog|sprint/i];
  const [idle, walk, run] = patterns.map((pattern) => clipLike(solver, pattern));
  const slowest = idle ?? walk ?? run;
  const inputs = [
    { source: idle ?? STILL, at: [IDLE, 0] },
    { source: walk ?? run ?? idle, at: [WALK, 0] },
    { source: run ?? walk ?? idle, at: [RUN, 0] },
  ];
  const actions = {
    [STILL]: { kind: "speed", amount: 0, inputs: [{ source: slowest }] },
    [ACTION]: { kind: "blend1d", parameter: PARAMETER, inputs, rootMotion: true },
  };
  const gaits = walk || run ? [idle, walk, run].flatMap((gait) => gait ?? []) : [];
  return { actions: slowest ? actions : {}, gaits };
}

/** The solver of a copy of the rig, in which the action's travel is root motion and the parameter does not ease. */
export function withLocomotion(rig: Rig, solverOf: (rig: Rig) => Solver): { solver: Solver; gaits: Gaits } {
  const [plain, { motion }] = [solverOf(rig), rig];
  const { actions, gaits } =
    plain.actionNames().includes(ACTION) && plain.blendParameterNames().includes(PARAMETER)
      ? { actions: { [ACTION]: { ...motion.actions[ACTION], rootMotion: true } }, gaits: "action" as const }
      : blendOfClips(plain);
  plain.dispose();
  // The game eases it, and so knows each frame's pace.
  const parameters = { ...motion.parameters, [PARAMETER]: { min: IDLE, max: RUN, easeSeconds: 0 } };
  const solver = solverOf({ ...rig, motion: { ...motion, parameters, actions: { ...motion.actions, ...actions } } });
  return { solver, gaits };
}
