// Mouse and touch. These are mouse events rather than pointer events because pages forward their own to the canvas,
// and touch events because they go on while the page scrolls.
import { toLocal } from "../page/local-point.js";
import type { Point } from "./particle.js";

interface ClientPoint {
  clientX: number;
  clientY: number;
}

/** For this many milliseconds after a tap, the browser sends mouse events for it. */
const tapEcho = 500;

/**
 * Listens on `target`, which is the canvas or the window, until `signal` aborts. The spots are CSS pixels on the
 * canvas. `onMove` gets none when the pointer leaves, and `onClick` none for a click that has no place.
 */
export function followMouse(
  canvas: HTMLCanvasElement,
  target: EventTarget,
  signal: AbortSignal,
  onMove: (spot?: Point) => void,
  onClick: (spot?: Point) => void,
): void {
  let latest: ClientPoint | undefined;
  let lastTouch = -Infinity;

  const toCanvas = (point?: ClientPoint): Point | undefined => {
    const local = point && toLocal(canvas, point.clientX, point.clientY);
    return local && { x: local[0], y: local[1] };
  };
  const moveTo = (point?: ClientPoint) => onMove(toCanvas((latest = point)));
  const listen = <Type extends keyof WindowEventMap>(
    type: Type,
    listener: (event: WindowEventMap[Type]) => void,
    on: EventTarget = target,
  ) => on.addEventListener(type, listener as EventListener, { signal, passive: true, capture: type === "scroll" });

  listen("mousemove", (event) => event.timeStamp - lastTouch > tapEcho && moveTo(event));
  listen("mouseleave", () => moveTo());
  if (target === window) listen("mouseout", (event) => event.relatedTarget ?? moveTo());
  for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"] as const) {
    listen(type, (event) => {
      lastTouch = event.timeStamp;
      moveTo(event.touches[0]);
    });
  }
  listen("scroll", () => latest && moveTo(latest), window);
  listen("click", (event) => {
    // A click made by a script or a key has no place of its own.
    const spot = toCanvas(event.detail || event.clientX || event.clientY ? event : latest);
    if (!spot || Math.min(spot.x, spot.y, canvas.offsetWidth - spot.x, canvas.offsetHeight - spot.y) >= 0)
      onClick(spot);
  });
}
