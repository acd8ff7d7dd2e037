// The demo page in the Chromium that is on the path. RIGSMITH_SCREENSHOT names a file for a picture of it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Matrix4, Vector3 } from "three";
import type { demo as Demo } from "../demo/main.ts";
import { serve } from "../demo/serve.ts";
import { heightAt } from "../demo/world.ts";
import { ANKLE_HEIGHT, newPage } from "./browser.ts";
import { assertNear, sample } from "./support.ts";

declare const demo: typeof Demo;

/** Runs in the page. Software drawing is slow, so from here the test steps the demo itself, from a known start. */
function takeOver() {
  demo.world.renderer.setAnimationLoop(null);
  demo.hero.scene.position.z = 0;
  demo.mixer.setTime(0);
  demo.hero.instance.skipEasing();
}

/** Runs in the page, and draws only the last frame. */
function walk(frames: number) {
  const seen = [];
  for (let frame = 0; frame < frames; frame++) {
    demo.step(1 / 60);
    demo.world.scene.updateMatrixWorld();
    const bones = ["leftFoot", "rightFoot", "rightHand", "leftEye"].map((role) => demo.hero.bone(role));
    seen.push([...bones, demo.sword, demo.world.marker].map((object) => [...(object?.matrixWorld.elements ?? [])]));
  }
  demo.draw();
  return seen;
}

function measure(frame: number[][]) {
  const matrices = frame.map((numbers) => new Matrix4().fromArray(numbers));
  const place = (index: number) => new Vector3().setFromMatrixPosition(matrices[index] as Matrix4);
  const sight = new Vector3().setFromMatrixColumn(matrices[3] as Matrix4, 2);
  return {
    ankle: Math.min(...[place(0), place(1)].map(({ x, y, z }) => y - heightAt(x, z))),
    swordFromHand: place(4).distanceTo(place(2)),
    sight,
    degreesOffMarker: (sight.angleTo(place(5).sub(place(3))) * 180) / Math.PI,
  };
}

test("the character walks on the slope, follows the pointer and holds its sword", async (context) => {
  const server = await serve(fileURLToPath(new URL(".", sample())));
  context.after(server.stop);
  const { page, errors } = await newPage(context, { width: 1100, height: 680 });
  await page.goto(server.url);
  await page
    .getByText("Lowest sole")
    .waitFor()
    .catch((cause) => assert.fail(`${errors} ${cause}`));
  await page.evaluate(takeOver);
  const walked = async (frames: number) => (await page.evaluate(walk, frames)).map(measure);

  // The jump back to the start is a teleport, after which the feet have to find the ground again.
  await walked(30);
  // Up a hill and down again.
  const frames = await walked(450);
  for (const { ankle, swordFromHand } of frames) {
    assertNear(ankle, ANKLE_HEIGHT + 0.02, 0.04);
    assertNear(swordFromHand, frames[0]?.swordFromHand ?? 1);
    assert(swordFromHand < 0.2);
  }
  await page.getByLabel("Contact").uncheck();
  assert(
    (await walked(450)).some(({ ankle }) => ankle < ANKLE_HEIGHT - 0.05),
    "without contact, a foot should sink",
  );
  await page.getByLabel("Contact").check();

  const sights = [];
  for (const [x, y] of [
    [420, 330],
    [900, 130],
  ] as const) {
    await page.mouse.move(x, y);
    const last = (await walked(222)).at(-1);
    assertNear(last?.degreesOffMarker, 0, 8);
    sights.push(last?.sight as Vector3);
  }
  assert((sights[0]?.angleTo(sights[1] as Vector3) ?? 0) > 0.5);

  if (process.env.RIGSMITH_SCREENSHOT) {
    await page.screenshot({ path: process.env.RIGSMITH_SCREENSHOT });
  }
  assert.deepEqual(errors, []);
});
