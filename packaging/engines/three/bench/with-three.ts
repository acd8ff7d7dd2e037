// The crowd with three.js alone: an AnimationMixer, a CCDIKSolver for the legs, and a turn of the head.

import { AnimationMixer, Bone, type Object3D, Quaternion, Skeleton, SkinnedMesh, Vector3 } from "three";
import { CCDIKSolver } from "three/addons/animation/CCDIKSolver.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { boneOf, type Crowd, DT, Playhead, type Scene, SIDES, skeletonOf, type Targets } from "./scene.ts";

const [position, scale, facing] = [new Vector3(), new Vector3(), new Vector3()];
const [rotation, turn] = [new Quaternion(), new Quaternion()];

/** From its matrix as it stands. `getWorldQuaternion` would compute every matrix above it again. */
function worldRotation(object: Object3D, out: Quaternion): Quaternion {
  object.matrixWorld.decompose(position, out, scale);
  return out;
}

class Puppet {
  readonly skeleton: Skeleton;
  readonly #model: Object3D;
  readonly #mixer: AnimationMixer;
  readonly #head: Object3D;
  /** The way that the head faces, in its own space. */
  readonly #forward: Vector3;
  readonly #legs;
  readonly #ik: CCDIKSolver;

  constructor(scene: Scene, seconds: number, iterations: number) {
    const model = clone(scene.gltf.scene);
    this.#model = model;
    this.skeleton = skeletonOf(model);
    this.#head = boneOf(scene, model, "head");
    this.#forward = new Vector3(0, 0, 1).applyQuaternion(this.#head.getWorldQuaternion(rotation).invert());
    this.#legs = SIDES.map((side) => ({
      side,
      target: new Bone(),
      foot: boneOf(scene, model, `${side}Foot`),
      links: [boneOf(scene, model, `${side}LowerLeg`), boneOf(scene, model, `${side}UpperLeg`)],
      animated: new Quaternion(),
    }));
    // The solver takes its targets from a skeleton. One of their own keeps them out of the skinning.
    const bones = this.#legs.flatMap(({ target, foot, links }) => [target, foot, ...links]);
    const chains = this.#legs.map(({ target, foot, links }) => ({
      target: bones.indexOf(target),
      effector: bones.indexOf(foot),
      links: links.map((link) => ({ index: bones.indexOf(link) })),
      iteration: iterations,
    }));
    this.#ik = new CCDIKSolver(Object.assign(new SkinnedMesh(), { skeleton: new Skeleton(bones as Bone[]) }), chains);
    this.#mixer = new AnimationMixer(model);
    this.#mixer.clipAction(scene.clip).play();
    this.#mixer.setTime(seconds);
  }

  update(targets: Targets) {
    this.#mixer.update(DT);
    this.#model.updateMatrixWorld();
    this.#look(targets.look);
    for (const { side, target, foot, animated } of this.#legs) {
      target.matrixWorld.setPosition(targets.feet[side]);
      worldRotation(foot, animated);
    }
    this.#ik.update();
    // A foot keeps the angle that the clip gave it.
    for (const { foot, animated } of this.#legs) {
      foot.quaternion.copy(
        worldRotation(foot.parent as Object3D, rotation)
          .invert()
          .multiply(animated),
      );
      foot.updateMatrixWorld();
    }
    this.skeleton.update();
  }

  #look(at: Vector3) {
    worldRotation(this.#head, rotation).invert();
    facing.subVectors(at, position).applyQuaternion(rotation).normalize();
    this.#head.quaternion.multiply(turn.setFromUnitVectors(this.#forward, facing));
    this.#head.updateMatrixWorld();
  }
}

export function withThree(scene: Scene, count: number, iterations: number): Crowd {
  const playhead = new Playhead(scene, count);
  const puppets = Array.from({ length: count }, (_, place) => new Puppet(scene, playhead.seconds(place), iterations));
  return {
    update() {
      playhead.advance();
      for (const [place, puppet] of puppets.entries()) {
        puppet.update(playhead.targets(place));
      }
    },
    matrices: (place) => puppets[place]?.skeleton.boneMatrices as Float32Array,
  };
}
