// The player's character: every call that the game makes to Rigsmith while it runs.

import type { Character } from "rigsmith-three";
import { Group, MathUtils, type Object3D, Vector3 } from "three";
import { type Field, MOVING_FLOOR } from "./field.ts";
import { fit, upOf } from "./fit.ts";
import type { Export } from "./load.ts";
import { ACTION, IDLE, PARAMETER, RUN, WALK } from "./locomotion.ts";
import { soleLevel, walkOf } from "./stance.ts";
import { Walker } from "./walker.ts";

/** In metres a second: the run of a character whose clips go nowhere, and the least that counts as going somewhere. */
const [GLIDE, LEAST_PACE] = [3, 0.1];
/** Under this value of the parameter it stands, even if its action has no idle. */
const STOPPED = 0.01;
/** It stops this far short of touching a wall, in metres, since its last step reaches ahead of it. */
const WALL_ROOM = 0.35;
/** How quickly the speed and the heading close on the player's, per second. */
const [SPEEDING, TURNING] = [6, 9];
/** In radians a second. Feet that are planted cannot keep up with more. */
const FASTEST_TURN = MathUtils.degToRad(240);
/** How far aside it notices a thing. */
const VIEW = MathUtils.degToRad(70);

const point = new Vector3();

export class Hero {
  /** On the ground, with +Z ahead. The model is fitted inside it. */
  readonly body = new Group();
  readonly character: Character;
  readonly walker: Walker;
  readonly hasFeet: boolean;
  readonly #field: Field;
  /** Metres to a unit of the model. */
  readonly #scale: number;
  /** What sets its pace. Steps are known from clips on the spot too, but need feet. */
  readonly #travel: "steps" | "rootMotion" | "glide";
  /** The gesture of the hand that has no prop. */
  readonly #wave: string | undefined;
  /** A grip that has both hands, one of which must let go to wave. */
  readonly #twoHanded: string | undefined;
  #speed = IDLE;

  constructor(field: Field, { character, held }: Export) {
    const { instance } = character;
    const { solver } = instance;
    const up = upOf(character);
    const [soles, { steps, rootMotion }] = [soleLevel(solver, up), walkOf(solver)];
    const { scale, nose } = fit(character, up, soles, steps.lengthSq() > 0 ? steps : rootMotion);
    const goes = (velocity: Vector3) => scale * velocity.length() > LEAST_PACE;
    this.#travel = goes(steps) ? "steps" : goes(rootMotion) ? "rootMotion" : "glide";
    this.#scale = scale;
    this.#field = field;
    this.character = character;
    this.hasFeet = soles !== undefined;
    this.walker = new Walker(field, this.body, nose);
    this.body.add(character.scene);

    character.animation = "rig";
    character.ground = (probe) => field.cast(probe);
    instance.setRootMotionApplied(false);
    instance.setSpeedFactorApplied(true);
    if (solver.actionNames().includes(ACTION)) {
      instance.crossFade(ACTION, 0);
    }
    if (held) {
      character.hold(held.grip, held.prop);
      this.body.add(held.prop);
    }
    const waves = held?.hand === "right" ? ["wave-left", "wave"] : ["wave", "wave-left"];
    this.#wave = waves.find((name) => solver.gestureNames().includes(name));
    this.#twoHanded = held?.hasSecondHand ? held.grip : undefined;
  }

  /** Whether its pace is a guess, so that its feet slide. */
  get glides(): boolean {
    return this.#travel === "glide";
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

  /** How far its clips take it in a frame, in metres. */
  #distance(dt: number): number {
    const { instance } = this.character;
    if (this.#speed < STOPPED) {
      return 0;
    }
    switch (this.#travel) {
      case "steps":
        return this.#scale * instance.clipVelocity(point).length() * instance.speedFactor() * dt;
      case "rootMotion":
        // This has the speed factor in it already.
        return this.#scale * instance.rootMotion().position.length();
      case "glide":
        return GLIDE * this.#speed * dt;
    }
  }

  /** `way` is where the player wants to go, or zero. It always goes the way that it faces, as its clips do. */
  move(dt: number, way: Vector3, isRunning: boolean) {
    const { body, walker } = this;
    const isWanted = way.lengthSq() > 0;
    walker.ride();
    const distance = this.#distance(dt);
    const roomToStop = WALL_ROOM + (dt > 0 ? distance / dt / SPEEDING : 0);
    const toHeading = isWanted ? walker.swerved(Math.atan2(way.x, way.z), roomToStop) - body.rotation.y : 0;
    const turn = Math.atan2(Math.sin(toHeading), Math.cos(toHeading));
    body.rotation.y += MathUtils.clamp(MathUtils.damp(0, turn, TURNING, dt), -FASTEST_TURN * dt, FASTEST_TURN * dt);
    const isMoving = isWanted && !walker.isBlocked(roomToStop);
    // It slows for a sharp turn, and turns round almost on the spot.
    const pace = MathUtils.lerp(IDLE, isRunning ? RUN : WALK, Math.max(Math.cos(turn), 0));
    this.#speed = MathUtils.damp(this.#speed, isMoving ? pace : IDLE, SPEEDING, dt);
    this.character.instance.setBlendParameter(PARAMETER, this.#speed);
    walker.advance(distance, dt);
  }

  #nearestInView(things: Object3D[]): Vector3 | null {
    const [here, ahead] = [this.body.position, this.body.getWorldDirection(new Vector3())];
    const isInView = (place: Vector3) => point.subVectors(place, here).setY(0).angleTo(ahead) < VIEW;
    const places = things.map((thing) => thing.position).filter(isInView);
    return places.sort((a, b) => a.distanceTo(here) - b.distanceTo(here))[0] ?? null;
  }

  /** Solves the frame, on the ground and with its eyes on the nearest of some things that is not behind it. */
  pose(dt: number, things: Object3D[]) {
    const { character } = this;
    character.inputs.setObject(MOVING_FLOOR, this.#field.yard.platform);
    // With no steps to take, feet that kept to the ground would be left behind.
    const isGliding = this.glides && this.#speed >= STOPPED;
    character.instance.setGrounded(this.walker.isGrounded && !isGliding);
    if (this.#twoHanded) {
      character.instance.setSecondHandWeight(this.#twoHanded, Number(!this.#isWaving), 0.2);
    }
    character.inputs.setLookAt(this.#nearestInView(things));
    character.update(dt);
  }
}
