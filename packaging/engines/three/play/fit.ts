// Stands any model upright on the origin, facing +Z, at a person's height.

import type { Character } from "rigsmith-three";
import { Box3, Matrix4, Vector3 } from "three";

/** In metres. */
const HEIGHT = 1.75;

const placeOf = (character: Character, role: string) => character.bone(role)?.getWorldPosition(new Vector3());

/** From one role's bone to another's, if it has both. */
function span(character: Character, from: string, to: string): Vector3 | undefined {
  const start = placeOf(character, from);
  return start && placeOf(character, to)?.sub(start);
}

function nearestAxis(way: Vector3): Vector3 {
  const sizes = way.toArray().map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  return new Vector3().setComponent(axis, Math.sign(way.getComponent(axis)));
}

/** +Y, unless the body at rest clearly lies along another axis. */
export function upOf(character: Character): Vector3 {
  const rise = span(character, "leftFoot", "head")?.normalize();
  return !rise || rise.y > 0.35 ? new Vector3(0, 1, 0) : nearestAxis(rise);
}

/**
 * Call it at rest. A creature with no roles faces the way that it walks, or else +Z as glTF asks. `soles` is their
 * height in the model. Gives the scale, and how far ahead of its middle the body then reaches.
 */
export function fit(character: Character, up: Vector3, soles: number | undefined, walk: Vector3) {
  const { scene } = character;
  const left = span(character, "rightUpperArm", "leftUpperArm") ?? span(character, "rightUpperLeg", "leftUpperLeg");
  const ways = [left?.cross(up), nearestAxis(walk), new Vector3(0, 0, 1), new Vector3(0, -1, 0)];
  const forward = ways.find((way) => way?.projectOnPlane(up).lengthSq())?.normalize() as Vector3;
  scene.quaternion.setFromRotationMatrix(new Matrix4().makeBasis(up.clone().cross(forward), up, forward)).invert();
  scene.updateMatrixWorld(true);

  const box = new Box3().setFromObject(scene, true);
  if (box.isEmpty()) {
    box.setFromPoints(character.nodes.map((node) => node.getWorldPosition(new Vector3())));
  }
  // The soles are the floor, since a weapon or a tail may hang lower.
  box.min.y = soles ?? box.min.y;
  const size = box.getSize(new Vector3());
  // A long, low creature would fill the view at a person's height.
  const scale = HEIGHT / (Math.max(size.y, size.x / 1.6, size.z / 1.6) || HEIGHT);
  const middle = placeOf(character, "hips") ?? box.getCenter(new Vector3());
  const nose = scale * (box.max.z - middle.z);
  scene.position.copy(middle.setY(box.min.y)).multiplyScalar(-scale);
  scene.scale.setScalar(scale);
  return { scale, nose };
}
