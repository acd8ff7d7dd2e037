// The player's character: every call that the game makes to Rigsmith while it runs.

import type { Character } from "rigsmith-three";
import { Group, MathUtils, type Object3D, Vector3 } from "three";
import type { Scenery } from "../demo/scenery.ts";
import { fit, upOf } from "./fit.ts";
import type { Export } from "./load.ts";
import { ACTION, IDLE, PARAMETER, RUN, WALK } from "./locomotion.ts";
import { velocityAt } from "./pace.ts";
import { type Foot, feetOf } from "./rig.ts";

/** The pace is measured at this many even steps from standing to running. */
const STEPS = 8;
/** A run in metres a second, for a character whose own cannot be measured. */
const GLIDE = 3;
/** How quickly the speed and the heading close on the player's, per second. */
const [SPEEDING, TURNING] = [6, 9];
/** How far aside it notices a thing. */
const VIEW = MathUtils.degToRad(70);

const [point, normal] = [new Vector3(), new Vector3()];

export class Hero {
  /** On the ground, with +Z ahead. The model is fitted inside it. */
  readonly body = new Group();
  readonly character: Character;
  /** In metres a second, at each of the steps. */
  readonly paces: number[];
  readonly #feet: Foot[];
  /** The gesture of the hand that has no prop. */
  readonly #wave: string | undefined;
  /** A grip that has both hands, one of which must let go to wave. */
  readonly #twoHanded: string | undefined;
  #speed = IDLE;

  constructor({ character, rig, gaits, held }: Export) {
    const { instance } = character;
    const { solver } = instance;
    const [up, feet] = [upOf(character), feetOf(rig)];
    const velocity = (speed: number) => (gaits.length > 0 ? velocityAt(speed, solver, feet, up) : new Vector3());
    const scale = fit(character, feet, up, velocity(WALK));
    const speeds = Array.from({ length: STEPS + 1 }, (_, step) => (RUN * step) / STEPS);
    const paces = speeds.map((speed) => (speed === IDLE ? 0 : scale * velocity(speed).length()));
    this.paces = Math.max(...paces) > 0.1 ? paces : speeds.map((speed) => speed * GLIDE);
    this.character = character;
    this.#feet = feet;
    this.body.add(character.scene);

    character.animation = "rig";
    instance.setRootMotionApplied(false);
    // The player turns the body, so a look must not.
    instance.setGazeExtent(rig.motion.gaze.extent, false);
    if (solver.actionNames().includes(ACTION)) {
      instance.crossFade(ACTION, 0);
    }
    if (held) {
      character.hold(held.grip, held.prop);
      this.body.add(held.prop);
    }
    const grip = held && rig.grips[held.grip];
    const waves = grip?.hand === "right" ? ["wave-left", "wave"] : ["wave", "wave-left"];
    this.#wave = waves.find((name) => solver.gestureNames().includes(name));
    this.#twoHanded = grip?.secondHand ? held?.grip : undefined;
  }

  get #isWaving(): boolean {
    return this.#wave !== undefined && this.character.instance.gestureStage(this.#wave) !== undefined;
  }

  wave() {
    if (this.#wave && !this.#isWaving) {
      this.character.instance.gesture(this.#wave, 2);
    }
  }

  nod() {
    this.character.instance.nod(2, 16, 2.5);
  }

  /** `way` is where the player wants to go, or zero. It always goes the way that it faces, as its clips do. */
  move(dt: number, way: Vector3, isRunning: boolean) {
    const { body, paces } = this;
    const isMoving = way.lengthSq() > 0;
    this.#speed = MathUtils.damp(this.#speed, isMoving ? (isRunning ? RUN : WALK) : IDLE, SPEEDING, dt);
    this.character.instance.setBlendParameter(PARAMETER, this.#speed);
    if (isMoving) {
      const turn = Math.atan2(way.x, way.z) - body.rotation.y;
      body.rotation.y += MathUtils.damp(0, Math.atan2(Math.sin(turn), Math.cos(turn)), TURNING, dt);
    }
    const at = (STEPS * this.#speed) / RUN;
    body.translateZ(dt * MathUtils.lerp(paces[Math.floor(at)] ?? 0, paces[Math.ceil(at)] ?? 0, at % 1));
  }

  #nearestInView(things: Object3D[]): Vector3 | null {
    const [here, ahead] = [this.body.position, this.body.getWorldDirection(new Vector3())];
    const isInView = (place: Vector3) => point.subVectors(place, here).setY(0).angleTo(ahead) < VIEW;
    const places = things.map((thing) => thing.position).filter(isInView);
    return places.sort((a, b) => a.distanceTo(here) - b.distanceTo(here))[0] ?? null;
  }

  /** Solves the frame, on the ground and with its eyes on the nearest of some things that is not behind it. */
  pose(dt: number, scenery: Scenery, things: Object3D[]) {
    const { character } = this;
    scenery.land(this.body.position, normal);
    for (const { limb, bone } of this.#feet) {
      character.nodes[bone]?.getWorldPosition(point);
      scenery.land(point, normal);
      character.inputs.setFloor(limb, point, normal);
    }
    if (this.#twoHanded) {
      character.instance.setSecondHandWeight(this.#twoHanded, Number(!this.#isWaving), 0.2);
    }
    character.inputs.setLookAt(this.#nearestInView(things));
    character.update(dt);
  }
}
