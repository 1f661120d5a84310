import { Palette } from "./color.js";
import { Collider, findLinks, type Links } from "./engine.js";
import type { Field, Live } from "./field.js";
import { Modes } from "./modes.js";
import { attractAll, moveAll, pulseAll } from "./motion.js";
import { Painter } from "./painter.js";
import type { Point } from "./particle.js";
import { collides, scatter } from "./placement.js";
import { addParticles, matchCount, removeOldest } from "./population.js";
import { lengthScaler } from "./retina.js";
import { readSettings, type Settings, toNumber } from "./settings.js";

/** More would take seconds a frame, and then all of the memory. */
const mostLinks = 2e6;
/** Browsers refuse larger canvases. */
const longestSide = 16384;

/** One config running on one canvas. It knows nothing of the page's events, nor of time. */
export class Effect implements Field {
  readonly palette: Palette;
  readonly modes = new Modes(this);
  readonly painter = new Painter(this, () => this.repaint());
  settings: Settings;
  private readonly warned = new Set<string>();
  private readonly scaleLengths: (ratio: number) => void;
  private collider: Collider | undefined;
  private lastLinkColor: unknown;
  private populated = false;
  private destroyed = false;

  constructor(
    readonly live: Live,
    private readonly framesComing: () => boolean,
  ) {
    this.palette = new Palette(live.canvas.el, this.warn);
    this.scaleLengths = lengthScaler(live, live.tmp.obj);
    this.settings = readSettings(live);
  }

  readonly warn = (message: string): void => {
    if (!this.warned.has(message)) console.warn(`particles.js (Carom): ${message}`);
    this.warned.add(message);
  };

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
    const { canvas, retina_detect } = this.live;
    const most = longestSide / Math.max(canvas.el.offsetWidth, canvas.el.offsetHeight);
    return retina_detect ? Math.max(Math.min(devicePixelRatio, most), 1) : 1;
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
      for (const particle of particles.array) {
        particle.x *= zoom;
        particle.y *= zoom;
        particle.radius *= zoom;
      }
    }
    const [w, h] = [el.offsetWidth, el.offsetHeight].map((length) => length * canvas.pxratio);
    const unchanged = w === canvas.w && h === canvas.h;
    if (this.populated && (unchanged || !w || !h)) return;

    const grewFromNothing = !canvas.w || !canvas.h;
    el.width = canvas.w = w;
    el.height = canvas.h = h;
    this.read();
    if (!this.populated || particles.number.density.enable) matchCount(this);
    if (this.populated) this.rescue(grewFromNothing);
    this.populated = true;
    this.paint();
  }

  /** Finds new places for the particles that a resize has left outside, which would otherwise come in as a wall. */
  private rescue(all: boolean): void {
    const { w, h } = this.live.canvas;
    const { array } = this.live.particles;
    const lost = array.filter(({ x, y, radius }) => all || x > w + radius || y > h + radius);
    if (lost.length) scatter(this, lost);
  }

  /** Moves on by `frames` sixtieths of a second, and gives the links that there are then. */
  step(frames: number): Links | null {
    if (this.destroyed) return null;
    this.read();
    const colliding = collides(this);
    pulseAll(this, frames);
    this.modes.repulse(frames, colliding);
    moveAll(this, frames, colliding ? (this.collider ??= new Collider()) : null);
    this.modes.age(frames);
    const links = this.links();
    if (links) attractAll(this, links, frames, colliding);
    return links;
  }

  private links(): Links | null {
    const { linked, attract, linkDistance } = this.settings;
    const { canvas, particles } = this.live;
    if (!(linked || attract) || !linkDistance || !canvas.w || !canvas.h) return null;
    const pairs = particles.array.length ** 2 / 2;
    const farthest = pairs > mostLinks ? Math.sqrt((mostLinks * canvas.w * canvas.h) / (Math.PI * pairs)) : Infinity;
    if (linkDistance > farthest) this.warn("too many links, so line_linked.distance is cut short.");
    return findLinks(particles.array, Math.min(linkDistance, farthest), 2 * mostLinks);
  }

  paint(links = this.links()): void {
    if (this.destroyed) return;
    this.modes.bubble();
    this.painter.paint(this.settings.linked ? links : null);
  }

  /** Shows a change that no frame is coming to show. */
  repaint(): void {
    if (this.framesComing()) return;
    this.read();
    this.paint();
  }

  push(count: unknown, byPointer: boolean, spot?: Point): void {
    this.read();
    const wanted = toNumber(count, 0);
    // Without motion they would stay in one heap.
    addParticles(this, wanted, byPointer, this.live.particles.move.enable || wanted <= 1 ? spot : undefined);
    this.repaint();
  }

  remove(count: unknown): void {
    removeOldest(this, toNumber(count, 0));
    this.repaint();
  }

  destroy(): void {
    this.destroyed = true;
    this.collider?.destroy();
    this.collider = undefined;
    this.painter.destroy();
  }
}
