// A page in the Chromium that is on the path.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { TestContext } from "node:test";
import { chromium, type ViewportSize } from "playwright-core";

/** The mannequin's ankle is this far over its sole, in metres. */
export const ANKLE_HEIGHT = 0.08;

/** It draws with no GPU. The Godot add-on's tests use it too. */
export function launch() {
  const executablePath = process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  assert(executablePath, "chromium is not on the path");
  return chromium.launch({
    executablePath,
    // Chromium does not start as root with its sandbox on.
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
      "--disable-quic",
      "--disable-background-networking",
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
    ],
  });
}

/** It closes with the test. `errors` gathers what the page throws or logs as one. */
export async function newPage(context: TestContext, viewport: ViewportSize) {
  const browser = await launch();
  context.after(() => browser.close());
  const page = await browser.newPage({ viewport });
  const errors: string[] = [];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  return { page, errors };
}
