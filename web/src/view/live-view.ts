import { number, pair } from "../engine/arguments.js";
import type { Engine } from "../engine/engine.js";
import { sceneData } from "../engine/scene-text.js";
import { fromLocal, toLocal } from "../page/local-point.js";
import { FrameLoop } from "../page/loop.js";
import { Surface } from "../page/surface.js";
import type { Collision } from "../records.js";
import type { SceneSource, Vec2 } from "../scene.js";
import { World } from "../world.js";
import { drawOver } from "./canvas-painter.js";
import { CssColors } from "./css-colors.js";
import { Drag } from "./drag.js";
import { readDrawList } from "./draw-list.js";
import { aspectRatio, fills, fitOf, followsElement, isInPixels, type Mapping, type Size } from "./framing.js";
import { Images } from "./images.js";
import { mergeScene } from "./merge.js";
import { checkOption, checkOptions, optionNames } from "./options.js";
import { PageElements } from "./page-elements.js";
import { createPainter, type Painter } from "./painter.js";
import { isWeightless, PointerField } from "./pointer-field.js";
import { Stage } from "./stage.js";
import type { MountOptions, MountScene, SceneChanges, View, ViewScene } from "./types.js";

/** Collisions may take this many milliseconds of a frame. A scene that needs more runs slow, and the page stays alive. */
const runBudget = 10;
/** The view rests when nothing has moved for this many seconds. */
const restDelay = 0.5;
/** Each frame has this share in the pace. */
const paceSmoothing = 0.3;

export class LiveView implements View {
  readonly world: World;
  readonly #options: MountOptions;
  readonly #surface: Surface;
  readonly #colors: CssColors;
  readonly #stage: Stage;
  readonly #painter: Painter;
  readonly #loop: FrameLoop;
  readonly #elements: PageElements | undefined;
  #pointer: PointerField | undefined;
  #images: Images | undefined;
  #scene!: ViewScene;
  #weightless = true;
  #stillFor = 0;
  #rate = 1;
  /** The share of the rate that recent frames have reached. */
  #pace = 1;
  #follow: number | undefined;
  #drag: Drag | undefined;
  #warnedOfLinks = false;
  #destroyed = false;

