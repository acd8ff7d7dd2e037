// Finds a glTF's nodes and primitives among three.js's objects. Names are no help, since three.js changes them.

import type { Mesh, Object3D } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";

/** What one node draws. */
export interface NodeMesh {
  /** One for each primitive, with the index of its material in the file. */
  parts: { mesh: Mesh; material: number | undefined }[];
  /** The weight at rest of each morph target. */
  weights: number[];
}

interface Primitive {
  material?: number;
  targets?: unknown[];
}

/** The object of each node, in `scene`: the glTF's own or a copy. */
export async function nodesOf(gltf: GLTF, scene: Object3D): Promise<Object3D[]> {
  const copies = new Map<Object3D, Object3D>();
  const pair = (original: Object3D, copy: Object3D | undefined) => {
    if (copy) {
      copies.set(original, copy);
      for (const [place, child] of original.children.entries()) {
        pair(child, copy.children[place]);
      }
    }
  };
  pair(gltf.scene, scene);
  const nodes: Object3D[] = await gltf.parser.getDependencies("node");
  return nodes.map((node) => copies.get(node) ?? node);
}

/** For each node. A mesh is the node's own object, or lies under it before any other node. */
export function meshesOf(gltf: GLTF, nodes: Object3D[]): NodeMesh[] {
  const { json } = gltf.parser;
  const isNode = new Set(nodes);
  const under = (object: Object3D): Object3D[] => [
    object,
    ...object.children.filter((child) => !isNode.has(child)).flatMap(under),
  ];
  return nodes.map((node, index) => {
    const source = json.meshes?.[json.nodes[index].mesh];
    const primitives: Primitive[] = source?.primitives ?? [];
    const drawn = under(node).filter((object): object is Mesh => "geometry" in object);
    const length = Math.max(0, ...primitives.map((primitive) => primitive.targets?.length ?? 0));
    return {
      parts: drawn.slice(0, primitives.length).map((mesh, place) => ({ mesh, material: primitives[place]?.material })),
      weights: Array.from({ length }, (_, place) => json.nodes[index].weights?.[place] ?? source.weights?.[place] ?? 0),
    };
  });
}
