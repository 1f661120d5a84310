// Puts a session's picture on a canvas.
import type { Session } from "../engine/session.js";
import { CaromError } from "../error.js";
import { createGpuPainter, manyShapes, paintOnGpu } from "../paint/gpu.js";
import { discWords, lineWords } from "../paint/records.js";
import type { WebGlPainter } from "../paint/webgl.js";
import { drawDiscs, drawLines } from "./canvas-painter.js";
import type { DrawList } from "./draw-list.js";
import type { View } from "./types.js";

export interface Painter {
  /** What drew the last frame. */
  readonly kind: View["renderer"];
  /** Draws the session's last draw list. */
  paint(session: Session, list: DrawList): void;
  destroy(): void;
}

function drawOnGpu(gl: WebGlPainter, { background, links, under, discs, over }: DrawList): void {
  gl.lines(background);
  if (links.pairs.length) {
    gl.upload(links.ends);
    gl.links(links.pairs, links.distance, links.width, links.opacity, links.color);
  }
  gl.lines(under);
  gl.upload(discs);
  gl.discs();
  gl.lines(over);
}

function drawWithCanvas(context: CanvasRenderingContext2D, { background, under, discs, over }: DrawList): void {
  context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  drawLines(context, background);
  drawLines(context, under);
  drawDiscs(context, discs);
  drawLines(context, over);
}

/** Without a `wanted` renderer, few shapes go to Canvas2D, and many to the page's shared WebGL context if that pays. */
export function canvasPainter(canvas: HTMLCanvasElement, wanted: View["renderer"] | undefined): Painter {
  const context = canvas.getContext("2d");
  if (!context) throw new CaromError("system", "the browser has no canvas to spare");
  const painter = {
    kind: "software" as View["renderer"],
    paint(session: Session, list: DrawList): void {
      const lines = (list.under.length + list.over.length) / lineWords + list.links.pairs.length / 2;
      const few = lines + list.discs.length / discWords < manyShapes;
      const tryGpu = wanted ? wanted === "webgl" : !few;
      painter.kind = tryGpu && paintOnGpu(context, (gl) => drawOnGpu(gl, list), !!wanted) ? "webgl" : "software";
      if (painter.kind === "webgl") return;
      if (few && wanted !== "software") return drawWithCanvas(context, list);
      const { width, height } = canvas;
      const pixels = session.engine.bytes(session.read("rasterize").value, 4 * width * height);
      context.putImageData(new ImageData(pixels, width, height), 0, 0);
    },
    destroy() {},
  };
  return painter;
}

/** Draws with a WebGL context of the canvas's own. While that is lost, a second canvas lies over it and stands in. */
function ownGpuPainter(canvas: HTMLCanvasElement, redraw: () => void): Painter | undefined {
  const gl = createGpuPainter(canvas);
  if (!gl) return undefined;
  const life = new AbortController();
  for (const type of ["webglcontextlost", "webglcontextrestored"]) canvas.addEventListener(type, redraw, life);
  let standIn: HTMLCanvasElement | undefined;
  const dismissStandIn = (): void => {
    standIn?.remove();
    standIn = undefined;
    canvas.style.opacity = "";
  };
  return {
    get kind() {
      return standIn ? "software" : "webgl";
    },
    paint(session, list) {
      if (gl.begin(canvas.width, canvas.height)) {
        if (standIn) dismissStandIn();
        return drawOnGpu(gl, list);
      }
      if (!standIn) canvas.before((standIn = document.createElement("canvas")));
      const { width, height, offsetWidth, offsetHeight, style } = canvas;
      standIn.style.cssText = `position:absolute;pointer-events:none;width:${offsetWidth}px;height:${offsetHeight}px`;
      Object.assign(standIn.style, { inset: style.inset, zIndex: style.zIndex });
      Object.assign(standIn, { width, height });
      style.opacity = "0";
      canvasPainter(standIn, "software").paint(session, list);
    },
    destroy() {
      life.abort();
      dismissStandIn();
      gl.destroy();
    },
  };
}

/** A view that `needs2d` draws on the canvas itself afterwards, so the canvas cannot be given to WebGL. */
export function createPainter(
  canvas: HTMLCanvasElement,
  wanted: View["renderer"] | undefined,
  needs2d: boolean,
  redraw: () => void,
): Painter {
  return (wanted === "webgl" && !needs2d && ownGpuPainter(canvas, redraw)) || canvasPainter(canvas, wanted);
}
