import { readFileSync } from "node:fs";
import { buildWasm, bundle } from "../tools.js";

/** Printable ASCII from "#" on, without the backslash. */
const digits = Array.from({ length: 92 }, (_, at) => String.fromCharCode(35 + at)).filter((digit) => digit !== "\\");
const plainDigits = 88;

function spell(number) {
  const high = Math.floor(number / plainDigits);
  return (high ? digits[plainDigits + high - 1] : "") + digits[number % plainDigits];
}

/**
 * Spells bytes in ASCII, which survives any charset: the byte values from commonest to rarest, then the rank of each
 * byte. Base64 would hide repeats from gzip, by spelling the same bytes in three ways. See src/dropin/wasm-bytes.ts.
 */
function pack(bytes) {
  const counts = new Array(256).fill(0);
  for (const byte of bytes) counts[byte]++;
  const alphabet = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  return [...alphabet, ...Array.from(bytes, (byte) => alphabet.indexOf(byte))].map(spell).join("");
}

/** The replacement for particles.js. */
export default async function buildDropin() {
  await bundle({
    entryPoints: ["src/dropin/index.ts"],
    outfile: "dist/particles.min.js",
    format: "iife",
    banner: { js: "/*! Carom's drop-in for particles.js. MIT licence. */" },
    // As an object it goes first in the file. In the middle it would put the script's halves out of gzip's reach.
    define: { PACKED_WASM: JSON.stringify({ text: pack(readFileSync(buildWasm("carom_dropin"))) }) },
  });
}
