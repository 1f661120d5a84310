/* global view, show */
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { examples, World } from "../dist/carom.js";
import { centreOf, eventually, shows, site } from "./playground-support.js";
import { useBrowser } from "./support/browser.js";
import { assertNear, hashes } from "./support/checks.js";

const { strike, ...racked } = (await examples()).break;
const open = useBrowser();

test("a shot is the command line's break", async () => {
  const world = await World.create(racked);
  world.recordCollisions();
  const shot = world.shoot(strike);
  assert.equal(shot.stateHash, hashes.find(({ scene }) => scene === "break").hash);
  assert.equal(shot.firstHit, 1);
  assert.equal(shot.cushions.length, world.counts.obstacleCollisions);
  const fallen = shot.collisions.filter(({ bIs }) => bIs === "pocket").map(({ a, b }) => ({ ball: a, pocket: b }));
  assert.deepEqual(shot.pocketed, fallen);
  assert.deepEqual([fallen.length, world.counts.pocketed, world.pockets.length], [2, 2, 6]);
  assert.deepEqual([shot.time, shot.ids, shot.positions], [world.time, world.ids, world.positions]);
});

test("a batch equals its shots one by one, and a bad one changes nothing", async () => {
  const world = await World.create(racked);
  const before = world.stateHash;
  const strikes = [strike, { speed: 0.2, aim: 90 }, { speed: 4, aim: 1, tip: [0.3, 0.3], ball: 1 }];
  const shots = world.tryShots(strikes);
  assert.deepEqual(shots, strikes.map((each) => world.clone().shoot(each)));
  assert.equal(shots[1].firstHit, undefined);
  assert.deepEqual(world.tryShots([]), []);
  assert.throws(() => world.tryShots([strike, { speed: 1, tip: [0, 0.6] }]), /strikes\[1\]: tip: is a miscue/);
  assert.throws(() => world.tryShots([{ speed: "1" }]), /strikes\[0\].speed: must be a number/);
  assert.throws(() => world.strike({ speed: 1, angle: 3 }), /unknown key "angle"/);
  assert.throws(() => world.setSpin(0, [1, 2]), /spin: must be \[x, y, z\]/);
  assert.equal(world.stateHash, before);
});

test("topspin alone sets a ball rolling at two sevenths of its rim's speed", async () => {
  const world = await World.create({ cloth: {}, discs: [{ x: 0, y: 0, radius: 0.5 }] });
  world.setSpin(0, [0, 7, 0]);
  assert.deepEqual([...world.spins], [0, 7, 0]);
  world.advanceToRest();
  assertNear(world.time, 1 / (0.2 * 9.81) + 1 / (0.01 * 9.81));
});

test("an update in the middle of a shot keeps the spins and the pocketed balls, and does not strike again", async () => {
  const page = await open({ path: "/test/support/stage.html" });
  const [before, after] = await page.evaluate(async () => {
    await show("break", { paused: true });
    while (view.step().bIs !== "pocket");
    const state = () => [view.world.ids, view.world.velocities, view.world.spins].flatMap((part) => [...part]);
    const first = state();
    view.update({ cloth: { rolling: 0.02 } });
    return [first, state()];
  });
  assertNear(after, before);
});

describe("the playground's table", () => {
  async function openTable(fragment = "", options = {}) {
    const page = await open({ path: `${site}table.html${fragment}`, viewport: { width: 1000, height: 700 }, ...options });
    await page.waitForSelector("main[aria-busy=false]");
    return page;
  }
  const drawing = (page) => page.innerHTML("#overlay");
  const cuePath = async (page) => (await page.getAttribute("#paths polyline.struck", "points")).split(/[ ,]/).map(Number);
  async function press(page, ...keys) {
    for (const key of keys) await page.keyboard.press(key);
  }

  test("draw brings the cue ball back, and it stops where the preview said", async () => {
    const page = await openTable();
    await press(page, ..."sssss");
    await shows(page, "#spin", "Draw");
    const [start, forecast] = [await drawing(page), await cuePath(page)];
    assert.ok(forecast.at(-2) < 1.35);
    await press(page, "Space");
    await shows(page, "#shoot", "Skip");
    await shows(page, "#report", /^Hit the 1 first/);
    assertNear((await cuePath(page)).slice(0, 2), forecast.slice(-2));

    const end = await drawing(page);
    await press(page, "r", "Space");
    assert.equal(await drawing(page), end);
    await press(page, "ArrowLeft", "w", "u");
    assert.equal(await drawing(page), start);
  });

  test("the mouse aims, sets the tip and moves the cue ball, which comes back from a pocket", async () => {
    const page = await openTable();
    const { x, y, width, height } = await page.locator("#table").boundingBox();
    const at = (east, north) => [x + ((east + 0.2) / 2.3812) * width, y + height - ((north + 0.2) / 1.3906) * height];
    await page.mouse.move(...at(1.05, 0.42));
    await page.mouse.down();
    await page.mouse.move(...at(0.3, 0.3));
    await page.mouse.up();
    assertNear((await cuePath(page)).slice(0, 2), [0.3, 0.3], 0.01);
    const [tipX, tipY] = await centreOf(page, "#tip");
    await page.mouse.click(tipX + 30, tipY - 30);
    await shows(page, "#spin", "Follow, right");
    await page.mouse.click(...at(0, 0));
    assertNear(Number(await page.inputValue("#aim")), -135, 1.5);
    await page.dblclick("#shoot");
    await shows(page, "#report", /No ball hit.*Pocketed the cue ball/);
    assertNear((await cuePath(page)).slice(0, 2), [1.05, 0.42]);
  });

  test("on a phone the table stands upright, and a touch aims", async () => {
    const page = await openTable("#snooker", { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true });
    const { x, y, width, height } = await page.locator("#table").boundingBox();
    assert.ok(height > width);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
    // Level with the cue ball and to its left, which is +y.
    await page.touchscreen.tap(x + 30, y + height * (1 - (0.2 + 0.732) / 3.9445));
    await eventually(async () => assertNear(Number(await page.inputValue("#aim")), 90, 2));
  });
});
