// A scene is the same JSON everywhere, so the build writes its types, scene-keys.ts, from the scene's JSON Schema.
import type { Scene } from "./scene-keys.js";

export type * from "./scene-keys.js";

/** A box runs from (0, 0) to (width, height). `mount` gives a scene's box with no size that of its element. */
export interface Box extends NonNullable<Scene["box"]> {
  width: number;
  height: number;
}

export interface Disc {
  x: number;
  y: number;
  vx: number;
  vy: number;
  /** Zero makes a point, which meets everything but other points. */
  radius: number;
  mass: number;
}

/** Velocity defaults to 0, and radius and mass to 1. */
export type NewDisc = Pick<Disc, "x" | "y"> & Partial<Disc>;

/** TypeScript widens the pairs and words of an object that is held in a `const` to lists and strings. This takes both. */
export type Widened<T> = T extends string
  ? T | (string & {})
  : T extends readonly (infer Item)[]
    ? readonly Widened<Item>[]
    : T extends object
      ? { [Key in keyof T]: Widened<T[Key]> }
      : T;

/** A scene, its JSON text, or the name of a built-in one. */
export type SceneSource = Widened<Scene> | string;
