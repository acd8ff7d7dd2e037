// The game as one file, opened from the disk. RIGSMITH_SCREENSHOT names a file for a picture of it.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Matrix4, Vector3 } from "three";
import { build } from "../play/build.ts";
import { heightAt } from "../play/field.ts";
import type { play as Play } from "../play/main.ts";
import { ANKLE_HEIGHT, newPage } from "./browser.ts";
import { refusesDamage } from "./play-damage.ts";
import { copier, type Table } from "./play-support.ts";
import { walksTheYard } from "./play-yard.ts";
import { assertNear } from "./support.ts";

declare const play: typeof Play;

const ROLES = ["leftFoot", "rightFoot", "leftHand", "rightHand", "head", "leftEye"] as const;
const PARTS = [...ROLES, "body", "prop", "gem"] as const;
type Frame = Record<(typeof PARTS)[number], Vector3> & { sight: Vector3; ahead: Vector3 };

/** Runs in the page. Software drawing is slow, so the test steps the game itself. */
function advance([frames, roles]: readonly [number, readonly string[]]) {
  const game = play.game();
  return Array.from({ length: frames }, () => {
    play.step(1 / 60);
    play.field.scene.updateMatrixWorld();
    const bones = roles.map((role) => game?.hero.character.bone(role));
    const objects = [...bones, game?.hero.body, game?.hero.body.children[1], game?.gems.group.children[0]];
    return objects.map((object) => [...(object?.matrixWorld.elements ?? [])]);
  });
}

function measure(numbers: number[][]): Frame {
  const column = (part: (typeof PARTS)[number], index: number) =>
    new Vector3().setFromMatrixColumn(new Matrix4().fromArray(numbers[PARTS.indexOf(part)] ?? []), index);
  const places = Object.fromEntries(PARTS.map((part) => [part, column(part, 3)]));
  return { ...places, sight: column("leftEye", 2), ahead: column("body", 2) } as Frame;
}

const over = ({ x, y, z }: Vector3) => y - heightAt(x, z);
const lowerAnkle = (frame: Frame) => Math.min(over(frame.leftFoot), over(frame.rightFoot));

/** A part's level speed into each frame after the first, in metres a second. */
function speeds(frames: Frame[], part: keyof Frame): number[] {
  return frames.slice(1).map(
    (frame, last) =>
      60 *
      frame[part]
        .clone()
        .sub((frames[last] as Frame)[part])
        .setY(0)
        .length(),
  );
}

/** The body's speed, and the speed that the left foot stays under for a tenth of the time. */
function paceOf(frames: Frame[]) {
  const foot = speeds(frames, "leftFoot").sort((a, b) => a - b);
  return { pace: speeds(frames, "body").at(-1) ?? 0, slip: foot[Math.floor(foot.length / 10)] ?? 1 };
}

