import type { Material, Mesh, MeshStandardMaterial, Object3D } from "three";
import { Factor } from "./factors.ts";
import type { Instance, MaterialState } from "./instance.ts";
import type { NodeMesh } from "./nodes.ts";

interface Use {
  /** The material's index in the file. */
  index: number;
  meshes: Mesh[];
  factors: Factor[];
  rest: MaterialState;
  shown: MaterialState;
  next: MaterialState;
}

/**
 * Shows the visibility and the materials that layers and expressions set. Only a change is written, so the rest stays
 * the game's to set.
 */
export class Looks {
  readonly #instance: Instance;
  readonly #nodes: { bone: number; object: Object3D; isVisible: boolean }[];
  readonly #uses: Use[];

  constructor(instance: Instance, nodes: readonly Object3D[], meshes: NodeMesh[]) {
    const parts = meshes.flatMap((mesh) => mesh.parts);
    this.#instance = instance;
    // Hiding a node hides what it carries, so a bone with a prop on it counts too.
    this.#nodes = nodes.map((object, bone) => ({ bone, object, isVisible: instance.isVisible(bone) }));
    for (const { object, isVisible } of this.#nodes) {
      object.visible &&= isVisible;
    }
    this.#uses = instance.solver.materialNames().map((_, index) => {
      const meshes = parts.filter((part) => part.material === index).map((part) => part.mesh);
      const materials = meshes.flatMap((mesh) => mesh.material);
      return {
        index,
        meshes,
        factors: Factor.of(instance, index, materials),
        rest: instance.material(index),
        shown: instance.material(index),
        next: instance.material(index),
      };
    });
  }

  /** `areReset` says that something, as three-vrm does, may have put the materials back to rest since the last call. */
  write(areReset: boolean): void {
    for (const node of this.#nodes) {
      if (this.#instance.isVisible(node.bone) !== node.isVisible) {
        node.isVisible = !node.isVisible;
        node.object.visible = node.isVisible;
      }
    }
    for (const use of this.#uses) {
      const { rest, shown, next } = use;
      this.#instance.material(use.index, next);
      eachMaterial(use.meshes, (material) => {
        change(material, shown, next);
        if (areReset) change(material, rest, next);
      });
      use.shown = next;
      use.next = shown;
      for (const factor of use.factors) {
        if (factor.isToBeWritten()) eachMaterial(use.meshes, (material) => factor.write(material));
      }
    }
  }
}

/** A mesh that three-vrm has given an outline has two. */
function eachMaterial(meshes: Mesh[], visit: (material: Material) => void) {
  for (const { material } of meshes) {
    if (Array.isArray(material)) {
      material.forEach(visit);
    } else {
      visit(material);
    }
  }
}

type Property = "color" | "emissive" | "metalness" | "roughness";

/** An unlit or toon material lacks some of these. */
function change(shown: Material, from: MaterialState, to: MaterialState) {
  const material = shown as Material & Partial<Pick<MeshStandardMaterial, Property>>;
  if (!to.color.equals(from.color)) material.color?.copy(to.color);
  if (!to.emissive.equals(from.emissive)) material.emissive?.copy(to.emissive);
  if (to.metalness !== from.metalness && "metalness" in material) material.metalness = to.metalness;
  if (to.roughness !== from.roughness && "roughness" in material) material.roughness = to.roughness;
  if (to.opacity !== from.opacity) material.opacity = to.opacity;
}
