import { Pointer } from "../page/pointer.js";
import type { Surface } from "../page/surface.js";
import { CaromError } from "../records.js";
import type { Disc, Vec2 } from "../scene.js";
import type { Mapping } from "./framing.js";
import type { View } from "./types.js";

/** CSS pixels by which a pointer may miss a disc. */
const reach = { touch: 16, other: 4 };
/** Seconds in which a held disc would catch up with the pointer. */
const lag = 0.04;
/** Milliseconds of the pointer's last movement that set the speed of a throw. */
const throwSpan = 100;
/** CSS pixels per second. */
const topSpeed = 4000;

interface Grip {
  id: number;
  /** From the pointer to the disc's centre. */
  offset: Vec2;
  path: { time: number; point: Vec2 }[];
}

/** Lets a pointer drag and throw discs. A held disc is steered, not placed, so it strikes those in its way. */
export class Drag {
  readonly #view: View;
  readonly #mapping: () => Mapping;
  readonly #pointer: Pointer;
  readonly #life = new AbortController();
  #grip: Grip | undefined;

  constructor(view: View, surface: Surface, mapping: () => Mapping) {
    this.#view = view;
    this.#mapping = mapping;
    this.#pointer = new Pointer(surface, surface.canvas, (event) => this.#hear(event));
    // Only a finger that has caught a disc is kept from scrolling the page.
    surface.canvas.addEventListener("touchstart", (event) => this.#grip && event.preventDefault(), {
      passive: false,
      signal: this.#life.signal,
    });
  }

  /** Call before the world moves on by `seconds` of real time. */
  steer(seconds: number, gravity: Vec2 = [0, 0]): void {
    const disc = this.#grip && this.#view.world.disc(this.#grip.id);
    const point = this.#point();
    if (!this.#grip || !disc || !point) return;
    const [x, y] = this.#inside([point[0] + this.#grip.offset[0], point[1] + this.#grip.offset[1]], disc);
    if (this.#running()) {
      const time = Math.max(lag, seconds);
      // The hand bears the disc's weight: it tosses the disc up by as much as it will fall in this frame.
      const toss = (seconds * this.#view.rate ** 2) / 2;
      this.#send(this.#grip.id, (x - disc.x) / time - gravity[0] * toss, (y - disc.y) / time - gravity[1] * toss);
      return;
    }
    try {
      this.#view.world.move(this.#grip.id, [x, y]);
    } catch (error) {
      // In a still world nothing gives way, so the disc waits for the pointer to reach a free place.
      if (!(error instanceof CaromError && error.kind === "overlap")) throw error;
    }
  }

  /** Lets go without a throw, as when the ids may have changed. */
  release(): void {
    this.#grip = undefined;
    this.#view.canvas.style.cursor = "";
  }

  destroy(): void {
    this.release();
    this.#pointer.destroy();
    this.#life.abort();
  }

  #hear(event: PointerEvent): void {
    const point = this.#point();
    if (event.type === "pointerdown" && event.button === 0 && point) {
      this.#grip = this.#pick(point, event);
      if (this.#grip) {
        event.preventDefault();
        if (event.isTrusted) this.#view.canvas.setPointerCapture(event.pointerId);
      }
    }
    if (!point) return this.release();
    if (this.#grip) {
      const recent = this.#grip.path.filter(({ time }) => time > event.timeStamp - throwSpan);
      this.#grip.path = [...recent, { time: event.timeStamp, point }];
      if (event.type === "pointerup") this.#throw(this.#grip);
      this.#view.redraw();
    }
    this.#view.canvas.style.cursor = this.#grip ? "grabbing" : this.#pick(point, event) ? "grab" : "";
  }

  #throw({ id, path }: Grip): void {
    const first = path[0];
    const last = path[path.length - 1];
    const seconds = Math.max((last.time - first.time) / 1000, 0.008);
    if (!this.#running()) {
      this.steer(0);
    } else if (this.#view.world.disc(id)) {
      this.#send(id, (last.point[0] - first.point[0]) / seconds, (last.point[1] - first.point[1]) / seconds);
    }
    this.release();
  }

  /** The velocity is per second of real time. */
  #send(id: number, vx: number, vy: number): void {
    const factor = Math.min(1, topSpeed / this.#mapping().scale / Math.hypot(vx, vy)) / this.#view.rate;
    this.#view.world.redirect(id, [vx * factor, vy * factor]);
  }

  #pick([x, y]: Vec2, { pointerType }: PointerEvent): Grip | undefined {
    const { ids, positions, radii } = this.#view.world;
    let nearest = (pointerType === "touch" ? reach.touch : reach.other) / this.#mapping().scale;
    let grip: Grip | undefined;
    for (let i = 0; i < ids.length; i++) {
      const dx = positions[2 * i] - x;
      const dy = positions[2 * i + 1] - y;
      const gap = Math.sqrt(dx * dx + dy * dy) - radii[i];
      if (gap >= nearest) continue;
      nearest = gap;
      grip = { id: ids[i], offset: [dx, dy], path: [] };
    }
    return grip;
  }

  #inside([x, y]: Vec2, { radius }: Disc): Vec2 {
    const { box } = this.#view.world;
    const clamp = (at: number, side: number): number => Math.max(radius, Math.min(at, side - radius));
    return box ? [clamp(x, box.width), clamp(y, box.height)] : [x, y];
  }

  #point(): Vec2 | undefined {
    const { position } = this.#pointer;
    return position && this.#mapping().toWorld(position);
  }

  #running(): boolean {
    return !this.#view.paused && this.#view.rate > 0;
  }
}
