// The ways to put a draw list on the canvas without a GPU of our own.
import { toCss } from "../paint/color.js";
import { type DiscStyle, discWords, lineWords, words } from "../paint/records.js";
import { uploadDiscs } from "./draw-list.js";
import { view, wasm } from "./engine.js";

type Context = CanvasRenderingContext2D;

/** Lines are stroked together in this many steps of opacity. */
const opacitySteps = 24;

/** Strokes lines that all have one width. */
export function strokeLines(context: Context, lines: Float32Array): void {
  const colors = words(lines);
  let strongest = 0;
  for (let at = 0; at < lines.length; at += lineWords) strongest = Math.max(strongest, colors[at + 5] >>> 24);
  const batches = new Map<number, number[]>();
  for (let at = 0; at < lines.length; at += lineWords) {
    const step = Math.round(((colors[at + 5] >>> 24) * opacitySteps) / strongest);
    const key = (step << 24) | (colors[at + 5] & 0xffffff);
    if (!batches.get(key)?.push(at)) batches.set(key, [at]);
  }
  context.lineWidth = lines[4];
  // A line wider than a pixel becomes a polygon, and those are faster one at a time.
  const apart = lines[4] > 1;
  batches.forEach((batch, key) => {
    context.strokeStyle = toCss(key);
    context.globalAlpha = ((key >> 24) * strongest) / opacitySteps / 255;
    context.beginPath();
    for (const at of batch) {
      context.moveTo(lines[at], lines[at + 1]);
      context.lineTo(lines[at + 2], lines[at + 3]);
      if (!apart) continue;
      context.stroke();
      context.beginPath();
    }
    context.stroke();
  });
}

/** Draws a figure or a circle with the context's fill and stroke styles. */
export function drawShape(context: Context, style: DiscStyle, x: number, y: number, radius: number, alpha: number) {
  const { figure, coats = 1, outlineWidth } = style;
  context.beginPath();
  if (!figure) context.arc(x, y, radius, 0, 2 * Math.PI);
  else for (const point of figure.points) context.lineTo(x + radius * point[0], y + radius * point[1]);
  if (outlineWidth) {
    context.closePath();
    context.globalAlpha = alpha;
    if (coats > 1) context.fill();
    context.globalAlpha = 1;
    context.stroke();
  }
  context.globalAlpha = outlineWidth && coats ? alpha : 1 - (1 - alpha) ** coats;
  context.fill();
}

/** Gives the packed colour, without alpha, that all lines and discs have, or -1 if they differ. */
export function sharedRgb(lines: Float32Array, discs: Float32Array): number {
  const [lineColors, discColors] = [lines, discs].map(words);
  const rgb = lineColors[5] ?? discColors[3];
  let differing = 0;
  for (let at = 5; at < lines.length; at += lineWords) differing |= lineColors[at] ^ rgb;
  for (let at = 3; at < discs.length; at += discWords) differing |= discColors[at] ^ rgb;
  return differing & 0xffffff ? -1 : rgb & 0xffffff;
}

/** Whether the engine's rasteriser, which pays for each pixel of the canvas, beats Canvas2D, which pays for each shape. */
export function rasteriserPays({ canvas }: Context, lines: Float32Array, discs: Float32Array, onlyRgb: number) {
  // The costs are roughly the nanoseconds that each takes beyond the other: see `npm run bench -- --back-ends`.
  let saving = 2000 * (lines.length / lineWords + discs.length / discWords);
  saving -= (onlyRgb < 0 ? 4 : 1.5) * canvas.width * canvas.height;
  for (let at = 0; at < lines.length && saving < 0; at += lineWords) {
    saving += (lines[4] > 1 ? 80 : 20) * Math.hypot(lines[at] - lines[at + 2], lines[at + 1] - lines[at + 3]);
  }
  return saving >= 0;
}

/** Replaces the picture by these lines and circles. The module must have a rasteriser. */
export function rasterise(context: Context, lines: Float32Array, discs: Float32Array, onlyRgb: number): void {
  const { width, height } = context.canvas;
  view(Float32Array, wasm()!.draw_line_buffer(lines.length / lineWords), lines.length).set(lines);
  uploadDiscs(discs);
  const pixels = view(Uint8ClampedArray, wasm()!.rasterize!(width, height, onlyRgb), 4 * width * height);
  context.putImageData(new ImageData(pixels, width), 0, 0);
}
