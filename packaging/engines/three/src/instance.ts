import { Color, Matrix4 } from "three";
import { FREEDOMS } from "./generated.ts";
import { Handle } from "./handle.ts";
import type { Inputs } from "./inputs.ts";
import { abi, callbackPointer, check, heap, lending, OUT, RigsmithError, reserve } from "./module.ts";
import type { Solver } from "./solver.ts";
import type { Speech } from "./speech.ts";
import { type Stage, stageCallback } from "./stage.ts";
import {
  array,
  choice,
  EASINGS,
  type Easing,
  EXTENTS,
  type Extent,
  FINGERS,
  type Finger,
  FOLLOWERS,
  type Follower,
  flagAt,
  floatAt,
  floatsAt,
  index,
  type Limb,
  limbOf,
  matrixAt,
  newTransform,
  PROP_LOCATIONS,
  type PropLocation,
  REACH_EFFECTORS,
  type ReachEffector,
  result,
  type Side,
  sideOf,
  type Target,
  TRANSFORM_FLOATS,
  type Transform,
  type TransformLike,
  target,
  text,
  textAt,
  transform,
  transformAt,
  wordAt,
} from "./values.ts";

/** How a contact limb fared in the last frame. */
export interface ContactReport {
  /** The lowest marker's height over the plane, if there is one. It is negative when the limb could not get clear. */
  height: number | undefined;
  /** Whether the clip has the limb on its floor. */
  isDown: boolean;
  /** Whether the knee or the elbow is behind the plane. */
  jointThrough: boolean;
}

/** A material's glTF factors, as the layers have set them. */
export interface MaterialState {
  color: Color;
  opacity: number;
  emissive: Color;
  metalness: number;
  roughness: number;
}

function newMaterial(): MaterialState {
  return { color: new Color(), opacity: 1, emissive: new Color(), metalness: 0, roughness: 0 };
}

/** With part of a transform left over it is 0, which the runtime refuses. */
const bonesIn = (pose: Float32Array) => (pose.length % TRANSFORM_FLOATS === 0 ? pose.length / TRANSFORM_FLOATS : 0);

/**
 * One character: what it is playing, its weights, and its pose. rigsmith.h describes each call.
 *
 * A pose is ten numbers for each bone: its position, quaternion and scale, relative to its parent.
 */
export class Instance extends Handle {
  readonly solver: Solver;

  /** @internal */
  constructor(status: number, solver: Solver) {
    super(status, "rigsmith_instance_free");
    this.solver = solver;
  }

  /** A copy that carries on exactly as this one would. */
  clone(): Instance {
    return new Instance(abi().rigsmith_instance_clone(this.pointer, OUT), this.solver);
  }

  /** Solves a frame on the action that is playing. */
  update(dt: number, inputs: Inputs): void {
    check(abi().rigsmith_instance_update(this.pointer, dt, inputs.pointer));
  }

  /** Solves a frame on a pose from outside. */
  updateFrom(pose: Float32Array, dt: number, inputs: Inputs): void {
    check(abi().rigsmith_instance_update_from(this.pointer, array(pose), bonesIn(pose), dt, inputs.pointer));
  }

  /** Either of those, with the game's own stages. */
  updateWith(pose: Float32Array | null, dt: number, inputs: Inputs, stage: Stage): void {
    const [count, callback] = [pose ? bonesIn(pose) : 0, callbackPointer("stage")];
    lending([stageCallback(stage)], (user) =>
      abi().rigsmith_instance_update_with(this.pointer, array(pose), count, dt, inputs.pointer, callback, user),
    );
  }

  /** Makes the next update finish every ease, as after a cut or a teleport. */
  skipEasing(): void {
    check(abi().rigsmith_instance_skip_easing(this.pointer));
  }

  settle(inputs: Inputs): void {
    check(abi().rigsmith_instance_settle(this.pointer, inputs.pointer));
  }

  readPose(out: Float32Array = new Float32Array(TRANSFORM_FLOATS * this.solver.boneCount)): Float32Array {
    return this.#fill(abi().rigsmith_instance_read_pose, out, bonesIn(out));
  }

