// The page: asks for an export's folder, and plays it.

import { init } from "rigsmith-three";
import { unsigned } from "./faults.ts";
import { Field } from "./field.ts";
import { chosen, dropped, type Folder } from "./folder.ts";
import { Game } from "./game.ts";
import { inlined, newLoader } from "./gltf.ts";
import { Keys } from "./keys.ts";
import { load } from "./load.ts";
import { notesOn } from "./notes.ts";

const element = (id: string) => document.getElementById(id) as HTMLElement;
const say = (id: string, text: string) => element(id).textContent === text || element(id).replaceChildren(text);
const item = (textContent: string) => Object.assign(document.createElement("li"), { textContent });

function newField(): Field {
  try {
    return new Field();
  } catch (error) {
    say("fault", "This browser has no WebGL 2. Switch on its graphics acceleration, or use another.");
    throw error;
  }
}

const field = newField();
const loader = newLoader(field.renderer);
const keys = new Keys(() => game?.hero.wave());
let game: Game | undefined;
/** Loads go one after another, so the last folder given is the one that plays. */
let loading = Promise.resolve();

function stop(fault: string) {
  game?.dispose();
  game = undefined;
  document.body.classList.remove("playing");
  say("status", "");
  say("fault", unsigned(fault));
  field.draw();
}

async function start(folder: Folder | Promise<Folder>) {
  const [files] = await Promise.all([folder, init(inlined("rigsmith.wasm"))]);
  const loaded = await load(files, loader);
  const next = new Game(field, loaded);
  game?.dispose();
  game = next;
  const notes = notesOn(loaded, game.hero);
  element("notes").replaceChildren(...notes.map(item));
  say("status", `Playing ${loaded.path}.${notes.length > 0 ? " To change these, edit the rig and export again:" : ""}`);
  document.body.classList.add("playing");
}

/** The game that is running goes on until another is ready. */
function give(folder: Folder | Promise<Folder>) {
  loading = loading.then(async () => {
    say("fault", "");
    say("loading", "Loading…");
    await start(folder).catch((error: Error) => say("fault", unsigned(error.message)));
    say("loading", "");
  });
}

function step(dt: number) {
  game?.step(dt, keys);
  say("score", `Collected: ${game?.gems.collected ?? 0}`);
}

const input = element("folder") as HTMLInputElement;
element("choose").addEventListener("click", () => input.click());
input.addEventListener("change", () => {
  give(chosen(input));
  // Otherwise the same folder, exported again, would be no change.
  input.value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  if (event.dataTransfer?.types.includes("Files")) give(dropped(event.dataTransfer));
});
addEventListener("error", (event) => stop(`The game stopped: ${event.message}`));
addEventListener("resize", () => field.draw());

field.draw();
field.run((dt) => {
  if (game) {
    step(dt);
    field.draw();
  }
});

/** For the browser's console, and for the test. */
export const play = { field, step, game: () => game };
Object.assign(globalThis, { play });
