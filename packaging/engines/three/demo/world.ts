// The demo's hills and camera. There is nothing of Rigsmith here.

import * as THREE from "three";
import { Scenery } from "./scenery.ts";

/** The hills repeat every this many metres along Z. */
const PERIOD = 9;
const HEIGHT = 0.45;

export function heightAt(x: number, z: number): number {
  return HEIGHT * Math.sin((2 * Math.PI * z) / PERIOD) - 0.12 * x;
}

export class World extends Scenery {
  /** Shows what the character looks at. */
  readonly marker = new THREE.Mesh(new THREE.SphereGeometry(0.035), new THREE.MeshBasicMaterial({ color: 0xe8590c }));

  constructor() {
    super(heightAt, [1, 6]);
    this.scene.add(this.marker);
  }

  follow(place: THREE.Vector3) {
    this.camera.position.set(-3.4, 1.5, 1.7).add(place);
    this.watch(place);
    this.centreGround(0, PERIOD * Math.round(place.z / PERIOD));
  }
}
