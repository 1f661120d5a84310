// One WebGL context draws for every canvas of the page, because a browser allows only a few and takes the oldest away.
import { WebGlPainter } from "./webgl.js";

/** Starting WebGL blocks the page for a sixth of a second, and gains little for fewer lines and discs than this. */
export const manyShapes = 3000;

/**
 * A browser that composes pages in software has to read each frame back from the GPU, and no feature tells of that.
 * So WebGL is given up when this many copies in a row each block for this many milliseconds. Otherwise they only queue.
 */
const slowCopiesAllowed = 12;
const slowCopy = 4;
/** The context is given back after this many milliseconds without a frame. */
const longestIdle = 60_000;

let painter: WebGlPainter | null | undefined;
let emulated = false;
let slowCopies = 0;
let lastUsed = 0;

function releaseWhenIdle(): void {
  if (performance.now() - lastUsed < longestIdle) return void setTimeout(releaseWhenIdle, longestIdle);
  painter?.destroy();
  painter = undefined;
}

/** Gives null, and leaves the canvas free for 2D, if there is no WebGL2. */
export function createGpuPainter(canvas: HTMLCanvasElement): WebGlPainter | null {
  const gl = canvas.getContext("webgl2", { antialias: false, depth: false, powerPreference: "low-power" });
  if (!gl) return null;
  // The flag `failIfMajorPerformanceCaveat` lets some emulations through, so the driver's name decides.
  const name = gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL;
  emulated = /swiftshader|llvmpipe|softpipe|software|basic render/i.test(String(gl.getParameter(name ?? gl.RENDERER)));
  return new WebGlPainter(gl);
}

/**
 * Replaces the picture of `context` by what `draw` draws. Returns false, with nothing changed, where there is no
 * WebGL2, while its context is lost, and, unless `forced`, where it is slower than drawing in software ourselves.
 */
export function paintOnGpu(context: CanvasRenderingContext2D, draw: (gl: WebGlPainter) => void, forced = false) {
  const refused = (): boolean => !forced && (emulated || slowCopies >= slowCopiesAllowed);
  if (painter === undefined && !refused()) {
    painter = createGpuPainter(document.createElement("canvas"));
    setTimeout(releaseWhenIdle, longestIdle);
  }
  const { width, height } = context.canvas;
  if (refused() || !painter?.begin(width, height)) return false;
  draw(painter);
  context.clearRect(0, 0, width, height);
  lastUsed = performance.now();
  context.drawImage(painter.canvas, 0, 0);
  if (!forced) slowCopies = performance.now() - lastUsed > slowCopy ? slowCopies + 1 : 0;
  return true;
}
