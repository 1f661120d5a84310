import "./element.js";

export type { CaromSceneElement } from "./element.js";
export { mount } from "./mount.js";
export * from "./records.js";
export type * from "./scene.js";
export type { MountOptions, MountScene, PointerOptions, SceneChanges, View, ViewCollision } from "./view/types.js";
export { examples, World } from "./world.js";
