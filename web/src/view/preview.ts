// While the rest of the engine loads, its opening draws the scene as it is at time 0.
import type { Engine } from "../engine/engine.js";
import { loadOpening } from "../engine/load.js";
import { sceneData } from "../engine/scene-text.js";
import { Surface } from "../page/surface.js";
import type { SceneSource } from "../scene.js";
import { CssColors } from "./css-colors.js";
import { readDrawList } from "./draw-list.js";
import { aspectRatio, fills, fitOf, isInPixels } from "./framing.js";
import { canvasPainter } from "./painter.js";
import { Stage } from "./stage.js";
import type { MountOptions, MountScene, ViewScene } from "./types.js";

/** A scene that the opening cannot draw has to wait. If it is at fault, the view that follows says why. */
function ignoreFailure(): void {}

function show(engine: Engine, parent: ParentNode, scene: ViewScene, options: MountOptions, until: AbortSignal): void {
  const redraw = (): void => void Promise.resolve().then(draw).catch(ignoreFailure);
  const surface = new Surface(parent, redraw, aspectRatio(scene), !fills(scene, options.fit));
  const { canvas } = surface;
  const colors = new CssColors(canvas, redraw);
  until.addEventListener("abort", () => [colors, surface].forEach((part) => part.destroy()));

  function draw(): void {
    if (!surface.width || until.aborted) return;
    const stage = new Stage(engine, scene, options, colors, surface);
    try {
      const list = readDrawList(stage.session, canvas, { renderer: "software", inPixels: isInPixels(scene, options.fit) });
      canvasPainter(canvas, options.renderer).paint(stage.session, list);
    } finally {
      stage.destroy();
    }
  }
  redraw();
}

/** Gives the function that takes the picture off the page, or keeps it from coming. */
export function showPreview(parent: ParentNode, source: MountScene | string, options: MountOptions): () => void {
  const life = new AbortController();
  loadOpening()
    .then((engine) => {
      if (!engine || life.signal.aborted) return;
      show(engine, parent, sceneData(engine, source as SceneSource), { ...options, fit: fitOf(options) }, life.signal);
    })
    .catch(ignoreFailure);
  return () => life.abort();
}
