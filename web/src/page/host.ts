// Where a canvas goes in the element that hosts it.
import { CaromError, invalid } from "../error.js";

/** The canvases of ours that lie behind their host's content. */
const backdrops = new WeakSet<Node>();
const placed = new WeakSet<Node>();
/** A host needs these for a backdrop, and `ownStyles` has what it had before. */
const backdropStyles = { position: "relative", isolation: "isolate" };
const ownStyles = new WeakMap<Node, typeof backdropStyles>();

/** With size containment, the number of pixels cannot feed back into the layout. */
export const fillingStyle = "display:block;width:100%;height:100%;contain:size";

export function findHost(element: Element | ShadowRoot | string, caller: string): Element | ShadowRoot {
  if (typeof document === "undefined")
    throw new CaromError("invalid_input", `${caller} needs a page; on a server or in a worker, use World`);
  const host = typeof element === "string" ? document.querySelector(element) : element;
  if (typeof host?.append !== "function") throw invalid("element", "an element, or a selector that finds one", element);
  if (host.nodeName === "CANVAS")
    throw new CaromError("invalid_input", `element: ${caller} makes its own canvas, so give it the canvas's parent`);
  return host;
}

/**
 * Decides how a canvas that has just been added fills its host. It stays in the flow of the page if it is all that gives
 * the host a height, and otherwise lies behind the host's content. A picture with proportions of its own, which
 * `keepsShape`, also stays in the flow where the host grows to take it in. Returns false while the host is not shown.
 */
export function placeCanvas(canvas: HTMLCanvasElement, keepsShape = false): boolean {
  const parent = canvas.parentNode!;
  const host = ((parent as ShadowRoot).host ?? parent) as HTMLElement;
  if (!host.getClientRects().length) return false;
  placed.add(canvas);
  const { paddingTop, paddingBottom, position } = getComputedStyle(host);
  const innerHeight = (): number => host.clientHeight - parseFloat(paddingTop) - parseFloat(paddingBottom);
  const ours = [...parent.children].filter((child) => placed.has(child)) as HTMLElement[];
  for (const each of ours) each.style.display = "none";
  const without = innerHeight();
  canvas.style.display = "block";
  const grows = innerHeight() > without + 1;
  const filledAlready =
    Math.abs(canvas.offsetHeight - without) < 1 &&
    ours.length === parent.children.length &&
    !parent.textContent!.trim();
  for (const each of ours) each.style.display = "block";
  if (grows ? keepsShape || without < 1 : filledAlready && without >= 1) return true;

  if (!ownStyles.has(host)) ownStyles.set(host, { position: host.style.position, isolation: host.style.isolation });
  if (position === "static") host.style.position = backdropStyles.position;
  host.style.isolation = backdropStyles.isolation;
  Object.assign(canvas.style, { position: "absolute", inset: "0", zIndex: "-1" });
  backdrops.add(canvas);
  return true;
}

/** Calls `place` when a canvas that is in the flow gets content beside it, which it would push out of the host. */
export function watchContent(canvas: HTMLCanvasElement, signal: AbortSignal, place: () => void): void {
  const takesRoom = (node: Node): boolean =>
    node instanceof Element ? !placed.has(node) && !/absolute|fixed/.test(getComputedStyle(node).position) : node instanceof Text;
  const observer = new MutationObserver((records) => {
    if (canvas.isConnected && !backdrops.has(canvas) && records.some(({ addedNodes }) => [...addedNodes].some(takesRoom))) place();
  });
  observer.observe(canvas.parentNode!, { childList: true });
  signal.addEventListener("abort", () => observer.disconnect());
}

/** Takes a canvas out of the page, and gives its host its own styles back, unless the page has set others since. */
export function removeCanvas(canvas: HTMLCanvasElement): void {
  const parent = canvas.parentNode;
  canvas.remove();
  canvas.width = canvas.height = 0;
  const host = ((parent as ShadowRoot | null)?.host ?? parent) as HTMLElement;
  if (!ownStyles.has(host) || [...parent!.children].some((child) => backdrops.has(child))) return;
  for (const name of ["position", "isolation"] as const) {
    if (host.style[name] === backdropStyles[name]) host.style[name] = ownStyles.get(host)![name];
  }
  ownStyles.delete(host);
}
