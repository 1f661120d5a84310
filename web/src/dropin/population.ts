// How many particles there are, and whether they have room to collide.
import { mostParticles, type Point } from "../effects/particle.js";
import { haveRoom, placeNear, scatter } from "../effects/placement.js";
import { toNumber } from "../effects/values.js";
import type { Field } from "./field.js";
import { makeParticle, type Particle } from "./particle.js";

/** Whether collisions are on and the particles have room for them. */
export function collides({ live: { canvas, particles }, settings, warn }: Field): boolean {
  if (!settings.collisions || !canvas.w || !canvas.h) return false;
  const room = haveRoom(particles.array, canvas, settings.walls);
  if (!room) warnCrowded(warn);
  return room;
}

export function warnCrowded(warn: Field["warn"]): void {
  warn("too crowded for move.bounce, so particles pass through each other. Lower number.value or size.value.");
}

/** The count that the config asks for, on the canvas as it is now. */
export function wantedCount({ live: { canvas, particles } }: Field): number {
  const { value, density } = particles.number;
  const count = toNumber(value, 0);
  if (!density.enable) return Math.ceil(count);
  const thousandsOfCssPixels = (canvas.w * canvas.h) / 1000 / canvas.pxratio ** 2;
  return Math.ceil((thousandsOfCssPixels * count) / (toNumber(density.value_area, 0) || 800));
}

/** Adds particles at `spot`, or at random. Of those `pushed` by the pointer, only the newest stay. */
export function addParticles(field: Field, count: number, pushed = false, spot?: Point): void {
  const { live, settings, palette } = field;
  const { array } = live.particles;
  const room = mostParticles - array.length;
  if (count > room) field.warn(`showing no more than ${mostParticles} particles.`);
  const limit = pushed ? Math.floor(toNumber(live.interactivity.modes.push.limit, Infinity)) : Infinity;
  const newcomers = Array.from({ length: Math.min(Math.ceil(count), room, limit) }, () =>
    makeParticle(live, settings, palette),
  );
  for (const particle of newcomers) {
    particle.pushed = pushed;
    array.push(particle);
  }
  if (pushed) dropOldestPushed(array, limit);
  const avoid = collides(field);
  if (!spot) return scatter(live.canvas, array, newcomers, avoid);

  for (const particle of newcomers) particle.x = Infinity;
  for (const particle of newcomers) placeNear(live.canvas, array, particle, spot, avoid);
}

function dropOldestPushed(array: Particle[], limit: number): void {
  let excess = array.filter(({ pushed }) => pushed).length - limit;
  let kept = 0;
  for (const particle of array) {
    if (!particle.pushed || excess-- <= 0) array[kept++] = particle;
  }
  array.length = kept;
}

export function removeOldest({ live }: Field, count: number): void {
  live.particles.array.splice(0, count);
}

/** Adds or removes particles until there are as many as the config asks for. */
export function matchCount(field: Field): void {
  const missing = wantedCount(field) - field.live.particles.array.length;
  if (missing > 0) addParticles(field, missing);
  else removeOldest(field, -missing);
}
