// What this rig cannot do in the game, and where in the editor to change that.

import type { Hero } from "./hero.ts";
import type { Export } from "./load.ts";

const unless = (isFine: boolean, note: string) => (isFine ? [] : [note]);

function gaitNotes({ gaits }: Export): string[] {
  if (gaits === "action") {
    return [];
  }
  return [
    gaits.length > 0
      ? `It has no action "locomotion", so it plays the clips ${gaits.join(", ")}. Motion > Walk to Run makes one.`
      : `It slides, since it has no action "locomotion" and no clip named for a walk or a run. Press Motion > Walk to Run.`,
  ];
}

export function notesOn(loaded: Export, hero: Hero): string[] {
  const { solver } = loaded.character.instance;
  const canWave = solver.gestureNames().some((name) => name === "wave" || name === "wave-left");
  const hasWalk = loaded.gaits === "action" || loaded.gaits.length > 0;
  return [
    ...loaded.doubts,
    ...gaitNotes(loaded),
    ...unless(
      !(hero.glides && hasWalk),
      "It slides, since its walk neither travels nor has steps that the runtime can follow. Check its legs in Contact.",
    ),
    ...unless(
      hero.hasFeet,
      "It has no feet to put on the ground. Give them their roles in Setup, or add them in Contact > Limbs.",
    ),
    ...unless(loaded.held !== undefined, "It has no grip, so it holds nothing. Give it a prop in Poser."),
    ...unless(solver.roleBone("head") !== undefined, "It has no head to look or nod with. Give that role in Setup."),
    ...unless(canWave, 'It cannot wave. Give its arms their roles in Setup, or make a gesture "wave" in Motion.'),
  ];
}
