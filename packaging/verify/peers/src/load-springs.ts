// Loads a file with three-vrm under Node, with no images.

import { readFile } from "node:fs/promises";
import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import { type Object3D, Texture } from "three";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

// The loaders look for a browser's globals.
Object.assign(globalThis, { self: globalThis, ProgressEvent: Event });

export async function loadVrm(file: string): Promise<GLTF> {
  const loader = new GLTFLoader()
    .register(() => ({ name: "without_images", loadTexture: async () => new Texture() }))
    .register((parser) => new VRMLoaderPlugin(parser));
  return loader.parseAsync(new Uint8Array(await readFile(file)).buffer, "");
}

// three-vrm's own declarations of these do not resolve as Node resolves modules.
export interface SpringJoint {
  bone: Object3D;
  child: Object3D | null;
  update(dt: number): void;
}

export interface SpringManager {
  joints: Set<SpringJoint>;
  reset(): void;
  update(dt: number): void;
}
