// A glTF loader with every decoder that a model may need, taken from the page itself.

import { LoadingManager, type WebGLRenderer } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";
import { Damage } from "./faults.ts";

/** Data URLs by file name, which build.ts puts in. */
declare const INLINED: Record<string, string>;

/** The data URL of a file that is in the page. Any other address stays as it is. */
export const inlined = (url: string) => INLINED[url.replace("inlined/", "")] ?? url;

export function newLoader(renderer: WebGLRenderer): GLTFLoader {
  const manager = new LoadingManager().setURLModifier(inlined);
  return new GLTFLoader()
    .setMeshoptDecoder(MeshoptDecoder)
    .setDRACOLoader(new DRACOLoader(manager).setDecoderPath("inlined/"))
    .setKTX2Loader(new KTX2Loader(manager).setTranscoderPath("inlined/").detectSupport(renderer));
}

/** A GLB file starts with "glTF", its version and its length, in four bytes each. */
const HEADER = { magic: 0x676c5446, lengthAt: 8, size: 12 };

/** three.js reads a file that is cut short as far as it goes, with no word. */
export function parseGlb(loader: GLTFLoader, bytes: ArrayBuffer): Promise<GLTF> {
  const view = new DataView(bytes);
  if (bytes.byteLength < HEADER.size || view.getUint32(0) !== HEADER.magic) {
    throw new Damage(bytes.byteLength === 0 ? "it is empty" : "it is not a GLB file");
  }
  const length = view.getUint32(HEADER.lengthAt, true);
  if (bytes.byteLength < length) {
    throw new Damage(`it is cut short, with ${bytes.byteLength} of its ${length} bytes`);
  }
  return loader.parseAsync(bytes, "");
}

/** How many of its textures three.js could not decode, and has left out. */
export async function lostTextures({ parser }: GLTF): Promise<number> {
  const load = async (_: unknown, index: number) => parser.getDependency("texture", index);
  const textures = await Promise.allSettled((parser.json.textures ?? []).map(load));
  return textures.filter((texture) => texture.status === "rejected" || !texture.value).length;
}
