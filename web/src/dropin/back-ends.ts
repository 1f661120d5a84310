// Three ways to put a draw list on the canvas. Each replaces what was there.
import { WebGlPainter } from "../paint/webgl.js";
import { toCss } from "./color.js";
import { discWords, type DrawList, lineWords, words } from "./draw-list.js";
import { view, wasm } from "./engine.js";

type Context = CanvasRenderingContext2D;

/** Lines are stroked together in this many steps of opacity. */
const opacitySteps = 24;

/** The lines all have one colour and one width. */
function strokeLines(context: Context, lines: Float32Array): void {
  const colors = words(lines);
  let strongest = 0;
  for (let at = 0; at < lines.length; at += lineWords) strongest = Math.max(strongest, colors[at + 5] >>> 24);
  const batches: number[][] = [];
  for (let at = 0; at < lines.length; at += lineWords) {
    (batches[Math.round(((colors[at + 5] >>> 24) * opacitySteps) / strongest)] ??= []).push(at);
  }
  context.lineWidth = lines[4];
  context.strokeStyle = toCss(colors[5]);
  // Wider than a pixel, a line becomes a polygon, and those are faster one at a time.
  const apart = lines[4] > 1;
  batches.forEach((batch, step) => {
    context.globalAlpha = (step * strongest) / opacitySteps / 255;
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

/** The browser's own strokes and arcs: nothing to pay for the empty parts of the canvas. */
export function paintWithCanvas(context: Context, { lines, discs }: DrawList): void {
  context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  if (lines.length) strokeLines(context, lines);
  const discColors = words(discs);
  let fill = -1;
  for (let at = 0; at < discs.length; at += discWords) {
    const color = discColors[at + 3];
    if (fill !== (color & 0xffffff)) context.fillStyle = toCss((fill = color & 0xffffff));
    context.globalAlpha = (color >>> 24) / 255;
    context.beginPath();
    context.arc(discs[at], discs[at + 1], discs[at + 2], 0, 2 * Math.PI);
    context.fill();
  }
  context.globalAlpha = 1;
}

/** The engine's rasteriser: a cost for each pixel of the canvas, and very little for each shape. */
export function paintWithRasteriser(context: Context, { lines, discs, onlyRgb }: DrawList): void {
  const { width, height } = context.canvas;
  const address = wasm().rasterize(lines.length / lineWords, discs.length / discWords, width, height, onlyRgb);
  const pixels = view(Uint8ClampedArray, address, 4 * width * height);
  context.putImageData(new ImageData(pixels, width), 0, 0);
}

/** WebGL2 on a canvas of its own, because pages expect `canvas.ctx` to be a 2D context. */
export class GpuLayer {
  private readonly canvas = document.createElement("canvas");
  private readonly painter = WebGlPainter.create(this.canvas, () => {});

  /** False if there is no context, or while it is lost. */
  paint(context: Context, { lines, discs }: DrawList): boolean {
    const { canvas, painter } = this;
    if (!painter || canvas.getContext("webgl2")!.isContextLost()) return false;
    const { width, height } = context.canvas;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    painter.clear();
    painter.lines(lines);
    painter.discs(discs);
    context.clearRect(0, 0, width, height);
    context.drawImage(canvas, 0, 0);
    return true;
  }

  destroy(): void {
    this.painter?.destroy();
  }
}
