import type { Surface } from "./surface.js";

/** From viewport pixels to CSS pixels from the surface's top left corner, through any CSS scaling. */
export function toSurface(surface: Surface, clientX: number, clientY: number): [x: number, y: number] {
  const { left, top, width, height } = surface.canvas.getBoundingClientRect();
  return [((clientX - left) * surface.width) / (width || 1), ((clientY - top) * surface.height) / (height || 1)];
}

/** Follows the mouse, or the first finger, over `target`: the canvas, or the window for a background. */
export class Pointer {
  readonly #surface: Surface;
  readonly #life = new AbortController();
  #latest: PointerEvent | undefined;

  /** `onEvent` hears each pointer event and click, after `position` has taken it in. */
  constructor(surface: Surface, target: EventTarget, onEvent?: (event: PointerEvent) => void) {
    this.#surface = surface;
    const listen = (event: Event): void => this.#hear(event as PointerEvent, target, onEvent);
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerout", "click"]) {
      target.addEventListener(type, listen, { signal: this.#life.signal });
    }
  }

  /** CSS pixels from the surface's top left corner, measured now and so right after scrolling. Absent when away. */
  get position(): [x: number, y: number] | undefined {
    return this.#latest && toSurface(this.#surface, this.#latest.clientX, this.#latest.clientY);
  }

  destroy(): void {
    this.#life.abort();
  }

  #hear(event: PointerEvent, target: EventTarget, onEvent?: (event: PointerEvent) => void): void {
    if (event.type !== "click") {
      if (!event.isPrimary) return;
      // A lifted finger also sends pointerout. Over the window, one that names a next element has not left.
      const left = event.type === "pointerout" && !(target === window && event.relatedTarget);
      this.#latest = left || event.type === "pointercancel" ? undefined : event;
    }
    onEvent?.(event);
  }
}
