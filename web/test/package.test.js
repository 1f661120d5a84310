// The tarball, as someone without this repository or a compiler would use it.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { useBrowser } from "./support/browser.js";
import { hashes } from "./support/checks.js";
import { useInstalledPackage } from "./support/installed.js";

const { folder, run, write, typeErrors } = useInstalledPackage("@tsparticles");
const open = useBrowser({ root: folder });

const { time, hash } = hashes.find(({ scene }) => scene === "classic");
const program = `
  import { World } from "carom";
  const world = await World.create("classic");
  world.advanceTo(${time});`;

test("runs in Node", () => {
  write("node.js", `${program} console.log(world.stateHash);`);
  assert.equal(run(process.execPath, "node.js").trim(), hash);
});

test("has types that accept good use and refuse bad", () => {
  const source = `${program}
    import { mount } from "carom";
    const positions: Float64Array = world.positions;
    document.querySelector("carom-scene")?.view?.update({ fill: [{ count: positions.length }] });
    const scene = { fill: [{ density: 120, radius: [2, 5] }], box: { boundary: "periodic" } };
    (await mount(document.body, scene, { bodies: document.querySelectorAll("img") })).canvas.toDataURL();
    // @ts-expect-error
    await World.create({ restitutoin: 1 });`;
  assert.equal(typeErrors("typed.ts", source), "");
});

test("has types that need no DOM library", () => {
  assert.equal(typeErrors("worker.ts", program, "--lib", "es2022"), "");
});

/** Gives the gzipped kilobytes that a page built by Vite loads for one import. With `lazy`, its dynamic imports count too. */
async function weigh(name, from, lazy = false) {
  write("entry.js", `import { ${name} } from "${from}"; window.used = ${name};`);
  const rolldownOptions = { input: join(folder, "entry.js"), external: ["react"] };
  const { output } = await build({ root: folder, configFile: false, logLevel: "error", build: { write: false, rolldownOptions } });
  const loaded = new Set(output.filter(({ isEntry }) => isEntry || lazy));
  for (const { imports } of loaded) for (const chunk of output) if (imports.includes(chunk.fileName)) loaded.add(chunk);
  return [...loaded].reduce((sum, { code }) => sum + gzipSync(code).length / 1000, 0);
}

for (const [name, from, most, lazy] of [
  ["Particles", "carom/react", 45],
  ["mount", "carom", 125],
  ["mount", "carom", 460, true],
  ["CaromError", "carom", 3],
]) {
  test(`${name} from ${from} weighs at most ${most} kB ${lazy ? "in all" : "at first"}`, async (context) => {
    const size = await weigh(name, from, lazy);
    context.diagnostic(`${name}: ${size.toFixed(1)} kB gzipped`);
    assert.ok(size <= most, `${size} kB`);
  });
}

test("carom/particles is no larger than tsParticles slim", async (context) => {
  write(
    "slim.js",
    `import { tsParticles } from "@tsparticles/engine";
    import { loadSlim } from "@tsparticles/slim";
    export const start = () => loadSlim(tsParticles);`,
  );
  // tsParticles fetches its container and its plugins by dynamic imports as it starts.
  const [ours, theirs] = [await weigh("particles", "carom/particles"), await weigh("start", "./slim.js", true)];
  context.diagnostic(`particles: ${ours.toFixed(1)} kB gzipped, against ${theirs.toFixed(1)}`);
  assert.ok(ours <= theirs);
});

test("runs from a Vite build", async () => {
  mkdirSync(join(folder, "app"));
  write("app/index.html", '<carom-scene></carom-scene><script type="module" src="main.js"></script>');
  write("app/main.js", `${program} document.title = world.stateHash;`);
  await build({ root: join(folder, "app"), base: "./", configFile: false, logLevel: "error" });
  const page = await open({ path: "/app/dist/index.html" });
  await page.waitForFunction(() => document.title && document.querySelector("carom-scene").view?.world.time > 0);
  assert.equal(await page.title(), hash);
});

test("runs from plain script tags", async () => {
  write(
    "plain.html",
    `<carom-scene scene="cradle"></carom-scene>
    <script type="module" src="node_modules/carom/dist/carom.js"></script>
    <div id="sky" style="height: 200px"></div>
    <script src="node_modules/carom/dist/particles.min.js"></script>
    <script>particlesJS("sky", { particles: { number: { value: 12, density: { enable: false } } } })</script>`,
  );
  const page = await open({ path: "/plain.html" });
  await page.waitForFunction(() => document.querySelector("carom-scene").view?.world.time > 0);
  await page.waitForFunction(() => window.pJSDom[0].pJS.particles.array.length === 12);
});

test("the classic script runs from a file on disk", async () => {
  write("disk.html", '<script src="node_modules/carom/dist/carom.global.js"></script><carom-scene></carom-scene>');
  const page = await open({ path: "/disk.html" });
  await page.context().unrouteAll();
  await page.goto(pathToFileURL(join(folder, "disk.html")).href);
  await page.waitForFunction(() => window.Carom && document.querySelector("carom-scene").view?.world.time > 0);
});

for (const [policy, refusal] of [["'self'", /add 'wasm-unsafe-eval'/], ["'self' 'wasm-unsafe-eval'", /^$/]]) {
  test(`under the policy ${policy}, the page's script goes on and hears what is missing`, async () => {
    write(
      "strict.html",
      `<meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src ${policy}">
      <div id="sky"></div>
      <script src="node_modules/carom/dist/particles.min.js"></script>
      <script src="node_modules/carom/dist/carom.global.js"></script>
      <script src="strict.js"></script>`,
    );
    write(
      "strict.js",
      `let logged = "";
      console.error = (message) => (logged += message);
      particlesJS("sky", {});
      window.messages = Carom.mount(document.body, "classic").then(() => [logged, ""], (error) => [logged, error.message]);`,
    );
    const page = await open({ path: "/strict.html" });
    for (const message of await page.evaluate(() => window.messages)) assert.match(message, refusal);
  });
}
