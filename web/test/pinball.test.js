import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertInView, phones, shows, site } from "./playground-support.js";
import { useBrowser } from "./support/browser.js";
import { loadGame, seededRandom } from "./support/game.js";

const open = useBrowser();

async function startGame(hertz = 60) {
  const game = await loadGame("pinball");
  game.play = (seconds, each) => {
    for (let frame = 0; frame < seconds * hertz; frame++) {
      game.frame(1 / hertz);
      each?.();
    }
  };
  game.angles = () => ["left", "right"].map((side) => game.world.obstacles.find(({ name }) => name === side).angle);
  game.play(1);
  return game;
}

test("pinball is under 60 lines", () => {
  assert.ok(readFileSync(new URL("../playground/games/pinball.html", import.meta.url), "utf8").split("\n").length < 60);
});

test("any pull of the plunger puts the ball in play, and a longer one is faster, at any frame rate", async () => {
  for (const hertz of [10, 60]) {
    const speeds = [];
    for (const pull of [0, 0.5, 2]) {
      const game = await startGame(hertz);
      assert.equal(game.status(), "Score 0, balls 3. Hold, then let go");
      game.point("pointerdown", [200, 300]);
      game.play(pull);
      game.point("pointerup", [200, 300]);
      game.play(0.1);
      speeds.push(game.world.velocities[1]);
      game.play(0.8);
      assert.ok(game.world.positions[0] < 355, `pull ${pull}`);
    }
    assert.ok(speeds[0] + 50 < speeds[1] && speeds[1] + 50 < speeds[2], `${speeds}`);
  }
});

test("a tap launches the ball from the first frame that asks for one", async () => {
  for (const hertz of [10, 60, 144]) {
    for (let wait = 0; wait < 0.3 * hertz; wait++) {
      const game = await loadGame("pinball");
      game.frame(0);
      for (let frame = 0; frame < wait; frame++) game.frame(1 / hertz);
      assert.match(game.status(), /Hold, then let go/);
      for (const type of ["pointerdown", "pointerup"]) game.point(type, [200, 300]);
      game.frame(0.9);
      assert.ok(game.world.positions[0] < 355, `after ${wait} frames at ${hertz} Hz`);
      game.world.free();
    }
  }
});

test("a ball that comes while the plunger is drawn or flying is launched too", async () => {
  for (const [pull, flight] of [[0.3, 0], [2, 0], [2, 0.02], [2, 0.2]]) {
    const game = await startGame();
    game.world.replace(0, { x: 184, y: 20 });
    game.key("keydown", "Space");
    game.world.advanceTo(game.world.time + pull);
    if (flight) game.key("keyup", "Space");
    game.frame(flight);
    game.frame(0);
    if (/Hold/.test(game.status())) for (const type of ["keydown", "keyup"]) game.key(type, "Space");
    game.frame(0.9);
    assert.ok(game.world.positions[0] < 355, `pull ${pull}, flight ${flight}`);
  }
});

test("a flipper stays up while its key or its half of the table is held, and shoots the ball", async () => {
  const game = await startGame();
  game.world.replace(0, { x: 140, y: 102 });
  game.key("keydown", "ArrowLeft");
  game.play(0.25);
  assert.deepEqual(game.angles(), [1, 0]);
  assert.ok(game.world.positions[1] > 200);
  game.point("pointerdown", [300, 50]);
  game.key("keyup", "ArrowLeft");
  game.play(0.25);
  assert.deepEqual(game.angles(), [0, -1]);
  game.point("pointercancel", [300, 50]);
  game.play(0.25);
  assert.deepEqual(game.angles(), [0, 0]);
});

test("a bumper scores and kicks, and a lamp scores once as the ball passes", async () => {
  const game = await startGame();
  game.world.replace(0, { x: 124, y: 640 });
  game.play(0.38);
  assert.equal(game.status(), "Score 250, balls 3");
  game.play(0.06);
  assert.equal(game.status(), "Score 350, balls 3");
  assert.ok(game.world.velocities[1] > 450);
});

test("however the flippers are worked, the ball never sticks, three balls end the game, and a tap starts another", async () => {
  for (let seed = 0; seed < 8; seed++) {
    const [game, random] = [await startGame([30, 60][seed % 2]), seededRandom(seed)];
    const seen = new Set();
    while (!game.status().includes("again")) {
      assert.ok(game.world.time < 900, `seed ${seed}: the ball is at ${game.world.positions}`);
      seen.add(game.status().match(/balls (\d)/)[1]);
      const key = game.status().includes("Hold") ? "Space" : random() < 0.5 ? "ArrowLeft" : "ArrowRight";
      game.key("keydown", key);
      game.play(0.6 * random());
      game.key("keyup", key);
      game.play(0.6 * random());
    }
    assert.deepEqual([...seen], ["3", "2", "1"]);
    assert.match(game.status(), /^Score \d+, balls 0\. Tap to play again$/);
    game.point("pointerdown", [100, 100]);
    game.play(0.1);
    assert.equal(game.status(), "Score 0, balls 3. Hold, then let go");
  }
});

test("pinball fits a phone, where a tap launches the ball, and so does the space bar, with reduced motion too", async () => {
  const [tap, space] = [(page) => page.tap("#pinball canvas"), (page) => page.press("#pinball canvas", "Space")];
  for (const [launch, reducedMotion] of [[tap, "no-preference"], [tap, "reduce"], [space, "reduce"]]) {
    const page = await open({ path: `${site}games.html`, ...phones[0], reducedMotion });
    await page.locator("#pinball canvas").evaluate((canvas) => canvas.scrollIntoView({ block: "center" }));
    await assertInView(page, "#pinball canvas", "#pinball-score");
    await shows(page, "#pinball-score", /Hold, then let go/);
    await launch(page);
    await shows(page, "#pinball-score", /^Score \d+, balls [23]$|balls 2/);
    await page.close();
  }
});
