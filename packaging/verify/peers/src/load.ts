// three.js's own GLTFLoader under Node. Only what needs a browser is replaced: fetching, images and workers.

import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { createDecoderModule } from "draco3dgltf";
import { BufferAttribute, BufferGeometry } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import type { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { type GLTF, GLTFLoader, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";

const draco = await createDecoderModule();

/** What DRACOLoader does in a worker, with the same decoder. */
function decodeDracoFile(data: ArrayBuffer, done: (geometry: BufferGeometry) => void, ids: Record<string, number>) {
  const [decoder, buffer, mesh] = [new draco.Decoder(), new draco.DecoderBuffer(), new draco.Mesh()];
  buffer.Init(new Int8Array(data), data.byteLength);
  decoder.DecodeBufferToMesh(buffer, mesh);
  const geometry = new BufferGeometry();
  for (const [name, id] of Object.entries(ids)) {
    const attribute = decoder.GetAttributeByUniqueId(mesh, id);
    const count = mesh.num_points() * attribute.num_components();
    const pointer = draco._malloc(4 * count);
    decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco.DT_FLOAT32, 4 * count, pointer);
    const numbers = new Float32Array(draco.HEAPF32.buffer, pointer, count).slice();
    geometry.setAttribute(name, new BufferAttribute(numbers, attribute.num_components()));
    draco._free(pointer);
  }
  done(geometry);
}

/** Reads buffers from the disk, and gives every mesh a plain material so that no image is needed. */
function withoutBrowser(parser: GLTFParser, folder: string) {
  const fromGlb = parser.loadBuffer.bind(parser);
  parser.loadBuffer = async (index) => {
    const uri: string | undefined = parser.json.buffers[index].uri;
    if (uri === undefined) {
      return fromGlb(index);
    }
    const bytes = uri.startsWith("data:")
      ? Buffer.from(uri.slice(uri.indexOf(",") + 1), "base64")
      : await readFile(join(folder, decodeURIComponent(uri)));
    return new Uint8Array(bytes).buffer;
  };
  for (const primitive of (parser.json.meshes ?? []).flatMap((mesh: { primitives: object[] }) => mesh.primitives)) {
    delete primitive.material;
  }
  return { name: "without_browser" };
}

export async function load(file: string): Promise<GLTF> {
  const loader = new GLTFLoader()
    .setMeshoptDecoder(MeshoptDecoder)
    .setDRACOLoader({ preload() {}, decodeDracoFile } as unknown as DRACOLoader)
    .register((parser) => withoutBrowser(parser, dirname(file)));
  return loader.parseAsync(new Uint8Array(await readFile(file)).buffer, "");
}
