// What rigsmith-three 0.1.1 adds, generated from its declarations. It only has to type-check.

import { Batch, Character, Inputs, Instance, RigsmithError, Solver } from "rigsmith-three";
import type { Cast, Detail, DetailByDistance, Easing, ErrorCode, ErrorKind, EventKind } from "rigsmith-three";
import type { Extent, Finger, Follower, Hit, Id, IdKind, InstanceEvent } from "rigsmith-three";
import type { Limb, MaterialFactor, Probe, Problem, ProblemKind, PropLocation, ReachEffector } from "rigsmith-three";
import type { Side, Transform, TransformLike } from "rigsmith-three";
import type { Matrix4, Object3D, Vector3, Vector3Like, Vector4 } from "three";

(value: unknown): boolean => value instanceof Batch;
(bones?: readonly number[], inverseBinds?: readonly Matrix4[]): Batch => new Batch(bones, inverseBinds);
(): Batch => new Batch();
(self: Batch): number => self.floatsPerInstance;
(self: Batch, instances: readonly Instance[], inputs: readonly Inputs[], dt: number, matrices?: Float32Array): void => self.update(instances, inputs, dt, matrices);
(self: Batch, instances: readonly Instance[], inputs: readonly Inputs[], dt: number): void => self.update(instances, inputs, dt);
(self: Batch): void => self.dispose();

(value: (probe: Probe) => Hit | null | undefined): Cast => value;

(self: Character): Cast | null => self.ground;
(self: Character, value: Cast | null) => (self.ground = value);
(self: Character): DetailByDistance | null => self.detailByDistance;
(self: Character, value: DetailByDistance | null) => (self.detailByDistance = value);
(self: Character, solver: Solver): void => self.reload(solver);
(self: Character, grip: string, prop: Object3D): void => self.attach(grip, prop);

(): Detail[] => ["full", "medium", "distant"];

(value: DetailByDistance): { camera: Object3D; medium: number; distant: number } => value;
(value: { camera: Object3D; medium: number; distant: number }): DetailByDistance => value;

(): Easing[] => ["smooth", "easeOut", "linear"];

(): ErrorCode[] => ["null", "length", "utf8", "refused", "data", "busy", "panic"];

(): ErrorKind[] => ["other", "notFound", "io", "damaged", "unsupported", "tooLarge", "mismatch", "invalid", "wouldOverwrite", "cancelled"];

(): EventKind[] => ["other", "footDown", "footUp", "actionEnd", "marker"];

(): Extent[] => ["eyes", "head", "torso", "body"];

(): Finger[] => ["thumb", "index", "middle", "ring", "little"];

(): Follower[] => ["gaze", "pointing", "aim"];

(value: Hit): { point: Vector3Like; normal: Vector3Like; object?: number | undefined } => value;
(value: { point: Vector3Like; normal: Vector3Like; object?: number | undefined }): Hit => value;

(): IdKind[] => ["action", "blendParameter", "layerParameter", "emotion", "viseme", "grip", "secondHand", "carry", "override", "socket", "muzzle"];

(self: Inputs, limb: Limb, object: number | null): void => self.setFloorObject(limb, object);
(self: Inputs, velocity: Vector3Like): void => self.setWind(velocity);
(self: Inputs, weights: Float32Array | null): void => self.setShapeWeights(weights);

