// One step of the particles. `frames` is its length in sixtieths of a second.
import type { Collider, Links } from "./engine.js";
import type { Field } from "./field.js";
import { massOf, type Particle, type Point } from "./particle.js";
import { inset, overlapsAny, warnCrowded } from "./placement.js";
import { clamp, type Wave } from "./settings.js";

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
  for (const particle of particles.array) {
    const { x, y } = particle;
    if (!reenter(particle, canvas.w, canvas.h)) continue;
    for (let tries = 0; avoid && tries < 8 && overlapsAny(particle, particles.array); tries++) {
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

  const collided = collider?.advance(array, settings, w, h, travel);
  if (collider && !collided) warnCrowded(field.warn);
  if (!collided) {
    for (const particle of array) {
      particle.x += particle.vx * travel;
      particle.y += particle.vy * travel;
      if (settings.walls) turnAtWalls(particle, w, h, Math.sign(travel));
    }
  }
  if (!settings.walls) reenterAll(field, !!collided);
}

/** A spring of no length between two particles. `share` of the pull, from 0 to 2, goes to `a`, and the rest to `b`. */
export function pull(a: Particle, b: Particle, stiffness: Point, frames: number, share = 1): void {
  const dvx = (b.x - a.x) * stiffness.x * frames;
  const dvy = (b.y - a.y) * stiffness.y * frames;
  a.vx += dvx * share;
  a.vy += dvy * share;
  b.vx -= dvx * (2 - share);
  b.vy -= dvy * (2 - share);
}

/** Particles that collide have mass, so the lighter one yields more; equal pulls would heat them without end. */
export function attractAll({ live, settings }: Field, links: Links, frames: number, weighed: boolean): void {
  if (!settings.attract) return;
  const { array } = live.particles;
  const { count, ends } = links;
  for (let link = 0; link < count; link++) {
    const a = array[ends[4 * link]];
    const b = array[ends[4 * link + 1]];
    const share = weighed ? 2 / (1 + massOf(a, settings) / massOf(b, settings)) : 1;
    pull(a, b, settings.attract, frames, share);
  }
}
