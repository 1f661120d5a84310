// The WebAssembly module of bindings/wasm/dropin, which finds links, collides and rasterises. One serves the page.
import packed from "packed:small";
import { explainRefusal } from "../wasm/refusal.js";
import { unpack } from "../wasm/unpack.js";

/** Each `*_buffer` makes room for a count of records and gives their address. */
interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  find_links(width: number, height: number, distance: number, onCanvasOnly: number, most: number): number;
  found_links(): number;
  collider_create(): number;
  collider_destroy(collider: number): void;
  disc_buffer(count: number): number;
  collider_advance(collider: number, width: number, height: number, walls: number, duration: number): number;
  draw_line_buffer(count: number): number;
  draw_disc_buffer(count: number): number;
  /** Only the drop-in's module has a rasteriser. */
  rasterize?: (width: number, height: number, onlyRgb: number) => number;
}

let instance: Exports | null | undefined;

/**
 * Compiles the module at first use, and synchronously, because pages use `pJSDom` on the line after `particlesJS()`.
 * Gives null if the browser refuses it.
 */
export function wasm(): Exports | null {
  if (instance !== undefined) return instance;
  try {
    const host = { now: () => performance.now() };
    instance = new WebAssembly.Instance(new WebAssembly.Module(unpack(packed)), { host }).exports as unknown as Exports;
    instance._initialize();
  } catch (error) {
    console.error(`Carom: ${explainRefusal(error)}. Until then, particles have no links or collisions.`);
    instance = null;
  }
  return instance;
}

/** Like every view of the module's memory, the result lasts only until the next call that may allocate. */
export function view<T>(
  Type: new (buffer: ArrayBuffer, address: number, length: number) => T,
  address: number,
  length: number,
): T {
  return new Type(instance!.memory.buffer, address >>> 0, length);
}
