// Elements of the page that move as discs. They stay where they are in the document, and only their styles change.
import { toLocal } from "../page/local-point.js";
import type { Vec2 } from "../scene.js";
import type { World } from "../world.js";
import type { Mapping } from "./framing.js";
import { fits, isCovered, type Outline, searchAround } from "./obstacles.js";

/** Bodies that found no room at first enter this many seconds apart. */
const entryInterval = 0.1;
const triesPerEntry = 20;
/** A body enters with up to this many CSS pixels per second, so that a neat grid of them does not stay stacked. */
const entrySpeed = 150;

const takenStyles = [
  "position",
  "left",
  "top",
  "margin",
  "translate",
  "rotate",
  "opacity",
  "pointerEvents",
  "touchAction",
  "transitionProperty",
] as const;

interface Body {
  element: HTMLElement;
  /** The styles that it had before. */
  ownStyle: Partial<CSSStyleDeclaration>;
  /** Its disc. It has none while it waits for room. */
  id?: number;
  /** Where the page had laid it out, until it has tried to enter there. Like the rest, this is in CSS pixels. */
  laidOutAt?: Vec2;
  /** Where its centre would be without its `shift`. */
  home: Vec2;
  shift: Vec2;
  radius: number;
}

export class Bodies {
  readonly #world: World;
  readonly #canvas: HTMLCanvasElement;
  readonly #host: HTMLElement;
  readonly #bodies = new Map<Node, Body>();
  #ownMinHeight: string | undefined;
  #untilEntry = 0;

  constructor(world: World, canvas: HTMLCanvasElement, host: HTMLElement) {
    this.#world = world;
    this.#canvas = canvas;
    this.#host = host;
  }

