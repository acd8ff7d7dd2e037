// Rigsmith for three.js. Each class wraps a handle of the C ABI, and `Character` joins them to a loaded glTF.

export { Batch } from "./batch.ts";
export type { ContactReport } from "./calls/limbs.ts";
export { Character } from "./character.ts";
export type { Detail, DetailByDistance } from "./detail.ts";
export type { EventKind, InstanceEvent } from "./events.ts";
export { type Collider, type Distance, Ghost } from "./ghost.ts";
export { Inputs } from "./inputs.ts";
export { Instance, type MaterialState } from "./instance.ts";
export { type ErrorCode, type ErrorKind, init, RigsmithError } from "./module.ts";
export type { Cast, Hit, Probe } from "./placement.ts";
export { type Bone, type Problem, type ProblemKind, Solver } from "./solver.ts";
export { Speech } from "./speech.ts";
export type { Stage, StagePose } from "./stage.ts";
export type {
  Easing,
  Extent,
  Finger,
  Follower,
  Id,
  IdKind,
  Limb,
  MaterialFactor,
  PropLocation,
  ReachEffector,
  Side,
  Target,
  Transform,
  TransformLike,
} from "./values.ts";
