/* global World, mount, view, show, settle, runFrames, framesAskedFor, picture, gc */
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { useBrowser } from "./support/browser.js";
import { assertNear, hashes } from "./support/checks.js";

const openPage = useBrowser();
const open = (options) => openPage({ path: "/test/support/stage.html", ...options });

test("every built-in scene has the native hash in the browser", async () => {
  const page = await open();
  for (const { scene, time, hash } of hashes) {
    const found = await page.evaluate(
      async ([scene, time]) => {
        const world = await World.create(scene);
        world.advanceTo(time);
        return world.stateHash;
      },
      [scene, time],
    );
    assert.equal(found, hash, scene);
  }
});

describe("time", () => {
  test("runs at one speed on every screen, under any frame cap", async () => {
    const page = await open();
    for (const [hertz, maxFps, rate] of [
      [60, Infinity, 1],
      [144, Infinity, 1],
      [60, 30, 1],
      [144, 60, 1],
      [60, 4, 2],
    ]) {
      const [time, frames] = await page.evaluate(
        async ([hertz, maxFps, rate]) => {
          let frames = -1;
          await show("head-on", { maxFps, rate, onFrame: () => frames++ });
          runFrames(hertz, hertz);
          const { time } = view.world;
          view.destroy();
          return [time, frames];
        },
        [hertz, maxFps, rate],
      );
      assertNear(time, rate);
      assert.equal(frames, Math.min(hertz, maxFps));
    }
  });

  test("rests while paused, off screen or in a background tab, and does not jump after", async () => {
    const page = await open({ html: '<div style="height: 3000px"></div>' });
    const results = await page.evaluate(async () => {
      const hide = (value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      };
      await show("classic");
      const results = [];
      for (const rest of [(on) => (on ? view.pause() : view.play()), (on) => scrollTo(0, on ? 2000 : 0), hide]) {
        const { time } = view.world;
        rest(true);
        await settle();
        const asked = framesAskedFor();
        runFrames(600);
        rest(false);
        await settle();
        runFrames(7);
        results.push(asked, view.world.time - time);
      }
      return results;
    });
    assertNear(results, [0, 0.1, 0, 0.1, 0, 0.1]);
  });

  test("shows a still picture under reduced motion, until asked to play", async () => {
    const page = await open({ reducedMotion: "reduce" });
    const run = () => page.evaluate(() => (runFrames(31), [view.paused, view.world.time > 0]));
    await page.evaluate(() => show("classic").then(() => {}));
    assert.deepEqual(await run(), [true, false]);
    assert.deepEqual(await page.evaluate(() => picture().at(200, 0)), [0x45, 0xcb, 0x96, 255]);
    await page.evaluate(() => view.play());
    assert.deepEqual(await run(), [false, true]);
  });

  test("slows a heavy scene down, steps to a collision, and pauses on a fault", async () => {
    const page = await open();
    const found = await page.evaluate(async () => {
      await show("brownian", { rate: 6e6 });
      runFrames(1);
      const heavy = view.world.time;
      view.destroy();
      const errors = [];
      const onFrame = ({ world }) => world.time > 3 && world.remove(99);
      await show("head-on", { onFrame, onError: ({ kind }) => errors.push(kind) });
      const stepped = [view.step().bIs, view.paused, view.world.counts.collisions];
      view.play();
      runFrames(90);
      return { heavy, stepped, errors, paused: view.paused };
    });
    assert.ok(found.heavy > 0 && found.heavy < 1e5);
    assert.deepEqual([found.stepped, found.errors, found.paused], [["disc", true, 1], ["invalid_input"], true]);
  });
});

