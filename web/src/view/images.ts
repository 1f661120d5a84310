// Pictures on the discs.
import type { World } from "../world.js";
import type { Mapping } from "./framing.js";

/** A picture is cut to a circle once, at most this many pixels across, since clipping for each disc is slow. */
const widestCutout = 256;

/** Gives the middle of an image, cut to a circle. */
function cutOut(image: HTMLImageElement): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: widestCutout, height: widestCutout });
  const context = canvas.getContext("2d")!;
  const half = widestCutout / 2;
  const [width, height] = [image.width || 1, image.height || 1];
  const scale = half / Math.min(width, height);
  context.arc(half, half, half, 0, 2 * Math.PI);
  context.clip();
  context.imageSmoothingQuality = "high";
  context.drawImage(image, half - scale * width, half - scale * height, 2 * scale * width, 2 * scale * height);
  return canvas;
}

export class Images {
  readonly #cutouts: (HTMLCanvasElement | undefined)[];

  /** A disc whose picture is still loading, or cannot be loaded, shows its colour. */
  constructor(addresses: readonly string[], onLoad: () => void) {
    this.#cutouts = addresses.map((address, index) => {
      const image = new Image();
      image.onload = () => {
        this.#cutouts[index] = cutOut(image);
        onLoad();
      };
      image.onerror = () => console.warn(`Carom: could not load images[${index}], ${JSON.stringify(address)}.`);
      image.src = address;
      return undefined;
    });
  }

  /** Deals the pictures out by id. `ratio` is the canvas pixels per CSS pixel. */
  draw(context: CanvasRenderingContext2D, world: World, mapping: Mapping, ratio: number, bodyIds: Set<number>): void {
    const { ids, positions, radii, angles } = world;
    context.imageSmoothingQuality = "medium";
    ids.forEach((id, index) => {
      const cutout = this.#cutouts[id % this.#cutouts.length];
      if (!cutout || bodyIds.has(id)) return;
      const [x, y] = mapping.toCanvas([positions[2 * index], positions[2 * index + 1]]);
      const size = radii[index] * mapping.scale * ratio;
      const [cos, sin] = [size * Math.cos(angles[index]), size * Math.sin(angles[index])];
      context.setTransform(cos, -sin, sin, cos, x * ratio, y * ratio);
      context.drawImage(cutout, -1, -1, 2, 2);
    });
    context.resetTransform();
  }
}
