// The build gives these: the engine's two parts for wasm/inflate.ts, and the particles' module for wasm/unpack.ts.
declare module "packed:opening" {
  const base64: string;
  export default base64;
}

declare module "packed:rest" {
  const base64: string;
  export default base64;
}

declare module "packed:small" {
  const packed: import("./wasm/unpack.js").Packed;
  export default packed;
}
