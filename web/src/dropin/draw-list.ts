// A frame's lines and plain circles, packed in the module's memory as the rasteriser and WebGL read them.
import { pack, white } from "./color.js";
import { type Links, view, wasm } from "./engine.js";
import type { Field } from "./field.js";
import { distanceBetween, hoverPoint } from "./modes.js";
import type { Particle, Point } from "./particle.js";

export interface DrawList {
  /** x0, y0, x1, y1, width, and the bytes of the colour. */
  lines: Float32Array;
  /** x, y, radius, and the bytes of the colour. */
  discs: Float32Array;
  /** The sum of the lines' lengths, in pixels. */
  lineLength: number;
  /** The packed colour of every shape, or -1 if they differ. */
  onlyRgb: number;
}

export const lineWords = 6;
export const discWords = 4;

/** The same memory as integers, for the colours. */
export function words(floats: Float32Array): Int32Array {
  return new Int32Array(floats.buffer, floats.byteOffset, floats.length);
}

function alphaByte(alpha: number): number {
  return alpha >= 1 ? 255 : alpha > 0 ? (alpha * 255 + 0.5) | 0 : 0;
}

/** The links and the grab mode's lines, and `circles`. */
export function makeDrawList(field: Field, links: Links | null, circles: Particle[]): DrawList {
  const { settings } = field;
  const { array, line_linked } = field.live.particles;
  const mostLines = (links?.count ?? 0) + array.length;
  const discAddress = wasm().draw_disc_buffer(circles.length);
  const lines = view(Float32Array, wasm().draw_line_buffer(mostLines), lineWords * mostLines);
  const lineColors = words(lines);
  const rgb = line_linked.color_rgb_line ?? white;
  const color = pack(rgb);
  const colorAlpha = rgb.a ?? 1;
  const width = settings.linkWidth;
  let at = 0;
  let lineLength = 0;

  const addLine = (from: Point, to: Point, length: number, opacity: number) => {
    const alpha = alphaByte(opacity * colorAlpha);
    if (!alpha) return;
    lines[at++] = from.x;
    lines[at++] = from.y;
    lines[at++] = to.x;
    lines[at++] = to.y;
    lines[at++] = width;
    lineColors[at++] = color | (alpha << 24);
    lineLength += length;
  };
  if (links) {
    const { count, range, ends, lengths } = links;
    for (let link = 0; link < count; link++) {
      const length = lengths[2 * link + 1];
      addLine(array[ends[4 * link]], array[ends[4 * link + 1]], length, settings.linkOpacity * (1 - length / range));
    }
  }
  const pointer = hoverPoint(field, "grab");
  if (pointer) {
    for (const particle of array) {
      const length = distanceBetween(particle, pointer);
      addLine(particle, pointer, length, settings.grab.opacity * (1 - length / settings.grab.distance));
    }
  }
  const discs = packCircles(circles, discAddress);
  return { lines: lines.subarray(0, at), discs, lineLength, onlyRgb: sharedRgb(discs, at ? color : undefined) };
}

function sharedRgb(discs: Float32Array, lineRgb: number | undefined): number {
  const colors = words(discs);
  const rgb = lineRgb ?? colors[3] & 0xffffff;
  for (let at = 3; at < colors.length; at += discWords) if ((colors[at] & 0xffffff) !== rgb) return -1;
  return rgb;
}

function packCircles(circles: Particle[], address: number): Float32Array {
  const discs = view(Float32Array, address, discWords * circles.length);
  const colors = words(discs);
  let at = 0;
  for (const { x, y, shownRadius, shownOpacity, color } of circles) {
    const alpha = alphaByte(Math.min(shownOpacity, 1) * (color.rgb.a ?? 1));
    if (!alpha || !(shownRadius > 0)) continue;
    discs[at++] = x;
    discs[at++] = y;
    discs[at++] = shownRadius;
    colors[at++] = pack(color.rgb) | (alpha << 24);
  }
  return discs.subarray(0, at);
}
