// Compresses a GLB file with EXT_meshopt_compression, so that it cannot be read without the decoder.

import { MeshoptEncoder } from "meshoptimizer/encoder";

const EXTENSION = "EXT_meshopt_compression";
/** In bytes: the file's header, and each chunk's. */
const [HEADER, CHUNK_HEADER] = [12, 8];
/** Every view is encoded as words of this many bytes, whatever it holds. */
const WORD = 4;

const padded = (bytes: Uint8Array, fill = 0) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)]);
const word = (value: number) => new Uint8Array(Uint32Array.of(value).buffer);
const chunk = (type: string, bytes: Buffer) => Buffer.concat([word(bytes.length), Buffer.from(type), bytes]);

/** For a model with no images. */
export async function meshoptCompressed(glb: Buffer): Promise<Buffer> {
  await MeshoptEncoder.ready;
  const jsonEnd = HEADER + CHUNK_HEADER + glb.readUInt32LE(HEADER);
  const json = JSON.parse(glb.toString("utf8", HEADER + CHUNK_HEADER, jsonEnd));
  const data = glb.subarray(jsonEnd + CHUNK_HEADER);
  const parts: Buffer[] = [];
  let byteOffset = 0;
  for (const view of json.bufferViews) {
    const words = padded(data.subarray(view.byteOffset ?? 0).subarray(0, view.byteLength));
    const [count, mode] = [words.length / WORD, "ATTRIBUTES"];
    const encoded = MeshoptEncoder.encodeGltfBuffer(words, count, WORD, mode);
    const packing = { buffer: 0, byteOffset, byteLength: encoded.length, byteStride: WORD, count, mode };
    Object.assign(view, { buffer: 1, extensions: { [EXTENSION]: packing } });
    parts.push(padded(encoded));
    byteOffset += padded(encoded).length;
  }
  json.buffers = [
    { byteLength: byteOffset },
    { byteLength: data.length, extensions: { [EXTENSION]: { fallback: true } } },
  ];
  json.extensionsUsed = [...(json.extensionsUsed ?? []), EXTENSION];
  json.extensionsRequired = [EXTENSION];
  const text = padded(Buffer.from(JSON.stringify(json)), " ".charCodeAt(0));
  const body = Buffer.concat([chunk("JSON", text), chunk("BIN\0", Buffer.concat(parts))]);
  return Buffer.concat([Buffer.from("glTF"), word(2), word(HEADER + body.length), body]);
}
