import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertInView, eventually, openPlayground, phones, shows, site } from "./playground-support.js";
import { useBrowser } from "./support/browser.js";

const open = useBrowser();

/** Gives a page with that game on the screen, and a function from shares of its canvas to the screen's pixels. */
async function openGame(name, options) {
  const page = await open({ path: `${site}games.html`, ...options });
  const canvas = page.locator(`#${name} canvas`);
  await canvas.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await assertInView(page, `#${name} canvas`, `#${name}-score`);
  const { x, y, width, height } = await canvas.boundingBox();
  return [page, (right, down) => [x + right * width, y + down * height]];
}

test("each game is under 60 lines", () => {
  for (const name of ["breakout", "hockey", "fruit"]) {
    const code = readFileSync(new URL(`../playground/games/${name}.html`, import.meta.url), "utf8");
    assert.ok(code.split("\n").length < 60, name);
  }
});

test("in Breakout, a tap serves, bricks score, and a ball that is missed is lost", async () => {
  const [page, at] = await openGame("breakout", phones[0]);
  await shows(page, "#breakout-score", /Score 0, balls 3. Tap to serve/);
  await page.touchscreen.tap(...at(0.5, 0.9));
  await page.mouse.move(...at(0.02, 0.9));
  await shows(page, "#breakout-score", /Score [1-9]\d*, balls 2/);
});

test("in air hockey, the mallet follows the mouse and knocks the puck into a goal", async () => {
  const [page, at] = await openGame("hockey");
  let turn = 0;
  for (const deadline = Date.now() + 120_000; (await page.textContent("#hockey-score")) === "You 0, computer 0"; ) {
    assert.ok(Date.now() < deadline, "nobody scored");
    await page.mouse.move(...at((++turn * 0.618) % 1, turn % 2 ? 0.5 : 0.98));
    await page.waitForTimeout(200);
  }
  await shows(page, "#hockey-score", /You 1|computer 1/);
});

test("fruit of one kind merges", async () => {
  const [page, at] = await openGame("fruit", { ...phones[0], init: () => (Math.random = () => 0) });
  await eventually(async () => {
    await page.touchscreen.tap(...at(0.5, 0.2));
    assert.match(await page.textContent("#fruit-score"), /Score [1-9]/);
  });
});

test("the piston can be dragged, and its plot follows Boyle's law", async () => {
  const page = await openPlayground(open, "#piston");
  const { x, y, width, height } = await page.locator("#stage canvas").boundingBox();
  const scale = Math.min(width / 800, height / 450);
  const at = (sceneX) => [x + width / 2 + (sceneX - 400) * scale, y + height / 2];
  await page.click("#play");
  await page.mouse.move(...at(745));
  await page.mouse.down();
  await page.mouse.move(...at(420), { steps: 60 });
  await page.waitForTimeout(8000);
  await eventually(async () => {
    const [pressure, area] = (await page.getAttribute("#diagram", "aria-label")).replaceAll(",", "").match(/\d+(\.\d+)?/g);
    assert.ok(Math.abs(area / (395 * 450) - 1) < 0.1, `area ${area}`);
    assert.ok(Math.abs((pressure * area) / (1200 * 40_000) - 1.1) < 0.15, `pressure ${pressure}`);
  });
});
