import type { Mesh, MeshStandardMaterial, Object3D } from "three";
import type { Instance, MaterialState } from "./instance.ts";
import type { NodeMesh } from "./nodes.ts";

interface Use {
  /** The material's index in the file. */
  index: number;
  meshes: Mesh[];
  shown: MaterialState;
  next: MaterialState;
}

/** Shows the layers' visibility and materials. Only a change is written, so the rest stays the game's to set. */
export class Looks {
  readonly #instance: Instance;
  readonly #nodes: { bone: number; object: Object3D; isVisible: boolean }[];
  readonly #uses: Use[];

  constructor(instance: Instance, nodes: readonly Object3D[], meshes: NodeMesh[]) {
    const parts = meshes.flatMap((mesh) => mesh.parts);
    this.#instance = instance;
    // Hiding a node hides what it carries, so a bone with a prop on it counts too.
    this.#nodes = nodes.map((object, bone) => ({ bone, object, isVisible: true }));
    this.#uses = instance.solver.materialNames().map((_, index) => ({
      index,
      meshes: parts.filter((part) => part.material === index).map((part) => part.mesh),
      shown: instance.material(index),
      next: instance.material(index),
    }));
  }

  write(): void {
    for (const node of this.#nodes) {
      if (this.#instance.isVisible(node.bone) !== node.isVisible) {
        node.isVisible = !node.isVisible;
        node.object.visible = node.isVisible;
      }
    }
    for (const use of this.#uses) {
      const { shown, next } = use;
      this.#instance.material(use.index, next);
      for (const mesh of use.meshes) {
        change(mesh.material as Partial<MeshStandardMaterial>, shown, next);
      }
      use.shown = next;
      use.next = shown;
    }
  }
}

/** An unlit or toon material lacks some of these. */
function change(material: Partial<MeshStandardMaterial>, from: MaterialState, to: MaterialState) {
  if (!to.color.equals(from.color)) material.color?.copy(to.color);
  if (!to.emissive.equals(from.emissive)) material.emissive?.copy(to.emissive);
  if (to.metalness !== from.metalness && "metalness" in material) material.metalness = to.metalness;
  if (to.roughness !== from.roughness && "roughness" in material) material.roughness = to.roughness;
  if (to.opacity !== from.opacity) material.opacity = to.opacity;
}
