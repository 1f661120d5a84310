/** The build compiles the CMake target of this name in `bindings/wasm` and inlines it; gzipped after `.gz`. */
declare module "wasm:*" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
