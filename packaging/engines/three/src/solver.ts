import * as C from "./generated.ts";
import { Handle } from "./handle.ts";
import { Instance } from "./instance.ts";
import { abi, check, download, init, OUT, RigsmithError } from "./module.ts";
import {
  array,
  choice,
  flagAt,
  ID_KINDS,
  type Id,
  type IdKind,
  index,
  newTransform,
  putTransform,
  putWord,
  result,
  type Side,
  structs,
  type Transform,
  type TransformLike,
  text,
  textAt,
  transformAt,
  wordAt,
} from "./values.ts";

/** A bone of a game's own skeleton. */
export interface Bone {
  name: string;
  parent: number | undefined;
  /** Relative to its parent. */
  rest: TransformLike;
}

const PROBLEM_KINDS = {
  [C.PROBLEM_KIND_OTHER]: "other",
  [C.PROBLEM_KIND_MISSING]: "missing",
  [C.PROBLEM_KIND_OUT_OF_RANGE]: "outOfRange",
  [C.PROBLEM_KIND_STRUCTURE]: "structure",
  [C.PROBLEM_KIND_CONFLICT]: "conflict",
  [C.PROBLEM_KIND_NO_EFFECT]: "noEffect",
  [C.PROBLEM_KIND_LIMIT]: "limit",
  [C.PROBLEM_KIND_UNKNOWN_KEY]: "unknownKey",
  [C.PROBLEM_KIND_FILE]: "file",
  [C.PROBLEM_KIND_DOUBT]: "doubt",
} as const;

/** What sort of thing is wrong in a rig. Later versions may add more. */
export type ProblemKind = (typeof PROBLEM_KINDS)[keyof typeof PROBLEM_KINDS];

/** Something wrong in a rig. The feature that it names is off or limited. */
export interface Problem {
  kind: ProblemKind;
  /** The field that mends it, such as `hold.leftHand.chain`. */
  path: string;
  message: string;
  isError: boolean;
}

/** A rig bound to a skeleton. It never changes, and many characters share it. */
export class Solver extends Handle {
  readonly boneCount: number;
  readonly shapeCount: number;

  private constructor(status: number) {
    super(status, "rigsmith_solver_free");
    this.boneCount = wordAt(result(abi().rigsmith_solver_bone_count(this.pointer, OUT)));
    this.shapeCount = this.shapeNames().length;
  }

  /** Fetches an exported rig and the clip data beside it. Bones are numbered as the model's glTF nodes. */
  static async load(url: string | URL): Promise<Solver> {
    const address = new URL(url, globalThis.document?.baseURI ?? globalThis.location?.href);
    const [rig] = await Promise.all([download(address), init()]);
    const name = inFile(url, () => Solver.clipDataFile(rig));
    const clipsAddress = new URL(pathOf(name), address);
    const clipData = await download(clipsAddress);
    // The rig has been read by now, so a fault is in the clips.
    return inFile(clipsAddress, () => Solver.fromExport(rig, clipData));
  }

  /** The file of clip data that goes with an exported rig, by its path from that one. It needs `init`. */
  static clipDataFile(rig: ArrayBuffer | Uint8Array): string {
    const bytes = new Uint8Array(rig);
    return textAt(result(abi().rigsmith_solver_clip_data_file(array(bytes), bytes.length, OUT)));
  }

  /** The same from memory, after `init`. */
  static fromExport(rig: ArrayBuffer | Uint8Array, clipData: ArrayBuffer | Uint8Array): Solver {
    const [text, clips] = [new Uint8Array(rig), new Uint8Array(clipData)];
    const status = abi().rigsmith_solver_from_export(array(text), text.length, array(clips), clips.length, OUT);
    return new Solver(status);
  }

  /** The same export with these keys of a rig file merged into its own. Null puts a key back to its default. */
  withSettings(settings: object): Solver {
    return new Solver(abi().rigsmith_solver_with_settings(this.pointer, text(JSON.stringify(settings)), OUT));
  }

  /** The same rig on another skeleton at rest, whose bones it then numbers as given. A `Character` does not need it. */
  forSkeleton(bones: readonly Bone[]): Solver {
    const put = (at: number, bone: Bone) => {
      putWord(at, text(bone.name));
      putWord(at + 4, bone.parent ?? -1);
      putTransform(at + 8, bone.rest);
    };
    const status = abi().rigsmith_solver_for_skeleton(this.pointer, structs(bones, 48, put), bones.length, OUT);
    return new Solver(status);
  }

  /** Makes one character's state, at rest. */
  instance(): Instance {
    return new Instance(abi().rigsmith_solver_instance(this.pointer, OUT), this);
  }

  /** Readies every clip now, so that no first `play` has to. */
  prepare(): void {
    check(abi().rigsmith_solver_prepare(this.pointer));
  }

