// Where particles are put: at birth, at the pointer, and on coming back in.
import type { Field } from "./field.js";
import type { Particle, Point } from "./particle.js";
import { clamp } from "./settings.js";

/** Discs thrown in at random jam when they cover 0.55 of the area, and long before that they hardly move. */
const greatestCover = 0.5;
const triesAtBirth = 100;

/** Whether collisions are on and the particles have room for them. */
export function collides({ live: { canvas, particles }, settings, warn }: Field): boolean {
  if (!settings.collisions || !canvas.w || !canvas.h) return false;
  let area = 0;
  let largest = 0;
  for (const { radius } of particles.array) {
    area += Math.PI * radius * radius;
    if (radius > largest) largest = radius;
  }
  const wedged = settings.walls && 2 * largest >= Math.min(canvas.w, canvas.h);
  if (area <= greatestCover * canvas.w * canvas.h && !wedged) return true;
  warnCrowded(warn);
  return false;
}

export function warnCrowded(warn: Field["warn"]): void {
  warn("too crowded for move.bounce, so particles pass through each other. Lower number.value or size.value.");
}

export function overlapsAny(particle: Particle, others: Particle[]): boolean {
  const { x, y, radius } = particle;
  for (const other of others) {
    const dx = other.x - x;
    const dy = other.y - y;
    const reach = other.radius + radius;
    if (dx * dx + dy * dy < reach * reach && other !== particle) return true;
  }
  return false;
}

/** Keeps a centre `radius` from both ends of a side. A disc too wide for that is only kept on the canvas. */
export function inset(radius: number, side: number): number {
  return 2 * radius < side ? radius : 0;
}

function randomAlong(side: number, radius: number): number {
  const at = Math.random() * side;
  const shifted = at > side - 2 * radius ? at - radius : at < 2 * radius ? at + radius : at;
  return inset(radius, side) ? clamp(shifted, radius, side - radius) : shifted;
}

export function placeAtRandom({ live: { canvas } }: Field, particle: Particle): void {
  particle.x = randomAlong(canvas.w, particle.radius);
  particle.y = randomAlong(canvas.h, particle.radius);
}

/** Gives random places to `newcomers`, which are in the array; free ones, if they are to collide. */
export function scatter(field: Field, newcomers: Particle[]): void {
  for (const particle of newcomers) placeAtRandom(field, particle);
  if (!newcomers.length || !collides(field)) return;

  const { canvas, particles } = field.live;
  const side = Math.sqrt((canvas.w * canvas.h) / particles.array.length);
  const columns = Math.ceil(canvas.w / side) + 1;
  const cells: Particle[][] = [];
  const cellsUnder = ({ x, y, radius }: Particle) => {
    const index = (at: number, end: number) => Math.floor(clamp(at, 0, end) / side);
    const found = [];
    for (let row = index(y - radius, canvas.h); row <= index(y + radius, canvas.h); row++) {
      for (let column = index(x - radius, canvas.w); column <= index(x + radius, canvas.w); column++) {
        found.push((cells[row * columns + column] ??= []));
      }
    }
    return found;
  };
  const settle = (particle: Particle) => cellsUnder(particle).forEach((cell) => cell.push(particle));

  const unsettled = new Set(newcomers);
  particles.array.filter((particle) => !unsettled.has(particle)).forEach(settle);
  // The largest go first, while there is room. One that finds none starts overlapped, and drifts free.
  for (const particle of [...newcomers].sort((a, b) => b.radius - a.radius)) {
    for (let tries = 0; tries < triesAtBirth; tries++) {
      if (!cellsUnder(particle).some((cell) => overlapsAny(particle, cell))) break;
      placeAtRandom(field, particle);
    }
    settle(particle);
  }
}

/** Puts a particle at `spot`, or, if it is to `avoid` the others, at the first free place on a spiral around it. */
export function placeNear({ live: { canvas, particles } }: Field, particle: Particle, spot: Point, avoid: boolean) {
  const { radius } = particle;
  const [left, top] = [inset(radius, canvas.w), inset(radius, canvas.h)];
  const goldenAngle = 2.4;
  let angle = Math.random() * 2 * Math.PI;
  for (let tries = 0; tries < 500; tries++, angle += goldenAngle) {
    const away = Math.max(radius, 1) * tries ** 0.7;
    particle.x = clamp(spot.x + away * Math.cos(angle), left, canvas.w - left);
    particle.y = clamp(spot.y + away * Math.sin(angle), top, canvas.h - top);
    if (!avoid || !overlapsAny(particle, particles.array)) return;
  }
}
