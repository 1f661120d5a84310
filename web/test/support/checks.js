import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/** Scene, time and `state_hash`, as the command line gives them. */
export const hashes = JSON.parse(readFileSync(new URL("../../../tests/hashes.json", import.meta.url), "utf8"));

/** For two numbers, or two lists of them. */
export function assertNear(actual, expected, tolerance = 1e-9) {
  const [found, wanted] = [actual, expected].map((value) => (typeof value === "number" ? [value] : [...value]));
  const near = found.length === wanted.length && found.every((value, i) => Math.abs(value - wanted[i]) <= tolerance);
  assert.ok(near, `${found} is not within ${tolerance} of ${wanted}`);
}
