// The stand-in of `NativeSolver`.

import type { Solver } from "../../../three/src/index.ts";
import { choose, codeOf, ID_KINDS, PROBLEM_KINDS, SIDES } from "./choices.ts";
import { instanceMethods } from "./instance.ts";
import { bonesOf, Native } from "./values.ts";

const NO_BONE = -1;

export function solverMethods(solver: Solver): object {
  return {
    for_skeleton: (names: string[], parents: number[], rests: Float32Array) =>
      new Native("NativeSolver", solver.forSkeleton(bonesOf(names, parents, rests)), solverMethods),
    instance: () => new Native("NativeInstance", solver.instance(), instanceMethods),
    with_settings: (json: string) => new Native("NativeSolver", solver.withSettings(JSON.parse(json)), solverMethods),
    prepare: () => solver.prepare(),
    problems: () =>
      solver.problems().map(({ kind, path, message, isError }) => ({
        kind: codeOf(PROBLEM_KINDS, kind),
        path,
        message,
        is_error: isError,
      })),
    bone_count: () => solver.boneCount,
    bone_name: (bone: number) => solver.boneName(bone),
    bone_parent: (bone: number) => solver.boneParent(bone),
    bone_rest: (bone: number) => solver.boneRest(bone),
    find_bone: (name: string) => solver.findBone(name) ?? NO_BONE,
    role_bone: (role: string) => solver.roleBone(role) ?? NO_BONE,
    shape_names: () => solver.shapeNames(),
    clip_names: () => solver.clipNames(),
    action_names: () => solver.actionNames(),
    blend_parameter_names: () => solver.blendParameterNames(),
    marker_names: () => solver.markerNames(),
    gesture_names: () => solver.gestureNames(),
    override_names: () => solver.overrideNames(),
    grip_names: () => solver.gripNames(),
    socket_names: () => solver.socketNames(),
    emotion_names: () => solver.emotionNames(),
    material_names: () => solver.materialNames(),
    model_file: () => solver.modelFile() ?? "",
    has_file_changed: (file: string, content: Uint8Array) => solver.hasFileChanged(file, content),
    has_springs: () => solver.hasSprings(),
    has_constraints: () => solver.hasConstraints(),
    grip_prop: (grip: string) => solver.gripProp(grip) ?? "",
    grip_prop_file: (grip: string) => solver.gripPropFile(grip) ?? "",
    grip_hand: (grip: string) => codeOf(SIDES, solver.gripHand(grip)),
    id: (kind: number, name: string) => solver.id(choose(ID_KINDS, kind), name),
  };
}
