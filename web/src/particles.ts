// carom/particles: runs a config of tsParticles or particles.js in an element.
// The engine's text goes first in a bundle. In the middle it would put the script's halves out of gzip's reach.
import "./effects/engine.js";
import { ParticlesJsSimulation } from "./dropin/simulation.js";
import { watchSize } from "./effects/canvas-size.js";
import { isParticlesJsDialect } from "./effects/dialect.js";
import { followMouse } from "./effects/mouse.js";
import { Palette } from "./effects/palette.js";
import type { Simulation } from "./effects/simulation.js";
import { isTree, type Tree, warnOnce } from "./effects/values.js";
import { invalid } from "./error.js";
import type { Host } from "./page/dom-types.js";
import { fillingStyle, findHost, placeCanvas, removeCanvas } from "./page/host.js";
import { FrameLoop } from "./page/loop.js";
import { ThemeWatcher } from "./page/theme.js";
import type { ParticlesOptions } from "./tsparticles/types.js";
import { TsParticlesSimulation } from "./tsparticles/simulation.js";

export type { ParticlesOptions };

/** A config that runs in an element. */
export interface ParticlesHandle {
  /** Replaces the config. The particles stay where they are, and a key that is no longer there takes its default. */
  update(config: ParticlesOptions): void;
  pause(): void;
  play(): void;
  /** Removes the canvas, the listeners and the loop. Calling it again does nothing. */
  destroy(): void;
}

/** Gives a copy, so that later writes to the page's object wait for `update`. */
function checked(config: unknown): Tree {
  if (!isTree(config)) throw invalid("config", "an object", config);
  return JSON.parse(JSON.stringify(config)) as Tree;
}

/** Runs a config of tsParticles or particles.js on a new canvas in `element`, which may be given by a CSS selector. */
export function particles(element: Host, config: ParticlesOptions): ParticlesHandle {
  const host = findHost(element, "particles");
  let current = checked(config);
  const canvas = host.appendChild(document.createElement("canvas"));
  canvas.setAttribute("aria-hidden", "true");
  const life = new AbortController();
  const warn = warnOnce("carom/particles");
  const theme = new ThemeWatcher(canvas, () => apply());
  const palette = new Palette(canvas, warn, (color) => theme.watch(color));
  const redraw = (): void => loop.redraw();
  const loop = new FrameLoop(canvas, (seconds) => {
    simulation.frame(loop.paused ? 0 : 60 * seconds);
    if (!simulation.moving) loop.rest();
  });
  let simulation: Simulation;
  let listening: AbortController | undefined;
  let shownStyle = "";
  let placed = false;

  /** Follows the canvas's size, and gives it the styles of the config, which may depend on that size. */
  function fit(): void {
    const { style, pointerTarget, maxFps } = simulation.page;
    const key = JSON.stringify([style, pointerTarget]);
    loop.maxFps = maxFps > 0 ? maxFps : Infinity;
    if (key !== shownStyle || !placed) {
      shownStyle = key;
      canvas.style.cssText = `${fillingStyle};aspect-ratio:2${pointerTarget === "canvas" ? "" : ";pointer-events:none"}`;
      placed = !!style.position || placeCanvas(canvas);
      Object.assign(canvas.style, style);
      listening?.abort();
      followMouse(
        canvas,
        pointerTarget === "window" ? window : host,
        (listening = new AbortController()).signal,
        (spot) => (simulation.hover(spot), redraw()),
        (spot) => (simulation.click(spot) ? (loop.paused ? loop.play() : loop.pause()) : redraw()),
      );
    }
    const { page } = simulation;
    simulation.fit();
    if (simulation.page !== page) fit();
    redraw();
  }

  function apply(): void {
    if (life.signal.aborted) return;
    const Dialect = isParticlesJsDialect(current) ? ParticlesJsSimulation : TsParticlesSimulation;
    if (!(simulation instanceof Dialect)) {
      (simulation as Simulation | undefined)?.destroy();
      simulation = new Dialect(canvas, palette, warn, redraw);
    }
    palette.clear();
    simulation.update(current);
    fit();
  }

  apply();
  if (!simulation!.page.autoPlay) loop.pause();
  watchSize(canvas, life.signal, fit);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", apply, { signal: life.signal });
  return {
    update(next) {
      current = checked(next);
      apply();
    },
    pause: () => loop.pause(),
    play: () => loop.play(),
    destroy() {
      if (life.signal.aborted) return;
      life.abort();
      listening?.abort();
      for (const part of [loop, theme, simulation]) part.destroy();
      removeCanvas(canvas);
    },
  };
}
