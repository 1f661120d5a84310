// Runs the manual's samples in JavaScript, JSX and HTML, against the built package.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import { web } from "../scripts/tools.js";
import { useBrowser } from "./support/browser.js";

const open = useBrowser();
const pages = ["README.md", "web/README.md", ...readdirSync(join(web, "../docs")).map((name) => `docs/${name}`)];
const hosts = `<div id="hero" style="height: 200px"></div><div id="root"></div>
  <footer style="height: 200px"><h2>Team</h2><div class="avatar" style="width: 30px; height: 30px"></div></footer>`;

async function bundled(contents, loader) {
  const stdin = { contents, loader, resolveDir: web };
  // The project's own tsconfig would lead "carom" to the sources.
  const options = { bundle: true, format: "esm", jsx: "automatic", tsconfigRaw: {}, write: false };
  const { outputFiles } = await build({ stdin, ...options });
  return outputFiles[0].text;
}

async function runModule(code, loader) {
  const page = await open({ html: hosts });
  await page.evaluate(
    (text) => import(URL.createObjectURL(new Blob([text], { type: "text/javascript" }))).then(() => undefined),
    await bundled(code, loader),
  );
  return page;
}

const runners = {
  js: (code) => runModule(code, "js"),
  async jsx(code) {
    const [, component] = /export (?:const|default function|function) (\w+)/.exec(code);
    const render = `import { createRoot } from "react-dom/client";
      createRoot(document.getElementById("root")).render(<${component} count={20} options={{}} />);`;
    await (await runModule(code + render, "jsx")).waitForSelector("canvas");
  },
  async html(code) {
    const page = await open();
    const script = code.includes("<script src") ? "" : '<script src="carom.global.js"></script>';
    await page.setContent((script + code).replace(/src="(?:[^"]*\/)?([^"/]*\.js)"/g, 'src="/dist/$1"'));
    await page.waitForSelector("canvas");
  },
};

for (const name of pages.filter((page) => page.endsWith(".md"))) {
  const samples = [...readFileSync(join(web, "..", name), "utf8").matchAll(/^```(js|jsx|html)\n(.*?)^```/gms)];
  for (const [index, [, language, code]] of samples.entries()) {
    test(`${name}, sample ${index + 1}`, () => assert.doesNotReject(runners[language](code)));
  }
}
