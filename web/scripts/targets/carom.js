import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { bundle, dist, run, web } from "../tools.js";

/** The ES module and its types. */
export default async function buildCarom() {
  await bundle({ entryPoints: ["src/index.ts"], outfile: "dist/carom.js", keepNames: true });
  rmSync(join(dist, "types"), { recursive: true, force: true });
  run(process.execPath, "node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json");
  copyFileSync(join(web, "../LICENSE"), join(dist, "LICENSE"));
}
