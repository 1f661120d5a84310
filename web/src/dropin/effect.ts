import { sharpRatio } from "../effects/canvas-size.js";
import { Collider } from "../effects/collider.js";
import type { Line } from "../effects/draw-list.js";
import { paint } from "../effects/painter.js";
import { Palette } from "../effects/palette.js";
import { distanceBetween, type Point } from "../effects/particle.js";
import { scatter, stretch } from "../effects/placement.js";
import { toNumber, type Warn } from "../effects/values.js";
import { pack, white } from "../paint/color.js";
import type { Config } from "./config.js";
import type { Field, Live } from "./field.js";
import { Looks } from "./looks.js";
import { hoverPoint, Modes } from "./modes.js";
import { attractAll, moveAll, pulseAll } from "./motion.js";
import { addParticles, collides, matchCount, removeOldest } from "./population.js";
import { lengthScaler } from "./retina.js";
import { readSettings, type Settings } from "./settings.js";

/** Adds the state that pages can reach to a config. */
export function makeLive(el: HTMLCanvasElement, config: Config): Live {
  const live = config as Live;
  live.canvas = { el, ctx: el.getContext("2d")!, w: 0, h: 0, pxratio: 1 };
  live.particles.array = [];
  live.interactivity.mouse = {};
  live.tmp = { obj: {} };
  return live;
}

/** One config running on one canvas. It knows nothing of the page's events, nor of time. */
export class Effect implements Field {
  readonly modes = new Modes(this);
  readonly looks = new Looks(this, () => this.redraw());
  settings: Settings;
  /** Whether the particles have been made. */
  populated = false;
  private readonly scaleLengths: (ratio: number) => void;
  private readonly collider = new Collider();
  private lastLinkColor: unknown;
  private destroyed = false;

  constructor(
    readonly live: Live,
    readonly warn: Warn,
    /** Shows a change that came between frames. */
    private readonly redraw: () => void,
    readonly palette = new Palette(live.canvas.el, warn),
  ) {
    this.scaleLengths = lengthScaler(live, live.tmp.obj);
    this.settings = readSettings(live);
  }

  /** Takes in what the page has written to the live object. */
  read(): void {
    const { line_linked } = this.live.particles;
    this.settings = readSettings(this.live);
    if (line_linked.color !== this.lastLinkColor) {
      this.lastLinkColor = line_linked.color;
      line_linked.color_rgb_line = this.palette.read(line_linked.color);
    }
  }

  /** Starts afresh from the live config, with new particles. */
  restart(): void {
    if (this.destroyed) return;
    this.palette.clear();
    this.lastLinkColor = undefined;
    this.live.particles.array = [];
    this.populated = false;
    this.applyPixelRatio();
    this.fit();
  }

  private pixelRatio(): number {
    return this.live.retina_detect ? sharpRatio(this.live.canvas.el) : 1;
  }

  applyPixelRatio(): void {
    const { canvas, tmp } = this.live;
    canvas.pxratio = this.pixelRatio();
    tmp.retina = canvas.pxratio > 1;
    this.scaleLengths(canvas.pxratio);
  }

  /** Follows the canvas's size and the pixel ratio. A hidden canvas keeps what it has, and a new one waits. */
  fit(): void {
    const { canvas, particles } = this.live;
    const { el } = canvas;
    const zoom = this.pixelRatio() / canvas.pxratio;
    if (zoom !== 1) {
      this.applyPixelRatio();
      for (const particle of particles.array) particle.radius *= zoom;
    }
    const [w, h] = [el.offsetWidth, el.offsetHeight].map((length) => length * canvas.pxratio);
    const unchanged = w === canvas.w && h === canvas.h;
    if (this.populated && (unchanged || !w || !h)) return;

    this.read();
    const grewFromNothing = !canvas.w || !canvas.h;
    if (!grewFromNothing) stretch(particles.array, canvas, { w, h }, this.settings.walls);
    el.width = canvas.w = w;
    el.height = canvas.h = h;
    if (grewFromNothing) scatter(canvas, particles.array, particles.array, collides(this));
    if (!this.populated || particles.number.density.enable) matchCount(this);
    this.populated = true;
    this.paint();
  }

  /** Moves on by `frames` sixtieths of a second. */
  step(frames: number): void {
    if (this.destroyed) return;
    this.read();
    const colliding = collides(this);
    pulseAll(this, frames);
    this.modes.repulse(frames, colliding);
    moveAll(this, frames, colliding ? this.collider : null);
    this.modes.age(frames);
    attractAll(this, frames, colliding);
  }

  paint(): void {
    if (this.destroyed) return;
    const { canvas, particles, tmp } = this.live;
    const { linked, linkDistance, linkOpacity, linkWidth, grab } = this.settings;
    const rgb = particles.line_linked.color_rgb_line ?? white;
    const pointer = hoverPoint(this, "grab");
    const lines: Line[] = [];
    for (const particle of pointer ? particles.array : []) {
      const nearness = 1 - distanceBetween(particle, pointer!) / grab.distance;
      if (nearness > 0) lines.push({ from: particle, to: pointer!, color: pack(rgb, grab.opacity * nearness) });
    }
    this.modes.bubble();
    const links = { distance: linked ? linkDistance : 0, rgb, opacity: linkOpacity, width: linkWidth };
    const lookOf = this.looks.forFrame();
    paint(canvas.ctx, { particles: particles.array, scale: 1, lookOf, links, lines, backEnd: tmp.backEnd }, this.warn);
  }

  /** Turns CSS pixels into canvas pixels. */
  toCanvas(spot?: Point): Point | undefined {
    const { el, w, h } = this.live.canvas;
    return spot && { x: (spot.x * w) / (el.offsetWidth || 1), y: (spot.y * h) / (el.offsetHeight || 1) };
  }

  /** Takes in where the pointer is, in CSS pixels, or that it has left. */
  hover(cssSpot?: Point): void {
    const { interactivity } = this.live;
    const spot = this.toCanvas(cssSpot);
    interactivity.mouse.pos_x = spot?.x ?? null;
    interactivity.mouse.pos_y = spot?.y ?? null;
    interactivity.status = spot ? "mousemove" : "mouseleave";
  }

  push(count: unknown, byPointer: boolean, spot?: Point): void {
    this.read();
    const wanted = toNumber(count, 0);
    // Without motion they would stay in one heap.
    addParticles(this, wanted, byPointer, this.live.particles.move.enable || wanted <= 1 ? spot : undefined);
    this.redraw();
  }

  remove(count: unknown): void {
    removeOldest(this, toNumber(count, 0));
    this.redraw();
  }

  destroy(): void {
    this.destroyed = true;
    this.collider.destroy();
  }
}
