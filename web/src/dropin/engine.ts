// The WebAssembly module, bindings/wasm/dropin: links, collisions and the rasteriser. One serves the whole page.
import { massOf, type Particle } from "./particle.js";
import type { Settings } from "./settings.js";
import { wasmBytes } from "./wasm-bytes.js";

/** Each `*_buffer` makes room for a count of records and gives their address. */
interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  point_buffer(count: number): number;
  find_links(distance: number, most: number): number;
  found_links(): number;
  collider_create(): number;
  collider_destroy(collider: number): void;
  disc_buffer(count: number): number;
  collider_advance(collider: number, width: number, height: number, walls: number, duration: number): number;
  draw_line_buffer(count: number): number;
  draw_disc_buffer(count: number): number;
  rasterize(lines: number, discs: number, width: number, height: number, onlyRgb: number): number;
}

let instance: Exports | undefined;

/** Compiled at first use, and synchronously, because pages use `pJSDom` on the line after `particlesJS()`. */
export function wasm(): Exports {
  if (!instance) {
    instance = new WebAssembly.Instance(new WebAssembly.Module(wasmBytes())).exports as unknown as Exports;
    instance._initialize();
  }
  return instance;
}

/** Like every view of the module's memory, it lasts only until the next call that may allocate. */
export function view<T>(
  Type: new (buffer: ArrayBuffer, address: number, length: number) => T,
  address: number,
  length: number,
): T {
  return new Type(wasm().memory.buffer, address >>> 0, length);
}

/** Link `i` joins the particles `ends[4 * i]` and `ends[4 * i + 1]`, which are `lengths[2 * i + 1]` apart. */
export interface Links {
  count: number;
  /** The distance within which they were found. */
  range: number;
  readonly ends: Uint32Array;
  readonly lengths: Float64Array;
}

/** The result lasts until the next call. */
export function findLinks(particles: Particle[], range: number, most: number): Links {
  const points = view(Float64Array, wasm().point_buffer(particles.length), 2 * particles.length);
  let at = 0;
  for (const { x, y } of particles) {
    points[at++] = x;
    points[at++] = y;
  }
  const count = wasm().find_links(range, most);
  const address = wasm().found_links();
  return {
    count,
    range,
    get ends() {
      return view(Uint32Array, address, 4 * count);
    },
    get lengths() {
      return view(Float64Array, address, 2 * count);
    },
  };
}

/** Moves particles from one collision to the next. The module itself notices which of them were changed. */
export class Collider {
  private readonly handle = wasm().collider_create();

  /** Moves each particle by `travel` times its velocity. False, with nothing changed, if they are jammed. */
  advance(particles: Particle[], settings: Settings, width: number, height: number, travel: number): boolean {
    const address = wasm().disc_buffer(particles.length);
    const way = travel < 0 ? -1 : 1;
    let discs = view(Float64Array, address, 6 * particles.length);
    let at = 0;
    for (const particle of particles) {
      discs[at++] = particle.x;
      discs[at++] = particle.y;
      discs[at++] = particle.vx * way;
      discs[at++] = particle.vy * way;
      discs[at++] = particle.radius;
      discs[at++] = massOf(particle, settings);
    }
    if (!wasm().collider_advance(this.handle, width, height, +settings.walls, travel * way)) return false;

    discs = view(Float64Array, address, 6 * particles.length);
    at = 0;
    for (const particle of particles) {
      particle.x = discs[at];
      particle.y = discs[at + 1];
      particle.vx = discs[at + 2] * way;
      particle.vy = discs[at + 3] * way;
      at += 6;
    }
    return true;
  }

  destroy(): void {
    wasm().collider_destroy(this.handle);
  }
}