  get ids(): number[] {
    return [...this.#bodies.values()].flatMap(({ id }) => id ?? []);
  }

  has(node: Node): boolean {
    return this.#bodies.has(node);
  }

  elementOf(id: number): HTMLElement | undefined {
    return [...this.#bodies.values()].find((body) => body.id === id)?.element;
  }

  /** Takes over these elements, lets go of any others, and measures them all. */
  follow(elements: HTMLElement[], mapping: Mapping, draggable: boolean): void {
    const wanted = new Set(elements);
    for (const body of this.#bodies.values()) if (!wanted.has(body.element)) this.#release(body);
    this.#take(elements.filter((element) => !this.has(element)));
    for (const body of this.#bodies.values()) {
      const { element, shift, id } = body;
      const [x, y] = this.#centreOf(element);
      body.home = [x - shift[0], y - shift[1]];
      body.radius = Math.max(element.offsetWidth, element.offsetHeight) / 2;
      const disc = id === undefined ? undefined : this.#world.disc(id);
      if (disc && Math.abs(disc.radius * mapping.scale - body.radius) > 0.25) {
        if (!body.radius || !fits(() => this.#world.replace(id!, sizeOf(body, mapping)))) this.#world.remove(id!);
      }
    }
    for (const { element, ownStyle } of this.#bodies.values())
      element.style.touchAction = draggable ? "none" : ownStyle.touchAction!;
  }

  /**
   * Lets waiting bodies in: where they were laid out, or else one by one from the side that gravity pulls away from.
   * No time passes in a `still` picture, so there they enter at once, wherever there is room. Returns whether any may yet enter.
   */
  admit(seconds: number, still: boolean, mapping: Mapping, outlines: Outline[], [gx, gy]: readonly number[]): boolean {
    const world = this.#world;
    const { offsetWidth: width, offsetHeight: height } = this.#canvas;
    let changed = false;
    this.#untilEntry -= seconds;
    for (const body of this.#bodies.values()) {
      if (body.id !== undefined && !world.disc(body.id)) body.id = undefined;
      const { id, radius, laidOutAt } = body;
      if (id !== undefined || !radius || 2 * radius > Math.min(width, height)) continue;
      const enterAt = (place: Vec2): boolean => {
        const [x, y] = mapping.toWorld(place);
        const [vx, vy] = [0, 0].map(() => ((2 * Math.random() - 1) * entrySpeed) / mapping.scale);
        return (
          !isCovered(outlines, place) && fits(() => (body.id = world.add({ x, y, vx, vy, ...sizeOf(body, mapping) })))
        );
      };
      /** `pull` is gravity's part along the side, in the canvas's direction. */
      const along = (side: number, pull: number, across: number): number =>
        radius + 1 + (side - 2 * radius - 2) * (Math.abs(pull) > Math.abs(across) ? +(pull < 0) : Math.random());
      body.laidOutAt = undefined;
      if (laidOutAt && (still ? searchAround(laidOutAt, radius / 2, 500, enterAt) : enterAt(laidOutAt))) {
        changed = true;
      } else if (!still && this.#untilEntry <= 0) {
        this.#untilEntry = entryInterval;
        for (let tries = 0; tries < triesPerEntry && body.id === undefined; tries++)
          enterAt([along(width, gx, gy), along(height, -gy, gx)]);
        changed ||= body.id !== undefined;
      }
    }
    return changed;
  }

  /** Runs a change of scene that may shift the ids. Discs that were added keep their order at the end of the list. */
  keepThrough(change: () => void): void {
    const before = this.#world.ids;
    change();
    const after = this.#world.ids;
    for (const body of this.#bodies.values()) {
      const index = body.id === undefined ? -1 : before.lastIndexOf(body.id);
      body.id = index < 0 ? undefined : after[index + after.length - before.length];
    }
  }

  /** Sends every body back to wait. With `remove` their discs go too, which otherwise have gone with their world. */
  dismiss(remove: boolean, mapping: Mapping): void {
    for (const body of this.#bodies.values()) {
      const disc = remove && body.id !== undefined && this.#world.disc(body.id);
      if (disc) {
        body.laidOutAt = mapping.toCanvas([disc.x, disc.y]);
        this.#world.remove(body.id!);
      }
      body.id = undefined;
    }
  }

  /** Moves each element to its disc. One that waits is invisible until it has the focus, but a screen reader finds it. */
  show(mapping: Mapping): void {
    const { ids, positions, angles } = this.#world;
    for (const body of this.#bodies.values()) {
      const { element, id, home, ownStyle } = body;
      const index = id === undefined ? -1 : ids.lastIndexOf(id);
      const [x, y] =
        index < 0 ? [body.radius, body.radius] : mapping.toCanvas([positions[2 * index], positions[2 * index + 1]]);
      const hidden = index < 0 && !element.matches(":focus-within");
      body.shift = [x - home[0], y - home[1]];
      Object.assign(element.style, {
        translate: `${body.shift[0]}px ${body.shift[1]}px`,
        rotate: `${-(angles[index] ?? 0)}rad`,
        opacity: hidden ? "0" : ownStyle.opacity,
        pointerEvents: hidden ? "none" : ownStyle.pointerEvents,
      });
    }
  }

  /** Gives the elements their own styles back. The world is left alone, since it is about to be freed. */
  destroy(): void {
    for (const { element, ownStyle } of this.#bodies.values()) Object.assign(element.style, ownStyle);
    this.#bodies.clear();
    if (this.#ownMinHeight !== undefined) this.#host.style.minHeight = this.#ownMinHeight;
  }

  #centreOf(element: Element): Vec2 {
    const { x, y, width, height } = element.getBoundingClientRect();
    return toLocal(this.#canvas, x + width / 2, y + height / 2);
  }

  #take(elements: HTMLElement[]): void {
    if (!elements.length) return;
    const heightBefore = getComputedStyle(this.#host).height;
    const transitions = elements.map((element) => {
      const ownStyle = Object.fromEntries(takenStyles.map((name) => [name, element.style[name]]));
      this.#bodies.set(element, {
        element,
        ownStyle,
        laidOutAt: this.#centreOf(element),
        home: [0, 0],
        shift: [0, 0],
        radius: 0,
      });
      return getComputedStyle(element).transitionProperty;
    });
    elements.forEach(({ style }, index) => {
      // A transition of our own properties would make the element lag behind its disc.
      style.transitionProperty = transitions[index]
        .replace(/\ball\b/, "transform,scale,opacity,filter,color,background,box-shadow")
        .replace(/\b(translate|rotate)\b/g, "x");
      Object.assign(style, {
        position: "absolute",
        left: "0",
        top: "0",
        margin: "0",
        translate: "none",
        rotate: "none",
      });
    });
    // A host that owed its height to the bodies keeps it.
    if (getComputedStyle(this.#host).height === heightBefore) return;
    this.#ownMinHeight ??= this.#host.style.minHeight;
    this.#host.style.minHeight = heightBefore;
  }

  #release({ element, ownStyle, id }: Body): void {
    if (id !== undefined && this.#world.disc(id)) this.#world.remove(id);
    Object.assign(element.style, ownStyle);
    this.#bodies.delete(element);
  }
}

/** A body weighs by its area: one that is 20 CSS pixels across weighs 1, as a disc does by default. */
function sizeOf({ radius }: Body, { scale }: Mapping): { radius: number; mass: number } {
  // The hair's breadth lets elements that the page laid out edge to edge enter where they are.
  return { radius: (radius - 0.01) / scale, mass: (radius / 10) ** 2 };
}
