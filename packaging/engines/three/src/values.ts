// Values on their way into the module's memory and out of it, laid out as rigsmith.h has them.

import { type Matrix4, Quaternion, type QuaternionLike, Vector3, type Vector3Like } from "three";
import type { Pointer } from "./generated.ts";
import * as C from "./generated.ts";
import { check, decode, heap, OUT, RigsmithError, reserve } from "./module.ts";

/** An Object3D is one. What is left out is the identity. */
export interface TransformLike {
  position?: Vector3Like;
  quaternion?: QuaternionLike;
  scale?: Vector3Like;
}

/** An Object3D is one. */
export interface Transform {
  position: Vector3;
  quaternion: Quaternion;
  scale: Vector3;
}

/** What to look, point or aim at. */
export type Target =
  /** A point in the world. */
  | Vector3Like
  /** A point in model space, which goes along with the character. */
  | { local: Vector3Like }
  /** Degrees to the character's left, and up. */
  | { azimuth: number; elevation: number }
  /** A point on an object that `Inputs.setObject` places. */
  | { object: number; offset?: Vector3Like };

const SIDES = { left: C.SIDE_LEFT, right: C.SIDE_RIGHT };
const LIMBS = {
  leftFoot: C.LIMB_LEFT_FOOT,
  rightFoot: C.LIMB_RIGHT_FOOT,
  leftHand: C.LIMB_LEFT_HAND,
  rightHand: C.LIMB_RIGHT_HAND,
};
export const REACH_EFFECTORS = {
  leftFoot: C.REACH_LEFT_FOOT,
  rightFoot: C.REACH_RIGHT_FOOT,
  leftHand: C.REACH_LEFT_HAND,
  rightHand: C.REACH_RIGHT_HAND,
  hips: C.REACH_HIPS,
};
export const FOLLOWERS = { gaze: C.FOLLOWER_GAZE, pointing: C.FOLLOWER_POINTING, aim: C.FOLLOWER_AIM };
export const EASINGS = { smooth: C.EASING_SMOOTH, easeOut: C.EASING_EASE_OUT, linear: C.EASING_LINEAR };
export const MATERIAL_FACTORS = {
  color: C.FACTOR_COLOR,
  emissive: C.FACTOR_EMISSIVE,
  shade: C.FACTOR_SHADE,
  matcap: C.FACTOR_MATCAP,
  rim: C.FACTOR_RIM,
  outline: C.FACTOR_OUTLINE,
  uvScale: C.FACTOR_UV_SCALE,
  uvOffset: C.FACTOR_UV_OFFSET,
};
export const EXTENTS = { eyes: C.EXTENT_EYES, head: C.EXTENT_HEAD, torso: C.EXTENT_TORSO, body: C.EXTENT_BODY };
export const FINGERS = {
  thumb: C.FINGER_THUMB,
  index: C.FINGER_INDEX,
  middle: C.FINGER_MIDDLE,
  ring: C.FINGER_RING,
  little: C.FINGER_LITTLE,
};
export const ID_KINDS = {
  action: C.ID_KIND_ACTION,
  blendParameter: C.ID_KIND_BLEND_PARAMETER,
  layerParameter: C.ID_KIND_LAYER_PARAMETER,
  emotion: C.ID_KIND_EMOTION,
  viseme: C.ID_KIND_VISEME,
  grip: C.ID_KIND_GRIP,
  secondHand: C.ID_KIND_SECOND_HAND,
  carry: C.ID_KIND_CARRY,
  override: C.ID_KIND_OVERRIDE,
  socket: C.ID_KIND_SOCKET,
  muzzle: C.ID_KIND_MUZZLE,
};
export const PROP_LOCATIONS = {
  [C.PROP_NOWHERE]: "nowhere",
  [C.PROP_WORLD]: "world",
  [C.PROP_SOCKET]: "socket",
  [C.PROP_HAND]: "hand",
  [C.PROP_OTHER_GRIP]: "otherGrip",
} as const;

/** The character's own left or right. */
export type Side = keyof typeof SIDES;
/** A contact limb. A number is a place in the rig's `contact.additional`. */
export type Limb = keyof typeof LIMBS | number;
export type ReachEffector = keyof typeof REACH_EFFECTORS;
export type Follower = keyof typeof FOLLOWERS;
export type Easing = keyof typeof EASINGS;
export type Extent = keyof typeof EXTENTS;
export type MaterialFactor = keyof typeof MATERIAL_FACTORS;
export type Finger = keyof typeof FINGERS;
/** What an id stands for. A second hand, a carry and a muzzle go by the name of their grip. */
export type IdKind = keyof typeof ID_KINDS;
/** A name that `Solver.id` has looked up. It holds for that solver's instances only. */
export type Id = number;
/** Where a grip's prop is. Later versions may add more. */
export type PropLocation = (typeof PROP_LOCATIONS)[keyof typeof PROP_LOCATIONS];

/** A transform's numbers in a pose: a position, a quaternion and a scale. */
export const TRANSFORM_FLOATS = 10;
const ZERO = new Vector3();
const ONE = new Vector3(1, 1, 1);
const NO_TURN = new Quaternion();
const encoder = new TextEncoder();

