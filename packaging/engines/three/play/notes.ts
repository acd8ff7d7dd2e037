// What this rig cannot do in the game, and where in the editor to change that.

import type { Export } from "./load.ts";
import { feetOf } from "./rig.ts";

const SWITCHES = { feet: "Foot Contact", hands: "Hand Contact" };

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

function contactNotes({ rig }: Export): string[] {
  const groups = [...new Set(feetOf(rig).map((foot) => foot.group))].sort();
  if (groups.length === 0) {
    return ["It has no feet to put on the ground. Give them their roles in Setup, or add them in Contact > Limbs."];
  }
  const off = groups.flatMap((group) => {
    const { enabled, followGround } = rig.contact[group];
    const ground = groups.length > 1 ? `Follow the Ground for the ${group}` : "Follow the Ground";
    return [...unless(enabled, SWITCHES[group]), ...unless(followGround, ground)];
  });
  const list = new Intl.ListFormat("en-GB").format(off);
  return unless(off.length === 0, `Its feet do not follow the slopes. In Contact, switch on ${list}.`);
}

export function notesOn(loaded: Export): string[] {
  const { solver } = loaded.character.instance;
  const canWave = solver.gestureNames().some((name) => name === "wave" || name === "wave-left");
  return [
    ...gaitNotes(loaded),
    ...contactNotes(loaded),
    ...unless(loaded.held !== undefined, "It has no grip, so it holds nothing. Give it a prop in Poser."),
    ...unless(solver.roleBone("head") !== undefined, "It has no head to look or nod with. Give that role in Setup."),
    ...unless(canWave, 'It cannot wave. Give its arms their roles in Setup, or make a gesture "wave" in Motion.'),
    ...solver.problems().map(({ path, message }) => `${path}: ${message}`),
  ];
}
