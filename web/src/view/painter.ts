import type { Session } from "../engine/session.js";
import { hasGpu } from "../paint/gpu.js";
import { WebGlPainter } from "../paint/webgl.js";
import { CaromError } from "../records.js";
import type { View } from "./types.js";

/** Puts a session's draw list on a canvas. */
export interface Painter {
  readonly kind: View["renderer"];
  /** Link widths are multiplied by `linkScale`. */
  paint(session: Session, linkScale: number): void;
  destroy(): void;
}

/** Past 16 contexts, or 8 on a phone, browsers take the oldest away for good. Further views draw in software. */
const mostContexts = 6;
let contexts = 0;

function webGlPainter(canvas: HTMLCanvasElement, onRestored: () => void): Painter | undefined {
  const gl = WebGlPainter.create(canvas, onRestored);
  if (!gl) return undefined;
  contexts++;
  return {
    kind: "webgl",
    paint(session, linkScale) {
      const { numbers } = session.read("drawList", [canvas.width, canvas.height, linkScale]);
      const layer = (index: number): ArrayBufferView =>
        session.engine.bytes(numbers[2 * index], numbers[2 * index + 1]);
      gl.clear(numbers.subarray(6));
      gl.lines(layer(0));
      gl.discs(layer(1));
      gl.lines(layer(2));
    },
    destroy() {
      contexts--;
      gl.destroy();
    },
  };
}

function softwarePainter(canvas: HTMLCanvasElement): Painter {
  const context = canvas.getContext("2d");
  if (!context) throw new CaromError("system", "the browser has no canvas to spare");
  return {
    kind: "software",
    paint(session, linkScale) {
      const { width, height } = canvas;
      const address = session.read("rasterize", [width, height, linkScale]).value;
      context.putImageData(new ImageData(session.engine.bytes(address, 4 * width * height), width, height), 0, 0);
    },
    destroy() {},
  };
}

export function createPainter(
  canvas: HTMLCanvasElement,
  wanted: View["renderer"] | undefined,
  onRestored: () => void,
): Painter {
  const tryWebGl = wanted ? wanted === "webgl" : contexts < mostContexts && hasGpu();
  return (tryWebGl && webGlPainter(canvas, onRestored)) || softwarePainter(canvas);
}
