// What a page shows while the engine's second part is on its way.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { join, split } from "../dist/modules/wasm/parts.js";
import { useBrowser } from "./support/browser.js";

const open = useBrowser();

const hero = { fill: [{ density: 220, radius: [2, 4], speed: [10, 40] }], links: { distance: 110, fade: true, color: "gold" } };
const pit = { gravity: [0, -900], restitution: 0.6, friction: 0.4, fill: [{ density: 500, radius: [6, 12], color: ["tomato", "gold"] }] };
const spring = { discs: [{ x: 0, y: 0 }, { x: 5, y: 0 }], bonds: [{ a: 0, b: 1, length: 4, stiffness: 3 }] };

/** Mounts each scene in a header of its own. The second part waits for `release`, which gives the views' times or errors. */
async function start(scenes, options = {}) {
  const page = await open({ html: '<header style="height: 200px"><h1>Hello</h1></header>'.repeat(scenes.length) });
  const held = new Promise((resolve) => page.route("**/engine/rest.js", resolve));
  await page.evaluate(async ([given, mountOptions]) => {
    const { mount } = await import("/dist/modules/index.js");
    window.calls = 0;
    const mounts = given.map((scene, index) =>
      mount(document.querySelectorAll("header")[index], scene, { ...mountOptions, onFrame: () => window.calls++ }).then(
        (view) => (view.pause(), view.world.time),
        ({ kind, message }) => `${kind}: ${message}`,
      ),
    );
    window.outcomes = Promise.all(mounts);
  }, [scenes, options]);
  const release = async (how = "continue") => {
    await (await held)[how]();
    return page.evaluate(() => window.outcomes);
  };
  return { page, release };
}

const pictures = (page) => page.$$eval("canvas", (all) => all.map((canvas) => canvas.toDataURL()));
const waitForInk = (page, width, index = 0) =>
  page.waitForFunction(([wanted, at]) => {
    const canvas = document.querySelectorAll("header")[at].querySelector("canvas");
    const pixels = canvas?.width === wanted && canvas.getContext("2d").getImageData(0, 0, wanted, canvas.height).data;
    return pixels && new Set(new Uint32Array(pixels.buffer)).size > 2;
  }, [width, index]);
const headerWidth = (page) => page.$eval("header", (header) => header.clientWidth);

for (const [name, scene] of Object.entries({ hero, pit, classic: "classic" })) {
  test(`the ${name} scene shows at once, as the view then starts it`, async () => {
    const { page, release } = await start([scene], { pointer: { repel: 80 } });
    await waitForInk(page, await headerWidth(page));
    const before = await pictures(page);
    assert.equal(await page.evaluate(() => window.calls), 0);
    assert.deepEqual(await release(), [0]);
    assert.deepEqual(await pictures(page), before);
  });
}

test("the preview follows a phone that turns", async () => {
  const { page, release } = await start([pit], { obstacles: "h1" });
  await waitForInk(page, await headerWidth(page));
  await page.setViewportSize({ width: 400, height: 700 });
  await waitForInk(page, await headerWidth(page));
  assert.deepEqual(await release(), [0]);
  assert.equal((await pictures(page)).length, 1);
});

test("a scene that needs the second part, or is at fault, spoils no other", async () => {
  const { page, release } = await start([hero, spring, { restitutoin: 1 }, pit]);
  for (const width of [800, 400]) {
    await page.setViewportSize({ width, height: 600 });
    for (const index of [0, 3]) await waitForInk(page, await headerWidth(page), index);
  }
  const [first, second, fault, last] = await release();
  assert.deepEqual([first, second, last], [0, 0, 0]);
  assert.match(fault, /^invalid_input: .*restitution/);
  assert.deepEqual(await page.$$eval("header", (all) => all.map((each) => each.querySelectorAll("canvas").length)), [1, 1, 0, 1]);
});

test("an element that is given another scene shows only that, and keeps its height", async () => {
  const { page, release } = await start([]);
  await page.evaluate(() => document.body.insertAdjacentHTML("beforeend", '<carom-scene scene="oblique" style="width: 300px"></carom-scene>'));
  await page.waitForSelector("carom-scene canvas");
  await page.$eval("carom-scene", (element) => element.setAttribute("scene", "classic"));
  await page.waitForFunction(() => document.querySelector("carom-scene").clientHeight === 300);
  assert.equal((await pictures(page)).length, 1);
  await release();
  await page.waitForFunction(() => document.querySelector("carom-scene").view);
  assert.equal(await page.$eval("carom-scene", (element) => element.clientHeight), 300);
});

test("a position that the page gives the element meanwhile stays", async () => {
  const { page, release } = await start([hero]);
  await waitForInk(page, await headerWidth(page));
  await page.$eval("header", (header) => (header.style.position = "sticky"));
  await release();
  assert.equal(await page.$eval("header", (header) => header.style.position), "sticky");
});

test("if the second part does not load, mount says so and leaves the element as it was", async () => {
  const { page, release } = await start([hero]);
  await waitForInk(page, await headerWidth(page));
  assert.match((await release("abort"))[0], /^system: a part of the engine did not load/);
  assert.equal(await page.$eval("header", (header) => header.innerHTML + header.style.cssText), "<h1>Hello</h1>height: 200px;");
});

test("the parts of any split give back the module, and the opening is a module itself", () => {
  const module = new Uint8Array(readFileSync(new URL("../../build/wasm/carom.wasm", import.meta.url)));
  for (const early of [() => true, () => false, (index) => index % 3 === 0]) {
    const { opening, rest } = split(module, early);
    assert.ok(WebAssembly.validate(opening));
    assert.ok(Buffer.from(join(opening, rest)).equals(module));
  }
});
