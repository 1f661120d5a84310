export * from "./mount.js";
export * from "./records.js";
export type * from "./scene.js";
export type * from "./view/types.js";
export * from "./world.js";
