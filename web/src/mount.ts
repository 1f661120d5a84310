import { explainLoss, loadEngine } from "./engine/load.js";
import type { Host } from "./page/dom-types.js";
import { findHost } from "./page/host.js";
import { checkOptions } from "./view/options.js";
import { showPreview } from "./view/preview.js";
import type { MountOptions, MountScene, View } from "./view/types.js";

/** Runs a scene on a new canvas that fills `element`, which may be given by a CSS selector. */
export async function mount(element: Host, scene: MountScene | string, options: MountOptions = {}): Promise<View> {
  const parent = findHost(element, "mount");
  checkOptions(options);
  const loading = loadEngine();
  const preview = showPreview(parent, scene, options);
  // A bundler gives the view's code a later file too, which is not to hold up the first picture.
  const viewCode = preview.tried.then(() => import("./view/live-view.js")).catch(explainLoss);
  const [engine, { LiveView }] = await Promise.all([loading, viewCode]).catch((error: unknown) => {
    preview.end();
    throw error;
  });
  // Nothing is awaited between the two, so the browser never shows the element empty.
  preview.end();
  return new LiveView(engine, parent, scene, options);
}
