// scripts/tools.js builds the modules of bindings/wasm under these names.
declare module "packed:*" {
  const packed: import("./wasm/unpack.js").Packed;
  export default packed;
}
