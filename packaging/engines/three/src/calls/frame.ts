import { Matrix4 } from "three";
import { DETAILS, type Detail } from "../detail.ts";
import { Handle } from "../handle.ts";
import type { Inputs } from "../inputs.ts";
import { abi, callbackPointer, check, heap, lending, OUT, reserve } from "../module.ts";
import type { Solver } from "../solver.ts";
import { type Stage, stageCallback } from "../stage.ts";
import {
  array,
  choice,
  floatAt,
  floatsAt,
  type Id,
  index,
  matrixAt,
  newTransform,
  result,
  TRANSFORM_FLOATS,
  type Transform,
  type TransformLike,
  transform,
  transformAt,
  wordAt,
} from "../values.ts";

const DETAIL_NAMES = new Map(Object.entries(DETAILS).map(([name, code]) => [code, name as Detail]));

/** With part of a transform left over it is 0, which the runtime refuses. */
const bonesIn = (pose: Float32Array) => (pose.length % TRANSFORM_FLOATS === 0 ? pose.length / TRANSFORM_FLOATS : 0);

/** The part of `Instance` that runs a frame and reads it. The other files here each add a part. */
export abstract class FrameCalls extends Handle {
  readonly solver: Solver;

  /** @internal */
  constructor(status: number, solver: Solver) {
    super(status, "rigsmith_instance_free");
    this.solver = solver;
  }

  /** Solves a frame on the action that is playing. */
  update(dt: number, inputs: Inputs): void {
    check(abi().rigsmith_instance_update(this.pointer, dt, inputs.pointer));
  }

  /** Solves a frame on a pose from outside. */
  updateFrom(pose: Float32Array, dt: number, inputs: Inputs): void {
    check(abi().rigsmith_instance_update_from(this.pointer, array(pose), bonesIn(pose), dt, inputs.pointer));
  }

  /** Either of those, with the game's own stages. */
  updateWith(pose: Float32Array | null, dt: number, inputs: Inputs, stage: Stage): void {
    const [count, callback] = [pose ? bonesIn(pose) : 0, callbackPointer("stage")];
    lending([stageCallback(stage)], (user) =>
      abi().rigsmith_instance_update_with(this.pointer, array(pose), count, dt, inputs.pointer, callback, user),
    );
  }

  /** Makes the next update finish every ease, as after a cut or a teleport. */
  skipEasing(): void {
    check(abi().rigsmith_instance_skip_easing(this.pointer));
  }

  settle(inputs: Inputs): void {
    check(abi().rigsmith_instance_settle(this.pointer, inputs.pointer));
  }

  /** Solves less of the rig, or all of it again. The change fades in. */
  setDetail(detail: Detail): void {
    check(abi().rigsmith_instance_set_detail(this.pointer, choice(DETAILS, detail)));
  }

  detail(): Detail {
    return DETAIL_NAMES.get(wordAt(result(abi().rigsmith_instance_detail(this.pointer, OUT)))) as Detail;
  }

  readPose(out: Float32Array = new Float32Array(TRANSFORM_FLOATS * this.solver.boneCount)): Float32Array {
    return this.fill(abi().rigsmith_instance_read_pose, out, bonesIn(out));
  }

  shapeWeights(out: Float32Array = new Float32Array(this.solver.shapeCount)): Float32Array {
    return this.fill(abi().rigsmith_instance_shape_weights, out, out.length);
  }

  /** @internal */
  protected fill(call: (instance: number, start: number, count: number) => number, out: Float32Array, count: number) {
    const start = reserve(4 * out.length);
    check(call(this.pointer, start, count));
    return floatsAt(start, out);
  }

  local(bone: number, out = newTransform()): Transform {
    return transformAt(result(abi().rigsmith_instance_local(this.pointer, index(bone), OUT)), out);
  }

  modelMatrix(bone: number, out = new Matrix4()): Matrix4 {
    return matrixAt(result(abi().rigsmith_instance_model_matrix(this.pointer, index(bone), OUT)), out);
  }

  /** All that it is doing, for a saved game or for a player who joins late. */
  saveState(): Uint8Array {
    const save = abi().rigsmith_instance_save_state;
    const length = wordAt(result(save(this.pointer, 0, 0, OUT)));
    const start = reserve(length);
    check(save(this.pointer, start, length, OUT));
    return heap().bytes.slice(start, start + length);
  }

  /** Becomes the character that was saved with the same export and version. Take states only from those whom you trust. */
  loadState(bytes: Uint8Array): void {
    check(abi().rigsmith_instance_load_state(this.pointer, array(bytes), bytes.length));
  }

  /** Goes on with another solver, and keeps all that has been set by name. For a `Character`, call its own `reload`. */
  reload(solver: Solver): void {
    check(abi().rigsmith_instance_reload(this.pointer, solver.pointer));
    Object.assign(this, { solver });
  }

  /** `play` for the id of an action. */
  playId(action: Id): void {
    check(abi().rigsmith_instance_play_id(this.pointer, index(action)));
  }

  /** Sets a parameter or ramps a weight, as the call that takes its name does. */
  setValue(id: Id, value: number, seconds = 0): void {
    check(abi().rigsmith_instance_set_value(this.pointer, index(id), value, seconds));
  }

  /** How far a parameter or a weight has come. */
  value(id: Id): number {
    return floatAt(result(abi().rigsmith_instance_value(this.pointer, index(id), OUT)));
  }

  /** Where a grip's prop, a muzzle or a socket is in the world. */
  transform(id: Id, out = newTransform()): Transform {
    return transformAt(result(abi().rigsmith_instance_transform(this.pointer, index(id), OUT)), out);
  }

  /** `placeProp` for the id of a grip. */
  place(grip: Id, prop: TransformLike | null): void {
    check(abi().rigsmith_instance_place(this.pointer, index(grip), transform(prop)));
  }
}
