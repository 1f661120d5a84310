import type { Collision } from "../records.js";
import type { Fill, Scene, SceneSource, Vec2 } from "../scene.js";
import type { World } from "../world.js";

export interface MountOptions {
  /**
   * `"contain"` shows the whole box, centred. `"fill"` makes the box follow the element: a scene's own box grows to
   * the element's proportions, and a box with no size gets the element's, in CSS pixels.
   * Default: `"contain"`, but `"fill"` for a scene that needs a box and gives no size for it.
   */
  fit?: "contain" | "fill";
  /** Start paused. */
  paused?: boolean;
  /** Scene time per second. Default: 1. */
  rate?: number;
  /** The most frames to draw per second. Default: the screen's rate. */
  maxFps?: number;
  /** Let mouse and touch drag and throw the discs. */
  drag?: boolean;
  /** `"pause"`, the default, shows a still picture to people who ask for reduced motion, until `play()` is called. */
  reducedMotion?: "pause" | "ignore";
  /** Default: `"webgl"` where there is a GPU, otherwise `"software"`. */
  renderer?: "webgl" | "software";
  /** Called in each frame, after the world has moved and before it is drawn. It may edit the world. */
  onFrame?: (view: View) => void;
  /** Called if the run fails; the view has paused. Default: report it as an uncaught error. */
  onError?: (error: Error) => void;
}

/** A scene that runs in an element. */
export interface View {
  /** The same object for the view's whole life. Call `redraw` after editing it while paused. */
  readonly world: World;
  /** A copy of the scene, with every `update` so far. */
  readonly scene: Scene;
  readonly canvas: HTMLCanvasElement;
  readonly renderer: "webgl" | "software";
  /** True also while reduced motion holds the view still. */
  readonly paused: boolean;
  /** Scene time per second. */
  rate: number;
  /** The most frames to draw per second. */
  maxFps: number;
  /** Whether mouse and touch drag and throw the discs. */
  drag: boolean;

  pause(): void;
  play(): void;
  /**
   * Changes the scene without a restart: discs keep moving from where they are. Each key given replaces the scene's,
   * except that `box`, `links`, `cloth` and each group of `fill` are merged with what they held; `undefined` removes a
   * key. A refused update throws and changes nothing.
   */
  update(changes: SceneChanges): void;
  /** Starts again at time 0, with another scene if one is given. A refused scene throws and changes nothing. */
  restart(scene?: SceneSource): void;
  /** Pauses just after the next collision and gives it, or gives nothing if none comes `within` that time (60). */
  step(within?: number): Collision | undefined;
  /** Draws again in the next frame. */
  redraw(): void;
  /** From viewport pixels, as in a pointer event's `clientX` and `clientY`, to the scene's coordinates. */
  toWorld(client: Vec2): Vec2;
  /** The inverse of `toWorld`. */
  toClient(point: Vec2): Vec2;
  /** Removes the canvas and frees the world. Calling it again does nothing. */
  destroy(): void;
}

export type SceneChanges = Omit<Scene, "fill"> & { fill?: readonly Partial<Fill>[] };
