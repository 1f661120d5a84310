import { invalid, isObject } from "../engine/arguments.js";
import type { SceneChanges, ViewScene } from "./types.js";

/** What is not an object is passed on as it is, for the scene's reader to refuse. */
function mergeObjects(before: unknown, changes: unknown): unknown {
  return isObject(before) && isObject(changes) ? { ...before, ...changes } : changes;
}

/** The keys of each pair exclude each other, so giving one drops the other. */
const alternatives = [
  ["speed", "temperature"],
  ["count", "density"],
];

function mergeGroup(before: unknown, changes: unknown): unknown {
  const replaced = alternatives.filter((keys) => isObject(changes) && keys.some((key) => changes[key] !== undefined));
  return mergeObjects(
    mergeObjects(before, Object.fromEntries(replaced.flat().map((key) => [key, undefined]))),
    changes,
  );
}

export function mergeScene(scene: ViewScene, changes: SceneChanges): ViewScene {
  const given: unknown = changes;
  if (!isObject(given)) throw invalid("changes", "an object", changes);
  const merged: Record<string, unknown> = { ...scene, ...changes };
  for (const key of ["box", "links", "cloth"] as const) {
    if (changes[key]) merged[key] = mergeObjects(scene[key], changes[key]);
  }
  if (Array.isArray(changes.fill)) merged.fill = changes.fill.map((group, i) => mergeGroup(scene.fill?.[i], group));
  return merged;
}