(self: Instance, side: Side, weight: number, seconds?: number): void => self.setWink(side, weight, seconds);
(self: Instance, side: Side, weight: number): void => self.setWink(side, weight);
(self: Instance): { layer: string; state: string; }[] => self.layerStates();
(self: Instance, material: number, factor: MaterialFactor, out?: Vector4): Vector4 => self.materialFactor(material, factor, out);
(self: Instance, material: number, factor: MaterialFactor): Vector4 => self.materialFactor(material, factor);
(self: Instance, action: string, seconds: number): void => self.inertialize(action, seconds);
(self: Instance, progress: number): void => self.seek(progress);
(self: Instance): readonly Probe[] => self.probes();
(self: Instance, inputs: Inputs, id: number, hit: Hit | null | undefined): boolean => self.setHit(inputs, id, hit);
(self: Instance, inputs: Inputs, cast: Cast): void => self.castProbes(inputs, cast);
(self: Instance, isGrounded: boolean): void => self.setGrounded(isGrounded);
(self: Instance): number => self.speedFactor();
(self: Instance, isApplied: boolean): void => self.setSpeedFactorApplied(isApplied);
(self: Instance, out?: Vector3): Vector3 => self.clipVelocity(out);
(self: Instance): Vector3 => self.clipVelocity();
(self: Instance): readonly InstanceEvent[] => self.events();
(self: Instance): number => self.droppedEvents();
(self: Instance, follower: Follower): { seconds: number; easing: Easing; } => self.pace(follower);
(self: Instance): { active: number; pinned: number; } => self.holdStatus();
(self: Instance, weight: number, seconds?: number): void => self.setSpringWeight(weight, seconds);
(self: Instance, weight: number): void => self.setSpringWeight(weight);
(self: Instance): void => self.resetSprings();
(self: Instance, grip: string, weight: number, seconds?: number): void => self.setCarryWeight(grip, weight, seconds);
(self: Instance, grip: string, weight: number): void => self.setCarryWeight(grip, weight);
(self: Instance, grip: string, out?: Transform): Transform => self.muzzleTransform(grip, out);
(self: Instance, grip: string): Transform => self.muzzleTransform(grip);
(self: Instance, posable: string, side: Side, prop: TransformLike): { grip: string; snapped: Transform; } | undefined => self.nearestGrip(posable, side, prop);
(self: Instance, grip: string, place: TransformLike | null, seconds: number): void => self.pickUp(grip, place, seconds);
(self: Instance, grip: string, place: TransformLike | null, seconds: number): void => self.putDown(grip, place, seconds);
(self: Instance, grip: string, socket: string, seconds: number): void => self.holster(grip, socket, seconds);
(self: Instance, grip: string, to: string, seconds: number): void => self.handOver(grip, to, seconds);
(self: Instance, grip: string): PropLocation => self.propLocation(grip);
(self: Instance, grip: string): boolean => self.isHandling(grip);
(self: Instance, socket: string, out?: Transform): Transform => self.socketTransform(socket, out);
(self: Instance, socket: string): Transform => self.socketTransform(socket);
(self: Instance, side: Side, finger: Finger, curl: number, seconds?: number): void => self.setFingerCurl(side, finger, curl, seconds);
(self: Instance, side: Side, finger: Finger, curl: number): void => self.setFingerCurl(side, finger, curl);
(self: Instance, detail: Detail): void => self.setDetail(detail);
(self: Instance): Detail => self.detail();
(self: Instance): Uint8Array => self.saveState();
(self: Instance, bytes: Uint8Array): void => self.loadState(bytes);
(self: Instance, solver: Solver): void => self.reload(solver);
(self: Instance, action: Id): void => self.playId(action);
(self: Instance, id: Id, value: number, seconds?: number): void => self.setValue(id, value, seconds);
(self: Instance, id: Id, value: number): void => self.setValue(id, value);
(self: Instance, id: Id): number => self.value(id);
(self: Instance, id: Id, out?: Transform): Transform => self.transform(id, out);
(self: Instance, id: Id): Transform => self.transform(id);
(self: Instance, grip: Id, prop: TransformLike | null): void => self.place(grip, prop);

(value: InstanceEvent): { kind: EventKind; limb: Limb | undefined; name: string; secondsAgo: number } => value;

(): MaterialFactor[] => ["color", "emissive", "shade", "matcap", "rim", "outline", "uvScale", "uvOffset"];

(value: Probe): { origin: Vector3; direction: Vector3; length: number; id: number } => value;

(value: Problem): { kind: ProblemKind; path: string; message: string; isError: boolean } => value;

(): ProblemKind[] => ["other", "missing", "outOfRange", "structure", "conflict", "noEffect", "limit", "unknownKey", "file", "doubt"];

(): PropLocation[] => ["socket", "nowhere", "world", "hand", "otherGrip"];

(): ReachEffector[] => ["leftFoot", "rightFoot", "leftHand", "rightHand", "hips"];

(code: ErrorCode, message: string, kind?: ErrorKind): RigsmithError => new RigsmithError(code, message, kind);
(self: RigsmithError): ErrorKind => self.kind;

(): Side[] => ["left", "right"];

(rig: ArrayBuffer | Uint8Array): string => Solver.clipDataFile(rig);
(self: Solver, settings: object): Solver => self.withSettings(settings);
(self: Solver): void => self.prepare();
(self: Solver, kind: IdKind, name: string): Id | undefined => self.id(kind, name);
(self: Solver): string | undefined => self.modelFile();
(self: Solver, file: string, content: ArrayBuffer | Uint8Array): boolean => self.hasFileChanged(file, content);
(self: Solver, grip: string): string => self.gripProp(grip);
(self: Solver, grip: string): string | undefined => self.gripPropFile(grip);
(self: Solver, grip: string): Side => self.gripHand(grip);
(self: Solver): boolean => self.hasSprings();
(self: Solver): boolean => self.hasConstraints();
(self: Solver): { mesh: string; name: string; }[] => self.shapeNames();
(self: Solver): string[] => self.markerNames();
(self: Solver): string[] => self.socketNames();
