// Works beside three-vrm, where that has loaded the model. The package does not depend on it.

import type { Material, Object3D } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import type { Solver } from "./solver.ts";

/** A position and a quaternion. */
const BONE_FLOATS = 7;

/** What is used of three-vrm's `VRM`. */
interface Vrm {
  scene: Object3D;
  humanoid: {
    normalizedHumanBones: Record<string, { node: Object3D }>;
    update(): void;
  };
  lookAt?: { update(dt: number): void };
  expressionManager?: { update(): void };
  nodeConstraintManager?: { update(): void };
  springBoneManager?: { update(dt: number): void };
  materials?: (Material & { update?(dt: number): void })[];
  update(dt: number): void;
}

/**
 * Runs the parts of three-vrm's update round the rig's.
 *
 * `vrm.update()` writes every humanoid bone, shape and bound material, and so would undo the rig's frame. It is
 * replaced with a function that does nothing if the character has done that work, so a game may call it before or
 * after, or not at all.
 */
export class VrmLink {
  readonly #vrm: Vrm;
  readonly #update: Vrm["update"];
  readonly #normalized: Object3D[];
  /** The position and the quaternion that each normalized bone last had. */
  readonly #seen: Float64Array;
  readonly #found: Float64Array;
  /** True at first too, for a game that calls `vrm.update()` before its first frame. */
  #hasUpdated = true;

  private constructor(vrm: Vrm) {
    this.#vrm = vrm;
    this.#normalized = Object.values(vrm.humanoid.normalizedHumanBones).map((bone) => bone.node);
    this.#found = new Float64Array(BONE_FLOATS * this.#normalized.length);
    this.#seen = this.#found.slice();
    this.#hasNormalizedPoseChanged();
    vrm.humanoid.update();
    this.#update = vrm.update;
    vrm.update = (dt) => {
      if (!this.#hasUpdated) {
        this.#update.call(vrm, dt);
      }
      this.#hasUpdated = false;
    };
  }

  /** `undefined` unless three-vrm loaded this very scene. */
  static of(gltf: GLTF, scene: Object3D): VrmLink | undefined {
    const vrm: Vrm | undefined = gltf.userData.vrm;
    return vrm?.scene === scene ? new VrmLink(vrm) : undefined;
  }

  /** Leaves what the game has asked of three-vrm in the scene, where the rig takes it as animation. */
  animate(dt: number): void {
    const { humanoid, lookAt, expressionManager } = this.#vrm;
    // Otherwise a mixer that plays the model's own bones would be overruled by normalized ones that nothing moves.
    if (this.#hasNormalizedPoseChanged()) {
      humanoid.update();
    }
    lookAt?.update(dt);
    // A look turns the normalized eyes too, and that is no new pose.
    this.#hasNormalizedPoseChanged();
    expressionManager?.update();
  }

  /** What comes after the pose, unless the rig has done it. */
  finish(dt: number, solver: Solver): void {
    const { nodeConstraintManager, springBoneManager, materials } = this.#vrm;
    if (!solver.hasConstraints()) {
      nodeConstraintManager?.update();
    }
    if (!solver.hasSprings()) {
      springBoneManager?.update(dt);
    }
    for (const material of materials ?? []) {
      material.update?.(dt);
    }
    this.#hasUpdated = true;
  }

  dispose(): void {
    this.#vrm.update = this.#update;
  }

  #hasNormalizedPoseChanged(): boolean {
    for (let bone = 0; bone < this.#normalized.length; bone++) {
      const { position, quaternion } = this.#normalized[bone] as Object3D;
      position.toArray(this.#found, BONE_FLOATS * bone);
      quaternion.toArray(this.#found, BONE_FLOATS * bone + 3);
    }
    let hasChanged = false;
    for (let at = 0; at < this.#found.length; at++) {
      hasChanged ||= this.#found[at] !== this.#seen[at];
    }
    this.#seen.set(this.#found);
    return hasChanged;
  }
}
