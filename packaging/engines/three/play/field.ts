// Rolling ground without an edge, and a camera that trails the player. There is nothing of Rigsmith here.

import { DataTexture, EquirectangularReflectionMapping, SRGBColorSpace, Vector3 } from "three";
import { Scenery } from "../demo/scenery.ts";

/** The hills repeat every this many metres, so their mesh can be moved along unseen. */
const PERIOD = 12;
/** The camera's place, in metres from the player and over the ground. */
const [DISTANCE, HEIGHT] = [5.2, 2];

export function heightAt(x: number, z: number): number {
  const [u, v] = [(2 * Math.PI * x) / PERIOD, (2 * Math.PI * z) / PERIOD];
  return 0.3 * Math.sin(u) * Math.cos(v) + 0.1 * Math.sin(u + 2 * v);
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
  constructor() {
    super(heightAt, [3, 3]);
    this.scene.environment = surroundings();
    this.scene.environmentIntensity = 0.5;
    this.restart();
  }

  /** In front of a player at the origin. */
  restart() {
    this.camera.position.set(-1, 0, 3);
    this.follow(new Vector3());
  }

  /** The camera is as if on a pole: it keeps its distance, and swings in behind a player who walks away. */
  follow(player: Vector3) {
    const place = this.camera.position.sub(player).setY(0).setLength(DISTANCE).add(player);
    place.y = player.y + HEIGHT;
    this.watch(player);
    this.ground.position.copy(player).divideScalar(PERIOD).round().multiplyScalar(PERIOD).setY(0);
  }
}
