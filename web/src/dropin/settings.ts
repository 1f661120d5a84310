// Pages write to the live config at any time and put anything in it, so each frame starts by reading it into
// numbers that are finite and in range. Lengths are in canvas pixels; rates are per frame of 1/60 s.
import { clamp, largestNumber, toNumber } from "../effects/values.js";
import { type Config, defaults } from "./config.js";

const fallback = defaults();

/** A value that goes back and forth. */
export interface Wave {
  low: number;
  high: number;
  rate: number;
}

function wave(anim: { enable: boolean; speed: number }, low: unknown, high: number): Wave | null {
  return anim.enable ? { low: Math.min(toNumber(low, 0), high), high, rate: toNumber(anim.speed, 0) / 100 } : null;
}

/** The change of velocity per pixel of separation. */
function stiffness(rotate: unknown): number {
  const divisor = 1000 * toNumber(rotate, 0, -largestNumber);
  return divisor ? clamp(1 / divisor, -1, 1) : 0;
}

function modeNames(event: { enable: boolean; mode: unknown }): string {
  return event.enable ? String(event.mode) : "";
}

export function readSettings({ particles, interactivity: { events, modes } }: Config) {
  const { shape, move, line_linked: links } = particles;
  const size = toNumber(particles.size.value, fallback.particles.size.value);
  const opacity = toNumber(particles.opacity.value, 1);
  return {
    size,
    opacity,
    sizeWave: wave(particles.size.anim, particles.size.anim.size_min, size),
    opacityWave: wave(particles.opacity.anim, particles.opacity.anim.opacity_min, opacity),
    strokeWidth: toNumber(shape.stroke.width, 0),
    sides: Math.min(toNumber(shape.polygon.nb_sides, 5, 1), 1000),
    linked: links.enable,
    linkDistance: toNumber(links.distance, 0),
    linkOpacity: toNumber(links.opacity, 1),
    linkWidth: toNumber(links.width, 1) || 1,
    /** Pixels per frame at a velocity of 1. */
    pace: move.enable ? toNumber(move.speed, 0, -largestNumber) / 2 : 0,
    walls: move.out_mode === "bounce",
    collisions: move.bounce,
    attract: move.attract.enable ? { x: stiffness(move.attract.rotateX), y: stiffness(move.attract.rotateY) } : null,
    hover: modeNames(events.onhover),
    click: modeNames(events.onclick),
    grab: { distance: toNumber(modes.grab.distance, 0), opacity: toNumber(modes.grab.line_linked.opacity, 1) },
    bubble: {
      distance: toNumber(modes.bubble.distance, 0),
      size: toNumber(modes.bubble.size, size),
      opacity: toNumber(modes.bubble.opacity, opacity),
      seconds: toNumber(modes.bubble.duration, 0),
    },
    repulse: { distance: toNumber(modes.repulse.distance, 0), seconds: toNumber(modes.repulse.duration, 0) },
  };
}

export type Settings = ReturnType<typeof readSettings>;
