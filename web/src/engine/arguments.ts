// WebAssembly would turn any value into some number without a word. Ranges are for the engine to check.
import { CaromError, invalid } from "../error.js";
import type { Disc, Strike } from "../scene.js";

export { invalid };

export function number(place: string, value: unknown): number {
  if (typeof value !== "number") throw invalid(place, "a number", value);
  return value;
}

export function word(place: string, value: unknown): string {
  if (typeof value !== "string" || value.includes("\0")) throw invalid(place, "a word", value);
  return value;
}

/** Makes the argument that `Packet` in bindings/wasm/words.hpp reads. */
export function pack(numbers: readonly number[], words: readonly string[]): Float64Array<ArrayBuffer> {
  const text = new TextEncoder().encode(words.join("\0"));
  const packet = new Float64Array(numbers.length + (text.length >> 3) + 1);
  packet.set(numbers);
  new Uint8Array(packet.buffer).set(text, 8 * numbers.length);
  return packet;
}

export function discId(value: unknown, place = "id"): number {
  if (typeof value !== "number" || value >>> 0 !== value) throw invalid(place, "a whole number from 0", value);
  return value;
}

/** One number for each of the named `parts`. */
export function tuple(place: string, value: unknown, parts: readonly string[]): number[] {
  const list = value as ArrayLike<unknown> | undefined;
  if (list?.length !== parts.length) throw invalid(place, `[${parts.join(", ")}]`, value);
  return parts.map((_, i) => number(`${place}[${i}]`, list[i]));
}

export function pair(place: string, value: unknown): [number, number] {
  return tuple(place, value, ["x", "y"]) as [number, number];
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function checkKeys(place: string, value: unknown, known: readonly string[]): void {
  if (!isObject(value)) throw invalid(place, "an object", value);
  const stray = Object.keys(value).find((key) => !known.includes(key));
  if (stray !== undefined) {
    throw new CaromError("invalid_input", `${place}: unknown key "${stray}"; the keys are ${known.join(", ")}`);
  }
}

const discKeys = ["x", "y", "vx", "vy", "radius", "mass"] as const;

/** A disc's numbers in the engine's order. */
export function discNumbers(disc: Partial<Disc>, defaults: Partial<Disc>, otherKeys: string[] = []): number[] {
  checkKeys("disc", disc, [...discKeys, ...otherKeys]);
  return discKeys.map((key) => number(key, disc[key] === undefined ? defaults[key] : disc[key]));
}

/** A strike's numbers in the engine's order. */
export function strikeNumbers(strike: Strike, place = "strike"): number[] {
  checkKeys(place, strike, ["speed", "aim", "tip", "ball"]);
  const { speed, aim = 0, tip = [0, 0], ball = 0 } = strike;
  return [
    number(`${place}.speed`, speed),
    number(`${place}.aim`, aim),
    ...tuple(`${place}.tip`, tip, ["right", "up"]),
    discId(ball, `${place}.ball`),
  ];
}
