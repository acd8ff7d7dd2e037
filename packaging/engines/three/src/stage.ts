import { Matrix4, type QuaternionLike } from "three";
import type { Pointer } from "./generated.ts";
import { abi, check, OUT, reserve } from "./module.ts";
import {
  index,
  matrixAt,
  newTransform,
  putQuaternion,
  result,
  type Transform,
  type TransformLike,
  transform,
  transformAt,
} from "./values.ts";

/** A game's own stage. It is called with 0 and then with 9. */
export type Stage = (stage: number, pose: StagePose) => void;

/** The pose in the middle of a frame. It can be used only until the stage returns. */
export class StagePose {
  /** @internal */
  pointer: Pointer = 0;

  /** Relative to the bone's parent, without root motion. */
  local(bone: number, out = newTransform()): Transform {
    return transformAt(result(abi().rigsmith_stage_pose_local(this.pointer, index(bone), OUT)), out);
  }

  modelMatrix(bone: number, out = new Matrix4()): Matrix4 {
    return matrixAt(result(abi().rigsmith_stage_pose_model_matrix(this.pointer, index(bone), OUT)), out);
  }

  setLocal(bone: number, local: TransformLike): void {
    check(abi().rigsmith_stage_pose_set_local(this.pointer, index(bone), transform(local)));
  }

  /** Turns a bone about its own origin by a rotation in model space. */
  turn(bone: number, rotation: QuaternionLike): void {
    check(abi().rigsmith_stage_pose_turn(this.pointer, index(bone), putQuaternion(reserve(16), rotation)));
  }
}

/** @internal A stage as the runtime calls it. */
export function stageCallback(stage: Stage): (number: number, pointer: Pointer) => void {
  const pose = new StagePose();
  return (number, pointer) => {
    pose.pointer = pointer;
    try {
      stage(number, pose);
    } finally {
      pose.pointer = 0;
    }
  };
}