test("play.html", async (context) => {
  const scratch = mkdtempSync(join(tmpdir(), "rigsmith-play-"));
  context.after(() => rmSync(scratch, { recursive: true }));
  const file = join(scratch, "play.html");
  build(file);
  const { page, errors } = await newPage(context, { width: 800, height: 500 });
  const requests: string[] = [];
  page.on("request", (request) => /^(data|blob):/.test(request.url()) || requests.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  await page.evaluate(() => play.field.renderer.setAnimationLoop(null));

  const played = async (frames: number) => (await page.evaluate(advance, [frames, ROLES] as const)).map(measure);
  const holding = async (keys: string[], frames: number) => {
    for (const key of keys) await page.keyboard.down(key);
    const seen = await played(frames);
    for (const key of keys) await page.keyboard.up(key);
    return seen;
  };
  const factor = () => page.evaluate(() => play.game()?.hero.character.instance.speedFactor() ?? 0);
  const copy = copier(scratch);
  const shows = async (wanted: RegExp) => {
    await page.waitForFunction(() => document.querySelector("#loading")?.textContent === "");
    assert.match(await page.locator("main").innerText(), wanted);
  };
  const choose = async (name: string, wanted: RegExp) => {
    await page.locator("#folder").setInputFiles(join(scratch, name));
    await shows(wanted);
  };

  const drop = async (name: string, wanted: RegExp) => {
    const session = await page.context().newCDPSession(page);
    const data = { items: [], files: [join(scratch, name)], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await session.send("Input.dispatchDragEvent", { type, x: 600, y: 200, data });
    }
    await shows(wanted);
  };
  const table: Table = { context, page, scratch, copy, choose, drop };

  await refusesDamage(table);

  await context.test("stands the character still, with its eyes on a gem, and waves", async () => {
    await choose(copy("hero"), /Playing hero\/sample.rig.json/);
    assert.equal(await page.getByRole("alert").count(), 0);
    assert.match(await page.locator("#notes").innerText(), /^[^\n]*clips idle, walk, run. Motion > Walk to Run[^\n]*$/);
    const still = (await played(90)).at(-1) as Frame;
    assertNear(still.body.length(), 0);
    assertNear(over(still.leftFoot), ANKLE_HEIGHT, 0.015);
    assertNear(over(still.rightFoot), ANKLE_HEIGHT, 0.015);
    assertNear(still.sight.angleTo(still.gem.clone().sub(still.leftEye)), 0, 0.1);

    await page.keyboard.press("e");
    assert((await played(60)).some(({ leftHand }) => leftHand.y > still.leftHand.y + 0.5));
    if (process.env.RIGSMITH_SCREENSHOT) {
      await page.evaluate(() => play.field.draw());
      await page.screenshot({ path: process.env.RIGSMITH_SCREENSHOT });
    }
  });

  await context.test("collects a gem, and nods", async () => {
    await page.evaluate(() => play.game()?.gems.group.children[0]?.position.set(0, 1, 0.2));
    const rises = (await played(90)).map(({ leftEye, head }) => leftEye.y - head.y);
    await page.getByText("Collected: 1").waitFor();
    const turns = rises.filter(
      (rise, at) => rise < Math.min(rises[at - 1] ?? 0, rises[at + 1] ?? 0, Math.max(...rises) - 0.015),
    );
    assert.equal(turns.length, 2);
  });

  await context.test("walks and runs over the hills without skating, with the sword in its hand", async () => {
    await page.evaluate(() => play.game()?.hero.body.position.set(3, 0, -14));
    await page.evaluate(() => play.field.camera.position.set(3, 0, -9));
    const walk = (await holding(["ArrowUp"], 600)).slice(90);
    const walkFactor = await factor();
    for (const frame of walk) {
      assertNear(lowerAnkle(frame), ANKLE_HEIGHT + 0.02, 0.04);
      // The search centres the hand on the hilt, where the sword's origin is: 79 mm from the wrist were measured.
      assertNear(frame.prop.distanceTo(frame.rightHand), 0.08, 0.02);
    }
    const levels = walk.map(({ body }) => body.y);
    assert(Math.max(...levels) - Math.min(...levels) > 0.2, "the way should not be level");
    const run = (await holding(["Shift", "KeyS"], 300)).slice(90);
    assert(run.every((frame) => lowerAnkle(frame) > ANKLE_HEIGHT - 0.02));
    assert((run[0] as Frame).ahead.dot((walk[0] as Frame).ahead) < -0.9, "it should have turned round");
    const [slow, fast] = [paceOf(walk), paceOf(run)];
    assertNear(slow.pace, 1.2 * walkFactor, 0.1);
    assertNear(fast.pace, 2.8 * (await factor()), 0.2);
    assertNear(slow.slip, 0, 0.1);
    assertNear(fast.slip, 0, 0.3);
    assertNear(paceOf(await played(120)).pace, 0, 0.01);
  });

  await walksTheYard(table);

  await context.test("plays the rig's own action, and names what the rig lacks", async () => {
    const bare = copy("bare", (rig) => {
      rig.motion.actions.locomotion = { kind: "clip", clip: "run" };
      rig.grips = {};
    });
    await choose(bare, /Playing bare/);
    const notes = await page.getByRole("listitem").allInnerTexts();
    assert.match(notes.join(" "), /^It has no grip.* Poser.$/);
    assertNear(paceOf(await holding(["KeyS"], 120)).pace, 2.8 * (await factor()), 0.2);
  });

  await context.test("takes a folder that is dropped on it", async () => {
    await drop(copy("dropped"), /Playing dropped/);
    assert.equal(await page.locator("#fault").textContent(), "");
  });

  await context.test("has its notices, and asks for nothing but itself", async () => {
    const notices = (await page.locator("pre").textContent()) ?? "";
    assert.match(notices, /three.js authors.*Arseny Kapoulkine.*Draco.*Binomial.*Apache License/s);
    assert.deepEqual(requests, [pathToFileURL(file).href]);
    assert.deepEqual(errors, []);
  });
});
