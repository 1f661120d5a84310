// One step of the particles. `frames` is its length in sixtieths of a second.
import { type Collider, massOf } from "../effects/collider.js";
import { forEachPair } from "../effects/draw-list.js";
import type { Point } from "../effects/particle.js";
import { inset, overlapsAny } from "../effects/placement.js";
import { clamp } from "../effects/values.js";
import type { Field } from "./field.js";
import type { Particle } from "./particle.js";
import { warnCrowded } from "./population.js";
import type { Wave } from "./settings.js";

/** Moves `level` along a triangle wave. The sign of `trend` is its way; gives whether it turned, and the new level. */
function pulse(level: number, trend: number, { low, high, rate }: Wave, frames: number): [boolean, number] {
  const next = level + trend * rate * frames;
  if (trend < 0 && next <= low) return [true, level < low ? level : Math.min(2 * low - next, high)];
  if (trend > 0 && next >= high) return [true, level > high ? level : Math.max(2 * high - next, low)];
  return [false, next];
}

export function pulseAll({ live, settings: { sizeWave, opacityWave } }: Field, frames: number): void {
  if (!sizeWave && !opacityWave) return;
  let turned;
  for (const particle of live.particles.array) {
    if (sizeWave) {
      [turned, particle.radius] = pulse(particle.radius, particle.sizeTrend, sizeWave, frames);
      if (turned) particle.sizeTrend *= -1;
    }
    if (opacityWave) {
      [turned, particle.opacity] = pulse(particle.opacity, particle.opacityTrend, opacityWave, frames);
      if (turned) particle.opacityTrend *= -1;
    }
  }
}

/** Brings a particle that is wholly outside to just beyond the opposite side, anywhere along it. */
function reenter(particle: Particle, width: number, height: number): boolean {
  const { x, y, radius } = particle;
  if (x > width + radius || x < -radius) {
    particle.x = x < 0 ? width + radius : -radius;
    particle.y = Math.random() * height;
  } else if (y > height + radius || y < -radius) {
    particle.x = Math.random() * width;
    particle.y = y < 0 ? height + radius : -radius;
  } else {
    return false;
  }
  return true;
}

function reenterAll({ live: { canvas, particles } }: Field, avoid: boolean): void {
  // A particle comes back in just outside the canvas, so it can only overlap one that crosses the edge too.
  const atEdge = particles.array.filter(
    ({ x, y, radius }) => x < radius || y < radius || x > canvas.w - radius || y > canvas.h - radius,
  );
  for (const particle of atEdge) {
    const { x, y } = particle;
    if (!reenter(particle, canvas.w, canvas.h)) continue;
    for (let tries = 0; avoid && tries < 8 && overlapsAny(particle, atEdge); tries++) {
      particle.x = x;
      particle.y = y;
      reenter(particle, canvas.w, canvas.h);
    }
  }
}

/** Mirrors a particle that has crossed a wall. `way` is the sign of the speed. */
function turnAtWalls(particle: Particle, width: number, height: number, way: number): void {
  const { x, y, radius } = particle;
  const left = inset(radius, width);
  const top = inset(radius, height);
  if (x < left || x > width - left) {
    const wall = x < left ? left : width - left;
    particle.x = clamp(2 * wall - x, left, width - left);
    particle.vx = Math.sign(wall - x) * way * Math.abs(particle.vx);
  }
  if (y < top || y > height - top) {
    const wall = y < top ? top : height - top;
    particle.y = clamp(2 * wall - y, top, height - top);
    particle.vy = Math.sign(wall - y) * way * Math.abs(particle.vy);
  }
}

/** With a collider, the engine moves the particles; without, they pass through each other. */
export function moveAll(field: Field, frames: number, collider: Collider | null): void {
  const { live, settings } = field;
  const { w, h } = live.canvas;
  const { array } = live.particles;
  const travel = settings.pace * frames;
  if (!travel) return;

  const collided = collider?.advance(array, live.canvas, settings.walls, travel, settings.sizeWave?.high);
  if (collided === false) warnCrowded(field.warn);
  if (!collided) {
    for (const particle of array) {
      particle.x += particle.vx * travel;
      particle.y += particle.vy * travel;
      if (settings.walls) turnAtWalls(particle, w, h, Math.sign(travel));
    }
  }
  if (!settings.walls) reenterAll(field, !!collided);
}

/** Pulls as a spring of no length would. `share` of the pull, from 0 to 2, goes to `a`, and the rest to `b`. */
export function pull(a: Particle, b: Particle, stiffness: Point, frames: number, share = 1): void {
  const dvx = (b.x - a.x) * stiffness.x * frames;
  const dvy = (b.y - a.y) * stiffness.y * frames;
  a.vx += dvx * share;
  a.vy += dvy * share;
  b.vx -= dvx * (2 - share);
  b.vy -= dvy * (2 - share);
}

/** Particles that collide have mass, so the lighter one yields more; equal pulls would heat them without end. */
export function attractAll({ live, settings, warn }: Field, frames: number, colliding: boolean): void {
  const { attract, linkDistance, sizeWave } = settings;
  if (!attract) return;
  forEachPair(live.particles.array, live.canvas, linkDistance, warn, (a, b) => {
    pull(a, b, attract, frames, colliding && !sizeWave ? 2 / (1 + massOf(a.radius) / massOf(b.radius)) : 1);
  });
}
