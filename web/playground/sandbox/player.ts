import { mount, type Collision, type Scene, type SceneChanges, type View } from "carom";
import { byId, onClick, reducedMotion, setText, showProblem } from "../dom.js";
import { brief } from "../format.js";
import { Histogram } from "./histogram.js";
import { KeyboardDrag } from "./keyboard.js";
import { showReadouts } from "./readouts.js";

/** Milliseconds between readings: numbers that change faster cannot be read. */
const readingInterval = 125;
/** Scene time that a step waits for a collision. */
const stepReach = 60;
export const usualHint = "Drag a disc and throw it.";

function describeCollision(collision: Collision | undefined): string {
  if (!collision) return `No collision within ${stepReach} s.`;
  const { a, b, bIs, time } = collision;
  const other = bIs === "wall" ? `the ${["left", "right", "bottom", "top"][b]} wall` : `${bIs} ${b}`;
  return `Disc ${a} hit ${other} at ${brief(time, 6)} s.`;
}

/** The running scene, its transport buttons and its instruments. */
export class Player {
  readonly #view: View;
  readonly #histogram = new Histogram();
  readonly #keyboard: KeyboardDrag;
  #scene: Scene = {};
  #lastReading = 0;
  /** A change of scene may restart the world's own count. */
  #earlierCollisions = 0;

  static async create(): Promise<Player> {
    let player: Player | undefined = undefined;
    const view = await mount(byId("picture", HTMLElement), {}, {
      fit: "contain",
      drag: true,
      onFrame: () => player?.onFrame(),
      onError: (error) => player?.onError(error),
    });
    return (player = new Player(view));
  }

  private constructor(view: View) {
    this.#view = view;
    this.#keyboard = new KeyboardDrag(view, () => this.#refresh());
    const act = (id: string, action: () => string): void =>
      onClick(id, () => {
        try {
          setText("status", action());
        } catch (error) {
          this.onError(error as Error);
        }
        this.#refresh();
      });
    act("play", () => (view[view.paused ? "play" : "pause"](), usualHint));
    act("step", () => describeCollision(view.step(stepReach)));
    act("restart", () => (this.start(this.#scene), usualHint));

    const rate = byId("rate", HTMLSelectElement);
    rate.addEventListener("change", () => (view.rate = Number(rate.value)));
    byId("full-screen", HTMLElement).hidden = !document.fullscreenEnabled;
    onClick("full-screen", () => {
      void (document.fullscreenElement ? document.exitFullscreen() : byId("simulation", HTMLElement).requestFullscreen());
    });
    reducedMotion.addEventListener("change", () => requestAnimationFrame(() => this.#refresh()));
    setText("status", view.paused ? "Paused, as you prefer reduced motion." : usualHint);
  }

  /** As it would start, with every change so far. */
  get scene(): Scene {
    return this.#scene;
  }

  /** The picture's width over its height. */
  get aspect(): number {
    const { box } = this.#view.world;
    return box ? box.width / box.height : 16 / 10;
  }

  /** The longer side of what is shown, in the scene's units. */
  get span(): number {
    const { box } = this.#view.world;
    const { left, right } = this.#view.canvas.getBoundingClientRect();
    return box ? Math.max(box.width, box.height) : this.#view.toWorld([right, 0])[0] - this.#view.toWorld([left, 0])[0];
  }

  /** A refused scene throws and changes nothing. */
  start(scene: Scene): void {
    this.#view.restart(scene);
    this.#earlierCollisions = 0;
    this.#scene = scene;
    byId("simulation", HTMLElement).style.setProperty("--aspect", String(this.aspect));
    this.#keyboard.forget();
    this.#histogram.forget();
    this.#refresh();
  }

  /** Takes the discs over to another version of the scene, without a restart. A refusal throws and changes nothing. */
  change(scene: Scene): void {
    const collisions = this.#collisions;
    this.#view.update(changesBetween(this.#scene, scene));
    this.#earlierCollisions += collisions - this.#collisions;
    this.#scene = scene;
    this.#histogram.forget();
    this.#refresh();
  }

  get #collisions(): number {
    const { collisions, obstacleCollisions } = this.#view.world.counts;
    return this.#earlierCollisions + collisions + obstacleCollisions;
  }

  private onFrame(): void {
    this.#keyboard.draw();
    if (this.#view.paused || performance.now() - this.#lastReading >= readingInterval) this.#read();
  }

  private onError(error: Error): void {
    showProblem(`The run stopped: ${error.message}`);
    this.#refresh();
  }

  #read(): void {
    this.#lastReading = performance.now();
    showReadouts(this.#view.world, this.#scene, this.#collisions);
    this.#histogram.sample(this.#view.world, this.#scene);
  }

  #refresh(): void {
    const { paused } = this.#view;
    byId("play", HTMLElement).classList.toggle("paused", paused);
    setText("play-label", paused ? "Play" : "Pause");
    this.#keyboard.draw();
    this.#read();
  }
}

/** `update` merges, so whatever `to` lacks has to be named as undefined. */
function changesBetween(from: Scene, to: Scene): SceneChanges {
  const over = <Part extends object>(old: Part | undefined, part: Part): Part => ({
    ...Object.fromEntries(Object.keys(old ?? {}).map((key) => [key, undefined])),
    ...part,
  });
  const changes = over(from, to);
  if (to.links) changes.links = over(from.links, to.links);
  if (to.fill) changes.fill = to.fill.map((group, index) => over(from.fill?.[index], group));
  return changes;
}
