import type { Palette, Rgb } from "./color.js";
import type { Config } from "./config.js";
import type { Particle } from "./particle.js";
import type { Settings } from "./settings.js";

/** In canvas pixels; the position is null while the pointer is away. */
export interface Mouse {
  pos_x?: number | null;
  pos_y?: number | null;
  click_pos_x?: number | null;
  click_pos_y?: number | null;
  /** Milliseconds since 1970. */
  click_time?: number;
}

/** Chosen for each frame, unless a test or the benchmark has set `tmp.backEnd`. */
export type BackEnd = "canvas" | "rasteriser" | "webgl";

/** The data of `pJSDom[i].pJS`: the config, and the state that pages can reach. */
export type Live = Config & {
  canvas: { el: HTMLCanvasElement; ctx: CanvasRenderingContext2D; w: number; h: number; pxratio: number };
  particles: { array: Particle[]; line_linked: { color_rgb_line?: Rgb | null } };
  interactivity: { el?: EventTarget; status?: "mousemove" | "mouseleave"; mouse: Mouse };
  tmp: { obj: Record<string, unknown>; retina?: boolean; backEnd?: BackEnd };
};

/** What every part of one running config works on. */
export interface Field {
  readonly live: Live;
  readonly palette: Palette;
  /** Read afresh from `live` before each frame and each edit. */
  settings: Settings;
  /** Prints a message the first time it is given. */
  readonly warn: (message: string) => void;
}
