// Mouse and touch. These are mouse events rather than pointer events because pages forward their own to the canvas,
// and touch events because they go on while the page scrolls.
import type { Live } from "./field.js";
import type { Point } from "./particle.js";

interface ClientPoint {
  clientX: number;
  clientY: number;
}

/** Milliseconds after a tap in which the browser sends mouse events for it. */
const tapEcho = 500;

/** Keeps `interactivity.mouse` and `.status` up to date until `signal` aborts. */
export function followPointer(live: Live, signal: AbortSignal, onClick: (spot: Point | undefined) => void): void {
  const { canvas, interactivity } = live;
  const target = (interactivity.el = interactivity.detect_on === "window" ? window : canvas.el);
  let latest: ClientPoint | undefined;
  let lastTouch = -Infinity;

  const toCanvas = ({ clientX, clientY }: ClientPoint): Point => {
    const { left, top, width, height } = canvas.el.getBoundingClientRect();
    return { x: ((clientX - left) * canvas.w) / (width || 1), y: ((clientY - top) * canvas.h) / (height || 1) };
  };
  const moveTo = (point?: ClientPoint) => {
    latest = point;
    const spot = point && toCanvas(point);
    interactivity.mouse.pos_x = spot?.x ?? null;
    interactivity.mouse.pos_y = spot?.y ?? null;
    interactivity.status = spot ? "mousemove" : "mouseleave";
  };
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
    const point = event.detail || event.clientX || event.clientY ? event : latest;
    const spot = point && toCanvas(point);
    if (spot && (spot.x < 0 || spot.y < 0 || spot.x > canvas.w || spot.y > canvas.h)) return;
    Object.assign(interactivity.mouse, { click_pos_x: spot?.x, click_pos_y: spot?.y, click_time: Date.now() });
    onClick(spot);
  });
}
