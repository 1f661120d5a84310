/* global t, live, warnings, particlesJS, pJSDom */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { assertNear, useDropin } from "./support/dropin.js";

const { open, inPage } = useDropin();
const script = new URL("../dist/particles.min.js", import.meta.url);

test("is at most 40 kB gzipped, and ASCII, so that no charset can spoil it", () => {
  const bytes = readFileSync(script);
  assert.ok(gzipSync(bytes).length <= 40_000, `${gzipSync(bytes).length} bytes`);
  assert.ok(bytes.every((byte) => byte < 128));
});

test("does nothing on a server, and works as a module in a page", async () => {
  await import(script);
  assert.equal(globalThis.particlesJS, undefined);
  const seen = await inPage(async () => {
    delete window.particlesJS;
    await import("/dist/particles.min.js");
    const { hexToRgb, clamp, isInArray } = window;
    return [t.start(3).particles.array.length, hexToRgb("#03f"), hexToRgb("red"), clamp(5, 0, 2), isInArray(1, [1])];
  });
  assert.deepEqual(seen, [3, { r: 0, g: 51, b: 255 }, null, 2, true]);
});

test("starts at once, with defaults, in the conventional host, and replaces what ran there", async () => {
  const html = '<div id="particles-js" style="height: 300px"></div><div id="a:b.c"></div>';
  const seen = await inPage(
    () => {
      particlesJS();
      particlesJS({ particles: { size: null, line_linked: { distance: "x" } } });
      particlesJS("a:b.c", { particles: { number: { value: "3", density: { enable: false } } } });
      window.live = pJSDom[0].pJS;
      return {
        counts: pJSDom.map(({ pJS }) => pJS.particles.array.length),
        canvases: [...document.querySelectorAll("div > .particles-js-canvas-el")].map((c) => [c.width, c.height]),
        painted: t.bounds()[2] > 0,
        loops: t.loops(),
        warnings,
      };
    },
    { html },
  );
  const canvases = [[800, 300], [800, 400]];
  assert.deepEqual(seen, { counts: [120, 3], canvases, painted: true, loops: 2, warnings: [] });
  await assert.rejects(inPage(() => particlesJS("nowhere")), /no element has the id "nowhere"/);
});

test("load fetches a config and calls back, or says why not", async () => {
  const page = await open();
  await page.route("**/good.json", (route) => route.fulfill({ json: { particles: { number: { value: 80 } } } }));
  await page.route("**/bad.json", (route) => route.fulfill({ body: "{,}" }));
  const { count, errors } = await page.evaluate(async () => {
    const errors = [];
    console.error = (message) => errors.push(message);
    for (const url of ["bad.json", "gone.json"]) particlesJS.load("host", url, () => errors.push("called back"));
    await t.until(() => errors.length === 2);
    await new Promise((done) => particlesJS.load("host", "good.json", done));
    return { count: pJSDom[0].pJS.particles.array.length, errors: errors.sort() };
  });
  assert.equal(count, 12);
  assert.match(errors.join("\n"), /bad\.json: .*JSON.*\n.*gone\.json: HTTP status 404$/);
});

test("tsParticles' dialect gets one warning that names the ignored keys", async () => {
  const seen = await inPage(() => {
    t.start(5, { color: "#f00", links: { enable: true }, size: { value: { min: 1, max: 3 } } }, { fpsLimit: 60 });
    t.run(3);
    return { rgb: live.particles.array[0].color.rgb, warnings };
  });
  assert.deepEqual(seen.rgb, { r: 255, g: 0, b: 0 });
  assert.equal(seen.warnings.length, 1);
  assert.match(seen.warnings[0], /tsParticles.*: particles\.size\.value, particles\.links, fpsLimit\.$/);
});

test("the live object takes writes, with and without a refresh", async () => {
  const seen = await inPage(() => {
    const list = [{ x: 50, y: 50, vx: 1 }, { x: 120, y: 50 }];
    const { particles, fn, tmp } = t.start(list, { line_linked: { enable: true, width: 2 } });
    particles.move.speed = 8;
    particles.array[0].color.rgb = { r: 0, g: 255, b: 0 };
    particles.color.rgb.b = 9;
    particles.line_linked.color_rgb_line = { r: 0, g: 0, b: 255 };
    t.run(1);
    const atOnce = [particles.array[0].x, t.pixel(54, 55), t.pixel(120, 55), t.pixel(90, 50).slice(0, 3)];
    particles.color.value = "#f00";
    particles.number.value = 5;
    particles.size.value = 3;
    tmp.obj.line_linked_distance = 77;
    fn.particlesRefresh();
    fn.modes.pushParticles(3, { pos_x: 9, pos_y: 9 });
    fn.modes.removeParticles(2);
    particles.array.push(new fn.particle({ value: "#00f" }, 1, { x: 7, y: 8 }));
    const [{ color, radius }] = particles.array;
    const { array, move, line_linked } = particles;
    const refreshed = [array.length, color.rgb.g, radius, move.speed, line_linked.distance];
    return [atOnce, refreshed, particles.array.slice(-2).map(({ x }) => x), t.loops()];
  });
  assertNear(seen, [[54, [0, 255, 9, 255], [0, 255, 9, 255], [0, 0, 255]], [7, 0, 3, 8, 77], [9, 7], 1]);
});

