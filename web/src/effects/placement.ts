// Where particles are put: at birth, at the pointer, and after a resize.
import type { Area, Particle, Point } from "./particle.js";
import { clamp } from "./values.js";

/** Discs thrown in at random jam when they cover 0.55 of the area, and long before that they hardly move. */
const greatestCover = 0.5;
const triesAtBirth = 100;

/** Whether the particles have room to collide. */
export function haveRoom(particles: Particle[], { w, h }: Area, walls: boolean): boolean {
  let squares = 0;
  let largest = 0;
  for (let index = 0; index < particles.length; index++) {
    const { radius } = particles[index];
    squares += radius * radius;
    if (radius > largest) largest = radius;
  }
  return Math.PI * squares <= greatestCover * w * h && !(walls && 2 * largest >= Math.min(w, h));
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

/** Gives how far a centre keeps from both ends of a side. A disc too wide for the side is only kept on the canvas. */
export function inset(radius: number, side: number): number {
  return 2 * radius < side ? radius : 0;
}

function randomAlong(side: number, radius: number): number {
  const at = Math.random() * side;
  const shifted = at > side - 2 * radius ? at - radius : at < 2 * radius ? at + radius : at;
  return inset(radius, side) ? clamp(shifted, radius, side - radius) : shifted;
}

export function placeAtRandom(canvas: Area, particle: Particle): void {
  particle.x = randomAlong(canvas.w, particle.radius);
  particle.y = randomAlong(canvas.h, particle.radius);
}

/** Gives random places to `newcomers`, which are among `all`. The places are free ones if they are to `avoid` the others. */
export function scatter(canvas: Area, all: Particle[], newcomers: Particle[], avoid: boolean): void {
  for (const particle of newcomers) placeAtRandom(canvas, particle);
  if (!newcomers.length || !avoid) return;

  const side = Math.sqrt((canvas.w * canvas.h) / all.length);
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
  all.filter((particle) => !unsettled.has(particle)).forEach(settle);
  // The largest go first, while there is room. One that finds none starts overlapped, and drifts free.
  for (const particle of [...newcomers].sort((a, b) => b.radius - a.radius)) {
    for (let tries = 0; tries < triesAtBirth; tries++) {
      if (!cellsUnder(particle).some((cell) => overlapsAny(particle, cell))) break;
      placeAtRandom(canvas, particle);
    }
    settle(particle);
  }
}

/** Puts a particle at `spot`, or, if it is to `avoid` the others, at the first free place on a spiral around it. */
export function placeNear(canvas: Area, all: Particle[], particle: Particle, spot: Point, avoid: boolean) {
  const { radius } = particle;
  const [left, top] = [inset(radius, canvas.w), inset(radius, canvas.h)];
  const goldenAngle = 2.4;
  let angle = Math.random() * 2 * Math.PI;
  for (let tries = 0; tries < 500; tries++, angle += goldenAngle) {
    const away = Math.max(radius, 1) * tries ** 0.7;
    particle.x = clamp(spot.x + away * Math.cos(angle), left, canvas.w - left);
    particle.y = clamp(spot.y + away * Math.sin(angle), top, canvas.h - top);
    if (!avoid || !overlapsAny(particle, all)) return;
  }
}

/** Keeps each particle at its share of the room that it has, so that they stay evenly spread through any resize. */
export function stretch(particles: Particle[], before: Area, after: Area, walls: boolean): void {
  for (const particle of particles) {
    const carry = (at: number, from: number, to: number): number => {
      const [start, end] = [from, to].map((side) => (walls ? inset(particle.radius, side) : -particle.radius));
      return end + ((at - start) * (to - 2 * end)) / (from - 2 * start);
    };
    particle.x = carry(particle.x, before.w, after.w);
    particle.y = carry(particle.y, before.h, after.h);
  }
}