describe("size", () => {
  const sizes = (page) =>
    page.evaluate(async () => {
      await settle();
      return [view.canvas.width, view.canvas.height, view.world.box.width, view.world.box.height];
    });
  const restyle = (page, css) => page.evaluate((css) => (document.querySelector("#stage").style.cssText = css), css);

  test("follows an element that is hidden at first, and the pixel ratio", async () => {
    const page = await open({ deviceScaleFactor: 2 });
    await restyle(page, "display: none");
    await page.evaluate(() => show({ fill: [{ count: 30, radius: 8, speed: 50 }] }).then(() => {}));
    await restyle(page, "width: 300px; height: 120px");
    assert.deepEqual(await sizes(page), [600, 240, 300, 120]);
    await restyle(page, "width: 100px; height: 50px");
    const [across, down, width, height] = await sizes(page);
    assert.deepEqual([across, down, width / height], [200, 100, 2]);
    assert.ok(width > 100, "it zooms out where the discs would not fit");
    assertNear(await page.evaluate(() => [view.world.size, view.world.deepestOverlap]), [30, 0]);

    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Emulation.setDeviceMetricsOverride", {
      width: 700,
      height: 500,
      deviceScaleFactor: 3,
      mobile: false,
    });
    await sizes(page);
    assert.deepEqual((await sizes(page)).slice(0, 2), [300, 150]);
  });

  test("gives an element with no height the box's proportions, and grows a box that fills", async () => {
    const page = await open();
    await restyle(page, "width: 400px");
    await page.evaluate(() => show("head-on", { fit: "fill" }).then(() => {}));
    assert.deepEqual(await sizes(page), [400, 100, 800, 200]);
    await restyle(page, "width: 400px; height: 400px");
    assert.deepEqual(await sizes(page), [400, 400, 800, 800]);
  });
});

describe("pixels", () => {
  const scene = {
    box: { width: 400, height: 200 },
    discs: [
      { x: 100, y: 150, radius: 30, color: "#ff0000" },
      { x: 300, y: 150, radius: 30, color: "#00ff0080" },
    ],
    links: { distance: 250, color: "#ffffff", opacity: 1, width: 10 },
    background: "#0000ff",
  };
  const probe = () => {
    const { at } = picture();
    return [at(100, 50), at(300, 40), at(200, 50), at(200, 54), at(100, 150)].flat();
  };
  const expected = [
    [255, 0, 0, 255],
    [0, 128, 127, 255],
    [255, 255, 255, 255],
    [0, 0, 255, 255],
    [0, 0, 255, 255],
  ].flat();

  test("are right in software, which is the choice without a GPU", async () => {
    const page = await open();
    assert.equal(await page.evaluate(async (scene) => (await show(scene)).renderer, scene), "software");
    assertNear(await page.evaluate(probe), expected, 1);
    await page.evaluate(() => view.update({ background: "#00000000" }));
    assertNear((await page.evaluate(probe)).slice(4), [0, 255, 0, 128, 255, 255, 255, 255, 0, 0, 0, 0, 0, 0, 0, 0], 1);
  });

  test("are right in WebGL, after a lost context too, and agree with software", async () => {
    const page = await open();
    assert.equal(
      await page.evaluate(async (scene) => (await show(scene, { renderer: "webgl" })).renderer, scene),
      "webgl",
    );
    assertNear(await page.evaluate(probe), expected, 1);
    await page.evaluate(async () => {
      const context = view.canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      const after = (type) => new Promise((resolve) => view.canvas.addEventListener(type, () => setTimeout(resolve)));
      context.loseContext();
      await after("webglcontextlost");
      runFrames(3);
      context.restoreContext();
      await after("webglcontextrestored");
    });
    assertNear(await page.evaluate(probe), expected, 1);

    const differences = await page.evaluate(async () => {
      view.pause();
      const other = await mount("#stage", "classic", { paused: true, renderer: "software" });
      await settle();
      return ["classic", "constellation", "oblique", "diffusion"].map((name) => {
        const [a, b] = [view, other].map((each) => (each.restart(name), picture(each).data));
        return a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length;
      });
    });
    assertNear(differences, [0, 0, 0, 0], 0.5);
  });
});

