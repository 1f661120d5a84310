import { number, pair } from "../engine/arguments.js";
import type { Engine } from "../engine/engine.js";
import { sceneData, sceneText } from "../engine/scene-text.js";
import { Session } from "../engine/session.js";
import { FrameLoop } from "../page/loop.js";
import { toSurface } from "../page/pointer.js";
import { Surface } from "../page/surface.js";
import type { Collision } from "../records.js";
import type { Scene, SceneSource, Vec2 } from "../scene.js";
import { World } from "../world.js";
import { Drag } from "./drag.js";
import { aspectRatio, fills, isInPixels, Mapping, type Size, useFramed } from "./framing.js";
import { mergeScene } from "./merge.js";
import { checkOption } from "./options.js";
import { createPainter, type Painter } from "./painter.js";
import type { MountOptions, SceneChanges, View } from "./types.js";

/** Milliseconds of a frame that collisions may take. A scene that needs more runs slow, and the page stays alive. */
const runBudget = 10;
/** The height in pixels of the picture for which a scene gives its link width. */
const linkWidthBasis = 500;

export class LiveView implements View {
  readonly world: World;
  readonly #session: Session;
  readonly #options: MountOptions;
  readonly #surface: Surface;
  readonly #painter: Painter;
  readonly #loop: FrameLoop;
  #scene: Scene;
  #rate: number;
  #drag: Drag | undefined;
  #destroyed = false;

  constructor(engine: Engine, parent: ParentNode, scene: Scene, options: MountOptions) {
    this.#scene = scene;
    this.#options = { ...options };
    this.#rate = options.rate ?? 1;
    this.#surface = new Surface(parent, () => this.#guarded(() => this.#resized()), aspectRatio(scene));
    try {
      const create = (framed: Scene): number => engine.call("create", [], sceneText(engine, framed)).value;
      this.#session = new Session(engine, useFramed(scene, options.fit, this.#size(), create));
      this.#painter = createPainter(this.canvas, options.renderer, () => this.redraw());
    } catch (error) {
      this.#surface.destroy();
      throw error;
    }
    this.world = World.around(this.#session);
    const frame = (seconds: number): void => this.#guarded(() => this.#frame(seconds));
    this.#loop = new FrameLoop(this.canvas, frame, options.reducedMotion !== "ignore");
    this.maxFps = options.maxFps ?? Infinity;
    this.drag = options.drag ?? false;
    if (options.paused) this.pause();
    this.#adopt(scene);
    this.#guarded(() => this.#paint());
  }

  get scene(): Scene {
    return structuredClone(this.#scene);
  }

  get canvas(): HTMLCanvasElement {
    return this.#surface.canvas;
  }

  get renderer(): View["renderer"] {
    return this.#painter.kind;
  }

  get paused(): boolean {
    return this.#destroyed || this.#loop.paused;
  }

  get rate(): number {
    return this.#rate;
  }

  set rate(rate: number) {
    this.#rate = checkOption("rate", rate);
  }

  get maxFps(): number {
    return this.#loop.maxFps;
  }

  set maxFps(maxFps: number) {
    this.#loop.maxFps = checkOption("maxFps", maxFps);
  }

  get drag(): boolean {
    return this.#drag !== undefined;
  }

  set drag(on: boolean) {
    if (checkOption("drag", on) === this.drag || this.#destroyed) return;
    this.#drag?.destroy();
    this.#drag = on ? new Drag(this, this.#session, this.#surface, () => this.#mapping()) : undefined;
  }

  pause(): void {
    this.#loop.pause();
  }

  play(): void {
    this.#loop.play();
  }

  update(changes: SceneChanges): void {
    this.#swap("update", mergeScene(this.#scene, changes));
  }

  restart(scene: SceneSource = this.#scene): void {
    this.#swap("restart", scene);
  }

  step(within = 60): Collision | undefined {
    const collision = this.world.advanceToNextCollision(this.world.time + number("within", within));
    this.pause();
    this.redraw();
    return collision;
  }

  redraw(): void {
    this.#loop.redraw();
  }

  toWorld(client: Vec2): Vec2 {
    return this.#mapping().toWorld(toSurface(this.#surface, ...pair("client", client)));
  }

  toClient(point: Vec2): Vec2 {
    const [x, y] = this.#mapping().toCanvas(pair("point", point));
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const size = this.#size();
    return [left + (x * width) / size.width, top + (y * height) / size.height];
  }

  destroy(): void {
    if (this.#destroyed) return;
    this.drag = false;
    this.#destroyed = true;
    this.#loop.destroy();
    this.#painter.destroy();
    this.#surface.destroy();
    this.#session.free();
  }

  #swap(how: "restart" | "update", source: SceneSource): void {
    const scene = sceneData(this.#session.engine, source);
    this.#load(how, scene);
    this.#adopt(scene);
    this.redraw();
  }

  #load(how: "restart" | "update", scene: Scene): void {
    const session = this.#session;
    useFramed(scene, this.#options.fit, this.#size(), (framed) => session.swap(how, sceneText(session.engine, framed)));
    this.#drag?.release();
  }

  #adopt(scene: Scene): void {
    this.#scene = scene;
    const { canvas } = this;
    canvas.style.aspectRatio = String(aspectRatio(scene));
    // A scene with no description is decoration, which a screen reader should pass over.
    canvas.role = scene.description ? "img" : "presentation";
    canvas.ariaLabel = scene.description ?? null;
  }

  #resized(): void {
    if (fills(this.#scene, this.#options.fit)) {
      try {
        this.#load("update", this.#scene);
      } catch {
        // The discs do not fit the new shape, so the box that they have is shown whole.
      }
    }
    this.#paint();
  }

  #frame(seconds: number): void {
    this.#drag?.steer(seconds);
    if (seconds > 0) this.#session.change("advanceWithin", [this.world.time + seconds * this.#rate, runBudget]);
    this.#options.onFrame?.(this);
    this.#paint();
  }

  #paint(): void {
    if (this.#destroyed || !this.#surface.width) return;
    const box = isInPixels(this.#scene, this.#options.fit) && this.world.box;
    this.#painter.paint(this.#session, box ? linkWidthBasis / box.height : 1);
  }

  /** A fault would come again in every frame, so the view pauses. */
  #guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.pause();
      (this.#options.onError ?? reportError)(error as Error);
    }
  }

  /** An element that has never been shown is taken to be as large as the window. */
  #size(): Size {
    return this.#surface.width ? this.#surface : { width: innerWidth || 800, height: innerHeight || 600 };
  }

  #mapping(): Mapping {
    return new Mapping(this.#session.read("shown").numbers, this.#size());
  }
}
