import assert from "node:assert/strict";
import { test } from "node:test";
import { assertInView, centreOf, eventually, phone, phones, shows, site, swipe } from "./playground-support.js";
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
  await shows(page, "#drawing", /uA = 3.28.*wA = −2.29.*uB = 0.00/);
  await page.click("#next");
  await shows(page, "#drawing", /uA′ = 0.00.*wA = −2.29.*uB′ = 3.28/);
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

async function fill(page, values) {
  for (const [id, value] of Object.entries(values)) await page.fill(`#${id}`, String(value));
}

test("equal totals print alike, also where they fall on a tie", async () => {
  const page = await openLesson();
  await fill(page, { "speed-b": 3.9 });
  await shows(page, "#energy-before", "33.06 J");
  for (let tenths = 1; tenths < 40; tenths += 2) {
    await fill(page, { "speed-b": tenths / 10 });
    const joules = (Math.round((10240 + 15 * tenths ** 2) / 10) / 100).toFixed(2);
    for (const when of ["before", "after"]) await shows(page, `#energy-${when}`, `${joules} J`);
    await shows(page, "#momentum-after", await page.textContent("#momentum-before"));
  }
});

test("balls that slide past each other do not collide, and the least push does not print as zero", async () => {
  const page = await openLesson();
  for (const [a, b] of [[-60, -60], [120, -60], [-60, 120], [120, 120]]) {
    await fill(page, { "heading-a": a, "heading-b": b });
    await shows(page, "#apart", /no collision/);
    await shows(page, "#exchange", /exchange nothing/);
  }
  await fill(page, { "mass-a": 0.5, "speed-a": 0.1, "heading-a": -59, "speed-b": 0 });
  await shows(page, "#exchange", /0\.001 kg·m\/s passes/);
});

/** Lists the labels that the picture's edge, the caption or another label hides. */
const hiddenLabels = (page) =>
  page.evaluate(() => {
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const picture = document.querySelector("#diagram").getBoundingClientRect();
    const caption = document.querySelector("figcaption").getBoundingClientRect();
    const labels = [...document.querySelectorAll("#drawing .label")];
    const boxes = labels.map((label) => label.getBoundingClientRect());
    const isCut = (box) =>
      box.left < picture.left || box.right > picture.right || box.top < picture.top || box.bottom > picture.bottom;
    const isHidden = (box) => isCut(box) || [caption, ...boxes].some((other) => other !== box && meet(box, other));
    return labels.filter((_, index) => isHidden(boxes[index])).map((label) => label.textContent);
  });

test("no label is hidden, for heavy, light or parting balls, on any screen", async () => {
  const setups = [
    { "mass-a": 10, "mass-b": 10, "speed-a": 4, "speed-b": 4, "heading-a": -100, "heading-b": 80 },
    { "mass-a": 10, "mass-b": 0.5, "heading-a": 30, "heading-b": -150 },
    { "mass-a": 0.5, "speed-a": 0.1, "speed-b": 0 },
    { "speed-a": 4, "speed-b": 4, "heading-a": 180, "heading-b": 0 },
  ];
  for (const device of [{}, phone(320, 480), ...phones]) {
    const page = await openLesson(device);
    for (const setup of setups) {
      await fill(page, setup);
      for (const button of await page.locator("#steps button").all()) {
        await button.dispatchEvent("click");
        assert.deepEqual(await hiddenLabels(page), [], JSON.stringify([device, setup]));
      }
    }
  }
});

test("each u stands at its own ball", async () => {
  const page = await openLesson();
  await page.getByRole("button", { name: "Split the" }).click();
  for (const ball of ["A", "B"]) {
    const [x] = await centreOf(page, `#drawing .label:has-text("u${ball} =")`);
    assert.ok(Math.abs(x - (await centreOf(page, `#ball-${ball.toLowerCase()}`))[0]) < 1);
  }
});

test("the numbers stay in their cells in a wide font", async () => {
  for (const device of [{}, phone(320, 480)]) {
    const page = await openLesson(device);
    await page.addStyleTag({ content: "body { font-family: monospace; letter-spacing: 0.08em }" });
    await fill(page, { "mass-a": 10, "mass-b": 10, "heading-a": -135, "heading-b": -135, "speed-b": 4 });
    await shows(page, "#momentum-after", "(−50.91, −50.91)");
    const spilling = (all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent);
    assert.deepEqual(await page.$$eval(".numbers, .numbers td", spilling), []);
  }
});

test("on a phone a small ball at rest can be dragged, and the picture stays in view", async () => {
  for (const device of phones) {
    const page = await openLesson(device);
    await fill(page, { "mass-a": 10, "mass-b": 0.5, "speed-b": 0 });
    await page.locator("#heading-b").evaluate((slider) => slider.scrollIntoView({ block: "nearest" }));
    await assertInView(page, "#diagram", "#heading-b");
    const [x, y] = await centreOf(page, "#ball-b");
    await swipe(page, [x, y], [x - 10, y - 20], [x - 20, y - 30]);
    await eventually(async () => assert.ok((await valueOf(page, "#ball-b")) > 60));
    await shows(page, "#velocity-b-before", "(0.00, 0.00)");
  }
});
