import type { Object3D } from "three";
import type { Instance } from "./instance.ts";
import { TRANSFORM_FLOATS } from "./values.ts";

/** Where a transform's position, quaternion and scale start, and where it ends. */
const PARTS = [0, 3, 7, TRANSFORM_FLOATS];

/**
 * Moves poses between the objects and the runtime.
 *
 * A mixer leaves alone a bone that it does not animate, or whose value has not changed. Such a bone still has the last
 * solved pose, and solving on top of that would pile up. So a value counts as animation only if it is not the one that
 * was last written.
 */
export class Bones {
  readonly #nodes: readonly Object3D[];
  readonly #animated: Float32Array;
  readonly #written: Float32Array;
  readonly #found = new Float32Array(TRANSFORM_FLOATS);

  constructor(nodes: readonly Object3D[]) {
    this.#nodes = nodes;
    this.#animated = new Float32Array(TRANSFORM_FLOATS * nodes.length);
    this.#written = this.#animated.map(() => Number.NaN);
    this.read();
  }

  read(): Float32Array {
    const found = this.#found;
    for (let bone = 0; bone < this.#nodes.length; bone++) {
      const { position, quaternion, scale } = this.#nodes[bone] as Object3D;
      position.toArray(found, 0);
      quaternion.toArray(found, 3);
      scale.toArray(found, 7);
      for (let part = 0; part < 3; part++) {
        this.#takeIfChanged(TRANSFORM_FLOATS * bone, PARTS[part] as number, PARTS[part + 1] as number);
      }
    }
    return this.#animated;
  }

  #takeIfChanged(start: number, from: number, to: number) {
    let isChanged = false;
    for (let at = from; at < to; at++) {
      isChanged ||= this.#found[at] !== this.#written[start + at];
    }
    for (let at = from; isChanged && at < to; at++) {
      this.#animated[start + at] = this.#found[at] as number;
    }
  }

  write(instance: Instance): void {
    const pose = instance.readPose(this.#written);
    for (let bone = 0; bone < this.#nodes.length; bone++) {
      const { position, quaternion, scale } = this.#nodes[bone] as Object3D;
      position.fromArray(pose, TRANSFORM_FLOATS * bone);
      quaternion.fromArray(pose, TRANSFORM_FLOATS * bone + 3);
      scale.fromArray(pose, TRANSFORM_FLOATS * bone + 7);
    }
  }
}
