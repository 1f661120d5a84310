// A frame's particles, links and lines, packed as the rasteriser and WebGL read them.
import { pack, type Rgb } from "../paint/color.js";
import { discWords, lineWords, words } from "../paint/records.js";
import { view, wasm } from "./engine.js";
import type { Area, Particle, Point } from "./particle.js";
import type { Warn } from "./values.js";

/** More links would take seconds a frame, and then all of the memory. */
const mostLinks = 2e6;

export interface Line {
  from: Point;
  to: Point;
  /** The bytes of the colour. */
  color: number;
}

export interface LinkStyle {
  /** The distance at which a link has faded away, or 0 for no links. */
  distance: number;
  /** Without a colour, each link blends those of its two particles. */
  rgb?: Rgb;
  opacity: number;
  width: number;
  /** Whether a particle whose centre is off the canvas goes without links. */
  onCanvasOnly?: boolean;
}

/** Gives a function that lends the same memory for each frame. */
function reusedFloats(): (length: number) => Float32Array {
  let floats = new Float32Array();
  return (length) => (length > floats.length ? (floats = new Float32Array(2 * length)) : floats).subarray(0, length);
}

const discMemory = reusedFloats();
const lineMemory = reusedFloats();

/** Packs one disc for each particle, with its lengths multiplied by `scale`. The result lasts until the next call. */
export function packDiscs(particles: Particle[], scale = 1): Float32Array {
  const discs = discMemory(discWords * particles.length);
  const colors = words(discs);
  let lastRgb,
    opaque = 0,
    alphaScale = 0;
  for (let index = 0, at = 0; index < particles.length; index++, at += discWords) {
    const { x, y, shownRadius, shownOpacity, color } = particles[index];
    if (color.rgb !== lastRgb) {
      lastRgb = color.rgb;
      opaque = pack(lastRgb, 0);
      alphaScale = 255 * (lastRgb.a ?? 1);
    }
    discs[at] = x * scale;
    discs[at + 1] = y * scale;
    discs[at + 2] = shownRadius > 0 ? shownRadius * scale : 0;
    colors[at + 3] =
      opaque | ((alphaScale * (shownOpacity >= 1 ? 1 : shownOpacity > 0 ? shownOpacity : 0) + 0.5) << 24);
  }
  return discs;
}

export function uploadDiscs(discs: Float32Array): void {
  view(Float32Array, wasm()!.draw_disc_buffer(discs.length / discWords), discs.length).set(discs);
}

/** Cuts a distance short where it would link too many of `count` particles. */
export function affordableDistance(distance: number, count: number, { w, h }: Area, warn: Warn): number {
  const pairs = count ** 2 / 2;
  const farthest = pairs > mostLinks ? Math.sqrt((mostLinks * w * h) / (Math.PI * pairs)) : Infinity;
  if (distance > farthest) warn("too many links, so their distance is cut short.");
  return Math.min(distance, farthest);
}

/** Gives two indices for each pair of discs closer than `distance`. The result is a view of the module's memory. */
export function findLinks(discs: Float32Array, { w, h }: Area, distance: number, onCanvasOnly = false): Uint32Array {
  const engine = distance > 0 && w && h && wasm();
  if (!engine) return new Uint32Array();
  uploadDiscs(discs);
  const count = engine.find_links(w, h, distance, +onCanvasOnly, 2 * mostLinks);
  return view(Uint32Array, engine.found_links(), 2 * count);
}

/** Calls `meet` for each pair of particles closer than `distance`. It must not call the module. */
export function forEachPair<P extends Particle>(
  particles: P[],
  area: Area,
  distance: number,
  warn: Warn,
  meet: (a: P, b: P) => void,
): void {
  const links = findLinks(packDiscs(particles), area, affordableDistance(distance, particles.length, area, warn));
  for (let at = 0; at < links.length; at += 2) meet(particles[links[at]], particles[links[at + 1]]);
}

/** Gives the average of two packed colours, without alpha. */
export function blend(a: number, b: number): number {
  return ((a & 0xfefefe) + (b & 0xfefefe)) >> 1;
}

/** Packs `links`, which index `discs`, and then the other lines. The result lasts until the next call. */
export function packLines(
  discs: Float32Array,
  links: Uint32Array,
  style: LinkStyle,
  others: Line[],
  scale: number,
): Float32Array {
  const lines = lineMemory(lineWords * (links.length / 2 + others.length));
  const lineColors = words(lines);
  const discColors = words(discs);
  const { distance, width, rgb } = style;
  const fixedColor = rgb && pack(rgb, 0);
  const strongest = 255 * style.opacity * (rgb?.a ?? 1);
  let at = 0;
  const add = (x0: number, y0: number, x1: number, y1: number, color: number): void => {
    if (!(color >>> 24)) return;
    lines[at++] = x0;
    lines[at++] = y0;
    lines[at++] = x1;
    lines[at++] = y1;
    lines[at++] = width;
    lineColors[at++] = color;
  };
  for (let link = 0; link < links.length; link += 2) {
    const a = discWords * links[link];
    const b = discWords * links[link + 1];
    const length = Math.sqrt((discs[a] - discs[b]) ** 2 + (discs[a + 1] - discs[b + 1]) ** 2);
    const alpha = Math.min(strongest * (1 - length / distance) + 0.5, 255);
    const color = fixedColor ?? blend(discColors[a + 3], discColors[b + 3]);
    add(discs[a], discs[a + 1], discs[b], discs[b + 1], color | (alpha << 24));
  }
  for (const { from, to, color } of others) add(from.x * scale, from.y * scale, to.x * scale, to.y * scale, color);
  return lines.subarray(0, at);
}
