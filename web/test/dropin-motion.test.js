/* global t, live */
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, useDropin } from "./support/dropin.js";

const { open, inPage } = useDropin();

test("moves 30 x speed pixels a second at any refresh rate and under a frame cap", async () => {
  const { distances, cappedFrames } = await inPage(() => {
    let cappedFrames = 0;
    const distances = [[30], [60], [144], [240], [120, 30]].map(([hz, fps_limit]) => {
      const { particles, fn } = t.start([{ x: 20, y: 50 }], { move: { speed: 6, direction: "right" } }, { fps_limit });
      const draw = fn.particlesDraw;
      if (fps_limit) fn.particlesDraw = () => (cappedFrames++, draw());
      t.run(hz, hz);
      return particles.array[0].x - 20;
    });
    return { distances, cappedFrames };
  });
  assertNear(distances, [180, 180, 180, 180, 180]);
  assert.equal(cappedFrames, 30);
});

test("gives each direction its velocity", async () => {
  const { straight, spread, scaled } = await inPage(() => {
    const velocities = (move) => t.start(500, { move }).particles.array.map(({ vx, vy }) => [vx, vy]);
    const range = (list) => [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...list.map((v) => v[axis]))));
    const directions = "none top top-right right bottom-right bottom bottom-left left top-left".split(" ");
    return {
      straight: directions.map((direction) => velocities({ direction, straight: true })[0]),
      spread: range(velocities({ direction: "top" })),
      scaled: range(velocities({ direction: "left", straight: true, random: true })),
    };
  });
  assertNear(straight, [0, 0, 0, -1, 0.5, -0.5, 1, 0, 0.5, 0.5, 0, 1, -0.5, 1, -1, 0, -0.5, -0.5]);
  assertNear(spread, [-0.5, 0.5, -1.5, -0.5], 0.02);
  assertNear(scaled, [-1, 0, 0, 0], 0.02);
});

for (const bounce of [false, true]) {
  test(`leaves, comes back, and turns at walls, with move.bounce ${bounce}`, async () => {
    const seen = await (await open()).evaluate((bounce) => {
      const after = (frames, fields, out_mode) => {
        const [particle] = t.start([fields], { move: { out_mode, bounce } }).particles.array;
        t.run(frames);
        return particle;
      };
      return {
        leaving: after(9, { x: 400.5, y: 123, vx: 1 }, "out"),
        back: after(10, { x: 400.5, y: 123, vx: 1 }, "out"),
        turned: after(10, { x: 386, y: 100, vx: 1 }, "bounce"),
        freed: after(10, { x: 399, y: 100, vx: 1 }, "bounce"),
      };
    }, bounce);
    assertNear([seen.leaving.x, seen.leaving.y, seen.back.x], [409.5, 123, -10]);
    assert.notEqual(seen.back.y, 123);
    assertNear([seen.turned.x, seen.turned.vx, seen.freed.vx], [384, -1, -1]);
    assert.ok(seen.freed.x < 385);
  });
}

test("size and opacity pulse, falling first", async () => {
  const seen = await inPage(() =>
    [60, 120].map((hz) => {
      const [particle] = t.start([{}], {
        size: { anim: { enable: true, speed: 50, size_min: 5, sync: true } },
        opacity: { anim: { enable: true, speed: 10, opacity_min: 0, sync: true } },
      }).particles.array;
      return [4, 8, 12].map((frames) => (t.run((frames * hz) / 60, hz), [particle.radius, particle.opacity]));
    }),
  );
  const wave = [8, 0.6, 6, 0.2, 8, 0.6];
  assertNear(seen, [wave, wave]);
});

test("attract is a spring within the link distance, also with links off", async () => {
  const seen = await inPage(() => {
    const attract = { enable: true, rotateX: 1, rotateY: -2 };
    t.start([{ x: 100, y: 100 }, { x: 160, y: 140 }, { x: 300, y: 100 }], { move: { attract } });
    t.run(1);
    return [live.particles.array.map(({ vx, vy }) => [vx, vy]), t.alpha(130, 120)];
  });
  assertNear(seen, [0.06, -0.02, -0.06, 0.02, 0, 0, 0]);
});

test("hover: grab, bubble and repulse, alone and together", async () => {
  const seen = await inPage(() => {
    const hover = (mode, modes) => {
      const particles = { opacity: { value: 0.5 }, line_linked: { width: 2 } };
      t.start([{ x: 200, y: 100 }], particles, { interactivity: { events: { onhover: { mode } }, modes } });
      t.mouse("mousemove", 150, 100);
      t.run(1);
      return { x: live.particles.array[0].x, bounds: t.bounds(), line: t.alpha(160, 100), disc: t.alpha(200, 103) };
    };
    const seen = {
      grab: hover("grab", { grab: { line_linked: { opacity: 0.8 } } }),
      repulse: hover("repulse", { repulse: { distance: 62.5 } }),
      shrink: hover("bubble", { bubble: { distance: 100, size: 2, opacity: 0.1 } }),
      both: hover(["grab", "bubble"], { bubble: { distance: 100, size: 40, opacity: 1.6 } }),
    };
    t.mouse("mouseleave");
    t.run(1);
    return { ...seen, left: t.bounds() };
  });
  assertNear([seen.grab.line, seen.grab.bounds], [102, [150, 90, 210, 110]], 1);
  assertNear(seen.repulse.x, 236);
  assertNear([seen.shrink.bounds, seen.shrink.disc], [[194, 94, 206, 106], 77], 1);
  assertNear([seen.both.bounds, seen.both.disc], [[150, 70, 230, 130], 204], 1);
  assert.deepEqual(seen.left, [190, 90, 210, 110]);
});

