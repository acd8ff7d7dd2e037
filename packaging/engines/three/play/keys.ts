// The keyboard. Keys go by their places, so WASD is the same four on any layout.

import { type Camera, Vector3 } from "three";

export class Keys {
  readonly #down = new Set<string>();

  constructor(onWave: () => void) {
    addEventListener("keydown", ({ code, ctrlKey, metaKey }) => {
      if (!ctrlKey && !metaKey) {
        this.#down.add(code);
        if (code === "KeyE") onWave();
      }
    });
    addEventListener("keyup", ({ code }) => this.#down.delete(code));
    // A key that is let go in another window sends nothing here.
    addEventListener("blur", () => this.#down.clear());
  }

  #any(...codes: string[]): number {
    return Number(codes.some((code) => this.#down.has(code)));
  }

  get isRunning(): boolean {
    return this.#any("ShiftLeft", "ShiftRight") > 0;
  }

  /** The level direction that the keys ask for, where up is away from the camera. Zero with none down. */
  way(camera: Camera): Vector3 {
    const right = this.#any("ArrowRight", "KeyD") - this.#any("ArrowLeft", "KeyA");
    const away = this.#any("ArrowUp", "KeyW") - this.#any("ArrowDown", "KeyS");
    const { x, z } = camera.getWorldDirection(new Vector3());
    return new Vector3(away * x - right * z, 0, away * z + right * x).normalize();
  }
}
