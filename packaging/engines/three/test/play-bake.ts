// Plays a file's last animation with three.js alone, and writes a frame at each of its keys.
// Usage: play-bake.ts GLB NODES FRAMES, where NODES is how many the model had before the bake added props.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { AnimationMixer, LoopOnce } from "three";
import { frameOf, loadGlb } from "./support.ts";

const [file, count, out] = process.argv.slice(2) as [string, string, string];
const gltf = await loadGlb(file);
const nodes = (await gltf.parser.getDependencies("node")).slice(0, Number(count));
const clip = gltf.animations.at(-1);
assert(clip);
const mixer = new AnimationMixer(gltf.scene);
const action = mixer.clipAction(clip).setLoop(LoopOnce, 1).play();
action.clampWhenFinished = true;

const keys = [...new Set(clip.tracks.flatMap((track) => [...track.times]))].sort((a, b) => a - b);
const frames = keys.flatMap((time) => {
  mixer.setTime(time);
  return frameOf(gltf.scene, nodes);
});
await writeFile(out, new Float32Array(frames));
