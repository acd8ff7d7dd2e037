import { Vector3 } from "three";
import { Handle } from "./handle.ts";
import type { Instance } from "./instance.ts";
import { abi, callbackPointer, check, decode, lending, OUT } from "./module.ts";
import type { Solver } from "./solver.ts";
import {
  newTransform,
  putWord,
  result,
  type Side,
  sideOf,
  structs,
  type Transform,
  type TransformLike,
  text,
  transform,
  transformAt,
} from "./values.ts";

/** The signed distance from a point in the world to a surface: negative inside. The point is reused. */
export type Distance = (point: Vector3) => number;

/** Something other than the prop that could stop the fingers. */
export interface Collider {
  layer: string;
  distance: Distance;
}

/** The `user` of whichever callback was lent last. */
const LAST_LENT = -1;
const point = new Vector3();
const field = (distance: Distance) => (x: number, y: number, z: number) => distance(point.set(x, y, z));

/** A hand that closes live on a game's own colliders. */
export class Ghost extends Handle {
  readonly #listeners: ((posable: string | null) => void)[] = [];

  constructor(solver: Solver, side: Side) {
    super(abi().rigsmith_ghost_new(solver.pointer, sideOf(side), OUT), "rigsmith_ghost_free");
    check(abi().rigsmith_ghost_on_set_posable(this.pointer, callbackPointer("posable"), LAST_LENT));
  }

  onSetPosable(listener: (posable: string | null) => void): void {
    this.#listeners.push(listener);
  }

  /** Chooses what to close on, and tells the listeners. A name that the rig lacks gets the default settings. */
  setPosable(posable: string | null): void {
    const tell = (name: number) => {
      for (const listener of this.#listeners) {
        listener(name ? decode(name) : null);
      }
    };
    lending([tell], () => abi().rigsmith_ghost_set_posable(this.pointer, text(posable)));
  }

  setPosableQuietly(posable: string | null): void {
    check(abi().rigsmith_ghost_set_posable_quietly(this.pointer, text(posable)));
  }

  /** Poses the ghost on a prop in the world. False when the hand took its idle pose instead. */
  close(master: Instance, prop: TransformLike, distance: Distance, others: readonly Collider[] = []): boolean {
    const callback = callbackPointer("distance");
    return lending([field(distance), ...others.map((other) => field(other.distance))], (user) => {
      const put = (at: number, other: Collider, place: number) => {
        putWord(at, text(other.layer));
        putWord(at + 4, callback);
        putWord(at + 8, user + 1 + place);
      };
      return abi().rigsmith_ghost_close(
        this.pointer,
        master.pointer,
        transform(prop),
        callback,
        user,
        structs(others, 12, put),
        others.length,
      );
    });
  }

  /** Where the ghost's wrist bone is in the world: where to snap the master hand to. */
  wrist(out = newTransform()): Transform {
    return transformAt(result(abi().rigsmith_ghost_wrist(this.pointer, OUT)), out);
  }

  /** Gives the master hand the ghost's fingers from its next frame on. */
  apply(master: Instance, blend = 1): void {
    check(abi().rigsmith_ghost_apply(this.pointer, master.pointer, blend));
  }
}
