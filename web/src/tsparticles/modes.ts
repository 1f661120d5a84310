// What hovering and clicking do to the particles that are there. `frames` counts sixtieths of a second.
import { blend, type Line } from "../effects/draw-list.js";
import { type Area, distanceBetween, type Point } from "../effects/particle.js";
import { clamp } from "../effects/values.js";
import { pack, type Rgb } from "../paint/color.js";
import { type Options, within } from "./defaults.js";
import type { Particle } from "./particle.js";

/** The bubble mode moves a value from its own towards `wanted`, by as much as the config's greatest would have to go. */
function swell(own: number, wanted: number, greatest: number, share: number): number {
  if (Number.isNaN(wanted)) return own;
  return wanted < greatest
    ? Math.min(Math.max(own + (wanted - greatest) * share, wanted), own)
    : Math.min(own + (wanted - greatest) * share, wanted);
}

export class Modes {
  options!: Options["interactivity"];
  pointer: Point | undefined;
  /** The last click, while its effect lasts. Its age is in seconds. */
  click: (Point & { age: number }) | undefined;
  readonly #blasted = new Set<Particle>();

  /** The parallax mode's options, if it is on. Version 4 moved them from the hover event to a mode. */
  get parallax(): Options["interactivity"]["modes"]["parallax"] | false {
    const { parallax } = this.options.events.onHover;
    return parallax.enable ? parallax : this.has("onHover", "parallax") && this.options.modes.parallax;
  }

  /** Whether the pointer, or the last click, is still moving particles. */
  get busy(): boolean {
    return (
      !!this.click ||
      (!!this.pointer && (!!this.parallax || this.has("onHover", "repulse") || this.has("onHover", "attract")))
    );
  }

  /** Whether `mode` is one of those that an event sets off. */
  has(event: "onHover" | "onClick", mode: string): boolean {
    const { enable, mode: names } = this.options.events[event];
    return enable && names.includes(mode);
  }

