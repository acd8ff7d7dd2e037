// The enums of `rigsmith.gd`, as the three.js package names them.

import { type Limb, RigsmithError, type Target } from "../../../three/src/index.ts";
import type { Vector3Like } from "./values.ts";

export const SIDES = ["left", "right"] as const;
const LIMBS = ["leftFoot", "rightFoot", "leftHand", "rightHand"] as const;
export const EFFECTORS = [...LIMBS, "hips"] as const;
export const FOLLOWERS = ["gaze", "pointing", "aim"] as const;
export const EASINGS = ["smooth", "easeOut", "linear"] as const;
export const EXTENTS = ["eyes", "head", "torso", "body"] as const;
export const FINGERS = ["thumb", "index", "middle", "ring", "little"] as const;
export const DETAILS = ["full", "medium", "distant"] as const;
export const FACTORS = ["color", "emissive", "shade", "matcap", "rim", "outline", "uvScale", "uvOffset"] as const;
export const PROP_LOCATIONS = ["nowhere", "world", "socket", "hand", "otherGrip"] as const;
export const EVENT_KINDS = ["footDown", "footUp", "actionEnd", "marker"] as const;
export const PROBLEM_KINDS = [
  "missing",
  "outOfRange",
  "structure",
  "conflict",
  "noEffect",
  "limit",
  "unknownKey",
  "file",
] as const;
export const ID_KINDS = [
  "action",
  "blendParameter",
  "layerParameter",
  "emotion",
  "viseme",
  "grip",
  "secondHand",
  "carry",
  "override",
  "socket",
  "muzzle",
] as const;

export function choose<Name>(options: readonly Name[], code: number): Name {
  const name = options[code];
  if (name === undefined) throw new RigsmithError("refused", `${code} is no choice`);
  return name;
}

export const codeOf = (options: readonly string[], name: string | undefined) =>
  name === undefined ? undefined : options.indexOf(name);
export const limbOf = (code: number): Limb => LIMBS[code] ?? code - LIMBS.length;
export const limbCode = (limb: Limb | undefined) =>
  typeof limb === "number" ? LIMBS.length + limb : codeOf(LIMBS, limb);

export interface GodotTarget {
  kind: "world" | "local" | "angles" | "object";
  value: Vector3Like;
  object: number;
}

export function targetOf(target: GodotTarget | null): Target | null {
  if (!target) return null;
  const { kind, value, object } = target;
  const targets = {
    world: value,
    local: { local: value },
    angles: { azimuth: value.x, elevation: value.y },
    object: { object, offset: value },
  };
  return targets[kind];
}
