// A glTF loader with every decoder that a model may need, taken from the page itself.

import { LoadingManager, type WebGLRenderer } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";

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
