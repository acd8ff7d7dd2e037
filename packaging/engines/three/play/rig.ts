// What the game reads of a rig file. The export's rig.schema.json describes all of it.

import type { Extent, Limb, Side } from "rigsmith-three";

type Group = "feet" | "hands";
/** Keys of `bones`: the ankle, and the base of the toes. */
type Chain = { end: string | null; base: string | null };
type Settings = { enabled: boolean; followGround: boolean; type: string; bottom: number; left: Chain; right: Chain };

export interface Rig {
  model: string;
  clipData: string;
  bones: Record<string, { node: number }>;
  contact: Record<Group, Settings> & {
    additional: (Chain & { group: Group })[];
  };
  posables: Record<string, { model: string }>;
  grips: Record<string, { posable: string; hand: Side; secondHand: object | null }>;
  motion: { actions: Record<string, object>; parameters: Record<string, object>; gaze: { extent: Extent } };
}

export interface Foot {
  limb: Limb;
  bone: number;
  /** Whose settings it has. An animal's front legs have the hands'. */
  group: Group;
  /** At rest, the sole is `depth` under this bone. */
  sole: { bone: number; depth: number };
}

/** A humanoid's two, or a creature's additional limbs. */
export function feetOf({ contact, bones }: Rig): Foot[] {
  const limbs: (Chain & Pick<Foot, "limb" | "group">)[] = [
    { ...contact.feet.left, limb: "leftFoot", group: "feet" },
    { ...contact.feet.right, limb: "rightFoot", group: "feet" },
    ...contact.additional.map((settings, limb) => ({ ...settings, limb })),
  ];
  return limbs.flatMap(({ end, base, limb, group }) => {
    const [{ type, bottom }, bone] = [contact[group], bones[end ?? ""]?.node];
    const toes = type === "hoof" || type === "toeBase" ? bones[base ?? ""]?.node : undefined;
    return bone === undefined ? [] : [{ limb, group, bone, sole: { bone: toes ?? bone, depth: bottom } }];
  });
}