test("click: push up to a limit, and remove the oldest", async () => {
  const seen = await inPage(() => {
    const { particles, interactivity } = t.start([{ x: 20 }, { x: 30 }, { x: 40 }]);
    const xs = () => particles.array.map(({ x }) => x);
    t.mouse("click", 200, 100);
    const pushed = xs();
    for (let click = 0; click < 200; click++) t.mouse("click", 250, 100);
    const capped = [particles.array.length, ...new Set(xs())];
    interactivity.events.onclick.mode = "remove";
    t.mouse("click", 250, 100);
    return { pushed, capped, first: xs()[0] };
  });
  assert.deepEqual(seen, { pushed: [20, 30, 40, 200, 200, 200, 200], capped: [503, 20, 30, 40, 250], first: 40 });
});

test("click: bubble and repulse last for their duration, at any refresh rate", async () => {
  const [at60, at120] = await inPage(() =>
    [60, 120].map((hz) => {
      const click = (mode) => {
        const modes = { bubble: { size: 30, duration: 0.5 }, repulse: { distance: 120, duration: 0.2 } };
        const events = { onhover: { enable: false }, onclick: { mode } };
        t.start([{ x: 200, y: 100 }], {}, { interactivity: { events, modes } });
        t.mouse("click", 160, 100);
        return live.particles.array[0];
      };
      click("bubble");
      const radii = [1, 2, 3, 4].map(() => (t.run(hz / 4, hz), 200 - t.bounds()[0]));
      const particle = click("repulse");
      t.run(1, hz);
      const blast = particle.vx;
      t.run(hz / 2, hz);
      return { radii, blast, after: particle.vx, x: particle.x };
    }),
  );
  for (const { radii, blast, after } of [at60, at120]) assertNear([radii, blast, after], [[20, 30, 20, 10], 5, 0]);
  assertNear(at120.x, at60.x, 2);
});

test("the pointer is right after scrolling, and a finger works", async () => {
  const html = '<div style="height: 500px"></div><div id="host" style="height: 300px; margin: 0 50px 900px"></div>';
  const page = await open({ html, hasTouch: true });
  const pointer = () => page.evaluate(() => [live.interactivity.mouse.pos_x, live.interactivity.mouse.pos_y]);
  await page.evaluate(() => void t.start(0, {}, { interactivity: { detect_on: "window" } }));
  await page.mouse.move(100, 520);
  assert.deepEqual(await pointer(), [50, 20]);
  await page.evaluate(() => (scrollTo(0, 200), t.settle()));
  assert.deepEqual(await pointer(), [50, 220]);

  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 150, y: 400 }] });
  await page.evaluate(() => t.settle());
  assert.deepEqual(await pointer(), [100, 100]);
  await devTools.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
  await page.touchscreen.tap(250, 400);
  await page.evaluate(() => t.until(() => live.particles.array.length));
  assert.deepEqual(await page.evaluate(() => live.particles.array.map(({ x }) => x)), [200, 200, 200, 200]);
  assert.deepEqual(await pointer(), [null, null]);
});

test("the pointer is right on a skewed, turned or mirrored host", async () => {
  const page = await open();
  for (const transform of ["skewY(-6deg)", "rotate(30deg)", "scaleX(-1)"]) {
    const [x, y] = await page.evaluate((transform) => {
      const host = document.querySelector("#host");
      host.style.cssText += `;position: absolute; left: 100px; top: 100px; transform: ${transform}`;
      t.start(1);
      const point = new DOMMatrix(getComputedStyle(host).transform).transformPoint({ x: 350 - 200, y: 100 - 150 });
      return [300 + point.x, 250 + point.y];
    }, transform);
    await page.mouse.move(x, y);
    assertNear(await page.evaluate(() => [live.interactivity.mouse.pos_x, live.interactivity.mouse.pos_y]), [350, 100], 1.5);
  }
});

test("the particles are spread out again after the canvas has shrunk and grown", async () => {
  const [before, after] = await inPage(async () => {
    const places = () => live.particles.array.map(({ x }) => x);
    t.start(50, { size: { value: 2 }, move: { speed: 0 } });
    const first = places();
    for (const width of ["60px", "400px"]) {
      document.querySelector("#host").style.width = width;
      await t.settle();
    }
    return [first, places()];
  });
  assertNear(after, before);
});
