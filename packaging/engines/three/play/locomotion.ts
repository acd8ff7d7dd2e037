// Gives every rig the same control: an action that a parameter takes from standing, through walking, to running.

import type { Solver } from "rigsmith-three";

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

/**
 * What the game changes in a rig. The action's travel is root motion, the feet are placed, and a look leaves the turning
 * of the body to the player.
 */
export function settingsFor(solver: Solver): { settings: object; gaits: Gaits } {
  const hasAction = solver.actionNames().includes(ACTION) && solver.blendParameterNames().includes(PARAMETER);
  const { actions, gaits } = hasAction
    ? { actions: { [ACTION]: { rootMotion: true } }, gaits: "action" as const }
    : blendOfClips(solver);
  // The game eases it, and so can brake for a wall.
  const parameters = { [PARAMETER]: { value: IDLE, min: IDLE, max: RUN, easeSeconds: 0 } };
  // Placement does the work of the last two. An animal's front legs have the hands' settings.
  const on = { enabled: true, followGround: false, plant: false };
  const motion = { parameters, actions, gaze: { orientation: false } };
  return { settings: { placement: { enabled: true }, contact: { feet: on, hands: on }, motion }, gaits };
}
