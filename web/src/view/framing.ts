// How a scene meets its element: which box it gets, and where its points lie on the canvas.
import { CaromError, invalid } from "../error.js";
import type { Scene, Vec2 } from "../scene.js";
import type { MountOptions, ViewScene } from "./types.js";

export interface Size {
  width: number;
  height: number;
}

/** An element too small for its discs shows a box up to this many times its size, scaled down. */
const zooms = [1, 1.5, 2.5, 4];
/** Random places are sure to be found up to this area fraction. Above it, the search can take seconds to fail. */
const randomPackingLimit = 0.8;

function hasOwnSize(scene: ViewScene): scene is ViewScene & { box: Size } {
  return scene.box?.width !== undefined || scene.box?.height !== undefined;
}

export function aspectRatio(scene: ViewScene): number {
  return (hasOwnSize(scene) && scene.box.width / scene.box.height) || 2;
}

/** Among the page's elements, a scene fills its own. */
export function fitOf({ fit, bodies, obstacles }: MountOptions): MountOptions["fit"] {
  return fit ?? (bodies || obstacles ? "fill" : undefined);
}

export function fills(scene: ViewScene, fit: MountOptions["fit"]): boolean {
  if (fit) return fit === "fill";
  if (scene.box) return !hasOwnSize(scene);
  return Array.isArray(scene.fill) && scene.fill.some((group?: { region?: unknown }) => !group?.region);
}

/** Whether the scene's unit of length is the CSS pixel. */
export function isInPixels(scene: ViewScene, fit: MountOptions["fit"]): boolean {
  return fills(scene, fit) && !hasOwnSize(scene);
}

/** Whether the scene has to change with the element's size. */
export function followsElement(scene: ViewScene, fit: MountOptions["fit"]): boolean {
  return fills(scene, fit) || !!scene.fill?.some(({ density }) => density !== undefined);
}

/** Turns each group's `density` into a count. What is not a list of groups is left for the scene's reader to refuse. */
function withCounts(scene: ViewScene, { width, height }: Size): Scene {
  if (!Array.isArray(scene.fill)) return scene as Scene;
  const fill = (scene.fill as NonNullable<ViewScene["fill"]>).map((group, index) => {
    if (group?.density === undefined) return group;
    const { density, ...rest } = group;
    if (typeof density !== "number" || density < 0) throw invalid(`fill[${index}].density`, "a number from 0", density);
    if (rest.count !== undefined)
      throw new CaromError("invalid_input", `fill[${index}]: give count or density, not both`);
    return { ...rest, count: Math.round((density * width * height) / 1e6) };
  });
  return { ...scene, fill } as Scene;
}

/** Asks for a lattice where the groups crowd the box, since one that does not fit is refused at once. */
function quickToPlace(scene: Scene & { box: Size }): Scene {
  if (!Array.isArray(scene.fill)) return scene;
  const groups = scene.fill as NonNullable<Scene["fill"]>;
  const areas = groups.map((group) => {
    const [low, high = low] = [group?.radius ?? 1].flat();
    return (Math.PI * (group?.count ?? 0) * (low * low + low * high + high * high)) / 3;
  });
  const crowded = areas.reduce((sum, area) => sum + area, 0) > randomPackingLimit * scene.box.width * scene.box.height;
  return crowded ? { ...scene, fill: groups.map((group) => ({ ...group, arrange: group?.arrange ?? "lattice" })) } : scene;
}

/** Gives the ways in which an element of this size may run a scene, best first, each with its zoom. */
export function framings(given: ViewScene, fit: MountOptions["fit"], element: Size): [zoom: number, framed: Scene][] {
  const scene = withCounts(given, element);
  if (!fills(scene, fit)) return [[1, scene]];
  const sized = (width: number, height: number): Scene & { box: Size } => ({ ...scene, box: { ...scene.box, width, height } });
  if (!hasOwnSize(scene)) return zooms.map((zoom) => [zoom, quickToPlace(sized(element.width * zoom, element.height * zoom))]);
  // The box only grows, so all that the scene places stays inside it.
  const { width, height } = scene.box;
  const ratio = element.width / element.height;
  return [
    [1, width > 0 && height > 0 ? sized(Math.max(width, height * ratio), Math.max(height, width / ratio)) : scene],
  ];
}

/** Converts between the scene and CSS pixels from the canvas's top left corner, as `Camera::fit` has it. */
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