  /** Moves the particles, or changes their velocities, as the pointer and the last click ask. */
  push(particles: Particle[], area: Area, frames: number): void {
    const { pointer, click } = this;
    const { repulse, attract, slow, bounce, destroy, bubble } = this.options.modes;
    const near = (
      centre: Point | false | undefined,
      range: number,
      act: (particle: Particle, away: Point, distance: number) => void,
    ) => {
      for (const particle of centre ? particles : []) {
        const { x, y } = centre as Point;
        const distance = distanceBetween(particle, { x, y });
        if (distance < range)
          act(
            particle,
            distance ? { x: (particle.x - x) / distance, y: (particle.y - y) / distance } : { x: 1, y: 0 },
            distance,
          );
      }
    };
    const hovering = (mode: string) => this.has("onHover", mode) && pointer;
    const clicked = (mode: string, seconds: number) =>
      this.has("onClick", mode) && click && click.age < seconds && click;
    const shift = (particle: Particle, { x, y }: Point, length: number): void => {
      particle.x += x * length;
      particle.y += y * length;
    };
    const stepOf = (
      { distance: range, speed, factor, maxSpeed }: typeof repulse,
      distance: number,
      least: number,
    ): number => clamp((1 - (distance / range) ** 2) * speed * factor, least, maxSpeed) * frames;

    near(hovering("repulse"), repulse.distance, (particle, away, distance) =>
      shift(particle, away, Math.min(stepOf(repulse, distance, 0), repulse.distance)),
    );
    near(hovering("attract") || clicked("attract", attract.duration), attract.distance, (particle, away, distance) =>
      shift(particle, away, -Math.min(stepOf(attract, distance, 1), distance)),
    );
    near(hovering("slow"), slow.radius, (particle, _, distance) =>
      shift(particle, { x: particle.vx, y: particle.vy }, (distance / slow.radius / (slow.factor || 1) - 1) * frames),
    );
    near(hovering("destroy"), destroy.distance + 10, (particle) => (particle.growth = NaN));
    near(hovering("bounce"), bounce.distance + 10, (particle, { x, y }) => {
      const approach = Math.min(particle.vx * x + particle.vy * y, 0);
      particle.vx -= 2 * approach * x;
      particle.vy -= 2 * approach * y;
    });

    const blast = !hovering("repulse") && clicked("repulse", repulse.duration);
    const strength = (repulse.distance / 6) ** 3;
    near(blast, Math.sqrt(strength), (particle, { x, y }, distance) => {
      const speed =
        Math.min((strength * repulse.speed) / distance ** 2, 1000) * (within(particle.options.move.speed, 0.5) / 2);
      Object.assign(particle, { vx: x * speed, vy: y * speed });
      this.#blasted.add(particle);
    });
    if (!blast && this.#blasted.size) {
      // Collisions will have passed the blast's energy on to any particle.
      for (const particle of particles) {
        if (particle.options.collisions.enable || this.#blasted.has(particle))
          Object.assign(particle, { vx: particle.vx_i, vy: particle.vy_i });
      }
      this.#blasted.clear();
    }
    if (click && (click.age += frames / 60) > Math.max(repulse.duration, attract.duration, bubble.duration) + 0.2)
      this.click = undefined;

    const { parallax } = this;
    if (!parallax || !pointer || !parallax.force) return;
    const share = 1 - (1 - 1 / Math.max(parallax.smooth, 1)) ** frames;
    for (const particle of particles) {
      const { offset, radius } = particle;
      const way = {
        x: ((pointer.x - area.w / 2) * radius) / parallax.force - offset.x,
        y: ((pointer.y - area.h / 2) * radius) / parallax.force - offset.y,
      };
      shift(particle, way, share);
      offset.x += way.x * share;
      offset.y += way.y * share;
    }
  }

  /** Changes how the particles near the pointer, or near the last click, are shown. */
  bubble(particles: Particle[]): void {
    const { distance, duration, size, opacity } = this.options.modes.bubble;
    const { pointer, click } = this;
    const hovering = this.has("onHover", "bubble");
    const centre = hovering ? pointer : this.has("onClick", "bubble") && click && click.age < duration && click;
    if (!centre) return;
    for (const particle of particles) {
      const nearness = 1 - distanceBetween(particle, centre) / distance;
      if (!(nearness > 0)) continue;
      const { radius, opacity: own, options } = particle;
      const share = hovering ? nearness : click!.age / duration;
      particle.shownRadius = swell(radius, size, hovering ? within(options.size.value, 1) : radius, share);
      particle.shownOpacity = swell(
        own,
        hovering ? opacity || NaN : opacity,
        hovering ? within(options.opacity.value, 1) : own,
        share,
      );
      particle.color.rgb = particle.bubbleRgb ?? particle.color.rgb;
    }
  }

  /** Gives the lines of the grab and connect modes. Without `grabRgb`, each line has its particle's colour. */
  lines(particles: Particle[], grabRgb: Rgb | undefined): Line[] {
    const { pointer } = this;
    const { grab, connect } = this.options.modes;
    const inRange = (mode: string, range: number) =>
      pointer && this.has("onHover", mode)
        ? particles.filter((particle) => distanceBetween(particle, pointer) < range)
        : [];
    const lines: Line[] = inRange("grab", grab.distance).map((from) => {
      const opacity = grab.links.opacity * (1 - distanceBetween(from, pointer!) / grab.distance);
      return { from, to: pointer!, color: pack(grabRgb ?? from.color.rgb, opacity) };
    });
    // Every pair is joined, so only so many take part.
    const connected = inRange("connect", connect.radius).slice(0, 200);
    connected.forEach((from, index) => {
      const color = pack(from.color.rgb, connect.links.opacity);
      for (const to of connected.slice(0, index)) {
        if (Math.max(Math.abs(from.x - to.x), Math.abs(from.y - to.y)) >= connect.distance) continue;
        lines.push({ from, to, color: blend(color, pack(to.color.rgb, 0)) | (color & 0xff000000) });
      }
    });
    return lines;
  }
}
