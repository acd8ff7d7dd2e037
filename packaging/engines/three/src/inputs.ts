import type { Vector3Like } from "three";
import { Handle } from "./handle.ts";
import { abi, check, OUT, reserve } from "./module.ts";
import {
  array,
  choice,
  index,
  type Limb,
  limbOf,
  putWord,
  REACH_EFFECTORS,
  type ReachEffector,
  type Target,
  type TransformLike,
  target,
  transform,
  vector,
} from "./values.ts";

/** What the world tells a character, in world space. Each input stays set until it is changed, and null clears it. */
export class Inputs extends Handle {
  /** With no targets and no floors, or as a copy of others. */
  constructor(original?: Inputs) {
    super(
      original ? abi().rigsmith_inputs_clone(original.pointer, OUT) : abi().rigsmith_inputs_new(OUT),
      "rigsmith_inputs_free",
    );
  }

  clone(): Inputs {
    return new Inputs(this);
  }

  /** Places the model in the world, as `Character.update` does. The scale must be the same on all axes. */
  setRoot(root: TransformLike): void {
    check(abi().rigsmith_inputs_set_root(this.pointer, transform(root)));
  }

  setGaze(at: Target | null, weight = 1): void {
    check(abi().rigsmith_inputs_set_gaze(this.pointer, target(at), weight));
  }

  setLookAt(point: Vector3Like | null, weight = 1): void {
    check(abi().rigsmith_inputs_set_look_at(this.pointer, vector(point), weight));
  }

  setPointing(at: Target | null, weight = 1): void {
    check(abi().rigsmith_inputs_set_pointing(this.pointer, target(at), weight));
  }

  /** Places one of the eight objects that a target can follow, or that is a moving floor. */
  setObject(object: number, place: TransformLike | null): void {
    check(abi().rigsmith_inputs_set_object(this.pointer, index(object), transform(place)));
  }

  /** Gives a limb the plane that its ray hit. */
  setFloor(limb: Limb, point: Vector3Like, normal: Vector3Like, weight = 1): void {
    check(abi().rigsmith_inputs_set_floor(this.pointer, limbOf(limb), vector(point), vector(normal), weight));
  }

  /** Says that a limb's plane moves as this object does. Null is the still world. */
  setFloorObject(limb: Limb, object: number | null): void {
    const functions = abi();
    const start = object === null ? 0 : reserve(4);
    if (object !== null) {
      putWord(start, index(object));
    }
    check(functions.rigsmith_inputs_set_floor_object(this.pointer, limbOf(limb), start));
  }

  clearFloor(limb: Limb): void {
    check(abi().rigsmith_inputs_clear_floor(this.pointer, limbOf(limb)));
  }

  /** Where an effector's bone should be, and its turn from rest. */
  setReachTarget(effector: ReachEffector, place: TransformLike | null): void {
    check(abi().rigsmith_inputs_set_reach_target(this.pointer, choice(REACH_EFFECTORS, effector), transform(place)));
  }

  /** The velocity of the air that springs catch, in units a second. */
  setWind(velocity: Vector3Like): void {
    check(abi().rigsmith_inputs_set_wind(this.pointer, vector(velocity)));
  }

  /** The morph weights that go with a pose for `updateFrom`, in the order of `Solver.shapeNames`. */
  setShapeWeights(weights: Float32Array | null): void {
    check(abi().rigsmith_inputs_set_shape_weights(this.pointer, array(weights), weights?.length ?? 0));
  }

  /** Places one of the 64 points that fire touch triggers. */
  setTouchPoint(touch: number, point: Vector3Like | null): void {
    check(abi().rigsmith_inputs_set_touch_point(this.pointer, index(touch), vector(point)));
  }
}
