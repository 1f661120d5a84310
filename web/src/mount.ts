import { Engine } from "./engine/engine.js";
import type { Host } from "./page/dom-types.js";
import { findHost } from "./page/host.js";
import { LiveView } from "./view/live-view.js";
import { checkOptions } from "./view/options.js";
import type { MountOptions, MountScene, View } from "./view/types.js";

/** Runs a scene on a new canvas that fills `element`, which may be given by a CSS selector. */
export async function mount(element: Host, scene: MountScene | string, options: MountOptions = {}): Promise<View> {
  const parent = findHost(element, "mount");
  checkOptions(options);
  const engine = await Engine.load();
  return new LiveView(engine, parent, scene, options);
}
