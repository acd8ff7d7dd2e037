// Writes the stand-in's classes in GDScript, typed as Godot would see the native ones.

import { type Method, nativeMethods } from "./native.ts";

/** The others have the same name in both languages. */
const GODOT_TYPES: Record<string, string> = {
  "": "void",
  f32: "float",
  i32: "int",
  i64: "int",
  u32: "int",
  GString: "String",
  AnyArray: "Array",
  VarDictionary: "Dictionary",
  "Array<VarDictionary>": "Array[Dictionary]",
};

const typeOf = (rust: string) => GODOT_TYPES[rust] ?? rust.replace(/Gd<(\w+)>/, "$1");

function forward({ name, parameters, returns }: Method): string {
  const type = typeOf(returns);
  const call = `forward("${name}", [${parameters.map(({ name }) => name)}], "${returns}")`;
  const bodies: Record<string, string> = {
    void: call,
    "Array[Dictionary]": `return Array(${call}, TYPE_DICTIONARY, &"", null)`,
  };
  const list = parameters.map((parameter) => `${parameter.name}: ${typeOf(parameter.type)}`);
  return `\tfunc ${name}(${list}) -> ${type}:\n\t\t${bodies[type] ?? `return ${call}`}\n`;
}

export function standInScript(): string {
  const methods = nativeMethods();
  const classes = [...new Set(methods.map(({ owner }) => owner))].map((name) => {
    const own = methods.filter(({ owner }) => owner === name);
    return `class ${name} extends "res://test/bridge.gd":\n${own.map(forward).join("")}`;
  });
  return classes.join("\n");
}
