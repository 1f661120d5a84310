/** Set by scripts/targets/dropin.js, which explains the encoding. */
declare const PACKED_WASM: { text: string; alphabet: number[]; firstChar: number; plainChars: number };

export function wasmBytes(): Uint8Array<ArrayBuffer> {
  const { text, alphabet, firstChar, plainChars } = PACKED_WASM;
  const bytes = [];
  for (let at = 0; at < text.length; ) {
    const digit = text.charCodeAt(at++) - firstChar;
    const page = digit - plainChars + 1;
    bytes.push(alphabet[page > 0 ? page * plainChars + text.charCodeAt(at++) - firstChar : digit]);
  }
  return new Uint8Array(bytes);
}
