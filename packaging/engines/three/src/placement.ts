import { Vector3, type Vector3Like } from "three";
import { ERROR_REFUSED, type Pointer } from "./generated.ts";
import { abi, check, heap, OUT, reserve } from "./module.ts";
import { floatAt, index, putVector, putWord, wordAt } from "./values.ts";

/** Three for each of the most legs that are placed. */
const MAX_PROBES = 48;
/** Where the fields of a RigsmithProbe and of a RigsmithHit are, in bytes. */
const PROBE = { origin: 0, direction: 12, length: 24, id: 28, size: 32 };
const HIT = { point: 0, normal: 12, movingFloor: 24, size: 28 };

/** A ray for the game to cast against its level, in world space. */
export interface Probe {
  origin: Vector3;
  /** A unit. */
  direction: Vector3;
  length: number;
  /** What `setHit` knows it by. */
  id: number;
}

/** Where a probe met the level, in world space. */
export interface Hit {
  point: Vector3Like;
  /** It may have any length, and face either way. */
  normal: Vector3Like;
  /** For a floor that moves, its index in `Inputs.setObject`. */
  object?: number | undefined;
}

/** Casts a probe, and gives nothing if that meets nothing. */
export type Cast = (probe: Probe) => Hit | null | undefined;

/** One instance's probes. The same objects are filled again in each frame. */
export class ProbeList {
  readonly #made: Probe[] = [];
  readonly #current: Probe[] = [];

  read(instance: Pointer): readonly Probe[] {
    const functions = abi();
    const start = reserve(MAX_PROBES * PROBE.size);
    check(functions.rigsmith_instance_probes(instance, start, MAX_PROBES, OUT));
    this.#current.length = Math.min(wordAt(OUT), MAX_PROBES);
    for (let place = 0; place < this.#current.length; place++) {
      const at = start + place * PROBE.size;
      const probe = this.#made[place] ?? { origin: new Vector3(), direction: new Vector3(), length: 0, id: 0 };
      probe.origin.fromArray(heap().floats, (at + PROBE.origin) >>> 2);
      probe.direction.fromArray(heap().floats, (at + PROBE.direction) >>> 2);
      probe.length = floatAt(at + PROBE.length);
      probe.id = wordAt(at + PROBE.id);
      this.#made[place] = probe;
      this.#current[place] = probe;
    }
    return this.#current;
  }
}

export function setHit(instance: Pointer, inputs: Pointer, id: number, hit: Hit | null | undefined): boolean {
  const functions = abi();
  const start = hit ? reserve(HIT.size) : 0;
  if (hit) {
    putVector(start + HIT.point, hit.point);
    putVector(start + HIT.normal, hit.normal);
    putWord(start + HIT.movingFloor, hit.object === undefined ? 0 : index(hit.object) + 1);
  }
  const status = functions.rigsmith_instance_set_hit(instance, inputs, id, start);
  return status !== ERROR_REFUSED && check(status);
}