describe("dragging", () => {
  const scene = {
    box: { width: 800, height: 400 },
    discs: [
      { x: 200, y: 200, radius: 40 },
      { x: 600, y: 200, radius: 40 },
    ],
  };
  async function openScrolled(options) {
    const page = await open(options);
    await page.evaluate(async (scene) => {
      document.body.style.padding = "1000px 0 1000px 50px";
      scrollTo(0, 900);
      await show(scene, { drag: true });
    }, scene);
    return page;
  }
  const disc = (page, id = 0) => page.evaluate((id) => (runFrames(40), view.world.disc(id)), id);

  test("steers a disc by mouse, through a scroll, into its neighbour", async () => {
    const page = await openScrolled();
    assertNear(
      await page.evaluate(() => [...view.toClient([200, 300]), ...view.toWorld([150, 150])]),
      [150, 150, 200, 300],
    );
    await page.mouse.move(150, 200);
    await page.mouse.down();
    await page.evaluate(() => scrollBy(0, 50));
    const scrolled = await disc(page);
    assertNear([scrolled.x, scrolled.y], [200, 100], 0.1);
    await page.mouse.move(150, 150);
    await disc(page);
    await page.mouse.move(330, 150);
    assert.notEqual((await disc(page, 1)).vx, 0);
  });

  test("throws by touch, and leaves a touch that misses to the page", async () => {
    const page = await openScrolled({ hasTouch: true });
    const devtools = await page.context().newCDPSession(page);
    const start = Date.now() / 1000;
    const touch = (type, seconds, ...touchPoints) =>
      devtools.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + seconds });
    await page.evaluate(() => {
      window.claimed = [];
      addEventListener("touchstart", (event) => window.claimed.push(event.defaultPrevented));
    });
    await touch("touchStart", 0, { x: 150, y: 200 });
    await touch("touchMove", 0.05, { x: 180, y: 180 });
    await touch("touchEnd", 0.05);
    const { vx, vy } = await page.evaluate(() => view.world.disc(0));
    assertNear([vx, vy], [1200, 800], 10);
    await touch("touchStart", 1, { x: 250, y: 120 });
    await touch("touchEnd", 1.1);
    assert.deepEqual(await page.evaluate(() => window.claimed), [true, false]);
  });

  test("places a disc while paused, but not on another", async () => {
    const page = await openScrolled();
    await page.evaluate(() => view.pause());
    await page.mouse.move(150, 200);
    await page.mouse.down();
    await page.mouse.move(250, 150);
    await disc(page);
    await page.mouse.move(350, 200);
    await page.waitForTimeout(150); // A pointer that has come to rest throws nothing.
    await page.mouse.up();
    assertNear(Object.values(await disc(page)), [400, 300, 0, 0, 40, 1]);
  });
});

test("a refused mount leaves nothing behind", async () => {
  const page = await open();
  const messages = await page.evaluate(async () => {
    const calls = [
      ["#none", "classic"],
      ["#stage", { gravty: 1 }],
      ["#stage", "classic", { fps: 30 }],
      ["#stage", "classic", { rate: -1 }],
    ];
    const messages = await Promise.all(calls.map((call) => mount(...call).catch(({ message }) => message)));
    return [...messages, document.querySelector("#stage").innerHTML].join("|");
  });
  assert.match(messages, /^element: .*"#none"\|.*"gravity".*\|.*"fps".*maxFps.*\|rate: .*-1\|$/);
});

test("200 mounts and destroys leave no loop, listener or memory", async () => {
  const page = await open();
  const devtools = await page.context().newCDPSession(page);
  async function churn(count) {
    const left = await page.evaluate(async (count) => {
      let memory;
      for (let batch = 0; batch < count / 20; batch++) {
        const options = (i) => ({ drag: true, renderer: i || batch % 5 ? "software" : "webgl" });
        const views = await Promise.all(Array.from({ length: 20 }, (_, i) => mount("#stage", "classic", options(i))));
        await settle();
        runFrames(2);
        memory = views[0].world.session.engine.bytes(0, 0).buffer.byteLength;
        for (const each of views) each.destroy();
      }
      await settle();
      await gc({ type: "major", execution: "async" });
      return { memory, frames: framesAskedFor(), canvases: document.querySelectorAll("canvas").length };
    }, count);
    await devtools.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
    return [{ ...left, nodes, jsEventListeners }, (await devtools.send("Runtime.getHeapUsage")).usedSize];
  }
  // The compiler fills the heap with code for the first few hundred.
  const [before, heapBefore] = await churn(200);
  const [after, heapAfter] = await churn(200);
  assert.deepEqual(after, { ...before, frames: 0, canvases: 0 });
  assert.ok(heapAfter - heapBefore < 200 * 1000, `the heap grew by ${heapAfter - heapBefore} bytes`);
});
