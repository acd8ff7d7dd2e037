import type { Matrix4 } from "three";
import { Handle } from "./handle.ts";
import type { Inputs } from "./inputs.ts";
import type { Instance } from "./instance.ts";
import { abi, check, heap, largeOut, OUT, RigsmithError, reserve } from "./module.ts";
import { array, index, putWord, structs } from "./values.ts";

const MATRIX_FLOATS = 16;

function pointersOf(handles: readonly Handle[]) {
  const start = reserve(4 * handles.length);
  for (let place = 0; place < handles.length; place++) {
    putWord(start + 4 * place, (handles[place] as Handle).pointer);
  }
  return start;
}

function create(bones: readonly number[], inverseBinds: readonly Matrix4[]): number {
  if (bones.length !== inverseBinds.length) {
    const message = `The skin has ${bones.length} bones and ${inverseBinds.length} inverse binds. Give one for each.`;
    throw new RigsmithError("length", message);
  }
  const floats = new Float32Array(inverseBinds.flatMap((matrix) => matrix.elements));
  const putBone = (at: number, bone: number) => putWord(at, index(bone));
  return abi().rigsmith_batch_new(structs(bones, 4, putBone), bones.length, array(floats), floats.length, OUT);
}

/** Updates many instances in one call and gives their skinning matrices, with no three.js object for any bone. */
export class Batch extends Handle {
  /** How many numbers `update` writes for each instance. */
  readonly floatsPerInstance: number;
  /** Where the runtime wrote the last matrices. */
  #solved: Float32Array = new Float32Array();

  /** The skin: a glTF skin's `joints`, and the `boneInverses` of its `Skeleton`. With none, it only updates. */
  constructor(bones: readonly number[] = [], inverseBinds: readonly Matrix4[] = []) {
    super(create(bones, inverseBinds), "rigsmith_batch_free");
    this.floatsPerInstance = MATRIX_FLOATS * bones.length;
  }

  /**
   * Solves a frame of each instance with the inputs at the same place. `matrices` gets, for each instance in turn, the
   * skinning matrix of each of the skin's bones, in model space and by columns. What lies after those is left alone.
   */
  update(instances: readonly Instance[], inputs: readonly Inputs[], dt: number, matrices?: Float32Array): void {
    const count = instances.length;
    const needed = count * this.floatsPerInstance;
    const given = matrices?.length ?? 0;
    if (inputs.length !== count) {
      throw new RigsmithError("length", `There are ${count} instances and ${inputs.length} inputs. Give one for each.`);
    }
    if (given < needed) {
      throw new RigsmithError("length", `The matrices have room for ${given} numbers. Give ${needed} or more.`);
    }
    const start = largeOut(4 * needed);
    const status = abi().rigsmith_batch_update(
      this.pointer,
      pointersOf(instances),
      pointersOf(inputs),
      count,
      dt,
      start,
      needed,
    );
    check(status);
    // A view is empty once the module's memory has grown.
    if (this.#solved.length !== needed || this.#solved.byteOffset !== start) {
      this.#solved = heap().floats.subarray(start >>> 2, (start >>> 2) + needed);
    }
    matrices?.set(this.#solved);
  }
}
