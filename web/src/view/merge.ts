import { invalid, isObject } from "../engine/arguments.js";
import type { Scene } from "../scene.js";
import type { SceneChanges } from "./types.js";

/** What is not an object is passed on as it is, for the scene's reader to refuse. */
function mergeObjects(before: unknown, changes: unknown): unknown {
  return isObject(before) && isObject(changes) ? { ...before, ...changes } : changes;
}

/** `speed` and `temperature` exclude each other, so giving one drops the other. */
function mergeGroup(before: unknown, changes: unknown): unknown {
  const setsSpeed = isObject(changes) && (changes.speed !== undefined || changes.temperature !== undefined);
  return mergeObjects(setsSpeed ? mergeObjects(before, { speed: undefined, temperature: undefined }) : before, changes);
}

export function mergeScene(scene: Scene, changes: SceneChanges): Scene {
  const given: unknown = changes;
  if (!isObject(given)) throw invalid("changes", "an object", changes);
  const merged: Record<string, unknown> = { ...scene, ...changes };
  for (const key of ["box", "links", "cloth"] as const) {
    if (changes[key]) merged[key] = mergeObjects(scene[key], changes[key]);
  }
  if (Array.isArray(changes.fill)) merged.fill = changes.fill.map((group, i) => mergeGroup(scene.fill?.[i], group));
  return merged;
}