test("the members for single particles can be called", async () => {
  const seen = await inPage(() => {
    const list = [{ x: 100, y: 50, vx: 1 }, { x: 119, y: 50 }, { x: 169, y: 50 }];
    const { particles, fn } = t.start(list, { line_linked: { width: 2 } });
    const [a, b, c] = particles.array;
    fn.canvasClear();
    fn.interact.linkParticles(b, c);
    fn.interact.bounceParticles(a, b);
    fn.vendors.checkOverlap(a);
    return [t.alpha(140, 50) / 255, a.vx, b.vx, +(Math.hypot(a.x - b.x, a.y - b.y) >= 20)];
  });
  assertNear(seen, [0.5, 0, 1, 1], 0.01);
});

test("the usual ways to pause work, and resuming neither jumps nor doubles the speed", async () => {
  const seen = await inPage(() => {
    const { particles, fn } = t.start([{ x: 0, y: 50, vx: 1 }]);
    const after = (change) => (change(), t.run(10), [particles.array[0].x, t.loops()]);
    const { draw } = fn.vendors;
    return [
      after(() => (fn.vendors.draw = () => {})),
      after(() => (fn.vendors.draw = draw)()),
      after(() => window.cancelRequestAnimFrame(fn.drawAnimFrame)),
      after(() => (fn.vendors.start(), fn.vendors.start())),
      after(() => (particles.move.enable = false)),
    ];
  });
  assertNear(seen, [[0, 0], [10, 1], [10, 0], [19, 1], [19, 0]]);
});

test("rests off screen and under reduced motion", async () => {
  const page = await open({ html: '<div id="host" style="height: 300px; margin-bottom: 3000px"></div>' });
  const seen = await page.evaluate(async () => {
    const [particle] = t.start([{ x: 0, y: 50, vx: 1 }]).particles.array;
    scrollTo(0, 2000);
    await t.until(() => (t.run(1), !t.loops()));
    const { x } = particle;
    t.run(10);
    scrollTo(0, 0);
    await t.until(t.loops);
    t.run(3);
    return particle.x - x;
  });
  assertNear(seen, 2);
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.deepEqual(await page.evaluate(() => (t.start(9), [t.loops(), t.bounds()[2] > 0])), [0, true]);
  await page.evaluate(() => t.settle());
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.evaluate(() => t.until(t.loops));
});

test("follows a host that is hidden at first, and never grows by itself", async () => {
  const html = '<div id="host" style="display: none; width: 400px; height: 300px"></div>';
  const seen = await inPage(
    async () => {
      const { style } = document.getElementById("host");
      const states = [];
      for (const enable of [true, false]) {
        style.cssText = "display: none; width: 400px; height: 300px";
        const number = { value: 80, density: { enable } };
        const { canvas, particles } = t.start(0, { number }, { retina_detect: true });
        for (const change of ["display: block", "width: 800px", "display: none", "display: grid; height: auto"]) {
          style.cssText += change;
          await t.settle();
          const spread = particles.array.some(({ x }) => x > 200);
          states.push(`${canvas.w}x${canvas.h} ${particles.array.length} ${spread}`);
        }
      }
      return states;
    },
    { html, deviceScaleFactor: 2 },
  );
  const sizes = ["800x600", "1600x600", "1600x600", "1600x800"];
  assert.deepEqual(seen, [12, 24, 24, 32, 80, 80, 80, 80].map((count, at) => `${sizes[at % 4]} ${count} true`));
});

test("200 mounts and destroys leave no loop, listener or memory", async () => {
  const page = await open();
  const devTools = await page.context().newCDPSession(page);
  await page.evaluate(() => {
    const { Instance } = WebAssembly;
    WebAssembly.Instance = function (...given) {
      return (window.engine = new Instance(...given));
    };
  });
  async function cycle(times) {
    const state = await page.evaluate(async (times) => {
      for (let time = 0; time < times; time++) {
        const particles = { size: { value: 3 }, line_linked: { enable: true }, move: { bounce: true } };
        t.start(30, particles, { interactivity: { detect_on: "window" } });
        t.run(1);
        live.fn.vendors.destroypJS();
        if (time % 2) window.pJSDom = [];
      }
      await t.settle();
      return { loops: t.loops(), entries: pJSDom.length, wasm: window.engine.exports.memory.buffer.byteLength };
    }, times);
    for (let pass = 0; pass < 2; pass++) await devTools.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await devTools.send("Memory.getDOMCounters");
    return { ...state, nodes, jsEventListeners, heap: (await devTools.send("Runtime.getHeapUsage")).usedSize };
  }
  const { heap: heapBefore, ...before } = await cycle(200);
  const { heap, ...after } = await cycle(200);
  assert.deepEqual(after, { ...before, loops: 0, entries: 0 });
  // One instance holds over 10 kB, so all of them would be 2 MB.
  assert.ok(heap - heapBefore < 300_000, `the heap grew by ${heap - heapBefore} bytes`);
});
