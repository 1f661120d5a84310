/* global t, warnings, particlesJS, pJSDom */
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { useDropin } from "./support/dropin.js";

const { open } = useDropin();
const data = join(import.meta.dirname, "../../../shared/data");
const skip = !existsSync(data) && "../shared/data is absent";

function configsIn(folder) {
  const names = readdirSync(join(data, folder)).filter((name) => name.endsWith(".json"));
  assert.ok(names.length);
  return names.map((name) => [name, JSON.parse(readFileSync(join(data, folder, name), "utf8"))]);
}

/** Runs in the page. Gives each config's count and warnings after a few frames, a hover and a click. */
async function runAll(configs) {
  const picture = document.createElement("canvas").toDataURL();
  const results = {};
  for (const [name, config] of configs) {
    if (config.particles.shape?.image?.src) config.particles.shape.image.src = picture;
    window.pJSDom = [];
    particlesJS("host", config);
    const { particles, fn } = (window.live = pJSDom[0].pJS);
    if (config.particles.shape?.type === "image") await t.until(() => particles.array.length);
    const count = particles.array.length;
    t.mouse("mousemove", 200, 150);
    t.mouse("click", 200, 150);
    t.run(3);
    const finite = particles.array.every(({ x, y, radius }) => Number.isFinite(x + y + radius));
    results[name] = { count, finite, warnings: warnings.splice(0) };
    fn.vendors.destroypJS();
  }
  return results;
}

for (const deviceScaleFactor of [1, 2]) {
  test(`real configs give the counts of particles.js at pixel ratio ${deviceScaleFactor}`, { skip }, async () => {
    const options = { deviceScaleFactor, html: '<div id="host" style="width: 777px; height: 433px"></div>' };
    const configs = configsIn("particlesjs");
    const ours = await (await open(options)).evaluate(runAll, configs);
    const original = await open({ ...options, script: "/node_modules/particles.js/particles.js" });
    const theirs = await original.evaluate(runAll, configs);
    for (const [name] of configs) {
      assert.deepEqual(ours[name], { count: theirs[name].count, finite: true, warnings: [] }, name);
    }
  });
}

test("real tsParticles configs run, with one warning each", { skip }, async () => {
  const results = await (await open()).evaluate(runAll, configsIn("tsparticles"));
  for (const [name, { finite, warnings }] of Object.entries(results)) {
    assert.ok(finite, name);
    assert.equal(warnings.length, 1, `${name}: ${warnings}`);
    assert.match(warnings[0], /tsParticles' dialect/);
  }
});
