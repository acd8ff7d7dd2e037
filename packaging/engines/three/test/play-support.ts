// What the parts of the game's test share.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { fileURLToPath } from "node:url";
import type { Page } from "playwright-core";
import { sample } from "./support.ts";

// biome-ignore lint/suspicious/noExplicitAny: the tests put in what no rig should have.
type Change = (rig: any) => void;

/** Gives a function that copies the sample to a folder of a name, with its rig changed, and gives that name back. */
export function copier(scratch: string) {
  return (name: string, change: Change = () => {}) => {
    cpSync(fileURLToPath(new URL(".", sample())), join(scratch, name), { recursive: true });
    const rig = JSON.parse(readFileSync(sample(), "utf8"));
    change(rig);
    writeFileSync(join(scratch, name, "sample.rig.json"), JSON.stringify(rig));
    return name;
  };
}

/** The open page. `choose` and `drop` give it something in `scratch`, and check what it then says. */
export interface Table {
  context: TestContext;
  page: Page;
  scratch: string;
  copy: ReturnType<typeof copier>;
  choose(name: string, wanted: RegExp): Promise<void>;
  drop(name: string, wanted: RegExp): Promise<void>;
}
