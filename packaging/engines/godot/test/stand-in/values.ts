// Values between the scripts and the three.js package.

import type { Bone, Distance, MaterialState, Stage, TransformLike } from "../../../three/src/index.ts";

const TRANSFORM_FLOATS = 10;

export type Vector3Like = { x: number; y: number; z: number };
export type Callable = (...values: unknown[]) => unknown;
export type GodotCollider = { layer: string; distance: Callable };
type Edit = { bone: number; local?: TransformLike; turn?: Vector3Like & { w: number } };

/** An object of one of the native classes. */
export class Native<Inner = unknown> {
  readonly owner: string;
  readonly inner: Inner;
  readonly methods: Record<string, Callable>;

  constructor(owner: string, inner: Inner, methodsOf: (inner: Inner) => object) {
    this.owner = owner;
    this.inner = inner;
    this.methods = methodsOf(inner) as Record<string, Callable>;
  }
}

export const objectOf = (code: number) => (code < 0 ? null : code);

export function bonesOf(names: string[], parents: number[], rests: Float32Array): Bone[] {
  return names.map((name, bone) => {
    const at = (place: number) => rests[TRANSFORM_FLOATS * bone + place] ?? Number.NaN;
    const vector = (place: number) => ({ x: at(place), y: at(place + 1), z: at(place + 2) });
    const rest = { position: vector(0), quaternion: { ...vector(3), w: at(6) }, scale: vector(7) };
    return { name, parent: objectOf(parents[bone] ?? -1) ?? undefined, rest };
  });
}

export function materialOf({ color, opacity, emissive, metalness, roughness }: MaterialState): object {
  return {
    color: { r: color.r, g: color.g, b: color.b, a: opacity },
    emissive: { x: emissive.r, y: emissive.g, z: emissive.b },
    metallic: metalness,
    roughness,
  };
}

export function distanceOf(callable: Callable): Distance {
  return (point) => callable(point) as number;
}

export function stageOf(callable: Callable, boneCount: number): Stage {
  const bones = Array.from({ length: boneCount }, (_, bone) => bone);
  return (number, pose) => {
    const [locals, models] = [bones.map((bone) => pose.local(bone)), bones.map((bone) => pose.modelMatrix(bone))];
    for (const { bone, local, turn } of callable(number, locals, models) as Edit[]) {
      if (local) pose.setLocal(bone, local);
      if (turn) pose.turn(bone, turn);
    }
  };
}
