import { readFileSync } from "node:fs";
import { buildWasm, bundle } from "../tools.js";

const firstChar = 35;
const plainChars = 90;

/**
 * Spells bytes in printable ASCII, which survives any charset: the 90 commonest as one character, the others as two.
 * Base64 would hide the repeats from gzip, by spelling the same bytes in three ways. src/dropin/wasm-bytes.ts reads it.
 */
function pack(bytes) {
  const counts = new Array(256).fill(0);
  for (const byte of bytes) counts[byte]++;
  const alphabet = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const spellings = [];
  alphabet.forEach((byte, rank) => {
    const page = Math.floor(rank / plainChars);
    const digits = page ? [plainChars + page - 1, rank % plainChars] : [rank];
    spellings[byte] = String.fromCharCode(...digits.map((digit) => firstChar + digit));
  });
  return { text: Array.from(bytes, (byte) => spellings[byte]).join(""), alphabet, firstChar, plainChars };
}

/** The replacement for particles.js. */
export default async function buildDropin() {
  await bundle({
    entryPoints: ["src/dropin/index.ts"],
    outfile: "dist/particles.min.js",
    format: "iife",
    target: "es2020",
    banner: { js: "/*! Carom's drop-in for particles.js. MIT licence. */" },
    define: { PACKED_WASM: JSON.stringify(pack(readFileSync(buildWasm("carom_dropin")))) },
  });
}
