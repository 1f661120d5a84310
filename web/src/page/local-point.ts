/**
 * Turns viewport pixels into CSS pixels from an element's top left corner, through any skew, turn, mirror or zoom.
 * Browsers do this sum only for an event, so one is sent that nothing else listens to.
 */
export function toLocal(element: Element, clientX: number, clientY: number): [x: number, y: number] {
  let local: [number, number] = [clientX, clientY];
  const read = (event: Event): void => void (local = [(event as MouseEvent).offsetX, (event as MouseEvent).offsetY]);
  element.addEventListener("carom-probe", read, { once: true });
  element.dispatchEvent(new PointerEvent("carom-probe", { clientX, clientY, view: window }));
  return local;
}

/** Is the inverse of `toLocal`, for an element that is not seen in perspective. */
export function fromLocal(element: Element, x: number, y: number): [clientX: number, clientY: number] {
  const step = 1024;
  const [[x0, y0], [x1, y1], [x2, y2]] = [
    [0, 0],
    [step, 0],
    [0, step],
  ].map(([across, down]) => toLocal(element, across, down));
  const scale = step / ((x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0));
  return [((x - x0) * (y2 - y0) - (y - y0) * (x2 - x0)) * scale, ((y - y0) * (x1 - x0) - (x - x0) * (y1 - y0)) * scale];
}
