import * as C from "./generated.ts";
import { abi, check, OUT, reserve } from "./module.ts";
import { floatAt, type Limb, textAt, wordAt } from "./values.ts";

const MAX_EVENTS = 32;
/** Where the fields of a RigsmithEvent are, in bytes. */
const LAYOUT = { name: 0, kind: 8, limb: 12, secondsAgo: 16, size: 20 };
const KINDS = {
  [C.EVENT_OTHER]: "other",
  [C.EVENT_FOOT_DOWN]: "footDown",
  [C.EVENT_FOOT_UP]: "footUp",
  [C.EVENT_ACTION_END]: "actionEnd",
  [C.EVENT_MARKER]: "marker",
} as const;
const NAMED_LIMBS: Record<number, Limb> = {
  [C.LIMB_LEFT_FOOT]: "leftFoot",
  [C.LIMB_RIGHT_FOOT]: "rightFoot",
  [C.LIMB_LEFT_HAND]: "leftHand",
  [C.LIMB_RIGHT_HAND]: "rightHand",
};

/** Later versions may add more. */
export type EventKind = (typeof KINDS)[keyof typeof KINDS];

/** Something that happened during the last update. */
export interface InstanceEvent {
  kind: EventKind;
  /** The foot that came down or lifted. */
  limb: Limb | undefined;
  /** Of the marker, or of the action that ended. It is empty for a foot. */
  name: string;
  /** How long before the end of the update it happened. */
  secondsAgo: number;
}

const NO_EVENTS: readonly InstanceEvent[] = Object.freeze([]);

function eventAt(start: number): InstanceEvent {
  const kind = KINDS[wordAt(start + LAYOUT.kind) as keyof typeof KINDS] ?? "other";
  const limb = wordAt(start + LAYOUT.limb);
  return {
    kind,
    limb: kind === "footDown" || kind === "footUp" ? (NAMED_LIMBS[limb] ?? limb - C.LIMB_ADDITIONAL) : undefined,
    name: textAt(start + LAYOUT.name),
    secondsAgo: floatAt(start + LAYOUT.secondsAgo),
  };
}

export function eventsOf(instance: number): readonly InstanceEvent[] {
  const functions = abi();
  const start = reserve(MAX_EVENTS * LAYOUT.size);
  check(functions.rigsmith_instance_events(instance, start, MAX_EVENTS, OUT));
  const length = Math.min(wordAt(OUT), MAX_EVENTS);
  return length === 0 ? NO_EVENTS : Array.from({ length }, (_, index) => eventAt(start + index * LAYOUT.size));
}
