// The game's test: the stairs and the platform, measured on the skin.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { Matrix4, type SkinnedMesh, Vector3 } from "three";
import type { play as Play } from "../play/main.ts";
import { PLATFORM, STAIRS } from "../play/yard.ts";
import type { Table } from "./play-support.ts";
import { assertNear } from "./support.ts";

declare const play: typeof Play;

type Point = { x: number; y: number; z: number };

/** In metres: how far skin may be in the ground, and a planted foot may slide. */
const TOLERANCE = 0.005;
const TOP = STAIRS.rise * STAIRS.steps;
const END = STAIRS.z - STAIRS.tread * (STAIRS.steps - 1) - STAIRS.landing;

/** Runs in the page. Stands the player at a place, with the camera behind it. `yaw` 0 faces +Z. */
function put({ x, z, yaw }: { x: number; z: number; yaw: number }) {
  const { field, step } = play;
  const hero = play.game()?.hero;
  for (let frame = 0; frame < 60; frame++) step(1 / 60);
  hero?.body.position.set(x, 0, z).setY(field.topAt(hero.body.position).height);
  hero?.body.rotation.set(0, yaw, 0);
  field.camera.position.set(x - Math.sin(yaw), 0, z - Math.cos(yaw));
  for (let frame = 0; frame < 60; frame++) step(1 / 60);
}

/** Runs in the page. `skin` is each vertex that is under 20 cm over the root in the first frame. */
function watch(frames: number) {
  const { body, character, walker } = play.game()?.hero ?? assert.fail();
  const { scene, yard } = play.field;
  const meshes = character.scene.getObjectsByProperty("isSkinnedMesh", true) as SkinnedMesh[];
  const point = body.position.clone();
  const seen: Frame[] = [];
  const low: { mesh: SkinnedMesh; index: number }[] = [];
  scene.updateMatrixWorld();
  for (const mesh of meshes) {
    for (let index = 0; index < mesh.geometry.getAttribute("position").count; index++) {
      if (mesh.localToWorld(mesh.getVertexPosition(index, point)).y < body.position.y + 0.2) low.push({ mesh, index });
    }
  }
  for (let frame = 0; frame < frames; frame++) {
    play.step(1 / 60);
    scene.updateMatrixWorld();
    seen.push({
      root: { ...body.position },
      isGrounded: walker.isGrounded,
      probes: character.instance.probes().length,
      skin: low.map(({ mesh, index }) => ({ ...mesh.localToWorld(mesh.getVertexPosition(index, point)) })),
      platform: [...yard.platform.matrixWorld.elements],
    });
  }
  return JSON.stringify(seen);
}

interface Frame {
  root: Point;
  isGrounded: boolean;
  probes: number;
  skin: Point[];
  platform: number[];
}

async function holding(page: Page, keys: string[], frames: number): Promise<Frame[]> {
  for (const key of keys) await page.keyboard.down(key);
  const seen = JSON.parse(await page.evaluate(watch, frames));
  for (const key of keys) await page.keyboard.up(key);
  return seen;
}

/** How far a point is inside the ground or the stairs, by the shortest way out. */
function depthOf({ x, y, z }: Point): number {
  const fromSide = STAIRS.width / 2 - Math.abs(x - STAIRS.x);
  const inStep = (step: number) =>
    Math.min(fromSide, z - END, STAIRS.z - STAIRS.tread * step - z, STAIRS.rise * (step + 1) - y);
  return Math.max(-y, ...Array.from({ length: STAIRS.steps }, (_, step) => inStep(step)));
}

const deepest = (frames: Frame[]) => Math.max(...frames.map(({ skin }) => Math.max(...skin.map(depthOf))));

const onPlatform = ({ platform }: Frame, { x, y, z }: Point) =>
  new Vector3(x, y, z).applyMatrix4(new Matrix4().fromArray(platform).invert());

