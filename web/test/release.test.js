// The program in tests/release/javascript, against today's package.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { bundle, web } from "../scripts/tools.js";
import { useBrowser } from "./support/browser.js";

const open = useBrowser();
const folder = join(web, "../tests/release/javascript");
const expected = readFileSync(join(folder, "expected.txt"), "utf8").trimEnd().split("\n");

before(() =>
  bundle({
    entryPoints: [join(folder, "program.ts")],
    outfile: "dist/test/release-program.js",
    alias: { carom: "./dist/carom.js" },
    keepNames: true,
  }),
);

test("a program written for 0.1.0 prints the same in Node", async () => {
  const { useWorlds, lines } = await import("../dist/test/release-program.js");
  await useWorlds();
  const linesWithoutPage = expected.findIndex((line) => line.startsWith("view:"));
  assert.deepEqual(lines, expected.slice(0, linesWithoutPage));
});

test("it prints the same in a page, where it also mounts scenes", async () => {
  const page = await open();
  const lines = await page.evaluate(async () => {
    const { useWorlds, usePage, lines } = await import("/dist/test/release-program.js");
    await useWorlds();
    await usePage();
    return lines;
  });
  assert.deepEqual(lines, expected);
});

test("particles.min.js still sets the globals of 0.1.0", async () => {
  const page = await open({ html: '<div id="particles-js" style="height: 200px"></div>' });
  await page.addScriptTag({ url: "/dist/particles.min.js" });
  const found = await page.evaluate(() => {
    window.particlesJS("particles-js", { particles: { number: { value: 7, density: { enable: false } } } });
    const names = ["pJS", "hexToRgb", "clamp", "isInArray", "requestAnimFrame", "cancelRequestAnimFrame"];
    const functions = [...names.map((name) => window[name]), window.particlesJS.load, Object.deepExtend];
    return [window.pJSDom[0].pJS.particles.array.length, ...new Set(functions.map((each) => typeof each))];
  });
  assert.deepEqual(found, [7, "function"]);
});
