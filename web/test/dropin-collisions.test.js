/* global t, live, warnings */
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, useDropin } from "./support/dropin.js";

const { open, inPage } = useDropin();

/** Runs in the page. */
function installMeasures() {
  t.deepestOverlap = () => {
    const { array } = live.particles;
    const depth = (a, b) => a.radius + b.radius - Math.hypot(a.x - b.x, a.y - b.y);
    return Math.max(...array.map((a, index) => Math.max(0, ...array.slice(0, index).map((b) => depth(a, b)))));
  };
  t.energy = () =>
    live.particles.array.reduce((sum, p) => sum + Math.max(p.radius, 0.5) ** 2 * (p.vx ** 2 + p.vy ** 2), 0);
  t.inside = () => live.particles.array.every(({ x, y, radius: r }) => {
    const { w, h } = live.canvas;
    return Math.min(x, y, w - x, h - y) > r - 1e-6;
  });
}

async function withMeasures(work, argument) {
  const page = await open();
  await page.evaluate(installMeasures);
  return page.evaluate(work, argument);
}

test("mass goes by area, and a small disc meets a large one at its rim", async () => {
  const seen = await inPage(() =>
    ["out", "bounce"].map((out_mode) => {
      const pair = [{ x: 100, y: 150, vx: 1, radius: 30 }, { x: 150, y: 150, radius: 10 }];
      t.start(pair, { move: { bounce: true, out_mode } });
      t.run(20);
      return live.particles.array.map(({ x, vx }) => [x, vx]);
    }),
  );
  const expected = [118, 0.8, 168, 1.8];
  assertNear(seen, [expected, expected]);
});

test("between walls, energy is kept and nothing overlaps, from birth, through pushes and a resize", async () => {
  const { overlaps, drift, inside, changed, warnings } = await withMeasures(async () => {
    t.start(150, { size: { value: 14, random: true }, move: { bounce: true, out_mode: "bounce", speed: 12 } });
    const overlaps = [t.deepestOverlap()];
    for (let click = 0; click < 5; click++) t.mouse("click", 3, 150);
    overlaps.push(t.deepestOverlap());
    const before = t.energy();
    t.run(100);
    overlaps.push(t.deepestOverlap());
    document.getElementById("host").style.width = "330px";
    await t.settle();
    t.run(100);
    overlaps.push(t.deepestOverlap());
    const changed = live.particles.array.filter(({ vx, vx_i }) => Math.abs(vx) !== Math.abs(vx_i)).length;
    return { overlaps, drift: t.energy() / before - 1, inside: t.inside(), changed, warnings };
  });
  assertNear(overlaps, [0, 0, 0, 0]);
  assertNear(drift, 0, 1e-9);
  assert.deepEqual({ inside, changed, warnings }, { inside: true, changed: 170, warnings: [] });
});

test("particles that leave come back at free places", async () => {
  const { deepest, warnings } = await withMeasures(() => {
    t.start(60, { move: { bounce: true, speed: 20, direction: "right" } });
    return { deepest: Math.max(...Array.from({ length: 200 }, () => (t.run(1), t.deepestOverlap()))), warnings };
  });
  assertNear(deepest, 0);
  assert.deepEqual(warnings, []);
});

test("pulsing, attraction and repulsion neither jam the particles nor heat them", async () => {
  const runs = await withMeasures(() =>
    ["out", "bounce"].map((out_mode) => {
      const size = { value: 12, random: true, anim: { enable: true, speed: 40 } };
      const move = { bounce: true, out_mode, speed: 6, attract: { enable: true } };
      const interactivity = { events: { onhover: { mode: "repulse" }, onclick: { mode: "repulse" } } };
      const { array } = t.start(80, { size, move }, { interactivity }).particles;
      const heat = () => array.reduce((sum, { vx, vy }) => sum + vx ** 2 + vy ** 2, 0);
      const before = heat();
      t.mouse("click", 200, 150);
      t.run(60);
      t.mouse("mousemove", 200, 150);
      t.run(60);
      t.mouse("mouseleave");
      t.run(300);
      return { heating: heat() / before, inside: out_mode === "out" || t.inside(), warnings };
    }),
  );
  for (const { heating, ...rest } of runs) {
    assertNear(heating, 1, 0.2);
    assert.deepEqual(rest, { inside: true, warnings: [] });
  }
});

test("what a page writes to a particle takes effect, even if it is nonsense", async () => {
  const seen = await inPage(() => {
    const list = Array.from({ length: 20 }, (_, index) => ({ x: 15 + 19 * index, y: 280, radius: 5 }));
    const { array } = t.start(list, { move: { bounce: true, out_mode: "bounce" } }).particles;
    t.run(2);
    Object.assign(array[0], { x: 100, y: 100, vx: 1 });
    Object.assign(array[1], { x: 115, y: 100 });
    t.run(10);
    const xs = [array[0].x, array[1].x];
    Object.assign(array[2], { x: NaN, vy: Infinity, radius: -1 });
    t.run(2);
    return [xs, +array.every(({ x, y }) => Number.isFinite(x + y))];
  });
  assertNear(seen, [105, 120, 1]);
});

test("too crowded to fit, particles keep moving and there is one warning", async () => {
  const seen = await inPage(() =>
    [[400, 20], [1, 160]].map(([count, value]) => {
      const { array } = t.start(count, { size: { value }, move: { bounce: true, out_mode: "bounce" } }).particles;
      const before = array.map(({ x }) => x);
      t.run(10);
      return { moved: array.filter(({ x }, index) => x !== before[index]).length, warnings: warnings.splice(0) };
    }),
  );
  assert.deepEqual(seen.map(({ moved, warnings }) => [moved, warnings.length]), [[400, 1], [1, 1]]);
  assert.match(seen[0].warnings[0], /too crowded for move\.bounce/);
});

test("when collisions use up a frame's time, the particles slow down instead of the page", async () => {
  const [free, hurried] = await inPage(() =>
    [0, 100].map((tick) => {
      let now = 0;
      performance.now = () => (now += tick);
      const { particles, fn } = t.start(20000, { size: { value: 0.8 }, move: { bounce: true, speed: 6, out_mode: "bounce" } });
      const before = particles.array.map(({ x }) => x);
      fn.particlesUpdate();
      return particles.array.reduce((sum, { x }, index) => sum + Math.abs(x - before[index]), 0);
    }),
  );
  assert.ok(hurried > 0 && hurried < free / 2, `${hurried} against ${free}`);
});
