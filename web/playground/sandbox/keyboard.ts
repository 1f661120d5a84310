// Drag and throw without a pointer: choose a disc, pick it up, carry it, let go.
import { CaromError, type View } from "carom";
import { arrowKeys, byId, setAttributes, setText } from "../dom.js";
import { length, minus, plus, times, turned, direction, type Vector } from "../vector.js";

/** A throw covers the distance carried this many times a second. */
const throwRate = 4;
/** Pixels per key press. */
const stride = 12;

const choosing = "Arrow keys choose a disc. Enter picks it up. Space pauses.";
const carrying = "Arrow keys carry it. Enter throws it on that way. Escape puts it down.";

export class KeyboardDrag {
  readonly #stage = byId("stage", HTMLElement);
  readonly #view: View;
  readonly #onChange: () => void;
  #id: number | undefined;
  /** Where the disc was picked up. The world waits while it is carried. */
  #grip: { from: Vector; wasPaused: boolean } | undefined;

  constructor(view: View, onChange: () => void) {
    this.#view = view;
    this.#onChange = onChange;
    this.#stage.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey || !this.#press(event.key)) return;
      event.preventDefault();
      onChange();
    });
    this.#stage.addEventListener("focus", () => this.draw());
    this.#stage.addEventListener("blur", () => this.#letGo(0));
    this.forget();
  }

  /** For when the world is replaced. */
  forget(): void {
    this.#id = this.#grip = undefined;
    setText("keys", choosing);
  }

  /** Keeps the ring on the chosen disc. */
  draw(): void {
    if (document.activeElement !== this.#stage) return;
    const disc = this.#chosen();
    byId("cursor", SVGSVGElement).classList.toggle("aimed", disc !== undefined);
    if (!disc) return;
    const { x, y } = this.#toStage(disc);
    const r = this.#toStage({ x: disc.x + disc.radius, y: disc.y }).x - x + 5;
    const ahead = this.#toStage(plus(disc, minus(disc, this.#grip?.from ?? disc)));
    for (const id of ["cursor-ring", "cursor-shade"]) setAttributes(byId(id, SVGElement), { cx: x, cy: y, r });
    setAttributes(byId("cursor-throw", SVGElement), { x1: x, y1: y, x2: ahead.x, y2: ahead.y });
  }

  #toStage({ x, y }: Vector): Vector {
    const [clientX, clientY] = this.#view.toClient([x, y]);
    return minus({ x: clientX, y: clientY }, this.#stage.getBoundingClientRect());
  }

  /** At first, and if its disc has gone, the largest. */
  #chosen(): (Vector & { id: number; radius: number }) | undefined {
    const { world } = this.#view;
    if (this.#id === undefined || !world.disc(this.#id)) {
      const { radii, ids } = world;
      if (ids.length === 0) return undefined;
      this.#id = ids[radii.reduce((best, radius, index) => (radius > radii[best] ? index : best), 0)];
    }
    const disc = world.disc(this.#id);
    return disc && { ...disc, id: this.#id };
  }

  /** Tells whether the key meant anything. */
  #press(key: string): boolean {
    const view = this.#view;
    const disc = this.#chosen();
    const arrow = arrowKeys[key];
    if (key === " " && !this.#grip) view[view.paused ? "play" : "pause"]();
    else if (!disc) return false;
    else if (arrow && this.#grip) this.#carry(disc.id, disc, arrow);
    else if (arrow) this.#chooseNext(disc, arrow);
    else if (this.#grip && ["Enter", " ", "Escape"].includes(key)) this.#letGo(key === "Escape" ? 0 : throwRate);
    else if (key === "Enter") this.#pickUp(disc);
    else return false;
    return true;
  }

  #chooseNext(from: Vector, towards: Vector): void {
    const { ids, positions } = this.#view.world;
    let best = Infinity;
    ids.forEach((id, index) => {
      const offset = turned(minus({ x: positions[2 * index], y: positions[2 * index + 1] }, from), -direction(towards));
      const cost = offset.x + 2 * Math.abs(offset.y);
      if (offset.x > 1e-6 * length(offset) && cost < best) [best, this.#id] = [cost, id];
    });
  }

  #pickUp(from: Vector): void {
    this.#grip = { from, wasPaused: this.#view.paused };
    this.#view.pause();
    setText("keys", carrying);
  }

  /** Hops over whatever is in the way, as far as the edge of the picture. */
  #carry(id: number, from: Vector, towards: Vector): void {
    const view = this.#view;
    const pixel = view.toWorld([1, 0])[0] - view.toWorld([0, 0])[0];
    for (let strides = 1; ; strides++) {
      const to = plus(from, times(towards, strides * stride * pixel));
      const { x, y } = this.#toStage(to);
      if (!(x > 0 && y > 0 && x < this.#stage.clientWidth && y < this.#stage.clientHeight)) break;
      try {
        view.world.move(id, [to.x, to.y]);
        view.redraw();
        setText("keys", carrying);
        return;
      } catch (error) {
        if (!(error instanceof CaromError)) throw error;
      }
    }
    setText("keys", "There is no room that way.");
  }

  #letGo(rate: number): void {
    const grip = this.#grip;
    const disc = grip && this.#chosen();
    if (!grip || !disc) return;
    const view = this.#view;
    const { x, y } = times(minus(disc, grip.from), rate / view.rate);
    view.world.redirect(disc.id, [x, y]);
    view.redraw();
    if (!grip.wasPaused) view.play();
    this.#grip = undefined;
    setText("keys", choosing);
    this.#onChange();
  }
}
