/** The build compiles bindings/wasm, and inlines the module here. */
declare module "carom.wasm.gz" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
