// The stand-in of `NativeInstance`.

import type { Instance, Solver, TransformLike } from "../../../three/src/index.ts";
import { Ghost, Inputs, Speech } from "../../../three/src/index.ts";
import {
  choose,
  codeOf,
  DETAILS,
  EASINGS,
  EFFECTORS,
  EVENT_KINDS,
  EXTENTS,
  FACTORS,
  FINGERS,
  FOLLOWERS,
  type GodotTarget,
  limbCode,
  limbOf,
  PROP_LOCATIONS,
  SIDES,
  targetOf,
} from "./choices.ts";
import {
  type Callable,
  distanceOf,
  type GodotCollider,
  materialOf,
  type Native,
  objectOf,
  stageOf,
  type Vector3Like,
} from "./values.ts";

export function instanceMethods(instance: Instance): object {
  const inputs = new Inputs();
  const ghosts = new Map<number, Ghost>();
  let line = Speech.fromText("");
  const say = (next: Speech) => {
    line = next;
  };
  return {
    update: (seconds: number) => instance.update(seconds, inputs),
    update_from: (pose: Float32Array, seconds: number) => instance.updateFrom(pose, seconds, inputs),
    update_with: (pose: Float32Array, seconds: number, stage: Callable) =>
      instance.updateWith(pose.length > 0 ? pose : null, seconds, inputs, stageOf(stage, instance.solver.boneCount)),
    reload: (solver: Native<Solver>) => {
      instance.reload(solver.inner);
      inputs.setShapeWeights(null);
      ghosts.clear();
    },
    events: () =>
      instance.events().map(({ kind, limb, name, secondsAgo }) => ({
        kind: codeOf(EVENT_KINDS, kind),
        limb: limbCode(limb),
        name,
        seconds_ago: secondsAgo,
      })),
    dropped_events: () => instance.droppedEvents(),
    skip_easing: () => instance.skipEasing(),
    set_detail: (level: number) => instance.setDetail(choose(DETAILS, level)),
    detail: () => codeOf(DETAILS, instance.detail()),
    read_pose: () => instance.readPose(),
    local: (bone: number) => instance.local(bone),
    model_matrix: (bone: number) => instance.modelMatrix(bone),
    shape_weights: () => instance.shapeWeights(),
    save_state: () => instance.saveState(),
    load_state: (state: Uint8Array) => instance.loadState(state),
    play_id: (id: number) => instance.playId(id),
    value: (id: number) => instance.value(id),
    set_value: (id: number, amount: number, seconds: number) => instance.setValue(id, amount, seconds),
    transform: (id: number) => instance.transform(id),
    place: (id: number, prop: TransformLike | null) => instance.place(id, prop),

    set_root: (root: TransformLike) => inputs.setRoot(root),
    set_shape_weights: (weights: Float32Array) => inputs.setShapeWeights(weights),
    set_gaze: (target: GodotTarget | null, weight: number) => inputs.setGaze(targetOf(target), weight),
    set_pointing: (target: GodotTarget | null, weight: number) => inputs.setPointing(targetOf(target), weight),
    set_object: (object: number, place: TransformLike | null) => inputs.setObject(object, place),
    set_wind: (velocity: Vector3Like) => inputs.setWind(velocity),
    set_floor: (limb: number, point: Vector3Like, normal: Vector3Like, weight: number) =>
      inputs.setFloor(limbOf(limb), point, normal, weight),
    clear_floor: (limb: number) => inputs.clearFloor(limbOf(limb)),
    set_floor_object: (limb: number, object: number) => inputs.setFloorObject(limbOf(limb), objectOf(object)),
    set_reach_target: (effector: number, target: TransformLike | null) =>
      inputs.setReachTarget(choose(EFFECTORS, effector), target),
    set_touch_point: (pointIndex: number, point: Vector3Like | null) => inputs.setTouchPoint(pointIndex, point),

    play: (actionName: string) => instance.play(actionName),
    cross_fade: (actionName: string, seconds: number) => instance.crossFade(actionName, seconds),
    inertialize: (actionName: string, seconds: number) => instance.inertialize(actionName, seconds),
    seek: (progress: number) => instance.seek(progress),
    action: () => instance.action() ?? "",
    action_progress: () => instance.actionProgress(),
    set_blend_parameter: (name: string, value: number) => instance.setBlendParameter(name, value),
    set_root_motion_applied: (isApplied: boolean) => instance.setRootMotionApplied(isApplied),
    root_motion: () => instance.rootMotion(),
    aim: (target: GodotTarget | null) => instance.aim(targetOf(target)),
    pace: (follower: number) => {
      const { seconds, easing } = instance.pace(choose(FOLLOWERS, follower));
      return { seconds, easing: codeOf(EASINGS, easing) };
    },
    set_pace: (follower: number, seconds: number, easing: number) =>
      instance.setPace(choose(FOLLOWERS, follower), seconds, choose(EASINGS, easing)),
    set_gaze_extent: (extent: number, stepsRound: boolean) =>
      instance.setGazeExtent(choose(EXTENTS, extent), stepsRound),
    set_pointing_arm: (side: number) => instance.setPointingArm(choose(SIDES, side)),
    gesture: (name: string, repeats: number) => instance.gesture(name, repeats),
    finish_gesture: (name: string) => instance.finishGesture(name),
    gesture_stage: (name: string) => instance.gestureStage(name) ?? 0,
    set_channel_weight: (name: string, channel: number, weight: number, seconds: number) =>
      instance.setChannelWeight(name, channel, weight, seconds),
    nod: (count: number, degrees: number, perSecond: number) => instance.nod(count, degrees, perSecond),
    shake: (count: number, degrees: number, perSecond: number) => instance.shake(count, degrees, perSecond),
    capture_pose: () => instance.capturePose(),
    set_pose_override: (values: Float32Array, weights: Float32Array) => instance.setPoseOverride(values, weights),
    set_override_weight: (name: string, weight: number, seconds: number) =>
      instance.setOverrideWeight(name, weight, seconds),

    set_hand_weight: (side: number, weight: number, seconds: number) =>
      instance.setHandWeight(choose(SIDES, side), weight, seconds),
    set_effector_weight: (bone: number, weight: number, seconds: number) =>
      instance.setEffectorWeight(bone, weight, seconds),
    add_effector: (bone: number, weight: number) => instance.addEffector(bone, weight),
    hold_status: () => instance.holdStatus(),
    hold_drift: (bone: number) => instance.holdDrift(bone),
    contact: (limb: number) => {
      const report = instance.contact(limbOf(limb));
      return report && { height: report.height, is_down: report.isDown, joint_through: report.jointThrough };
    },
    set_reach_weights: (effector: number, translation: number, rotation: number, pull: number) =>
      instance.setReachWeights(choose(EFFECTORS, effector), translation, rotation, pull),
    probes: () => instance.probes(),
    set_hit: (id: number, point: Vector3Like, normal: Vector3Like, object: number) =>
      instance.setHit(inputs, id, { point, normal, object: objectOf(object) ?? undefined }),
    set_miss: (id: number) => instance.setHit(inputs, id, null),
    set_grounded: (isGrounded: boolean) => instance.setGrounded(isGrounded),
    speed_factor: () => instance.speedFactor(),
    set_speed_factor_applied: (isApplied: boolean) => instance.setSpeedFactorApplied(isApplied),
    clip_velocity: () => instance.clipVelocity(),
    set_spring_weight: (weight: number, seconds: number) => instance.setSpringWeight(weight, seconds),
    reset_springs: () => instance.resetSprings(),

    set_grip_weight: (grip: string, weight: number, seconds: number) => instance.setGripWeight(grip, weight, seconds),
    set_second_hand_weight: (grip: string, weight: number, seconds: number) =>
      instance.setSecondHandWeight(grip, weight, seconds),
    set_carry_weight: (grip: string, weight: number, seconds: number) => instance.setCarryWeight(grip, weight, seconds),
    place_prop: (grip: string, prop: TransformLike | null) => instance.placeProp(grip, prop),
    prop_transform: (grip: string) => instance.propTransform(grip),
    muzzle_transform: (grip: string) => instance.muzzleTransform(grip),
    socket_transform: (socket: string) => instance.socketTransform(socket),
    nearest_grip: (posable: string, side: number, prop: TransformLike) =>
      instance.nearestGrip(posable, choose(SIDES, side), prop),
    pick_up: (grip: string, from: TransformLike | null, seconds: number) => instance.pickUp(grip, from, seconds),
    put_down: (grip: string, at: TransformLike | null, seconds: number) => instance.putDown(grip, at, seconds),
    holster: (grip: string, socket: string, seconds: number) => instance.holster(grip, socket, seconds),
    hand_over: (grip: string, to: string, seconds: number) => instance.handOver(grip, to, seconds),
    prop_location: (grip: string) => codeOf(PROP_LOCATIONS, instance.propLocation(grip)),
    is_handling: (grip: string) => instance.isHandling(grip),
    set_finger_curl: (side: number, finger: number, curl: number, seconds: number) =>
      instance.setFingerCurl(choose(SIDES, side), choose(FINGERS, finger), curl, seconds),
    close_ghost: (side: number, posable: string, prop: TransformLike, distance: Callable, others: GodotCollider[]) => {
      const ghost = ghosts.get(side) ?? new Ghost(instance.solver, choose(SIDES, side));
      ghosts.set(side, ghost);
      ghost.setPosableQuietly(posable || null);
      const colliders = others.map((other) => ({ layer: other.layer, distance: distanceOf(other.distance) }));
      return ghost.close(instance, prop, distanceOf(distance), colliders);
    },
    ghost_wrist: (side: number) => ghosts.get(side)?.wrist(),
    apply_ghost: (side: number, blend: number) => {
      ghosts.get(side)?.apply(instance, blend);
      return ghosts.has(side);
    },

    set_emotion: (emotion: string, weight: number, seconds: number) => instance.setEmotion(emotion, weight, seconds),
    set_viseme: (viseme: string, weight: number) => instance.setViseme(viseme, weight),
    set_line_from_text: (text: string) => say(Speech.fromText(text)),
    set_line_from_rhubarb: (json: string) => say(Speech.fromRhubarb(json)),
    set_line_from_cues: (times: Float32Array, visemes: string[]) =>
      say(Speech.fromCues(visemes.map((viseme, cue) => [times[cue] ?? Number.NaN, viseme]))),
    line_seconds: () => line.seconds,
    speak: (seconds: number) => instance.speak(line, seconds),
    stop_speaking: () => instance.stopSpeaking(),
    is_speaking: () => instance.isSpeaking(),
    set_blinking: (isAutomatic: boolean) => instance.setBlinking(isAutomatic),
    set_blink_seed: (blinkSeed: number) => instance.setBlinkSeed(blinkSeed),
    blink: () => instance.blink(),
    set_wink: (side: number, weight: number, seconds: number) => instance.setWink(choose(SIDES, side), weight, seconds),
    drive_shape: (shape: number, weight: number) => instance.driveShape(shape, weight),

    layer_parameter_names: () => instance.layerParameterNames(),
    set_layer_parameter: (name: string, value: number) => instance.setLayerParameter(name, value),
    layer_parameter: (name: string) => instance.layerParameter(name),
    apply_preset: (name: string) => instance.applyPreset(name),
    layer_states: () => instance.layerStates(),
    is_visible: (bone: number) => instance.isVisible(bone),
    material: (materialIndex: number) => materialOf(instance.material(materialIndex)),
    material_factor: (materialIndex: number, factor: number) =>
      instance.materialFactor(materialIndex, choose(FACTORS, factor)),
    add_layers: (json: string) => instance.addLayers(JSON.parse(json)),
    remove_layers: (name: string) => instance.removeLayers(name),
  };
}
