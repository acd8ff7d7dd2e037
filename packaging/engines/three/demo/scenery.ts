// Ground, sky and light, for the demo and for the game in play/.

import type { Hit, Probe } from "rigsmith-three";
import * as THREE from "three";

const SKY = 0xcfe3f0;
/** Of the ground's mesh, in metres. The fog hides its edge. */
const SIDE = 60;
/** In seconds. */
const LONGEST_FRAME = 0.1;

type HeightAt = (x: number, z: number) => number;

/** `cells` is how many the mesh has to a metre, along X and along Z. */
function groundOf(cells: [number, number]): THREE.Mesh {
  const geometry = new THREE.PlaneGeometry(SIDE, SIDE, SIDE * cells[0], SIDE * cells[1]).rotateX(-Math.PI / 2);
  const [light, dark] = [
    [142, 170, 132, 255],
    [126, 155, 118, 255],
  ];
  const map = new THREE.DataTexture(new Uint8Array([light, dark, dark, light].flat()), 2, 2);
  Object.assign(map, { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, colorSpace: THREE.SRGBColorSpace });
  map.repeat.setScalar(SIDE);
  map.needsUpdate = true;
  return Object.assign(new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ map })), { receiveShadow: true });
}

export class Scenery {
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(35);
  readonly renderer = new THREE.WebGLRenderer({ antialias: true });
  readonly ground: THREE.Mesh;
  readonly heightAt: HeightAt;
  readonly #sun = new THREE.DirectionalLight(0xffffff, 2.2);

  constructor(heightAt: HeightAt, cells: [number, number]) {
    this.heightAt = heightAt;
    this.ground = groundOf(cells);
    this.#shapeGround();
    this.scene.background = new THREE.Color(SKY);
    this.scene.fog = new THREE.Fog(SKY, 8, 24);
    this.scene.add(this.ground, this.#sun, this.#sun.target, new THREE.HemisphereLight(SKY, 0x667755, 1.6));
    this.#sun.castShadow = true;
    this.#sun.shadow.normalBias = 0.02;
    this.#sun.shadow.mapSize.setScalar(1024);
    Object.assign(this.#sun.shadow.camera, { left: -2, right: 2, top: 2, bottom: -2 });
    this.renderer.shadowMap.enabled = true;
    document.body.append(this.renderer.domElement);
    addEventListener("resize", () => this.#fit());
    this.#fit();
  }

  #fit() {
    this.renderer.setPixelRatio(devicePixelRatio);
    this.renderer.setSize(innerWidth, innerHeight);
    this.camera.aspect = innerWidth / innerHeight;
    this.camera.updateProjectionMatrix();
  }

  add(model: THREE.Object3D) {
    this.scene.add(model);
    model.traverse((object) => Object.assign(object, { castShadow: true, frustumCulled: false }));
  }

  #shapeGround() {
    const { geometry, position } = this.ground;
    const points = geometry.getAttribute("position");
    for (let index = 0; index < points.count; index++) {
      points.setY(index, this.heightAt(position.x + points.getX(index), position.z + points.getZ(index)));
    }
    points.needsUpdate = true;
    geometry.computeVertexNormals();
  }

  /** Moves the ground's mesh, which has an edge, to be round a place. Whole metres keep its pattern still. */
  centreGround(x: number, z: number) {
    const { position } = this.ground;
    if (position.x !== x || position.z !== z) {
      position.set(x, 0, z);
      this.#shapeGround();
    }
  }

  /** Where a ray straight down meets the ground. A game would ask its physics. */
  cast({ origin, length }: Probe): Hit | undefined {
    const [{ x, z }, step] = [origin, 1e-3];
    const y = this.heightAt(x, z);
    const normal = { x: y - this.heightAt(x + step, z), y: step, z: y - this.heightAt(x, z + step) };
    return y <= origin.y && y >= origin.y - length ? { point: { x, y, z }, normal } : undefined;
  }

  /** Turns the camera to a character that stands at a place, and keeps its shadow in the sun's view. */
  watch({ x, y, z }: THREE.Vector3) {
    this.camera.lookAt(x, y + 0.88, z);
    this.camera.updateMatrixWorld();
    this.#sun.position.set(x - 3, y + 5, z + 3);
    this.#sun.target.position.set(x, y, z);
  }

  draw() {
    this.renderer.render(this.scene, this.camera);
  }

  /** Calls `frame` with the seconds since the last. A long wait, as when the tab was hidden, counts as a short one. */
  run(frame: (dt: number) => void) {
    let last = 0;
    this.renderer.setAnimationLoop((milliseconds) => {
      frame(Math.min((milliseconds - last) / 1000, LONGEST_FRAME));
      last = milliseconds;
    });
  }
}
