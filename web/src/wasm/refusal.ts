/** Says why a module of ours did not compile. The browser's own message advises `'unsafe-eval'`, which is too much. */
export function explainRefusal(error: unknown): string {
  return /unsafe-eval|content.security|CSP/i.test(String(error))
    ? "the page's Content Security Policy blocks WebAssembly: add 'wasm-unsafe-eval' to its script-src"
    : `this browser cannot run Carom's WebAssembly, which needs SIMD (${String(error)})`;
}
