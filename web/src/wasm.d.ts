/** The build compiles the CMake target of this name in `bindings/wasm` and inlines its bytes. */
declare module "wasm:*" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