/** The furthest that the skin of the soles gets from where it was on the platform. */
function slideOf(frames: Frame[]): number {
  const first = frames[0] as Frame;
  const soles = [...first.skin.entries()].filter(([, { y }]) => y < PLATFORM.height + 0.01);
  assert(soles.length > 0, "the soles should be on the platform");
  const slides = (frame: Frame) =>
    soles.map(([index, start]) => onPlatform(frame, frame.skin[index] as Point).distanceTo(onPlatform(first, start)));
  return Math.max(...frames.map((frame) => Math.max(...slides(frame))));
}

export async function walksTheYard({ context, page, copy, choose }: Table) {
  const last = (frames: Frame[]) => frames.at(-1) as Frame;
  const unplaced = copy("unplaced", (rig) => {
    delete rig.placement;
    Object.assign(rig.contact.feet, { enabled: false, followGround: false });
  });

  await context.test("has the stairs and the platform in view from the start", async () => {
    await choose(unplaced, /Playing unplaced/);
    const places = await page.evaluate(() =>
      play.field.yard.children.map(({ position }) => ({ ...position.clone().project(play.field.camera) })),
    );
    assert(places.every(({ x, y }) => Math.abs(x) < 0.9 && Math.abs(y) < 0.9));
  });

  await context.test("keeps the feet out of the stairs, up and down, in a rig that has placement off", async () => {
    for (const [gait, frames] of [
      [[], 300],
      [["Shift"], 130],
    ] as const) {
      await page.evaluate(put, { x: STAIRS.x, z: STAIRS.z + 1, yaw: Math.PI });
      const up = await holding(page, [...gait, "KeyW"], frames);
      assertNear(Math.max(...up.map(({ root }) => root.y)), TOP);
      assertNear(deepest(up.filter(({ root }) => root.z > END + 1)), 0, TOLERANCE);
      await page.evaluate(put, { x: STAIRS.x, z: END + STAIRS.landing - 1.3, yaw: 0 });
      const down = await holding(page, [...gait, "KeyW"], frames);
      assertNear(last(down).root.y, 0);
      assert(down.every(({ isGrounded }) => isGrounded));
      assertNear(deepest(down), 0, TOLERANCE);
    }
  });

  await context.test("is stopped by the landing's side, and falls off its end", async () => {
    const side = STAIRS.x - STAIRS.width / 2;
    await page.evaluate(put, { x: side - 2, z: END + STAIRS.landing / 2, yaw: Math.PI / 2 });
    const stopped = await holding(page, ["Shift", "KeyW"], 150);
    assertNear(last(stopped).root.x, side - 0.55, 0.1);
    assertNear(last(stopped).root.y, 0);
    assertNear(deepest(stopped), 0, TOLERANCE);

    await page.evaluate(put, { x: STAIRS.x, z: END + 1, yaw: Math.PI });
    const frames = await holding(page, ["KeyW"], 120);
    const fall = frames.filter(({ isGrounded }) => !isGrounded);
    assertNear(fall.length / 60, Math.sqrt((2 * TOP) / 9.8), 0.04);
    assert(fall.every(({ probes }) => probes === 0));
    assert(last(frames).isGrounded && last(frames).probes > 0);
    assertNear(last(frames).root.y, 0, 0.02);
  });

  await context.test("rides the platform with its feet still on it", async () => {
    const { x, z } = await page.evaluate(() => {
      play.field.restart();
      return { ...play.field.yard.platform.position };
    });
    await page.evaluate(put, { x: x + 0.7, z: z + 0.4, yaw: 0 });
    const frames = await holding(page, [], 240);
    const [start, end] = [frames[0] as Frame, last(frames)];
    assert(Math.hypot(end.root.x - start.root.x, end.root.z - start.root.z) > 0.5, "it should have been carried");
    assertNear(onPlatform(end, end.root).distanceTo(onPlatform(start, start.root)), 0, 0.001);
    assertNear(Math.min(...end.skin.map(({ y }) => y)), PLATFORM.height, TOLERANCE);
    assertNear(slideOf(frames), 0, TOLERANCE);
  });
}
