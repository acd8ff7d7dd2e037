// Walks the sample character over hills, with its eyes on the pointer and a sword in its hand.

import { Character, init, Solver } from "rigsmith-three";
import { AnimationClip, AnimationMixer, Raycaster, Vector2 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { heightAt, World } from "./world.ts";

/** The walk clip's own pace, in metres a second. */
const SPEED = 1.2;
/** How far along the pointer's ray the character looks, in metres: a little in front of it. */
const LOOK_DISTANCE = 2.8;
const FEET = ["leftFoot", "rightFoot"] as const;

const status = document.querySelector("#status") as HTMLElement;
const isOn = (id: string) => (document.getElementById(id) as HTMLInputElement).checked;
addEventListener("error", (event) => status.replaceChildren(event.message));

await init("rigsmith.wasm");
const loader = new GLTFLoader();
const [solver, gltf, { scene: sword }] = await Promise.all([
  Solver.load("sample.rig.json"),
  loader.loadAsync("sample.glb"),
  loader.loadAsync("props/sword.glb"),
]);
const hero = await Character.create(gltf, solver);
const mixer = new AnimationMixer(gltf.scene);
mixer.clipAction(AnimationClip.findByName(gltf.animations, "walk") as AnimationClip).play();
hero.hold("sword", sword);
hero.instance.setEmotion("happy", 0.6);
document
  .querySelector("#grip")
  ?.addEventListener("change", () => hero.instance.setGripWeight("sword", Number(isOn("grip")), 0.2));

const world = new World();
const [pointer, ray] = [new Vector2(0.3, 0.5), new Raycaster()];
hero.ground = (probe) => world.cast(probe);
hero.instance.setSpeedFactorApplied(true);
world.add(gltf.scene);
world.add(sword);
addEventListener("pointermove", ({ x, y }) => pointer.set((2 * x) / innerWidth - 1, 1 - (2 * y) / innerHeight));

function step(dt: number) {
  const root = gltf.scene.position;
  root.z += SPEED * hero.instance.speedFactor() * dt;
  root.y = heightAt(root.x, root.z);
  world.follow(root);
  mixer.update(dt);

  hero.instance.setGrounded(isOn("contact"));
  ray.setFromCamera(pointer, world.camera);
  ray.ray.at(LOOK_DISTANCE, world.marker.position);
  hero.inputs.setLookAt(isOn("gaze") ? world.marker.position : null);
  hero.update(dt);
  sword.visible = isOn("grip");
}

function draw() {
  const lowest = Math.min(...FEET.map((foot) => hero.instance.contact(foot)?.height ?? Number.POSITIVE_INFINITY));
  const height = `Lowest sole: ${Math.round(1000 * lowest)} mm above the ground`;
  status.textContent = Number.isFinite(lowest) ? height : "The feet ignore the ground";
  world.draw();
}

world.run((dt) => {
  step(dt);
  draw();
});

/** For the browser's console, and for the test. */
export const demo = { hero, mixer, sword, world, step, draw };
Object.assign(globalThis, { demo });
