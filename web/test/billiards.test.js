/* global view, show */
import assert from "node:assert/strict";
import { test } from "node:test";
import { examples, World } from "../dist/carom.js";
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
