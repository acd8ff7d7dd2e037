import { Vector3 } from "three";
import { eventsOf, type InstanceEvent } from "../events.ts";
import { FREEDOMS } from "../generated.ts";
import type { Inputs } from "../inputs.ts";
import { abi, check, heap, OUT, RigsmithError } from "../module.ts";
import { type Cast, type Hit, type Probe, ProbeList, setHit } from "../placement.ts";
import {
  array,
  choice,
  EASINGS,
  type Easing,
  EXTENTS,
  type Extent,
  FOLLOWERS,
  type Follower,
  floatAt,
  index,
  newTransform,
  result,
  type Side,
  sideOf,
  type Target,
  type Transform,
  target,
  text,
  textAt,
  transformAt,
  wordAt,
} from "../values.ts";

import { LimbCalls } from "./limbs.ts";

/** Actions, foot placement, events, aim, gaze, overrides and gestures. */
export abstract class MotionCalls extends LimbCalls {
  readonly #probes = new ProbeList();

  play(action: string): void {
    check(abi().rigsmith_instance_play(this.pointer, text(action)));
  }

  crossFade(action: string, seconds: number): void {
    check(abi().rigsmith_instance_cross_fade(this.pointer, text(action), seconds));
  }

  /** Changes to an action with no cross-fade: how the old pose differed from it dies away over `seconds`. */
  inertialize(action: string, seconds: number): void {
    check(abi().rigsmith_instance_inertialize(this.pointer, text(action), seconds));
  }

  /** Jumps to where `actionProgress` is this, with no events and no root motion. */
  seek(progress: number): void {
    check(abi().rigsmith_instance_seek(this.pointer, progress));
  }

  /** The rays that the last update asks for. The next call fills the same objects again. */
  probes(): readonly Probe[] {
    return this.#probes.read(this.pointer);
  }

  /**
   * Answers a probe, before the next update or the one after. Null is a ray that met nothing. False for a hit that is
   * not finite or whose object is not set, which counts as null.
   */
  setHit(inputs: Inputs, id: number, hit: Hit | null | undefined): boolean {
    return setHit(this.pointer, inputs.pointer, id, hit);
  }

  /** Answers every probe with what `cast` returns for it. Call it after each update. */
  castProbes(inputs: Inputs, cast: Cast): void {
    for (const probe of this.probes()) {
      this.setHit(inputs, probe.id, cast(probe));
    }
  }

  /** False lets go of the ground, as for a jump or a fall. */
  setGrounded(isGrounded: boolean): void {
    check(abi().rigsmith_instance_set_grounded(this.pointer, Number(isGrounded)));
  }

  /** The share of its speed at which the steps fit the ground ahead: 1 on the flat, and less on stairs. */
  speedFactor(): number {
    return floatAt(result(abi().rigsmith_instance_speed_factor(this.pointer, OUT)));
  }

  /** Says that the game multiplies its speed by `speedFactor` in every frame. */
  setSpeedFactorApplied(isApplied: boolean): void {
    check(abi().rigsmith_instance_set_speed_factor_applied(this.pointer, Number(isApplied)));
  }

  /** At which the last frame's walk or run travels when it is not warped, in the model's space. */
  clipVelocity(out = new Vector3()): Vector3 {
    const start = result(abi().rigsmith_instance_clip_velocity(this.pointer, OUT));
    return out.fromArray(heap().floats, start >>> 2);
  }

  /** What happened during the last update, oldest first. */
  events(): readonly InstanceEvent[] {
    return eventsOf(this.pointer);
  }

  /** How many more happened than that list has room for. */
  droppedEvents(): number {
    return wordAt(result(abi().rigsmith_instance_dropped_events(this.pointer, OUT)));
  }

  action(): string | undefined {
    return check(abi().rigsmith_instance_action(this.pointer, OUT)) ? textAt(OUT) : undefined;
  }

  actionProgress(): number {
    return floatAt(result(abi().rigsmith_instance_action_progress(this.pointer, OUT)));
  }

  setBlendParameter(name: string, value: number): void {
    check(abi().rigsmith_instance_set_blend_parameter(this.pointer, text(name), value));
  }

  setRootMotionApplied(isApplied: boolean): void {
    check(abi().rigsmith_instance_set_root_motion_applied(this.pointer, Number(isApplied)));
  }

  /** The last frame's move, while root motion is not applied: the next root is the last one times this. */
  rootMotion(out = newTransform()): Transform {
    return transformAt(result(abi().rigsmith_instance_root_motion(this.pointer, OUT)), out);
  }

  aim(at: Target | null): void {
    check(abi().rigsmith_instance_aim(this.pointer, target(at)));
  }

  pace(follower: Follower): { seconds: number; easing: Easing } {
    check(abi().rigsmith_instance_pace(this.pointer, choice(FOLLOWERS, follower), OUT, OUT + 4));
    return { seconds: floatAt(OUT), easing: Object.keys(EASINGS)[wordAt(OUT + 4)] as Easing };
  }

  setPace(follower: Follower, seconds: number, easing: Easing = "smooth"): void {
    check(
      abi().rigsmith_instance_set_pace(this.pointer, choice(FOLLOWERS, follower), seconds, choice(EASINGS, easing)),
    );
  }

  setGazeExtent(extent: Extent, orientation = false): void {
    check(abi().rigsmith_instance_set_gaze_extent(this.pointer, choice(EXTENTS, extent), Number(orientation)));
  }

  setPointingArm(side: Side): void {
    check(abi().rigsmith_instance_set_pointing_arm(this.pointer, sideOf(side)));
  }

  // Overrides and gestures.

  /** Six numbers for each bone: its offset from rest, and its turn as an axis as long as the angle in degrees. */
  capturePose(out: Float32Array = new Float32Array(FREEDOMS * this.solver.boneCount)): Float32Array {
    return this.fill(abi().rigsmith_instance_capture_pose, out, out.length);
  }

  /** Lays such values over the motion, each by its own weight. Null ends it. */
  setPoseOverride(values: Float32Array | null, weights: Float32Array | null = null): void {
    if (values?.length !== weights?.length) {
      throw new RigsmithError("length", "There must be a weight for each value.");
    }
    check(abi().rigsmith_instance_set_pose_override(this.pointer, array(values), array(weights), values?.length ?? 0));
  }

  setOverrideWeight(name: string, weight: number, seconds = 0): void {
    check(abi().rigsmith_instance_set_override_weight(this.pointer, text(name), weight, seconds));
  }

  gesture(name: string, repeats = 1): void {
    check(abi().rigsmith_instance_gesture(this.pointer, text(name), index(repeats)));
  }

  finishGesture(name: string): void {
    check(abi().rigsmith_instance_finish_gesture(this.pointer, text(name)));
  }

  gestureStage(name: string): number | undefined {
    return check(abi().rigsmith_instance_gesture_stage(this.pointer, text(name), OUT)) ? wordAt(OUT) : undefined;
  }

  setChannelWeight(gesture: string, channel: number, weight: number, seconds = 0): void {
    check(abi().rigsmith_instance_set_channel_weight(this.pointer, text(gesture), index(channel), weight, seconds));
  }

  nod(count: number, degrees: number, perSecond: number): void {
    check(abi().rigsmith_instance_nod(this.pointer, index(count), degrees, perSecond));
  }

  shake(count: number, degrees: number, perSecond: number): void {
    check(abi().rigsmith_instance_shake(this.pointer, index(count), degrees, perSecond));
  }
}