/** A wrong name would otherwise arrive as 0, which is a choice too. */
export function choice<Name extends string>(options: Record<Name, number>, name: Name): number {
  if (!Object.hasOwn(options, name)) {
    throw new RigsmithError("refused", `"${name}" is not one of: ${Object.keys(options).join(", ")}`);
  }
  return options[name];
}

/** So would a bone that was not found. */
export function index(value: number): number {
  if (value >>> 0 !== value) {
    throw new RigsmithError("refused", `${value} is not a whole number from 0 up`);
  }
  return value;
}

export const sideOf = (side: Side) => choice(SIDES, side);
export const limbOf = (limb: Limb) =>
  typeof limb === "number" ? C.LIMB_ADDITIONAL + index(limb) : choice(LIMBS, limb);

export function text(value: string | null): Pointer {
  if (value === null || value === undefined) {
    return 0;
  }
  // UTF-8 takes at most three bytes for each UTF-16 unit.
  const room = 3 * value.length;
  const start = reserve(room + 1);
  const { bytes } = heap();
  bytes[start + encoder.encodeInto(value, bytes.subarray(start, start + room)).written] = 0;
  return start;
}

export function array(values: Uint8Array | Float32Array | null): Pointer {
  if (!values) {
    return 0;
  }
  const start = reserve(values.length * (values instanceof Uint8Array ? 1 : 4));
  if (values instanceof Uint8Array) {
    heap().bytes.set(values, start);
  } else {
    heap().floats.set(values, start >>> 2);
  }
  return start;
}

export function putVector(at: Pointer, { x, y, z }: Vector3Like): Pointer {
  const { floats } = heap();
  floats[at >>> 2] = x;
  floats[(at >>> 2) + 1] = y;
  floats[(at >>> 2) + 2] = z;
  return at;
}

export function putQuaternion(at: Pointer, value: QuaternionLike): Pointer {
  heap().floats[(at >>> 2) + 3] = value.w;
  return putVector(at, value);
}

export function putTransform(at: Pointer, { position = ZERO, quaternion = NO_TURN, scale = ONE }: TransformLike) {
  putQuaternion(at + 12, quaternion);
  putVector(at + 28, scale);
  return putVector(at, position);
}

export function putWord(at: Pointer, word: number) {
  heap().words[at >>> 2] = word;
}

export const vector = (value: Vector3Like | null) => (value ? putVector(reserve(12), value) : 0);
export const transform = (value: TransformLike | null) =>
  value ? putTransform(reserve(4 * TRANSFORM_FLOATS), value) : 0;

function targetOf(kind: number, value: Vector3Like, object = 0): Pointer {
  const start = reserve(20);
  putWord(start, kind);
  putVector(start + 4, value);
  putWord(start + 16, object);
  return start;
}

export function target(value: Target | null): Pointer {
  if (!value) return 0;
  if ("local" in value) return targetOf(C.TARGET_LOCAL, value.local);
  if ("azimuth" in value) return targetOf(C.TARGET_ANGLES, { x: value.azimuth, y: value.elevation, z: 0 });
  if ("object" in value) return targetOf(C.TARGET_OBJECT, value.offset ?? ZERO, index(value.object));
  return targetOf(C.TARGET_WORLD, value);
}

/** Items of `bytes` each, which `put` writes. */
export function structs<Item>(
  items: readonly Item[],
  bytes: number,
  put: (at: Pointer, item: Item, place: number) => void,
) {
  const start = reserve(items.length * bytes);
  for (const [place, item] of items.entries()) {
    put(start + place * bytes, item, place);
  }
  return start;
}

export const wordAt = (at: Pointer) => heap().words[at >>> 2] as number;
export const floatAt = (at: Pointer) => heap().floats[at >>> 2] as number;
export const flagAt = (at: Pointer) => heap().bytes[at] === 1;
export const textAt = (at: Pointer) => decode(wordAt(at), wordAt(at + 4));

export function newTransform(): Transform {
  return { position: new Vector3(), quaternion: new Quaternion(), scale: new Vector3(1, 1, 1) };
}

export function transformAt(at: Pointer, out: Transform): Transform {
  const { floats } = heap();
  out.position.fromArray(floats, at >>> 2);
  out.quaternion.fromArray(floats, (at >>> 2) + 3);
  out.scale.fromArray(floats, (at >>> 2) + 7);
  return out;
}

export const matrixAt = (at: Pointer, out: Matrix4) => out.fromArray(heap().floats, at >>> 2);

export function floatsAt(at: Pointer, out: Float32Array): Float32Array {
  out.set(heap().floats.subarray(at >>> 2, (at >>> 2) + out.length));
  return out;
}

/** Checks a call that always writes a result to `OUT`, and gives that place. */
export function result(status: number): Pointer {
  check(status);
  return OUT;
}

/** Calls a function that lists things, once for their number and once for them. */
export function list<Item>(
  call: (items: Pointer, capacity: number, count: Pointer) => number,
  bytes: number,
  read: (at: Pointer) => Item,
): Item[] {
  const length = wordAt(result(call(0, 0, OUT)));
  const start = reserve(length * bytes);
  check(call(start, length, OUT));
  return Array.from({ length }, (_, place) => read(start + place * bytes));
}
