// Plays recorded poses through three-vrm's springs at 60 Hz, and prints the rotations of the nodes that swing.
// Usage: springs.ts JOBS.json

import { readFile } from "node:fs/promises";
import type { Object3D } from "three";
import { loadVrm, type SpringJoint, type SpringManager } from "./load-springs.ts";

interface Job {
  file: string;
  /** The nodes whose rotations are wanted. */
  swung: number[];
  /** The animation: where the root is, and each node's translation and rotation. */
  frames: { root: number[]; nodes: number[][] }[];
  /** Steps on the first frame, to come to rest in. */
  leadIn: number;
  /**
   * three-vrm measures a bone from its joint, which this step's springs have moved, to its child, which they have not
   * yet. So a bone's length wavers, where the specification keeps it. This updates the child first.
   */
  keepsLengths: boolean;
}

function keepLength(joint: SpringJoint) {
  const update = joint.update.bind(joint);
  joint.update = (dt) => {
    joint.child?.updateMatrix();
    joint.child?.updateWorldMatrix(false, false);
    update(dt);
  };
}

async function play(job: Job): Promise<number[][][]> {
  const gltf = await loadVrm(job.file);
  const manager: SpringManager = gltf.userData.vrmSpringBoneManager;
  const nodes: Object3D[] = await gltf.parser.getDependencies("node");
  const springBones = new Set([...manager.joints].map((joint) => joint.bone));
  if (job.keepsLengths) {
    manager.joints.forEach(keepLength);
  }
  return job.frames.map((frame, index) => {
    gltf.scene.position.fromArray(frame.root);
    frame.nodes.forEach((numbers, number) => {
      const node = nodes[number];
      if (node && !springBones.has(node)) {
        node.position.fromArray(numbers);
        node.quaternion.fromArray(numbers, 3);
      }
    });
    gltf.scene.updateMatrixWorld(true);
    if (index === 0) {
      manager.reset();
    }
    for (let step = 0; step < (index === 0 ? job.leadIn : 1); step++) {
      manager.update(1 / 60);
    }
    return job.swung.map((number) => nodes[number]?.quaternion.toArray() ?? []);
  });
}

const jobs: Job[] = JSON.parse(await readFile(process.argv[2] ?? "", "utf8"));
console.log(JSON.stringify(await Promise.all(jobs.map(play))));
