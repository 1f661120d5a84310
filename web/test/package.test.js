// The tarball, as someone without this repository or a compiler would use it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { build } from "vite";
import { web } from "../scripts/tools.js";
import { useBrowser } from "./support/browser.js";
import { hashes } from "./support/checks.js";

const folder = mkdtempSync(join(tmpdir(), "carom-package-"));
const open = useBrowser({ root: folder });
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });
const write = (name, text) => writeFileSync(join(folder, name), text);

const { time, hash } = hashes.find(({ scene }) => scene === "classic");
const program = `
  import { World } from "carom";
  const world = await World.create("classic");
  world.advanceTo(${time});`;

before(() => {
  write("package.json", '{"type": "module"}');
  const [{ filename }] = JSON.parse(run("npm", "pack", "--json", web));
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${filename}`);
});
after(() => rmSync(folder, { recursive: true }));

test("runs in Node", () => {
  write("node.js", `${program} console.log(world.stateHash);`);
  assert.equal(run(process.execPath, "node.js").trim(), hash);
});

test("has types that accept good use and refuse bad", () => {
  write(
    "typed.ts",
    `${program}
    const positions: Float64Array = world.positions;
    document.querySelector("carom-scene")?.view?.update({ fill: [{ count: positions.length }] });
    // @ts-expect-error
    await World.create({ restitutoin: 1 });`,
  );
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "--skipDefaultLibCheck"];
  assert.equal(run(process.execPath, join(web, "node_modules/typescript/bin/tsc"), ...flags, "typed.ts"), "");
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
