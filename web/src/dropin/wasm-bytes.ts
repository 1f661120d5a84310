/** Set by scripts/targets/dropin.js, which explains the encoding. */
declare const PACKED_WASM: { text: string };

const plainDigits = 88;

export function wasmBytes(): Uint8Array<ArrayBuffer> {
  const numbers = [];
  let high = 0;
  for (const character of PACKED_WASM.text) {
    const code = character.charCodeAt(0);
    const digit = code - (code > 92 ? 36 : 35);
    if (digit < plainDigits) numbers.push(high + digit);
    high = Math.max(digit - plainDigits + 1, 0) * plainDigits;
  }
  const alphabet = numbers.splice(0, 256);
  return new Uint8Array(numbers.map((rank) => alphabet[rank]));
}