  /** Looks a name up once, for the calls that are made on every frame. */
  id(kind: IdKind, name: string): Id | undefined {
    const status = abi().rigsmith_solver_id(this.pointer, choice(ID_KINDS, kind), text(name), OUT);
    return check(status) ? wordAt(OUT) : undefined;
  }

  /** The export's model, by its path from the rig file. */
  modelFile(): string | undefined {
    return check(abi().rigsmith_solver_model_file(this.pointer, OUT)) ? textAt(OUT) : undefined;
  }

  /** Whether one of the export's files, by its path from the rig file, differs from what was written. */
  hasFileChanged(file: string, content: ArrayBuffer | Uint8Array): boolean {
    const bytes = new Uint8Array(content);
    const status = abi().rigsmith_solver_has_file_changed(this.pointer, text(file), array(bytes), bytes.length, OUT);
    return flagAt(result(status));
  }

  /** The name of the posable that a grip holds. */
  gripProp(grip: string): string {
    return textAt(result(abi().rigsmith_solver_grip_prop(this.pointer, text(grip), OUT)));
  }

  /** The model of a grip's prop, by its path from the rig file. A prop may have only colliders. */
  gripPropFile(grip: string): string | undefined {
    return check(abi().rigsmith_solver_grip_prop_file(this.pointer, text(grip), OUT)) ? textAt(OUT) : undefined;
  }

  /** The hand of a grip, or the one that leads where it has two. */
  gripHand(grip: string): Side {
    const side = wordAt(result(abi().rigsmith_solver_grip_hand(this.pointer, text(grip), OUT)));
    return side === C.SIDE_LEFT ? "left" : "right";
  }

  hasSprings(): boolean {
    return flagAt(result(abi().rigsmith_solver_has_springs(this.pointer, OUT)));
  }

  hasConstraints(): boolean {
    return flagAt(result(abi().rigsmith_solver_has_constraints(this.pointer, OUT)));
  }

  problems(): Problem[] {
    const read = (at: number) => ({ path: textAt(at), message: textAt(at + 8), isError: flagAt(at + 16) });
    const kinds = this.list("rigsmith_solver_problem_kinds", 4, wordAt);
    return this.list("rigsmith_solver_problems", 20, read).map((problem, place) => ({
      ...problem,
      kind: PROBLEM_KINDS[kinds[place] as keyof typeof PROBLEM_KINDS] ?? "other",
    }));
  }

  /** As the file has it, which three.js may have changed. */
  boneName(bone: number): string {
    return textAt(result(abi().rigsmith_solver_bone_name(this.pointer, index(bone), OUT)));
  }

  boneParent(bone: number): number | undefined {
    return check(abi().rigsmith_solver_bone_parent(this.pointer, index(bone), OUT)) ? wordAt(OUT) : undefined;
  }

  boneRest(bone: number, out = newTransform()): Transform {
    return transformAt(result(abi().rigsmith_solver_bone_rest(this.pointer, index(bone), OUT)), out);
  }

  findBone(name: string): number | undefined {
    return check(abi().rigsmith_solver_find_bone(this.pointer, text(name), OUT)) ? wordAt(OUT) : undefined;
  }

  /** The bone of a VRM 1.0 role such as `leftHand`. */
  roleBone(role: string): number | undefined {
    return check(abi().rigsmith_solver_role_bone(this.pointer, text(role), OUT)) ? wordAt(OUT) : undefined;
  }

  /** In the order of their weights. */
  shapeNames(): { mesh: string; name: string }[] {
    return this.list("rigsmith_solver_shape_names", 16, (at) => ({ mesh: textAt(at), name: textAt(at + 8) }));
  }

  clipNames(): string[] {
    return this.names("rigsmith_solver_clip_names");
  }

  actionNames(): string[] {
    return this.names("rigsmith_solver_action_names");
  }

  blendParameterNames(): string[] {
    return this.names("rigsmith_solver_blend_parameter_names");
  }

  markerNames(): string[] {
    return this.names("rigsmith_solver_marker_names");
  }

  gestureNames(): string[] {
    return this.names("rigsmith_solver_gesture_names");
  }

  overrideNames(): string[] {
    return this.names("rigsmith_solver_override_names");
  }

  gripNames(): string[] {
    return this.names("rigsmith_solver_grip_names");
  }

  socketNames(): string[] {
    return this.names("rigsmith_solver_socket_names");
  }

  emotionNames(): string[] {
    return this.names("rigsmith_solver_emotion_names");
  }

  materialNames(): string[] {
    return this.names("rigsmith_solver_material_names");
  }
}

const pathOf = (name: string): string => name.split(/[\\/]/).map(encodeURIComponent).join("/");

/** Names the file in the runtime's error. */
function inFile<Result>(url: string | URL, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof RigsmithError
      ? new RigsmithError(error.code, `${url}: ${error.message}`, error.kind)
      : error;
  }
}
