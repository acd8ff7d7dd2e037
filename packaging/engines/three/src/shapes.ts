import type { Instance } from "./instance.ts";
import { abi } from "./module.ts";
import type { NodeMesh } from "./nodes.ts";

interface Shape {
  /** The influences of each primitive that has it, and its place among them. */
  influences: number[][];
  place: number;
  rest: number;
  /** What a mixer or the game last gave it. As for bones, that is whatever differs from what was written. */
  animated: number;
  written: number;
}

/** Moves morph weights between the meshes and the runtime. */
export class Shapes {
  readonly #instance: Instance;
  readonly #shapes: Shape[];
  readonly #solved: Float32Array;
  /** Whether the rig's face is on, and so has taken the animated weights in. */
  #isResolved = false;

  constructor(instance: Instance, meshes: NodeMesh[]) {
    this.#instance = instance;
    this.#shapes = meshes.flatMap(({ parts, weights }) =>
      weights.map((weight, place) => {
        const influences = parts
          .map(({ mesh }) => mesh.morphTargetInfluences ?? [])
          .filter((ofPart) => place < ofPart.length);
        return { influences, place, rest: Math.fround(weight), animated: weight, written: weight };
      }),
    );
    this.#solved = new Float32Array(this.#shapes.length);
  }

  /** Hands the face what the scene has changed, as a driver of its own. */
  read(): void {
    for (let index = 0; index < this.#shapes.length; index++) {
      const shape = this.#shapes[index] as Shape;
      const found = shape.influences[0]?.[shape.place] ?? shape.written;
      if (found !== shape.written) {
        shape.animated = found;
        // Not through `driveShape`, for which a face that is off is an error.
        this.#isResolved = abi().rigsmith_instance_drive_shape(this.#instance.pointer, index, found - shape.rest) === 0;
      }
    }
  }

  write(): void {
    const solved = this.#instance.shapeWeights(this.#solved);
    for (let index = 0; index < this.#shapes.length; index++) {
      const shape = this.#shapes[index] as Shape;
      const weight = solved[index] as number;
      // A driver only adds, so an animation that goes below the rest is the scene's to show.
      const isTakenIn = this.#isResolved && shape.animated >= shape.rest;
      shape.written = isTakenIn || weight !== shape.rest ? weight : shape.animated;
      for (const influences of shape.influences) {
        influences[shape.place] = shape.written;
      }
    }
  }
}
