// A character controller: it keeps a body on the ground, out of walls and on a floor that moves. There is nothing of
// Rigsmith here.

import { MathUtils, Matrix4, type Object3D, Vector3 } from "three";
import type { Field } from "./field.ts";

/** In metres: the highest step up or down, the body's half width, and the gap between the places where it feels. */
const [STEP, RADIUS, FEELING_GAP] = [0.3, 0.25, 0.1];
/** A heading that grazes a wall is turned by the first of these, in degrees, that is then clear for this many metres. */
const [SWERVES, CLEAR_WAY] = [[0, 15, -15, 30, -30].map(MathUtils.degToRad), 1];
/** In metres a second, each second. */
const GRAVITY = 9.8;

const [way, place, motion] = [new Vector3(), new Vector3(), new Matrix4()];

export class Walker {
  isGrounded = true;
  readonly #field: Field;
  readonly #body: Object3D;
  readonly #nose: number;
  #fallSpeed = 0;
  /** What it stands on, and where that was in the last frame. */
  #floor: Object3D | undefined;
  readonly #floorFromWorld = new Matrix4();

  /** `body` has +Z ahead, and reaches `nose` metres that way. */
  constructor(field: Field, body: Object3D, nose: number) {
    this.#field = field;
    this.#body = body;
    this.#nose = Math.max(nose, RADIUS);
  }

  /** Goes along with the floor. Call it after that has moved. */
  ride() {
    if (this.#floor) {
      motion.multiplyMatrices(this.#floor.matrixWorld, this.#floorFromWorld);
      this.#body.position.applyMatrix4(motion);
      way.setFromMatrixColumn(motion, 2);
      this.#body.rotation.y += Math.atan2(way.x, way.z);
    }
  }

  /** Whether going this far would take it into something too high to step on. */
  isBlocked(distance: number, heading = this.#body.rotation.y): boolean {
    return [0, -RADIUS, RADIUS].some((aside) => this.#meetsWall(heading, aside, this.#nose + distance));
  }

  /** The nearest heading that goes past or along a wall within `distance`, or the same if there is none. */
  swerved(heading: number, distance: number): number {
    const isClear = (swerve: number) => !this.isBlocked(distance + (swerve === 0 ? 0 : CLEAR_WAY), heading + swerve);
    return heading + (SWERVES.find(isClear) ?? 0);
  }

  /** Each place is compared with the one before, so that stairs are no wall to a long body. */
  #meetsWall(heading: number, aside: number, reach: number): boolean {
    const count = Math.ceil(reach / FEELING_GAP);
    way.setFromCylindricalCoords(reach / count, heading, 0);
    place.setFromCylindricalCoords(aside, heading + Math.PI / 2, 0).add(this.#body.position);
    for (let index = 0; index < count; index++) {
      const { height } = this.#field.topAt(place.add(way));
      if (height > place.y + STEP) {
        return true;
      }
      place.y = height;
    }
    return false;
  }

  /** Goes ahead if it can, and then stands on the ground or falls towards it. */
  advance(distance: number, dt: number) {
    const { position } = this.#body;
    if (!this.isBlocked(distance)) {
      this.#body.translateZ(distance);
    }
    const { height, floor } = this.#field.topAt(position);
    if (!this.isGrounded || position.y > height + STEP) {
      this.#fallSpeed += GRAVITY * dt;
      position.y -= this.#fallSpeed * dt;
      this.isGrounded = position.y <= height;
    }
    this.#floor = this.isGrounded ? floor : undefined;
    if (this.isGrounded) {
      position.y = height;
      this.#fallSpeed = 0;
    }
    if (this.#floor) {
      this.#floorFromWorld.copy(this.#floor.matrixWorld).invert();
    }
  }
}
