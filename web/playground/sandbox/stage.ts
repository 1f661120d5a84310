// The stage is the element that holds the picture and whatever is drawn over it, in CSS pixels from its top left.
import type { View } from "carom";
import { byId } from "../dom.js";
import { minus, type Vector } from "../vector.js";

export function toStage(view: View, { x, y }: Vector): Vector {
  const [clientX, clientY] = view.toClient([x, y]);
  return minus({ x: clientX, y: clientY }, byId("stage", HTMLElement).getBoundingClientRect());
}

/** Gives the circle that lies `margin` pixels outside a disc. */
export function circleOnStage(view: View, disc: Vector & { radius: number }, margin: number): Vector & { r: number } {
  const centre = toStage(view, disc);
  return { ...centre, r: toStage(view, { x: disc.x + disc.radius, y: disc.y }).x - centre.x + margin };
}
