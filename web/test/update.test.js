/* global view, show, settle, runFrames, framesAskedFor, picture */
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { useBrowser } from "./support/browser.js";
import { assertNear } from "./support/checks.js";

const openPage = useBrowser();
const open = (options) => openPage({ path: "/test/support/stage.html", ...options });

describe("update", () => {
  /** Gives a function that applies changes to the running scene, and gives its state before and after. */
  async function running(scene) {
    const page = await open();
    await page.evaluate(async (scene) => void (await show(scene)), scene);
    const change = (changes) =>
      page.evaluate((changes) => {
        const { world } = view;
        const state = () => ({
          discs: Array.from(world.ids, (id) => ({ id, ...world.disc(id) })),
          time: world.time,
          hash: world.stateHash,
          overlap: world.deepestOverlap,
        });
        runFrames(10);
        const before = state();
        try {
          view.update(changes);
          return [before, state()];
        } catch ({ message }) {
          return [before, state(), message];
        }
      }, changes);
    return [change, page];
  }
  const column = ({ discs }, ...keys) => discs.flatMap((disc) => keys.map((key) => disc[key]));

  test("keeps the discs going through each kind of change", async () => {
    const [change, page] = await running("classic");
    let [before, after] = await change({
      links: { distance: 20 },
      background: "#ff0000",
      fill: [{ color: "#000000" }],
    });
    assert.deepEqual(after, before);
    assert.deepEqual(await page.evaluate(() => [picture().at(100, 0), view.scene.links.opacity]), [
      [255, 0, 0, 255],
      0.3,
    ]);

    [before, after] = await change({ fill: [{ count: 100 }] });
    assert.deepEqual([after.time, after.discs.length, after.discs.slice(0, 40)], [before.time, 100, before.discs]);

    [before, after] = await change({ fill: [{ count: 60 }], restitution: 0.9 });
    assert.deepEqual(after.discs, before.discs.slice(0, 60));

    [before, after] = await change({ fill: [{ speed: [60, 360], mass: [6, 21], radius: [2.5, 5] }] });
    assert.deepEqual(column(after, "x", "y"), column(before, "x", "y"));
    for (const [key, factor] of Object.entries({ vx: 2, vy: 2, mass: 3, radius: 0.5 })) {
      assertNear(
        column(after, key),
        column(before, key).map((value) => value * factor),
      );
    }

    [before, after] = await change({ fill: [{ radius: 15 }] });
    assertNear([...new Set(column(after, "radius")), after.overlap], [15, 0]);
    const moves = after.discs.map(({ x, y }, i) => Math.hypot(x - before.discs[i].x, y - before.discs[i].y));
    assert.ok(moves.filter((move) => move === 0).length > 30 && Math.max(...moves) < 60, String(moves));

    [before, after] = await change({ fill: [{ count: 250, temperature: 100 }] });
    assertNear([after.time, after.discs.length, after.overlap], [before.time, 250, 0]);
  });

  test("changes nothing when refused", async () => {
    const [change, page] = await running("classic");
    for (const changes of [{ fill: [{ radius: 100 }] }, { link: {} }, { fill: 3 }, null]) {
      const [before, after, message] = await change(changes);
      assert.ok(message);
      assert.deepEqual(after, before);
    }
    assert.deepEqual(await page.evaluate(() => view.scene.fill[0].radius), [5, 10]);
  });

  test("keeps the edits made to the world, and scales listed discs' speeds", async () => {
    const discs = [
      { x: 10, y: 5, vx: 30 },
      { x: 13, y: 5 },
      { x: 50, y: 5 },
    ];
    const [change, page] = await running({ box: { width: 100, height: 10 }, discs });
    await page.evaluate(() => (view.world.remove(2), view.world.add({ x: 90, y: 5 })));
    const [before, after] = await change({
      discs: discs.map((disc) => ({ ...disc, vx: 2 * (disc.vx ?? 0), mass: 4 })),
    });
    assert.deepEqual(column(after, "id", "x"), column(before, "id", "x"));
    assertNear(column(after, "id", "vx", "mass"), [0, 0, 4, 1, 60, 4, 3, 0, 1]);
    assert.deepEqual(await page.evaluate(() => (view.restart(), [view.world.time, view.world.disc(2).x])), [0, 50]);
  });
});

describe("<carom-scene>", () => {
  test("takes its scene from a name, a file, a child or a property", async () => {
    const page = await open({
      html: `<carom-scene scene="cradle"></carom-scene>
        <carom-scene src="data:,${encodeURIComponent('{"discs": [{"x": 0, "y": 0}]}')}" hidden></carom-scene>
        <carom-scene><script type="application/json">{"fill": [{"count": 7}]}</script></carom-scene>
        <carom-scene></carom-scene>`,
    });
    const sizesAre = (sizes) =>
      page.waitForFunction(
        (sizes) => [...document.querySelectorAll("carom-scene")].map(({ view }) => view?.world.size).join() === sizes,
        sizes,
        { polling: 20 },
      );
    await sizesAre("6,1,7,40");
    await page.evaluate(() => (document.querySelector("carom-scene").scene = { fill: [{ count: 3 }] }));
    await sizesAre("3,1,7,40");
    assert.equal(await page.locator("canvas").count(), 4);
  });

  test("follows its attributes, survives a move and a bad scene, and ends when removed", async () => {
    const page = await open();
    const found = await page.evaluate(async () => {
      const element = document.createElement("carom-scene");
      const next = (type) =>
        new Promise((resolve) => element.addEventListener(type, (e) => (e.preventDefault(), resolve(e))));
      element.toggleAttribute("paused");
      document.body.append(element);
      await next("load");
      const { view } = element;
      const found = [view.paused];
      element.toggleAttribute("paused");
      element.setAttribute("rate", "0.5");
      document.body.prepend(element);
      element.setAttribute("src", "/missing.json");
      found.push((await next("error")).message, element.view === view, view.paused, view.rate);
      await settle();
      found.push(framesAskedFor());
      element.remove();
      await settle();
      return [...found, framesAskedFor(), element.view];
    });
    assert.deepEqual(found, [true, "/missing.json: the server answered 404", true, false, 0.5, 1, 0, undefined]);
  });
});
