import { abi, check, OUT } from "../module.ts";
import {
  choice,
  FINGERS,
  type Finger,
  flagAt,
  floatAt,
  index,
  type Limb,
  limbOf,
  newTransform,
  PROP_LOCATIONS,
  type PropLocation,
  REACH_EFFECTORS,
  type ReachEffector,
  result,
  type Side,
  sideOf,
  type Transform,
  type TransformLike,
  text,
  textAt,
  transform,
  transformAt,
  wordAt,
} from "../values.ts";

import { FrameCalls } from "./frame.ts";

/** How a contact limb fared in the last frame. */
export interface ContactReport {
  /** The lowest marker's height over the plane, if there is one. It is negative when the limb could not get clear. */
  height: number | undefined;
  /** Whether the clip has the limb on its floor. */
  isDown: boolean;
  /** Whether the knee or the elbow is behind the plane. */
  jointThrough: boolean;
}

/** The hold, contact, reach, springs, grips and handling. */
export abstract class LimbCalls extends FrameCalls {
  setHandWeight(side: Side, weight: number, seconds = 0): void {
    check(abi().rigsmith_instance_set_hand_weight(this.pointer, sideOf(side), weight, seconds));
  }

  setEffectorWeight(bone: number, weight: number, seconds = 0): void {
    check(abi().rigsmith_instance_set_effector_weight(this.pointer, index(bone), weight, seconds));
  }

  addEffector(bone: number, weight: number): void {
    check(abi().rigsmith_instance_add_effector(this.pointer, index(bone), weight));
  }

  holdStatus(): { active: number; pinned: number } {
    check(abi().rigsmith_instance_hold_status(this.pointer, OUT));
    return { active: wordAt(OUT), pinned: wordAt(OUT + 4) };
  }

  holdDrift(bone: number): number | undefined {
    return check(abi().rigsmith_instance_hold_drift(this.pointer, index(bone), OUT)) ? floatAt(OUT) : undefined;
  }

  contact(limb: Limb): ContactReport | undefined {
    return check(abi().rigsmith_instance_contact(this.pointer, limbOf(limb), OUT))
      ? { height: flagAt(OUT + 4) ? floatAt(OUT) : undefined, isDown: flagAt(OUT + 5), jointThrough: flagAt(OUT + 6) }
      : undefined;
  }

  setReachWeights(effector: ReachEffector, translation: number, rotation = 0, pull = 0): void {
    check(
      abi().rigsmith_instance_set_reach_weights(
        this.pointer,
        choice(REACH_EFFECTORS, effector),
        translation,
        rotation,
        pull,
      ),
    );
  }

  // Grips.

  setGripWeight(grip: string, weight: number, seconds = 0): void {
    check(abi().rigsmith_instance_set_grip_weight(this.pointer, text(grip), weight, seconds));
  }

  /** Fades the springs. At 0 the chains are the animation's and cost nothing. */
  setSpringWeight(weight: number, seconds = 0): void {
    check(abi().rigsmith_instance_set_spring_weight(this.pointer, weight, seconds));
  }

  /** Makes the next update hang every chain at rest. A teleport does not need it. */
  resetSprings(): void {
    check(abi().rigsmith_instance_reset_springs(this.pointer));
  }

  /** At 0 the arms are the animation's, and at 1 the carry's and the aim's. */
  setCarryWeight(grip: string, weight: number, seconds = 0): void {
    check(abi().rigsmith_instance_set_carry_weight(this.pointer, text(grip), weight, seconds));
  }

  /** In the world, with +Z along the barrel. */
  muzzleTransform(grip: string, out = newTransform()): Transform {
    return transformAt(result(abi().rigsmith_instance_muzzle_transform(this.pointer, text(grip), OUT)), out);
  }

  setSecondHandWeight(grip: string, weight: number, seconds = 0): void {
    check(abi().rigsmith_instance_set_second_hand_weight(this.pointer, text(grip), weight, seconds));
  }

  /** Stands the prop in the world, so that the arm reaches to it. */
  placeProp(grip: string, prop: TransformLike | null): void {
    check(abi().rigsmith_instance_place_prop(this.pointer, text(grip), transform(prop)));
  }

  /** Where to draw the prop, in the world. */
  propTransform(grip: string, out = newTransform()): Transform {
    return transformAt(result(abi().rigsmith_instance_prop_transform(this.pointer, text(grip), OUT)), out);
  }

  nearestGrip(posable: string, side: Side, prop: TransformLike): { grip: string; snapped: Transform } | undefined {
    const status = abi().rigsmith_instance_nearest_grip(
      this.pointer,
      text(posable),
      sideOf(side),
      transform(prop),
      OUT,
      OUT + 8,
    );
    return check(status) ? { grip: textAt(OUT), snapped: transformAt(OUT + 8, newTransform()) } : undefined;
  }

  // Handling.

  /** With no place, takes the prop from where it rests, as from its socket. */
  pickUp(grip: string, place: TransformLike | null, seconds: number): void {
    check(abi().rigsmith_instance_pick_up(this.pointer, text(grip), transform(place), seconds));
  }

  /** With no place, puts the prop back where it was picked up. */
  putDown(grip: string, place: TransformLike | null, seconds: number): void {
    check(abi().rigsmith_instance_put_down(this.pointer, text(grip), transform(place), seconds));
  }

  holster(grip: string, socket: string, seconds: number): void {
    check(abi().rigsmith_instance_holster(this.pointer, text(grip), text(socket), seconds));
  }

  handOver(grip: string, to: string, seconds: number): void {
    check(abi().rigsmith_instance_hand_over(this.pointer, text(grip), text(to), seconds));
  }

  propLocation(grip: string): PropLocation {
    const code = wordAt(result(abi().rigsmith_instance_prop_location(this.pointer, text(grip), OUT)));
    return PROP_LOCATIONS[code as keyof typeof PROP_LOCATIONS];
  }

  isHandling(grip: string): boolean {
    return flagAt(result(abi().rigsmith_instance_is_handling(this.pointer, text(grip), OUT)));
  }

  /** In the world. A prop hangs along its -Y, and +Z is out of the body. */
  socketTransform(socket: string, out = newTransform()): Transform {
    return transformAt(result(abi().rigsmith_instance_socket_transform(this.pointer, text(socket), OUT)), out);
  }

  /** From -1, straight, through 0, as the grip has it, to 1, as in a fist. */
  setFingerCurl(side: Side, finger: Finger, curl: number, seconds = 0): void {
    check(abi().rigsmith_instance_set_finger_curl(this.pointer, sideOf(side), choice(FINGERS, finger), curl, seconds));
  }
}
