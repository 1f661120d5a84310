// `npm run bench:start`: how soon a page that Vite has built shows `mount`'s first frame, on a slow phone.
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { web } from "../scripts/tools.js";
import { launch } from "../test/support/browser.js";

const { values: options } = parseArgs({
  options: { against: { type: "string", multiple: true, default: [] }, rounds: { type: "string", default: "7" } },
});

const slowdown = 4;
/** Bytes/s, and milliseconds for a round trip. */
const network = { downloadThroughput: 9e6 / 8, uploadThroughput: 1.5e6 / 8, latency: 40, offline: false };
const scenes = {
  links: [{ fill: [{ density: 150, radius: [2, 5], speed: 40 }], links: { distance: 90 } }, { pointer: { repel: 80 } }],
  pit: [
    { gravity: [0, -900], restitution: 0.6, friction: 0.4, fill: [{ density: 500, radius: [6, 12], speed: 100 }] },
    { obstacles: "h1", pointer: { push: 40 } },
  ],
};

/** Gives the gzipped files of a site that mounts a scene with the package in `source`. */
async function buildSite(source, [scene, mountOptions]) {
  const root = mkdtempSync(join(tmpdir(), "carom-start-"));
  mkdirSync(join(root, "node_modules"));
  symlinkSync(resolve(source), join(root, "node_modules/carom"));
  writeFileSync(
    join(root, "index.html"),
    `<link rel="icon" href="data:,">
    <header style="height: 320px; background: #14213d"><h1>Hello</h1></header>
    <script type="module">
      import { mount } from "carom";
      mount("header", ${JSON.stringify(scene)}, ${JSON.stringify(mountOptions)}).then(() => {
        window.ready = performance.now();
        setTimeout(() => console.log("over"), 300);
      });
    </script>`,
  );
  const { output } = await build({ root, configFile: false, logLevel: "error", build: { write: false } });
  rmSync(root, { recursive: true });
  return new Map(output.map(({ fileName, code, source }) => [`/${fileName}`, gzipSync(code ?? source)]));
}

/** Runs in the page. A frame shows when the browser has rendered after the first disc is drawn. */
function watchFirstFrame() {
  const { arc } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.arc = function (...circle) {
    CanvasRenderingContext2D.prototype.arc = arc;
    window.loaded = performance.getEntriesByType("resource").reduce((sum, entry) => sum + entry.encodedBodySize, 0);
    requestAnimationFrame(() => setTimeout(() => (window.shown = performance.now())));
    arc.apply(this, circle);
  };
}

async function visit(browser, files) {
  const server = createServer(({ url }, response) => {
    const type = url.endsWith(".js") ? "text/javascript" : "text/html";
    if (files.has(url)) response.writeHead(200, { "Content-Type": type, "Content-Encoding": "gzip" });
    response.end(files.get(url));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const page = await browser.newPage({ viewport: { width: 400, height: 700 } });
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Network.enable");
  await devTools.send("Network.emulateNetworkConditions", network);
  await devTools.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  await page.addInitScript(watchFirstFrame);
  // The page says when it is done. Asking it would first run a script of Playwright's, for a tenth of a second.
  const over = page.waitForEvent("console", (message) => message.text() === "over");
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`, { waitUntil: "commit" });
  await over;
  const result = await page.evaluate(() => [window.shown, window.loaded / 1000, window.ready]);
  await page.context().close();
  server.close();
  return result;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const { browser, close } = await launch();
try {
  console.log(`Chromium ${browser.version()}, slowed ${slowdown} times, 9 Mbit/s. Medians from the start of navigation.`);
  const rows = [];
  for (const [name, scene] of Object.entries(scenes)) {
    const sites = [];
    for (const source of [web, ...options.against]) sites.push({ source, files: await buildSite(source, scene), visits: [] });
    // The builds take turns, so that a change in the machine's load falls on all of them.
    for (let round = 0; round < Number(options.rounds); round++) {
      for (const { files, visits } of sites) visits.push(await visit(browser, files));
    }
    for (const { source, visits } of sites) {
      const [shown, loaded, ready] = [0, 1, 2].map((at) => Math.round(median(visits.map((figures) => figures[at]))));
      rows.push({ scene: name, package: source, "first frame, ms": shown, "kB by then": loaded, "view, ms": ready });
    }
  }
  console.table(rows);
} finally {
  await close();
}
