import { CaromError } from "../records.js";
import type { Scene, SceneSource } from "../scene.js";
import { invalid, isObject } from "./arguments.js";
import type { Engine } from "./engine.js";

/** Left alone, `JSON.stringify` would write NaN as null, and a typed array as an object. */
function stringify(scene: object): string {
  const places = new Map<unknown, string>();
  function replace(this: unknown, key: string, value: unknown): unknown {
    if (typeof value === "string" || Number.isFinite(value)) return value;
    const parent = places.get(this) ?? "";
    const place = Array.isArray(this) ? `${parent}[${key}]` : parent ? `${parent}.${key}` : key;
    if (typeof value === "number" || typeof value === "bigint") throw invalid(place, "a finite number", value);
    const plain = ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
    places.set(plain, place);
    return plain;
  }
  try {
    return JSON.stringify(scene, replace);
  } catch (error) {
    throw error instanceof CaromError ? error : new CaromError("invalid_input", `scene: ${String(error)}`);
  }
}

/** The JSON text of any kind of scene. */
export function sceneText(engine: Engine, scene: SceneSource): string {
  if (typeof scene === "string") return /[{[]/.test(scene) ? scene : engine.call("example", [], scene).text;
  if (!isObject(scene) || scene instanceof Promise) throw invalid("scene", "a scene or a built-in scene's name", scene);
  return stringify(scene);
}

/** A copy of any kind of scene, as plain data. */
export function sceneData(engine: Engine, scene: SceneSource): Scene {
  const text = sceneText(engine, scene);
  try {
    return JSON.parse(text) as Scene;
  } catch {
    // The engine's reader either names the line and the cause, or takes more than JSON.parse does.
    return JSON.parse(engine.call("rewrite", [], text).text) as Scene;
  }
}
