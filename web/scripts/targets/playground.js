import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { bundle, dist } from "../tools.js";

/** Both pages import one copy of the package. */
const sharedEngine = {
  name: "shared-engine",
  setup({ onResolve }) {
    onResolve({ filter: /^carom$/ }, () => ({ path: "./carom.js", external: true }));
  },
};

/** The static site. It needs the "carom" target first. */
export default async function buildPlayground() {
  const outdir = join(dist, "playground");
  rmSync(outdir, { recursive: true, force: true });
  await bundle({
    entryPoints: [
      { in: "playground/index.html", out: "index" },
      { in: "playground/collision.html", out: "collision" },
      { in: "playground/logo.svg", out: "logo" },
      { in: "playground/sandbox/main.ts", out: "sandbox" },
      { in: "playground/lesson/main.ts", out: "lesson" },
      { in: "playground/styles/sandbox.css", out: "sandbox" },
      { in: "playground/styles/lesson.css", out: "lesson" },
    ],
    loader: { ".html": "copy", ".svg": "copy" },
    plugins: [sharedEngine],
    outdir,
  });
  // What the embed code loads.
  await bundle({
    entryPoints: [join(dist, "carom.js")],
    outfile: join(outdir, "carom.global.js"),
    format: "iife",
    globalName: "Carom",
    keepNames: true,
  });
  for (const file of ["carom.js", "LICENSE"]) cpSync(join(dist, file), join(outdir, file));
}
