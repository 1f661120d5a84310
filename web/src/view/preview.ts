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

interface Preview {
  /** It settles once the picture has been drawn or given up. */
  tried: Promise<unknown>;
  /** Takes the picture off the page, or keeps it from coming. */
  end(): void;
}

/** An element shows only its latest preview, since a page that mounts again has most likely dropped the first scene. */
const latest = new WeakMap<ParentNode, AbortController>();

function paint(engine: Engine, scene: ViewScene, options: MountOptions, surface: Surface, colors: CssColors): void {
  const stage = new Stage(engine, scene, options, colors, surface);
  try {
    const inPixels = isInPixels(scene, options.fit);
    const list = readDrawList(stage.session, surface.canvas, { renderer: "software", inPixels });
    canvasPainter(surface.canvas, options.renderer).paint(stage.session, list);
  } finally {
    stage.destroy();
  }
}

export function showPreview(parent: ParentNode, source: MountScene | string, given: MountOptions): Preview {
  const options = { ...given, fit: fitOf(given) };
  const life = new AbortController();
  latest.get(parent)?.abort();
  latest.set(parent, life);

  /** A scene that the opening cannot draw has to wait. If it is at fault, the view that follows says why. */
  function withOpening(work: (engine: Engine) => void): Promise<unknown> {
    return loadOpening()
      .then((engine) => engine && !life.signal.aborted && work(engine))
      .catch(() => {});
  }

  const tried = withOpening((first) => {
    const scene: ViewScene = sceneData(first, source as SceneSource);
    const draw = (engine: Engine): void => void (surface.width && paint(engine, scene, options, surface, colors));
    const redraw = (): void => void withOpening(draw);
    const surface = new Surface(parent, redraw, aspectRatio(scene), !fills(scene, options.fit));
    const colors = new CssColors(surface.canvas, redraw);
    life.signal.addEventListener("abort", () => [colors, surface].forEach((part) => part.destroy()));
    draw(first);
  });
  return { tried, end: () => life.abort() };
}
