import { bundle } from "../tools.js";

/** The replacement for particles.js. */
export default async function buildDropin() {
  await bundle({
    entryPoints: ["src/dropin/index.ts"],
    outfile: "dist/particles.min.js",
    smallEngine: "carom_dropin",
    format: "iife",
    banner: { js: "/*! Carom's drop-in for particles.js. MIT licence. */" },
  });
}
