import { hasGpu } from "../paint/gpu.js";
import { GpuLayer, paintWithCanvas, paintWithRasteriser } from "./back-ends.js";
import { pack, toCss } from "./color.js";
import { discWords, type DrawList, lineWords, makeDrawList } from "./draw-list.js";
import type { Links } from "./engine.js";
import type { BackEnd, Field } from "./field.js";
import type { Particle } from "./particle.js";
import { clamp } from "./settings.js";
import { traceShape } from "./shapes.js";
import { Sprites } from "./sprites.js";

/** With fewer lines and circles than this, a frame is cheap whichever way it is drawn. */
const fewShapes = 300;

function chooseBackEnd({ lines, discs, lineLength, onlyRgb }: DrawList, pixels: number): BackEnd {
  const shapes = lines.length / lineWords + discs.length / discWords;
  // Nanoseconds that each takes beyond the other, roughly: see `npm run bench -- --back-ends`.
  const canvasCost = 2000 * shapes + (lines[4] > 1 ? 80 : 20) * lineLength;
  const rasteriserCost = (onlyRgb < 0 ? 4 : 1.5) * pixels;
  if (shapes < fewShapes) return "canvas";
  return hasGpu() ? "webgl" : rasteriserCost < canvasCost ? "rasteriser" : "canvas";
}

/** Paints a frame: links first, then particles. */
export class Painter {
  readonly sprites: Sprites;
  private gpu: GpuLayer | undefined;

  constructor(
    private readonly field: Field,
    onImageLoad: () => void,
  ) {
    this.sprites = new Sprites(field, onImageLoad);
  }

  paint(links: Links | null): void {
    const { canvas, particles, tmp } = this.field.live;
    if (!canvas.w || !canvas.h) return;
    const plain = !this.field.settings.strokeWidth && particles.array.every(({ shape }) => shape === "circle");
    const list = makeDrawList(this.field, links, plain ? particles.array : []);
    const backEnd = tmp.backEnd ?? chooseBackEnd(list, canvas.w * canvas.h);
    if (backEnd === "rasteriser") {
      paintWithRasteriser(canvas.ctx, list);
    } else if (backEnd === "canvas" || !(this.gpu ??= new GpuLayer()).paint(canvas.ctx, list)) {
      paintWithCanvas(canvas.ctx, list);
    }
    if (!plain) this.paintParticles(particles.array);
  }

  /** Any shape, with its outline. */
  paintParticles(particles: Particle[]): void {
    const { sprites, field } = this;
    const { ctx: context } = field.live.canvas;
    const { strokeWidth, sides } = field.settings;
    if (strokeWidth) {
      const stroke = field.palette.read(field.live.particles.shape.stroke.color);
      context.strokeStyle = toCss(pack(stroke), stroke.a);
      context.lineWidth = strokeWidth;
    }
    if (particles.some(({ shape }) => shape === "image")) sprites.load();
    let fill = -1;
    for (const particle of particles) {
      const { x, y, shownRadius, color } = particle;
      const shape = particle.shape === "image" && sprites.failed ? "circle" : particle.shape;
      if (!(shownRadius > 0)) continue;
      if (shape === "image") sprites.draw(context, particle);
      context.beginPath();
      const coats = traceShape(context, shape, x, y, shownRadius, sides);
      if (!coats) continue;

      if (fill !== pack(color.rgb)) context.fillStyle = toCss((fill = pack(color.rgb)));
      const alpha = clamp(particle.shownOpacity, 0, 1) * (color.rgb.a ?? 1);
      if (strokeWidth) {
        // The outline lies under the last coat.
        context.globalAlpha = alpha;
        if (coats > 1) context.fill();
        context.globalAlpha = 1;
        context.stroke();
      }
      context.globalAlpha = strokeWidth ? alpha : 1 - (1 - alpha) ** coats;
      context.fill();
    }
    context.globalAlpha = 1;
  }

  destroy(): void {
    this.gpu?.destroy();
  }
}
