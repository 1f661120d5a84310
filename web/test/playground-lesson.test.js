import assert from "node:assert/strict";
import { test } from "node:test";
import { centreOf, eventually, shows, site } from "./playground-support.js";
import { useBrowser } from "./support/browser.js";

const open = useBrowser();

async function openLesson(options) {
  const viewport = { width: 1024, height: 720 };
  const page = await open({ path: `${site}collision.html`, viewport, reducedMotion: "reduce", ...options });
  await shows(page, "#energy-before", "22.00 J");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "it is too wide");
  return page;
}

const valueOf = async (page, selector) => Number(await page.getAttribute(selector, "aria-valuenow"));

test("the four steps give the textbook's numbers", async () => {
  const page = await openLesson();
  await page.getByRole("button", { name: "Pool shot" }).click();
  await shows(page, "#velocity-a-before", "(4.00, 0.00)");

  // 4 m/s, 35° off the line of centres: 4 cos 35° = 3.28 along it, and 4 sin 35° = 2.29 across.
  await page.click("#next");
  await shows(page, "#turn", "35° clockwise");
  await shows(page, "#velocity-a-before", "(3.28, −2.29)");
  assert.ok(Math.abs((await centreOf(page, "#ball-a"))[1] - (await centreOf(page, "#ball-b"))[1]) < 0.01);
  await page.click("#next");
  await shows(page, "#drawing", /u = 3.28.*w = −2.29.*u = 0.00/);
  await page.click("#next");
  await shows(page, "#drawing", /u′ = 0.00.*w = −2.29.*u′ = 3.28/);
  await page.click("#next");
  await shows(page, "#result", "A leaves at 2.29 m/s and B at 3.28 m/s, on paths 90° apart.");

  // Against three times the mass, half the speed along the line goes to B, and half comes back.
  await page.fill("#mass-b", "6");
  await page.getByRole("button", { name: "Exchange along" }).click();
  await shows(page, "#velocity-a-after", "(−1.64, −2.29)");
  await shows(page, "#velocity-b-after", "(1.64, 0.00)");
  await shows(page, "#momentum-after", "(6.55, −4.59)");
  await shows(page, "#energy-after", "16.00 J");

  await page.fill("#heading-a", "180");
  await shows(page, "#apart", /no collision/);
  await shows(page, "#velocity-b-after", "(0.00, 0.00)");
});

test("balls and arrows follow the mouse and the keys", async () => {
  const page = await openLesson();
  const [x, y] = await centreOf(page, "#diagram");
  await page.mouse.move(...(await centreOf(page, "#ball-b")));
  await page.mouse.down();
  await page.mouse.move(x, y - 100);
  await page.mouse.up();
  await eventually(async () => assert.equal(await valueOf(page, "#ball-b"), 90));
  await page.press("#ball-a", "ArrowLeft");
  await eventually(async () => assert.equal(await valueOf(page, "#ball-b"), 85));

  await page.getByRole("button", { name: "Pool shot" }).click();
  await page.press("#tip-b", "ArrowUp");
  await shows(page, "#velocity-b-before", "(0.00, 0.50)");

  await page.click("#watch");
  await page.waitForSelector("#diagram.in-flight");
});

test("on a phone it fits, and a finger drags an arrow without scrolling", async () => {
  const page = await openLesson({ viewport: { width: 320, height: 640 }, hasTouch: true });
  const touch = await page.context().newCDPSession(page);
  const [from, to] = [await centreOf(page, "#tip-b"), await centreOf(page, "#ball-b")];
  for (const [type, [x, y]] of [["touchStart", from], ["touchMove", [from[0], from[1] - 25]], ["touchMove", to]]) {
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
  }
  await shows(page, "#velocity-b-before", "(0.00, 0.00)");
  assert.equal(await page.evaluate(() => scrollY), 0);
});
