// The address holds the scene and its tuning, as in "#classic?count=100&speed=1". Before the question mark stands a
// built-in scene's name, or a whole scene as link.ts unpacks it. After it stand the controls that were changed.
import type { Scene } from "carom";
import { quantities, untuned, type Tuning } from "./tuning.js";

/** These have one value for each group of discs. */
const groupKeys = ["count", ...quantities] as const;
const sceneKeys = { restitution: "restitution", gravity: "gravity", links: "linkDistance" } as const;
/** Browsers refuse a page that changes its address often, so changes come at least this many milliseconds apart. */
const writeInterval = 350;

export function splitFragment(fragment: string): [source: string, query: string] {
  const [source, query = ""] = fragment.split("?");
  return [source, query];
}

export function toFragment(source: string, base: Scene, tuning: Tuning): string {
  const query = new URLSearchParams();
  const valuesOf = ({ groups }: Tuning, key: (typeof groupKeys)[number]): string =>
    groups.map((group) => group[key]).join();
  for (const key of groupKeys) {
    if (valuesOf(tuning, key) !== valuesOf(untuned(base), key)) query.set(key, valuesOf(tuning, key));
  }
  for (const [name, key] of Object.entries(sceneKeys)) {
    if (tuning[key] !== undefined) query.set(name, String(tuning[key]));
  }
  if (tuning.paint) query.set("colour", String(tuning.paint));
  return query.toString() ? `${source}?${query.toString().replaceAll("%2C", ",")}` : source;
}

/** The engine checks the ranges, once the tuning has been applied. */
export function readTuning(query: string, base: Scene): Tuning {
  const tuning = untuned(base);
  for (const [name, text] of new URLSearchParams(query)) {
    const parts = text.split(",");
    const numbers = (count: number): number[] => {
      const values = parts.map((part) => Number(part || NaN));
      if (values.length === count && values.every(Number.isFinite)) return values;
      throw new Error(`Its “${name}” must be ${count === 1 ? "a number" : `${count} numbers, one for each group`}.`);
    };
    const groupKey = groupKeys.find((key) => key === name);
    if (groupKey) {
      numbers(tuning.groups.length).forEach((value, index) => {
        const group = tuning.groups[index];
        const isFixed = groupKey === "count" && typeof group.source !== "number";
        if (isFixed && value !== group.count) throw new Error("The count of listed discs cannot be changed.");
        group[groupKey] = value;
      });
    } else if (Object.hasOwn(sceneKeys, name)) {
      tuning[sceneKeys[name as keyof typeof sceneKeys]] = numbers(1)[0];
    } else if (name === "colour") {
      tuning.paint = parts.length > 1 ? parts : text;
    } else {
      throw new Error(`There is no control called “${name.slice(0, 40)}”.`);
    }
  }
  return tuning;
}

/** Each scene gets an entry in the browser's history, and tuning it rewrites that entry. */
export class Address {
  #waiting: string | undefined;
  #timer = 0;

  /** `onArrival` is called when the address names another scene, as after Back. */
  constructor(readonly onArrival: () => void) {
    addEventListener("hashchange", () => {
      this.#waiting = undefined;
      onArrival();
    });
  }

  visit(fragment: string): void {
    this.#write();
    history.pushState(null, "", `#${fragment}`);
    this.onArrival();
  }

  rewrite(fragment: string): void {
    this.#waiting = fragment;
    if (!this.#timer) this.#write();
  }

  #write(): void {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#waiting === undefined) return;
    history.replaceState(null, "", `#${this.#waiting}`);
    this.#waiting = undefined;
    this.#timer = setTimeout(() => this.#write(), writeInterval);
  }
}
