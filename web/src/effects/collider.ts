import { view, wasm } from "./engine.js";
import type { Area, Particle } from "./particle.js";

/** A particle weighs its radius squared. A speck weighs as one a pixel across, or it would fly off at any speed. */
export function massOf(radius: number): number {
  return radius > 0.5 ? radius * radius : 0.25;
}

/** Moves particles from one collision to the next. The module itself notices which of them were changed. */
export class Collider {
  #handle = 0;

  /**
   * Moves each particle by `travel` times its velocity. Returns false, with nothing changed, if they are jammed, and
   * nothing if there is no engine. Pulsing particles all weigh as at `fullRadius`, because growing
   * heavier in flight would feed energy in.
   */
  advance(particles: Particle[], { w, h }: Area, walls: boolean, travel: number, fullRadius?: number) {
    const engine = wasm();
    if (!engine) return undefined;
    this.#handle ||= engine.collider_create();
    const address = engine.disc_buffer(particles.length);
    const way = travel < 0 ? -1 : 1;
    let discs = view(Float64Array, address, 6 * particles.length);
    for (let index = 0, at = 0; index < particles.length; index++, at += 6) {
      const particle = particles[index];
      discs[at] = particle.x;
      discs[at + 1] = particle.y;
      discs[at + 2] = particle.vx * way;
      discs[at + 3] = particle.vy * way;
      discs[at + 4] = particle.radius;
      discs[at + 5] = massOf(fullRadius ?? particle.radius);
    }
    if (!engine.collider_advance(this.#handle, w, h, +walls, travel * way)) return false;

    discs = view(Float64Array, address, 6 * particles.length);
    for (let index = 0, at = 0; index < particles.length; index++, at += 6) {
      const particle = particles[index];
      particle.x = discs[at];
      particle.y = discs[at + 1];
      particle.vx = discs[at + 2] * way;
      particle.vy = discs[at + 3] * way;
    }
    return true;
  }

  destroy(): void {
    if (this.#handle) wasm()!.collider_destroy(this.#handle);
    this.#handle = 0;
  }
}
