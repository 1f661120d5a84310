// Headless Chromium on a loopback server, with every other request blocked.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, afterEach, before } from "node:test";
import { chromium } from "playwright-core";
import { serveFolder } from "../../scripts/static-server.js";
import { web } from "../../scripts/tools.js";

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? paths.find(existsSync);
  assert.ok(found, "Chromium is not on PATH: install it, or set CHROMIUM to its path");
  return found;
}

/** Starts Chromium and a server for `root`. `open` gives a page whose `errors` lists what went wrong in it. */
export async function launch({ root = web, args = [] } = {}) {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--enable-unsafe-swiftshader",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      "--js-flags=--expose-gc",
      ...args,
    ],
  });
  const server = await serveFolder(root);

  /** The other options are those of Playwright's `newContext`; `init` runs in the page before its scripts. */
  async function open({ path = "/test/support/blank.html", html, init, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 800, height: 600 }, ...options });
    const page = await context.newPage();
    page.errors = [];
    page.on("pageerror", (error) => page.errors.push(error.message));
    await context.route(
      (url) => url.origin !== server.origin,
      (route) => {
        page.errors.push(`outside request: ${route.request().url()}`);
        return route.abort();
      },
    );
    if (init) await page.addInitScript(init);
    await page.goto(server.origin + path);
    if (html) await page.evaluate((markup) => document.body.insertAdjacentHTML("beforeend", markup), html);
    return page;
  }

  async function close() {
    await browser.close();
    server.close();
  }
  return { browser, origin: server.origin, open, close };
}

/** One browser for a test file. Gives `open`; a test fails if its pages leave anything in `errors`. */
export function useBrowser(options) {
  let session;
  const pages = [];
  before(async () => {
    session = await launch(options);
  });
  afterEach(async () => {
    const used = pages.splice(0);
    await Promise.all(used.map((page) => page.context().close()));
    assert.deepEqual(
      used.flatMap((page) => page.errors),
      [],
    );
  });
  after(() => session?.close());
  return async (pageOptions) => {
    const page = await session.open(pageOptions);
    pages.push(page);
    return page;
  };
}
