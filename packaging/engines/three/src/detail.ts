import { type Object3D, Vector3 } from "three";
import * as C from "./generated.ts";

export const DETAILS = { full: C.DETAIL_FULL, medium: C.DETAIL_MEDIUM, distant: C.DETAIL_DISTANT };

/** How much of the rig is solved. Later versions may add more. */
export type Detail = keyof typeof DETAILS;

/** From how far a character has less detail, in the world's units. */
export interface DetailByDistance {
  camera: Object3D;
  medium: number;
  distant: number;
}

/** Detail comes back at this part of the distance where it went, so that a character on the border does not flicker. */
const RETURN_SHARE = 0.9;
const eye = new Vector3();

/** The detail for a character at `position` that has `current` now. */
export function detailAt(position: Vector3, current: Detail, { camera, medium, distant }: DetailByDistance): Detail {
  const distance = position.distanceTo(eye.setFromMatrixPosition(camera.matrixWorld));
  if (distance > (current === "distant" ? RETURN_SHARE * distant : distant)) {
    return "distant";
  }
  return distance > (current === "full" ? medium : RETURN_SHARE * medium) ? "medium" : "full";
}
