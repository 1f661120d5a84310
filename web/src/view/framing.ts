// How a scene meets its element: which box it gets, and where its points lie on the canvas.
import type { Scene, Vec2 } from "../scene.js";
import type { MountOptions } from "./types.js";

export interface Size {
  width: number;
  height: number;
}

/** An element too small for its discs shows a box up to this many times its size, scaled down. */
const zooms = [1, 1.5, 2.5, 4];

function hasOwnSize(scene: Scene): scene is Scene & { box: Size } {
  return scene.box?.width !== undefined || scene.box?.height !== undefined;
}

export function aspectRatio(scene: Scene): number {
  return (hasOwnSize(scene) && scene.box.width / scene.box.height) || 2;
}

export function fills(scene: Scene, fit: MountOptions["fit"]): boolean {
  if (fit) return fit === "fill";
  if (scene.box) return !hasOwnSize(scene);
  return Array.isArray(scene.fill) && scene.fill.some((group?: { region?: unknown }) => !group?.region);
}

/** Whether the scene's unit of length is the CSS pixel. */
export function isInPixels(scene: Scene, fit: MountOptions["fit"]): boolean {
  return fills(scene, fit) && !hasOwnSize(scene);
}

/** Hands `use` the scene as an element of this size should run it. Throws what `use` first threw if nothing works. */
export function useFramed<T>(scene: Scene, fit: MountOptions["fit"], element: Size, use: (framed: Scene) => T): T {
  if (!fills(scene, fit)) return use(scene);
  const sized = (width: number, height: number): Scene => ({ ...scene, box: { ...scene.box, width, height } });
  if (hasOwnSize(scene)) {
    // The box only grows, so all that the scene places stays inside it.
    const { width, height } = scene.box;
    const ratio = element.width / element.height;
    if (!(width > 0 && height > 0)) return use(scene);
    return use(sized(Math.max(width, height * ratio), Math.max(height, width / ratio)));
  }
  const failures: unknown[] = [];
  for (const zoom of zooms) {
    try {
      return use(sized(element.width * zoom, element.height * zoom));
    } catch (error) {
      failures.push(error);
    }
  }
  throw failures[0];
}

/** Between the scene and CSS pixels from the canvas's top left corner, as `Camera::fit` has it. */
export class Mapping {
  /** CSS pixels per unit of length. */
  readonly scale: number;
  readonly #centre: Vec2;
  readonly #middle: Vec2;

  constructor([left, bottom, right, top]: Iterable<number>, { width, height }: Size) {
    this.scale = Math.min(width / (right - left), height / (top - bottom));
    this.#centre = [(left + right) / 2, (bottom + top) / 2];
    this.#middle = [width / 2, height / 2];
  }

  toWorld([x, y]: Vec2): Vec2 {
    return [this.#centre[0] + (x - this.#middle[0]) / this.scale, this.#centre[1] - (y - this.#middle[1]) / this.scale];
  }

  toCanvas([x, y]: Vec2): Vec2 {
    return [this.#middle[0] + (x - this.#centre[0]) * this.scale, this.#middle[1] - (y - this.#centre[1]) * this.scale];
  }
}
