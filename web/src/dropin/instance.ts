// Ties an effect to the page, and gives it the members that pages call: `pJSDom[i].pJS`.
import { Clock } from "./clock.js";
import { isTsParticlesDialect, mergeConfig } from "./config.js";
import { Effect } from "./effect.js";
import type { Live, Mouse } from "./field.js";
import { lesserMembers } from "./lesser-members.js";
import { colorOf, makeParticle, type Particle, type Point } from "./particle.js";
import { placeAtRandom } from "./placement.js";
import { followPointer } from "./pointer.js";
import { addParticles, matchCount } from "./population.js";
import { toNumber } from "./settings.js";

function makeLive(el: HTMLCanvasElement, given: unknown): { live: Live; ignored: string[] } {
  const { config, ignored } = mergeConfig(given);
  const live = config as Live;
  live.canvas = { el, ctx: el.getContext("2d")!, w: 0, h: 0, pxratio: 1 };
  live.particles.array = [];
  live.interactivity.mouse = {};
  live.tmp = { obj: {} };
  return { live, ignored };
}

/** Calls `onChange` when the canvas's size or the pixel ratio may have changed. */
function watchSize(canvas: HTMLCanvasElement, signal: AbortSignal, onChange: () => void): void {
  const observer = new ResizeObserver(onChange);
  observer.observe(canvas);
  signal.addEventListener("abort", () => observer.disconnect());
  addEventListener("resize", onChange, { signal });
  const watchRatio = () => {
    const changed = () => (onChange(), watchRatio());
    matchMedia(`(resolution:${devicePixelRatio}dppx)`).addEventListener("change", changed, { signal, once: true });
  };
  watchRatio();
}

/** `new pJS.fn.particle(color, opacity, position)`, for pages that fill the array themselves. */
function particleConstructor(effect: Effect) {
  return function (color?: { value: unknown }, _opacity?: number, position?: Point): Particle {
    const particle = makeParticle(effect.live, effect.settings, effect.palette);
    if (color) particle.color = colorOf(color, effect.palette);
    if (position) Object.assign(particle, { x: position.x, y: position.y });
    else placeAtRandom(effect, particle);
    return particle;
  };
}

/** Runs a config on a canvas that is in the page, and draws the first frame. */
export function startInstance(el: HTMLCanvasElement, given: unknown, onDestroy: () => void) {
  const { live, ignored } = makeLive(el, given);
  const { canvas, particles, interactivity } = live;
  const life = new AbortController();
  let listening: AbortController | undefined;
  const effect = new Effect(live, () => clock.running);
  const lesser = lesserMembers(effect);

  function click(spot: Point | undefined): void {
    effect.read();
    const { push, remove } = interactivity.modes;
    const { click: mode } = effect.settings;
    if (mode.includes("push")) fn.modes.pushParticles(push.particles_nb, { pos_x: spot?.x, pos_y: spot?.y });
    if (mode.includes("remove")) fn.modes.removeParticles(remove.particles_nb);
    if (spot && clock.running) effect.modes.click(spot);
  }

  function listen(): void {
    listening?.abort();
    if (!life.signal.aborted) followPointer(live, (listening = new AbortController()).signal, click);
  }

  function restart(): void {
    listen();
    effect.restart();
    clock.next();
  }

  const fn = {
    drawAnimFrame: undefined as number | undefined,
    particle: particleConstructor(effect),
    particlesRefresh: restart,
    particlesCreate(): void {
      effect.read();
      addParticles(effect, toNumber(particles.number.value, 0));
    },
    particlesUpdate: (): void => void effect.step(clock.step),
    particlesDraw: (): void => effect.paint(effect.step(clock.step)),
    particlesEmpty: (): void => void (particles.array = []),
    retinaInit: (): void => effect.applyPixelRatio(),
    canvasInit: (): void => void (canvas.ctx = el.getContext("2d")!),
    canvasSize: (): void => effect.fit(),
    canvasPaint: (): void => canvas.ctx.fillRect(0, 0, canvas.w, canvas.h),
    canvasClear: (): void => canvas.ctx.clearRect(0, 0, canvas.w, canvas.h),
    interact: lesser.interact,
    modes: {
      ...lesser.modes,
      pushParticles(count: number, at?: Mouse): void {
        const spot = at?.pos_x != null && at.pos_y != null ? { x: +at.pos_x, y: +at.pos_y } : undefined;
        effect.push(count, !!at, spot);
      },
      removeParticles: (count: number): void => effect.remove(count),
    },
    vendors: {
      ...lesser.vendors,
      init: restart,
      eventsListeners: listen,
      draw(): void {
        fn.particlesDraw();
        clock.next();
      },
      checkBeforeDraw: (): void => fn.vendors.draw(),
      start: (): void => (particles.array.length ? clock.next() : restart()),
      densityAutoParticles(): void {
        effect.read();
        if (particles.number.density.enable) matchCount(effect);
      },
      // Browsers refuse to open a data: address in a tab.
      exportImg(): void {
        el.toBlob((png) => png && open(URL.createObjectURL(png), "_blank"));
      },
      destroypJS(): void {
        if (life.signal.aborted) return;
        life.abort();
        listening?.abort();
        effect.destroy();
        el.remove();
        el.width = el.height = 0;
        onDestroy();
      },
    },
  };

  const clock: Clock = new Clock(
    {
      fn,
      moving: () => particles.move.enable,
      maxFps: () => toNumber(live.fps_limit, 0),
      onFrame: () => fn.vendors.draw(),
    },
    el,
    life.signal,
  );
  if (isTsParticlesDialect(ignored)) {
    effect.warn(`this config is in tsParticles' dialect. These keys are ignored: ${ignored.join(", ")}.`);
  }
  restart();
  watchSize(el, life.signal, () => (interactivity.events.resize || !canvas.w || !canvas.h) && effect.fit());
  return Object.assign(live, { fn });
}

export type Instance = ReturnType<typeof startInstance>;
