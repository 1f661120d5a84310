import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildWasm, bundle, dist, run, web } from "../tools.js";

/** The ES module and its types. */
export default async function buildCarom() {
  // A server's compression does poorly on base64, so the module is compressed before it is encoded.
  const module = buildWasm("carom");
  writeFileSync(`${module}.gz`, gzipSync(readFileSync(module), { level: 9 }));
  await bundle({
    entryPoints: ["src/index.ts"],
    outfile: "dist/carom.js",
    alias: { "carom.wasm.gz": `${module}.gz` },
    loader: { ".gz": "binary" },
    banner: { js: "/*! Carom. MIT licence. */" },
    keepNames: true,
  });
  rmSync(join(dist, "types"), { recursive: true, force: true });
  run(process.execPath, "node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json");
  copyFileSync(join(web, "../LICENSE"), join(dist, "LICENSE"));
}
