// Stairs to a landing, and a platform that moves and turns. There is nothing of Rigsmith here.

import { BoxGeometry, EdgesGeometry, Group, LineBasicMaterial, LineSegments, Mesh, MeshLambertMaterial } from "three";

/** In metres. They rise towards -Z, from a first riser whose middle is at `x` and `z`. */
export const STAIRS = { x: 2.1, z: -2, width: 1.8, rise: 0.17, tread: 0.29, steps: 6, landing: 2.6 };
/** It swings along Z about `x` and `z`, by `swing` metres each way. The rates are in radians a second. */
export const PLATFORM = { x: -2.3, z: -2.2, side: 2.6, height: 0.17, swing: 1, swingRate: 0.5, turnRate: 0.3 };

const outline = new LineBasicMaterial({ color: 0x4a4f55 });

function block(width: number, height: number, depth: number, color: number): Mesh {
  const geometry = new BoxGeometry(width, height, depth).translate(0, height / 2, 0);
  const mesh = new Mesh(geometry, new MeshLambertMaterial({ color, polygonOffset: true, polygonOffsetFactor: 1 }));
  mesh.add(new LineSegments(new EdgesGeometry(geometry), outline));
  return Object.assign(mesh, { receiveShadow: true });
}

/** The last is the landing. */
function step(index: number): Mesh {
  const { x, z, width, rise, tread, steps, landing } = STAIRS;
  const depth = index === steps - 1 ? landing : tread;
  const mesh = block(width, rise * (index + 1), depth, 0xc9c2b4);
  mesh.position.set(x, 0, z - tread * index - depth / 2);
  return mesh;
}

export class Yard extends Group {
  readonly platform = block(PLATFORM.side, PLATFORM.height, PLATFORM.side, 0x5b8fc7);

  constructor() {
    super();
    this.add(this.platform, ...Array.from({ length: STAIRS.steps }, (_, index) => step(index)));
    this.setTime(0);
  }

  setTime(seconds: number) {
    const { x, z, swing, swingRate, turnRate } = PLATFORM;
    this.platform.position.set(x, 0, z + swing * Math.sin(swingRate * seconds));
    this.platform.rotation.y = turnRate * seconds;
    this.updateMatrixWorld();
  }
}
