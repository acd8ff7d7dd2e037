// Shows the values of a material that only expressions change: MToon's colours, and where its textures lie.

import { type Color, type Material, type Texture, Vector2, Vector4 } from "three";
import type { Instance } from "./instance.ts";
import type { MaterialFactor } from "./values.ts";

/** By three-vrm's names. */
const TOON_COLORS = {
  shade: "shadeColorFactor",
  matcap: "matcapFactor",
  rim: "parametricRimColorFactor",
  outline: "outlineColorFactor",
} as const;

/** The textures that a mesh's coordinates place, in three.js's materials and in MToon. */
const MAPS = [
  "map",
  "emissiveMap",
  "normalMap",
  "aoMap",
  "metalnessMap",
  "roughnessMap",
  "transmissionMap",
  "shadeMultiplyTexture",
  "shadingShiftTexture",
  "rimMultiplyTexture",
  "outlineWidthMultiplyTexture",
] as const;

type Maps = Partial<Record<(typeof MAPS)[number], Texture | null>>;
type ToonColors = Partial<Record<(typeof TOON_COLORS)[keyof typeof TOON_COLORS], Color>>;

interface Placed {
  texture: Texture;
  repeat: Vector2;
  offset: Vector2;
}

const found = new Vector4();
const change = new Vector2();

/** One factor of one of the file's materials. */
export class Factor {
  readonly #instance: Instance;
  readonly #index: number;
  readonly #name: MaterialFactor;
  readonly #rest: Vector4;
  #isAtRest = true;

  private constructor(instance: Instance, index: number, name: MaterialFactor) {
    this.#instance = instance;
    this.#index = index;
    this.#name = name;
    this.#rest = instance.materialFactor(index, name);
  }

  /** Those that these materials, which show the file's material `index`, have any use for. */
  static of(instance: Instance, index: number, materials: Material[]): Factor[] {
    const names: MaterialFactor[] = [];
    if (materials.some((material) => TOON_COLORS.shade in material)) {
      names.push("shade", "matcap", "rim", "outline");
    }
    if (materials.some((material) => MAPS.some((map) => (material as Maps)[map]))) {
      names.push("uvScale", "uvOffset");
    }
    return names.map((name) => new Factor(instance, index, name));
  }

  /** Reads it. False while it stays at rest, and so is the game's to set. */
  isToBeWritten(): boolean {
    const wasAtRest = this.#isAtRest;
    this.#isAtRest = this.#instance.materialFactor(this.#index, this.#name, found).equals(this.#rest);
    return !wasAtRest || !this.#isAtRest;
  }

  /** Writes what was just read. */
  write(material: Material): void {
    const name = this.#name;
    if (name === "uvScale" || name === "uvOffset") {
      const part = name === "uvScale" ? "repeat" : "offset";
      change.set(found.x - this.#rest.x, found.y - this.#rest.y);
      for (const placed of placedTextures(material)) {
        placed.texture[part].addVectors(placed[part], change);
      }
    } else if (name !== "color" && name !== "emissive") {
      (material as ToonColors)[TOON_COLORS[name]]?.setRGB(found.x, found.y, found.z);
    }
  }
}

const placedByMaterial = new WeakMap<Material, Placed[]>();

/** A material's textures, each with where it first lay. */
function placedTextures(material: Material): Placed[] {
  let placed = placedByMaterial.get(material);
  if (!placed) {
    const maps = material as Maps;
    placed = MAPS.flatMap((map) => {
      // Other materials may share it. A copy shares the image.
      const texture = maps[map]?.clone();
      if (!texture) {
        return [];
      }
      maps[map] = texture;
      return [{ texture, repeat: texture.repeat.clone(), offset: texture.offset.clone() }];
    });
    placedByMaterial.set(material, placed);
  }
  return placed;
}
