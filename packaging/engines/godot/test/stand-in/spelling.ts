// Spells a value as Godot's `str_to_var` reads it.

import type { Transform } from "../../../three/src/index.ts";

/** Godot lists a basis by rows, and then the origin. These are their places in a matrix by columns. */
const TRANSFORM_ORDER = [0, 4, 8, 1, 5, 9, 2, 6, 10, 12, 13, 14];

function columnsOf({ position, quaternion, scale }: Transform): number[] {
  const axis = (x: number, y: number, z: number) => [...position.clone().set(x, y, z).applyQuaternion(quaternion), 0];
  return [...axis(scale.x, 0, 0), ...axis(0, scale.y, 0), ...axis(0, 0, scale.z), ...position, 1];
}

const matrix = (columns: number[]) => `Transform3D(${TRANSFORM_ORDER.map((place) => columns[place])})`;

export function spell(value: unknown): string {
  if (value === undefined || value === null) return "null";
  if (typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(spell)}]`;
  if (value instanceof Float32Array) return `PackedFloat32Array(${value})`;
  if (value instanceof Uint8Array) return `PackedByteArray(${value})`;
  if ("quaternion" in value) return matrix(columnsOf(value as Transform));
  if ("elements" in value) return matrix(value.elements as number[]);
  const { x, y, z, w, r, g, b, a } = value as Record<string, number>;
  if (w !== undefined) return `Vector4(${[x, y, z, w]})`;
  if (z !== undefined) return `Vector3(${[x, y, z]})`;
  if (a !== undefined) return `Color(${[r, g, b, a]})`;
  return `{${Object.entries(value).map(([key, item]) => `${spell(key)}: ${spell(item)}`)}}`;
}
