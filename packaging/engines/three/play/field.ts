// Rolling ground without an edge round a level yard, rays against both, and a camera that trails the player.

import type { Hit, Probe } from "rigsmith-three";
import {
  DataTexture,
  EquirectangularReflectionMapping,
  MathUtils,
  type Object3D,
  Raycaster,
  SRGBColorSpace,
  Vector3,
} from "three";
import { Scenery } from "../demo/scenery.ts";
import { Yard } from "./yard.ts";

/** The platform's index in `Inputs.setObject`. */
export const MOVING_FLOOR = 0;

/** The hills repeat every this many metres, and their mesh is moved along by as much. */
const PERIOD = 12;
/** The ground is level within the first radius of this Z, and the hills are whole from the second. */
const CLEARING = { z: -3.5, level: 5.5, hilly: 9 };
/** The camera's place, in metres from the player and over the ground. */
const [DISTANCE, HEIGHT] = [5.2, 2];
/** How quickly the camera closes on the player's level, per second. That jumps on stairs. */
const RISING = 6;
/** Over everything, in metres. */
const CEILING = 10;
const DOWN = new Vector3(0, -1, 0);

export function heightAt(x: number, z: number): number {
  const [u, v] = [(2 * Math.PI * x) / PERIOD, (2 * Math.PI * z) / PERIOD];
  const share = MathUtils.smoothstep(Math.hypot(x, z - CLEARING.z), CLEARING.level, CLEARING.hilly);
  return share * (0.3 * Math.sin(u) * Math.cos(v) + 0.1 * Math.sin(u + 2 * v));
}

/** Grass below and sky above. Metal is black with nothing to reflect. */
function surroundings(): DataTexture {
  const [width, height] = [64, 32];
  const colour = (pixel: number) => (pixel < (width * height) / 2 ? [110, 125, 100, 255] : [190, 200, 210, 255]);
  const pixels = Array.from({ length: width * height }, (_, pixel) => colour(pixel));
  const texture = new DataTexture(new Uint8Array(pixels.flat()), width, height);
  return Object.assign(texture, {
    mapping: EquirectangularReflectionMapping,
    colorSpace: SRGBColorSpace,
    needsUpdate: true,
  });
}

export class Field extends Scenery {
  readonly yard = new Yard();
  readonly #ray = new Raycaster();
  /** What the camera looks at. */
  readonly #focus = new Vector3();
  #seconds = 0;

  constructor() {
    super(heightAt, [3, 3]);
    this.scene.environment = surroundings();
    this.scene.environmentIntensity = 0.5;
    this.scene.add(this.yard);
    this.restart();
  }

  /** In front of a player at the origin, with the yard behind. */
  restart() {
    this.#seconds = 0;
    this.advance(0);
    this.#focus.set(0, 0, 0);
    this.camera.position.set(0, 0, DISTANCE);
    this.follow(new Vector3(), 0);
  }

  advance(dt: number) {
    this.#seconds += dt;
    this.yard.setTime(this.#seconds);
  }

  #castAtYard(origin: Vector3, direction: Vector3, length: number) {
    this.#ray.set(origin, direction);
    this.#ray.far = length;
    return this.#ray.intersectObjects(this.yard.children, false)[0];
  }

  override cast(probe: Probe): Hit | undefined {
    // three.js sees out through a block's faces, and a foot would be put on the ground inside it.
    if (this.topAt(probe.origin).height > probe.origin.y) {
      return undefined;
    }
    const met = this.#castAtYard(probe.origin, probe.direction, probe.length);
    if (!met?.face) {
      return super.cast(probe);
    }
    const normal = met.face.normal.clone().transformDirection(met.object.matrixWorld);
    return { point: met.point, normal, object: met.object === this.yard.platform ? MOVING_FLOOR : undefined };
  }

  /** The highest surface over or under a place, and the block that has it. */
  topAt({ x, z }: Vector3): { height: number; floor: Object3D | undefined } {
    const met = this.#castAtYard(new Vector3(x, CEILING, z), DOWN, CEILING);
    return { height: met?.point.y ?? heightAt(x, z), floor: met?.object };
  }

  /** The camera is as if on a pole: it keeps its distance, and swings in behind a player who walks away. */
  follow(player: Vector3, dt: number) {
    const focus = this.#focus.set(player.x, MathUtils.damp(this.#focus.y, player.y, RISING, dt), player.z);
    const place = this.camera.position.sub(focus).setY(0).setLength(DISTANCE).add(focus);
    place.y = focus.y + HEIGHT;
    this.watch(focus);
    this.centreGround(PERIOD * Math.round(player.x / PERIOD), PERIOD * Math.round(player.z / PERIOD));
  }
}
