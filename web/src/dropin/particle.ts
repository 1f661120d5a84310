import { type Palette, pick, type Rgb } from "./color.js";
import type { Config } from "./config.js";
import type { Settings } from "./settings.js";

export interface Point {
  x: number;
  y: number;
}

/** An entry of `particles.array`. Pages read and write the fields down to `shape`. Lengths are in canvas pixels. */
export interface Particle extends Point {
  /** In units of `move.speed / 2` pixels per frame. */
  vx: number;
  vy: number;
  /** The velocity at birth. */
  vx_i: number;
  vy_i: number;
  radius: number;
  opacity: number;
  color: { value: unknown; rgb: Rgb };
  shape: string;
  /** The share of the wave's rate at which it pulses; negative while falling. */
  sizeTrend: number;
  opacityTrend: number;
  birthOpacity: number;
  /** What is drawn, which the bubble mode changes. */
  shownRadius: number;
  shownOpacity: number;
  /** Added at the pointer, and so counted against `push.limit`. */
  pushed: boolean;
}

const headings = new Map([
  ["top", [0, -1]],
  ["top-right", [0.5, -0.5]],
  ["right", [1, 0]],
  ["bottom-right", [0.5, 0.5]],
  ["bottom", [0, 1]],
  ["bottom-left", [-0.5, 1]], // Steeper than the other diagonals, as pages have always had it.
  ["left", [-1, 0]],
  ["top-left", [-0.5, -0.5]],
]);

function shareIf(random: boolean): number {
  return random ? Math.random() : 1;
}

/** Particles of one fixed colour share the config's own object: pages recolour all of them through any of them. */
export function colorOf(color: { value: unknown }, palette: Palette): Particle["color"] {
  const fixed = typeof color.value === "string" && color.value !== "random";
  return Object.assign(fixed ? color : { value: color.value }, { rgb: palette.read(color.value) });
}

/** A particle as the config describes it, not yet placed. */
export function makeParticle({ particles }: Config, settings: Settings, palette: Palette): Particle {
  const { move, size, opacity, color, shape } = particles;
  const [vx, vy] = (headings.get(move.direction) ?? [0, 0]).map((base) =>
    move.straight ? base * shareIf(move.random) : base + Math.random() - 0.5,
  );
  const radius = settings.size * shareIf(size.random);
  const alpha = settings.opacity * shareIf(opacity.random);
  return {
    x: 0,
    y: 0,
    vx,
    vy,
    vx_i: vx,
    vy_i: vy,
    radius,
    opacity: alpha,
    color: colorOf(color, palette),
    shape: pick(shape.type),
    sizeTrend: -shareIf(!size.anim.sync),
    opacityTrend: -shareIf(!opacity.anim.sync),
    birthOpacity: alpha,
    shownRadius: radius,
    shownOpacity: alpha,
    pushed: false,
  };
}

/**
 * By area. A speck weighs as much as a disc one pixel across, or it would fly off at any speed. A pulsing particle
 * weighs what it does at full size: growing heavier in flight would feed energy in without end.
 */
export function massOf({ radius }: Particle, { sizeWave }: Settings): number {
  return Math.max(sizeWave ? sizeWave.high : radius, 0.5) ** 2;
}
