// The demo's scenery. There is nothing of Rigsmith here.

import * as THREE from "three";

/** The hills repeat every this many metres along Z, so a walk can start again unseen. */
export const PERIOD = 9;
const HEIGHT = 0.45;
const SKY = 0xcfe3f0;

export function heightAt(x: number, z: number): number {
  return HEIGHT * Math.sin((2 * Math.PI * z) / PERIOD) - 0.12 * x;
}

export function normalAt(x: number, z: number, out: THREE.Vector3): THREE.Vector3 {
  const [step, here] = [1e-3, heightAt(x, z)];
  return out.set(here - heightAt(x + step, z), step, here - heightAt(x, z + step)).normalize();
}

function ground(): THREE.Mesh {
  const side = 6 * PERIOD;
  const geometry = new THREE.PlaneGeometry(side, side, 1, 6 * side).rotateX(-Math.PI / 2);
  const points = geometry.getAttribute("position");
  for (let index = 0; index < points.count; index++) {
    points.setY(index, heightAt(points.getX(index), points.getZ(index)));
  }
  geometry.computeVertexNormals();
  const [light, dark] = [
    [142, 170, 132, 255],
    [126, 155, 118, 255],
  ];
  const map = new THREE.DataTexture(new Uint8Array([light, dark, dark, light].flat()), 2, 2);
  Object.assign(map, { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, colorSpace: THREE.SRGBColorSpace });
  map.repeat.setScalar(side);
  map.needsUpdate = true;
  return Object.assign(new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ map })), { receiveShadow: true });
}

export class World {
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(35);
  /** Shows what the character looks at. */
  readonly marker = new THREE.Mesh(new THREE.SphereGeometry(0.035), new THREE.MeshBasicMaterial({ color: 0xe8590c }));
  readonly renderer = new THREE.WebGLRenderer({ antialias: true });
  readonly #sun = new THREE.DirectionalLight(0xffffff, 2.2);

  constructor() {
    this.scene.background = new THREE.Color(SKY);
    this.scene.fog = new THREE.Fog(SKY, 8, 24);
    this.scene.add(ground(), this.marker, this.#sun, this.#sun.target, new THREE.HemisphereLight(SKY, 0x667755, 1.6));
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

  /** Keeps the camera and the sun on a place on the ground. */
  follow({ x, y, z }: THREE.Vector3) {
    this.camera.position.set(x - 3.4, y + 1.5, z + 1.7);
    this.camera.lookAt(x, y + 0.88, z);
    this.camera.updateMatrixWorld();
    this.#sun.position.set(x - 3, y + 5, z + 3);
    this.#sun.target.position.set(x, y, z);
  }
}
