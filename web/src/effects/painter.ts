// Paints a frame: links first, then particles.
import { pack, toCss } from "../paint/color.js";
import { manyShapes, paintOnGpu } from "../paint/gpu.js";
import { type DiscStyle, discWords, words } from "../paint/records.js";
import type { WebGlPainter } from "../paint/webgl.js";
import { drawShape, rasterise, rasteriserPays, sharedRgb, strokeLines } from "./back-ends.js";
import { affordableDistance, findLinks, type Line, type LinkStyle, packDiscs, packLines } from "./draw-list.js";
import { wasm } from "./engine.js";
import type { Particle } from "./particle.js";
import type { Warn } from "./values.js";

/** A back end is chosen for each frame, unless a test or the benchmark names one. */
export type BackEnd = "canvas" | "rasteriser" | "webgl";

/** How a particle is drawn. Particles that look alike should share one of these. */
export interface Look<P> extends DiscStyle {
  /** Draws an image or a text about (x, y), in place of a shape. The fill style and the alpha are already set. */
  draw?: (context: CanvasRenderingContext2D, particle: P, x: number, y: number, radius: number) => void;
}

export interface Picture<P> {
  particles: P[];
  /** Canvas pixels per unit of the picture's lengths. */
  scale: number;
  lookOf: (particle: P) => Look<P>;
  links: LinkStyle;
  /** The lines of the hover modes, which are as wide as links. */
  lines: Line[];
  /** Takes the place of clearing the canvas, and may change the context's state. Only Canvas2D can draw over it. */
  underlay?(links: Uint32Array, discs: Float32Array): void;
  backEnd?: BackEnd;
}

function isPlainCircle<P>({ draw, figure, outlineWidth, coats = 1 }: Look<P>): boolean {
  return !draw && !figure && !outlineWidth && coats === 1;
}

function suitsGpu<P>({ draw, figure }: Look<P>): boolean {
  return !draw && (!figure || (figure.corners > 2 && figure.corners % 1 === 0));
}

function looksIn<P>({ particles, lookOf }: Picture<P>): Look<P>[] {
  const looks = new Set<Look<P>>();
  for (let index = 0, last; index < particles.length; index++) {
    const look = lookOf(particles[index]);
    if (look !== last) looks.add((last = look));
  }
  return [...looks];
}

/** WebGL takes one look at a time, so where particles overlap, the look decides which lies on top. */
function drawLooks<P extends Particle>(gl: WebGlPainter, picture: Picture<P>, looks: Look<P>[]): void {
  const { particles, lookOf, scale } = picture;
  if (looks.length === 1 && !looks[0].figure) return gl.discs(looks[0], scale);
  const chosen = new Float32Array(2 * particles.length);
  const indices = words(chosen);
  for (const look of looks) {
    let at = 0;
    particles.forEach((particle, index) => {
      if (lookOf(particle) !== look) return;
      indices[at++] = index;
      chosen[at++] = particle.angle ?? 0;
    });
    gl.discs(look, scale, chosen.subarray(0, at));
  }
}

function drawParticles<P extends Particle>(
  context: CanvasRenderingContext2D,
  picture: Picture<P>,
  discs: Float32Array,
) {
  const { scale } = picture;
  const colors = words(discs);
  let fill: number, lastLook: Look<P>;
  picture.particles.forEach((particle, index) => {
    const { angle } = particle;
    const [x, y, radius] = [particle.x * scale, particle.y * scale, particle.shownRadius * scale];
    if (!(radius > 0)) return;
    const look = picture.lookOf(particle);
    const color = colors[discWords * index + 3];
    const alpha = (color >>> 24) / 255;
    if (fill !== (color & 0xffffff)) context.fillStyle = toCss((fill = color & 0xffffff));
    if (look !== lastLook && look.outlineWidth) {
      context.lineWidth = look.outlineWidth * scale;
      context.strokeStyle = toCss(look.outlineColor!, (look.outlineColor! >>> 24) / 255);
    }
    lastLook = look;
    if (angle) context.setTransform(Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), x, y);
    if (look.draw) {
      context.globalAlpha = alpha;
      look.draw(context, particle, angle ? 0 : x, angle ? 0 : y, radius);
    } else {
      drawShape(context, look, angle ? 0 : x, angle ? 0 : y, radius, alpha);
    }
    if (angle) context.resetTransform();
  });
}

export function paint<P extends Particle>(context: CanvasRenderingContext2D, picture: Picture<P>, warn: Warn): void {
  const { width: w, height: h } = context.canvas;
  if (!w || !h) return;
  const { particles, scale, lines, backEnd } = picture;
  const distance = affordableDistance(picture.links.distance * scale, particles.length, { w, h }, warn);
  const style = { ...picture.links, distance, width: picture.links.width * scale };
  const discs = packDiscs(particles, scale);
  const links = findLinks(discs, { w, h }, distance, style.onCanvasOnly);
  const looks = looksIn(picture);
  const onGpu = looks.length < 20 && looks.every(suitsGpu);
  const many = links.length / 2 + (onGpu ? particles.length : 0) >= manyShapes;
  const heavy = !picture.underlay && (backEnd ? backEnd !== "canvas" : many);

  const drawOnGpu = (gl: WebGlPainter): void => {
    gl.upload(discs);
    gl.links(links, distance, style.width, style.opacity, style.rgb && pack(style.rgb, 1));
    gl.lines(packLines(discs, new Uint32Array(), style, lines, scale));
    if (onGpu) drawLooks(gl, picture, looks);
  };
  /** Returns whether it drew the particles too. */
  const drawInSoftware = (): boolean => {
    const packed = packLines(discs, links, style, lines, scale);
    const circles = looks.every(isPlainCircle) ? discs : new Float32Array();
    const onlyRgb = heavy ? sharedRgb(packed, circles) : -1;
    if (heavy && wasm()?.rasterize && (backEnd || rasteriserPays(context, packed, circles, onlyRgb))) {
      rasterise(context, packed, circles, onlyRgb);
      return circles === discs;
    }
    if (picture.underlay) picture.underlay(links, discs);
    else context.clearRect(0, 0, w, h);
    if (packed.length) strokeLines(context, packed);
    return false;
  };

  context.save();
  const usedGpu = heavy && backEnd !== "rasteriser" && paintOnGpu(context, drawOnGpu, !!backEnd);
  if (!(usedGpu ? onGpu : drawInSoftware())) drawParticles(context, picture, discs);
  context.restore();
}
