// One step of the particles. `frames` is its length in sixtieths of a second.
import type { Collider } from "../effects/collider.js";
import { forEachPair } from "../effects/draw-list.js";
import type { Area } from "../effects/particle.js";
import { haveRoom, inset, placeAtRandom } from "../effects/placement.js";
import type { Warn } from "../effects/values.js";
import { type ParticleOptions, within } from "./defaults.js";
import { centreOf, type Particle } from "./particle.js";

/** Whether all four edges of the canvas are walls that lose no speed, so that the engine can take them over. */
export function hasWalls({ move: { outModes }, bounce }: ParticleOptions): boolean {
  const edges = [outModes.left, outModes.right, outModes.top, outModes.bottom];
  const shares = [...bounce.horizontal.value, ...bounce.vertical.value];
  return edges.every((mode) => (mode || outModes.default) === "bounce") && shares.every((share) => share === 1);
}

function accelerate(particle: Particle, frames: number): void {
  const { gravity, drift, damping } = particle;
  const kept = damping ** frames;
  const { maxSpeed } = particle.options.move.gravity;
  particle.vx = (particle.vx + drift * frames) * kept;
  particle.vy = (particle.vy + gravity * frames) * kept;
  if (maxSpeed > 0 && particle.vy * Math.sign(gravity) > maxSpeed) particle.vy = Math.sign(gravity) * maxSpeed;
}

/** Applies the out mode of the edge that a particle has reached along one axis. Returns whether the particle stays. */
function meetEdge(particle: Particle, area: Area, across: boolean): boolean {
  const { radius, options } = particle;
  const { outModes, direction, warp } = options.move;
  const [axis, other, velocity] = across ? (["x", "y", "vx"] as const) : (["y", "x", "vy"] as const);
  const side = across ? area.w : area.h;
  const at = particle[axis] - particle.offset[axis];
  const outward = at < side / 2 ? -1 : 1;
  const beyond = outward < 0 ? -at : at - side;
  const leaving = particle[velocity] * outward > 0;
  const mode =
    (across ? (outward < 0 ? outModes.left : outModes.right) : outward < 0 ? outModes.top : outModes.bottom) ||
    outModes.default;
  if (mode === "bounce") {
    const depth = beyond + inset(radius, side);
    if (depth <= 0) return true;
    particle[axis] -= outward * depth;
    if (leaving) particle[velocity] *= -within(options.bounce[across ? "horizontal" : "vertical"].value, Math.random());
  } else if (beyond > radius) {
    // With "none", a particle goes only when it cannot come back.
    if (mode === "none") return !leaving || (!across && particle.gravity * outward < 0);
    if (mode !== "out") return false;
    if (direction === "outside") return !!Object.assign(particle, centreOf(options, area));
    particle[axis] -= outward * (side + beyond + radius);
    if (!warp) particle[other] = Math.random() * (across ? area.h : area.w) + particle.offset[other];
  }
  return true;
}

/** A particle that heads for the centre starts again elsewhere once it has passed it. */
function passCentre(particle: Particle, area: Area): void {
  const { x, y } = centreOf(particle.options, area);
  if ((x - particle.x) * particle.vx + (y - particle.y) * particle.vy >= 0) return;
  placeAtRandom(area, particle);
  const share = Math.hypot(particle.vx, particle.vy) / (Math.hypot(x - particle.x, y - particle.y) || 1);
  particle.vx = (x - particle.x) * share;
  particle.vy = (y - particle.y) * share;
}

/** In the absorb mode the larger of two touching particles eats the smaller, and in the destroy mode it ends it. */
function devour(particles: Particle[], { collisions }: ParticleOptions, area: Area, frames: number, warn: Warn): void {
  const reach = 2 * particles.reduce((largest, { radius }) => Math.max(largest, radius), 0);
  forEachPair(particles, area, reach, warn, (a, b) => {
    if (Math.hypot(a.x - b.x, a.y - b.y) > a.radius + b.radius) return;
    const [larger, smaller] = a.radius < b.radius ? [b, a] : [a, b];
    const bite = (collisions.absorb.speed * frames) / 5;
    if (collisions.mode === "destroy" || smaller.radius <= 1) return void (smaller.growth = NaN);
    larger.growth += bite / 2;
    smaller.growth -= bite;
  });
}

/** Moves the particles that are alive. One that has to go gets a `growth` of NaN. */
export function moveAll(
  particles: Particle[],
  options: ParticleOptions,
  area: Area,
  frames: number,
  collider: Collider,
  warn: Warn,
): void {
  const { attract, collisions, size } = options;
  if (attract.enable) {
    // tsParticles pulls each pair twice in a frame, once from each end.
    const [x, y] = [attract.rotate.x, attract.rotate.y].map((slack) => slack && frames / (500 * slack));
    forEachPair(particles, area, attract.distance, warn, (a, b) => {
      for (const [from, to] of [
        [a, b],
        [b, a],
      ]) {
        const share =
          (to.options.move.enable ? from.radius / (to.radius || 1) : 0) * (within(to.options.move.speed, 0.5) / 2);
        to.vx += (from.x - to.x) * x * share;
        to.vy += (from.y - to.y) * y * share;
      }
    });
  }
  for (const particle of particles)
    if (particle.gravity || particle.drift || particle.damping < 1) accelerate(particle, frames);

  const walls = hasWalls(options);
  const bouncing = collisions.enable && collisions.mode === "bounce";
  const fullRadius = size.animation.enable ? within(size.value, 1) : undefined;
  const collided =
    bouncing && haveRoom(particles, area, walls) && collider.advance(particles, area, walls, frames, fullRadius);
  if (bouncing && collided === false) warn("too crowded for collisions, so particles pass through each other.");
  if (collisions.enable && !bouncing) devour(particles, options, area, frames, warn);
  for (const particle of particles) {
    const {
      radius,
      offset,
      options: { move },
    } = particle;
    if (!move.enable) continue;
    const x = (particle.x += collided ? 0 : particle.vx * frames) - offset.x;
    const y = (particle.y += collided ? 0 : particle.vy * frames) - offset.y;
    const atEdge = x < radius || y < radius || x > area.w - radius || y > area.h - radius;
    if (atEdge && !(meetEdge(particle, area, true) && meetEdge(particle, area, false))) particle.growth = NaN;
    if (move.direction === "inside") passCentre(particle, area);
  }
}
