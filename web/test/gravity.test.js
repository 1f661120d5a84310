/* global view, show, runFrames */
import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "../dist/carom.js";
import { fragmentOf, openPlayground, shows } from "./playground-support.js";
import { useBrowser } from "./support/browser.js";
import { assertNear } from "./support/checks.js";

const open = useBrowser();

const pour = {
  box: { width: 400, height: 200 },
  gravity: [0, -2000],
  restitution: 0.3,
  fill: [{ count: 12, radius: [14, 18], speed: 20, region: { from: [10, 80], to: [190, 200] } }],
  segments: [{ from: [200, 0], to: [200, 200] }],
};

async function openPile() {
  const page = await open({ path: "/test/support/stage.html" });
  await page.evaluate(async (scene) => void (await show(scene, { drag: true })), pour);
  return page;
}

const after = (page, frames) =>
  page.evaluate((frames) => {
    runFrames(frames);
    return { energy: view.world.kineticEnergy, positions: [...view.world.positions] };
  }, frames);

test("a poured pile comes to rest in Node", async () => {
  const world = await World.create(pour);
  world.advanceTo(10);
  assert.equal(world.kineticEnergy, 0);
  assert.ok(world.deepestOverlap < 1e-9);
});

test("a ball that slides along the floor ends up rolling, at two thirds of its speed", async () => {
  const floor = { box: { width: 1000, height: 10 }, gravity: [0, -10], restitution: 0, friction: 0.5 };
  const world = await World.create({ ...floor, discs: [{ x: 5, y: 1, vx: 3 }] });
  world.advanceTo(2);
  assertNear([world.velocities[0], world.spins[2]], [2, -2], 0.02);
  const [angle] = world.angles;
  world.advanceTo(3);
  assertNear([world.angles[0] - angle], [-2], 0.02);
  assert.equal((await World.create(world.toScene())).stateHash, world.stateHash);
});

test("a pile rests in a view, and an update keeps it", async () => {
  const page = await openPile();
  const pile = await after(page, 240);
  assert.equal(pile.energy, 0);
  await page.evaluate(() => view.update({ restitution: 0.4 }));
  const kept = await after(page, 120);
  assert.equal(kept.energy, 0);
  assertNear(kept.positions, pile.positions, 2);
});

test("a disc stays in the hand, and falls when it is let go", async () => {
  const page = await openPile();
  await page.evaluate(() => view.restart({ ...view.scene, fill: [], discs: [{ x: 300, y: 20, radius: 20 }] }));
  await page.mouse.move(300, 180);
  await page.mouse.down();
  await page.mouse.move(300, 50);
  assertNear((await after(page, 60)).positions, [300, 150], 1e-3);
  await page.mouse.up();
  assertNear((await after(page, 180)).positions, [300, 20], 1e-3);
});

test("the playground turns gravity on, and shows a pile at rest", async () => {
  const gas = { box: { width: 100, height: 100 }, restitution: 0.3, fill: [{ count: 5, radius: 4, speed: 5 }] };
  const page = await openPlayground(open, fragmentOf(gas));
  await page.fill("#gravity", "200");
  await shows(page, "#momentum-note", "Gravity changes it");
  await page.evaluate((hash) => (location.hash = hash), fragmentOf(pour));
  await shows(page, "#energy", "2,400");
  await page.click("#play");
  await shows(page, "#energy", "0");
  await shows(page, "#drift", /% of KE \+ PE lost$/);
});
