// What hovering and clicking do to the particles that are there. `frames` counts sixtieths of a second.
import { distanceBetween, type Point } from "../effects/particle.js";
import { inset } from "../effects/placement.js";
import { clamp } from "../effects/values.js";
import type { Field } from "./field.js";
import type { Particle } from "./particle.js";
import type { Settings } from "./settings.js";

/** Where the pointer is, if it is there and `mode` is one of the hover modes. */
export function hoverPoint({ live, settings }: Field, mode: string): Point | null {
  const { pos_x: x, pos_y: y } = live.interactivity.mouse;
  const there = live.interactivity.status === "mousemove" && x != null && y != null;
  return there && settings.hover.includes(mode) ? { x, y } : null;
}

/** Shifts a particle away from the pointer, and leaves its velocity alone. */
export function repel({ live: { canvas }, settings }: Field, particle: Particle, pointer: Point, frames: number): void {
  const range = settings.repulse.distance;
  for (let left = frames; left > 0; left--) {
    const distance = distanceBetween(particle, pointer);
    if (!(distance < range)) return;
    const step = Math.min(50, 100 * (1 - (distance / range) ** 2)) * Math.min(left, 1);
    const x = particle.x + (distance ? (particle.x - pointer.x) / distance : 1) * step;
    const y = particle.y + (distance ? (particle.y - pointer.y) / distance : 0) * step;
    const fits = (at: number, side: number) => Math.min(at, side - at) > inset(particle.radius, side);
    if (!settings.walls || fits(x, canvas.w)) particle.x = x;
    if (!settings.walls || fits(y, canvas.h)) particle.y = y;
  }
}

/** Changes how a particle near the pointer is shown. */
export function swell(particle: Particle, pointer: Point, { bubble, size, opacity }: Settings): void {
  const nearness = 1 - distanceBetween(particle, pointer) / bubble.distance;
  if (!(nearness >= 0)) return;
  const { radius, opacity: own } = particle;
  if (bubble.size > size) particle.shownRadius = radius + nearness * bubble.size;
  if (bubble.size < size) particle.shownRadius = radius - nearness * (radius - bubble.size);
  if (bubble.opacity > opacity) particle.shownOpacity = Math.max(own, nearness * bubble.opacity);
  if (bubble.opacity < opacity) {
    particle.shownOpacity = Math.min(own, Math.max(bubble.opacity, own - nearness * (opacity - bubble.opacity)));
  }
}

interface Click extends Point {
  /** Frames since it happened. */
  age: number;
}

/** The hover modes, and the click modes that last a while. */
export class Modes {
  private bubbleClick: Click | null = null;
  private repulseClick: Click | null = null;
  private framesSinceBlast = 0;
  private readonly blasted = new Set<Particle>();

  constructor(private readonly field: Field) {}

  click(spot: Point): void {
    const { click } = this.field.settings;
    if (click.includes("bubble")) this.bubbleClick = { ...spot, age: 0 };
    if (click.includes("repulse")) {
      this.repulseClick = { ...spot, age: 0 };
      this.framesSinceBlast = 1;
    }
  }

  repulse(frames: number, colliding: boolean): void {
    const { field, repulseClick: click } = this;
    const { array } = field.live.particles;
    const pointer = hoverPoint(field, "repulse");
    if (pointer) for (const particle of array) repel(field, particle, pointer, frames);
    if (!click) return;

    if (click.age >= 60 * field.settings.repulse.seconds) return this.calm(colliding ? array : this.blasted);
    // A blast sets velocities rather than adding to them, so it has to come 60 times a second on every screen.
    if (!pointer && this.framesSinceBlast > 0.8) {
      this.framesSinceBlast = Math.min(this.framesSinceBlast - 1, 0.5);
      for (const particle of array) this.blast(particle, click);
    }
  }

  age(frames: number): void {
    if (this.bubbleClick) this.bubbleClick.age += frames;
    if (this.repulseClick) this.repulseClick.age += frames;
    this.framesSinceBlast += frames;
  }

  private blast(particle: Particle, from: Point): void {
    const strength = (this.field.settings.repulse.distance / 6) ** 3;
    const distance = distanceBetween(particle, from);
    if (!distance || distance ** 2 > strength) return;
    const speed = Math.min(strength / distance ** 2, 1000);
    particle.vx = ((particle.x - from.x) / distance) * speed;
    particle.vy = ((particle.y - from.y) / distance) * speed;
    this.blasted.add(particle);
  }

  /** Takes the energy of a blast out again. Collisions will have passed it on to any particle. */
  private calm(particles: Iterable<Particle>): void {
    for (const particle of particles) {
      particle.vx = particle.vx_i;
      particle.vy = particle.vy_i;
    }
    this.blasted.clear();
    this.repulseClick = null;
  }

  /** Sets the radius and the opacity with which each particle is shown. */
  bubble(): void {
    const { settings, live } = this.field;
    const { bubble } = settings;
    const pointer = hoverPoint(this.field, "bubble");
    const click = settings.hover.includes("bubble") ? null : this.bubbleClick;
    const phase = click ? click.age / (60 * bubble.seconds) : 2;
    if (!(phase < 2)) this.bubbleClick = null;
    const share = clamp(1 - Math.abs(phase - 1), 0, 1);

    for (const particle of live.particles.array) {
      const { radius, opacity } = particle;
      particle.shownRadius = radius;
      particle.shownOpacity = opacity;
      if (pointer) swell(particle, pointer, settings);
      if (click && share && distanceBetween(particle, click) <= bubble.distance) {
        if (bubble.size !== settings.size) particle.shownRadius += share * (bubble.size - radius);
        if (bubble.opacity !== settings.opacity) particle.shownOpacity += share * (bubble.opacity - opacity);
      }
    }
  }
}
