// Pages with the drop-in loaded, a 400 x 300 host, and animation frames that run only when a test says so.
import assert from "node:assert/strict";
import { useBrowser } from "./browser.js";

/** Runs in the page. */
export function installHelpers() {
  const waiting = new Map();
  const realFrame = requestAnimationFrame.bind(window);
  let handle = 0;
  let now = 0;
  let seed = 1;
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  window.requestAnimationFrame = (callback) => (waiting.set(++handle, callback), handle);
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.warnings = [];
  console.warn = (message) => window.warnings.push(message);

  window.t = {
    loops: () => waiting.size,
    /** Lets the browser lay out and tell its observers. */
    async settle() {
      for (let frame = 0; frame < 2; frame++) await new Promise((done) => realFrame(() => setTimeout(done)));
    },
    async until(condition) {
      for (let tries = 0; !condition(); tries++) {
        if (tries > 200) throw new Error(`never true: ${condition}`);
        await window.t.settle();
      }
    },
    run(frames, hz = 60) {
      for (let frame = 0; frame < frames; frame++) {
        const callbacks = [...waiting.values()];
        waiting.clear();
        now += 1000 / hz;
        for (const callback of callbacks) callback(now);
      }
    },
    /** Starts `count` particles, or one for each entry of a list, which gives its fields. They rest unless told. */
    start(count, particles = {}, rest = {}) {
      const listed = Array.isArray(count);
      const base = {
        number: { value: listed ? count.length : count, density: { enable: false } },
        size: { value: 10 },
        line_linked: { enable: false },
        move: { straight: listed },
      };
      window.particlesJS("host", { particles: Object.deepExtend(base, particles), ...rest });
      const { pJS } = window.pJSDom.at(-1);
      if (listed) count.forEach((fields, index) => Object.assign(pJS.particles.array[index], fields));
      window.t.run(1); // The first frame starts the clock.
      return (window.live = pJS);
    },
    pixel: (x, y) => [...window.live.canvas.ctx.getImageData(x, y, 1, 1).data],
    alpha: (x, y) => window.t.pixel(x, y)[3],
    /** Left, top, right and bottom of what is painted. */
    bounds() {
      const { ctx, w, h } = window.live.canvas;
      const { data } = ctx.getImageData(0, 0, w, h);
      let box = [w, h, 0, 0];
      for (let at = 0; at < w * h; at++) {
        const [x, y] = [at % w, Math.floor(at / w)];
        if (data[4 * at + 3] < 32) continue;
        box = [Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x + 1), Math.max(box[3], y + 1)];
      }
      return box;
    },
    mouse(type, clientX, clientY) {
      window.live.canvas.el.dispatchEvent(new MouseEvent(type, { clientX, clientY, bubbles: type !== "mouseleave" }));
    },
  };
}

export const host = '<div id="host" style="width: 400px; height: 300px"></div>';

/** Gives `open`, whose pages have the helpers above as `t`, and `inPage`, which runs a function in a new one. */
export function useDropin() {
  const openPage = useBrowser();
  async function open({ script = "/dist/particles.min.js", ...options } = {}) {
    const page = await openPage({ html: host, init: installHelpers, ...options });
    await page.addScriptTag({ url: script });
    return page;
  }
  return { open, inPage: async (work, options) => (await open(options)).evaluate(work) };
}

/** Numbers, or nested arrays of them. */
export function assertNear(actual, expected, tolerance = 1e-6) {
  const [got, wanted] = [actual, expected].map((value) => [value].flat(Infinity));
  const near = got.length === wanted.length && got.every((value, at) => Math.abs(value - wanted[at]) <= tolerance);
  assert.ok(near, `${JSON.stringify(actual)} is not within ${tolerance} of ${JSON.stringify(expected)}`);
}