  constructor(engine: Engine, parent: ParentNode, source: MountScene | string, given: MountOptions) {
    const scene: ViewScene = sceneData(engine, source as SceneSource);
    const usesPage = !!(given.bodies || given.obstacles);
    const options = (this.#options = { ...given, fit: fitOf(given) });
    const redraw = (): void => this.redraw();
    this.#surface = new Surface(
      parent,
      () => this.#guarded(() => this.#resized()),
      aspectRatio(scene),
      !fills(scene, options.fit),
    );
    this.#colors = new CssColors(this.canvas, () => this.#guarded(() => this.update({})));
    try {
      this.#stage = new Stage(engine, scene, options, this.#colors, this.#size());
      this.#painter = createPainter(this.canvas, options.renderer, !!(options.images ?? options.onDraw), redraw);
    } catch (error) {
      this.#colors.destroy();
      this.#surface.destroy();
      throw error;
    }
    this.world = World.around(this.#stage.session);
    const frame = (seconds: number): void => this.#guarded(() => this.#frame(seconds));
    this.#loop = new FrameLoop(this.canvas, frame, options.reducedMotion !== "ignore");
    this.#stage.session.onChange = () => this.#loop.wake();
    this.#elements = usesPage ? new PageElements(this.world, this.canvas, options, redraw) : undefined;
    this.#adopt(scene);
    this.#applyOptions({});
    this.#guarded(() => {
      this.#followPage(0);
      this.#paint();
    });
  }

  get scene(): View["scene"] {
    return JSON.parse(JSON.stringify(this.#scene)) as View["scene"];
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
    this.#loop.wake();
  }

  get maxFps(): number {
    return this.#loop.maxFps;
  }

  set maxFps(maxFps: number) {
    this.#loop.maxFps = checkOption("maxFps", maxFps);
  }

  get follow(): number | undefined {
    return this.#follow;
  }

  set follow(id: number | undefined) {
    this.#follow = id === undefined ? id : checkOption("follow", id);
    this.redraw();
  }

  get drag(): boolean {
    return this.#drag !== undefined;
  }

  set drag(on: boolean) {
    if (checkOption("drag", on) === this.drag || this.#destroyed) return;
    this.#drag?.destroy();
    const isBody = (target: EventTarget): boolean => !!this.#elements?.bodies.has(target as Node);
    this.#drag = on ? new Drag(this, this.#stage.session, this.#surface, () => this.#mapping(), isBody) : undefined;
    this.#elements?.invalidate();
    this.#loop.wake();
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

  restart(scene: MountScene | string = this.#scene): void {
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
    return this.#mapping().toWorld(toLocal(this.canvas, ...pair("client", client)));
  }

  toCanvas(point: Vec2): Vec2 {
    return this.#mapping().toCanvas(pair("point", point));
  }

  toClient(point: Vec2): Vec2 {
    return fromLocal(this.canvas, ...this.toCanvas(point));
  }

  destroy(): void {
    if (this.#destroyed) return;
    this.drag = false;
    this.#destroyed = true;
    const parts = [this.#loop, this.#pointer, this.#elements, this.#painter, this.#colors, this.#surface, this.#stage];
    for (const part of parts) part?.destroy();
  }

  /** Takes new values for the options that `fixedOptions` leaves out. One that is left out takes its default. */
  configure(options: MountOptions): void {
    checkOptions(options);
    const before = { ...this.#options };
    const cleared = Object.fromEntries(optionNames.map((name) => [name, undefined]));
    Object.assign(this.#options, cleared, options, { fit: before.fit });
    if (!this.#destroyed) this.#applyOptions(before);
  }

  /** Acts only on the options that differ from those `before`, so that what the page has set on the view stays. */
  #applyOptions(before: MountOptions): void {
    const { pointer, images, onCollision, onFrame, onDraw, follow, rate, maxFps, drag, paused, bodies, obstacles } = this.#options;
    const redraw = (): void => this.redraw();
    if (JSON.stringify([pointer, images]) !== JSON.stringify([before.pointer, before.images])) {
      this.#pointer?.destroy();
      this.#pointer = pointer && new PointerField(pointer, this.#surface, this.world, redraw);
      this.#images = images ? new Images([images].flat(), redraw) : undefined;
      redraw();
    }
    if (bodies !== before.bodies || obstacles !== before.obstacles) {
      this.#elements?.invalidate();
      redraw();
    }
    if (!onCollision !== !before.onCollision) this.world.recordCollisions(!!onCollision);
    if (onFrame && !before.onFrame) this.#loop.wake();
    if (onDraw !== before.onDraw) redraw();
    if (follow !== before.follow) this.follow = follow;
    if (rate !== before.rate) this.rate = rate ?? 1;
    if (maxFps !== before.maxFps) this.maxFps = maxFps ?? Infinity;
    if (drag !== before.drag) this.drag = drag ?? false;
    if (paused && !before.paused) this.pause();
    if (before.paused && !paused) this.play();
  }

  #swap(how: "restart" | "update", source: MountScene | string): void {
    const scene: ViewScene = sceneData(this.#stage.session.engine, source as SceneSource);
    this.#reload(() => this.#stage.load(how, scene, this.#elements?.terrain));
    if (how === "restart") this.#elements?.bodies.dismiss(false, this.#mapping());
    this.#pointer?.reset();
    this.#adopt(scene);
    this.redraw();
  }

  /** Runs a change of the engine's scene, and mends what refers to the discs. */
  #reload(change: () => void): void {
    const elements = this.#elements;
    if (elements) elements.bodies.keepThrough(change);
    else change();
    this.#drag?.release();
    this.#stillFor = 0;
    elements?.invalidate();
    elements?.terrain.clear(this.world, this.#mapping());
    elements?.bodies.evict(elements.terrain, this.#mapping());
  }

  #adopt(scene: ViewScene): void {
    this.#scene = scene;
    this.#weightless = isWeightless(scene);
    const { canvas } = this;
    canvas.style.aspectRatio = String(aspectRatio(scene));
    // A scene with no description is decoration, which a screen reader should pass over.
    canvas.setAttribute("role", scene.description ? "img" : "presentation");
    if (scene.description) canvas.setAttribute("aria-label", scene.description);
    else canvas.removeAttribute("aria-label");
  }

  /** If the discs do not fit, the bodies leave to enter again, and failing that the box as it is is shown whole. */
  #refit(): void {
    const elements = this.#elements;
    for (const withBodies of elements ? [true, false] : [true]) {
      try {
        if (!withBodies) elements?.bodies.dismiss(true, this.#mapping());
        return this.#reload(() =>
          this.#stage.refit(this.#scene, this.#size(), elements?.terrain, withBodies && !!elements),
        );
      } catch (error) {
        if ((error as { kind?: string }).kind === "system") throw error;
      }
    }
  }

  #resized(): void {
    this.#elements?.invalidate();
    if (followsElement(this.#scene, this.#options.fit)) this.#refit();
    this.#followPage(0);
    this.#paint();
    this.#loop.wake();
  }

  /** Returns whether anything changed. */
  #followPage(seconds: number): boolean {
    const elements = this.#elements;
    if (!elements || !this.canvas.offsetWidth) return false;
    const moved = elements.refresh(this.#mapping(), this.drag);
    if (moved) this.#refit();
    const gravity = this.#scene.gravity ?? [0, 0];
    return elements.bodies.admit(seconds, this.paused, this.#mapping(), elements.terrain, gravity) || moved;
  }

  #frame(seconds: number): void {
    const changed = this.#followPage(seconds);
    this.#drag?.steer(seconds, this.#pace);
    if (seconds > 0 && this.#rate > 0) {
      this.#pointer?.act(seconds, this.#rate, this.#mapping(), this.#weightless, this.#reachable());
    }
    if (seconds > 0) this.#advance(seconds * this.#rate);
    this.#reportCollisions();
    if (!this.#destroyed) this.#options.onFrame?.(this);
    if (this.#destroyed) return;
    this.#paint();

    const busy = changed || this.#options.onFrame || this.#drag?.holding;
    const still = !busy && this.#stage.session.read("isStill").value;
    this.#stillFor = still ? this.#stillFor + seconds : 0;
    // Trails have to fade first. A frame that took no time cannot tell whether gravity is about to move the discs.
    if (seconds > 0 && this.#stillFor > restDelay + (this.#scene.trails ?? 0) / (this.#rate || Infinity))
      this.#loop.rest();
  }

  #advance(duration: number): void {
    const from = this.world.time;
    this.#stage.session.change("advanceWithin", [from + duration, runBudget]);
    if (duration) this.#pace += ((this.world.time - from) / duration - this.#pace) * paceSmoothing;
  }

  /** Tells which discs the pointer must leave alone, since a hand may be reaching for them. */
  #reachable(): (id: number) => boolean {
    if (this.#pointer?.sweeping && !this.#drag?.holding) return () => false;
    const clickable = new Set(this.#elements?.bodies.clickableIds);
    return (id) => this.drag || clickable.has(id);
  }

  #reportCollisions(): void {
    const { onCollision, collisionThreshold = 0 } = this.#options;
    if (!onCollision) return;
    const bodies = this.#elements?.bodies;
    for (const collision of this.world.takeCollisions()) {
      const { a, b, bIs, normal, aBefore, bBefore } = collision;
      const speed = (aBefore[0] - bBefore[0]) * normal[0] + (aBefore[1] - bBefore[1]) * normal[1];
      if (this.#destroyed || collision.left || Math.abs(speed) < collisionThreshold) continue;
      const obstacle = bIs === "segment" ? this.#stage.segmentElements[b - (this.#scene.segments?.length ?? 0)] : undefined;
      const bElement = bIs === "disc" ? bodies?.elementOf(b) : obstacle;
      onCollision({ ...collision, speed: Math.abs(speed), aElement: bodies?.elementOf(a), bElement }, this);
    }
  }

  #paint(): void {
    if (this.#destroyed || !this.#surface.width) return;
    const { canvas, world } = this;
    const { session, segmentElements } = this.#stage;
    if (this.#follow !== undefined) session.read("follow", [this.#follow]);
    const mapping = this.#mapping();
    const bodyIds = this.#elements?.bodies.ids ?? [];
    const reach = this.#options.pointer?.links;
    const pointer = reach && this.#pointer?.position;
    const expected = this.renderer;
    const list = readDrawList(session, canvas, {
      renderer: expected,
      inPixels: isInPixels(this.#scene, this.#options.fit),
      hiddenSegments: segmentElements.length,
      hiddenDiscs: bodyIds,
      pointer: pointer ? [...mapping.toWorld(pointer), reach / mapping.scale] : undefined,
    });
    if (list.linksCut && !this.#warnedOfLinks) console.warn("Carom: too many links to draw, so links.distance is cut short.");
    this.#warnedOfLinks ||= list.linksCut;
    this.#painter.paint(session, list);
    // A list that was made for WebGL has its links in a form that nothing else draws.
    if (expected === "webgl" && this.renderer !== expected) return this.#paint();
    this.#images?.draw(canvas.getContext("2d")!, world, mapping, this.#surface.ratio, new Set(bodyIds));
    this.#elements?.bodies.show(mapping);
    const { onDraw } = this.#options;
    if (onDraw) drawOver(this.#surface, (context) => onDraw(context, this));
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
    return this.#stage.mapping(this.#size());
  }
}
