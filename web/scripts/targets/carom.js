import { copyFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { bundle, dist, run, web } from "../tools.js";

/** The package's modules and scripts, and their types. */
export default async function buildCarom() {
  // A script tag gets one whole file. The classic script also works from file://, where modules do not load.
  const whole = { entryPoints: ["src/index.ts"], keepNames: true, banner: { js: "/*! Carom. MIT licence. */" } };
  await bundle({ ...whole, outfile: "dist/carom.js" });
  await bundle({ ...whole, outfile: "dist/carom.global.js", format: "iife", globalName: "Carom" });

  // A bundler gets a module for each source file, so that it can drop what a page does not use.
  rmSync(join(dist, "modules"), { recursive: true, force: true });
  const sources = readdirSync(join(web, "src"), { recursive: true }).filter((file) => /(?<!\.d)\.ts$/.test(file));
  await bundle({
    entryPoints: sources.map((file) => join("src", file)),
    outdir: "dist/modules",
    external: ["react", "*.js"],
    minify: false,
    minifySyntax: true,
  });

  rmSync(join(dist, "types"), { recursive: true, force: true });
  run(process.execPath, "node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json");
  copyFileSync(join(web, "../LICENSE"), join(dist, "LICENSE"));
}
