import { type ParticleOptions, within } from "./defaults.js";

/** Gives a size or an opacity at an age in frames. It gives NaN once the animation has destroyed the particle. */
export type Pulse = (age: number) => number;

/** An animated value goes up and down its range. `scale` multiplies it. */
export function makePulse({ value, animation }: ParticleOptions["size"], scale: number, random: () => number): Pulse {
  const { enable, startValue, mode, destroy, sync } = animation;
  const [share, way, pace] = [random(), random(), random()];
  const span = within(value, 1) - value[0];
  const fixed = within(value, share) * scale;
  if (!enable || !span) return () => fixed;

  // The phase runs from 0 to 1 while the value rises, and on to 2 while it falls.
  const level = startValue === "min" ? 0 : startValue === "max" ? 1 : share;
  const start = mode === "decrease" || (mode !== "increase" && way < 0.5 && level) ? 2 - level : level;
  const [speed, count, decay, delay] = [animation.speed, animation.count, animation.decay, animation.delay].map(
    (range) => within(range, random()),
  );
  const rate = (Math.abs(speed) / 100 / span) * (sync ? 1 : pace);
  const end = count > 0 ? Math.floor(start) + Math.ceil(count) : Infinity;
  const death = destroy === "min" ? 2 : destroy === "max" ? (start < 1 ? 1 : 3) : Infinity;
  return (age) => {
    const frames = Math.max(age - 60 * delay, 0);
    const phase = Math.min(start + rate * (decay > 0 && decay < 1 ? (1 - (1 - decay) ** frames) / decay : frames), end);
    return phase < death ? (value[0] + span * (1 - Math.abs(1 - (phase % 2)))) * scale : NaN;
  };
}
