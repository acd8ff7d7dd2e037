// The things to collect. One that is taken, or left far behind, turns up somewhere else.

import { Group, Mesh, MeshStandardMaterial, type Object3D, OctahedronGeometry, type Vector3 } from "three";
import type { Field } from "./field.ts";

const COUNT = 5;
/** In metres: over the ground, near enough to take, and too far to find. */
const [HOVER, REACH, LOST] = [1.25, 0.7, 20];
/** The golden angle, which spreads any number of them evenly. */
const TURN = 2.39996;

const geometry = new OctahedronGeometry(0.13).scale(1, 1.4, 1);
const material = new MeshStandardMaterial({ color: 0xe8590c, emissive: 0x702000, flatShading: true });
const gap = ({ position }: Object3D, { x, z }: Vector3) => Math.hypot(position.x - x, position.z - z);

export class Gems {
  readonly group = new Group();
  collected = 0;
  readonly #field: Field;
  #placed = 0;

  constructor(field: Field, player: Vector3) {
    this.#field = field;
    for (let count = 0; count < COUNT; count++) {
      const gem = new Mesh(geometry, material);
      this.group.add(gem);
      this.#place(gem, player);
    }
  }

  #place({ position }: Object3D, player: Vector3) {
    const count = this.#placed++;
    position.setFromCylindricalCoords(count === 0 ? 1.5 : 5 + (count % 4), 0.25 + TURN * count, 0).add(player);
    position.y = this.#field.topAt(position).height + HOVER;
  }

  /** Whether the player took one. */
  update(dt: number, player: Vector3): boolean {
    const before = this.collected;
    for (const gem of this.group.children) {
      const distance = gap(gem, player);
      gem.rotation.y += 2 * dt;
      this.collected += Number(distance < REACH);
      if (distance < REACH || distance > LOST) {
        this.#place(gem, player);
      }
    }
    return this.collected > before;
  }
}
