/* global view, show, settle, runFrames, framesAskedFor, picture, pit, centres, stage */
// Elements of the page as bodies and obstacles.
import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./support/browser.js";
import { assertNear } from "./support/checks.js";

const openPage = useBrowser();

async function open(options) {
  const page = await openPage({ path: "/test/support/stage.html", ...options });
  await page.addStyleTag({ content: ".ball { display: inline-block; width: 40px; height: 40px; border-radius: 50% }" });
  await page.evaluate(() => {
    let seed = 1;
    Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    /** Mounts `count` links as bodies that fall, with `markup` before them. */
    window.pit = (count, options, markup = "", scene = {}) => {
      stage.innerHTML = markup + '<a class="ball" href="#followed"></a>'.repeat(count);
      return show({ gravity: [0, -1500], restitution: 0.3, ...scene }, { bodies: ".ball", ...options });
    };
    /** Gives the centres of the bodies that are shown. */
    window.centres = () =>
      [...document.querySelectorAll(".ball")]
        .filter(({ style }) => style.opacity !== "0")
        .map((element) => element.getBoundingClientRect())
        .map(({ x, y, width, height }) => [x + width / 2, y + height / 2]);
  });
  return page;
}
const inPage = async (work, options) => (await open(options)).evaluate(work);

function assertApartAndInside(centres, width = 400, height = 200) {
  centres.forEach(([x, y], index) => {
    assert.ok(Math.min(x, y, width - x, height - y) > 19.9, `${x}, ${y} is outside`);
    for (const [u, v] of centres.slice(0, index)) assert.ok(Math.hypot(x - u, y - v) > 39.9, `${x}, ${y} overlaps`);
  });
}

test("bodies fall to the floor, the view then rests, and destroy gives their styles back", async () => {
  const [places, frames, inked, styles] = await inPage(async () => {
    await pit(5);
    runFrames(1200);
    const seen = [centres(), framesAskedFor(), picture().data.some(Boolean)];
    view.destroy();
    return [...seen, [...stage.children].map(({ style }) => style.cssText).join("")];
  });
  assertNear(places.map(([, y]) => y), [180, 180, 180, 180, 180], 0.2);
  assertApartAndInside(places);
  assert.deepEqual([frames, inked, styles], [0, false, ""]);
});

test("a body turns as it rolls, and keeps its angle when the host is resized", async () => {
  const [way, turn, later] = await inPage(async () => {
    await pit(1);
    view.world.replace(view.world.ids[0], { x: 50, y: 20, vx: 120, vy: 0 });
    const state = () => [centres()[0][0], parseFloat(stage.firstChild.style.rotate)];
    runFrames(30);
    const [x, angle] = state();
    runFrames(30);
    const seen = [state()[0] - x, state()[1] - angle];
    view.pause();
    stage.style.width = "500px";
    await settle();
    return [...seen, state()[1] - angle];
  });
  assert.ok(way > 10, String(way));
  assertNear([turn, later], [way / 20, way / 20], 0.01);
});

test("bodies that have no room where they were laid out enter one by one", async () => {
  const [counts, places] = await inPage(async () => {
    document.head.insertAdjacentHTML("beforeend", "<style>.ball { position: absolute; left: 5px; top: 5px }</style>");
    await pit(20);
    const seen = Array.from({ length: 200 }, () => (runFrames(1), centres().length));
    return [seen, centres()];
  });
  assert.ok(counts[0] < 4 && counts.every((count, frame) => count - (counts[frame - 1] ?? count) <= 1), String(counts));
  assert.equal(places.length, 20);
  assertApartAndInside(places);
});

test("bodies that the host cannot hold wait unseen, and the view still comes to rest", async () => {
  const [places, size, frames] = await inPage(async () => {
    await pit(80);
    runFrames(1500);
    return [centres(), view.world.size, framesAskedFor()];
  });
  assert.ok(size > 35 && size <= 56, String(size));
  assert.deepEqual([places.length, frames], [size, 0]);
  assertApartAndInside(places);
});

test("bodies follow the page as they come, grow and go, and as the host shrinks", async () => {
  const [radii, places] = await inPage(async () => {
    await pit(6);
    const seen = [];
    for (const change of [
      () => stage.append(Object.assign(document.createElement("i"), { className: "ball" })),
      () => document.head.insertAdjacentHTML("beforeend", "<style>i.ball { width: 70px; height: 70px }</style>"),
      () => stage.querySelector("i").remove(),
      () => (stage.style.width = "130px"),
    ]) {
      change();
      await settle();
      runFrames(120);
      seen.push([...view.world.radii].map(Math.round).join(" "));
    }
    return [seen, centres()];
  });
  const six = "20 20 20 20 20 20";
  assert.deepEqual(radii, [`${six} 20`, `${six} 35`, six, six]);
  assertApartAndInside(places, 130);
});

test("a body can be clicked and focused, and a drag is no click", async () => {
  const page = await open();
  const [[x, y]] = await page.evaluate(async () => (await pit(1, { drag: true }), runFrames(600), centres()));
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.className), "ball");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(200, 60, { steps: 3 });
  assertNear(await page.evaluate(() => (runFrames(60), centres()[0])), [200, 60], 8);
  await page.mouse.up();
  assert.equal(await page.evaluate(() => location.hash), "");
  await page.mouse.click(...(await page.evaluate(() => (runFrames(600), centres()[0]))));
  assert.equal(await page.evaluate(() => location.hash), "#followed");
});

test("a body lands on an obstacle, which is named to onCollision, and falls when the layout takes it away", async () => {
  const [landed, hit, fallen] = await inPage(async () => {
    const hits = [];
    const onCollision = ({ aElement, bElement }) => hits.push(`${aElement.tagName} ${bElement?.tagName}`);
    const shelf = '<h1 style="position: absolute; inset: 120px 0 auto; height: 20px; margin: 0; background: red"></h1>';
    await pit(1, { obstacles: "h1", onCollision }, shelf);
    runFrames(600);
    const seen = [centres()[0][1], hits.find((hit) => !hit.endsWith("undefined"))];
    stage.querySelector("h1").style.top = "20px";
    await settle();
    runFrames(300);
    return [...seen, centres()[0][1]];
  });
  assertNear([landed, fallen], [100, 180], 0.2);
  assert.equal(hit, "A H1");
});

test("obstacles are solid: no disc starts, or ever comes, inside one", async () => {
  const inside = await inPage(async () => {
    stage.innerHTML = '<p style="margin: 0; position: absolute; inset: 50px 100px; background: red"></p>';
    await show({ fill: [{ count: 150, radius: 3, speed: 200 }] }, { obstacles: "p" });
    let count = 0;
    for (let frame = 0; frame < 60; frame++, runFrames(1)) {
      const { ids, positions } = view.world;
      count += ids.filter((_, at) => Math.abs(positions[2 * at] - 200) < 100 && Math.abs(positions[2 * at + 1] - 100) < 50).length;
    }
    return [count, view.world.size];
  });
  assert.deepEqual(inside, [0, 150]);
});

test("under reduced motion every body shows where the page laid it out", async () => {
  const places = await inPage(async () => (await pit(3), runFrames(30), centres()), { reducedMotion: "reduce" });
  assertNear(places.flat(), [20, 20, 60, 20, 100, 20], 0.1);
});
