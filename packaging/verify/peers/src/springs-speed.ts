// Times three-vrm's springs and Rigsmith's, as WebAssembly, on springs.gltf.
// Usage: springs-speed.ts RIG, where RIG is an export of that file. `packaging/engines/build-libraries three` comes first.

import { pathToFileURL } from "node:url";
import { Vector3 } from "three";
import { loadVrm, type SpringManager } from "./load-springs.ts";

const [RUNS, FRAMES, DT] = [101, 240, 1 / 60];

// By its address, so that checking this folder's types needs no build of the package.
const { Character, Inputs, Solver } = await import(
  new URL("../../../engines/three/dist/index.js", import.meta.url).href
);
const model = new URL("../springs.gltf", import.meta.url).pathname;

/** The figure of eight of the benchmark in Rust. */
const path = Array.from({ length: FRAMES }, (_, frame) => {
  const angle = (8 * Math.PI * frame) / FRAMES;
  return new Vector3(0.3 * Math.sin(angle), 0, 0.15 * Math.sin(2 * angle));
});

const [theirs, ours] = [await loadVrm(model), await loadVrm(model)];
const manager: SpringManager = theirs.userData.vrmSpringBoneManager;
const solver = await Solver.load(pathToFileURL(process.argv[2] ?? ""));
const [instance, inputs] = [solver.instance(), new Inputs()];
const still = solver.instance();
still.setSpringWeight(0);
const character = await Character.create(ours, solver);
const pose = new Float32Array(10 * solver.boneCount);

const cases: Record<string, (position: Vector3) => void> = {
  "three-vrm's springs": (position) => {
    theirs.scene.position.copy(position);
    manager.update(DT);
  },
  "Instance.update": (position) => {
    inputs.setRoot({ position });
    instance.update(DT, inputs);
  },
  "The same at weight 0": (position) => {
    inputs.setRoot({ position });
    still.update(DT, inputs);
  },
  "Instance.update and readPose": (position) => {
    inputs.setRoot({ position });
    instance.update(DT, inputs);
    instance.readPose(pose);
  },
  "Character.update": (position) => {
    ours.scene.position.copy(position);
    character.update(DT);
  },
};

const least = new Map<string, number>();
// They take turns, so that a busy moment of the machine spoils none of them alone.
for (let run = 0; run < RUNS; run++) {
  for (const [label, frame] of Object.entries(cases)) {
    const start = performance.now();
    path.forEach(frame);
    least.set(label, Math.min(least.get(label) ?? Infinity, ((performance.now() - start) * 1000) / FRAMES));
  }
}
const [reference = 0] = least.values();
for (const [label, microseconds] of least) {
  console.log(
    `${label.padEnd(30)}${microseconds.toFixed(1).padStart(8)} µs${(reference / microseconds).toFixed(1).padStart(8)}x`,
  );
}
