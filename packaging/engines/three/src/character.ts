import { Matrix4, type Object3D } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { Bones } from "./bones.ts";
import { type DetailByDistance, detailAt } from "./detail.ts";
import { Inputs } from "./inputs.ts";
import type { Instance } from "./instance.ts";
import { Looks } from "./looks.ts";
import { RigsmithError } from "./module.ts";
import { meshesOf, nodesOf } from "./nodes.ts";
import type { Cast } from "./placement.ts";
import { Shapes } from "./shapes.ts";
import type { Solver } from "./solver.ts";
import type { Stage } from "./stage.ts";
import { newTransform } from "./values.ts";
import { VrmLink } from "./vrm.ts";

/** How often a distant character's visibility and materials are shown. The runtime solves it no more often. */
const DISTANT_LOOKS_SECONDS = 1 / 15;

const place = newTransform();
const [matrix, inverse] = [new Matrix4(), new Matrix4()];

const mismatch = () =>
  new RigsmithError(
    "data",
    "The model's nodes are not the rig's. Load the model that was exported with it.",
    "mismatch",
  );

/** What a solver numbers in its model, as a text to compare. */
function partsOf(solver: Solver): string {
  const bones = Array.from({ length: solver.boneCount }, (_, bone) => solver.boneName(bone));
  return JSON.stringify([bones, solver.shapeNames(), solver.materialNames()]);
}

/** A loaded glTF with its rig running on it. */
export class Character {
  /** Its weights, gestures, face and layers. */
  readonly instance: Instance;
  /** Its targets and floors. `update` sets the root, from where `scene` is. */
  readonly inputs = new Inputs();
  /** Whose animation the rig works on: what a mixer or your code leaves in the bones, or `instance.play`'s. */
  animation: "scene" | "rig" = "scene";
  /** Your own code as stages 0 and 9 of each frame. */
  stage: Stage | null = null;
  /** Casts a ray against your level. With it, and `placement` on in the rig, `update` places the feet. */
  ground: Cast | null = null;
  /** With it, `update` sets the instance's detail by how far `scene` is from a camera. A crowd can share one. */
  detailByDistance: DetailByDistance | null = null;
  readonly scene: Object3D;
  /** The object of each bone, by its number. */
  readonly nodes: readonly Object3D[];

  readonly #bones: Bones;
  readonly #shapes: Shapes;
  readonly #looks: Looks;
  readonly #vrm: VrmLink | undefined;
  #props: { grip: string; object: Object3D }[] = [];
  #secondsSinceLooks = 0;

  private constructor(gltf: GLTF, solver: Solver, scene: Object3D, nodes: Object3D[]) {
    const meshes = meshesOf(gltf, nodes);
    this.scene = scene;
    this.nodes = nodes;
    this.instance = solver.instance();
    this.#vrm = VrmLink.of(gltf, scene);
    this.#bones = new Bones(nodes);
    this.#shapes = new Shapes(this.instance, meshes);
    this.#looks = new Looks(this.instance, nodes, meshes);
  }

  /** `gltf` is the export's model. For a crowd, `scene` is a copy of its scene from `SkeletonUtils.clone`. */
  static async create(gltf: GLTF, solver: Solver, scene: Object3D = gltf.scene): Promise<Character> {
    const names: string[] = (gltf.parser.json.nodes ?? []).map((node: { name?: string }) => node.name ?? "");
    if (names.length !== solver.boneCount || names.some((name, bone) => name !== solver.boneName(bone))) {
      throw mismatch();
    }
    return new Character(gltf, solver, scene, await nodesOf(gltf, scene));
  }

  /** Goes on with a new export of the same model. Its action keeps its place, and what you have set stays set. */
  reload(solver: Solver): void {
    if (partsOf(solver) !== partsOf(this.instance.solver)) {
      throw mismatch();
    }
    this.instance.reload(solver);
    this.#props = this.#props.filter(({ grip }) => solver.gripNames().includes(grip));
  }

  /** The object of a VRM 1.0 role such as `leftFoot`, or of a bone by its name in the file. */
  bone(name: string): Object3D | undefined {
    const { solver } = this.instance;
    return this.nodes[solver.roleBone(name) ?? solver.findBone(name) ?? -1];
  }

  /** Closes a grip over `seconds`, and keeps `prop` in it from the next update on. The prop can have any parent. */
  hold(grip: string, prop: Object3D, seconds = 0): void {
    this.instance.setGripWeight(grip, 1, seconds);
    this.attach(grip, prop);
  }

  /** Keeps `prop` wherever the grip has it, and leaves the grip as it is: for `pickUp`, `holster` and their like. */
  attach(grip: string, prop: Object3D): void {
    this.#props = [...this.#props.filter((held) => held.grip !== grip), { grip, object: prop }];
  }

  /** Opens a grip over `seconds`, and leaves its prop where it is. */
  release(grip: string, seconds = 0): void {
    this.instance.setGripWeight(grip, 0, seconds);
    this.#props = this.#props.filter((held) => held.grip !== grip);
  }

  /** Solves a frame and shows it. Call it after the mixer's update, with the same `dt` in seconds. */
  update(dt: number): void {
    const { instance, inputs, scene } = this;
    scene.updateWorldMatrix(true, false);
    scene.matrixWorld.decompose(place.position, place.quaternion, place.scale);
    inputs.setRoot(place);
    if (this.detailByDistance) {
      instance.setDetail(detailAt(place.position, instance.detail(), this.detailByDistance));
    }
    this.#vrm?.animate(dt);
    const pose = this.animation === "scene" ? this.#bones.read() : null;
    this.#shapes.read();
    if (this.stage) {
      instance.updateWith(pose, dt, inputs, this.stage);
    } else if (pose) {
      instance.updateFrom(pose, dt, inputs);
    } else {
      instance.update(dt, inputs);
    }
    if (this.ground) {
      instance.castProbes(inputs, this.ground);
    }
    this.#bones.write(instance);
    this.#shapes.write();
    this.#showLooks(dt);
    this.#vrm?.finish(dt, instance.solver);
    for (const { grip, object } of this.#props) {
      instance.propTransform(grip, place);
      matrix.compose(place.position, place.quaternion, place.scale);
      if (object.parent) {
        object.parent.updateWorldMatrix(true, false);
        matrix.premultiply(inverse.copy(object.parent.matrixWorld).invert());
      }
      matrix.decompose(object.position, object.quaternion, object.scale);
    }
  }

  #showLooks(dt: number) {
    // three-vrm puts the materials back in every frame. With no time passing, a wait would never end.
    const canWait = this.#vrm === undefined && dt > 0 && this.instance.detail() === "distant";
    this.#secondsSinceLooks += canWait ? dt : DISTANT_LOOKS_SECONDS;
    if (this.#secondsSinceLooks >= DISTANT_LOOKS_SECONDS) {
      this.#secondsSinceLooks = 0;
      this.#looks.write(this.#vrm !== undefined);
    }
  }

  /** Frees its instance and inputs. The solver and the scene stay yours. */
  dispose(): void {
    this.#vrm?.dispose();
    this.instance.dispose();
    this.inputs.dispose();
  }
}
