import { invalid } from "./engine/arguments.js";
import { Engine } from "./engine/engine.js";
import { sceneData } from "./engine/scene-text.js";
import { CaromError } from "./records.js";
import type { SceneSource } from "./scene.js";
import { LiveView } from "./view/live-view.js";
import { checkOptions } from "./view/options.js";
import type { MountOptions, View } from "./view/types.js";

function findParent(element: Element | ShadowRoot | string): ParentNode {
  if (typeof document === "undefined") {
    throw new CaromError("invalid_input", "mount needs a page; on a server or in a worker, use World");
  }
  const parent = typeof element === "string" ? document.querySelector(element) : element;
  if (typeof parent?.append !== "function")
    throw invalid("element", "an element, or a selector that finds one", element);
  if (parent.nodeName === "CANVAS") {
    throw new CaromError("invalid_input", "element: mount makes its own canvas, so give it the canvas's parent");
  }
  return parent;
}

/** Runs a scene on a new canvas that fills `element`, which may be given by a CSS selector. */
export async function mount(
  element: Element | ShadowRoot | string,
  scene: SceneSource,
  options: MountOptions = {},
): Promise<View> {
  const parent = findParent(element);
  checkOptions(options);
  const engine = await Engine.load();
  return new LiveView(engine, parent, sceneData(engine, scene), options);
}
