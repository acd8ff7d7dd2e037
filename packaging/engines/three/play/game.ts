// One play of one export.

import { Mesh, Texture } from "three";
import type { Field } from "./field.ts";
import { Gems } from "./gems.ts";
import { Hero } from "./hero.ts";
import type { Keys } from "./keys.ts";
import type { Export } from "./load.ts";

export class Game {
  readonly hero: Hero;
  readonly gems: Gems;
  readonly #field: Field;

  constructor(field: Field, loaded: Export) {
    this.#field = field;
    this.hero = new Hero(field, loaded);
    this.gems = new Gems(field, this.hero.body.position);
    field.add(this.hero.body);
    field.add(this.gems.group);
    field.restart();
  }

  step(dt: number, keys: Keys) {
    const { hero, gems } = this;
    const place = hero.body.position;
    this.#field.advance(dt);
    hero.move(dt, keys.way(this.#field.camera), keys.isRunning);
    if (gems.update(dt, place)) {
      hero.nod();
    }
    hero.pose(dt, gems.group.children);
    this.#field.follow(place, dt);
  }

  /** Frees what the runtime and the graphics card hold. The garbage collector frees the rest. */
  dispose() {
    this.#field.scene.remove(this.hero.body, this.gems.group);
    this.hero.character.dispose();
    this.hero.body.traverse((object) => {
      if (object instanceof Mesh) {
        const textures = Object.values(object.material).filter((value) => value instanceof Texture);
        for (const part of [object.geometry, object.material, ...textures]) part.dispose();
      }
    });
  }
}
