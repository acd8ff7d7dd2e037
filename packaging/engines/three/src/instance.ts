import { Color, Vector4 } from "three";
import { MotionCalls } from "./calls/motion.ts";
import { abi, check, heap, OUT } from "./module.ts";
import type { Speech } from "./speech.ts";
import {
  choice,
  flagAt,
  floatAt,
  index,
  MATERIAL_FACTORS,
  type MaterialFactor,
  result,
  type Side,
  sideOf,
  text,
  textAt,
} from "./values.ts";

/** A material's glTF factors, as layers and expressions have set them. */
export interface MaterialState {
  color: Color;
  opacity: number;
  emissive: Color;
  metalness: number;
  roughness: number;
}

function newMaterial(): MaterialState {
  return { color: new Color(), opacity: 1, emissive: new Color(), metalness: 0, roughness: 0 };
}

/**
 * One character: what it is playing, its weights, and its pose. rigsmith.h describes each call.
 *
 * A pose is ten numbers for each bone: its position, quaternion and scale, relative to its parent.
 */
export class Instance extends MotionCalls {
  /** A copy that carries on exactly as this one would. */
  clone(): Instance {
    return new Instance(abi().rigsmith_instance_clone(this.pointer, OUT), this.solver);
  }

  // The face.

  setEmotion(emotion: string, weight: number, seconds = 0): void {
    check(abi().rigsmith_instance_set_emotion(this.pointer, text(emotion), weight, seconds));
  }

  setViseme(viseme: string, weight: number): void {
    check(abi().rigsmith_instance_set_viseme(this.pointer, text(viseme), weight));
  }

  /** Speaks a line from `seconds` into it. Call it again to keep in step with the sound. */
  speak(line: Speech, seconds = 0): void {
    check(abi().rigsmith_instance_speak(this.pointer, line.pointer, seconds));
  }

  stopSpeaking(): void {
    check(abi().rigsmith_instance_stop_speaking(this.pointer));
  }

  isSpeaking(): boolean {
    return flagAt(result(abi().rigsmith_instance_is_speaking(this.pointer, OUT)));
  }

  setBlinking(isAutomatic: boolean): void {
    check(abi().rigsmith_instance_set_blinking(this.pointer, Number(isAutomatic)));
  }

  setBlinkSeed(seed: number): void {
    check(abi().rigsmith_instance_set_blink_seed(this.pointer, seed));
  }

  blink(): void {
    check(abi().rigsmith_instance_blink(this.pointer));
  }

  /** Shuts one eye by a weight over `seconds`, until it is set again. */
  setWink(side: Side, weight: number, seconds = 0): void {
    check(abi().rigsmith_instance_set_wink(this.pointer, sideOf(side), weight, seconds));
  }

  driveShape(shape: number, weight: number): void {
    check(abi().rigsmith_instance_drive_shape(this.pointer, index(shape), weight));
  }

  // Layers.

  layerParameterNames(): string[] {
    return this.names("rigsmith_instance_layer_parameter_names");
  }

  setLayerParameter(name: string, value: number | boolean): void {
    check(abi().rigsmith_instance_set_layer_parameter(this.pointer, text(name), Number(value)));
  }

  layerParameter(name: string): number {
    return floatAt(result(abi().rigsmith_instance_layer_parameter(this.pointer, text(name), OUT)));
  }

  applyPreset(name: string): void {
    check(abi().rigsmith_instance_apply_preset(this.pointer, text(name)));
  }

  layerStates(): { layer: string; state: string }[] {
    return this.list("rigsmith_instance_layer_states", 16, (at) => ({ layer: textAt(at), state: textAt(at + 8) }));
  }

  isVisible(bone: number): boolean {
    return flagAt(result(abi().rigsmith_instance_is_visible(this.pointer, index(bone), OUT)));
  }

  material(material: number, out = newMaterial()): MaterialState {
    check(abi().rigsmith_instance_material(this.pointer, index(material), OUT));
    out.color.fromArray(heap().floats, OUT >>> 2);
    out.opacity = floatAt(OUT + 12);
    out.emissive.fromArray(heap().floats, (OUT + 16) >>> 2);
    out.metalness = floatAt(OUT + 28);
    out.roughness = floatAt(OUT + 32);
    return out;
  }

  /** One of a material's values, with 0 for the numbers that it does not use. */
  materialFactor(material: number, factor: MaterialFactor, out = new Vector4()): Vector4 {
    const code = choice(MATERIAL_FACTORS, factor);
    check(abi().rigsmith_instance_material_factor(this.pointer, index(material), code, OUT));
    return out.fromArray(heap().floats, OUT >>> 2);
  }

  /** Adds an item of the rig file's `layers.merged` to this character. */
  addLayers(layers: object): void {
    check(abi().rigsmith_instance_add_layers(this.pointer, text(JSON.stringify(layers))));
  }

  removeLayers(name: string): void {
    check(abi().rigsmith_instance_remove_layers(this.pointer, text(name)));
  }
}
