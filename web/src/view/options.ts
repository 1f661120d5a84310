import { checkKeys, invalid } from "../engine/arguments.js";
import type { MountOptions } from "./types.js";

type Rule = [expected: string, accepts: (value: unknown) => boolean];

const oneOf = (...words: unknown[]): Rule => [
  words.map((word) => JSON.stringify(word)).join(" or "),
  (value) => words.includes(value),
];
const callback: Rule = ["a function", (value) => typeof value === "function"];

const rules: Record<keyof MountOptions, Rule> = {
  fit: oneOf("contain", "fill"),
  paused: oneOf(true, false),
  rate: ["a finite number from 0", (value) => typeof value === "number" && value >= 0 && value < Infinity],
  maxFps: ["a number above 0", (value) => typeof value === "number" && value > 0],
  drag: oneOf(true, false),
  reducedMotion: oneOf("pause", "ignore"),
  renderer: oneOf("webgl", "software"),
  onFrame: callback,
  onError: callback,
};

export function checkOption<T>(name: keyof MountOptions, value: T): T {
  const [expected, accepts] = rules[name];
  if (!accepts(value)) throw invalid(name, expected, value);
  return value;
}

export function checkOptions(options: MountOptions): void {
  checkKeys("options", options, Object.keys(rules));
  for (const [name, value] of Object.entries(options)) {
    if (value !== undefined) checkOption(name as keyof MountOptions, value);
  }
}
