import type { SceneSource } from "./scene.js";
import type { MountOptions, View } from "./view/types.js";

export declare function mount(element: Element | string, scene: SceneSource, options?: MountOptions): Promise<View>;