  shapeWeights(out: Float32Array = new Float32Array(this.solver.shapeCount)): Float32Array {
    return this.#fill(abi().rigsmith_instance_shape_weights, out, out.length);
  }

  #fill(call: (instance: number, start: number, count: number) => number, out: Float32Array, count: number) {
    const start = reserve(4 * out.length);
    check(call(this.pointer, start, count));
    return floatsAt(start, out);
  }

  local(bone: number, out = newTransform()): Transform {
    return transformAt(result(abi().rigsmith_instance_local(this.pointer, index(bone), OUT)), out);
  }

  modelMatrix(bone: number, out = new Matrix4()): Matrix4 {
    return matrixAt(result(abi().rigsmith_instance_model_matrix(this.pointer, index(bone), OUT)), out);
  }

  // The hold, contact and reach.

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

  // Actions, aim and gaze.

  play(action: string): void {
    check(abi().rigsmith_instance_play(this.pointer, text(action)));
  }

  crossFade(action: string, seconds: number): void {
    check(abi().rigsmith_instance_cross_fade(this.pointer, text(action), seconds));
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
    return this.#fill(abi().rigsmith_instance_capture_pose, out, out.length);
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

  // The face.

  setEmotion(emotion: string, weight: number, seconds = 0): void {
    check(abi().rigsmith_instance_set_emotion(this.pointer, text(emotion), weight, seconds));
  }

  setViseme(viseme: string, weight: number): void {
    check(abi().rigsmith_instance_set_viseme(this.pointer, text(viseme), weight));
  }

  /** Speaks a line from `seconds` into it. Call it again to keep in step with the sound. */
  speak(line: Speech, seconds = 0): void {
    check(abi().rigsmith_instance_speak(this.pointer, line.pointer, seconds));
  }

  stopSpeaking(): void {
    check(abi().rigsmith_instance_stop_speaking(this.pointer));
  }

  isSpeaking(): boolean {
    return flagAt(result(abi().rigsmith_instance_is_speaking(this.pointer, OUT)));
  }

  setBlinking(isAutomatic: boolean): void {
    check(abi().rigsmith_instance_set_blinking(this.pointer, Number(isAutomatic)));
  }

  setBlinkSeed(seed: number): void {
    check(abi().rigsmith_instance_set_blink_seed(this.pointer, seed));
  }

  blink(): void {
    check(abi().rigsmith_instance_blink(this.pointer));
  }

  driveShape(shape: number, weight: number): void {
    check(abi().rigsmith_instance_drive_shape(this.pointer, index(shape), weight));
  }

  // Layers.

  layerParameterNames(): string[] {
    return this.names("rigsmith_instance_layer_parameter_names");
  }

  setLayerParameter(name: string, value: number | boolean): void {
    check(abi().rigsmith_instance_set_layer_parameter(this.pointer, text(name), Number(value)));
  }

  layerParameter(name: string): number {
    return floatAt(result(abi().rigsmith_instance_layer_parameter(this.pointer, text(name), OUT)));
  }

  applyPreset(name: string): void {
    check(abi().rigsmith_instance_apply_preset(this.pointer, text(name)));
  }

  layerStates(): { layer: string; state: string }[] {
    return this.list("rigsmith_instance_layer_states", 16, (at) => ({ layer: textAt(at), state: textAt(at + 8) }));
  }

  isVisible(bone: number): boolean {
    return flagAt(result(abi().rigsmith_instance_is_visible(this.pointer, index(bone), OUT)));
  }

  material(material: number, out = newMaterial()): MaterialState {
    check(abi().rigsmith_instance_material(this.pointer, index(material), OUT));
    out.color.fromArray(heap().floats, OUT >>> 2);
    out.opacity = floatAt(OUT + 12);
    out.emissive.fromArray(heap().floats, (OUT + 16) >>> 2);
    out.metalness = floatAt(OUT + 28);
    out.roughness = floatAt(OUT + 32);
    return out;
  }

  /** Adds an item of the rig file's `layers.merged` to this character. */
  addLayers(layers: object): void {
    check(abi().rigsmith_instance_add_layers(this.pointer, text(JSON.stringify(layers))));
  }

  removeLayers(name: string): void {
    check(abi().rigsmith_instance_remove_layers(this.pointer, text(name)));
  }
}
